"""Reads lines of groups into an outline, and enters them in the ledger."""

import re
from collections.abc import Sequence
from functools import lru_cache

from puzzlesat.formats.readers import shapes
from puzzlesat.formats.readers.labels import Label, counts_up, heads_in, label_in, pattern_of
from puzzlesat.formats.readers.layouts.notation import Notation, Shape
from puzzlesat.formats.readers.layouts.outline import Outline
from puzzlesat.formats.readers.layouts.slots import places_in
from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger, doubt_at
from puzzlesat.formats.readers.names import name_in
from puzzlesat.formats.readers.reading import Hints, Unfit
from puzzlesat.formats.readers.shapes import Names, flat, usual
from puzzlesat.formats.readers.syntax.cells import Row, Table, text_of


class OutlineReader:
    """Learns the notation and the players from a table's first rows, and then reads all of it."""

    def __init__(self, table: Table, hints: Hints, ledger: Ledger) -> None:
        self.table, self.hints, self.ledger = table, hints, ledger
        lines = ["\t".join(cells) for _, cells in table.sample if not heads_in(cells)]
        self.notation = notation = Notation(lines, hints, is_headed=len(lines) < len(table.sample))
        rows = [[g for g in notation.parsed(line)[2] if g[1:]] for line in notation.typical]
        self.groups, self.across = flat(rows), usual(map(len, rows))
        is_sound = table.is_short or (shapes.are_even(self.groups) and shapes.are_sets(self.groups))
        if not (self.groups and is_sound):  # a long text of prose ends here
            raise Unfit
        self._regular: set[str] = set()  # the kinds of lines that are always data
        are_triples = notation.players.are_numbers and (notation.size, self.across) == (3, 1)
        self._may_be_dates = are_triples and notation.joiners in ("-", "/")
        self._joint, self._seen = "\0", dict[str, str]()
        self.outline = Outline(ledger, is_punctuated=notation.is_punctuated, is_text=True)
        if notation.players.unmoved and notation.size != hints.size:
            name, mark = notation.players.unmoved
            line = next((number for number, cells in table.sample if name in text_of(cells)), 0)
            fault = "has a place (put a colon after it) or a player who never moves"
            if mark in notation.joiners and notation.size > 2:
                ledger.guesses.append(doubt_at([line], name, fault, BY_PATTERN))
            elif (mark == "-" and notation.size > 2) or hints.size == notation.size + 1:
                ledger.doubt(line, name, fault, BY_PATTERN)

    def read(self) -> Outline:
        outline, rows, size = self.outline, self.outline.rows, self.notation.size
        for line, cells in self.table.rows():
            text = "\t".join(cells)
            # Most lines of a large file hold one group, with a mark and players that we have seen.
            group = tuple(filter(None, map(self._seen.get, fields := text.split(self._joint))))
            if len(group) == len(fields) == size:
                rows.append(row := [group])
                self.ledger.use(line, row)
            elif any(cells):
                self._read_line((line, cells), *self.notation.parsed(text))
            else:
                outline.gaps[len(rows)] += 1
        return outline

    def _read_line(self, row: Row, parts: list[str], shape: Shape, groups: list[Names]) -> None:
        (line, cells), kinds, outline = row, shape.kinds, self.outline
        if kinds not in self._regular:
            if not self._is_data(shape, groups) or (not outline.rows and self._is_above(cells)):
                self._read_other(row, parts, kinds)
                return
            if not shape.strangers and self._is_regular(groups):
                self._regular.add(kinds)
        for label in _labels(parts, kinds, shape.labels) if shape.labels else ():
            outline.mark(label, line)
        has_counters = self._has_columns and kinds[0] == "P" and not groups[0]
        for aside in shape.asides[1:] if has_counters else shape.asides:
            self.ledger.put_aside(line, "".join(parts[aside]).strip(":= "))
        is_one_group = len(groups) == 1 and len(parts) == 2 * len(groups[0]) - 1
        if self._has_seats:
            seats = (name if name in groups[-1] else "" for name in map(name_in, cells))
            outline.seats[len(outline.rows)] = tuple(seats)
        elif is_one_group and kinds in self._regular and len({*parts[1::2]}) == 1:
            self._joint = parts[1]
            self._seen.update(zip(parts[::2], groups[0], strict=True))
        outline.rows.append(self._with_resting(groups, parts, kinds) if "x" in kinds else groups)
        self.ledger.use(line, outline.rows[-1])

    def _is_regular(self, groups: Sequence[Names]) -> bool:
        return [len(group) for group in groups if group[1:]] == [self.notation.size] * self.across

    def _is_data(self, shape: Shape, groups: Sequence[Names]) -> bool:
        kinds, size, players = shape.kinds, self.notation.size, self.notation.players
        known, sizes = kinds.count("P"), [len(group) for group in groups if group[1:]]
        is_regular, at = self._is_regular(groups), len(self.outline.rows)
        if re.match("[^Pw]*G", kinds):
            return known > 0 or is_regular
        if re.match("[^Pw]*R", kinds):
            return (bool(sizes) and known >= shape.strangers) or (is_regular and self.across > 1)
        if sizes and not shape.strangers and {size} < {size, *sizes} <= {*self.hints.sizes}:
            return True  # of another size that the problem allows
        is_next = self.across == 1 and at and not self.outline.gaps[at]
        if is_next and known and not re.search("[wrRDE]", kinds):
            return True  # even a group of another size, or a player who sits out
        if known and not sizes and not re.search("[wrRD]", kinds):  # players who sit out
            is_across = self._has_columns and known == self.across
            return self.notation.has_byes if known == 1 else is_across
        if known > 1 and sizes.count(size) >= max(self.across - 1, 3):
            return True
        if self.across > 1 and len(sizes) == 1 and shape.strangers and not players.are_numbers:
            return False  # such as "1. Ann 9 pts"
        unseated = shape.strangers - sum(kinds[seat] == "w" for seat in shape.seats)
        is_near = (len(sizes) > 1 or self.across == 1) and abs(usual(sizes) - size) < 2
        if unseated > 2 * is_regular or not (size in sizes or (sizes and is_near)):
            return False
        if players.are_numbers or players.letters:
            return known > shape.strangers
        may_be_new = self.across > 1 or known > 0 or not (players.do_recur and self.table.is_short)
        is_new = may_be_new and is_regular and "E" not in kinds
        return is_new or known + (size in sizes) > shape.strangers

    def _is_above(self, cells: Sequence[str]) -> bool:
        """A first line such as "7 3 1" may give sizes, and "1  2  3" may head the groups."""
        text = text_of(cells)
        rest = self.groups[self.groups[0] == tuple(re.findall(r"\d+", text)) :]
        is_group = self.hints.partial or (self.notation.players.letters and tuple(text) in rest)
        if not is_group and re.fullmatch(r"[\d ,()-]+", text) and rest[2:]:
            players = len({*flat(rest)})
            is_whole = shapes.surplus(rest) == 0 or len(flat(rest)) % players == 0
            if is_whole and shapes.are_sizes(text, players, self.notation.size, len(rest)):
                return True
        return bool(self._numbered_heads(cells))

    def _numbered_heads(self, cells: Sequence[str]) -> list[Label]:
        text = "  ".join(cells).strip() if not self.outline.rows else ""
        heads, gaps = re.findall(r"\d+", text), re.split(r"\d+", text)[1:-1]
        are_apart = all(re.search(r"\s\s|\|", gap) for gap in gaps)
        are_apart &= all(len(re.findall(r"\w+", gap)) < 3 for gap in gaps)  # more would be groups
        are_heads = len(heads) == self.across > 1 and are_apart and counts_up(heads)
        return [Label("head", None, head) for head in heads if are_heads]

    def _read_other(self, row: Row, parts: list[str], kinds: str) -> None:
        (line, cells), outline = row, self.outline
        at, text = len(outline.rows), text_of(cells)
        places = places_in(kinds, "[RGDE]")
        labels, is_resting = _labels(parts, kinds, places), "x" in kinds and "P" not in kinds
        is_alone = len(labels) == 1 and not re.search("[Pwx]|E.*r", kinds)
        # One head alone stands over the last of several tables side by side.
        is_head = is_alone and labels[0].family in (h.family for h in outline.heads.get(0, ()))
        is_heading = is_alone or (re.match("[^Pw]*[RGD]", kinds) and labels[0].kind != "time")
        named_heads = heads_in(cells)
        if heads := named_heads or self._numbered_heads(cells) or labels * is_head:
            outline.heads[at] = heads
            self.ledger.labels.add(line)
            if named_heads:  # a row may have run into them
                self.ledger.put_aside(
                    line, text_of([cell for cell in cells[1:] if not label_in(cell)])
                )
        elif is_alone and self._may_be_dates and re.fullmatch(r"[\d/-]+", text):
            self.ledger.doubt(line, text, "may be a group that a spreadsheet took for a date")
        elif self._has_seats and re.match("[^Pw]*G.*w", kinds):
            self.ledger.doubt(line, text, "has a remark, or a player who is in no other round")
        elif is_resting or is_heading:
            for label in labels:
                outline.mark(label, line, text)
            rest = "".join(part for place, part in enumerate(parts) if place not in places)
            if is_resting:
                # They belong to the row above, unless they open a round as the first ones did.
                is_headed = any(marks[-1][0] == at for marks in outline.marks.values())
                is_apart = outline.gaps[at] or at in outline.strays
                is_headed |= self._has_columns and kinds.count("x") > 1
                is_first = not at or is_headed or (is_apart and len(flat(outline.rows[0])) == 1)
                before = [] if is_first else outline.rows.pop()
                outline.rows.append(self._with_resting(before, parts, kinds))
                self.ledger.use(line, self._with_resting([], parts, kinds))
            elif "P" not in kinds:  # else the gate is to judge its words
                self.ledger.labels.add(line)
                self.ledger.put_aside(line, rest.strip(": \t"))
        elif at in outline.heads and sum("P" in cell for cell in kinds.split("\t")) > 2:
            self.ledger.doubt(line, text, "has players under the heads, but is no row")
        else:
            outline.strays.add(at)

    @property
    def _has_seats(self) -> bool:
        return bool(self.outline.heads) and "\t" in self.notation.joiners

    @property
    def _has_columns(self) -> bool:
        return bool(self.outline.heads) and "\t" in self.notation.cuts

    def _with_resting(self, groups: Sequence[Names], parts: list[str], kinds: str) -> list[Names]:
        """In a table, each who sits out keeps the column."""
        row = list(groups)
        for at in places_in(kinds, "x"):
            cell = kinds.count("\t", 0, at) if self._has_columns else len(row)
            row += [()] * (cell + 1 - len(row))
            if row[cell]:
                row.append(())
            row[-1 if row[cell] else cell] = (name_in(parts[at]),)
        return row


def _labels(parts: Sequence[str], kinds: str, places: Sequence[int]) -> list[Label]:
    """The first of each family."""
    labels = [_label(parts[at], kinds[at], index) for index, at in enumerate(places)]
    return list({label.family: label for label in reversed(labels)}.values())[::-1]


@lru_cache(maxsize=1 << 12)
def _label(part: str, kind: str, index: int) -> Label:
    """Fields and words without a number are of a family for each place."""
    text, is_mark = re.sub(r"^(?:[oO]n|at) ", "", part.strip(" :=.()[]#,")), kind in "RGDE"
    family = pattern_of(text) if is_mark and re.search(r"\d", text) else f"field {index}"
    known = label_in(text) if is_mark else None
    return known or Label(family, "date" if kind == "D" else None, text)
