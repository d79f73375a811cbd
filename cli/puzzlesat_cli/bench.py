"""puzzlesat bench"""

import sys
from pathlib import Path
from typing import Any, cast

import click

import puzzlesat
from puzzlesat.errors import InputError, Interrupted, SearchError
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import options_of
from puzzlesat_cli.printing import progress_line
from puzzlesat_cli.streams import reader_may_leave, say
from puzzlesat_cli.verb import Verb


@click.command("bench", cls=Verb)
@click.argument("suite")
@click.option("-o", "--output", metavar="FILE", help="Record each run as CSV, and go on from it.")
@click.option("--plot", metavar="FILE", help="Draw a cactus plot: .svg, .png or .pdf.")
@click.option("--table", metavar="FILE", help="Write sizes and solver seconds: .tex, .md or .csv.")
@click.option(
    "--rank-by",
    type=click.Choice(["total", "solver"], case_sensitive=False),
    help="Whose seconds the scores and the plot count.  [default: total]",
)
@click.option("--time-limit", type=float, metavar="SECONDS", help="For a run, not the suite's own.")
@options_of("bench")
@click.option("--json", "as_json", is_flag=True, help="Give the scores and records as JSON.")
@click.option("--export", metavar="DIR", help="Race nothing; write DIMACS files and a manifest.")
def command(
    suite: str, export: str | None, as_json: bool, timeout: float | None, **options: Any
) -> Exit:
    """Compare encodings and solvers on a suite of instances.

    SUITE is a TOML file of instances, encodings, solvers and seeds. Each combination runs in a
    process of its own. If a run fails, or two disagree, the exit code is 4.

    \b
    Examples:
      puzzlesat bench instances/suites/quick.toml
      puzzlesat bench instances/suites/jugs.toml -o jugs.csv --plot jugs.svg
      puzzlesat bench instances/suites/schedules.toml --table race.tex --rank-by solver
      puzzlesat bench instances/suites/schedules.toml --export formulas
    """
    if export is None:
        options["rank_by"] = options["rank_by"] or "total"
        return _run(suite, as_json, timeout=timeout, **options)
    limits = {"time_limit": options.pop("time_limit"), "timeout": timeout}
    if as_json or any(value is not None for value in options.values()):
        raise InputError(
            "--export races nothing, so it takes no -o, --plot, --table, --rank-by or --json"
        )
    with progress_line() as progress:
        paths = puzzlesat.export_suite(suite, export, progress=progress, **limits)
    click.echo("\n".join(map(str, paths)))
    say(f"sizes, digests and known statuses are in {Path(export, 'manifest.csv')}")
    return Exit.DONE


def _run(suite: str, as_json: bool, **options: Any) -> Exit:
    from puzzlesat.benchmark.report import benchmark_report

    try:
        with progress_line() as progress:
            benchmark = puzzlesat.bench(suite, progress=progress, **options)
        code = Exit.DONE if benchmark.complete else Exit.UNDECIDED
    except Interrupted as stop:
        benchmark, code = cast(puzzlesat.Benchmark, stop.result), Exit.INTERRUPTED
    with reader_may_leave(sys.stdout):
        click.echo(benchmark_report(benchmark, as_json), nl=False)
    failed = [record for record in benchmark.records if record.status == "failed"]
    if code is not Exit.DONE:
        advice = "the same command goes on" if options["output"] else "-o FILE would keep its runs"
        say(f"the benchmark is unfinished; {advice}")
    elif failed:
        first = failed[0]
        raise SearchError(
            f"{len(failed)} of the runs failed; the first is {first.instance} "
            f"({first.encoding}, {first.solver}): {first.message}"
        )
    return code
