"""Checks that each level of partial designs accounts for exactly the expected solutions."""

from dataclasses import replace

from puzzlesat.families.designs import growth
from puzzlesat.families.designs.extension import extender_of
from puzzlesat.search.cubes import UNLIMITED, visit
from puzzlesat.search.solver import SolverChoice
from puzzlesat.verbs.preparation import prepare
from support import content


def check_cubes(cubes, expected, copies):
    total, found = 0, []
    for cube in cubes:
        solutions = []
        while True:
            seen = visit(replace(cube, budget=UNLIMITED), SolverChoice(), UNLIMITED)
            solutions, cube = solutions + seen.solutions, seen.cube
            if seen.exhausted:
                break
        total += cube.weight * len(solutions)
        maps = cube.relabellings
        found += (
            [s for i in range(maps.count) for s in maps.copies(solutions, i)] if maps else solutions
        )
    assert total == len(expected)
    if copies:
        assert sorted(map(content, found)) == sorted(expected)


def check_every_level(problem, expected, **options):
    family = prepare("count", problem, options)[0]
    recipe, tree = family.recipe, extender_of(family.extender, family.recipe)
    if family.refutation or not (tree and tree.cases):
        return
    for merges in (True, False)[: 1 if recipe.given and not recipe.action else 2]:
        level = (tree.first(),)
        if not merges and level[0].bases and any(level[0].bases):
            continue  # `enumerate` has other relabellings for that first round
        while level:
            if all(map(tree.can_stop_at, level)):
                check_cubes(tree.cubes(level, tree.cases, not merges), expected, not merges)
            stage = growth.Growth(type(tree), recipe, merges, tuple(tree.cases), level, level)
            level = growth._Step(stage, tree).next_level()
