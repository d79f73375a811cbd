"""The shortest solution of a jug puzzle, by unrolling time one step after another."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import cast

from puzzlesat.cnf.formula import too_large
from puzzlesat.cnf.status import Status
from puzzlesat.families.jugs.binary import Binary
from puzzlesat.families.jugs.graph import StateGraph, state_graph
from puzzlesat.families.jugs.invariants import (
    INDUCTION_DEPTHS,
    base_holds,
    broken_invariant,
    induction_holds,
    unreachability_claims,
)
from puzzlesat.families.jugs.lengths import any_path, no_path_is_so_long
from puzzlesat.families.jugs.levels import JugEncoding
from puzzlesat.families.jugs.order import Order
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.families.jugs.states import States, exploration_limit
from puzzlesat.families.jugs.stepper import workers_stepper
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Plan
from puzzlesat.search.cost import Cost
from puzzlesat.search.cubes import UNLIMITED, Cube, load, visit
from puzzlesat.search.proofs import Claim
from puzzlesat.search.recipe import Encoding
from puzzlesat.search.solver import SolverChoice
from puzzlesat.words import plural

_SMALL_GRAPH = 300_000  # moves tried, which takes a fraction of a second
_LARGEST_GRAPH = 20_000_000
_SMALL_UNARY_STEP = 5000


@dataclass(frozen=True)
class Shortest:
    """A plan, or the reason why there is none of any length. With neither, none is short enough."""

    plan: Plan | None = None
    unreachable: str | None = None
    cost: Cost = field(default_factory=Cost)
    dead_end: int | None = None  # the length that no path reaches, if that is the reason
    hard_length: int | None = None  # where the search gave up; no plan is shorter


def default_encoding(jugs: Jugs, depth: int | None) -> type[Encoding[JugRecipe]]:
    """`states` if the graph is small up to that depth, or without one up to the nearest goal."""
    return States if StateGraph(jugs).explore(_SMALL_GRAPH, depth) else symbolic_encoding(jugs)


def symbolic_encoding(jugs: Jugs) -> type[Encoding[JugRecipe]]:
    return Order if JugRecipe(jugs, Order).predicted_clauses() <= _SMALL_UNARY_STEP else Binary


def shortest(recipe: JugRecipe, choice: SolverChoice, patience: int | None = None) -> Shortest:
    """It may give up on a length after `patience` conflicts."""
    if not recipe.is_standard:
        return _length_by_length(recipe, choice)
    if reason := broken_invariant(recipe.problem):
        return Shortest(unreachable=reason)
    if issubclass(recipe.encoding, JugEncoding):
        return _unroll(recipe, choice, patience)
    return _at_first_goal_layer(recipe, choice)


def _length_by_length(recipe: JugRecipe, choice: SolverChoice) -> Shortest:
    """Asks the whole formula of each length, since other rules may make a detour necessary."""
    jugs, cost = recipe.problem, Cost()
    for horizon in count() if jugs.max_steps is None else range(jugs.max_steps + 1):
        sized = replace(recipe, horizon=horizon)
        if no_path_is_so_long(sized, choice):
            rules = f"the rules of {recipe.encoding.__name__}"
            reason = f"under {rules}, no plan is shorter than {horizon}, and no path is that long"
            return Shortest(unreachable=reason, cost=cost, dead_end=horizon)
        seen = visit(Cube(sized, sized.scope(), budget=UNLIMITED), choice, 1)
        cost += seen.cost
        if seen.solutions:
            return Shortest(cast(Plan, seen.solutions[0]), cost=cost)
        # What the puzzle forbids, no class may allow. The first lengths show if this one does.
        if horizon >= INDUCTION_DEPTHS[-1] and (
            argument := broken_invariant(jugs) or _reason_to_stop(recipe, horizon)
        ):
            return Shortest(unreachable=argument, cost=cost)
    return Shortest(cost=cost)


def unreachable_claims(recipe: JugRecipe, result: Shortest) -> list[Claim]:
    if result.dead_end is None:
        return unreachability_claims(recipe.problem)
    longer = longer_claim(replace(recipe, horizon=result.dead_end))
    return [*shorter_claims(recipe, result.dead_end), longer]


def longer_claim(recipe: JugRecipe) -> Claim:
    words = f"No {plural(recipe.horizon, 'move')} in a row avoid a repeated state."
    return Claim("longer", words, partial(load, any_path(recipe)))


def shorter_claims(recipe: JugRecipe, length: int) -> list[Claim]:
    """That no plan is shorter than this."""
    if recipe.is_standard:
        words = f"No plan has fewer than {plural(length, 'move')}."
        return (
            [Claim("shorter", words, replace(recipe, horizon=length - 1).build)] if length else []
        )
    sized = [replace(recipe, horizon=horizon) for horizon in range(length)]
    return [
        Claim(
            f"shorter-{n}", f"No plan has {plural(n, 'move')}.", partial(load, Cube(r, r.scope()))
        )
        for n, r in enumerate(sized)
    ]


def _at_first_goal_layer(recipe: JugRecipe, choice: SolverChoice) -> Shortest:
    """Before that layer the `states` formula has no goal variable, so no solver need be asked."""
    jugs, graph, limit = recipe.problem, state_graph(recipe.problem), exploration_limit(recipe)
    if not graph.explore(limit) and (
        jugs.max_steps is None or not graph.explore(limit, jugs.max_steps)
    ):
        raise too_large(f"{jugs} with the states encoding", None, recipe.max_clauses)
    if graph.goal_depth is None:
        return Shortest(unreachable=_closure_reason(jugs))
    if jugs.max_steps is not None and graph.goal_depth > jugs.max_steps:
        return Shortest()
    seen = visit(Cube(replace(recipe, horizon=graph.goal_depth), budget=UNLIMITED), choice, 1)
    return Shortest(cast(Plan, seen.solutions[0]), cost=seen.cost)


def _unroll(recipe: JugRecipe, choice: SolverChoice, patience: int | None) -> Shortest:
    cost = Cost()
    for length in count():
        result = of_length(recipe, choice, length, patience)
        cost += result.cost
        is_open = not (result.plan or result.unreachable) and result.hard_length is None
        if not is_open or length == recipe.problem.max_steps:
            break
    return replace(result, cost=cost)


def of_length(
    recipe: JugRecipe, choice: SolverChoice, length: int, patience: int | None = None
) -> Shortest:
    """A plan of this length, provided that none is shorter."""
    status, plan, cost = workers_stepper(recipe, choice, length).ask(length, patience)
    reason = _reason_to_stop(recipe, length) if status is Status.UNSAT else None
    return Shortest(plan, reason, cost, hard_length=length if status is Status.UNKNOWN else None)


def _reason_to_stop(recipe: JugRecipe, horizon: int) -> str | None:
    """Why the puzzle has no plan, given that the encoding has none of at most `horizon` moves."""
    jugs = recipe.problem
    if (
        horizon in INDUCTION_DEPTHS
        and induction_holds(jugs, horizon)
        # A class may have forbidden the puzzle's short plans, and still allow a long one.
        and (recipe.is_standard or base_holds(jugs, horizon))
    ):
        return f"by {horizon}-step induction, no shortest plan can end at the goal"
    if horizon >= 4 and horizon.bit_count() == 1:
        state_graph(jugs).explore(min(_LARGEST_GRAPH, 500 * horizon**3))
        return _closure_reason(jugs)
    return None


def _closure_reason(jugs: Jugs) -> str | None:
    graph = state_graph(jugs)
    if not graph.is_closed or graph.goal_depth is not None:
        return None
    states = f"{len(graph.depth):,} states"
    return f"no move leads out of a set of {states} that holds the start but no goal"
