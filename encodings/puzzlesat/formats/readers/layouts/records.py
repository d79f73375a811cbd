"""Tables with a record for each seat or each group, whose fields say where it belongs."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from puzzlesat.formats.readers.labels import (
    ROUND_KINDS,
    counts_up,
    heads_in,
    kind_of,
    label_in,
    label_kind,
)
from puzzlesat.formats.readers.layouts.fields import guessed_roles, header_roles
from puzzlesat.formats.readers.layouts.groups import group_readings
from puzzlesat.formats.readers.layouts.outline import outline_of_rounds
from puzzlesat.formats.readers.layouts.seating import Records
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import name_in, unmasked
from puzzlesat.formats.readers.reading import Hints, Reading, Unfit
from puzzlesat.formats.readers.shapes import Fit, Names, are_even, fit, flat, most, recur, usual
from puzzlesat.formats.readers.syntax.cells import Row, Table, text_of

_ROWS_ABOVE_A_HEADER = 20


def stated_records(table: Table, hints: Hints, ledger: Ledger) -> list[Reading]:
    """The records that --fields or a header describes."""
    if hints.fields:
        header, body = _header_and_body(table)
        if len(hints.fields) not in (usual(map(len, body)), _width(body)):
            raise Unfit(f"found no records of {len(hints.fields)} fields")
        return Records(table, hints.fields, header, hints).readings(ledger)
    rows = [cells for _, cells in table.sample]
    for at, (line, heads) in enumerate(table.sample[:_ROWS_ABOVE_A_HEADER]):
        if heads[1:] and heads_in(heads):
            break  # rounds or groups have a column each
        below = rows[at + 1 : at + 4]  # R and pandas give their index no head
        has_index = {*map(len, below)} == {len(heads) + 1} and counts_up([c[0] for c in below])
        heads = ["", *heads] if has_index else heads
        if re.search(r"\t|\w[,;]\w" if table.delimiter == " " else r"\t|^\[", text_of(heads)):
            continue  # these are pieces of other cells
        if roles := header_roles(heads, rows[:at], rows[at + 1 :]):
            return _with_unknown_heads(Records(table, roles, (line, heads), hints), ledger)
        kinds = {label_in(head) or kind_of(head) for head in heads if head}
        is_over_them = most(len(cells) <= len(heads) for cells in rows[at + 1 :])  # or else a title
        if is_over_them and kinds - {"player"} in ({"round", "group"}, {"week", "group"}):
            fault = "found no column of players under the heads" + f" on line {line}" * (line > 0)
            raise Unfit(f"{fault}; fill it in, or name the columns with --fields")
    raise Unfit


def _with_unknown_heads(records: Records, ledger: Ledger) -> list[Reading]:
    """A column under a head that we do not know may hold the rounds, or one more seat."""
    line, heads = records.header
    for at, head in enumerate(heads[: len(records.roles)]):
        values = {name_in(cells[at]) for cells in records.sample} - {""}
        if records.roles[at] not in ("_", "result") or not (values and head):
            continue
        lacks_rounds = {*records.roles}.isdisjoint(ROUND_KINDS) and len(values) > 1
        if lacks_rounds and _fits(as_rounds := records.with_role(at, "round")):
            records = as_rounds
            continue
        ledger.notes.append(f"skipped the column {unmasked(head)!r}")
        is_copied = most(c.count(c[at]) > 1 for c in records.sample if c[at])  # as a winner is
        if (
            len(values & records.players) > 1
            and not is_copied
            and _fits(records.with_role(at, "player"))
        ):
            ledger.doubt(line, head, "heads a column of players", "name the columns with --fields")
    return records.readings(ledger)


def guessed_records(table: Table, hints: Hints, ledger: Ledger) -> list[Reading]:
    """The readings of a narrow table without known heads whose rounds seat nearly everyone."""
    header, body = _header_and_body(table)
    width = _width(body)
    whole = [[*c, *[""] * (width - len(c))] for c in body if max(width - 3, 2) < len(c) <= width]
    is_headed = any(heads_in(cells) for _, cells in table.sample[:_ROWS_ABOVE_A_HEADER])
    if is_headed or 4 * len(whole) < 3 * max(len(body), 4):
        raise Unfit
    found: list[Reading] = []
    for roles in guessed_roles(whole, hints):
        if "round" in roles and label_kind(whole[-1][roles.index("round")]) == "group":
            continue
        records = Records(table, roles, header, hints)
        if not (found and roles.count("player") > 1) and ("block" in roles or _fits(records)):
            found += records.readings(ledger.copy())
    if not found:
        raise Unfit
    return found


def _width(rows: Sequence[Sequence[str]]) -> int:
    """Of the records with the largest groups, since those of smaller ones may end sooner."""
    widths = Counter(map(len, rows))
    common = [width for width, times in widths.items() if times > max(len(rows) // 8, 1)]
    return max(common, default=usual(widths.elements()))


def _fits(records: Records) -> bool:
    rounds = records.readings(Ledger(), records.table.sample)[0].rounds
    return fit(rounds) >= Fit.CLOSE and are_even(flat(rounds)) and usual(map(len, flat(rounds))) > 1


def _header_and_body(table: Table) -> tuple[Row, list[Sequence[str]]]:
    """A header is a first row of words that never recur, in a table whose cells do."""
    (line, top), *rows = [row for row in table.sample if sum(map(bool, row[1])) > 1] or [(0, ())]
    body = [cells for _, cells in rows]
    below = [*filter(None, flat(cells for cells in body if cells != top or not kind_of(top[0])))]
    are_words = not any(name_in(cell).isdigit() or label_in(cell) for cell in top)
    if are_words and recur(below) and {*top}.isdisjoint(below):
        return (line, top), [cells for cells in body if cells != top]
    return (0, ()), [top, *body]


def meeting_records(atoms: Sequence[Row], hints: Hints, ledger: Ledger) -> list[Reading]:
    """Atoms such as meet(P,Q,R). Players who disagree on their group come out doubled."""
    whole = [list(cells) for _, cells in atoms if len(cells) == 3]
    for line, cells in (atom for atom in atoms if len(atom[1]) != 3):
        ledger.doubt(line, text_of(cells), "is not a whole record")

    for line, _ in atoms:
        ledger.use(line)

    def strangeness(at: int) -> tuple[bool, bool, int]:
        """The round is first or last. The players are alike and differ, and outnumber it."""
        rounds, one, other = ([cells[i] for cells in whole] for i in (at, 1, 2 - at))
        return {*one}.isdisjoint(other), any(map(str.__eq__, one, other)), len({*rounds})

    told = [at for at, role in enumerate(hints.fields) if role != "player"]
    at = told[0] if told else min(2, 0, key=strangeness)
    met: dict[Names, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for cells in whole:
        partners = met[(cells.pop(at),)]
        for player in cells:
            partners[player].update(cells)
    rounds = {key: sorted({tuple(sorted(g)) for g in met[key].values()}) for key in met}
    [reading] = group_readings(outline_of_rounds(rounds, ["round"], ledger), Hints())
    return [replace(reading, layout="records", manner="from pairs that meet")]
