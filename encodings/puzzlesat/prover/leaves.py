"""Lists the models of a formula, and proves that there are no others, cube by cube."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from puzzlesat.checker.clauses import Clause
from puzzlesat.checker.folder import Json
from puzzlesat.cnf.status import Status
from puzzlesat.errors import SearchError
from puzzlesat.prover.draft import Draft
from puzzlesat.search.choice import QUICK, STRONG
from puzzlesat.search.pysat_solver import PROOF_SOLVERS, Propagator, PysatSolver
from puzzlesat.search.solver import Solver, SolverChoice
from puzzlesat.search.workers import Workers

Model = list[int]
Blocking = Callable[[Model], Clause]
# A proof is in memory while it is written or checked, so no cube gets more conflicts than the last.
_FIRST_BUDGET, _LAST_BUDGET = 20_000, 160_000
_MOST_MODELS = 2000


class TooHard(Exception):
    """A proof that was only worth a try needs more than that."""


class Leaf(ABC):
    name: str | None  # of its proof, if one refutes the formula as it stands

    @abstractmethod
    def formula(self) -> tuple[list[Clause], Blocking]:
        """With the way to block a model."""

    @abstractmethod
    def line(self, models: list[Model]) -> Json:
        """For the graph, without the cube and the proof."""


@dataclass(frozen=True)
class _Job:
    leaf: Leaf
    solver: str | None
    cube: tuple[int, ...] = ()
    budget: int = _FIRST_BUDGET

    def __call__(self) -> "tuple[Json, bytes, str | None] | list[_Job]":
        formula, blocking = self.leaf.formula()
        clauses = [*formula, *([x] for x in self.cube)]
        name = self.solver or (QUICK if self.budget == _FIRST_BUDGET else STRONG)
        with PysatSolver(name, with_proof=True) as solver:
            models, is_exhausted = exhaust(solver, clauses, blocking, self.budget, _MOST_MODELS)
            proof = solver.proof() if is_exhausted else []
        if not is_exhausted:
            is_hard = len(models) < _MOST_MODELS
            budget = min(2 * self.budget, _LAST_BUDGET) if is_hard else self.budget
            branches = _split(clauses, list(map(blocking, models)) if not is_hard else [])
            return [replace(self, cube=self.cube + b, budget=budget) for b in branches]
        if models and name != QUICK:  # others may take steps that a later clause makes unsound
            proof = refutation([*clauses, *map(blocking, models)], name)
        is_whole = self.leaf.name is not None and not (models or self.cube)
        text = "".join(f"{line}\n" for line in proof) if proof[1:] or is_whole else ""
        line = self.leaf.line(models) | {"cube": self.cube}
        return line, text.encode(), self.leaf.name if is_whole else None


def exhaust(
    solver: Solver, clauses: list[Clause], blocking: Blocking, budget: int, most: int
) -> tuple[list[Model], bool]:
    """The models found within so many conflicts, and whether they are all."""
    solver.add(clauses)
    models: list[Model] = []
    while len(models) < most and solver.conflicts < budget:
        if (status := solver.solve(budget=budget - solver.conflicts)) is not Status.SAT:
            return models, status is Status.UNSAT
        models.append(solver.model)
        solver.add([blocking(solver.model)])
    return models, False


def refutation(clauses: list[Clause], name: str) -> list[str]:
    with PysatSolver(name, with_proof=True) as solver:
        solver.add(clauses)
        if solver.solve() is not Status.UNSAT:
            raise SearchError(f"{name} finds a model after it has listed them all")
        return solver.proof()


def _split(clauses: list[Clause], blocked: list[Clause]) -> list[tuple[int, ...]]:
    """Halves the known models, or else branches on the choice with the fewest ways left."""
    if blocked:
        sample = [set(clause) for clause in blocked[::20]]
        x = min(set().union(*sample), key=lambda x: abs(sum((x in c) - 0.5 for c in sample)))
        return [(x,), (-x,)]
    with Propagator() as solver:
        solver.add(clauses)
        allows = cache(lambda x: solver.allows([x]))
        choices = [c for c in clauses if min(c) > 0] + [c for c in clauses if len(c) > 2]
        is_open = (c for c in choices if all(allows(-x) for x in c))
        ways = [live for c in is_open if len(live := list(filter(allows, c))) > 1]
        best = min(ways, key=lambda live: (min(live) < 0, len(live)), default=None)
    if best is None:  # two failed literals refute it, or only binary clauses are left
        return [()]
    refused = [tuple(-x for x in best[:n]) for n in range(len(best))]
    return [(*rest, x) for rest, x in zip(refused, best[:-1], strict=False)] + refused[-1:]


def conquer(
    leaves: Iterable[Leaf],
    draft: Draft,
    graph: str,
    workers: Workers,
    choice: SolverChoice,
    may_split: bool = True,
) -> None:
    """Add the lines of these leaves to the graph."""
    solver = choice.name if choice.name in PROOF_SOLVERS else None
    waiting, done = [_Job(leaf, solver) for leaf in leaves][::-1], 0
    workers.describe = lambda: (
        f"proving: {done:,} cubes done, {len(waiting) + len(workers.running):,} open"
    )
    draft.write(graph, b"")
    while waiting or workers.running:
        while waiting and workers.has_room:
            workers.submit(waiting.pop())
        result = workers.next_finished()[1]
        if isinstance(result, list):
            if not may_split:
                raise TooHard
            waiting += result
            continue
        line, proof, name = result
        draft.add_line(graph, line | {"proof": draft.add_proof(proof, name)} if proof else line)
        done += 1
