"""DRAT proofs that formulas are unsatisfiable, written beside those formulas and checked."""

import importlib.util
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from puzzlesat.cnf.dimacs_writer import clause_lines, comment_lines
from puzzlesat.cnf.formula import Clause, Sink
from puzzlesat.cnf.status import Status
from puzzlesat.errors import InputError, SearchError
from puzzlesat.files import PathLike
from puzzlesat.search.choice import QUICK, STRONG
from puzzlesat.search.pysat_solver import PROOF_SOLVERS, Propagator, PysatSolver
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.words import plural

_QUICK_BUDGET = 10_000


@dataclass(frozen=True)
class Claim:
    """The formula that `build` makes is unsatisfiable."""

    name: str
    words: str
    build: Callable[[Sink], object]


def check_folder(folder: PathLike) -> None:
    """Refuse, before any search, a place where proofs would be lost or mixed with others."""
    path = Path(folder)
    if not path.parent.is_dir() or (path.exists() and not path.is_dir()):
        raise InputError(f"--proof: {folder} is not a folder, and cannot be made one")
    if any(path.glob("*.drat")):
        raise InputError(f"--proof: {folder} already holds proofs; choose another folder")
    if formula := next(path.glob("*.cnf"), None):
        raise InputError(f"--proof: {formula} could be overwritten; choose another folder")


def certify(
    claims: Sequence[Claim], folder: PathLike, choice: SolverChoice, workers: Workers
) -> str:
    """Write all the proofs or none, and say in words what was written."""
    name = choice.name if choice.name in PROOF_SOLVERS else None
    check = importlib.util.find_spec("dratify") is not None
    waiting = list(reversed(claims))
    workers.abandon()
    workers.describe = lambda: f"proving: {len(waiting)} of {len(claims)} formulas to go"
    with tempfile.TemporaryDirectory(prefix=".proofs-", dir=Path(folder).parent) as drafts:
        while waiting or workers.running:
            while waiting and workers.has_room:
                workers.submit(partial(_prove, waiting.pop(), name, check))
            for file, content in workers.next_finished()[1].items():
                Path(drafts, file).write_bytes(content)
        check_folder(folder)  # another run may have filled it meanwhile
        Path(folder).mkdir(exist_ok=True)
        for draft in Path(drafts).iterdir():
            shutil.move(draft, Path(folder, draft.name))
    verdict = "checked by dratify" if check else 'not checked (the extra "proof" does that)'
    return f"{plural(len(claims), 'DRAT proof')} in {folder}, {verdict}"


def _prove(claim: Claim, solver_name: str | None, check: bool) -> dict[str, bytes]:
    """DRAT is not an incremental format, so the final formula is solved afresh."""
    raw: list[Clause] = []
    claim.build(raw.extend)
    # Checkers forbid repeated and complementary literals, which other people's formulas may have.
    clauses = [list(dict.fromkeys(c)) for c in raw if not {-literal for literal in c} & set(c)]
    proof = _refutation(clauses, solver_name)
    if proof is None:
        raise SearchError(f"the formula {claim.name} is satisfiable, which contradicts the search")
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    header = f"p cnf {variables} {len(clauses)}\n".encode()
    cnf = comment_lines([f"claim: {claim.words}"]) + header + clause_lines(clauses)
    if check and not is_valid_proof(cnf.decode(), proof):
        raise SearchError(f"dratify rejected the proof of {claim.name}")
    return {f"{claim.name}.cnf": cnf, f"{claim.name}.drat": proof.encode()}


def _refutation(clauses: list[Clause], solver_name: str | None) -> str | None:
    # On easy formulas Glucose's proofs are checked in half the time of CaDiCaL's.
    attempts = [(solver_name, None)] if solver_name else [(QUICK, _QUICK_BUDGET), (STRONG, None)]
    for name, budget in attempts:
        with PysatSolver(name, with_proof=True) as solver:
            solver.add(clauses)
            if solver.solve(budget=budget) is Status.UNSAT:
                lines = solver.proof()
                if not _ends_in_conflict(clauses, lines):
                    raise SearchError(
                        "the solver's proof is cut off; is the temporary folder full?"
                    )
                return "\n".join(lines) + "\n"
    return None


def _ends_in_conflict(clauses: list[Clause], proof: list[str]) -> bool:
    """The last step of a check: it takes no time, and a proof that is cut off fails it."""
    if not all(line.endswith(" 0") for line in proof[:-1]):
        return False
    lemmas = [list(map(int, line.split()[:-1])) for line in proof[:-1] if line[0] != "d"]
    with Propagator() as solver:
        solver.add(clauses + lemmas)
        return not solver.allows([])


def is_valid_proof(cnf: str, proof: str) -> bool:
    import dratify

    return bool(dratify.check_proof(dratify.parse_dimacs(cnf), proof).ok)
