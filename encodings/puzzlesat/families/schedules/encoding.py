"""What all encodings of schedules share, stated in terms of who meets whom."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from functools import cached_property
from itertools import combinations, product
from typing import ClassVar

from puzzlesat.cnf.formula import FALSE, Formula
from puzzlesat.cnf.hooks import once_for_each_key
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.schedules import breaking, given, invariance, own_rules
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.families.schedules.meetings import Meetings
from puzzlesat.families.schedules.pair_variables import Matrix
from puzzlesat.problems.designs import Golfers, Kirkman
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import Design, LargeSet, Round, Schedule, weeks_of


class ScheduleEncoding(DesignEncoding):
    """The base of an encoding of `golfers` and `kirkman`.

    A subclass declares its variables, states the puzzle's rules, and says which literal
    means that two players meet. Symmetry, given rounds, blocking and decoding build on that.
    Players and rounds count from 0.

    A class whose solutions stay solutions when players are renamed may say so with
    `treats_players_alike = True`, which allows the search its shortcuts. Likewise for reordered
    rounds. Subclasses say it anew.
    """

    problems: ClassVar[tuple[type, ...]] = (Golfers, Kirkman)
    treats_players_alike: ClassVar[bool] = False
    treats_rounds_alike: ClassVar[bool] = False
    # Whether `meets` gives one variable to a whole orbit, so that invariance needs no clauses.
    _shares_orbits: ClassVar[bool] = False
    _framework = (own_rules.MEETINGS, own_rules.ANY_ORDER)

    def __init__(self, recipe: DesignRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        self._calendar = calendar = Calendar(recipe.rules, recipe.action)
        self.players, self.size, self.rounds = calendar.players, calendar.size, calendar.rounds
        self.groups = self.players // self.size
        if not recipe.is_built_in:
            name = f"{type(self).__name__}.meets"
            vars(self)["meets"] = once_for_each_key(self.meets, formula, name)

    @abstractmethod
    def rules(self) -> None:
        """Each round splits the players into groups of `size`, and no pair meets twice."""

    @abstractmethod
    def meets(self, a: int, b: int, round: int) -> int:
        """The literal that is true exactly when players a < b share a group in the round."""

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        return recipe.rules.players**2 * recipe.rounds // 2

    @classmethod
    def _is_invariant(cls, recipe: DesignRecipe, under: str) -> bool:
        return own_rules.is_invariant(cls, recipe, under)

    def constrain(self) -> None:
        self.rules()
        self._add_what_was_asked()

    def _write(self) -> None:
        if self._is_sorted_view:
            own_rules.state_in_any_order(self)
            self._add_what_was_asked()
        else:
            self._declare_meetings()
            self.constrain()

    @property
    def _is_sorted_view(self) -> bool:
        """Whether the rules stand on a second instance, and this one only holds its rounds."""
        return self.recipe.breaking != "none" and self.recipe.names_rounds()

    def _declare_meetings(self) -> None:
        """The decisions precede all rules, so they have the numbers that decoding gives them."""
        self.declare()
        with suppress(AttributeError):  # an encoding may have no variables for pairs
            self._meeting  # noqa: B018

    @cached_property
    def _meeting(self) -> Callable[[int, int, int], int]:
        """As `meets`, but always a variable or FALSE, and without an effect on the formula."""
        return self.meets if self.recipe.is_built_in else own_rules.meeting_variables(self)

    def _add_what_was_asked(self) -> None:
        recipe, meetings = self.recipe, Meetings(self._calendar, self._meeting, self.formula)
        if self.formula.has_empty_clause:
            return
        with self.formula.family(
            "prescribed symmetry", "Each generator maps the solution to itself."
        ):
            if recipe.action and not self._calendar.generators:
                invariance.map_rounds_to_any_rounds(meetings, recipe.action)
            elif not self._shares_orbits:
                invariance.map_rounds_as_prescribed(meetings)
            if not self._calendar.rounds_differ:
                invariance.keep_orbits_whole(meetings)
        pinned = recipe.pinned
        if recipe.given:
            with self.formula.family("given", "What is given is part of the solution."):
                are_alike = not (recipe.action or recipe.keeps_round_order)
                pinned = max(pinned, given.require(meetings, recipe.given, are_alike))
        if recipe.breaking != "none":
            with self.formula.family(
                "order of rounds", "The rounds are sorted by one player's least partner."
            ):
                breaking.order_rounds(meetings, pinned)
        if recipe.breaking == "players":
            with self.formula.family(
                "names of players", "Renaming is free, so the first groups are fixed."
            ):
                breaking.fix_names(meetings)

    def decisions(self) -> Sequence[int]:
        rounds = self._calendar.round_orbits.bases if self._shares_orbits else range(self.rounds)
        pairs = list(combinations(range(self.players), 2))
        return sorted({self._meeting(a, b, r) for r in rounds for a, b in pairs} - {FALSE})

    def decode(self, true: Set[int]) -> Design:
        read = _groups if self.recipe.is_standard else _circles
        rounds = [read(matrix, true) for matrix in self._matrices]
        calendar = self._calendar
        if not calendar.rules.has_equal_rounds:  # those who meet nobody are left out
            seated = (tuple(group for group in groups if len(group) > 1) for groups in rounds)
            return Schedule(tuple(filter(None, seated)))
        if not calendar.is_large_set:
            return Schedule(tuple(rounds))
        starts = range(0, self.rounds, calendar.days)
        return LargeSet(tuple(tuple(rounds[start : start + calendar.days]) for start in starts))

    def literals(self, solution: Design) -> list[int]:
        rounds = [groups for week in weeks_of(solution) for groups in week]
        together = set(self.pin(rounds))
        return [*together, *(-v for v in self.decisions() if v not in together)]

    def pin(self, rounds: Iterable[Round]) -> list[int]:
        together = Meetings(self._calendar, self._meeting, self.formula).together
        groups = ((from_zero(group), r) for r, groups in enumerate(rounds) for group in groups)
        return [literal for group, r in groups for literal in together(group, r)]

    def _block_literal(self, block: tuple[int, ...], round: int | None) -> int:
        try:
            together = Meetings(self._calendar, self._meeting, self.formula).together
            places = [together(block, r) for r in range(self.rounds) if round in (None, r)]
        except AttributeError:  # an encoding may have no variables for pairs
            return super()._block_literal(block, round)
        return self.formula.any_of(map(self.formula.all_of, places))

    def symbols(self) -> dict[int, str]:
        symbols = super().symbols()
        pairs = list(combinations(range(self.players), 2))
        with suppress(AttributeError):  # an encoding may have no variables for pairs
            for r, (a, b) in reversed(list(product(range(self.rounds), pairs))):
                symbols[self._meeting(a, b, r)] = f"m({a + 1},{b + 1},r{r + 1})"
        return symbols

    @cached_property
    def _matrices(self) -> list[Matrix]:
        """For each round and player, the variables for meeting each later player."""
        players = self.players
        return [
            [[self._meeting(a, b, r) for b in range(a + 1, players)] for a in range(players)]
            for r in range(self.rounds)
        ]


def _groups(matrix: Matrix, true: Set[int]) -> Round:
    groups, seated = [], set[int]()
    for first, row in enumerate(matrix, 1):
        if first not in seated:
            group = (first, *[b for b, meets in enumerate(row, first + 1) if meets in true])
            seated.update(group)
            groups.append(group)
    return tuple(groups)


def _circles(matrix: Matrix, true: Set[int]) -> Round:
    """Each player with all partners. Unless meeting is transitive, the verifier sees overlaps."""
    circles = {player: {player} for player in range(1, len(matrix) + 1)}
    for a, row in enumerate(matrix, 1):
        for b in (b for b, meets in enumerate(row, a + 1) if meets in true):
            circles[a].add(b)
            circles[b].add(a)
    return tuple(sorted({tuple(sorted(circle)) for circle in circles.values()}))
