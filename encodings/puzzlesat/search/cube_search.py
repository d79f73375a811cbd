"""The complete search for one solution, as a member of the portfolio."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from puzzlesat.search.choice import STRONG
from puzzlesat.search.cubes import Cube, Visit, split_by_lookahead, visit
from puzzlesat.search.portfolio import Job, Member, Turn, effort
from puzzlesat.search.solver import SolverChoice


class CubeSearch:
    """Tries cubes in rotation with growing budgets. When it is refuted, they hold no solution."""

    def __init__(self, cubes: Sequence[Cube], choice: SolverChoice, share: float = 1) -> None:
        self.choice, self._open = choice, len(cubes)
        self.member = Member(share, *(_CubeJob(self, cube) for cube in cubes))
        self.exhausted: list[Cube] = []

    @property
    def is_refuted(self) -> bool:
        return self._open == 0

    def describe(self) -> str:
        return f"{len(self.exhausted)} cases refuted, {self._open} open"

    def absorb(self, result: tuple[Visit, list[Cube]]) -> Visit:
        seen, rest = result
        if seen.solutions:
            return seen
        self.exhausted += [seen.cube] if seen.exhausted else []
        self._open += len(rest) - 1
        for cube in rest:
            self.member.add(_CubeJob(self, cube))
        return seen


@dataclass
class _CubeJob(Job):
    search: CubeSearch
    cube: Cube

    def estimate(self) -> float:
        return effort(self.cube.recipe.predicted_clauses(), self.cube.budget)

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        task = partial(_attempt, self.cube, self.search.choice, spare_workers > 0)
        return Turn(task, self.search.absorb)


def _attempt(cube: Cube, choice: SolverChoice, split: bool) -> tuple[Visit, list[Cube]]:
    seen = visit(cube, choice, 1, None if cube.relabellings else STRONG)
    if seen.exhausted or seen.solutions:
        return seen, []
    if split:
        return seen, split_by_lookahead(replace(cube, budget=2 * cube.budget))
    return seen, [replace(cube, budget=4 * cube.budget)]
