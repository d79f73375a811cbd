"""The first work of a design's complete search."""

from collections.abc import Sequence
from dataclasses import replace

from puzzlesat.families.designs.extension import Extender, extender_of, seated_cube
from puzzlesat.families.designs.growth import grown
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.relabellings import FirstRounds
from puzzlesat.search.conquer import Work
from puzzlesat.search.cubes import MOST_MODELS, Cube, visit
from puzzlesat.search.solver import SolverChoice

_FEW_CONFLICTS = 5000


def first_round_seated(recipe: DesignRecipe) -> list[Cube] | None:
    """If every other first round is a renaming of it."""
    if not FirstRounds.fits(recipe.rules):
        return None
    firsts = FirstRounds(recipe.rules)
    cube = seated_cube(replace(recipe, pinned=1), [firsts.standard()], firsts.weight)
    return [replace(cube, relabellings=firsts)]


def soon_give(cubes: Sequence[Cube], solutions: int) -> bool:
    """Then it is quicker to list them than to work out a normaliser."""
    if not cubes or solutions > MOST_MODELS:
        return False
    seen = visit(replace(cubes[0], budget=_FEW_CONFLICTS), SolverChoice(), solutions)
    return len(seen.solutions) == solutions


def up_to_symmetry(
    kind: type[Extender], recipe: DesignRecipe, copies: bool
) -> Sequence[Work] | None:
    """Work that holds a member of every class, weighted to count all solutions.

    With `copies`, its relabellings list them too. None if there is nothing to gain.
    """
    extender = extender_of(kind, recipe)
    if not extender or (copies and recipe.given and not recipe.action):
        return None
    if not (extender.cases and extender.has_symmetry_to_spare(extender.first())):
        return None
    better = extender.better_cubes(copies)
    return grown(extender, merges=not copies) if better is None else better
