"""The table of a paper: instances down, encodings across, with sizes and the solver's seconds."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from puzzlesat.benchmark.export import formula_options, size_of
from puzzlesat.benchmark.runs import Record, Run
from puzzlesat.benchmark.scores import Benchmark
from puzzlesat.benchmark.suite import Suite
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.formats import latex
from puzzlesat.formats.latex_text import COMMAND, DEFINITIONS, PREAMBLE, escaped, width
from puzzlesat.formats.writers import csv_lines, markdown_table
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.verbs.encode import encode

_SUFFIXES = (".tex", ".md", ".csv")
_LINE, _BETWEEN_COLUMNS, _ROWS_A_PAGE = 345, 8, 36  # points, in an article at 10 pt
_SMALLEST = 0.4  # scale, by widths that err on the large side; past it the table is cut
_OPENING = latex.OPENING.replace(PREAMBLE, PREAMBLE + r"\usepackage{graphicx}").rstrip()
# A document that includes the table may lack graphicx, and then it keeps its size.
_FIT = (
    r"\def\fit{}\ifdefined\resizebox"
    r"\def\fit{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}}\fi"
)
_NONE = "–"


def check_table(path: PathLike) -> None:
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"the table's name must end in one of {', '.join(_SUFFIXES)}: {path}")


@dataclass(frozen=True)
class _Cell:
    text: str
    is_best: bool = False


@dataclass(frozen=True)
class _Panel:
    """The columns of one encoding, with a row for each instance and then the scores."""

    encoding: str
    heads: list[str]
    rows: list[list[_Cell]]


def table_text(benchmark: Benchmark, suite: Suite, path: PathLike, deadline: Deadline) -> str:
    table = _Table(replace(benchmark, rank_by="solver"), suite, deadline)
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        return csv_lines(table.plain_rows())
    labels, panels = [*table.instances, "solved", "PAR-2"], table.panels()
    lines = _latex(labels, panels) if suffix == ".tex" else _markdown(labels, panels)
    return "".join(f"{line}\n" for line in lines)


class _Table:
    def __init__(self, benchmark: Benchmark, suite: Suite, deadline: Deadline) -> None:
        self._benchmark = benchmark
        self._runs: dict[tuple[str, str, str], list[Record]] = defaultdict(list)
        self._solvers: dict[str, dict[str, None]] = defaultdict(dict)  # of each encoding
        self._sizes: dict[tuple[str, str], tuple[int, int]] = {}
        for r in benchmark.records:
            self._runs[r.instance, r.encoding, r.solver].append(r)
            self._solvers[r.encoding][r.solver] = None
            if r.variables is not None and r.clauses is not None:
                known = self._sizes.get(place := (r.instance, r.encoding), (0, 0))
                self._sizes[place] = max(known[0], r.variables), max(known[1], r.clauses)
        for run in suite.runs:
            if (place := (run.instance, run.encoding)) not in self._sizes:
                with suppress(InputError, TimeoutError):
                    self._sizes |= {place: size} if (size := _size(run, deadline)) else {}
        self.instances = list(dict.fromkeys(record.instance for record in benchmark.records))
        self._has_one_solver = len({record.solver for record in benchmark.records}) == 1

    def plain_rows(self) -> list[list[str | int]]:
        """Only numbers. The seconds are empty unless every seed's run was solved."""
        header: list[str | int] = ["instance"]
        rows: list[list[str | int]] = [[instance] for instance in self.instances]
        for encoding, solvers in self._solvers.items():
            header += [f"{encoding} {head}" for head in self._heads(encoding)]
            for instance, row in zip(self.instances, rows, strict=True):
                row += self._sizes.get((instance, encoding), ("", ""))
                means = (self._mean(instance, encoding, solver) for solver in solvers)
                row += ["" if mean is None else f"{mean:.4f}" for mean in means]
        return [header, *rows]

    def panels(self) -> list[_Panel]:
        scores = {(score.encoding, score.solver): score for score in self._benchmark.scores}
        panels, blank = [], [_Cell("")] * 2
        for encoding, solvers in self._solvers.items():
            rows = [self._cells(instance, encoding) for instance in self.instances]
            own = [scores[encoding, solver] for solver in solvers]
            rows.append(blank + [_Cell(f"{score.solved}/{score.runs}") for score in own])
            rivals = [[s.par2 for s in scores.values() if s.instances == o.instances] for o in own]
            rows.append(blank + list(map(_timed, (score.par2 for score in own), rivals)))
            panels.append(_Panel(encoding, self._heads(encoding), rows))
        return panels

    def _heads(self, encoding: str) -> list[str]:
        solvers = [f"{solver} seconds" for solver in self._solvers[encoding]]
        return ["variables", "clauses", *(["seconds"] if self._has_one_solver else solvers)]

    def _cells(self, instance: str, encoding: str) -> list[_Cell]:
        size = self._sizes.get((instance, encoding))
        cells = [_Cell(f"{number:,}") for number in size] if size else [_Cell(_NONE)] * 2
        means = (self._mean(instance, e, s) for e, own in self._solvers.items() for s in own)
        rivals = [mean for mean in means if mean is not None]
        for solver in self._solvers[encoding]:
            mean = self._mean(instance, encoding, solver)
            runs = self._runs.get((instance, encoding, solver), [])
            cells.append(_Cell(_shortfall(runs)) if mean is None else _timed(mean, rivals))
        return cells

    def _mean(self, instance: str, encoding: str, solver: str) -> float | None:
        runs = self._runs.get((instance, encoding, solver), [])
        times = [r.solve_seconds for r in runs if r.solved and r.solve_seconds is not None]
        return fmean(times) if runs and len(times) == len(runs) else None


def _size(run: Run, deadline: Deadline) -> tuple[int, int] | None:
    """Of a run that is about one formula, but finished no call of the solver."""
    if isinstance(run.problem, Cnf):
        return run.problem.variables, len(run.problem.clauses)
    is_one_formula = run.formula_options.get("symmetry", "auto").strip().lower() != "auto"
    if not (isinstance(run.problem, DesignProblem) and run.task == "solve" and is_one_formula):
        return None
    deadline.check()
    options = formula_options(run)
    options.pop("scramble", None)
    with deadline.enforced():
        return size_of(encode(run.problem, **options))


def _timed(seconds: float, rivals: list[float]) -> _Cell:
    is_best = len(rivals) > 1 and seconds == min(rivals)
    return _Cell(f"{seconds:.{3 if seconds < 1 else 2}f}", is_best)


def _shortfall(runs: list[Record]) -> str:
    """Why there is no mean."""
    if not (unsolved := [run for run in runs if not run.solved]):
        return _NONE  # it did not run, or needed no solver
    if len(unsolved) < len(runs):
        return f"{len(runs) - len(unsolved)}/{len(runs)} solved"
    return "timeout" if unsolved[0].status == "undecided" else unsolved[0].status


def _markdown(labels: list[str], panels: list[_Panel]) -> Iterator[str]:
    header = ["instance", *(f"{p.encoding}: {head}" for p in panels for head in p.heads)]
    yield next(markdown_table([[" ".join(head.split()) for head in header]]))
    yield "| --- |" + " ---: |" * (len(header) - 1)
    for number, label in enumerate(labels):
        cells = (cell for panel in panels for cell in panel.rows[number])
        ours = "".join(f" **{c.text}** |" if c.is_best else f" {c.text} |" for c in cells)
        yield next(markdown_table([[" ".join(label.split())]])) + ours


def _latex(labels: list[str], panels: list[_Panel]) -> Iterator[str]:
    """Encodings that do not fit beside each other, and rows that do not fit a page, go below."""
    pieces: list[list[_Panel]] = []
    room = left = _LINE / _SMALLEST - max(map(width, ["instance", *labels]))
    for panel in panels:
        if not pieces or _width(panel) > left:
            pieces.append([])
            left = room
        pieces[-1].append(panel)
        left -= _width(panel)
    instances = len(labels) - 2
    lines = [
        line
        for piece in pieces
        for start in range(0, instances, _ROWS_A_PAGE)
        for line in _tabular(labels, piece, start)
    ]
    yield _OPENING
    yield from [DEFINITIONS] * any(COMMAND in line for line in lines) + lines
    yield latex.CLOSING.rstrip()


def _width(panel: _Panel) -> float:
    columns = zip(panel.heads, *([cell.text for cell in row] for row in panel.rows), strict=True)
    cells = sum(max(map(width, column)) + _BETWEEN_COLUMNS for column in columns)
    return max(cells, width(panel.encoding) + _BETWEEN_COLUMNS)


def _tabular(labels: list[str], panels: list[_Panel], start: int) -> Iterator[str]:
    def row(number: int) -> str:
        cells = (cell for panel in panels for cell in panel.rows[number])
        texts = (rf"\textbf{{{c.text}}}" if c.is_best else escaped(c.text) for c in cells)
        return " & ".join([f"{{}}{escaped(labels[number])}", *texts]) + r" \\"

    columns = "".join("|" + "r" * len(panel.heads) for panel in panels)
    ends = ["c|"] * (len(panels) - 1) + ["c"]
    names = (
        rf"\multicolumn{{{len(panel.heads)}}}{{{end}}}{{{escaped(panel.encoding)}}}"
        for panel, end in zip(panels, ends, strict=True)
    )
    heads = (escaped(head) for panel in panels for head in panel.heads)
    instances = len(labels) - 2
    yield rf"{{\small\setlength\tabcolsep{{{_BETWEEN_COLUMNS // 2}pt}}{_FIT}"
    yield rf"\noindent\fit{{\begin{{tabular}}{{l{columns}}} \hline"
    yield " & ".join(["", *names]) + r" \\"
    yield " & ".join(["instance", *heads]) + r" \\ \hline"
    yield from map(row, range(start, min(start + _ROWS_A_PAGE, instances)))
    if start + _ROWS_A_PAGE >= instances:
        yield r"\hline"
        yield from map(row, range(instances, len(labels)))
    yield r"\hline\end{tabular}}\par\medskip}"
