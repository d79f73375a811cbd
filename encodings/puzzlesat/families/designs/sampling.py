"""Uniform designs: a draw by weight, and then a random renaming that keeps the question.

The weighted cubes of a search overlap, and miss most solutions. What they get right is the total
weight of each orbit under the renamings that keep the holes, the group and what is given.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from random import Random

from puzzlesat.families.blocks.extension import BlockExtender
from puzzlesat.families.blocks.family import BlockFamily
from puzzlesat.families.designs.extension import Extender
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.relabellings import Listed
from puzzlesat.families.sampler import Drawn, Sampler
from puzzlesat.families.schedules.extension import RoundExtender
from puzzlesat.families.schedules.family import ScheduleFamily
from puzzlesat.problems.solutions import Solution
from puzzlesat.symmetry.action import Permutation, compose
from puzzlesat.symmetry.normaliser import Normaliser


class DesignSampler(Sampler[DesignFamily]):
    def draw(self, count: int) -> Drawn:
        family, recipe = self.family, self.family.recipe
        if recipe.given and not recipe.action and type(family) in _KEEPING_GIVEN:
            family = _KEEPING_GIVEN[type(family)](**vars(family))
        drawn = self.by_weight(family, count)
        if not (drawn.solutions and recipe.treats_players_alike and recipe.breaking == "order"):
            return drawn  # the search took no shortcut
        with self.settings.workers() as workers:
            task = partial(_renamed, recipe, drawn.solutions, self.chance)
            return Drawn(drawn.population, workers.call(task))


def _renamed(recipe: DesignRecipe, designs: list[Solution], chance: Random) -> list[Solution]:
    renaming = _random_renamings(recipe, chance)
    copies = (Listed((renaming(),)).copies([design], 0) for design in designs)
    return [recipe.checked(copy) for [copy] in copies]


def _random_renamings(recipe: DesignRecipe, chance: Random) -> Callable[[], Permutation]:
    rules, identity = recipe.rules, tuple(range(recipe.rules.players))
    if not (recipe.action or recipe.given):
        return lambda: tuple(rules.random_renaming(chance))
    normaliser = (
        Normaliser.of(rules, recipe.action, recipe.given)
        if recipe.action
        else Normaliser(rules, given=recipe.given)
    )
    # A group that is too large for a normaliser is too large for the search's shortcuts.
    levels = _transversals(normaliser.keeping().automorphism_generators() if normaliser else [])
    return lambda: reduce(compose, map(chance.choice, levels), identity)


def _transversals(generators: list[Permutation]) -> list[list[Permutation]]:
    """Each element of the group is in just one way a product of one from each list (Sims)."""
    if not generators:
        return []
    from sympy.combinatorics import Permutation as Element
    from sympy.combinatorics import PermutationGroup

    levels = PermutationGroup([Element(list(g)) for g in generators]).basic_transversals
    return [[tuple(level[p].array_form) for p in sorted(level)] for level in reversed(levels)]


class _KeepingGiven(Extender):
    """A count also merges partial designs in which what is given has different places."""

    def __init__(self, recipe: DesignRecipe, normaliser: Normaliser) -> None:
        super().__init__(recipe, Normaliser(recipe.rules, given=recipe.given))


class _BlockExtender(_KeepingGiven, BlockExtender):
    pass


class _RoundExtender(_KeepingGiven, RoundExtender):
    pass


@dataclass(frozen=True)
class _BlockFamily(BlockFamily):
    extender = _BlockExtender


@dataclass(frozen=True)
class _ScheduleFamily(ScheduleFamily):
    extender = _RoundExtender


# A large set with something given is searched without shortcuts.
_KEEPING_GIVEN: dict[type, type[DesignFamily]] = {
    BlockFamily: _BlockFamily,
    ScheduleFamily: _ScheduleFamily,
}
SAMPLER = DesignSampler
