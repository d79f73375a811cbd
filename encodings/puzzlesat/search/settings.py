"""How a search is to run, whatever it searches."""

from dataclasses import dataclass, replace
from typing import Self

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.options import Options
from puzzlesat.progress import Progress
from puzzlesat.search.choice import choose_solver
from puzzlesat.search.processes import Processes, available_cores
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_MOST_JOBS = 1024


@dataclass(frozen=True)
class Settings:
    deadline: Deadline
    choice: SolverChoice
    jobs: int
    scheduler: str | None
    progress: Progress | None

    @classmethod
    def of(cls, options: Options) -> Self:
        """The clock starts here."""
        deadline = Deadline(options.get("timeout"))
        choice = choose_solver(
            options.get("solver"), options.get("solver_command"), options.get("seed") or 0
        )
        is_as_written = not options.keys().isdisjoint(("encoding", "amo", "card"))
        choice = replace(choice, scramble=options.get("scramble"), is_as_written=is_as_written)
        if (jobs := options.get("jobs") or available_cores()) > _MOST_JOBS:
            raise InputError(f"--jobs is at most {_MOST_JOBS}")
        return cls(deadline, choice, jobs, options.get("scheduler"), options.get("progress"))

    def workers(self) -> Workers:
        if not self.scheduler:
            return Processes(self.jobs, self.deadline, self.progress)
        from puzzlesat.search.cluster import Cluster

        return Cluster(self.scheduler, self.deadline, self.progress)
