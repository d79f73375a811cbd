"""Compare encodings and solvers on a suite of instances."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path

from puzzlesat.benchmark.agreement import Agreement
from puzzlesat.benchmark.cactus import check_plot, write_plot
from puzzlesat.benchmark.export import write_formulas
from puzzlesat.benchmark.logbook import Logbook, open_logbook
from puzzlesat.benchmark.measure import measure
from puzzlesat.benchmark.scores import Benchmark
from puzzlesat.benchmark.suite import Suite, blaming, read_suite
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, Interrupted
from puzzlesat.files import LeaveUnwritten, PathLike, is_same_file, replacing, spare
from puzzlesat.search.choice import choose_solver


def bench(
    suite: PathLike,
    *,
    output: PathLike | None = None,
    plot: PathLike | None = None,
    time_limit: float | None = None,
    timeout: float | None = None,
    progress: Callable[[str], object] | None = None,
) -> Benchmark:
    """Run a TOML suite, one run after another. Runs that disagree raise `SearchError`.

    `output` is a CSV file that gets a line after each run; runs that it holds are not repeated.
    `time_limit` is for each run and `timeout` for the whole call. Only a complete benchmark
    is drawn to `plot`.
    """
    deadline = Deadline(timeout)
    read = read_suite(suite, time_limit)
    for path in filter(None, (output, plot)):
        spare(read.inputs, path)
    if plot is not None:
        check_plot(plot)
        if output is not None and is_same_file(plot, output):
            raise InputError(f"the plot would overwrite the records in {output}")
    with nullcontext() if plot is None else replacing(plot) as picture:
        with open_logbook(output, read) as logbook:
            try:
                with suppress(TimeoutError):
                    _run_the_rest(read, logbook, deadline, progress)
            except KeyboardInterrupt:
                raise Interrupted(_so_far(read, logbook)) from None
        benchmark = _so_far(read, logbook)
        if plot is not None and picture is not None:
            if not benchmark.complete:
                raise LeaveUnwritten
            write_plot(benchmark, picture, plot)
    return benchmark


def export_suite(
    suite: PathLike,
    folder: PathLike,
    *,
    timeout: float | None = None,
    progress: Callable[[str], object] | None = None,
) -> list[Path]:
    """Write a DIMACS file for each instance in each encoding, and return their paths."""
    return write_formulas(read_suite(suite), folder, timeout, progress)


def _run_the_rest(
    suite: Suite, logbook: Logbook, deadline: Deadline, progress: Callable[[str], object] | None
) -> None:
    def tick(words: str) -> None:
        deadline.check()
        if progress:
            progress(words)

    agreement, left = Agreement(), []
    for run in suite.runs:
        if record := logbook.records.get(run.digest):
            agreement.check(run, record)
        else:
            left.append(run)
            with blaming(f"solver {run.solver}"):
                choose_solver(None, run.solver_options.get("solver_command"), run.seed)
    for run in left:
        words = f"run {len(logbook.records) + 1} of {len(suite.runs)}: {run}"
        record = measure(suite.title, run, partial(tick, words))
        logbook.add(record)
        agreement.check(run, record)


def _so_far(suite: Suite, logbook: Logbook) -> Benchmark:
    records = (logbook.records.get(run.digest) for run in suite.runs)
    return Benchmark(suite.title, len(suite.runs), tuple(filter(None, records)))
