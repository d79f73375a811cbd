"""Compares the models of a formula with solutions that were found without it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from random import Random

from puzzlesat.cnf.formula import FALSE, Clause
from puzzlesat.cnf.status import Status
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.choice import QUICK
from puzzlesat.search.cubes import Cube, load
from puzzlesat.search.pysat_solver import PysatSolver
from puzzlesat.search.recipe import Recipe

TOO_LOOSE = "too-loose: the formula allows this, which is no solution"
_PROBES = 200
_CONFLICTS_A_PROBE = 500
_CONFLICTS_AN_ANSWER = 1_000_000
_CONFLICTS_BEFORE_LEMMAS = 2000
_CONFLICTS_A_LEMMA = 10_000
_MOST_LEMMAS = 200_000


class Comparison:
    """`is_decided` turns false when the solver gives up on a question that needed an answer."""

    def __init__(self, cube: Cube, solver: PysatSolver) -> None:
        self._recipe, self._solver = cube.recipe, solver
        self._encoding = load(cube, solver.add)
        self._decisions = self._encoding.decisions()
        self.is_decided = True
        self.models_seen = 0

    @property
    def decision_count(self) -> int:
        return len(self._decisions)

    def rejects(self, solution: Solution) -> bool:
        literals = self._encoding.literals(solution)
        return FALSE in literals or self._ask(literals) is Status.UNSAT

    def other_than(self, solutions: Sequence[Solution]) -> Solution | None:
        """What a model of none of them decodes to. Afterwards they are blocked."""
        held = (self._encoding.literals(solution) for solution in solutions)
        self._solver.add(blocking := [[-x for x in each] for each in held if FALSE not in each])
        status = self._solver.solve(budget=_CONFLICTS_BEFORE_LEMMAS)
        if status is Status.UNKNOWN:
            status = self._by_lemmas(blocking)
        if status is Status.UNKNOWN:
            status = self._ask([])
        return self._decoded() if status is Status.SAT else None

    def listing(self) -> Iterator[Solution]:
        """What each model decodes to, broken or not."""
        while self._ask([]) is Status.SAT:
            yield self._decoded()
            self._block_model()

    def broken_model(self, near: Sequence[Solution], chance: Random) -> Solution | None:
        """Samples models: some anywhere, and most around a solution with one decision flipped."""
        for probe in range(_PROBES):
            assumed: list[int] = []
            if near and probe % 4 and self._decisions:
                held = [x for x in self._encoding.literals(chance.choice(near)) if x > 0]
                kept = chance.sample(held, chance.randint(len(held) // 2, len(held)))
                flipped = chance.choice(self._decisions)
                assumed = [-flipped if flipped in held else flipped, *(set(kept) - {flipped})]
            if self._solver.solve(assumed, _CONFLICTS_A_PROBE) is Status.SAT:
                self.models_seen += 1
                if not self._recipe.is_solution(solution := self._decoded()):
                    return solution
                self._block_model()
        return None

    def _by_lemmas(self, blocking: list[Clause]) -> Status:
        """A formula may hold a solution in very many ways, as by numbering its groups.

        A solver would refute those one by one. So it proves clauses on the decisions instead, and
        another solver, which knows only these, shows that they leave nothing unblocked.
        """
        proven = []
        for lemma in islice(self._encoding.lemmas(), _MOST_LEMMAS):
            status = self._solver.solve([-x for x in lemma], _CONFLICTS_A_LEMMA)
            if status is not Status.UNSAT:
                return status
            proven.append(lemma)
        if not proven:
            return Status.UNKNOWN
        with PysatSolver(QUICK) as other:
            other.add(proven + blocking)
            is_refuted = other.solve(budget=_CONFLICTS_AN_ANSWER) is Status.UNSAT
        return Status.UNSAT if is_refuted else Status.UNKNOWN

    def _block_model(self) -> None:
        true = set(self._solver.model)
        self._solver.add([[-v if v in true else v for v in self._decisions]])

    def _ask(self, assumptions: list[int]) -> Status:
        status = self._solver.solve(assumptions, _CONFLICTS_AN_ANSWER)
        self.is_decided &= status is not Status.UNKNOWN
        return status

    def _decoded(self) -> Solution:
        return self._recipe.in_order(self._encoding.decode(set(self._solver.model)))


@contextmanager
def comparing(cube: Cube) -> Iterator[Comparison]:
    with PysatSolver(QUICK) as solver:
        yield Comparison(cube, solver)


def probe(recipe: Recipe, near: Sequence[Solution], seed: int) -> tuple[Solution | None, int]:
    """A broken model if a sample shows one, and the size of the sample.

    Sorting the rounds could hide it, so the sample is of the rules alone.
    """
    with comparing(Cube(replace(recipe, breaking="none"))) as sample:
        return sample.broken_model(near, Random(seed)), sample.models_seen
