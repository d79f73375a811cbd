"""The lines that --lines selects."""

import re
from collections.abc import Collection
from itertools import groupby

from puzzlesat.errors import InputError

_RANGE = re.compile(r"(?=.*\d)(\d{0,9})(?:([-–:])(\d{0,9}))?")


def selected(text: str, lines: str) -> str:
    """The text with all other lines emptied, so that each keeps its number."""
    rows, ranges = text.split("\n"), []
    for piece in str(lines).replace(" ", "").split(","):
        found = _RANGE.fullmatch(piece)
        start = int(found[1] or 1) if found else 0
        end = int(found[3] or max(len(rows), start)) if found and found[2] else start
        if not 0 < start <= end:
            raise InputError(f"--lines takes ranges such as 5-20 or 1-3,7-, and not {piece!r}")
        ranges.append(slice(start - 1, end))
    kept = [""] * len(rows)
    for span in ranges:
        kept[span] = rows[span]
    return "\n".join(kept)


def all_but(text: str, unwanted: Collection[int], before: str) -> str:
    """The value of --lines that leaves these lines out too; `before` has no line left out."""
    pairs = enumerate(zip(text.split("\n"), before.split("\n"), strict=False), 1)
    filled = [(n, bool(now) and n not in unwanted) for n, (now, was) in pairs if was.strip()]
    runs = [[n for n, _ in run] for is_kept, run in groupby(filled, lambda x: x[1]) if is_kept]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
