"""What the layouts are told, and what they hand back."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.shapes import Rounds
from puzzlesat.problems.designs import DesignProblem


class Unfit(Exception):
    """Why a layout does not apply. Without words, the file is not even like it."""


@dataclass(frozen=True)
class Hints:
    """What the user said about a file. With `partial`, it may hold only part of a design."""

    layout: str | None = None
    fields: Sequence[str] = ()
    pattern: re.Pattern[str] | None = None
    problem: DesignProblem | None = None
    players: int | None = None
    size: int | None = None
    sizes: Collection[int] = ()  # all that the problem allows
    rounds: int | None = None
    form: str | None = None  # what the problem's solutions are made of: blocks, rounds or weeks
    roster: Collection[str] = ()
    partial: bool = False
    # As in an event: groups may differ in size, players may sit out, and pairs may meet again.
    is_uneven: bool = False

    @property
    def insists(self) -> bool:
        return bool(self.fields or self.pattern or self.layout not in (None, "weeks", "solutions"))

    def allow(self, *layouts: str) -> bool:
        return self.layout in (None, "weeks", "solutions", *layouts)


@dataclass
class Division:
    """A division of a sequence: where each part starts, its label, and what the labels count."""

    starts: Sequence[int]
    labels: Sequence[str] = ()
    kind: str | None = None

    def spans(self, length: int) -> list[slice]:
        return list(map(slice, self.starts, [*self.starts[1:], length]))


@dataclass
class Reading:
    """One way to understand a file. Without rounds, each of `rounds` is a list of blocks."""

    layout: str
    manner: str
    rounds: Rounds
    ledger: Ledger
    labels: Sequence[str] = ()
    parts: Sequence[Division] = ()  # that might be weeks or solutions, the most telling first
    has_rounds: bool = True
    marked: bool = True  # labels say that these are the rounds or blocks, and not only shape
