"""The input of Knuth's exact-cover programs DLX1, DLX2 and DLX3, as dlx3.w reads it.

A name has at most 8 characters. An option names an item at most once, and is chosen at most once.
Comments precede the items, since xcover reads no others.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

DLX_VERSION = 1
_LONGEST_NAME = 8


@dataclass
class ExactCover:
    """Items that are not primary are secondary: at most one chosen option has each."""

    primary: dict[str, tuple[int, int]] = field(default_factory=dict)  # the least and most times
    options: list[list[str]] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)  # for each option, if its items do not show it


def dlx_lines(cover: ExactCover, remarks: Iterable[str]) -> Iterator[str]:
    items = dict.fromkeys(chain(cover.primary, *cover.options))
    long = (item for item in items if len(item) > _LONGEST_NAME)
    short = {item: f"i{number}" for number, item in enumerate(long, 1)}
    comments = chain(
        [f"puzzlesat, exact cover, format version {DLX_VERSION}", *remarks],
        (f"item {name}: {item}" for item, name in short.items()),
        (f"option {number}: {words}" for number, words in enumerate(cover.legend, 1)),
    )
    yield from (f"| {re.sub('[^ -~]', '?', comment)}" for comment in comments)
    primary = [_bounds(*times) + short.get(item, item) for item, times in cover.primary.items()]
    secondary = [short.get(item, item) for item in items if item not in cover.primary]
    yield " ".join([*primary, *["|"] * bool(secondary), *secondary])
    yield from (" ".join([short.get(item, item) for item in option]) for option in cover.options)


def _bounds(least: int, most: int) -> str:
    return "" if least == most == 1 else f"{most}|" if least == most else f"{least}:{most}|"
