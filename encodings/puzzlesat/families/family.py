"""What a family of puzzles supplies to the verbs.

Only `pose` is required. Every other part defaults to no shortcut, which is slow and right.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NotRequired, Self, TypedDict

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.options import Options
from puzzlesat.problems.solutions import Player, Solution
from puzzlesat.problems.specs import AnyProblem, to_table
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.cost import Cost
from puzzlesat.search.cubes import Cube, Relabellings, cubes_by_lookahead
from puzzlesat.search.proofs import Claim
from puzzlesat.search.recipe import Literals, Recipe
from puzzlesat.search.settings import Settings
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.survey import Work
from puzzlesat.search.workers import Workers
from puzzlesat.verifier.plain_search import Effort
from puzzlesat.words import plural

if TYPE_CHECKING:
    from puzzlesat.families.finder import Finder
    from puzzlesat.results import Answer
    from puzzlesat.symmetry.canonical import Symmetric


Holding = tuple[Cube, list[Solution]]


class Refutation(NamedTuple):
    """Why there is no solution, and the options on which that rests."""

    reason: str
    restricted_by: tuple[str, ...] = ()
    scope: str = ""  # words for those options, where the reason does not name them


@dataclass(frozen=True)
class Start:
    """The first work of a complete search, and what was shown on the way to it."""

    work: Sequence[Work]
    claims: list[Claim] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Factors(NamedTuple):
    """The count is `known` times those of the parts. If there are several, none is zero."""

    known: int
    parts: "Sequence[Family]"
    method: str = ""
    ending: str = ""  # why `known` is only a lower bound, if it is
    cost: Cost = Cost()


class Heading(TypedDict):
    """The fields that every result has."""

    problem: AnyProblem
    symmetry: str
    breaking: str
    _names: NotRequired[tuple[str | int, ...] | None]


@dataclass(frozen=True)
class Family(ABC):
    """An instance is one problem of the family, as the options pose it for one verb."""

    problem: AnyProblem  # as it was asked; the recipe's may be an easier one that will do
    recipe: Recipe
    verb: str
    refutation: Refutation | None = None  # by arithmetic, so that no formula is needed
    advice: str = field(default="", kw_only=True)  # what to try if there is no solution

    kind: ClassVar[str]  # as in the table of options
    has_players: ClassVar[bool] = False  # whom a group can permute, and `classify` can rename
    verbs: ClassVar[tuple[str, ...]] = ()  # those that have a meaning, if not all do

    @classmethod
    @abstractmethod
    def pose(cls, problem: Any, options: Options, verb: str, deadline: Deadline) -> Self:
        """Turn the options into a recipe, and refuse what has no meaning for the verb."""

    # Searching

    @property
    def default_timeout(self) -> float | None:
        """For a `solve` that could always go on improving."""
        return None

    def finder(self, choice: SolverChoice, workers: Workers) -> "Finder":
        from puzzlesat.families.finder import CubeFinder

        return CubeFinder(self, choice, workers)

    def roots(self) -> list[Cube]:
        """Cubes that, with their relabellings, hold each solution exactly once."""
        return [Cube(self.recipe)]

    def start(self, choice: SolverChoice, with_proof: bool) -> Start:
        """For `enumerate`, `count` and `classify`. It runs in a worker."""
        return Start(self.roots())

    def factors(self, settings: Settings, checkpoint: PathLike | None) -> Factors:
        """What `count` has to search. A checkpoint holds only one part."""
        return Factors(1, [self])

    def renamed_cubes(self) -> list[Literals]:
        """The cubes that `roots` leaves to relabellings."""
        return []

    def exported_cubes(self) -> list[Literals]:
        """Cubes that cover the recipe's own formula, for an outside solver."""
        return cubes_by_lookahead(self.recipe)

    def trial(self, solution: Solution) -> tuple[Recipe, Solution]:
        """A known solution as the formula would hold it."""
        return self.recipe, solution

    # Examining a formula

    def refuted_recipe(self) -> Recipe:
        """One formula that has no model if there is no solution, for `--core`."""
        return self.recipe.bare()

    def plain_solutions(self, effort: Effort) -> list[Solution]:
        """All of them, by a search that uses no SAT and no shortcut."""
        raise InputError(f"{self.problem} has no plain search to audit an encoding against")

    def holding(self, solutions: list[Solution], are_all: bool) -> list[Holding]:
        """The formulas that the verbs use, each with the solutions that it should have."""
        return [(Cube(self.recipe), solutions)]

    def variants(self, solution: Solution, chance: Random, effort: Effort) -> Iterator[Solution]:
        """Other solutions of the puzzle that are cheap to get, once this one is known."""
        return iter(())

    def scored(self, solution: Solution, is_optimum: bool) -> "Answer":
        """The answer for a MaxSAT solver's solution, which a weighted recipe needs."""
        raise NotImplementedError

    # Classifying

    @property
    def counts_by_classes(self) -> bool:
        """Whether classifying is the quicker way to count."""
        return False

    @property
    def renamings(self) -> int | None:
        """The number of renamings, if each is known to map solutions to solutions."""
        return None

    def class_sizes(self, classes: "list[Symmetric]") -> list[int | None]:
        """The solutions in each, where that needs no search. It runs in a worker."""
        return [None] * len(classes)

    def for_second_count(self) -> Self:
        """For a search that checks the first, and should share little with it."""
        return self

    # Wording

    @property
    def heading(self) -> Heading:
        recipe = self.recipe
        return {"problem": self.problem, "symmetry": recipe.symmetry, "breaking": recipe.breaking}

    @property
    def player_names(self) -> Sequence[Player]:
        """As `present` shows the players 1, 2, ..."""
        return ()

    def present(self, solutions: list[Solution]) -> list[Solution]:
        """As the user is to see them."""
        return solutions

    def symmetry_of_solutions(self, recipe: Recipe) -> str:
        """The part of the recipe's group that its solutions keep."""
        return recipe.symmetry

    def restrictions(self) -> dict[str, str]:
        """Each option that narrows the question, with words for it."""
        if self.recipe.is_standard:
            return {}
        return {"encoding": f"under the rules of {self.recipe.encoding.__name__}"}

    def found(self, solution: Solution) -> str:
        return "verified"

    def none_exists(self) -> str:
        claim = f"{self.recipe.problem} has no solution"
        if narrowed := " ".join(self.restrictions().values()):
            return f"{claim} {narrowed}; this says nothing about others"
        return f"{claim}, by a complete search"

    def counted(self, number: int) -> str:
        """A count, and what it counts."""
        return " ".join([plural(number, "solution"), *self.restrictions().values()])

    # Storing

    def identity(self) -> Json:
        """All that decides the variables and the solutions, for our files to record."""
        recipe = self.recipe
        return {
            "instance": to_table(self.problem),
            "encoding": recipe.encoding.name,
            "symmetry": recipe.symmetry,
            "breaking": recipe.breaking,
            "amo": recipe.amo,
            "card": recipe.card,
            "given": None,
            "names": None,
        } | ({} if recipe.is_built_in else {"class": recipe.encoding.__name__})

    def resuming(self, stored: Json) -> Self:
        """As it must be to go on with a search of that `identity`."""
        return self

    def with_names(self, names: Sequence[str | int]) -> Self:
        """With the names that `identity` recorded."""
        raise InputError(f"{self.problem} has no players to name")

    def work_to_json(self, work: Work) -> Json:
        assert isinstance(work, Cube)
        return {
            "kind": "cube",
            "action": None,
            "pinned": 0,
            "horizon": 0,
            "literals": work.literals,
            "blocked": work.blocked,
            "budget": work.budget,
            "relabellings": None,
            "weight": str(work.weight),
        }

    def work_from_json(self, item: Json) -> Work:
        return stored_cube(item, self.recipe)


def stored_cube(item: Json, recipe: Recipe, relabellings: Relabellings | None = None) -> Cube:
    literals, blocked = tuple(item["literals"]), tuple(map(tuple, item["blocked"]))
    return Cube(recipe, literals, blocked, item["budget"], relabellings, Fraction(item["weight"]))
