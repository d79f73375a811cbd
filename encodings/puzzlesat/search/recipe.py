"""What every encoding provides, and the recipe from which a formula is built."""

import hashlib
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from puzzlesat.arguments import one_of
from puzzlesat.cnf.cardinality import AMO_ENCODINGS, CARD_ENCODINGS, Cardinality
from puzzlesat.cnf.formula import DEFAULT_MAX_CLAUSES, Clause, Formula, Sink, too_large
from puzzlesat.errors import InputError, SearchError, TooLargeError
from puzzlesat.options import Options
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.encoding_type import EncodingType

Literals = tuple[int, ...]
R = TypeVar("R", bound="Recipe")
S = TypeVar("S", bound=Solution)


@dataclass(frozen=True)
class Recipe(ABC):
    """All that decides a formula. Workers get recipes, and build the clauses themselves."""

    problem: object
    encoding: "type[Encoding[Self]]"
    breaking: str = "none"
    amo: str = "auto"
    card: str = "seqcounter"
    max_clauses: int = DEFAULT_MAX_CLAUSES
    # A user's class may read variables that change, so no call shares cached work with another.
    call: str = ""

    has_easy_cubes: ClassVar[bool] = True  # many models and few conflicts, for a light solver
    is_weighted: ClassVar[bool] = False  # whether it is MaxSAT, with soft clauses

    @abstractmethod
    def is_solution(self, solution: Solution) -> bool:
        """The verifier's verdict."""

    def check_models(self, models: list[list[int]]) -> None:  # noqa: B027
        """For rules that speak of more than the decisions."""

    def in_order(self, solution: Solution) -> Solution:
        """The form in which equal solutions compare equal."""
        return solution

    def scope(self) -> Literals:
        """What holds in every cube that a search makes of this formula."""
        return ()

    @property
    def symmetry(self) -> str:
        """The prescribed group, as the option takes it."""
        return "none"

    @property
    def kept_symmetry(self) -> str:
        """The part of that group which the solutions keep."""
        return self.symmetry

    @property
    def is_standard(self) -> bool:
        """Whether the encoding is known to state the puzzle's rules, and no others."""
        return self.declares("_is_standard")

    @property
    def is_built_in(self) -> bool:
        return self.is_standard or self.is_partial

    @property
    def is_partial(self) -> bool:
        """Whether the encoding is ours, but holds only some of the solutions."""
        return self.declares("_is_partial")

    def declares(self, promise: str) -> bool:
        """A promise is not inherited, since a subclass may add any rule."""
        return vars(self.encoding).get(promise) is True

    def describe(self) -> str:
        """What sets this formula apart from the problem's others."""
        return f"breaking {self.breaking}, symmetry {self.symmetry}"

    def bare(self) -> Self:
        """One formula with the encoding's rules, and with no symmetry broken."""
        return replace(self, breaking="none")

    def for_core(self) -> Self:
        """One formula that has no model if there is no solution."""
        return self.bare()

    def trial(self, solution: Solution) -> tuple[Self, Solution]:
        """A known solution as the formula would hold it."""
        return self, solution

    def digest(self) -> str:
        """Of the bare formula's clauses, in whatever order they come."""
        total = 0

        def add(clauses: list[Clause]) -> None:
            nonlocal total
            for clause in clauses:
                total += int.from_bytes(hashlib.sha256(str(sorted(clause)).encode()).digest())

        with suppress(TooLargeError):
            self.bare().build(add)
        return f"{total % 2**256:064x}"

    def tuned(self, options: Options) -> Self:
        return replace(
            self,
            amo=one_of("amo", options.get("amo") or self.amo, AMO_ENCODINGS),
            card=one_of("card", options.get("card") or self.card, CARD_ENCODINGS),
            max_clauses=options.get("max_clauses") or self.max_clauses,
            call="" if self.is_standard else os.urandom(8).hex(),
        )

    def checked(self, solution: S) -> S:
        """The gate that every solution passes before anyone sees it."""
        if self.is_solution(solution):
            return solution
        fault = f"the verifier rejected a decoded solution of {self.problem}: {solution!r:.200}"
        raise SearchError(
            fault if self.is_built_in else f"{self.encoding.__name__} is too loose: {fault}"
        )

    def predicted_clauses(self) -> int:
        encoding: type[Encoding[Any]] = self.encoding
        return encoding.predicted_clauses(self)

    def check_size(self) -> None:
        if (clauses := self.predicted_clauses()) > self.max_clauses:
            what = f"{self.problem} with the {self.encoding.name} encoding"
            raise too_large(what, clauses, self.max_clauses)

    def new_formula(self, sink: Sink) -> Formula:
        self.check_size()
        return Formula(sink, self.max_clauses, is_trusted=self.is_built_in)

    def declare(self, sink: Sink = lambda clauses: None) -> "Encoding[Self]":
        """The encoding with its variables declared, which is enough to decode."""
        encoding = self.encoding_on(self.new_formula(sink))
        encoding.declare()
        return encoding

    def build(self, sink: Sink) -> "Encoding[Self]":
        return self.build_on(self.new_formula(sink))

    def build_on(self, formula: Formula) -> "Encoding[Self]":
        encoding = self.encoding_on(formula)
        encoding._write()
        formula.flush()
        return encoding

    def encoding_on(self, formula: Formula) -> "Encoding[Self]":
        encoding = self.encoding(self, formula)
        if not hasattr(encoding, "recipe"):
            name = self.encoding.__name__
            raise InputError(f"{name}.__init__ must call super().__init__(recipe, formula)")
        return encoding


class Encoding(Generic[R], metaclass=EncodingType):
    """A formula for one problem, and the way back from its models.

    Stored DIMACS files and checkpoints rely on the numbers of the variables that `declare`
    makes. Clauses and auxiliary variables may change from release to release; those may not.
    """

    name: ClassVar[str]
    problems: ClassVar[tuple[type, ...]] = ()
    # Constraint families from the least suspect on. Any others are more suspect than these.
    _framework: ClassVar[tuple[str, ...]] = ()

    def __init__(self, recipe: R, formula: Formula) -> None:
        self.recipe = recipe
        self.formula = formula
        self.count = Cardinality(formula, recipe.amo, recipe.card)

    @classmethod
    def _encodes(cls, problem: object) -> bool:
        return isinstance(problem, cls.problems)

    @classmethod
    def predicted_clauses(cls, recipe: R) -> int:
        """An estimate that takes no time, so that a hopeless formula is refused at once."""
        return 0

    @abstractmethod
    def declare(self) -> None:
        """Declare the variables that decoding needs."""

    @abstractmethod
    def constrain(self) -> None:
        """Add the clauses."""

    @abstractmethod
    def decisions(self) -> Sequence[int]:
        """The variables that tell solutions apart."""

    @abstractmethod
    def decode(self, true: Set[int]) -> Solution:
        """The solution in which exactly these decision variables are true."""

    @abstractmethod
    def literals(self, solution: Any) -> list[int]:
        """The inverse of `decode`: literals that spell out a solution."""

    def _write(self) -> None:
        self.declare()
        self.constrain()

    def solution(self, true: Iterable[int]) -> Solution:
        """Decoded and verified."""
        return self.recipe.checked(self.recipe.in_order(self.decode(set(true))))

    def block_literal(self, block: Sequence[int], round: int | None) -> int:
        """A variable of the finished formula for "these players, from 0, are a block"."""
        raise InputError(f"the {type(self).name} encoding of {self.recipe.problem} has no blocks")

    def lemmas(self) -> Iterable[Clause]:
        """Clauses on the decisions that should follow. `audit` proves each before it uses it."""
        return ()

    def symbols(self) -> dict[int, str]:
        """Each declared variable as it is written in a readable formula."""
        return {v: symbol for group in self.formula.groups for v, symbol in group.symbols()}

    def blocking_clause(self, true: Sequence[int]) -> Clause:
        """The false decisions add nothing, provided that no solution contains another.

        That holds for designs because each formula fixes how many blocks or t-sets there are.
        """
        return [-variable for variable in true]
