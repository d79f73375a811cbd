"""A cube is a formula with some variables fixed. Cubes are the unit of work, of checkpoints and
of proofs: they are disjoint, and an unfinished one is replaced by cubes that cover what is left.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Protocol

from puzzlesat.cnf.formula import Sink
from puzzlesat.cnf.status import Status
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.choice import LIGHT, STRONG
from puzzlesat.search.cost import Cost
from puzzlesat.search.loading import loaded, write
from puzzlesat.search.pysat_solver import Propagator
from puzzlesat.search.recipe import Encoding, Literals, Recipe
from puzzlesat.search.solver import SolverChoice

FIRST_BUDGET = 20_000
UNLIMITED = 1 << 30
# A solver slows down as blocking clauses pile up, so after this many a fresh one takes over.
MOST_MODELS = 1000
_PATIENCE = 8000  # the conflicts for which a solution is held back while others are sought
_MOST_CHILDREN = 16
_SAMPLED_MODELS = 100
_LITERALS_A_CHECK = 200_000  # whole models are checked in batches, which are kept this small
_ENOUGH_CUBES = 32
_LOOKAHEAD_LEVELS = 5


class Relabellings(Protocol):
    """Renamings of so many points, which turn one cube's solutions into those of others."""

    @property
    def points(self) -> int: ...

    @property
    def count(self) -> int: ...

    def copies(self, solutions: Sequence[Solution], index: int) -> Iterator[Solution]: ...


@dataclass(frozen=True)
class Cube:
    recipe: Recipe
    literals: Literals = ()
    blocked: tuple[Literals, ...] = ()  # the true decisions of each model found earlier
    budget: int = FIRST_BUDGET
    relabellings: Relabellings | None = None
    weight: Fraction = Fraction(1)  # how many solutions each model stands for


@dataclass(frozen=True)
class Visit:
    """What one solver made of a cube."""

    cube: Cube  # with all its models so far blocked
    solutions: list[Solution]
    exhausted: bool
    cost: Cost


def visit(cube: Cube, choice: SolverChoice, most: int, default: str | None = None) -> Visit:
    """The blocking loop, until `most` models, the end of the budget or the last model."""
    recipe, budget = cube.recipe, cube.budget
    is_light = budget <= FIRST_BUDGET and recipe.has_easy_cubes
    default, started = default or (LIGHT if is_light else STRONG), time.perf_counter()
    with loaded(recipe, cube.literals, choice, default, not cube.blocked) as load:
        solver, encoding, switches, most_shared = load
        solver.add(list(map(encoding.blocking_clause, cube.blocked)))
        ready, unless = time.perf_counter(), [-switch for switch in switches]
        true_decisions = _projector(encoding)
        models: list[Literals] = []
        unchecked: list[list[int]] = []
        status = Status.UNSAT if encoding.formula.has_empty_clause else Status.SAT
        earlier, conflicts = solver.conflicts, 0
        while status is Status.SAT and len(models) < min(most, most_shared):
            status = solver.solve(switches, max(1, budget - conflicts))
            conflicts = solver.conflicts - earlier
            if status is Status.SAT:
                unchecked.append(solver.model)
                if len(unchecked) * len(solver.model) > _LITERALS_A_CHECK:
                    recipe.check_models(unchecked)
                    unchecked = []
                models.append(true_decisions(solver.model))
                solver.add([encoding.blocking_clause(models[-1]) + unless])
                budget = min(budget, conflicts + _PATIENCE)
                if choice.command and time.perf_counter() > ready + 1:
                    break  # an outside program reports no conflicts to count
        cost = Cost.of(encoding.formula, conflicts, ready - started, time.perf_counter() - ready)
    recipe.check_models(unchecked)
    solutions = list(map(encoding.solution, models))
    blocked = (*cube.blocked, *models)
    return Visit(replace(cube, blocked=blocked), solutions, status is Status.UNSAT, cost)


@lru_cache(maxsize=3)
def _projector(encoding: Encoding[Recipe]) -> Callable[[list[int]], Literals]:
    decisions = encoding.decisions()
    count, wanted = len(decisions), set(decisions)
    if max(decisions, default=0) == count:
        return lambda model: tuple([literal for literal in model[:count] if literal > 0])
    return lambda model: tuple(sorted(wanted.intersection(model)))


def load(cube: Cube, sink: Sink) -> Encoding[Recipe]:
    encoding = write(cube.recipe, cube.literals, sink)
    sink([encoding.blocking_clause(true) for true in cube.blocked])
    return encoding


def split_by_models(cube: Cube) -> list[Cube]:
    """Halve the cube on the variable that divides its known models most evenly."""
    sample = cube.blocked[:: len(cube.blocked) // _SAMPLED_MODELS + 1]
    counts = Counter(chain.from_iterable(sample))
    variable = min(counts, key=lambda v: (abs(2 * counts[v] - len(sample)), v))
    return list(_children(cube, [(variable,), (-variable,)]))


def split_by_lookahead(cube: Cube) -> list[Cube]:
    """Branch on x1, on not x1 but x2, and so on, until propagation makes the choice.

    In our encodings that runs through one player's possible partners, or one step's moves.
    The branches cover the cube whatever propagation says.
    """
    branches: list[Literals] = []
    refused: Literals = ()
    with Propagator() as solver:
        for variable in load(replace(cube, blocked=()), solver.add).decisions():
            if not solver.allows([*refused, variable]):
                continue
            if solver.allows([*refused, -variable]):
                branches.append((*refused, variable))
                refused += (-variable,)
            elif branches:
                break
            if len(branches) == _MOST_CHILDREN:
                break
    return list(_children(cube, [*branches, refused]))


def cubes_by_lookahead(recipe: Recipe) -> list[Literals]:
    """Cubes that cover the formula, for an outside solver."""
    cubes = [Cube(recipe)]
    for _ in range(_LOOKAHEAD_LEVELS):
        if len(cubes) < _ENOUGH_CUBES:
            cubes = [child for cube in cubes for child in split_by_lookahead(cube)]
    return [cube.literals for cube in cubes]


def _children(cube: Cube, branches: list[Literals]) -> Iterator[Cube]:
    for branch in branches:
        blocked: Sequence[Literals] = cube.blocked
        for literal in branch:
            blocked = [true for true in blocked if (abs(literal) in true) == (literal > 0)]
        yield replace(cube, literals=cube.literals + branch, blocked=tuple(blocked))
