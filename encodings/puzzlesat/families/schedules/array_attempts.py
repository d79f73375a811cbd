"""Ranks difference arrays for the automatic search."""

from dataclasses import replace
from functools import partial
from itertools import product
from math import log

from puzzlesat.errors import InputError
from puzzlesat.families.designs import weights
from puzzlesat.families.designs.attempts import Attempt, Ranked
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.schedules.array_plans import (
    ArrayPlan,
    array_plans,
    field_plan,
    most_array_rounds,
    plain_plans,
)
from puzzlesat.families.schedules.array_shape import shape_of
from puzzlesat.families.schedules.differences import Differences
from puzzlesat.problems.designs import Golfers
from puzzlesat.problems.rules import from_one
from puzzlesat.problems.solutions import Group, Schedule, sorted_round
from puzzlesat.search.cubes import Cube, Visit
from puzzlesat.symmetry.action import Action

_MOST_EXTRA = 3  # columns, or rows, that a wider array may have to spare


def prescribed_array(recipe: DesignRecipe) -> Attempt | None:
    """The recipe's own group as an array, if it is one whose schedules keep all of it."""
    assert recipe.action
    planned = replace(recipe, encoding=Differences, breaking="none")
    try:
        planned.check_size()
        if shape_of(recipe.rules, recipe.action).kept_action != recipe.action:
            return None
    except InputError:
        return None
    return Attempt("the prescribed array", planned, planned.predicted_clauses())


def reaches(recipe: DesignRecipe) -> bool:
    """Whether an array is within the limit on clauses, with the longest shift that it can have."""
    groups, size = recipe.rules.groups, recipe.rules.size
    longest_shift = max(min(recipe.rounds, groups), size)
    is_small = Differences.predicted_clauses(recipe) <= recipe.max_clauses * longest_shift
    return is_small and recipe.rounds <= most_array_rounds(groups, size)


def usual_plan(recipe: DesignRecipe, may_be_longer: bool) -> ArrayPlan | None:
    """For a single formula: the array that cannot fail, or else the one that assumes least."""
    sizes = recipe.rules.groups, recipe.rules.size, recipe.rounds
    sure = field_plan(*sizes) if may_be_longer else None
    return sure or next(iter(array_plans(*sizes)), None)


def with_plan(recipe: DesignRecipe, plan: ArrayPlan) -> DesignRecipe:
    recipe = recipe.with_count(plan.rounds)
    return replace(recipe, encoding=Differences, action=plan.action(), breaking="none")


def attempts_of(recipe: DesignRecipe) -> Ranked:
    plans = array_plans(recipe.rules.groups, recipe.rules.size, recipe.rounds)
    return [(weights.FREE_CELLS * log(plan.free_cells), attempt_of(recipe, plan)) for plan in plans]


def wider_attempts(recipe: DesignRecipe) -> Ranked:
    """Arrays with more columns, whose shifts leave fewer cells to fill than the plain one has."""
    groups, size = recipe.rules.groups, recipe.rules.size
    own = array_plans(groups, size, recipe.rounds)
    rows = min((len(plan.rows) for plan in own), default=recipe.rounds)
    most = max((plan.free_cells for plan in own), default=0)
    found: Ranked = []
    for extra_columns, extra_rows in product(range(1, _MOST_EXTRA + 1), range(_MOST_EXTRA)):
        wide = replace(recipe, problem=Golfers(groups, size + extra_columns))
        for plan in plain_plans(groups, size + extra_columns, rows + extra_rows):
            if plan.free_cells < most:
                attempt = attempt_of(wide, plan)
                attempt.gives = recipe.rounds + extra_rows
                attempt.finish = partial(_narrowed, recipe.with_count(attempt.gives))
                extra = weights.EXTRA_ROWS * log(1 + extra_columns + extra_rows)
                found.append(
                    (
                        weights.FREE_CELLS * log(plan.free_cells) + extra - weights.WIDER_ARRAYS,
                        attempt,
                    )
                )
    return found


def _narrowed(recipe: DesignRecipe, seen: Visit) -> Visit:
    """Without the last columns and their players. Only the translations stay symmetries."""
    [schedule], wide, players = seen.solutions, seen.cube.recipe, recipe.rules.players
    assert isinstance(schedule, Schedule) and isinstance(wide, DesignRecipe) and wide.action
    moves = tuple(g[:players] for g in shape_of(wide.rules, wide.action).translations)
    action = Action(moves, (tuple(range(recipe.rounds)),) * len(moves))
    recipe = replace(recipe, encoding=Differences, action=action, breaking="none", given=None)
    rows = [[group[: recipe.rules.size] for group in row] for row in schedule.rounds]
    inner: list[list[Group]] = [
        list(map(from_one, groups)) for groups in shape_of(recipe.rules, action).inner_rounds()
    ]
    rounds = sorted(map(sorted_round, [*inner, *rows][: recipe.rounds]))
    return replace(seen, cube=Cube(recipe), solutions=[recipe.checked(Schedule(tuple(rounds)))])


def attempt_of(recipe: DesignRecipe, plan: ArrayPlan) -> Attempt:
    planned = with_plan(recipe, plan)
    unshifted = replace(planned, action=None).predicted_clauses()
    clauses = unshifted * plan.free_cells // (len(plan.rows) * len(plan.columns))
    return Attempt(str(plan), planned, clauses)
