"""Seats the players of records whose fields have known roles."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from puzzlesat.formats.readers.labels import counts_up, label_in, peeled
from puzzlesat.formats.readers.layouts.fields import KEYS, LISTED
from puzzlesat.formats.readers.layouts.groups import group_readings
from puzzlesat.formats.readers.layouts.notation import Notation
from puzzlesat.formats.readers.layouts.outline import outline_of_rounds
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import name_in
from puzzlesat.formats.readers.reading import Hints, Reading
from puzzlesat.formats.readers.shapes import Names, flat, most, recur, usual
from puzzlesat.formats.readers.syntax.cells import Row, Table, text_of

Seating = dict[Names, dict[object, Names]]  # the groups of each round, by their places


class Records:
    def __init__(self, table: Table, roles: Sequence[str], header: Row, hints: Hints) -> None:
        self.table, self.roles, self.header, self.hints = table, roles, header, hints
        rows = (cells for line, cells in table.sample if line > header[0] and cells != header[1])
        self.sample = [cells for cells in rows if len(cells) == len(roles)]
        self._keys = sorted(self._columns(*KEYS), key=lambda at: KEYS.index(roles[at]))
        self._seats = self._columns("player", "name", "bye")
        players, places = self._columns("player"), self._columns("group", "block")
        cells = [cells[at] for cells in self.sample for at in players if cells[at]]
        is_shared = recur(list(map(_getter(self._keys), self.sample))) and "time" not in roles
        has_lists = 4 * sum(map(bool, map(LISTED.search, cells))) > len(cells)
        has_lists |= hints.insists and len(players) == 1 and not (places and is_shared)
        self._notation = notation = Notation(cells, hints, are_cells=True) if has_lists else None
        groups = flat(map(self._groups_in, cells))
        self.players = {*flat(groups)}
        if places and is_shared and not recur(flat(groups)):
            self._notation = notation = None  # one round of names such as "Smith, Jo"
        # Records of one place are one group, unless each is a game.
        are_games = notation and usual(map(len, groups)) > 1
        is_continued = notation and is_shared and "," in notation.joiners
        self._are_seats = bool(places and not players[1:] and (is_continued or not are_games))
        keys = (name_in(cells[at]) for cells in self.sample for at in self._keys[:1])
        self._are_counted = table.delimiter == " " and most(map(str.isdigit, keys))
        self._is_plain = not notation and self._seats == players
        self._times = len(self._keys) - len(places)

    def with_role(self, at: int, role: str) -> "Records":
        roles = [*self.roles[:at], role, *self.roles[at + 1 :]]
        return Records(self.table, roles, self.header, self.hints)

    def readings(self, ledger: Ledger, rows: Iterable[Row] | None = None) -> list[Reading]:
        seating = self._seating(rows or self.table.rows(), ledger)
        rounds = {key: list(places.values()) for key, places in seating.items()}
        kinds = ["week", "round", *(self.roles[at] for at in self._keys)]
        outline = outline_of_rounds(rounds, kinds, ledger)
        shown = ("player" if role in ("name", "bye") else role for role in self.roles)
        manner = f"from records of {','.join(shown).replace('result', '_')}"
        if "block" in self.roles and not outline.marks:
            return [Reading("records", manner, outline.rows, ledger, has_rounds=False)]
        if len(outline.rows) == 1 and not self._keys:  # a list of groups, which may be anything
            outline.rows = [[group] for group in outline.rows[0]]
        readings = group_readings(outline, replace(self.hints, layout=None))
        return [replace(each, layout="records", manner=manner) for each in readings]

    def _columns(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def _groups_in(self, cell: str) -> list[Names]:
        groups = list(filter(None, self._notation.parsed(cell)[2])) if self._notation else []
        return groups or [(name,) for name in [name_in(cell)] if name]

    def _groups_of(self, cells: Names) -> list[Names]:
        """The groups of a record's cells for players, and then one for each who sits out."""
        if self._is_plain:  # for speed: each game of a large table has other cells
            return [group] if (group := tuple(filter(None, map(name_in, cells)))) else []
        by_role = defaultdict(list)
        for at, cell in zip(self._seats, cells, strict=True):
            by_role[self.roles[at]].append(cell)
        groups = flat(map(self._groups_in, by_role["player"] or [" ".join(by_role["name"])]))
        groups = [sum(groups, ())] if groups and by_role["player"][1:] else groups
        return groups + [(n,) for n in map(name_in, ",".join(by_role["bye"]).split(",")) if n]

    def _seating(self, rows: Iterable[Row], ledger: Ledger) -> Seating:
        (start, heads), width, times = self.header, len(self.roles), self._times
        key_of, seats_of = _getter(self._keys), _getter(self._seats)
        tidy = lru_cache(maxsize=4)(lambda key: tuple(map(name_in, key)))  # 1.0 is 1
        groups_of, seating = lru_cache(maxsize=1 << 14)(self._groups_of), Seating()
        end = max(self._seats + [at for at, head in enumerate(heads or self.roles) if head]) + 1
        headings, last, beyond = ("", ""), ("",) * len(self._keys), []
        for line, row in rows:
            cells = row if len(row) == width else [*row, *[""] * width][:width]
            key, groups = tidy(key_of(cells)), groups_of(seats_of(cells))
            if not all(cells):
                key = self._completed(key, last)
                groups = groups if self._is_whole(key, row) else []
            elif key != last and self._are_counted and not key[0].isdigit():
                groups = []  # a line of as many words
            if groups and line > start and row != heads:
                ledger.use(line, groups)
                places, last = seating.setdefault(headings + key[:times], {}), key
                if self._are_seats and key[-1].lower() != "bye":
                    places[key[-1]], groups = places.get(key[-1], ()) + groups[0], groups[1:]
                for group in groups:
                    places[len(places)] = group
                if len(row) > end:
                    beyond += [(line, row, cell) for cell in row[end:] if cell]
            elif line == start or row == heads:
                ledger.labels.add(line)
            elif "".join(row).strip("-"):
                headings = self._headings(headings, (line, row), ledger) or headings
        is_index = len(beyond) > len(self.players) and counts_up([cell for *_, cell in beyond])
        for line, row, cell in () if is_index else beyond:
            if name_in(cell) in self.players or not heads:
                ledger.doubt(line, text_of(row), "has a cell too many")
        named = [n for n in self.players & {*flat(seating.values())} if n[1:] and not n.isdigit()]
        if len(named) == 1 < len({*flat(seating.values())}):
            ledger.doubt(0, named[0], "has a player where a label would be")
        return seating

    def _completed(self, key: Names, above: Names) -> Names:
        """A spreadsheet saves a merged cell in its first row only."""
        sample = self.sample[:99]
        are_merged = (3 * sum(not c[at] for c in sample) >= len(sample) for at in self._keys)
        return tuple(own or old * m for own, old, m in zip(key, above, are_merged, strict=True))

    def _is_whole(self, key: Names, row: Sequence[str]) -> bool:
        needed = self._columns("week", "round") or self._columns("date")
        needed += self._keys[self._times :] * self._are_seats
        filled = list(filter(None, row))
        is_label = (any(row[:1]) and label_in(text_of(row))) or (
            len(filled) == 1 and self._seats[1:]
        )
        is_keyed = all(cell for cell, at in zip(key, self._keys, strict=True) if at in needed)
        return is_keyed and not (is_label and len(filled) < 3)

    def _headings(self, above: tuple[str, str], row: Row, ledger: Ledger) -> tuple[str, str] | None:
        """The week and the round from here on, if the row names one."""
        labels, rest = peeled(text_of(row[1]))
        found = {label.kind: label.text for label in labels}
        is_numbered = re.fullmatch(r"\D+ \d+", above[1]) or self._columns("round", "date")
        if "date" in found and not (rest or is_numbered):
            found.setdefault("round", found["date"])
        if not found.keys() & {"week", "round"} or (rest and sum(map(bool, row[1])) > 1):
            return None
        ledger.labels.add(row[0])
        ledger.put_aside(row[0], rest)
        return found.get("week", above[0]), found.get("round", above[1])


def _getter(places: Sequence[int]) -> Callable[[Sequence[str]], Names]:
    if len(places) > 1:
        return itemgetter(*places)
    return (lambda cells: (cells[places[0]],)) if places else lambda _: ()
