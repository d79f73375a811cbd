"""What `meet` and `blocks` share: pair variables by orbit, absences, and the blocks of a week."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import combinations

from puzzlesat.cnf.formula import FALSE
from puzzlesat.families.designs.cover import SlotCovers
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.schedules.calendar import Calendar
from puzzlesat.families.schedules.encoding import ScheduleEncoding
from puzzlesat.families.schedules.pair_variables import PairVariables
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.solutions import Round, Schedule, Solution
from puzzlesat.symmetry.action import point_orbits
from puzzlesat.symmetry.orbits import subset_orbits

_MOST_KNOWN_ROUNDS = 10_000


class OrbitScheduleEncoding(ScheduleEncoding):
    """Constraints are written for one representative of each orbit."""

    _shares_orbits = True

    @classmethod
    def _encodes(cls, problem: object) -> bool:
        return isinstance(problem, DesignProblem) and problem.rules.rounds != 0

    def declare(self) -> None:
        self.m = PairVariables(self.formula, self._calendar)

    def meets(self, a: int, b: int, round: int) -> int:
        return self.m(a, b, round)

    def solution(self, true: Iterable[int]) -> Solution:
        """The solutions of one search share most of their rounds, so each is decoded once."""
        if self._calendar.is_large_set or not self.recipe.is_standard:
            return super().solution(true)
        variables, rounds = sorted(true), list[Round]()
        for base, numbers in self.m.numbers.items():
            first, stop = (
                bisect_left(variables, numbers.start),
                bisect_left(variables, numbers.stop),
            )
            rounds += self._orbit_of_rounds(base, tuple(variables[first:stop]))
        return self.recipe.checked(Schedule(tuple(sorted(rounds))))

    @cached_property
    def _orbit_of_rounds(self) -> Callable[[int, tuple[int, ...]], list[Round]]:
        return lru_cache(_MOST_KNOWN_ROUNDS)(self.m.rounds)

    def _declare_used_groups(self) -> None:
        """u(B, w): the players B are a group on some day of week w."""
        self.u = SlotCovers(
            self.formula,
            "used",
            self._calendar.week_orbits,
            self.recipe.rules,
            lambda week, players: f"players {players} are a group in week {week + 1}",
        )

    def _absences(self) -> dict[int, list[int]]:
        """For each base round and player, the literal for "the round leaves the player out"."""
        formula, rules, rounds = self.formula, self.recipe.rules, self._calendar.round_orbits
        if rules.has_equal_rounds:
            return dict.fromkeys(rounds.bases, [FALSE] * self.players)
        absent = {}
        with formula.family("who is left out", "A round leaves out one hole, or none, or all."):
            for r, stabiliser in rounds.stabiliser.items():
                kept = [o for o in rules.absences if all(g[p] in o for g in stabiliser for p in o)]
                chosen = dict(zip(kept, formula.auxiliaries(len(kept)), strict=True))
                self.count.exactly_one(chosen.values())
                players = range(self.players)
                absent[r] = [formula.any_of(chosen[o] for o in kept if p in o) for p in players]
            for hole in rules.hole_sets if len(rules.sizes) == 1 else ():
                missed = [
                    absent[base][rounds.to_base[r][hole[0]]] for r, base in rounds.base.items()
                ]
                self.count.exactly(missed, len(hole) // (self.size - 1))
        return absent

    def _pairs_meet_as_often(self) -> None:
        rules = self.recipe.rules
        name, sentence = "a pair meets once", "No two players meet in two rounds of a week."
        if rules.most != 1:
            name, sentence = f"a pair meets {rules.most} times", "That is the index."
        state = self.count.exactly if rules.is_exact else self.count.at_most
        with self.formula.family(name, sentence):
            for week, orbits in self.m.week_pairs.items() if rules.strength == 2 else ():
                rounds = self._calendar.rounds_of(week)
                for (a, b), *_ in orbits:
                    state([self.m(a, b, r) for r in rounds], rules.most or 0)

    def _used_groups_cover_the_sets(self) -> None:
        """For pairs this follows from the rest, but propagates before the rounds are known."""
        rules = self.recipe.rules
        name, sentence = "a pair is in one group", "No two groups of a week share a pair."
        if not rules.pairs_meet_once:
            name, sentence = "sets are covered", "Each set is in as many groups as the index says."
        with self.formula.family(name, sentence):
            for cover in self.u.in_base.values():
                cover.constrain(self.count, rules)

    def _triples_are_used_once(self) -> None:
        calendar = self._calendar
        generators = [on_players for on_players, _ in calendar.generators]
        with self.formula.family(
            "a triple is used once", "Each triple is a group in exactly one week."
        ):
            for triple, *_ in subset_orbits(generators, combinations(range(self.players), 3)):
                self.count.exactly_one(self.u(triple, week) for week in range(calendar.weeks))


def seats_to_constrain(recipe: DesignRecipe) -> int:
    """About how many orbits of (player, round) there are."""
    if recipe.action is None:
        calendar = Calendar(recipe.rules, None)
        return calendar.players * calendar.rounds
    calendar = Calendar(recipe.rules, recipe.action)
    if not calendar.generators:  # the clauses that map rounds to rounds
        return calendar.rounds * (calendar.players + calendar.rounds * len(recipe.action.players))
    stabilisers = calendar.round_orbits.stabiliser.values()
    return sum(len(point_orbits(stabiliser, calendar.players)) for stabiliser in stabilisers)
