"""What `verify` finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Group, Pictured, Player, Solution
from puzzlesat.verifier.violation import Violation
from puzzlesat.words import printable


@dataclass(frozen=True)
class Report(Pictured):
    """The verdict on a solution, or on a file of several.

    For several, `solution` is None, `parts` has a report on each, and `violations` has all of
    theirs and the duplicates. A fact that was not asked for, or is not known, is None.
    """

    solution: Solution | None
    violations: tuple[Violation, ...]
    description: str
    read_as: str | None = None
    notes: tuple[str, ...] = ()
    parts: tuple["Report", ...] = ()
    shortest: int | None = None
    automorphisms: int | None = None
    isomorphic: bool | None = None
    renaming: Mapping[Player, Player] | None = None
    generators: tuple[str, ...] | None = None
    orbits: tuple[Group, ...] | None = None
    base_blocks: tuple[Group, ...] | None = None
    pasch: int | None = None
    # Of an event, as in an answer. The bound is what counting shows.
    most_meetings: int | None = None
    repeats: int | None = None
    unmet: int | None = None
    lower_bound: int | None = None
    optimal: bool | None = None
    _jugs: Jugs | None = field(default=None, compare=False, repr=False)  # to draw a plan to scale

    def __post_init__(self) -> None:
        if self.automorphisms is not None:
            object.__setattr__(self, "automorphisms", printable(self.automorphisms))

    @property
    def valid(self) -> bool:
        return not self.violations
