"""Finds a design in rounds."""

from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.designs.finder import DesignFinder
from puzzlesat.families.designs.searches import Searches
from puzzlesat.problems.designs import Golfers
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers


def finder(family: DesignFamily, choice: SolverChoice, workers: Workers) -> DesignFinder:
    if not isinstance(family.problem, Golfers):
        return DesignFinder(Searches(family, choice, workers))
    from puzzlesat.families.designs.extremum import ExtremumFinder
    from puzzlesat.families.schedules.golfers import GolferSearches

    searches = GolferSearches(family, choice, workers)
    if family.recipe.rules.is_open:
        searches.check_size(family.recipe.with_count(1))
        return ExtremumFinder(searches, searches.greedy())
    return DesignFinder(searches)
