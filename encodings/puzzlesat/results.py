"""What the verbs return."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from puzzlesat.cnf.status import Status
from puzzlesat.problems.events import EventRules
from puzzlesat.problems.solutions import Design, Group, Pictured, Solution
from puzzlesat.problems.specs import AnyProblem
from puzzlesat.search.cost import Cost
from puzzlesat.words import printable

if TYPE_CHECKING:
    from sympy.combinatorics import PermutationGroup

    from puzzlesat.symmetry.structure import Structure


@dataclass(frozen=True, kw_only=True)
class Result:
    """`message` says in words what was shown. `symmetry` is in the form that the option takes."""

    problem: AnyProblem
    message: str
    symmetry: str = "none"
    breaking: str = "none"
    _cost: Cost = field(default_factory=Cost, compare=False, repr=False)
    # The players' names in the order of their numbers, which `symmetry` uses.
    _names: tuple[str | int, ...] | None = field(default=None, compare=False, repr=False)

    @property
    def cost(self) -> Cost:
        return self._cost


@dataclass(frozen=True)
class ActionReport:
    """How far the automatic search came under one action."""

    group: str
    rounds: int | None
    symmetry: str
    outcome: str  # undecided, refuted or solved
    conflicts: int


@dataclass(frozen=True, kw_only=True)
class Answer(Result, Pictured):
    """UNSAT is proven for exactly what was asked: `restricted_by` lists what narrowed that."""

    status: Status
    solution: Solution | None = None
    restricted_by: tuple[str, ...] = ()
    bound: int | None = None  # without a round count: the most rounds that counting allows
    optimal: bool | None = None  # and whether one more round is proven impossible
    core: tuple[str, ...] | None = None  # if asked for: rules that cannot hold together
    actions: tuple[ActionReport, ...] = field(default=(), repr=False)
    # Of an event. With a round count, `optimal` says that no schedule serves its aim better.
    most_meetings: int | None = None
    repeats: int | None = None
    unmet: int | None = None
    lower_bound: int | None = None
    method: str | None = None
    notes: tuple[str, ...] = ()
    _event: EventRules | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Count(Result):
    """Unless `complete`, the count is a lower bound."""

    count: int
    complete: bool

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", printable(self.count))


@dataclass(frozen=True)
class IsomorphismClass:
    solution: Solution
    automorphisms: int
    _structure: "Structure | None" = field(default=None, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "automorphisms", printable(self.automorphisms))

    @property
    def generators(self) -> tuple[str, ...]:
        """Of the automorphism group, in cycle notation."""
        return self._described().generators

    @property
    def group(self) -> "PermutationGroup":
        """The automorphism group for SymPy. Its points 0, 1, ... are the players in their order."""
        from sympy.combinatorics import Permutation, PermutationGroup

        structure = self._described()
        images = structure.permutations or [tuple(range(len(structure.players)))]
        return PermutationGroup([Permutation(list(image)) for image in images])

    @property
    def orbits(self) -> tuple[Group, ...]:
        """Of that group on the players."""
        return self._described().orbits

    @property
    def base_blocks(self) -> tuple[Group, ...]:
        """One group of players from each orbit."""
        return self._described().base_blocks

    @property
    def pasch(self) -> int | None:
        """The number of Pasch configurations, if it is a system of triples."""
        return self._described().pasch

    def _described(self) -> "Structure":
        from puzzlesat.symmetry.structure import Structure

        assert isinstance(self.solution, Design)
        if self._structure and self._structure.design is self.solution:
            return self._structure
        return Structure.of(self.solution)


@dataclass(frozen=True, kw_only=True)
class Classification(Result):
    """`labelled` is the number of solutions that `enumerate` lists with the same options."""

    classes: tuple[IsomorphismClass, ...]
    labelled: int
    complete: bool

    def __post_init__(self) -> None:
        object.__setattr__(self, "labelled", printable(self.labelled))


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    """`witness` is the broken solution that is allowed, or the one that `family` rejects."""

    verdict: str  # exact, too-loose, too-strict or unknown
    witness: Solution | None = None
    family: str | None = None


def with_remark(answer: Answer, remark: str) -> Answer:
    return replace(answer, message=f"{answer.message}; {remark}")


def is_fruitless(result: Answer | Count | Classification) -> bool:
    if isinstance(result, Answer):
        return result.solution is None
    return not (result.complete or (result.count if isinstance(result, Count) else result.classes))
