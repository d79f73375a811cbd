"""Switches off each weight of the automatic search, on a fixed suite. Takes about ten minutes.

The arguments name weights to leave out.
"""

import gc
import math
import pickle
import sys
import time
from contextlib import suppress
from unittest.mock import patch

from harness import table, write_result

from puzzlesat.deadline import Deadline
from puzzlesat.families.designs import weights
from puzzlesat.families.registry import finder_for
from puzzlesat.search.workers import Workers
from puzzlesat.verbs.preparation import prepare

LIMIT = 15
GOLFERS = """4-3-5 6-5-6 7-4-8 7-4-9 8-3-11 8-4-10 9-4-11 10-3-14 10-4-13 11-3-15 11-4-13 11-4-14
13-4-16 13-4-17 13-5-16 14-3-20 15-4-18 15-4-19 16-3-23 19-4-24 19-4-25
12-6-13 12-9-7 12-10-6 14-10-7 15-10-8 18-8-11 20-7-15"""
SUITE = [
    *(f"golfers:{sizes}" for sizes in GOLFERS.split()),
    "kirkman:45",
    "steiner:2-4-25",
    "steiner:99",
]
OFF = {
    "FREE_CELLS": 0,
    "EXTRA_ROWS": 0,
    "ARRAY_SHARE": 1,
    "LONGER_SHARE": 0,
    "SMALL_FORMULA": math.inf,
    "MULTIPLIER_ON_BLOCKS": 0,
    "MISFIT": 0,
    "EVEN_MULTIPLIER": 0,
    "IRREGULARITY": 0,
    "SMALL_GROUP": 0,
    "EASY_SEATS": 1,
    "LARGEST_QUICK_BUDGET": 0,
    "GROWTH": 2,
    "FIRST_BUDGET": 24_000,
}
METHOD = f"""\
One worker solves {len(SUITE)} problems with each setting. The figure is the processor time of its
tasks, where a problem that is unsolved after {LIMIT} s counts twice that. A task that several
settings share is timed once, so they differ only by what they choose to run. A setting is stopped
at one and a half times the first one's total. A budget cannot be switched off, so it gets another
plain value. [weights.py](../encodings/puzzlesat/families/designs/weights.py) gives the reasons.

The weights were chosen with most of these problems in view, so the table flatters them."""
FINISHED = {}


class Replay(Workers):
    """Runs each task in this process, unless it has run before."""

    capacity = 1

    def __init__(self):
        super().__init__(Deadline(None), None)
        self.seconds = 0

    def _poll(self, seconds):
        [task] = self.running
        key = repr((task.func.__name__, task.args, _weights_read_by(task)))
        if key not in FINISHED:
            start = time.process_time()
            FINISHED[key] = task(), time.process_time() - start
        result, spent = FINISHED[key]
        self.seconds += spent
        if self.seconds > LIMIT:
            raise TimeoutError
        return task, pickle.loads(pickle.dumps(result))  # the search changes what it is given

    def _start(self, task):
        pass

    def _stop_running(self):
        pass

    def close(self):
        pass


def _weights_read_by(task):
    if task.func.__name__ == "_run":
        return task.args[1] <= weights.LARGEST_QUICK_BUDGET
    if task.func.__module__.endswith("searches"):
        return weights.IRREGULARITY
    return task.func.__module__.endswith("array_attempts") and (
        weights.FREE_CELLS,
        weights.EXTRA_ROWS,
    )


def seconds_for(problem):
    family, settings = prepare("solve", problem, {})
    with suppress(TimeoutError), Replay() as workers:
        if finder_for(family, settings.choice, workers).run().status != "unknown":
            return workers.seconds
    return 2 * LIMIT


def times(most=math.inf):
    found = []
    for problem in SUITE:
        if sum(found) <= most:
            found.append(seconds_for(problem))
    return found


def main(left_out):
    gc.set_threshold(200_000)  # as in a worker
    usual = times()
    print(*(f"{p} {t:.1f}" for p, t in zip(SUITE, usual, strict=True)), flush=True)
    rows = [["as they are", "", "", f"{sum(usual):.0f}", ""]]
    for name, off in OFF.items():
        value = getattr(weights, name)
        if name in left_out:
            rows.append([f"`{name}`", value, "", "not measured", ""])
            continue
        with patch.object(weights, name, off):
            changed = times(most=1.5 * sum(usual))
        total = f"{'' if len(changed) == len(SUITE) else 'over '}{sum(changed):.0f}"
        loss, worst = max((b - a, p) for p, a, b in zip(SUITE, usual, changed, strict=False))
        rows.append([f"`{name}`", value, off, total, f"`{worst}`, {loss:.1f} s"])
        print(*rows[-1], flush=True)
    header = ["Weight", "Value", "Changed to", "Seconds", "Largest loss"]
    problems = ", ".join(f"`{problem}`" for problem in SUITE)
    body = f"{METHOD}\n\n{table(header, rows)}\n\nThe suite: {problems}."
    write_result("weights", "The weights of the automatic search", body)


if __name__ == "__main__":
    main(sys.argv[1:])
