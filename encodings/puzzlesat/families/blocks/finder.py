"""Finds a design without rounds."""

from collections.abc import Iterator
from functools import partial

from puzzlesat.families.blocks.greedy import greedy_blocks
from puzzlesat.families.designs.extremum import ExtremumFinder
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.finder import DesignFinder
from puzzlesat.families.designs.searches import Searches
from puzzlesat.problems.solutions import BlockSystem, groups_of
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_MOST_GREEDY_STEPS = 20_000_000  # sets times players: about a minute


def finder(family: DesignFamily, choice: SolverChoice, workers: Workers) -> DesignFinder:
    searches = Searches(family, choice, workers)
    if family.recipe.rules.is_open:
        return ExtremumFinder(searches, _greedy(searches))
    return DesignFinder(searches)


def _greedy(searches: Searches) -> Iterator[BlockSystem]:
    recipe, rules = searches.family.recipe, searches.family.recipe.rules
    is_small = rules.subset_count(rules.strength) * rules.players <= _MOST_GREEDY_STEPS
    if recipe.is_standard and is_small:
        given = groups_of(recipe.given) if recipe.given else []
        search = partial(greedy_blocks, rules, given, recipe.generators, searches.choice.seed)
        design = BlockSystem(tuple(searches.workers.call(search)))
        if design.blocks and recipe.is_solution(design):  # the images of given blocks may clash
            yield design
