"""Gives a run a new interpreter, so that it inherits neither caches nor memory from another."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from puzzlesat.benchmark.machine import environment
from puzzlesat.benchmark.runs import Record, Run
from puzzlesat.interrupts import uninterrupted
from puzzlesat.problems.specs import command_words
from puzzlesat.words import long_int

_TICK = 0.1
_GRACE = 10  # a run keeps its own time limit; one that overstays it by so many seconds is killed
_SECONDS_TO_CLEAN_UP = 1


def measure(suite: str, run: Run, on_tick: Callable[[], None]) -> Record:
    """An exception from `on_tick` ends the run and all its processes."""
    found = _in_new_process(run, on_tick)
    found["message"] = " ".join(found["message"].split())
    found |= environment()
    return Record(
        suite=suite,
        instance=run.instance,
        task=run.task,
        encoding=run.encoding,
        solver=run.solver,
        seed=run.seed,
        time_limit=run.time_limit,
        jobs=run.jobs,
        problem=command_words(run.problem),
        run=run.digest,
        **found,
    )


def _in_new_process(run: Run, on_tick: Callable[[], None]) -> dict[str, Any]:
    started = time.monotonic()
    with _start(run) as process:
        try:
            while (seconds := round(time.monotonic() - started, 4)) < run.time_limit + _GRACE:
                on_tick()
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=_TICK)
                    break
            else:
                return {"status": "undecided", "seconds": seconds, "message": "killed at the limit"}
        finally:
            _stop(process)
    if process.returncode:
        complaint = errors.decode(errors="replace").strip().rpartition("\n")[2][:200]
        message = f"the run's process ended with exit code {process.returncode} {complaint}"
        return {"status": "failed", "seconds": seconds, "message": message}
    found: dict[str, Any] = json.loads(output.splitlines()[-1], parse_int=long_int)
    return found


def _start(run: Run) -> "subprocess.Popen[bytes]":
    with tempfile.TemporaryFile() as request:
        pickle.dump(run, request)
        request.seek(0)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "puzzlesat.benchmark.trial", str(os.getpid())],
            stdin=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # out of reach of Ctrl-C, which would count as its failure
        )


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with uninterrupted():
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_CLEAN_UP)
        process.kill()
