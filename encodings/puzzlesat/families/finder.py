"""The search for one solution."""

from abc import ABC, abstractmethod
from dataclasses import replace

from puzzlesat.cnf.status import Status
from puzzlesat.families.family import Family
from puzzlesat.results import Answer
from puzzlesat.search.cost import Cost
from puzzlesat.search.cube_claims import cube_claims
from puzzlesat.search.cube_search import CubeSearch
from puzzlesat.search.cubes import UNLIMITED, Visit
from puzzlesat.search.portfolio import Member, Portfolio
from puzzlesat.search.proofs import Claim
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers


class Finder(ABC):
    def __init__(self, family: Family, choice: SolverChoice, workers: Workers) -> None:
        self._family, self._choice, self._workers = family, choice, workers
        self._cost = Cost()

    @abstractmethod
    def run(self) -> Answer: ...

    @abstractmethod
    def claims(self) -> list[Claim]:
        """The encoding's formulas by which `run` has shown that none exists or none is better."""

    def so_far(self, ending: str) -> Answer:
        """The answer of a run that was cut short. It claims no refutation."""
        return self._answer(Status.UNKNOWN, f"undecided: {ending}")

    def _answer(self, status: Status, message: str) -> Answer:
        return Answer(status=status, message=message, _cost=self._cost, **self._family.heading)

    def _none_exists(self) -> Answer:
        answer = self._answer(Status.UNSAT, self._family.none_exists())
        return replace(answer, restricted_by=tuple(self._family.restrictions()))


class CubeFinder(Finder):
    """A complete search of the family's roots. Subclasses feed the portfolio with more."""

    def __init__(self, family: Family, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        self._found: Visit | None = None
        self._complete: CubeSearch | None = None

    def run(self) -> Answer:
        self._workers.describe = self._describe
        for seen in Portfolio(self._workers, self._targets, self._feed).race():
            self._note(seen)
        if self._is_refuted and not self._found:
            return self._none_exists()
        return self.so_far("no action is left to try")

    def claims(self) -> list[Claim]:
        if not (self._complete and self._complete.is_refuted):
            return []
        return cube_claims(self._complete.exhausted)

    def so_far(self, ending: str) -> Answer:
        if self._found is None:
            return super().so_far(f"{ending} ({self._describe()})")
        [solution], used = self._family.present(self._found.solutions), self._found.cube.recipe
        answer = self._answer(Status.SAT, self._family.found(solution))
        return replace(
            answer, solution=solution, symmetry=used.kept_symmetry, breaking=used.breaking
        )

    @property
    def _is_refuted(self) -> bool:
        return self._complete is not None and self._complete.is_refuted

    def _targets(self) -> list[int]:
        return [] if self._found or self._is_refuted else [0]

    def _feed(self, target: int) -> list[Member]:
        return [self._search_roots(is_alone=True).member]

    def _search_roots(self, is_alone: bool) -> CubeSearch:
        roots = self._workers.call(self._family.roots)
        if is_alone and len(roots) == self._workers.capacity == 1:  # nothing is waiting for a turn
            roots = [replace(roots[0], budget=UNLIMITED)]
        self._complete = CubeSearch(roots, self._choice)
        return self._complete

    def _note(self, seen: Visit | None) -> None:
        if seen:
            self._cost += seen.cost
        if seen and seen.solutions:
            self._found = seen

    def _describe(self) -> str:
        return self._complete.describe() if self._complete else "searching"
