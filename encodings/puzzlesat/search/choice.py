"""Turns the user's choice of solver into a solver."""

import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace

from puzzlesat.arguments import unknown_name
from puzzlesat.errors import InputError
from puzzlesat.search.pysat_solver import SOLVERS, KissatSolver, PysatSolver
from puzzlesat.search.solver import ScrambledSolver, Solver, SolverChoice

STRONG = "cadical195"  # the best on hard formulas
QUICK = "glucose4"  # the best within a few thousand conflicts
LIGHT = "minisat22"  # the best at many small cubes and blocking clauses
_ALIASES = {"cadical": STRONG, "glucose": "glucose42", "kissat": "kissat404", "minisat": LIGHT}


def choose_solver(name: str | None, command: str | Sequence[str] | None, seed: int) -> SolverChoice:
    if command is None:
        name = name and _ALIASES.get(name.lower(), name.lower())
        if name is not None and name not in SOLVERS:
            raise unknown_name("solver", name, SOLVERS)
        return SolverChoice(name, seed=seed)
    if name is not None:
        raise InputError("give either --solver or --solver-command, not both")
    try:
        words = _words(command) if isinstance(command, str) else list(command)
    except ValueError as error:
        raise InputError(f"cannot split --solver-command into words: {error}") from None
    if not words or not shutil.which(words[0]):
        raise InputError(f"--solver-command: there is no program {''.join(words[:1])!r}")
    return SolverChoice(command=tuple(words), seed=seed)


def _words(command: str) -> list[str]:
    """On Windows a backslash is part of a path, and escapes nothing."""
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)


def open_solver(choice: SolverChoice, default: str = STRONG) -> Solver:
    if choice.scramble is not None:
        return ScrambledSolver(
            open_solver(replace(choice, scramble=None), default), choice.scramble
        )
    if choice.command:
        from puzzlesat.search.outside_solver import OutsideSolver

        return OutsideSolver(choice.command)
    if choice.name == "kissat404":
        return KissatSolver(choice.seed)
    return PysatSolver(choice.name or default, choice.seed)
