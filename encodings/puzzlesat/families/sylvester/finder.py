"""Finds Sylvester's weeks as the translates of one, in a ring on all players but two."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import comb, gcd

from puzzlesat.families.designs.attempts import Attempt, Ranked
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.finder import DesignFinder
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.searches import Searches
from puzzlesat.families.sylvester.counting import objection_to
from puzzlesat.families.sylvester.orbits import Orbits
from puzzlesat.families.sylvester.starters import LARGEST_ORDER
from puzzlesat.search.cube_search import CubeSearch
from puzzlesat.search.portfolio import Member
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.symmetry.action import Action, parse_action
from puzzlesat.symmetry.affine import AffineGroup, fields

# There are few groups, and the solvable ones need 10,000 to 200,000 conflicts.
_FIRST_BUDGET = 50_000


def finder(family: DesignFamily, choice: SolverChoice, workers: Workers) -> DesignFinder:
    return DesignFinder(SylvesterSearches(family, choice, workers))


class SylvesterSearches(Searches):
    def symmetric(self, recipe: DesignRecipe) -> list[Member]:
        recipe, members = replace(recipe, breaking="order"), []
        may_use_orbits = self.family.may_choose_encoding or recipe.encoding is Orbits
        if may_use_orbits and not recipe.given:
            orbits = replace(recipe, encoding=Orbits)
            if comb(recipe.rules.players, 3) > recipe.max_clauses:
                orbits.check_size()
            members.append(self.fed(Member(), self.workers.call(partial(_attempts, orbits))))
        if not members or recipe.rules.weeks <= LARGEST_ORDER:
            members.append(self._cycle(recipe))
        return members

    def beside_prescribed(self, recipe: DesignRecipe) -> list[Member]:
        return []

    def complete(self, recipe: DesignRecipe) -> CubeSearch | None:
        """Without further demands it has nothing to refute, and past 9 players it finds nothing."""
        return super().complete(recipe) if recipe.given or not recipe.is_standard else None

    def check_size(self, recipe: DesignRecipe) -> None:
        """Each search checks its own formula."""

    def _cycle(self, recipe: DesignRecipe) -> Member:
        players = recipe.rules.players
        if players < 100:  # beyond, it is far too large either way, and this is quick to predict
            recipe = replace(recipe, action=parse_action(f"cyclic:{players - 2}", players, None))
        recipe.check_size()
        roots = self.workers.call(replace(self.family, recipe=recipe).roots)
        return CubeSearch(roots, self.choice).member


def _attempts(recipe: DesignRecipe) -> Ranked:
    """The search grows exponentially with the orbits of triples, so their number is the rank."""
    triples, found = comb(recipe.rules.players, 3), []
    for group, action in _actions(recipe.rules.weeks):
        planned = replace(recipe, action=action)
        attempt = Attempt(str(group), planned, planned.predicted_clauses(), _FIRST_BUDGET)
        found.append((triples / group.order, attempt))
    if found:
        min(found, key=lambda row: row[1].clauses)[1].recipe.check_size()
    return found


def _actions(weeks: int) -> Iterator[tuple[AffineGroup, Action]]:
    """x -> ax + b on a product of fields, where no multiplier fixes more than zero.

    An involution must swap the other two players. Starters search better without a multiplier.
    """
    rings, a, b = fields(weeks), weeks, weeks + 1
    largest = gcd(*(ring.multiplier for ring in rings))
    for order in range(2 if weeks <= LARGEST_ORDER else 1, largest + 1):
        if largest % order == 0:
            group = AffineGroup(tuple(replace(ring, multiplier=order) for ring in rings))
            translations, multiplier = group.on_elements()
            generators = [(*translation, a, b) for translation in translations]
            if order > 1:
                generators.append((*multiplier, a, b) if order % 2 else (*multiplier, b, a))
            if not objection_to(generators):
                yield group, Action(tuple(generators))
