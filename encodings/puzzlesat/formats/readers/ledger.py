"""What a reading makes of each line, and what it is unsure of."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.names import unmasked
from puzzlesat.formats.readers.shapes import Names
from puzzlesat.formats.readers.syntax.cells import BREAK

BY_PATTERN = "correct it, or say what to read with --pattern"


class Doubt(NamedTuple):
    """Without a way past it, the way is to leave its lines out."""

    message: str
    lines: Collection[int]
    way: str = ""


@dataclass
class Ledger:
    """A layout enters what it has understood. The gate judges every other line."""

    lines: list[int] = field(default_factory=list)  # of data, and beside each its groups
    groups: list[Sequence[Names]] = field(default_factory=list)
    labels: set[int] = field(default_factory=set)  # headings and heads
    joined: set[int] = field(default_factory=set)  # these go on from the line above
    asides: list[tuple[int, str]] = field(default_factory=list)  # the rest of an entered line
    doubts: list[Doubt] = field(default_factory=list)
    guesses: list[Doubt] = field(default_factory=list)  # doubts, unless the verdict is "valid"
    notes: list[str] = field(default_factory=list)
    is_tree: bool = False  # brackets or our own format divide the data; layouts then count items
    bracketed: list[int] = field(default_factory=list)  # the lines of a tree that stands amid text
    design: Sequence[Names] = ()  # all the groups that were read

    def copy(self) -> "Ledger":
        return Ledger(**{key: copy(value) for key, value in vars(self).items()})

    def use(self, line: int, groups: Sequence[Names] = ()) -> None:
        self.lines.append(line)
        self.groups.append(groups)

    @property
    def data(self) -> Sequence[int]:
        return self.bracketed if self.is_tree else self.lines

    def entered(self) -> set[int]:
        return {*self.data, *(() if self.is_tree else self.labels | self.joined)}

    def lines_of(self, groups: Iterable[Names]) -> list[int]:
        """Where the groups stand; for those gathered from records, where their like does."""
        if self.is_tree:
            return []
        wanted, rows = {id(g): g for g in groups}, list(zip(self.lines, self.groups, strict=True))
        found = [line for line, row in rows if any(id(group) in wanted for group in row)]
        seats = {group[:1] for group in wanted.values()}
        return found or [line for line, row in rows if not seats.isdisjoint(row)][:1]

    def put_aside(self, line: int, text: str) -> None:
        if text.strip():
            self.asides.append((line, text.strip()))

    def doubt(self, line: int, text: str, fault: str, way: str = "") -> None:
        """As a layout counts: in a tree, the line is the number of an item."""
        fault = f"has an item {line} that {fault}" if line and self.is_tree else fault
        self.doubts.append(doubt_at([line] * (line > 0 and not self.is_tree), text, fault, way))

    def refuse_doubts(self) -> None:
        if self.doubts:
            raise DoubtError(self)


class DoubtError(InputError):
    """The reading is not certain, so there is no verdict."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.doubt = ledger, min(ledger.doubts, key=lambda d: min(d.lines, default=0))
        super().__init__(self.doubt.message)


def doubt_at(lines: Sequence[int], text: str, fault: str, way: str = "") -> Doubt:
    place = f"line {lines[0]}" if lines else "it"
    return Doubt(f"{place} {fault}: {excerpt(text)}", lines, way if lines else way or BY_PATTERN)


def excerpt(text: str) -> str:
    text = unmasked(text[:200]).replace(BREAK, "\n").strip()
    return repr(text if len(text) <= 60 else text[:57] + "...")
