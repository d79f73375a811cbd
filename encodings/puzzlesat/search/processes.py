"""Workers on this machine.

A solver cannot be interrupted from Python, so a hard time limit means killing its process.
`concurrent.futures` cannot do that, and loses the whole pool when one worker dies.
"""

import multiprocessing
import os
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from puzzlesat.deadline import Deadline
from puzzlesat.errors import SearchError
from puzzlesat.interrupts import uninterrupted
from puzzlesat.progress import Progress
from puzzlesat.search.worker_process import WorkerProcess, starts_afresh
from puzzlesat.search.workers import RETRIES, Task, Workers


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Processes(Workers):
    def __init__(self, jobs: int, deadline: Deadline, progress: Progress | None = None) -> None:
        super().__init__(deadline, progress)
        if multiprocessing.current_process().daemon and not starts_afresh():
            raise SearchError(
                "a search cannot start its workers in a multiprocessing.Pool; "
                "use concurrent.futures.ProcessPoolExecutor"
            )
        if jobs > 1 and not starts_afresh():
            import pysat.solvers  # noqa: F401 - once here, and not in each fork

        self._jobs = jobs
        self._idle: list[WorkerProcess] = []
        self._busy: dict[WorkerProcess, tuple[Task, int]] = {}
        self._scratch = tempfile.TemporaryDirectory(prefix="puzzlesat-", ignore_cleanup_errors=True)

    @property
    def capacity(self) -> int:
        return self._jobs

    def _start(self, task: Task, failures: int = 0) -> None:
        with uninterrupted():
            worker = self._idle.pop() if self._idle else WorkerProcess(self._scratch.name)
            self._busy[worker] = task, failures
        with suppress(ConnectionError):  # polling finds that the worker is dead
            worker.pipe.send(task)

    def _poll(self, seconds: float) -> tuple[Task, Any] | None:
        ready = wait([worker.pipe for worker in self._busy], seconds)
        for worker, (task, failures) in self._busy.items():
            if worker.pipe not in ready:
                continue
            try:
                result, error = worker.pipe.recv()
            except (EOFError, OSError):
                code = worker.kill()
                del self._busy[worker]
                if failures == RETRIES:
                    raise SearchError(
                        f"a worker died {failures + 1} times on the same task (exit code "
                        f"{code}); it may be out of memory"
                    ) from None
                self._start(task, failures + 1)
                return None
            self._idle.append(worker)
            del self._busy[worker]
            if error:
                raise error
            return task, result
        return None

    def _stop_running(self) -> None:
        with uninterrupted():
            while self._busy:
                self._busy.popitem()[0].kill()

    def close(self) -> None:
        with uninterrupted():
            self._stop_running()
            while self._idle:
                self._idle.pop().kill()
            self._scratch.cleanup()
