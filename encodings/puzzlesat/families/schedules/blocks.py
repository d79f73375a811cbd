"""The `blocks` encoding: a variable for each possible group and round."""

from collections import defaultdict
from itertools import combinations
from math import comb

from puzzlesat.families.designs.cover import SlotCovers
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.schedules.orbit_schedule import OrbitScheduleEncoding, seats_to_constrain
from puzzlesat.problems.rules import Subset
from puzzlesat.symmetry.orbits import subset_orbits


class Blocks(OrbitScheduleEncoding):
    """x(B, r): the players B are a group in round r. u(B, w): they are one in week w.

    A round is an exact cover of the players, and a week is a cover of the t-sets. The pair
    variables m(a, b, r) follow from the x and are the decisions.
    """

    name = "blocks"
    _is_standard = True

    @classmethod
    def predicted_clauses(cls, recipe: DesignRecipe) -> int:
        players, total = recipe.rules.players, 0
        for size in recipe.rules.sizes:
            # Past this size the count is astronomical anyway, and slow to compute.
            groups_of_a_player = comb(players - 1, min(size - 1, players - size, 12))
            subsets_listed = groups_of_a_player * players // size
            total += seats_to_constrain(recipe) * groups_of_a_player * (size + 1) + subsets_listed
        return total * recipe.rules.copies

    def declare(self) -> None:
        super().declare()
        self._declare_used_groups()

    def rules(self) -> None:
        formula, calendar, rules = self.formula, self._calendar, self.recipe.rules
        rounds, absent = calendar.round_orbits, self._absences()
        x = self._x = SlotCovers(
            formula,
            "group",
            rounds,
            rules,
            lambda r, players: f"players {players} are a group in {calendar.describe(r)}",
            of_seats=True,
        )

        for r, cover in x.in_base.items():
            groups_with: dict[Subset, list[int]] = defaultdict(list)
            for group, column in cover.matrix.column_of.items():
                for pair in combinations(group, 2):
                    groups_with[pair] += cover.literals[column]
            with formula.family(
                "pairs of a group", "Two players meet exactly when one group holds both."
            ):
                for (a, b), *_ in subset_orbits(rounds.stabiliser[r], rules.subsets(2)):
                    formula.define_any(self.m(a, b, r), groups_with[a, b])
            with formula.family(
                "a player has one group", "In each round, each player is in exactly one group."
            ):
                for ((a,), *_), groups in zip(cover.matrix.rows, cover.holders(), strict=True):
                    self.count.exactly_one([*groups, absent[r][a]])

        self._pairs_meet_as_often()

        with formula.family(
            "groups in use", "A group is used in a week as often as its rounds have it."
        ):
            for week, stabiliser in calendar.week_orbits.stabiliser.items():
                for group, *_ in subset_orbits(stabiliser, rules.options()):
                    days = [x(group, r) for r in calendar.rounds_of(week)]
                    if rules.pairs_meet_once:
                        formula.define_any(self.u(group, week), days)
                    else:
                        uses = self.u.copies(group, week)
                        self.count.exactly([*days, *(-u for u in uses)], len(uses))

        self._used_groups_cover_the_sets()
        if calendar.is_large_set:
            self._triples_are_used_once()
        self._declare_never()

    def _block_literal(self, block: Subset, round: int | None) -> int:
        if round is not None:
            return self._x(block, round)
        return self.formula.any_of(self.u(block, week) for week in range(self._calendar.weeks))
