"""The lines of a text as cells, under each delimiter that it may have."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress

from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS
from puzzlesat.formats.readers.names import with_quotes_masked
from puzzlesat.formats.readers.syntax.cells import BREAK, VOID, Row, Table, rejoined
from puzzlesat.formats.readers.syntax.plain import without_ornaments

Split = Callable[[str], Sequence[str]]

_CELL = re.compile(r"\S+(?: \S+)*")
_QUOTES = re.compile(r"""(?:^|[(\[{])['"]""")  # as a program prints names, unlike Jo "JJ" Ng
_BROKEN_CELL = re.compile(r'(?<![^\n,;\t])"[^"\n]*(?:\n[^"\n]*){1,99}"(?![^\n,;\t])')


def tables(text: str, first: int) -> Iterator[Table]:
    """The least ambiguous delimiter comes first, and last the lines unsplit."""
    text = without_ornaments(text)
    if '"' in text:
        text = rejoined(_BROKEN_CELL.sub(lambda cell: cell[0].replace("\n", f"{BREAK}\0"), text))
    sample, lines = text[:SAMPLE_CHARACTERS], text.split("\n")
    is_quoted = any(quote in text for quote in "\"'“")
    masked = list(map(with_quotes_masked, lines)) if is_quoted else lines

    def rows(split: Split, source: Sequence[str] = masked) -> Callable[[], Iterator[Row]]:
        return lambda: compress(enumerate(map(split, source), first), map(VOID.__ne__, lines))

    if bars := re.search(r"(?m)^.*\|.*", sample):
        # Without a frame, a bar at the start of a line follows an empty cell.
        frame = "|" * (bars[0].strip().strip("|") != bars[0].strip())
        yield Table(rows(partial(_barred, frame)), "|")
    for mark in filter(sample.__contains__, "\t;,"):
        is_tidy = not is_quoted and not re.search(rf" [{mark}\n]|[{mark}\n] ", f"\n{text}\n")
        split: Split = partial(str.split, sep=mark) if is_tidy else partial(_separated, mark)
        yield Table(rows(split, lines), mark, mark == "\t" or _is_csv(sample, mark))
    has_tabs = 2 * len(re.findall(r"(?m)^.*\S\t", sample)) > len(re.findall(r"(?m)^.*\w", sample))
    if re.search(r"\S  +\S", sample) and not has_tabs:
        columns = max(([cell.span() for cell in _CELL.finditer(x)] for x in masked[:20]), key=len)
        yield Table(rows(partial(_aligned, columns)), "  ")
    if ": " in sample or not has_tabs:
        yield Table(rows(_spaced), " ")
    joined = [n for n, line in enumerate(lines, first) if line == VOID] if VOID in text else []
    yield Table(rows(lambda line: (line.strip(),)), joined=joined)


def _is_csv(sample: str, mark: str) -> bool:
    """Only a spreadsheet quotes whole cells, or leaves some empty beside two that are not."""
    quoted = rf'(?m)^"[^"\n]*"{mark}|{mark}"[^"\n]*"(?:{mark}|$)'
    is_padded = any(mark * 2 in x and mark in x.strip(f"{mark} ") for x in sample.split("\n"))
    return is_padded or bool(re.search(quoted, re.sub(r"\[.*\]|\(.*\)", "", sample)))


def _barred(frame: str, line: str) -> list[str]:
    return list(map(str.strip, line.strip().removeprefix(frame).removesuffix("|").split("|")))


def _separated(mark: str, line: str) -> list[str]:
    if '"' not in line and "'" not in line:
        return list(map(str.strip, line.split(mark)))
    is_short = len(line) < csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        if is_short
        else line.split(mark)
    )
    return [with_quotes_masked(c) if _QUOTES.search(c) else c for c in map(str.strip, cells)]


def _aligned(columns: Sequence[tuple[int, int]], line: str) -> list[str]:
    """Cells between wide gaps. In a row with empty cells, each goes under the nearest column."""
    found, placed = list(_CELL.finditer(line)), {}
    for cell in found if 1 < len(found) < len(columns) < 200 else ():
        distances = [
            min(abs(cell.start() - left), abs(cell.end() - right)) for left, right in columns
        ]
        placed[distances.index(min(distances))] = cell[0]
    if len(placed) == len(found) > 0:
        return [placed.get(place, "") for place in range(len(columns))]
    # A row with a cell too many is as long as a full one if its first cell is empty.
    starts = [left for left, _ in columns[1:3]]
    is_inset = len(found) >= len(columns) > 2 and starts == [cell.start() for cell in found[:2]]
    return [""] * is_inset + [cell[0] for cell in found]


def _spaced(line: str) -> list[str]:
    """Words or listed numbers, with a label such as "Player 3:" as one cell."""
    label, colon, rest = re.sub(r"^(\w+):(?=\w )", r"\1: ", line.strip()).rpartition(": ")
    is_list = re.fullmatch(r"[(\[][\d\s,]*[)\]]", rest)
    rest = rest[1:-1] if is_list else rest
    words = re.split(r",\s*", rest) if (colon or is_list) and "," in rest else rest.split()
    return [label, *words] if colon else words
