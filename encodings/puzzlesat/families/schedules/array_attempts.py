"""Ranks difference arrays for the automatic search."""

from dataclasses import replace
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
)
from puzzlesat.families.schedules.array_shape import shape_of
from puzzlesat.families.schedules.differences import Differences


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


def attempt_of(recipe: DesignRecipe, plan: ArrayPlan) -> Attempt:
    planned = with_plan(recipe, plan)
    unshifted = replace(planned, action=None).predicted_clauses()
    clauses = unshifted * plan.free_cells // (len(plan.rows) * len(plan.columns))
    return Attempt(str(plan), planned, clauses)
