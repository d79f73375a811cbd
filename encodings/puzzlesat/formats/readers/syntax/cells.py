"""The neutral forms of a file: rows of cells with their lines, and nested lists."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS

# The number of a line and its cells. A blank line or a ruling has none.
Row = tuple[int, Sequence[str]]
# A name, None, or a list, tuple or dictionary of trees.
Tree = Any
CONTAINERS = (list, tuple, dict)
# No input holds these. One ends a line within a cell; the other fills a line that is no row.
BREAK, VOID = "\x1e", "\x1f"
_LEAST_FOR_A_ROW = 6  # so that a sample of short rows stays small


@dataclass
class Table:
    """Rows of cells. They are split anew on each pass, so that large files stay small in memory."""

    rows: Callable[[], Iterable[Row]]
    delimiter: str = ""
    is_csv: bool = False
    joined: Sequence[int] = ()  # the lines that are part of the row above

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Table":
        return cls(lambda: rows)

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows that hold anything: at least three, however long they are."""
        rows, characters = [], 0
        for row in (row for row in self.rows() if any(row[1])):
            rows.append(row)
            characters += len(text_of(row[1])) + _LEAST_FOR_A_ROW
            if characters > SAMPLE_CHARACTERS and len(rows) > 2:
                break
        return rows

    @cached_property
    def is_short(self) -> bool:
        """Whether the sample is all of the table."""
        return sum(len(text_of(c)) + _LEAST_FOR_A_ROW for _, c in self.sample) <= SAMPLE_CHARACTERS

    @cached_property
    def is_wide(self) -> bool:
        """Whether the delimiter is in most rows, or splits several into more than two cells."""
        widths = [len(cells) for _, cells in self.sample]
        return 2 * widths.count(1) <= len(widths) or sum(width > 2 for width in widths) > 3


def rejoined(text: str) -> str:
    """The text without the NULs that stand for line ends. Later lines keep their numbers."""
    return re.sub(r"\0.*", lambda m: m[0].replace("\0", "") + f"\n{VOID}" * m[0].count("\0"), text)


def text_of(cells: Sequence[str]) -> str:
    return " ".join(filter(None, cells))


def depth(tree: Tree) -> int:
    """The levels of nesting, by the first, the middle and the last item of each list."""
    if not isinstance(tree, CONTAINERS):
        return 0
    if isinstance(tree, dict):
        return 1 + max(map(depth, tree.values()), default=0)
    if len(tree) < 4 and {*map(type, tree)} == {str}:  # as most groups are
        return 1
    places = {0, len(tree) // 2, len(tree) - 1} if tree else ()
    return 1 + max((depth(tree[place]) for place in places), default=0)
