"""The cactus plot: for each encoding with each solver, the times of its solved runs, sorted."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from puzzlesat.benchmark.scores import Benchmark, by_contender
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike

# Without a date, the same records give the same bytes. Text stays as the user wrote it.
_METADATA: dict[str, dict[str, None]] = {
    ".svg": {"Date": None, "Creator": None},
    ".png": {"Software": None},
    ".pdf": {"CreationDate": None},
}
_MARKERS = "os^DvP*X<>"
_DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)))
_LEGEND_ROWS = 20
_SHORTEST = 0.0001  # that a record can hold; the axis has no zero


def check_plot(path: PathLike) -> None:
    """Finds now what would otherwise go wrong after the last run."""
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib: pip install 'puzzlesat[plot]'")
    if Path(path).suffix.lower() not in _METADATA:
        raise InputError(f"the plot's name must end in one of {', '.join(_METADATA)}: {path}")


def write_plot(benchmark: Benchmark, file: BinaryIO, path: PathLike) -> None:
    """Markers tell the encodings apart and dashes the solvers, so that colour is not needed."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

    contenders = by_contender(benchmark.records)
    encodings, solvers = (list(dict.fromkeys(names)) for names in zip(*contenders, strict=True))
    limit, suffix = benchmark.records[0].time_limit, Path(path).suffix.lower()
    with (
        rc_context({"svg.hashsalt": "puzzlesat", "svg.fonttype": "none", "text.parse_math": False}),
        warnings.catch_warnings(action="ignore", category=UserWarning),  # glyphs the font lacks
    ):
        figure = Figure(figsize=(6.5, 4.5))
        axes, lines, labels = figure.add_subplot(), [], []
        for score in benchmark.scores:
            solved = (r for r in contenders[score.encoding, score.solver] if r.solved)
            times = sorted(max(benchmark._seconds(record), _SHORTEST) for record in solved)
            encoding, solver = encodings.index(score.encoding), solvers.index(score.solver)
            lines += axes.plot(
                range(1, len(times) + 1),
                times,
                color=f"C{encoding % 10}",
                marker=_MARKERS[encoding % len(_MARKERS)],
                linestyle=_DASHES[solver % len(_DASHES)],
                fillstyle="none" if solver % 2 else "full",
            )
            labels.append(f"{score.encoding}, {score.solver} ({score.solved}/{score.runs})")
        lines.append(axes.axhline(limit, color="grey", linewidth=1))
        labels.append(f"time limit, {limit:g} s")
        most_runs = max(map(len, contenders.values()))
        seconds = "solver seconds" if benchmark.rank_by == "solver" else "seconds"
        axes.set(title=benchmark.title, xlabel="runs solved", ylabel=f"{seconds} for one run")
        axes.set(yscale="log", xlim=(0.5, most_runs + 0.5))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.3)
        axes.legend(
            lines,
            labels,
            loc="upper left",
            bbox_to_anchor=(1.01, 1),
            ncols=1 + len(contenders) // _LEGEND_ROWS,
            handlelength=4,
            frameon=False,
        )
        figure.savefig(
            file, format=suffix[1:], dpi=130, bbox_inches="tight", metadata=_METADATA[suffix]
        )
