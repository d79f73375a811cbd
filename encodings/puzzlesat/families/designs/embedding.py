"""Meets given rounds by renaming the players of a symmetric schedule."""

from dataclasses import replace
from itertools import combinations, islice

from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.problems.solutions import Schedule, normalised, renamed
from puzzlesat.search.cubes import Cube, Visit
from puzzlesat.symmetry.action import Action, compose, inverse
from puzzlesat.symmetry.canonical import DesignGraph

_MOST_EMBEDDINGS = 500  # each takes a canonical form


def renamed_to_hold(seen: Visit, given: Schedule) -> Visit | None:
    """Any schedule will do if some of its rounds are the given ones under other names."""
    [schedule], recipe = seen.solutions, seen.cube.recipe
    assert isinstance(schedule, Schedule) and isinstance(recipe, DesignRecipe) and recipe.action
    kept = recipe.kept_action or recipe.action
    players = range(1, recipe.problem.players + 1)
    wanted = DesignGraph(given, players)
    for rounds in islice(combinations(schedule.rounds, len(given.rounds)), _MOST_EMBEDDINGS):
        if renaming := DesignGraph(Schedule(rounds), players).renaming_to(wanted):
            image = tuple(int(renaming[player]) - 1 for player in players)
            moved = tuple(compose(compose(inverse(image), g), image) for g in kept.players)
            cube = Cube(replace(recipe, action=Action(moved, kept.rounds), given=given))
            solution = recipe.checked(normalised(renamed(schedule, renaming.__getitem__)))
            return replace(seen, cube=cube, solutions=[solution])
    return None
