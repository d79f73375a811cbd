"""The golfers' further searches: greedy rounds, arrays, and longer schedules.

A longer schedule is often the more symmetric, and its first rounds will do.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import log

from puzzlesat.families.designs import weights
from puzzlesat.families.designs.attempts import Attempt, Planner, Ranked
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.searches import Searches
from puzzlesat.families.schedules import array_attempts as arrays
from puzzlesat.families.schedules.array_plans import (
    ArrayPlan,
    field_plan,
    is_likely,
    most_array_rounds,
)
from puzzlesat.families.schedules.differences import Differences
from puzzlesat.families.schedules.greedy import greedy_rounds
from puzzlesat.problems.designs import Golfers, GroupDivisible
from puzzlesat.problems.solutions import BlockSystem, Schedule
from puzzlesat.search.cube_search import CubeSearch
from puzzlesat.search.portfolio import Member
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_GREEDY_WORK = 2_000_000  # rounds times the square of the players: about a quarter of a second


class GolferSearches(Searches):
    def __init__(self, family: DesignFamily, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        self._arrays, self._fewest_rounds = Member(weights.ARRAY_SHARE), 0
        self._planned: set[int | ArrayPlan] = set()

    def greedy(self) -> Iterator[Schedule]:
        """A few rounds at a time, so that a time limit finds them kept."""
        rules, given = self.family.recipe.rules, self.family.recipe.given
        if not self.family.may_choose_encoding or isinstance(given, BlockSystem):
            return
        rounds = list(given.rounds) if isinstance(given, Schedule) else []
        step = 1 + _GREEDY_WORK // rules.players**2
        search = partial(greedy_rounds, rules, most=step, seed=self.choice.seed)
        while more := self.workers.call(partial(search, rounds)):
            yield Schedule(tuple(rounds := rounds + more))

    def symmetric(self, recipe: DesignRecipe) -> list[Member]:
        assert isinstance(recipe.problem, Golfers)
        members = [*self._arrays_for(recipe), *self.catalogue(recipe)]
        if recipe.is_standard and self.family.recipe.rounds:
            bound = recipe.problem.round_bound
            for rounds in dict.fromkeys([recipe.rounds + 1, bound]):
                if recipe.rounds < rounds <= min(bound, 2 * recipe.rounds):
                    share = weights.LONGER_SHARE / (rounds - recipe.rounds)
                    members += self.catalogue(recipe.with_count(rounds), share)
        return members

    def catalogue(self, recipe: DesignRecipe, share: float = 1) -> list[Member]:
        """If no round could be added, those who never meet may form holes, as in a GDD."""
        members = [] if recipe.encoding is Differences else super().catalogue(recipe, share)
        players, size = recipe.rules.players, recipe.rules.size
        hole = players - recipe.rounds * (size - 1)
        is_free = self.family.may_choose_encoding and not recipe.given
        if is_free and 1 < hole < size and players % hole == 0:
            design = GroupDivisible((size,), (hole,) * (players // hole), resolvable=True)
            for member in super().catalogue(replace(recipe, problem=design), share):
                member.spent = member.spent or weights.GDD_DELAY * share
                members.append(member)
        return members

    def complete(self, recipe: DesignRecipe) -> CubeSearch | None:
        return None if recipe.encoding is Differences else super().complete(recipe)

    def beside_prescribed(self, recipe: DesignRecipe) -> list[Member]:
        """A group that `solve` printed for an array is as quick when it is passed back."""
        if self.family.may_choose_encoding and recipe.action and not recipe.given:
            with self.workers.deadline.enforced():
                if attempt := arrays.prescribed_array(recipe):
                    return [self.fed(Member(), [(0, attempt)])]
        return super().beside_prescribed(recipe)

    def check_size(self, recipe: DesignRecipe) -> None:
        if not (self._may_use_arrays and arrays.reaches(recipe)):
            super().check_size(recipe)

    @property
    def _may_use_arrays(self) -> bool:
        is_wanted = self.family.may_choose_encoding or self.family.recipe.encoding is Differences
        return is_wanted and self.symmetry_can_help

    def _arrays_for(self, recipe: DesignRecipe) -> list[Member]:
        """Arrays with the wanted rounds or more. One over fields cannot fail, and goes first."""
        if not self._may_use_arrays:
            return []
        groups, size, self._fewest_rounds = recipe.rules.groups, recipe.rules.size, recipe.rounds
        for attempt in self.attempts:
            attempt.is_closed |= self._is_too_short(attempt)
        extra_rows = weights.EXTRA_ROWS if self.family.recipe.rounds else 0
        with self.workers.deadline.enforced():
            if (sure := field_plan(groups, size, recipe.rounds)) and sure not in self._planned:
                self._planned.add(sure)
                self.fed(self._arrays, [(0, arrays.attempt_of(recipe, sure))])
            longer = range(recipe.rounds, most_array_rounds(groups, size) + 1)
            for place, rounds in enumerate(longer, 1):
                if rounds not in self._planned and (place == 1 or is_likely(groups, size, rounds)):
                    self._planned.add(rounds)
                    plan = partial(arrays.attempts_of, recipe.with_count(rounds))
                    Planner(plan, self._feed_arrays).join(self._arrays, extra_rows * log(place))
            wider = Planner(partial(arrays.wider_attempts, recipe), self._feed_arrays)
            wider.join(self._arrays, weights.WIDER_ARRAYS)
        return [self._arrays]

    def _feed_arrays(self, member: Member, attempts: Ranked, rank: float) -> None:
        self.fed(member, [a for a in attempts if not self._is_too_short(a[1])], rank)

    def _is_too_short(self, attempt: Attempt) -> bool:
        return (attempt.gives or attempt.recipe.rounds) < self._fewest_rounds
