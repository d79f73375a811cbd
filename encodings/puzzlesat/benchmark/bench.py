"""Compare encodings and solvers on a suite of instances."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from puzzlesat.arguments import one_of
from puzzlesat.benchmark.agreement import Agreement
from puzzlesat.benchmark.cactus import check_plot, write_plot
from puzzlesat.benchmark.export import write_formulas
from puzzlesat.benchmark.logbook import Logbook, open_logbook
from puzzlesat.benchmark.measure import measure
from puzzlesat.benchmark.scores import CLOCKS, Benchmark
from puzzlesat.benchmark.suite import Suite, blaming, read_suite
from puzzlesat.benchmark.table import check_table, table_text
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, Interrupted
from puzzlesat.files import LeaveUnwritten, PathLike, is_same_file, replacing, spare
from puzzlesat.search.choice import choose_solver


def bench(
    suite: PathLike,
    *,
    output: PathLike | None = None,
    plot: PathLike | None = None,
    table: PathLike | None = None,
    rank_by: str = "total",
    time_limit: float | None = None,
    timeout: float | None = None,
    progress: Callable[[str], object] | None = None,
) -> Benchmark:
    """Run a TOML suite, one run after another. Runs that disagree raise `SearchError`.

    `output` is a CSV file that gets a line after each run; runs that it holds are not repeated.
    `time_limit` is for each run and `timeout` for the whole call. Only a complete benchmark
    is drawn to `plot` and written to `table`. Scores and the plot count the seconds of a whole run
    or, with `rank_by="solver"`, those of its solver.
    """
    deadline, clock = Deadline(timeout), one_of("rank_by", rank_by, CLOCKS)
    read = read_suite(suite, time_limit)
    for path in filter(None, (output, plot, table)):
        spare(read.inputs, path)
    for what, name, check in (("plot", plot, check_plot), ("table", table, check_table)):
        if name is not None:
            check(name)
            if output is not None and is_same_file(name, output):
                raise InputError(f"the {what} would overwrite the records in {output}")
    with _draft(plot) as picture, _draft(table) as sheet:
        with open_logbook(output, read) as logbook:
            try:
                with suppress(TimeoutError):
                    _run_the_rest(read, logbook, deadline, progress)
            except KeyboardInterrupt:
                raise Interrupted(_so_far(read, logbook, clock)) from None
        benchmark = _so_far(read, logbook, clock)
        if benchmark.complete and picture and plot:
            write_plot(benchmark, picture, plot)
        if benchmark.complete and sheet and table:
            sheet.write(table_text(benchmark, read, table, deadline).encode())
    return benchmark


@contextmanager
def _draft(path: PathLike | None) -> Iterator[BinaryIO | None]:
    """Opened before the runs, so that a bad path costs none. It is dropped if it stays empty."""
    if path is None:
        yield None
        return
    with replacing(path) as file:
        yield (content := io.BytesIO())
        if not file.write(content.getvalue()):
            raise LeaveUnwritten


def export_suite(
    suite: PathLike,
    folder: PathLike,
    *,
    time_limit: float | None = None,
    timeout: float | None = None,
    progress: Callable[[str], object] | None = None,
) -> list[Path]:
    """Write a DIMACS file for each instance in each encoding, and return their paths.

    `manifest.csv` lists them. The search for each one's status takes at most `time_limit` seconds.
    """
    return write_formulas(read_suite(suite, time_limit), folder, time_limit, timeout, progress)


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


def _so_far(suite: Suite, logbook: Logbook, clock: str) -> Benchmark:
    records = (logbook.records.get(run.digest) for run in suite.runs)
    return Benchmark(suite.title, len(suite.runs), tuple(filter(None, records)), clock)
