"""Arguments that a goal is unreachable, none of which unrolls to the number of states."""

from functools import partial

from puzzlesat.cnf.formula import Sink
from puzzlesat.cnf.status import Status
from puzzlesat.errors import InputError
from puzzlesat.families.jugs.binary import Binary
from puzzlesat.families.jugs.graph import goal_cases, state_graph
from puzzlesat.families.jugs.levels import unit_of
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.problems.jugs import Jugs
from puzzlesat.search.choice import STRONG
from puzzlesat.search.proofs import Claim
from puzzlesat.search.pysat_solver import PysatSolver

INDUCTION_DEPTHS = (1, 2, 4, 8)
_INDUCTION_BUDGET = 2000
_BASE_BUDGET = 100_000
_LARGEST_LISTED_INVARIANT = 20_000


def broken_invariant(jugs: Jugs) -> str | None:
    """A property of all reachable states that every goal state lacks."""
    reasons = [_broken_by(case, jugs) for case in goal_cases(jugs)]
    return reasons[0] if all(reasons) else None


def _broken_by(case: dict[int, int], jugs: Jugs) -> str | None:
    unit, volume = unit_of(jugs), sum(jugs.start)
    for amount in case.values():
        if amount % unit:
            return (
                f"the capacities and the start are multiples of {unit}, so every level is, "
                f"but {amount} is not"
            )
    least = sum(case.values())
    most = least + sum(c for jug, c in enumerate(jugs.capacities) if jug not in case)
    if not jugs.tap and least > volume:
        return f"the goal needs {least} in all, but there is only {volume} and no tap"
    if not jugs.tap and not jugs.drain and most < volume:
        return f"the goal has room for {most} in all, but there is {volume} and no drain"
    state = tuple(map(case.get, range(len(jugs.capacities))))
    if state != jugs.start and all(
        x and x < c for x, c in zip(state, jugs.capacities, strict=True)
    ):
        return "every move leaves some jug empty or full, but the goal has no such jug"
    return None


def induction_holds(jugs: Jugs, depth: int) -> bool:
    """Whether no state at all is exactly `depth` moves from the goal."""
    with PysatSolver(STRONG) as solver:
        _last_steps(jugs, depth, solver.add)
        return solver.solve(budget=_INDUCTION_BUDGET) is Status.UNSAT


def base_holds(jugs: Jugs, depth: int) -> bool:
    """Whether the puzzle itself is shown to have no plan of at most `depth` moves."""
    with PysatSolver(STRONG) as solver:
        JugRecipe(jugs, Binary, horizon=depth).build(solver.add)
        return solver.solve(budget=_BASE_BUDGET) is Status.UNSAT


def unreachability_claims(jugs: Jugs) -> list[Claim]:
    """Formulas that are all unsatisfiable only if the goal is unreachable."""
    graph = state_graph(jugs)
    graph.explore(_LARGEST_LISTED_INVARIANT * len(jugs.capacities) ** 2)
    if graph.is_closed and graph.goal_depth is None:
        words = "No move leads from the listed states to another state, and none is a goal."
        return [Claim("invariant", words, partial(_escape_from_closure, jugs))]
    depth = next((depth for depth in INDUCTION_DEPTHS if induction_holds(jugs, depth)), None)
    if depth is None:
        raise InputError("the goal is unreachable, but the argument is too large for --proof")
    base = Claim(
        "base", f"No plan has at most {depth} moves.", JugRecipe(jugs, Binary, horizon=depth).build
    )
    words = f"No {depth} moves without a detour lead from any state to the goal."
    return [base, Claim("step", words, partial(_last_steps, jugs, depth))]


def _from_any_state(jugs: Jugs, sink: Sink) -> Binary:
    encoding = JugRecipe(jugs, Binary).declare(sink)
    assert isinstance(encoding, Binary)
    encoding.begin(None)
    return encoding


def _last_steps(jugs: Jugs, depth: int, sink: Sink) -> None:
    encoding = _from_any_state(jugs, sink)
    for _ in range(depth):
        encoding.formula.add([-encoding.at_goal])
        encoding.extend()
        encoding.forbid_detours()
        encoding.forbid_repeats()
    encoding.formula.add([encoding.at_goal])
    encoding.formula.flush()


def _escape_from_closure(jugs: Jugs, sink: Sink) -> None:
    graph = state_graph(jugs)
    graph.explore(_LARGEST_LISTED_INVARIANT * len(jugs.capacities) ** 2)
    encoding = _from_any_state(jugs, sink)
    formula, at_goal = encoding.formula, encoding.at_goal
    encoding.extend()
    formula.add([formula.all_of(encoding.state_literals(0, state)) for state in graph.depth])
    for state in graph.depth:
        formula.add([at_goal, *(-literal for literal in encoding.state_literals(1, state))])
    formula.flush()
