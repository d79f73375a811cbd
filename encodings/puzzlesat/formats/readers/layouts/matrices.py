"""Tables with a line for each player, whose cells give a group, an opponent or an incidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from puzzlesat.formats.readers import shapes
from puzzlesat.formats.readers.labels import (
    ROUND_KINDS,
    as_round,
    counts_up,
    heads_in,
    kind_of,
    label_kind,
    number_in,
)
from puzzlesat.formats.readers.layouts.fields import Cells, are_single_values, name_columns
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import likeness, name_in, unmasked
from puzzlesat.formats.readers.reading import Hints, Reading, Unfit
from puzzlesat.formats.readers.shapes import Fit, Names, Rounds, flat, most, nearly_all, usual
from puzzlesat.formats.readers.syntax.cells import Table, text_of

_INCIDENT, _NOT_INCIDENT = (
    {"1", "x", "X", "*", "•", "true", "True"},
    {"0", ".", "", "false", "False"},
)
_SIDE = re.compile(r"^(?:@ ?|at |vs?\.? )| ?\([HAWB]\)$")
_WIDEST_RECORD = 8


class _Grid(NamedTuple):
    """The cells of a matrix, and the heads of its columns and rows where it has them."""

    heads: Sequence[str]
    names: Sequence[str]
    cells: Cells

    def turned(self) -> "_Grid":
        return _Grid(self.names, self.heads, list(zip(*self.cells, strict=True)))

    def players(self) -> Sequence[str]:
        return self.names or [str(number + 1) for number in range(len(self.cells))]


def matrix_readings(table: Table, hints: Hints, ledger: Ledger) -> list[Reading]:
    sample = [cells for _, row in table.sample if sum(map(bool, cells := _spread(row))) > 1]
    width, inner = usual(map(len, sample)), flat(filter(None, cells[1:]) for cells in sample[1:])
    is_headed = any(map(label_kind, flat(sample[:1])))
    are_pairs = most(re.search(r"\d[:-]\d", cell) for cell in inner)
    is_square = width > _WIDEST_RECORD and most(len(cells) == width for cells in sample)
    is_likely = is_headed or (shapes.recur(inner) and (table.is_short or is_square))
    if len(sample) < 2 or are_pairs or not is_likely or not are_single_values(sample):
        raise Unfit
    grid = _grid(table, width, ledger)
    has_rounds = any(head.kind in ROUND_KINDS for head in heads_in(sample[0]))
    for layout in (_incidence, _by_players, _cross_table, *[_blocks_in_columns] * (not has_rounds)):
        if (reading := layout(grid, hints, ledger)) and hints.allow(reading.layout):
            return [reading]
    raise Unfit


def _spread(cells: Sequence[str]) -> Sequence[str]:
    """A list of numbers after a name, or a long word of digits, has a cell for each."""
    if len(cells) == 2 and cells[0] and re.fullmatch(r"[(\[]?\d+(?:(?:, ?| )\d+)+[)\]]?", cells[1]):
        return [cells[0], *re.findall(r"\d+", cells[1])]
    is_run = 0 < len(cells) <= 2 and re.fullmatch(r"[01.]{4,}|\d[\da-z]{6,}", cells[-1])
    return [*cells[:-1], *cells[-1]] if is_run else cells


def _grid(table: Table, width: int, ledger: Ledger) -> _Grid:
    rows = [(line, _spread(cells)) for line, cells in table.rows() if any(cells)]
    fills = [sum(map(bool, cells)) for _, cells in rows]
    least = max(1, usual(fills) // 2)
    inside = [at for at, (_, c) in enumerate(rows) if abs(len(c) - width) < 2 and fills[at] > least]
    if len(inside) < 2:
        raise Unfit
    start, end, values = inside[0], inside[-1] + 1, {*flat(rows[at][1][1:] for at in inside[1:])}
    for line, cells in rows[end : end + 1]:  # a last row that was cut short is still a row
        is_row = cells[-1] in values - {""} or re.fullmatch(r"[A-Z]\w+|\d+", text_of(cells))
        end += bool(is_row) and line == rows[end - 1][0] + 1
    if rows[end - 1][1][0].casefold() in ("total", "totals", "sum"):
        end -= 1
    rows = rows[start:end]
    for line, _ in rows:
        ledger.use(line)
    header: Sequence[str] = ()
    if _is_header(top := rows[0][1], [cells[0] for _, cells in rows[1:]], values, width):
        header = [*[""] * (width - len(top)), *top][:width]
        # pandas puts the name of its index on a line of its own.
        rows = [(n, c) for n, c in rows if c != top and (any(c[1:]) or not kind_of(c[0]))]
    if any(label_kind(text_of(c)) for _, c in rows if sum(map(bool, c)) < _WIDEST_RECORD):
        raise Unfit  # rounds one under another
    for line, cells in rows:
        if any(cells[width:]) or sum(map(bool, cells)) < 2:
            fault = "has too many cells" if any(cells[width:]) else "has only one cell"
            ledger.doubt(line, text_of(cells), fault)
    if 4 * len(ledger.doubts) > len(rows) > 4:
        raise Unfit  # records of unequal groups
    clean = cache(name_in)
    padded = ([*map(clean, cells[:width]), *[""] * (width - len(cells))] for _, cells in rows)
    return _with_names(header, list(zip(*padded, strict=True)), ledger)


def _is_header(top: Sequence[str], stub: Sequence[str], values: set[str], width: int) -> bool:
    heads = list(filter(None, top))
    if (shapes.recur(heads) and all(head.isdigit() or len(head) == 1 for head in top)) or (
        label_kind(top[0]) and top[0] in stub
    ):
        return False
    has_corner = not top[0] or len(top) < width or bool(kind_of(top[0]) and not label_kind(top[0]))
    is_stub = top[0] and (top[0][-1].isdigit() or top[0] in values)
    is_headed = has_corner and len({*heads}) == len(heads) and not is_stub
    if is_headed or not most(cell in values for cell in heads[1:]):
        return True
    return not top[0].isdigit() and counts_up(heads[1:]) and counts_up(stub)


def _with_names(header: Sequence[str], columns: Cells, ledger: Ledger) -> _Grid:
    """The matrix proper, without its columns of names and of notes."""
    filled = [at for at, column in enumerate(columns) if any(column)]
    distinct = [at for at in filled if nearly_all(n == 1 for n in Counter(columns[at]).values())]
    are_rounds = header and kind_of(header[0]) in ROUND_KINDS and counts_up(columns[0])
    if are_rounds and not label_kind(header[0]) and not heads_in(header):
        rounds = [f"round {number_in(cell)}" for cell in columns[0]]
        names = [header[at] for at in filled[1:]]
        return _Grid(rounds, names, [columns[at] for at in filled[1:]]).turned()
    body = [at for at in filled if header and label_kind(header[at]) in ROUND_KINDS]
    if not body:
        body = list(filled)
        while body[1:] and body[0] in distinct:
            column, is_first = columns[body[0]], body == filled
            is_foreign = {*column}.isdisjoint(flat(columns[at] for at in body[1:][-99:]))
            are_words = not most(map(str.isdigit, column))
            is_counter = len(column) > 3 and counts_up(column)
            may_be_names = header or are_words or is_foreign or is_counter
            if not ((are_words and is_foreign) or (is_first and may_be_names)):
                break
            del body[0]
    if not body:
        raise Unfit
    kinds = dict(enumerate(map(kind_of, header)))
    stubs = sorted(
        {*distinct} - {*body},
        key=lambda at: (kinds.get(at) not in ("player", "team"), columns[at][0].isdigit(), at),
    )
    taken = name_columns(header) or stubs[:1]
    others = (header[at] for at in filled if header and at not in (*body, *taken))
    ledger.notes += [f"skipped the column {unmasked(head)!r}" for head in others if head]
    names = [
        " ".join(parts).strip(": ") or "(no name)"
        for parts in zip(*(columns[at] for at in taken), strict=True)
    ]
    heads = [header[at] for at in body if header]
    return _Grid(names, heads, [columns[at] for at in body]).turned()


def _incidence(grid: _Grid, hints: Hints, ledger: Ledger) -> Reading | None:
    values = Counter(flat(grid.cells))
    if len(values) > 8:
        return None
    odd = [v for v in values.elements() if v not in _INCIDENT and v not in _NOT_INCIDENT]
    if len(odd) > 1 or most(label_kind(head) in ROUND_KINDS for head in grid.heads):
        return None
    # Players are the rows, unless there are more rows: a design has as many blocks as points.
    if len(grid.cells) > len(grid.cells[0]) or most(map(label_kind, grid.names)):
        grid = grid.turned()
    pairs = (zip(grid.players(), column, strict=True) for column in grid.turned().cells)
    blocks = [tuple(player for player, cell in block if cell in _INCIDENT) for block in pairs]
    if not hints.layout and not (
        all(blocks) and nearly_all(len(b) == usual(map(len, blocks)) for b in blocks)
    ):
        return None
    odd += [""] if values[""] and values["0"] else []
    for value in odd:
        ledger.doubt(0, value, "has a cell that is neither 0 nor 1", "correct it")
    return Reading("incidence", "from an incidence matrix", [blocks], ledger, has_rounds=False)


def _by_players(grid: _Grid, hints: Hints, ledger: Ledger) -> Reading | None:
    for layout, way in (("player-rows", grid), ("player-columns", grid.turned())):
        marked = most(label_kind(head) in ROUND_KINDS for head in way.heads)
        is_told, is_tall = hints.layout == layout, 1 < len(way.cells[0]) <= len(way.cells)
        is_likely = (marked or is_tall) and not most(map(label_kind, way.names))
        is_likely &= marked or not {*map(kind_of, way.heads)} >= {"round", "group"}  # of records
        if not hints.allow(layout) or not (is_likely or is_told):
            continue
        players, columns = way.players(), way.turned().cells
        manner, labels = f"with a {layout[7:-1]} for each player", list(map(as_round, way.heads))
        if way.names and (pairings := _opponents(players, columns)):
            return Reading(layout, f"{manner}'s opponents", pairings, ledger, labels)
        seatings = [_seating(players, column) for column in columns]
        rounds = [list(map(tuple, seating.values())) for seating in seatings]
        are_groups = usual(map(len, flat(rounds))) > 1 and most(len(gs) > 1 for gs in rounds)
        # In a list of groups no line repeats a value; a player soon returns to a group's label.
        are_named = way.names and not most(map(str.isdigit, way.names))
        returns = are_named or not shapes.are_sets(way.cells)
        is_alike = nearly_all(len(seating.keys() ^ seatings[0].keys()) < 2 for seating in seatings)
        is_regular = returns and is_alike and shapes.are_even(flat(rounds))
        if is_told or (are_groups and ((marked and way.names) or is_regular)):
            return Reading(layout, manner, rounds, ledger, labels)
    return None


def _seating(players: Sequence[str], labels: Sequence[str]) -> dict[str, list[str]]:
    keys = {label: likeness(label) if len(label) > 1 else label for label in {*labels}}
    resting = {
        label for label, key in keys.items() if kind_of(key) == "bye" or key in ("out", "off")
    }
    groups = defaultdict(list)
    for player, label in zip(players, labels, strict=True):
        if label:
            groups[f"bye {player}" if label in resting else keys[label]].append(player)
    return groups


def _opponents(players: Sequence[str], columns: Cells) -> Rounds | None:
    """The pairs, if most players are their opponents' opponents. Others then play twice."""
    bare = {c: "" if kind_of(c) == "bye" else _SIDE.sub("", c) for c in {*flat(columns)}}
    rounds: list[list[Names]] = []
    for cells in columns:
        pairs = zip(players, map(bare.__getitem__, cells), strict=True)
        games = ((a,) if b in ("", a) else (a, b) for a, b in pairs)
        rounds.append(list({frozenset(game): game for game in games}.values()))
        if len(rounds) > 2 and len(rounds[0]) == len(rounds[-1]) == len(players):
            return None
    seats = len(players) * len(columns)
    return rounds if len({*players}) == len(players) and 4 * len(flat(rounds)) < 3 * seats else None


def _cross_table(grid: _Grid, hints: Hints, ledger: Ledger) -> Reading | None:
    """Each cell gives the round in which two players meet. Rows that disagree double a player."""
    players = grid.names
    if len(players) < 4 or list(players) != list(map(name_in, grid.heads)):
        return None
    rounds: dict[str, dict[frozenset[str], Names]] = defaultdict(dict)
    for player, row, column in zip(players, grid.cells, grid.turned().cells, strict=True):
        labels = [own or mirrored for own, mirrored in zip(row, column, strict=True)]
        for label, others in _seating(players, labels).items():
            if (group := tuple(dict.fromkeys([player, *others]))) != (player,):
                rounds[label].setdefault(frozenset(group), group)
    groups = [list(found.values()) for found in rounds.values()]
    if shapes.fit(groups) < Fit.LOOSE:
        raise Unfit("the cells of its cross table are not the rounds in which the players meet")
    return Reading("player-rows", "from a cross table", groups, ledger, [*map(as_round, rounds)])


def _blocks_in_columns(grid: _Grid, hints: Hints, ledger: Ledger) -> Reading | None:
    """A few long rows whose columns, by their number, are a whole system: as handbooks print it."""
    if grid.names or hints.partial or not 2 < len(grid.cells) < len(grid.cells[0]):
        return None
    blocks = [tuple(filter(None, column)) for column in grid.turned().cells]
    is_told = (hints.form, hints.size) == ("blocks", len(grid.cells))
    if not is_told and (hints.form or shapes.surplus(blocks)):
        return None
    return Reading("columns", "as columns", [blocks], ledger, has_rounds=False)
