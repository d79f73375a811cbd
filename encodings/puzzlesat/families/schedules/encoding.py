"""What all encodings of schedules share, stated in terms of who meets whom."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import Any, ClassVar, cast

from puzzlesat.cnf.formula import FALSE, TRUE, Clause, Formula
from puzzlesat.cnf.hooks import check_signature, once_for_each_key
from puzzlesat.families.designs.recipe import DesignEncoding, DesignRecipe
from puzzlesat.families.schedules import breaking, given, invariance, lemmas, own_rules
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.families.schedules.meetings import Meetings
from puzzlesat.families.schedules.pair_variables import Matrix
from puzzlesat.problems.designs import Golfers, Kirkman
from puzzlesat.problems.rules import from_zero
from puzzlesat.problems.solutions import Design, Group, LargeSet, Round, Schedule, weeks_of

# Only a complete search gains by it, and none would finish on a larger formula.
_MOST_CONSTRAINTS_TO_ORDER_GROUPS = 100_000


class ScheduleEncoding(DesignEncoding):
    """The base of an encoding of `golfers` and `kirkman`.

    A subclass declares its variables, states the puzzle's rules, and gives either `in_group` or
    `meets`. Symmetry, given rounds, blocking and decoding build on that. Players, groups and
    rounds count from 0.

    A class whose solutions stay solutions when players are renamed may say so with
    `treats_players_alike = True`, which allows the search its shortcuts. Likewise for reordered
    rounds. Subclasses say it anew.
    """

    problems: ClassVar[tuple[type, ...]] = (Golfers, Kirkman)
    treats_players_alike: ClassVar[bool] = False
    treats_rounds_alike: ClassVar[bool] = False
    # Whether `meets` gives one variable to a whole orbit, so that invariance needs no clauses.
    _shares_orbits: ClassVar[bool] = False
    # In place of `meets`: the literal for "the player is in the group in the round".
    in_group: Callable[[int, int, int], int]
    _gives_in_group: ClassVar[bool] = False
    _framework = (own_rules.MEMBERS, own_rules.MEETINGS, own_rules.ANY_ORDER)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.meets is ScheduleEncoding.meets and callable(getattr(cls, "in_group", None)):
            cls.meets = ScheduleEncoding._share_a_group  # type: ignore[method-assign]
            cls._gives_in_group = True

    def __init__(self, recipe: DesignRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        self._calendar = calendar = Calendar(recipe.rules, recipe.action)
        self.players, self.size, self.rounds = calendar.players, calendar.size, calendar.rounds
        self.groups = self.players // self.size
        if self._gives_in_group:
            check_signature(self.in_group, "player", "group", "round")
        if not recipe.is_built_in:
            for hook in ("meets", "in_group") if self._gives_in_group else ("meets",):
                name = f"{type(self).__name__}.{hook}"
                vars(self)[hook] = once_for_each_key(getattr(self, hook), formula, name)

    @abstractmethod
    def rules(self) -> None:
        """Each round splits the players into groups of `size`, and no pair meets twice."""

    @abstractmethod
    def meets(self, a: int, b: int, round: int) -> int:
        """The literal that is true exactly when players a < b share a group in the round."""

    def _share_a_group(self, a: int, b: int, round: int) -> int:
        """It assumes none of the rules, so that it hides no fault of theirs."""
        if a > b:
            return self.meets(b, a, round)
        both = ([self.in_group(p, g, round) for p in (a, b)] for g in range(self.groups))
        return self.formula.any_of(map(self.formula.all_of, both))

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        return recipe.rules.players**2 * recipe.rounds // 2

    @classmethod
    def _is_invariant(cls, recipe: DesignRecipe, under: str) -> bool:
        return _is_invariant(cls, recipe, under)

    def constrain(self) -> None:
        self.rules()
        if not self.recipe.is_as_written:
            self._add_what_was_asked()

    def _write(self) -> None:
        if self._is_sorted_view:
            self._state_rules_in_any_order()
            self._add_what_was_asked()
        else:
            self._declare_decisions()
            self.constrain()
            if self.recipe.breaking != "none":
                self._order_groups()

    def _order_groups(self) -> None:
        """Or else a search would meet each schedule once for each numbering of its groups."""
        if type(self).meets is ScheduleEncoding._share_a_group:
            for r in _rounds_with_alike_groups(type(self), self.recipe.only_rules()):
                breaking.order_groups(self.formula, self._members[r])

    def _state_rules_in_any_order(self) -> None:
        """On a second set of variables, which hold the same rounds in some order.

        The first set stays the decisions, so each schedule is one solution however many orders fit.
        """
        with self.formula.without_clauses():
            self._declare_decisions()
        own = type(self)(self.recipe.only_rules(), self.formula)
        own._declare_decisions()
        own_rules.hold_the_same_rounds(self._meetings, own._meetings, self.count)
        own.constrain()
        own._order_groups()

    @property
    def _is_sorted_view(self) -> bool:
        """Whether the rules stand on a second instance, and this one only holds its rounds."""
        return self.recipe.breaking != "none" and self.recipe.names_rounds()

    @property
    def _decides_by_groups(self) -> bool:
        """Whether the formula does without variables for pairs."""
        return self.recipe.is_as_written and type(self).meets is ScheduleEncoding._share_a_group

    def _declare_decisions(self) -> None:
        """They precede all rules, so they have the numbers that decoding gives them."""
        self.declare()
        if self._decides_by_groups:
            self._members  # noqa: B018
            return
        with suppress(AttributeError):  # an encoding may have no variables for pairs
            self._meeting  # noqa: B018

    @cached_property
    def _meeting(self) -> Callable[[int, int, int], int]:
        """As `meets`, but always a variable or FALSE, and without an effect on the formula."""
        if self.recipe.is_built_in:
            return self.meets
        return own_rules.meeting_variables(
            Meetings(self._calendar, self.meets, self.formula),
            lambda: not self._shares_orbits and self._is_sorted_view,
        )

    @property
    def _meetings(self) -> Meetings:
        return Meetings(self._calendar, self._meeting, self.formula)

    @cached_property
    def _members(self) -> list[Matrix]:
        """For each round and group, the literal of each player."""
        players, groups, rounds = map(range, (self.players, self.groups, self.rounds))
        with self.formula.family(own_rules.MEMBERS, "What it means that a player is in a group."):
            return [[[self.in_group(p, g, r) for p in players] for g in groups] for r in rounds]

    def _add_what_was_asked(self) -> None:
        recipe, meetings = self.recipe, self._meetings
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
        return self._decisions

    @cached_property
    def _decisions(self) -> list[int]:
        if self._decides_by_groups:
            return sorted({abs(x) for rows in self._members for row in rows for x in row} - {TRUE})
        rounds = self._calendar.round_orbits.bases if self._shares_orbits else range(self.rounds)
        pairs = list(combinations(range(self.players), 2))
        return sorted({self._meeting(a, b, r) for r in rounds for a, b in pairs} - {FALSE})

    def decode(self, true: Set[int]) -> Design:
        if self._decides_by_groups:
            return Schedule(tuple(_numbered_groups(rows, true) for rows in self._members))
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
        seat = self._seating
        return [x for r, groups in enumerate(rounds) for g in groups for x in seat(tuple(g), r)]

    @cached_property
    def _seating(self) -> Callable[[Group, int], list[int]]:
        """An audit asks for the same few groups in thousands of schedules."""
        together = self._meetings.together
        return lru_cache(1 << 14)(lambda group, round: together(from_zero(group), round))

    def _block_literal(self, block: tuple[int, ...], round: int | None) -> int:
        try:
            together = self._meetings.together
            places = [together(block, r) for r in range(self.rounds) if round in (None, r)]
        except AttributeError:  # an encoding may have no variables for pairs
            return super()._block_literal(block, round)
        return self.formula.any_of(map(self.formula.all_of, places))

    def lemmas(self) -> Iterable[Clause]:
        rules = self.recipe.rules
        is_golfers = rules.pairs_meet_once and rules.has_equal_rounds and rules.weeks == 1
        if self.recipe.is_built_in or not is_golfers:  # ours hold a schedule in one way
            return ()
        return lemmas.of_golfers(self._meetings, self.recipe.breaking != "none")

    def symbols(self) -> dict[int, str]:
        symbols = super().symbols()
        pairs = [] if self._decides_by_groups else list(combinations(range(self.players), 2))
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


def _analysed(
    kind: type[ScheduleEncoding], recipe: DesignRecipe
) -> tuple[ScheduleEncoding, own_rules.Recorder]:
    recorder = own_rules.Recorder(recipe.max_clauses)
    alone = replace(recipe, encoding=kind, adds_nothing=True)
    own = cast(ScheduleEncoding, alone.encoding_on(recorder.formula))
    own.count = recorder
    own._declare_decisions()
    own.constrain()
    recorder.formula.flush()
    return own, recorder


@lru_cache(maxsize=64)
def _is_invariant(kind: type[ScheduleEncoding], recipe: DesignRecipe, under: str) -> bool:
    """Whether each permutation of the "players" or "rounds" is a symmetry of the constraints.

    True is a proof. False is none, since rules can treat all alike in unlike words.
    """
    own, recorder = _analysed(kind, recipe)

    def literals(players: Sequence[int], rounds: Sequence[int]) -> list[int]:
        if own._decides_by_groups:
            return [row[p] for r in rounds for row in own._members[r] for p in players]
        meet = own._meetings
        return [meet(a, b, r) for r in rounds for a, b in combinations(players, 2)]

    players, rounds = range(own.players), range(own.rounds)
    if under == "rounds":
        images = [literals(players, order) for order in own_rules.generating_orders(own.rounds)]
    else:
        images = [literals(order, rounds) for order in own_rules.generating_orders(own.players)]
    return all(recorder.has_symmetry(literals(players, rounds), image) for image in images)


@lru_cache(maxsize=64)
def _rounds_with_alike_groups(kind: type[ScheduleEncoding], recipe: DesignRecipe) -> list[int]:
    """Those in which the groups can be renumbered at will, as far as that is quick to prove."""
    own, recorder = _analysed(kind, recipe)
    if len(recorder.constraints) > _MOST_CONSTRAINTS_TO_ORDER_GROUPS:
        return []

    def literals(round: int, order: Sequence[int]) -> list[int]:
        rounds = own._members.copy()
        rounds[round] = [rounds[round][g] for g in order]
        return [x for rows in rounds for row in rows for x in row]

    same, orders = range(own.groups), list(own_rules.generating_orders(own.groups))
    return [
        r
        for r in range(own.rounds)
        if all(recorder.has_symmetry(literals(r, same), literals(r, order)) for order in orders)
    ]


def _numbered_groups(rows: Matrix, true: Set[int]) -> Round:
    def holds(literal: int) -> bool:
        return (abs(literal) == TRUE or abs(literal) in true) == (literal > 0)

    return tuple(tuple(p for p, x in enumerate(row, 1) if holds(x)) for row in rows)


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
