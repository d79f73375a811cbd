"""The one module that runs PySAT's solvers. It guards against their wrong answers and aborts.

- A budget with plain `solve()` gives False on a satisfiable formula: use `solve_limited()`.
- A spent budget stays spent in the MiniSat family: set it before every call.
- CaDiCaL aborts if the model is read after a clause was added: read it at once.
- Kissat aborts on a second call and ignores assumptions: every call gets a new instance.
- After a rejected literal, CaDiCaL joins the rest to the next clause: the solver is closed.
- A closed solver answers None, which is falsy: here it raises.
- A proof goes through a temporary file, and a failed write is ignored: see that there is room.
- Ctrl-C leaves a solver unusable: solvers run in worker processes, which block the signal.

Lingeling (no budgets, a restrictive licence) and Maplesat (crashes, invalid proofs) are left out.
"""

import os
import random
import tempfile
from collections.abc import Sequence
from typing import Any

from puzzlesat.cnf.formula import Clause
from puzzlesat.cnf.native import AtMost
from puzzlesat.cnf.status import Status
from puzzlesat.errors import SearchError
from puzzlesat.search.solver import RestartingSolver, Solver

_CADICALS = ("cadical103", "cadical153", "cadical195", "cadical300")
PROOF_SOLVERS = (*_CADICALS, "glucose4", "glucose42", "maplechrono")
SOLVERS = (*PROOF_SOLVERS, "kissat404", "mergesat3", "minisat22", "minisatep")
_PROBE_BYTES = 1 << 16  # more than the unused end of a disk block
_STATUS = {True: Status.SAT, False: Status.UNSAT, None: Status.UNKNOWN}


class PysatSolver(Solver):
    def __init__(self, name: str, seed: int = 0, with_proof: bool = False) -> None:
        from pysat.solvers import Solver as Backend

        super().__init__()
        self._name = name
        # Few solvers take a seed, but all of them search differently on shuffled clauses.
        self._shuffler = random.Random(seed) if seed else None
        self._wrapper: Any = (
            Backend(name=name, with_proof=True) if with_proof else Backend(name=name)
        )

    @property
    def _backend(self) -> Any:
        if self._wrapper is None:
            raise SearchError(f"the solver {self._name} was used after it was closed")
        return self._wrapper.solver

    def add(self, clauses: list[Clause]) -> None:
        if self._shuffler:
            clauses = self._shuffler.sample(clauses, len(clauses))
        add_clause = self._backend.add_clause
        try:
            for clause in clauses:
                add_clause(clause)
        except (TypeError, ValueError, OverflowError) as error:
            self.close()
            raise SearchError(f"{clause!r} is not a clause of non-zero ints: {error}") from None

    def solve(self, assumptions: Sequence[int] = (), budget: int | None = None) -> Status:
        backend = self._backend
        backend.conf_budget(min(budget or 1 << 30, 1 << 30))
        status = _STATUS[backend.solve_limited(list(assumptions))]
        if status is Status.UNKNOWN and budget is None and self._name != "kissat404":
            return self.solve(assumptions)
        self.model = backend.get_model() if status is Status.SAT else []
        return status

    @property
    def conflicts(self) -> int:
        return int(self._backend.accum_stats()["conflicts"])

    def allows(self, literals: list[int]) -> bool:
        """By unit propagation alone."""
        return bool(self._backend.propagate(literals)[0])

    def proof(self) -> list[str]:
        """The DRAT lines after UNSAT, ending with the empty clause, which solvers may omit."""
        _check_room(self._backend.prfile)
        lines: list[str] = self._backend.get_proof()
        return [*(lines[: lines.index("0")] if "0" in lines else lines), "0"]

    def close(self) -> None:
        if self._wrapper is not None:
            self._wrapper.delete()
            self._wrapper = None


def _check_room(scratch: Any) -> None:
    """A file that cannot grow now has probably lost some of what the solver wrote."""
    descriptor = scratch.fileno()
    size = os.lseek(descriptor, 0, os.SEEK_END)
    try:
        if os.write(descriptor, bytes(_PROBE_BYTES)) < _PROBE_BYTES:
            raise OSError
    except OSError:
        raise SearchError(
            f"the proof does not fit into {tempfile.gettempdir()}; set TMPDIR"
        ) from None
    os.ftruncate(descriptor, size)
    os.lseek(descriptor, size, os.SEEK_SET)  # the solver may have a last buffer to write


class KissatSolver(RestartingSolver):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._seed = seed

    def _solve_once(self, clauses: list[Clause], budget: int | None) -> Status:
        with PysatSolver("kissat404", self._seed) as solver:
            solver.add(clauses)
            status = solver.solve(budget=budget)
            self.model = solver.model
        return status


class Propagator(PysatSolver):
    """For looking ahead by unit propagation alone."""

    def __init__(self) -> None:
        super().__init__("minisat22")


class NativeSolver(PysatSolver):
    """MiniCard is MiniSat with constraints that at most so many of some literals hold."""

    def __init__(self, clauses: list[Clause], limits: list[AtMost], seed: int) -> None:
        super().__init__("minicard", seed)
        self.add(clauses)
        for literals, bound in limits:
            self._backend.add_atmost(literals, bound)
