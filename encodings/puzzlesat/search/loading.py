"""Gets a cube into a solver. Most cubes are so easy that this costs more than solving them."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from puzzlesat.cnf.formula import Clause, Sink
from puzzlesat.cnf.native import AtMost, NativeCardinality
from puzzlesat.search.choice import LIGHT, open_solver
from puzzlesat.search.pysat_solver import NativeSolver, PysatSolver
from puzzlesat.search.recipe import Encoding, Literals, R, Recipe
from puzzlesat.search.solver import Solver, SolverChoice

_LARGEST_KEPT_FORMULA = 500_000
_CLAUSES_A_MODEL = 100  # a shared solver finds a model slower by the time to load so many
_CLAUSES_A_CONFLICT = 25  # and likewise a conflict, since the cube does not simplify its formula
_MOST_SHARED_CONFLICTS = 1000  # in a large formula each conflict is slower by more, too
_FEWEST_SHARED_CLAUSES = 2000
_CUBES_REMEMBERED = 4
_MOST_USES = 50  # each leaves a variable, and learnt clauses that the next cube cannot use


class Loaded(NamedTuple):
    solver: Solver
    encoding: Encoding[Recipe]
    switches: list[int]  # to assume, and to put into each further clause, negated
    most_models: float = float("inf")  # after which a solver of its own would be quicker


class _Shared:
    """A solver for the cubes of one formula, and how hard those have been of late."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.key, self.uses, self.conflicts = (recipe, seed), 0, 0.0
        self.solver: Solver | None = None


_idle: list[_Shared] = []  # it is taken out while in use, since a cluster's workers have threads
atexit.register(_idle.clear)  # while PySAT can still free it


def write(recipe: Recipe, literals: Literals, sink: Sink) -> Encoding[Recipe]:
    # Units go first, so that a solver drops the clauses that they satisfy.
    sink([[literal] for literal in literals])
    if recipe.predicted_clauses() > _LARGEST_KEPT_FORMULA:
        return recipe.build(sink)
    encoding, clauses, _ = _built(recipe, False)
    sink(clauses)
    return encoding


@contextmanager
def loaded(
    recipe: Recipe, literals: Literals, choice: SolverChoice, default: str, may_share: bool
) -> Iterator[Loaded]:
    """For easy cubes, unless the user chose the solver, one solver may serve many."""
    is_ours = default == LIGHT and not (choice.name or choice.command) and choice.scramble is None
    if not is_ours or recipe.predicted_clauses() > _LARGEST_KEPT_FORMULA:
        with open_solver(choice, default) as solver:
            yield Loaded(solver, write(recipe, literals, solver.add), [])
        return
    encoding, clauses, limits = _built(recipe, recipe.is_standard and not choice.is_as_written)
    shared = _take_idle()
    if not shared or shared.key != (recipe, choice.seed):
        shared = _Shared(recipe, choice.seed)
    is_easy = shared.conflicts < min(len(clauses) / _CLAUSES_A_CONFLICT, _MOST_SHARED_CONFLICTS)
    if is_easy and may_share and literals and len(clauses) >= _FEWEST_SHARED_CLAUSES:
        if not shared.solver or shared.uses == _MOST_USES:
            shared.solver, shared.uses = _solver(clauses, limits, choice.seed), 0
        shared.uses += 1
        solver, switch = shared.solver, encoding.formula.variable_count + shared.uses
        earlier = solver.conflicts
        solver.add([[-switch, literal] for literal in literals])
        yield Loaded(solver, encoding, [switch], len(clauses) / _CLAUSES_A_MODEL)
        solver.add([[-switch]])
        conflicts = solver.conflicts - earlier
    else:
        with _solver([[x] for x in literals] + clauses, limits, choice.seed) as solver:
            yield Loaded(solver, encoding, [])
            conflicts = solver.conflicts
    shared.conflicts += (conflicts - shared.conflicts) / _CUBES_REMEMBERED
    _idle[:] = [shared]


def propagator(recipe: Recipe) -> PysatSolver:
    """For looking ahead in one of our own formulas."""
    return _solver(*_built(recipe, True)[1:], seed=0)


def _take_idle() -> _Shared | None:
    try:
        return _idle.pop()
    except IndexError:
        return None


def _solver(clauses: list[Clause], limits: list[AtMost], seed: int) -> PysatSolver:
    if limits:
        return NativeSolver(clauses, limits, seed)
    solver = PysatSolver(LIGHT, seed)
    solver.add(clauses)
    return solver


@lru_cache(maxsize=3)
def _built(recipe: R, is_native: bool) -> tuple[Encoding[R], list[Clause], list[AtMost]]:
    clauses: list[Clause] = []
    limits: list[AtMost] = []
    encoding = recipe.encoding_on(formula := recipe.new_formula(clauses.extend))
    if is_native:
        encoding.count = NativeCardinality(formula, limits)
    encoding._write()
    formula.flush()
    return encoding, clauses, limits
