"""A run that a suite asks for, and the record of what it gave."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.specs import AnyProblem, command_words
from puzzlesat.search.encoding_files import text_digest
from puzzlesat.words import printable

TASKS = ("solve", "enumerate", "count")
SOLVED = ("sat", "unsat", "complete", "limit")
STATUSES = (*SOLVED, "undecided", "too large", "failed")


@dataclass(frozen=True)
class Run:
    """`instance`, `encoding` and `solver` are names to show. The options go to the task's verb."""

    instance: str
    encoding: str
    solver: str
    seed: int
    task: str
    problem: AnyProblem
    formula_options: dict[str, Any]
    solver_options: dict[str, Any]
    limit: int | None
    jobs: int
    time_limit: float

    def __str__(self) -> str:
        return f"{self.instance} ({self.encoding}, {self.solver}, seed {self.seed})"

    @property
    def multiplier(self) -> int:
        """What a DIMACS file's count is multiplied by."""
        is_counted = self.task == "count"
        return self.problem.multiplier if is_counted and isinstance(self.problem, Cnf) else 1

    @property
    def digest(self) -> str:
        """Ties a stored record to its run, so it must not change between releases."""
        names = [self.instance, self.encoding, self.solver]
        work = [self.task, command_words(self.problem), self.formula_options, self.solver_options]
        if isinstance(self.problem, Cnf):
            work += [self.problem.digest, str(self.problem.projection)]
        if self.multiplier != 1:
            work.append(hex(self.multiplier))
        numbers = [self.seed, self.limit, self.jobs, self.time_limit]
        text = json.dumps([names, work, numbers], sort_keys=True, default=_own_class)
        return "r" + hashlib.sha256(text.encode()).hexdigest()[:12]  # never a number to Excel


def _own_class(encoding: type) -> str:
    """Any edit of its file may change its times."""
    return f"{encoding.__name__} {text_digest(encoding)}"


@dataclass(frozen=True, kw_only=True)
class Record:
    """A row of the CSV file. None stands for what a run did not measure."""

    suite: str
    instance: str
    task: str
    encoding: str
    solver: str
    seed: int
    status: str
    answer: int | None = None  # the moves of a shortest plan, or the solutions found
    seconds: float
    build_seconds: float | None = None
    solve_seconds: float | None = None
    variables: int | None = None
    clauses: int | None = None
    conflicts: int | None = None
    peak_mb: float | None = None
    time_limit: float
    jobs: int
    problem: str
    message: str
    puzzlesat: str
    pysat: str
    python: str
    system: str
    cpu: str
    cores: str
    run: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "answer", self.answer and printable(self.answer))

    @property
    def solved(self) -> bool:
        return self.status in SOLVED
