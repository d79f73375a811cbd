"""What decides the formula of a design, and what its encodings have in common."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

from puzzlesat.arguments import whole
from puzzlesat.cnf.formula import FALSE, TRUE
from puzzlesat.errors import InputError
from puzzlesat.problems.conditions import indivisibility
from puzzlesat.problems.designs import DesignProblem, Extremal
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import (
    Design,
    Group,
    Round,
    Schedule,
    Solution,
    map_rounds,
    normalised,
    players_of,
    sorted_round,
)
from puzzlesat.search.recipe import Encoding, Recipe, S
from puzzlesat.symmetry.action import Action, Permutation
from puzzlesat.verifier import quick

_SAMPLE_ROUNDS = 12  # stands for any number when the default breaking is chosen


@dataclass(frozen=True)
class DesignRecipe(Recipe):
    problem: DesignProblem
    action: Action | None = None
    given: Design | None = None
    pinned: int = 0  # leading rounds that a cube fills in, and that are therefore not ordered
    is_shown_alike: bool = False  # whether the clauses were found to treat players alike
    chosen: tuple[Group, ...] = ()  # blocks that are settled, so that the formula is the rest
    adds_nothing: bool = False  # whether the user asked for no symmetry breaking

    @cached_property
    def rules(self) -> Rules:
        return self.problem.rules

    @property
    def rounds(self) -> int:
        """Of a week."""
        return self.rules.rounds or 0

    @property
    def generators(self) -> tuple[Permutation, ...]:
        return self.action.players if self.action else ()

    @property
    def symmetry(self) -> str:
        return str(self.action or "none")

    @property
    def kept_action(self) -> Action | None:
        assert issubclass(self.encoding, DesignEncoding)
        return self.encoding._kept_action(self)

    @property
    def kept_symmetry(self) -> str:
        return str(self.kept_action or "none")

    @property
    def treats_players_alike(self) -> bool:
        """Whether the renamings of the rules keep the clauses too, as every shortcut assumes."""
        return self.is_standard or self.is_shown_alike or self.declares("treats_players_alike")

    @property
    def is_as_written(self) -> bool:
        """Whether the formula is a user's class and nothing else. Then it is not analysed."""
        is_added_to = self.breaking != "none" or self.action or self.given or self.pinned
        return self.adds_nothing and not (is_added_to or self.is_built_in)

    @cached_property
    def keeps_round_order(self) -> bool:
        """Whether the rules may tell the rounds apart, and the formula leaves them in place."""
        if self.is_as_written:
            return self.rounds > 0 and not self.declares("treats_rounds_alike")
        return self.breaking == "none" and self.names_rounds()

    def names_rounds(self) -> bool:
        """Whether the clauses may depend on the order of the rounds."""
        is_promised = self.is_standard or self.declares("treats_rounds_alike")
        return not is_promised and not self._is_invariant("rounds")

    def names_players(self) -> bool:
        return not self.treats_players_alike and not self._is_invariant("players")

    def _is_invariant(self, under: str) -> bool:
        assert issubclass(self.encoding, DesignEncoding)
        sample = self
        if isinstance(self.problem, Extremal) and self.rules.is_open:
            sample = self.with_count(min(self.problem.counts[-1], _SAMPLE_ROUNDS))
        return self.encoding._is_invariant(sample.only_rules(), under)

    def only_rules(self) -> Self:
        """The encoding's own rules, and nothing else."""
        shared = {field.name: getattr(self, field.name) for field in fields(Recipe)}
        return type(self)(**shared).bare()

    def with_count(self, count: int) -> Self:
        """With so many rounds, or blocks."""
        assert isinstance(self.problem, Extremal)
        return replace(self, problem=self.problem.with_count(count))

    def check_has_formula(self) -> None:
        """Where all must meet in rounds, a wrong number of players leaves the rounds undefined."""
        if self.rules.least and self.rules.rounds and indivisibility(self.rules):
            raise InputError(f"{self.problem} has no formula: {self.problem.obstruction()}")

    def for_core(self) -> Self:
        self.check_has_formula()
        return super().for_core()

    def trial(self, solution: Solution) -> tuple[Self, Solution]:
        if not isinstance(solution, Design):
            return self, solution
        if not set(players_of(solution)) <= set(range(1, self.rules.players + 1)):
            raise InputError(
                f"the solution's players must be the numbers 1 to {self.rules.players}"
            )
        if self.action:  # the solution does not say which of its rounds plays which role
            return replace(self, action=Action(self.action.players)), normalised(solution)
        # Nor does it number its groups, so it is tried on variables for pairs.
        return replace(self, adds_nothing=False), self.given_first(self.in_order(solution))

    def given_first(self, design: S) -> S | Schedule:
        if not isinstance(design, Schedule) or not isinstance(self.given, Schedule):
            return design
        others = Counter(design.rounds) - Counter(self.given.rounds)
        if self.keeps_round_order or others.total() + len(self.given.rounds) > len(design.rounds):
            return design
        return Schedule((*self.given.rounds, *others.elements()))

    def is_solution(self, solution: Solution) -> bool:
        return quick.is_solution(self.rules, solution)

    def in_order(self, solution: Solution) -> Solution:
        if not isinstance(solution, Design):
            return solution
        return (
            map_rounds(solution, sorted_round) if self.keeps_round_order else normalised(solution)
        )


class DesignEncoding(Encoding[DesignRecipe]):
    @abstractmethod
    def pin(self, rounds: Iterable[Round]) -> list[int]:
        """The literals that put these groups, of players from 1, into the first rounds."""

    @classmethod
    def _is_invariant(cls, recipe: DesignRecipe, under: str) -> bool:
        """Whether it is proven that permuting the "players" or "rounds" keeps the solutions."""
        return under == "rounds" and not recipe.rounds

    @classmethod
    def _kept_action(cls, recipe: DesignRecipe) -> Action | None:
        return recipe.action

    def block_literal(self, block: Sequence[int], round: int | None) -> int:
        rules = self.recipe.rules
        players = tuple(sorted(whole("a player", player, 0) for player in block))
        if len({*players}) != len(players) or len(players) not in rules.sizes:
            raise InputError(f"{self.recipe.problem} has no block of the players {players}")
        if players[-1] >= rules.players:
            raise InputError(f"the players are 0 to {rules.players - 1}, not {players[-1]}")
        if round is not None and whole("the round", round, 0) >= self.recipe.rounds * rules.weeks:
            raise InputError(f"{self.recipe.problem} has no round {round}; they count from 0")
        literal = self._block_literal(players, round)
        if abs(literal) != TRUE:
            return literal
        return self._never if literal == FALSE else -self._never

    def _block_literal(self, block: tuple[int, ...], round: int | None) -> int:
        raise InputError(f'the {type(self).name} encoding has no such variable; "blocks" has')

    def _declare_never(self) -> None:
        """With the rules, if some blocks have no variable, so that no clause need follow later."""
        if self.recipe.action or self.recipe.rules.holes:
            self._never  # noqa: B018

    @cached_property
    def _never(self) -> int:
        """A false variable, since other people's solvers know no constants."""
        with self.formula.family("impossible blocks", "This stands for each of them."):
            [never] = self.formula.auxiliaries(1)
            self.formula.add([-never])
        return never
