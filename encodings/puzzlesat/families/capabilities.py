"""What only some families can do. Each verb that needs one of these asks for it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from puzzlesat.families.family import Family
from puzzlesat.files import PathLike
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.cost import Cost
from puzzlesat.search.cubes import Cube
from puzzlesat.search.settings import Settings

if TYPE_CHECKING:  # these are slow to import, and most runs do without them
    from puzzlesat.formats.dlx import ExactCover
    from puzzlesat.results import Answer
    from puzzlesat.symmetry.canonical import Symmetric
    from puzzlesat.verifier.plain_search import Effort

Holding = tuple[Cube, list[Solution]]


class Classifiable(Family):
    """Its solutions have players, whom a group can permute and `classify` can rename."""

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    @abstractmethod
    def prescribed(self) -> tuple[tuple[int, ...], ...]:
        """Renamings that map every solution to itself."""

    @property
    @abstractmethod
    def counts_by_classes(self) -> bool:
        """Whether classifying is the quicker way to count."""

    @property
    @abstractmethod
    def renamings(self) -> int | None:
        """The number of renamings, if each is known to map solutions to solutions."""

    @abstractmethod
    def class_sizes(self, classes: "list[Symmetric]") -> list[int | None]:
        """The solutions in each, where that needs no search. It runs in a worker."""

    @abstractmethod
    def for_second_count(self) -> Self:
        """For a search that checks the first, and should share little with it."""


class Auditable(Family):
    """It has a search that uses no SAT and no shortcut, to compare a formula with."""

    @abstractmethod
    def plain_solutions(self, effort: "Effort") -> list[Solution]: ...

    @abstractmethod
    def variants(self, solution: Solution, chance: Random, effort: "Effort") -> Iterator[Solution]:
        """Other solutions of the puzzle that are cheap to get, once this one is known."""

    def holding(self, solutions: list[Solution], are_all: bool) -> list[Holding]:
        """The formulas that the verbs use, each with the solutions that it should have."""
        return [(Cube(self.recipe), solutions)]


class Coverable(Family):
    @abstractmethod
    def exact_cover(self, sorts_rounds: bool) -> "ExactCover":
        """Its items and options. With sorted rounds, each solution is one exact cover."""


class Factors(NamedTuple):
    """The count is `known` times those of the parts. If there are several, none is zero."""

    known: int
    parts: Sequence[Family]
    method: str = ""
    ending: str = ""  # why `known` is only a lower bound, if it is
    cost: Cost = Cost()


class Factorable(Family):
    @abstractmethod
    def factors(self, settings: Settings, checkpoint: PathLike | None) -> Factors:
        """What `count` has to search. A checkpoint holds only one part."""


class Weighted(Family):
    """Its formula is MaxSAT."""

    @abstractmethod
    def scored(self, solution: Solution, is_optimum: bool) -> "Answer":
        """The answer for a MaxSAT solver's solution."""
