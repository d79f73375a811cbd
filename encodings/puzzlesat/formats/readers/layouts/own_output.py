"""Designs exactly as `writers` prints them, so that no name can be taken for anything else."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from puzzlesat.formats.formula_guard import unguarded
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import masked
from puzzlesat.formats.readers.reading import Division, Reading
from puzzlesat.formats.readers.shapes import Names, flat
from puzzlesat.formats.writers import PLAIN_NAME

_CSV_HEADER = re.compile(r"(?:solution,)?((?:week,)?round,group|block),player\n")
_LINE = re.compile(
    r"(?:#+ )?(?P<heading>Solution|Week) \d+|# (?!\w+ \d+:?$).*|[| -]*"
    r"|(?P<kind>Round|  Day|Block) +(?P<number>\d+): (?P<text>.*)"
    r"|\| (?P<head>Round|Block) \| (?:Group 1 \|(?! *\|).*|Players \|)"
    r"|\| (?P<row>\d+) \| (?P<cells>.*) \|"
)
# The labels of a solution, a week and a round, and that round's groups. Blocks have no round.
_Round = tuple[str, str, str, list[Names]]


def own_readings(text: str) -> list[Reading]:
    """A reading of each solution, or none at all if any line is not as we write it."""
    solutions: dict[str, dict[str, dict[str, list[Names]]]] = defaultdict(lambda: defaultdict(dict))
    header = _CSV_HEADER.match(text)
    try:
        for solution, week, round, groups in _csv_rounds(text) if header else _rounds(text):
            solutions[solution][week].setdefault(round, []).extend(groups)
    except (ValueError, csv.Error):
        return []
    readings = []
    for weeks in solutions.values():
        rounds, labels = flat(map(dict.values, weeks.values())), flat(weeks.values())
        starts = [0, *accumulate(map(len, weeks.values()))][:-1]
        parts = [Division(starts, list(weeks), "week")] if len(weeks) > 1 else []
        layout, manner = ("rows", "as rows") if all(labels) else ("blocks", "")
        if header:
            layout, manner = "records", f"from records of {header[1]},player"
        readings.append(
            Reading(layout, manner, rounds, Ledger(is_tree=True), labels, parts, all(labels))
        )
    return readings


def _csv_rounds(text: str) -> Iterator[_Round]:
    rows = filter(None, csv.reader(io.StringIO(text), strict=True))
    *heads, _, _ = next(rows)
    name_in = cache(lambda cell: masked(unguarded(cell.strip())))
    rounds: dict[Names, dict[int, Names]] = defaultdict(dict)
    for *keys, group, cell in rows:
        groups = rounds[tuple(keys)]
        groups[int(group)] = (*groups.get(int(group), ()), name_in(cell))
    for place, groups in rounds.items():
        labels = {head: f"{head} {int(key)}" for head, key in zip(heads, place, strict=True)}
        if not all(map(all, groups.values())) or any(key != str(int(key)) for key in place):
            raise ValueError
        yield (
            labels.get("solution", ""),
            labels.get("week", ""),
            labels.get("round", ""),
            [*groups.values()],
        )


def _rounds(text: str) -> Iterator[_Round]:
    """Each line of our text and Markdown."""
    place, kind, last, name_in = {"Solution": "", "Week": ""}, "", 0, cache(_name_in)
    for line in map(_LINE.fullmatch, map(str.rstrip, io.StringIO(text))):
        if not line or (place.get(line["heading"]) and not last):
            raise ValueError
        kind = line["kind"] or line["head"] or kind
        if line["heading"]:
            place, last = place | {"Week": "", line["heading"]: line[0].lstrip("# ")}, 0
        elif number := line["number"] or line["row"]:
            body = line["text"] or re.sub(r"\\(.)", r"\1", line["cells"] or "")
            if int(number) != (last := last + 1) or not (
                kind and re.fullmatch(r".*,.*|[\d |]+", body)
            ):
                raise ValueError
            cells = re.sub(
                r'"(?:[^"\\]|\\.)*"', lambda name: f"\0{masked(json.loads(name[0]))}", body
            )
            groups = [
                tuple(map(name_in, c.split(", " if "," in body else None)))
                for c in cells.split(" | ")
            ]
            yield (
                place["Solution"],
                place["Week"],
                f"{kind.strip()} {number}" * (kind != "Block"),
                groups,
            )
    if not last:
        raise ValueError


def _name_in(piece: str) -> str:
    if not (PLAIN_NAME.fullmatch(piece) or re.fullmatch("\0[^ ]+", piece)):
        raise ValueError
    return piece[1:] if piece[0] == "\0" else masked(piece)
