"""How a file writes its groups, and any line of it taken apart accordingly."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from puzzlesat.formats.readers.layouts.separators import separators_of
from puzzlesat.formats.readers.layouts.slots import STRENGTH, Players, mark_in, places_in, slots_in
from puzzlesat.formats.readers.names import name_in, unmasked
from puzzlesat.formats.readers.reading import Hints
from puzzlesat.formats.readers.shapes import Names, are_even, flat, most, nearly_all, usual
from puzzlesat.formats.readers.syntax.lexer import Lexer

_BARS = ")(G|\t;"
_CUTS = (")(", "G", "|", "\t", ";", "1234", "234", "34", "4", ",", "/", "-", ":", "s", "&")
_RESTING = re.compile(r"B(?:[.,&1-4]|[Pw](?![v-]))*|(?:[Pw]&){0,30}[Pw]b")
_LINES_LOOKED_AT = 99


class Shape(NamedTuple):
    """All lines of the same kinds have one shape."""

    kinds: str
    seats: list[int]
    groups: list[slice]  # of the seats; an empty cell of a table is an empty group
    labels: list[int]  # all before the first seat, a round or a date, and the last field
    asides: list[slice]
    strangers: int  # unknown fields, but for those in a slot that is never a seat


class Notation:
    def __init__(
        self, lines: Sequence[str], hints: Hints, are_cells: bool = False, is_headed: bool = False
    ) -> None:
        marks, (self.typical, _, _, are_numbers, points) = separators_of(lines, hints, are_cells)
        self._lexer, text = Lexer(marks, "\n".join(lines)), "\n".join(self.typical)
        # Numbers that are padded on the left are as far apart as their right ends.
        self._is_padded = are_numbers and "  " in text and not re.search(r"\d \d\b", text)
        self._kind_of, self._shape = _kinds_by(bool), lru_cache(maxsize=1 << 12)(self._shaped)
        lexed = [(parts, _kinds(*kinds)) for parts, *kinds in map(self._lexed, self.typical)]
        rest = {*lines} - {*self.typical}
        others = [self._lexed(line)[0][::2] for line in lines[:_LINES_LOOKED_AT] if line in rest]
        self.players = Players(lexed, flat(others), are_numbers, points, hints)
        alone = [self._alone(line) if line in rest else [] for line in lines[:_LINES_LOOKED_AT]]
        # Lone players stand among the groups, but those of a roster one under another.
        lone = [at for at, names in enumerate(alone) if any(map(self.players.knows, names))]
        self.has_byes = len(lone) > 1 and most(b - a > 1 for a, b in pairwise(lone))
        self._kind_of, self.joiners = _kinds_by(self.players.knows), self.players.joiner
        typical = [_kinds(*self._lexed(line)[1:]) for line in self.typical[:_LINES_LOOKED_AT]]
        rows = ["".join(mark_in(k[a:b]) for a, b in pairwise(self._seats(k))) for k in typical]
        common = {mark for mark in STRENGTH if 3 * sum(mark in row for row in rows) > len(rows)}
        spelt = ("\t", 0, self.players.length) if self.players.letters else None
        cut, self._counters, self.size = spelt or _cut(rows, common, are_numbers, is_headed)
        if "v" in common and self.size == 2 * (hints.size or 0) > 2:  # each side is a group
            cut, self.size = f"{cut}v", self.size // 2
        self.joiners = "".join(common - {*cut}) or self.joiners
        self.cuts = cut + "".join(bar for bar in _BARS if bar not in common)
        self.is_punctuated = bool(common - {*"1234"} or "(" in "".join(typical))

    def parsed(self, line: str) -> tuple[list[str], Shape, list[Names]]:
        """The fields and marks of a line, their shape, and its groups."""
        parts, fields, marks = self._lexed(line)
        shape = self._shape(fields, marks)
        names = tuple([name_in(parts[at]) for at in shape.seats])
        if self.players.letters:
            words = (word for group in shape.groups for word in names[group] or [""])
            return parts, shape, [tuple(unmasked(word)) for word in words]
        return parts, shape, [names[group] for group in shape.groups]

    def _lexed(self, line: str) -> tuple[list[str], str, str]:
        line = re.sub(r" (?= \d\b)", "", line) if self._is_padded else line
        parts = self._lexer.split(line)
        return parts, "".join(map(self._kind_of, parts[::2])), self._lexer.kinds(parts[1::2], line)

    def _alone(self, line: str) -> list[str]:
        """Who may sit out: by a word that says so, or alone in a line or a cell."""
        parts, *lexed = self._lexed(line)
        kinds = _kinds(*lexed)
        places = places_in(kinds, "x" if re.search(r"P[^\t]*P", kinds) else "[xP]")
        return [name_in(parts[at]) for at in places]

    def _seats(self, kinds: str) -> list[int]:
        """The known players, and strangers that are joined to a neighbour as players are."""
        slots = (found for found in slots_in(kinds) if found[1] not in self.players.asides)
        joined = {at for at, slot in slots if {*self.joiners} & {*slot[:2]}}
        return [at for at, kind in enumerate(kinds) if kind == "P" or at in joined]

    def _shaped(self, fields: str, marks: str) -> Shape:
        seats = self._seats(kinds := _kinds(fields, marks))
        glue = [kinds[before:at] for before, at in pairwise([0, *seats])]
        starts = [at for at, between in enumerate(glue) if not at or mark_in(between) in self.cuts]
        groups: list[slice] = []
        for start, end in pairwise([*starts, len(seats)]):
            empty = glue[start].count("\t") - bool(start) if "\t" in self.cuts else 0
            is_counter = end == start + 1 <= self._counters < len(seats)
            groups += [*[slice(0)] * empty, slice(0) if is_counter else slice(start, end)]
        taken = {*flat(map(seats.__getitem__, groups))}
        rest = "".join("P" if at in taken else k.replace("P", "w") for at, k in enumerate(kinds))
        found = re.finditer(r"([RD]|w$)|[GEw]", rest)
        labels = [label.start() for label in found if label[1] or label.start() < rest.find("P")]
        asides = [slice(*aside.span()) for aside in re.finditer("E|[wr](?:[^PxRGD]*[wr])?", rest)]
        others = [slot for at, slot in slots_in(kinds) if kinds[at] == "w"]
        return Shape(kinds, seats, groups, labels, asides, len({*others} - self.players.asides))


def _kinds_by(is_player: Callable[[str], bool]) -> Callable[[str], str]:
    def kind_of(field: str) -> str:
        name = name_in(field)
        return "." if not name.strip("*.()[]") else "P" if is_player(name) else "w"

    return cache(kind_of)


def _kinds(fields: str, marks: str) -> str:
    kinds = "".join(flat(zip(fields, marks, strict=False))) + fields[-1]
    kinds = re.sub(r",\.(?=(?:,\.)*\|)", "..", kinds)  # empty seats end their group
    return _RESTING.sub(lambda found: found[0].replace("P", "x").replace("w", "r"), kinds)


def _cut(
    rows: Sequence[str], common: set[str], are_numbers: bool, is_headed: bool
) -> tuple[str, int, int]:
    """The first marks that leave few players alone; the counters before the groups; their size.

    Each row has the marks between the seats of a line.
    """
    for cut in (cut for cut in _CUTS if common & {*cut}):
        sizes = [[len(run) + 1 for run in re.split(f"[{re.escape(cut)}]", row)] for row in rows]
        counters = 0
        while are_numbers and nearly_all(row[counters:-1][:1] == [1] for row in sizes):
            counters += 1
        groups = [" " * size for row in sizes for size in row[counters:] if size > 1]
        alone = sum(row[counters:].count(1) for row in sizes)
        is_within = 2 * alone > len(groups) or most(row[0] == row[-1] == 1 for row in sizes)
        is_within &= not (is_headed and cut == "\t" and len(groups) > len(rows))
        are_several = most(len(row) - row.count(1) > 1 for row in sizes)
        is_telling = are_several or cut[0] in _BARS or (counters and cut[0] in "234:")
        if is_telling and not is_within and (cut[0] not in "1234" or are_even(groups)):
            return cut, counters, usual(map(len, groups))
    return "", 0, usual(map(len, rows)) + 1
