"""A process that runs tasks until it is killed, and that never outlives its parent."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from puzzlesat.errors import PuzzlesatError, SearchError
from puzzlesat.search.encoding_files import users_mistake
from puzzlesat.startup import own_this_process

_lifelines: set[int] = set()  # the ends that only the parent may hold


def starts_afresh() -> bool:
    """A fork would copy the locks that other threads hold, and could wait for them for ever."""
    return sys.platform == "linux" and threading.active_count() > 1


class WorkerProcess:
    def __init__(self, scratch: str) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process: Any
        self._lifeline, held = os.pipe()[::-1]
        _lifelines.add(self._lifeline)
        if starts_afresh():
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(far_end.fileno()), str(held), scratch],
                stdin=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                pass_fds=(far_end.fileno(), held),
                start_new_session=True,
            )
        else:  # a fork starts at once, and needs no `__main__` guard
            context: Any = multiprocessing.get_context(
                "fork" if sys.platform == "linux" else "spawn"
            )
            self._process = context.Process(
                target=_serve, args=(far_end, held, scratch), daemon=True
            )
            self._process.start()
        far_end.close()
        os.close(held)

    def kill(self) -> int | None:
        """The exit code."""
        self._process.kill()
        self.pipe.close()
        _lifelines.discard(self._lifeline)
        os.close(self._lifeline)
        if isinstance(self._process, subprocess.Popen):
            return self._process.wait()
        self._process.join()
        code: int | None = self._process.exitcode
        return code


def _drop_lifelines() -> None:
    while _lifelines:
        os.close(_lifelines.pop())


if sys.platform == "linux":
    os.register_at_fork(after_in_child=_drop_lifelines)


def _die_with(lifeline: int) -> None:
    """When the parent's end closes, even by `kill -9`, SIGIO ends this process inside any solver.

    Linux's parent-death signal would not do: it comes when the starting thread ends.
    """
    import fcntl

    signal.signal(signal.SIGIO, signal.SIG_DFL)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        os.read(lifeline, 1)  # it returns only if the parent has gone already
        os._exit(0)


def _serve(pipe: Connection, lifeline: int, scratch: str) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # it may lead a session already
            os.setsid()
        signal.pthread_sigmask(signal.SIG_SETMASK, [signal.SIGINT])
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # results own the standard output
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        _die_with(lifeline)
    tempfile.tempdir = scratch
    own_this_process()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores have workers too
    gc.set_threshold(200_000)  # clauses are many small lists without cycles
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(task: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    try:
        return task(), None
    except PuzzlesatError as error:
        return None, error
    except MemoryError:
        return None, SearchError("a worker ran out of memory")
    except (Exception, SystemExit) as error:
        error.add_note(traceback.format_exc())
        return None, users_mistake(error) or error


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])), int(sys.argv[2]), sys.argv[3])
