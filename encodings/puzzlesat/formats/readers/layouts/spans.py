"""Groups that take several lines or several cells, rewritten with each in one cell."""

import re
from collections.abc import Iterator
from itertools import groupby

from puzzlesat.formats.readers.labels import heads_in, kind_of, label_in, peeled
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import masked
from puzzlesat.formats.readers.shapes import most, nearly_all, usual
from puzzlesat.formats.readers.syntax.cells import Row, Table, text_of

_LIST = re.compile(r"[,;|&/\t:]|\s(?:vs?\.?|-)\s|\d\W+\d")


def with_whole_groups(table: Table, ledger: Ledger) -> Table:
    lines = [peeled("\t".join(filter(None, cells))) for _, cells in table.sample[:300]]
    kinds = [(labels[-1].kind, bool(rest)) for labels, rest in lines if labels]
    headings = sum(kind == "group" or (kind == "time" and not more) for kind, more in kinds)
    names = [rest for labels, rest in lines if not labels]
    if 1 < headings <= len(names) / 1.5 and nearly_all(not _LIST.search(name) for name in names):
        return Table(lambda: _lines_joined(table, ledger))
    return _cells_joined(table)


def _lines_joined(table: Table, ledger: Ledger) -> Iterator[Row]:
    """A player a line, under headings such as "Table 2"."""
    start, heading, names = 0, "", list[str]()
    for line, cells in (*table.rows(), (0, ["Round 1"])):
        labels, rest = peeled(text := text_of(cells))
        if heading and rest and not labels:
            names.append(masked(re.sub(r"^\d+[.)] ", "", rest)))
            ledger.joined.add(line)
        elif text or names or not heading:
            yield from [(start, [f"{heading}: {', '.join(names)}"])] if heading else []
            is_heading = bool(labels) and labels[-1].kind in ("group", "time")
            start, heading, names = line, " ".join(x.text for x in labels) * is_heading, []
            yield from [] if is_heading or not line else [(line, cells)]


def _cells_joined(table: Table) -> Table:
    """A player a cell, under one head or between empty columns."""
    rows = [cells for _, cells in table.sample]
    width = usual(map(len, rows))
    header = next((cells for cells in rows if len(cells) > 1 and heads_in(cells)), ())
    body = [c for c in rows if len(c) == width and sum(map(bool, c)) > 1 and c != header]
    is_filled = [most(cells[at] for cells in body) for at in range(width)]
    starts = [at for at, head in enumerate(header) if label_in(head) and header[at - 1] != head]
    runs = [list(run) for filled, run in groupby(range(width), is_filled.__getitem__) if filled]
    if not header and len({*map(len, runs[1:])}) == 1 and len(runs[0]) >= len(runs[1]):
        starts = [run[-len(runs[-1])] for run in runs]
    spans = list(map(slice, starts, [*starts[1:], None]))
    are_merged = most(sum(is_filled[span]) > 1 for span in spans)
    # Times and scores would pass for pairs of numbered players.
    shown = {"time": "", "result": "", "bye": "bye: {}"}
    forms = {at: shown[kind] for at, kind in enumerate(map(kind_of, header)) if kind in shown}

    def rewritten() -> Iterator[Row]:
        for line, cells in table.rows():
            if sum(map(bool, cells)) > 1 and not heads_in(cells):
                cells = [forms.get(at, "{}").format(c) if c else c for at, c in enumerate(cells)]
                groups = (", ".join(map(masked, filter(None, cells[span]))) for span in spans)
                cells = [*cells[: starts[0]], *groups] if are_merged else cells
            yield line, cells

    return Table(rewritten) if are_merged or (forms and len(header) == width) else table
