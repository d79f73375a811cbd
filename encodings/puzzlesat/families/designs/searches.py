"""What a design feeds the portfolio with: the catalogue's actions, and the complete search."""

from dataclasses import replace
from functools import partial
from math import log

from puzzlesat.families.designs import weights
from puzzlesat.families.designs.attempts import Attempt, Planner, Ranked
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import Schedule
from puzzlesat.search.cube_search import CubeSearch
from puzzlesat.search.cubes import Cube
from puzzlesat.search.portfolio import Member
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.symmetry.affine import AffineGroup
from puzzlesat.symmetry.catalogue import LARGEST_GROUP, actions_of, candidate_groups

# From about 30 players on, listing one group's actions takes a tenth of a second on average.
_LARGE_PLANNING_EFFORT = 100_000


class Searches:
    """Those under a group prove nothing by running out of actions. A family may add its own."""

    def __init__(self, family: DesignFamily, choice: SolverChoice, workers: Workers) -> None:
        self.family, self.choice, self.workers = family, choice, workers
        self.attempts: list[Attempt] = []
        self._catalogues: dict[DesignRecipe, Member] = {}

    def symmetric(self, recipe: DesignRecipe) -> list[Member]:
        """The automatic search."""
        return self.catalogue(recipe)

    def beside_prescribed(self, recipe: DesignRecipe) -> list[Member]:
        """A name does not say how its group acts, so the automatic search's actions run too."""
        group = self.family.group
        if not (group and recipe.is_standard) or recipe.given or group.order > LARGEST_GROUP:
            return []
        with self.workers.deadline.enforced():
            attempts = _attempts(replace(recipe, action=None), group)
        return [self.fed(Member(), attempts)] if attempts else []

    def complete(self, recipe: DesignRecipe) -> CubeSearch | None:
        """Beside the automatic search."""
        if (clauses := recipe.predicted_clauses()) > recipe.max_clauses:
            return None
        # A symmetric design seldom holds what is given, or keeps a user's further rules.
        is_needed = recipe.given or not recipe.is_standard
        share = 1 if is_needed else min(1, weights.SMALL_FORMULA / max(clauses, 1))
        budget = weights.GROWTH * weights.FIRST_BUDGET  # so that the first groups go before it
        return CubeSearch([Cube(recipe, budget=budget)], self.choice, share)

    def check_size(self, recipe: DesignRecipe) -> None:
        """A group divides the size by its order, so the automatic search reaches further."""
        reach = LARGEST_GROUP // 10 if self.family.is_automatic else 1
        if recipe.predicted_clauses() > recipe.max_clauses * reach:
            recipe.check_size()

    @property
    def symmetry_can_help(self) -> bool:
        """Given rounds are met by renaming the players of a symmetric schedule."""
        recipe = self.family.recipe
        if not self.family.is_automatic or not recipe.rules.decisive_strength:
            return False
        may_rename = recipe.treats_players_alike and not recipe.keeps_round_order
        is_embedded = may_rename and isinstance(recipe.given, Schedule) and not recipe.rules.holes
        return recipe.given is None or is_embedded

    def catalogue(self, recipe: DesignRecipe, share: float = 1) -> list[Member]:
        if not (self.symmetry_can_help and share):
            return []
        if recipe not in self._catalogues:
            member = self._catalogues[recipe] = Member(share)
            rules, clauses = recipe.rules, recipe.predicted_clauses()
            ordered = recipe if recipe.keeps_round_order else replace(recipe, breaking="order")
            with self.workers.deadline.enforced():  # hundreds of players have very many groups
                for group in candidate_groups(rules):
                    if clauses <= recipe.max_clauses * group.order:
                        plan, effort = partial(_attempts, ordered, group), _LARGE_PLANNING_EFFORT
                        Planner(plan, self.fed, min(clauses, effort)).join(
                            member, _rank(group, rules)
                        )
        return [self._catalogues[recipe]]

    def fed(self, member: Member, attempts: Ranked, rank: float = 0) -> Member:
        for extra, attempt in attempts:
            attempt.choice = self.choice
            self.attempts.append(attempt)
            member.add(attempt, rank + extra)
        return member


def _rank(group: AffineGroup, rules: Rules) -> float:
    seats = rules.players * (rules.rounds or max(rules.least, 1) * rules.players / 2) / group.order
    rank = weights.SMALL_GROUP * max(0, log(seats / weights.EASY_SEATS))
    if group.multiplier % 2 == 0:
        rank += weights.EVEN_MULTIPLIER
    if group.multiplier > 1 and not rules.rounds:
        rank += weights.MULTIPLIER_ON_BLOCKS
    if rules.players % group.translation_count > max(rules.size, 0, *rules.holes):
        rank += weights.MISFIT
    return rank


def _attempts(recipe: DesignRecipe, group: AffineGroup) -> Ranked:
    clauses = recipe.predicted_clauses() // group.order
    return [
        (weights.IRREGULARITY * extra, Attempt(str(group), replace(recipe, action=action), clauses))
        for extra, action in actions_of(group, recipe.rules)
    ]
