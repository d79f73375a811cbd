"""What the searches need from a SAT solver, and the user's choice of one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from puzzlesat.cnf.formula import Clause
from puzzlesat.cnf.scramble import Scramble
from puzzlesat.cnf.status import Status


@dataclass(frozen=True)
class SolverChoice:
    """A PySAT name or an outside command. With neither, each search picks what suits it."""

    name: str | None = None
    command: tuple[str, ...] | None = None
    seed: int = 0
    scramble: int | None = None
    is_as_written: bool = False  # whether the user chose the clauses, which it must then get


class Solver(ABC):
    """An incremental solver. After SAT, `model` lists literals for variables 1, 2, ... in order.

    The model may stop short of the last variables, which are then unused and count as false.
    """

    def __init__(self) -> None:
        self.model: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def add(self, clauses: list[Clause]) -> None: ...

    @abstractmethod
    def solve(self, assumptions: Sequence[int] = (), budget: int | None = None) -> Status:
        """Search for about `budget` conflicts at most. Running out is UNKNOWN, never UNSAT."""

    @property
    @abstractmethod
    def conflicts(self) -> int:
        """Conflicts so far, as far as the solver tells."""

    @abstractmethod
    def close(self) -> None: ...


class RestartingSolver(Solver):
    """Keeps the clauses, for a solver that can answer only once."""

    def __init__(self) -> None:
        super().__init__()
        self._clauses: list[Clause] = []
        self._spent = 0

    def add(self, clauses: list[Clause]) -> None:
        self._clauses += clauses

    def solve(self, assumptions: Sequence[int] = (), budget: int | None = None) -> Status:
        status = self._solve_once(self._clauses + [[literal] for literal in assumptions], budget)
        if status is Status.UNKNOWN:
            self._spent += budget or 0
        return status

    @abstractmethod
    def _solve_once(self, clauses: list[Clause], budget: int | None) -> Status: ...

    @property
    def conflicts(self) -> int:
        return self._spent

    def close(self) -> None:
        self._clauses = []


class ScrambledSolver(Solver):
    """Holds clauses back until the next call, so that they are scrambled all together."""

    def __init__(self, inner: Solver, seed: int) -> None:
        super().__init__()
        self._inner, self._scramble = inner, Scramble(seed)
        self._waiting: list[Clause] = []

    def add(self, clauses: list[Clause]) -> None:
        self._waiting += clauses

    def solve(self, assumptions: Sequence[int] = (), budget: int | None = None) -> Status:
        scramble, clauses, self._waiting = self._scramble, self._waiting, []
        scramble.cover(max(map(abs, chain(assumptions, *clauses)), default=0))
        self._inner.add(scramble.clauses(clauses))
        status = self._inner.solve(scramble.literals(assumptions), budget)
        self.model = scramble.model(self._inner.model) if status is Status.SAT else []
        return status

    @property
    def conflicts(self) -> int:
        return self._inner.conflicts

    def close(self) -> None:
        self._inner.close()
