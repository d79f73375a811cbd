"""What every family of puzzles supplies to the verbs. `capabilities.py` has what only some can do.

Only `pose` is required. Every other part defaults to no shortcut, which is slow and right.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypedDict, cast

from puzzlesat.deadline import Deadline
from puzzlesat.options import Options
from puzzlesat.problems.solutions import Player, Solution
from puzzlesat.problems.specs import AnyProblem, name_of_problem, to_table
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.cubes import Cube, Relabellings
from puzzlesat.search.recipe import Literals, Recipe
from puzzlesat.search.solver import SolverChoice
from puzzlesat.words import plural

if TYPE_CHECKING:
    from puzzlesat.search.conquer import Work


class Refutation(NamedTuple):
    """Why there is no solution, and the options on which that rests."""

    reason: str
    restricted_by: tuple[str, ...] = ()
    scope: str = ""  # words for those options, where the reason does not name them


@dataclass(frozen=True)
class Start:
    """The first work of a complete search, and what was shown on the way to it."""

    work: "Sequence[Work]"
    remarks: list[str] = field(default_factory=list)


class Heading(TypedDict):
    """The fields that every result has."""

    problem: AnyProblem
    symmetry: str
    breaking: str
    _names: tuple[Player, ...] | None


@dataclass(frozen=True)
class Family(ABC):
    """An instance is one problem of the family, as the options pose it for one verb."""

    problem: AnyProblem  # as it was asked; the recipe's may be an easier one that will do
    recipe: Recipe
    verb: str
    refutation: Refutation | None = None  # by arithmetic, so that no formula is needed
    _: KW_ONLY
    advice: str = ""  # what to try if there is no solution
    default_timeout: float | None = None  # for a `solve` that could always go on improving
    names: tuple[Player, ...] | None = None  # as `present` shows the players 1, 2, ...

    kind: ClassVar[str]  # as in the table of options
    verbs: ClassVar[tuple[str, ...]] = ()  # those that have a meaning, if not all do

    @classmethod
    @abstractmethod
    def pose(cls, problem: Any, options: Options, verb: str, deadline: Deadline) -> Self:
        """Turn the options into a recipe, and refuse what has no meaning for the verb."""

    # Searching

    def roots(self) -> list[Cube]:
        """Cubes that, with their relabellings, hold each solution exactly once."""
        return [Cube(self.recipe)]

    def renamed_cubes(self) -> list[Literals]:
        """The cubes that `roots` leaves to relabellings."""
        return []

    def start(self, choice: SolverChoice) -> Start:
        """For `enumerate`, `count` and `classify`. It runs in a worker."""
        return Start(self.roots())

    # Wording

    @property
    def heading(self) -> Heading:
        symmetry, breaking = self.recipe.symmetry, self.recipe.breaking
        return Heading(
            problem=self.problem, symmetry=symmetry, breaking=breaking, _names=self.names
        )

    def present(self, solutions: list[Solution]) -> list[Solution]:
        """As the user is to see them."""
        return solutions

    def restrictions(self) -> dict[str, str]:
        """Each option that narrows the question, with words for it."""
        if self.recipe.is_standard:
            return {}
        return {"encoding": f"under the rules of {self.recipe.encoding.__name__}"}

    def found(self, solution: Solution) -> str:
        return "verified"

    def none_exists(self) -> str:
        claim = f"{name_of_problem(cast(AnyProblem, self.recipe.problem))} has no solution"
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

    def work_to_json(self, work: "Work") -> Json:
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

    def work_from_json(self, item: Json) -> "Work":
        return stored_cube(item, self.recipe)


def stored_cube(item: Json, recipe: Recipe, relabellings: Relabellings | None = None) -> Cube:
    literals, blocked = tuple(item["literals"]), tuple(map(tuple, item["blocked"]))
    return Cube(recipe, literals, blocked, item["budget"], relabellings, Fraction(item["weight"]))
