"""Workers on a Dask cluster."""

import logging
import queue
import threading
import time
import uuid
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, NoReturn

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, PuzzlesatError, SearchError
from puzzlesat.progress import Progress
from puzzlesat.search.outside_solver import GaveUpError
from puzzlesat.search.processes import Processes
from puzzlesat.search.worker_process import starts_afresh
from puzzlesat.search.workers import Task, Workers

_of_thread = threading.local()


def _run(task: Task) -> Any:
    """In a process of its own, since Dask drops a worker whose interpreter a solver holds."""
    if not starts_afresh():
        return task()
    if not hasattr(_of_thread, "pool"):
        _of_thread.pool = Processes(1, Deadline())
    return _of_thread.pool.call(task)


class Cluster(Workers):
    """The scheduler itself runs a task again when its worker dies."""

    def __init__(self, address: str, deadline: Deadline, progress: Progress | None) -> None:
        super().__init__(deadline, progress)
        try:
            import dask.config
            import dask.utils
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs the extra "cluster": pip install ".[cluster]"'
            ) from None
        self._dask: Any = distributed
        for name in ("distributed", "distributed.client"):  # we say what failed, in one line
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            # A client that fails on the address's scheme hangs when it is collected.
            self._dask.comm.get_address_host(address)
        except ValueError as error:
            raise InputError(f"{address} is no address of a Dask scheduler: {error}") from None
        try:
            # As long as Dask's workers wait, since a scheduler may be starting beside us.
            patience = dask.config.get("distributed.comm.timeouts.connect")
            seconds = min(dask.utils.parse_timedelta(patience), deadline.remaining)
            self._client = self._dask.Client(address, timeout=seconds, set_as_default=False)
        except (OSError, ValueError) as error:
            deadline.check()
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._futures: dict[Any, Task] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._recount_at = 1, 0.0

    @property
    def capacity(self) -> int:
        if time.monotonic() >= self._recount_at:  # workers come and go
            self._check_connection()
            with suppress(TimeoutError):  # a scheduler that hangs must not outlast our deadline
                self._threads = max(1, sum(self._client.nthreads(callback_timeout=1).values()))
            self._recount_at = time.monotonic() + 2
        return 2 * self._threads  # a task that waits for each thread hides the round trip

    def _start(self, task: Task) -> None:
        self._check_connection()
        future = self._client.submit(_run, task, key=f"puzzlesat-{uuid.uuid4()}")
        self._futures[future] = task
        future.add_done_callback(self._done.put)

    def _poll(self, seconds: float) -> tuple[Task, Any] | None:
        self._check_connection()
        try:
            future = self._done.get(timeout=seconds)
        except queue.Empty:
            return None
        if future not in self._futures:  # it was abandoned
            return None
        if future.status == "error":  # the task's own TimeoutError must not pass for the wait's
            self._raise(future.exception())
        try:
            result = future.result(timeout=1)
        except TimeoutError:  # the worker died with the result, and another makes it again
            future.add_done_callback(self._done.put)
            return None
        except Exception as error:
            self._raise(error)
        return self._futures.pop(future), result

    def _raise(self, error: BaseException) -> NoReturn:
        if isinstance(error, PuzzlesatError | GaveUpError):
            raise error
        if isinstance(error, CancelledError):
            raise SearchError("the Dask scheduler dropped a task; was it stopped?") from error
        raise SearchError(f"a task failed on the cluster: {error!r}") from error

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise SearchError("the connection to the Dask scheduler was lost")

    def _stop_running(self) -> None:
        while self._futures:
            self._futures.popitem()[0].release()

    def close(self) -> None:
        self._stop_running()
        with suppress(TimeoutError):
            self._client.close(timeout=1)
