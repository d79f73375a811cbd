"""A benchmark as tables or as JSON."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import groupby

from rich.cells import cell_len

from puzzlesat.benchmark.agreement import claim
from puzzlesat.benchmark.runs import Record
from puzzlesat.benchmark.scores import Benchmark
from puzzlesat.formats.writers import JSON_VERSION, json_line
from puzzlesat.words import plural

_Rows = list[list[str]]


def benchmark_report(benchmark: Benchmark, as_json: bool) -> str:
    if as_json:
        return json_line(
            {
                "version": JSON_VERSION,
                "title": benchmark.title,
                "planned": benchmark.planned,
                "complete": benchmark.complete,
                "rank_by": benchmark.rank_by,
                "scores": list(map(asdict, benchmark.scores)),
                "records": list(map(asdict, benchmark.records)),
            }
        )
    lines = [f"# {benchmark.title}: {len(benchmark.records)} of {plural(benchmark.planned, 'run')}"]
    lines += dict.fromkeys(
        f"# limit {r.time_limit:g} s, {plural(r.jobs, 'job')} a run; {r.cpu}, {r.cores} cores; "
        f"puzzlesat {r.puzzlesat}, PySAT {r.pysat}, Python {r.python}"
        for r in benchmark.records
    )
    if benchmark.rank_by == "solver":
        lines.append("# seconds are the solver's alone")
    for rows in tables(benchmark):
        lines += ["", *_aligned(rows)]
    return "\n".join(lines) + "\n"


def tables(benchmark: Benchmark) -> Iterator[_Rows]:
    """Each with a header: the instances, then scores for each set of instances that was run."""
    by_instance = defaultdict(list)
    for record in benchmark.records:
        by_instance[record.instance].append(record)
    if by_instance:
        header = ["instance", "answer", "fastest run", "solved", "seconds"]
        yield [header, *(_instance_row(runs, benchmark._seconds) for runs in by_instance.values())]
    for _, scores in groupby(benchmark.scores, lambda score: score.instances):
        rows = [[s.encoding, s.solver, f"{s.solved}/{s.runs}", f"{s.par2:.2f}"] for s in scores]
        yield [["encoding", "solver", "solved", "PAR-2"], *rows]
    if seeded := [score for score in benchmark.scores if score.spread is not None]:
        rows = [[s.encoding, s.solver, f"{s.par2:.2f}", f"± {s.spread:.2f}"] for s in seeded]
        yield [["encoding", "solver", "mean", "over seeds"], *rows]


def _instance_row(records: list[Record], seconds: Callable[[Record], float]) -> list[str]:
    solved = [record for record in records if record.solved]
    share = f"{len(solved)}/{len(records)}"
    if not solved:
        statuses = dict.fromkeys(record.status for record in records)
        return [records[0].instance, ", ".join(statuses), "-", share, "-"]
    best = min(solved, key=seconds)
    answers = " or ".join(dict.fromkeys(map(claim, solved)))  # under different symmetries
    fastest = f"{best.encoding}, {best.solver}"
    return [best.instance, answers, fastest, share, f"{seconds(best):.2f}"]


def _aligned(rows: _Rows) -> Iterator[str]:
    """The last two columns hold numbers."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for *words, share, seconds in rows:
        padded = [word + " " * (widths[i] - cell_len(word)) for i, word in enumerate(words)]
        yield "  ".join([*padded, share.rjust(widths[-2]), seconds.rjust(widths[-1])])
