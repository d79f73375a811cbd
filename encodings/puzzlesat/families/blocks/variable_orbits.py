"""Cubes for blocks without rounds, under a group whose normaliser is small.

The normaliser permutes the variables. Take an orbit of them: either some are true, and one
choice of those stands for all its images, or all are false, and the next orbit takes its turn.
A partial design can lie in a design in several ways; this leaves each one way, up to renaming.
"""

from collections.abc import Iterator
from fractions import Fraction

from puzzlesat.families.designs.extension import declared
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.relabellings import Listed
from puzzlesat.problems.solutions import BlockSystem
from puzzlesat.search.cubes import Cube
from puzzlesat.search.loading import propagator
from puzzlesat.search.pysat_solver import PysatSolver
from puzzlesat.search.recipe import Literals
from puzzlesat.symmetry.action import Permutation, compose
from puzzlesat.symmetry.base_blocks import image

_MOST_RENAMINGS = 200
_MOST_CUBES = 4000
_MOST_VARIABLES = 5000
Moves = dict[Permutation, Permutation]  # for each way to move the variables, a renaming that does


def cubes_by_orbits(
    recipe: DesignRecipe, generators: list[Permutation], copies: bool
) -> list[Cube] | None:
    """None if they would be too many."""
    if not (moves := _moves(recipe, generators)):
        return None
    variables = declared(recipe).decisions()
    orbits = {tuple(sorted({move[x] for move in moves})) for x in variables}
    cubes: list[Cube] = []
    refused: Literals = ()
    with propagator(recipe) as solver:
        # A choice from a long orbit is seldom its own image.
        for orbit in sorted((o for o in orbits if len(o) > 1), key=lambda o: (-len(o), o)):
            for true, renamings in _choices(orbit, moves, solver):
                literals = (*refused, *(x if x in true else -x for x in orbit))
                listed = Listed(renamings) if copies else None
                cubes.append(
                    Cube(recipe, literals, relabellings=listed, weight=Fraction(len(renamings)))
                )
                if len(cubes) > _MOST_CUBES:
                    return None
            refused += tuple(-x for x in orbit)
            if not solver.allows(list(refused)):
                return cubes
            solver.add([[-x] for x in orbit])
    return [*cubes, Cube(recipe, refused)]


def _moves(recipe: DesignRecipe, generators: list[Permutation]) -> Moves | None:
    encoding = declared(recipe)
    variables = encoding.decisions()
    if not 0 < len(variables) <= _MOST_VARIABLES:
        return None
    assert list(variables) == list(range(1, len(variables) + 1))
    blocks = []
    for variable in variables:  # the copies of an orbit follow each other
        orbit = encoding.decode({variable})
        assert isinstance(orbit, BlockSystem)
        blocks.append(orbit.blocks[0])
    steps = {(0, *encoding.pin([tuple(image(b, g) for b in blocks)])): g for g in generators}
    moves = {tuple(range(len(variables) + 1)): tuple(range(recipe.rules.players))}
    queue = list(moves)
    for move in queue:
        for step, generator in steps.items():
            if (product := compose(move, step)) not in moves:
                moves[product] = compose(moves[move], generator)
                queue.append(product)
        if len(moves) > _MOST_RENAMINGS:
            return None
    return moves


def _choices(
    orbit: Literals, moves: Moves, solver: PysatSolver
) -> Iterator[tuple[Literals, tuple[Permutation, ...]]]:
    """Sets that can be true together, each the least of its images, and renamings to those.

    Without its last variable such a set is still the least (Read's orderly generation).
    """
    stack: list[Literals] = [orbit[:1]]
    while stack:
        if not solver.allows(list(true := stack.pop())):
            continue
        images: dict[Literals, Permutation] = {}
        for move, renaming in moves.items():
            if (moved := tuple(sorted([move[x] for x in true]))) < true:
                break
            images.setdefault(moved, renaming)
        else:
            yield true, tuple(images.values())
            stack += [(*true, x) for x in orbit if x > true[-1]]
