"""What the fields of a record mean: by --fields, by a header, or by what the columns hold."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, zip_longest

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.labels import counts_up, kind_of, label_kind, peeled, words_of
from puzzlesat.formats.readers.names import name_in
from puzzlesat.formats.readers.reading import Hints
from puzzlesat.formats.readers.shapes import are_sets, flat, most, recur

Cells = Sequence[Sequence[str]]
# The fields that place a record, from the widest to the narrowest.
KEYS = ("solution", "week", "round", "date", "time", "block", "group")
_FIRST_NAME = re.compile(
    r"(?i)(?:first|given|fore)[ _]?(?:name)?|vo+rnaa?me?|prénom|nombre|nome|imię|имя"
)
_LAST_NAME = re.compile(
    r"(?i)(?:last|family|sur|nach)[ _]?name|"
    r"last|nom|apellidos?|фамилия|cognome|nazwisko|achternaam"
)
_A_GROUP = re.compile(r"[,;|/\[\]{}、]|^\(|\s(?:vs?\.?|-|&)\s+\D|\d vs? \d|\d +\d|  ")
LISTED = re.compile(r"[,;&/]| vs?\.? | - | and |\d[ -]\d")
_NUMBERING = re.compile(r"\d+$|(?<= )[A-Z]$")
_WIDEST_RECORD, _ROWS_LOOKED_AT = 12, 30


def parse_fields(fields: str | Sequence[str]) -> tuple[str, ...]:
    words = [
        str(word).strip() for word in (fields.split(",") if isinstance(fields, str) else fields)
    ]
    roles = tuple("_" if word in ("_", "") else kind_of(word) or "" for word in words)
    for word, role in zip(words, roles, strict=True):
        if role not in ("_", "week", "round", "group", "block", "player"):
            raise InputError(f"unknown field {word!r}; use week, round, group, player or _")
        if role not in ("_", "player") and roles.count(role) > 1:
            raise InputError(f"--fields has {role} twice")
    if "player" not in roles:
        raise InputError("--fields needs a player, as in --fields player,round,group")
    return roles


def name_columns(heads: Sequence[str]) -> list[int]:
    """The columns that together give one name, as "First name" and "Surname" do."""
    first, last = (
        [at for at, h in enumerate(heads) if p.fullmatch(h)] for p in (_FIRST_NAME, _LAST_NAME)
    )
    first = first or [at for at, head in enumerate(heads) if last and head.casefold() == "name"]
    last = last or [at for at, head in enumerate(heads) if first and head.casefold() == "name"]
    return [*first, *last] if len(first) == len(last) == 1 else []


def header_roles(heads: Sequence[str], above: Cells, below: Cells) -> list[str] | None:
    """The role of each column, if this row heads a table of records."""
    if not 2 <= len(heads) <= _WIDEST_RECORD**2:
        return None
    roles = [kind_of(head) or "_" for head in heads]
    roles = [
        "_" if role in KEYS and re.search(r"\d|^\w+ [A-Z]$", head) else role
        for role, head in zip(roles, heads, strict=True)
    ]
    if {*roles} == {"_"} or any(map(str.isdigit, heads)):
        return None
    rows = [cells for cells in below if len(cells) == len(roles) and cells != heads]
    if 2 * len(rows) < max(sum(sum(map(bool, cells)) > 1 for cells in below), 1):
        return None
    if sum(map(bool, map(label_kind, heads))) > 1 or _is_data(heads, roles, [*above, *rows]):
        return None
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    roles = [role if column else "_" for role, column in zip(roles, columns, strict=True)]
    _find_players(roles, heads, columns)
    seats = [columns[at] for at, role in enumerate(roles) if role == "player"]
    is_grouped = len(seats) > 1 or (seats and most(map(LISTED.search, seats[0])))
    is_placed = {"group", "block"} & {*roles} and {"player", "name"} & {*roles}
    are_places = seats and most(label_kind(cell) == "group" for cell in seats[0])
    keys = (columns[at] for at, role in enumerate(roles) if role == "group")
    if any(most(map(LISTED.search, key)) and not recur(key) for key in keys if not seats[1:]):
        return None  # groups stand under that head too, so it is no header of these rows
    return roles if (is_grouped or is_placed) and not are_places else None


def _is_data(heads: Sequence[str], roles: Sequence[str], others: Cells) -> bool:
    """Players may be called Guest or Team 1. Then only a head such as "Round" shows a header."""
    values = {*flat(cells for cells in others if cells != heads and len(cells) == len(heads))}
    named = {head: role for head, role in zip(heads, roles, strict=True) if role != "_"}
    if any(":" in head[:-1] for head in named):
        return True
    if any(role in KEYS and head.isalpha() and head not in values for head, role in named.items()):
        return False
    forms = {_NUMBERING.sub("0", value) for value in values}
    return any(_NUMBERING.sub("0", head) in forms for head in named)


def _find_players(roles: list[str], heads: Sequence[str], columns: Cells) -> None:
    def having(*kinds: str) -> list[int]:
        return [at for at, role in enumerate(roles) if role in kinds and columns[at]]

    def become(places: Sequence[int], role: str) -> None:
        roles[:] = [role if at in places else old for at, old in enumerate(roles)]

    teams, players = having("team"), having("player")
    is_a_group = (
        len(teams) == 1 and players and {*columns[teams[0]]}.isdisjoint(columns[players[0]])
    )
    become(teams, "player" if not is_a_group else "_" if having("group") else "group")
    if parts := name_columns(heads):
        become(having("player"), "_")
        become(parts, "name")
    elif not having("player"):  # a column such as "Match" may hold the players themselves
        lists = [
            at
            for at in having("group", "block")
            if most(_A_GROUP.search(c) or re.search(r"\d-\d", c) for c in columns[at])
        ]
        unknown = having("_") if having("round", "week", "block") else []
        seats = [
            a
            for a in unknown
            if counts_up([heads[b] for b in unknown if heads[a][:-1] == heads[b][:-1]])
        ]
        become(lists[:1] or seats or (unknown[-1:] if having("group", "block") else []), "player")
    for at in having("_"):  # one head may span several seats
        is_full = (
            len(columns[at]) * 2 > len(columns[at - 1])
            and recur(columns[at])
            and len({*columns[at]}) > 1
        )
        roles[at] = (
            "player" if at and not heads[at] and roles[at - 1] == "player" and is_full else "_"
        )
    # "Player ID" beside "Name" is the same seat again, and "Points" is no seat.
    players = having("player")
    named = [at for at in players if most(re.search(r"[^\W\d]", cell) for cell in columns[at])]
    coded = [at for at in named if "id" in words_of(heads[at]) and len(named) == 2]
    become([at for at in players if named and (at not in named or coded == [at])], "_")


def are_single_values(rows: Cells) -> bool:
    """Whether no column holds groups, or labels with more after them."""

    def is_compound(cell: str) -> bool:
        labels, rest = peeled(cell)
        has_more = labels or _A_GROUP.search(rest) or re.match(r"\d+[.)] |[^:]+: |.* .*:$", rest)
        return bool(rest and has_more) or any(label.kind == "group" for label in labels[1:])

    columns = zip_longest(*(row[:_WIDEST_RECORD] for row in rows[:_ROWS_LOOKED_AT]))
    filled = [list(filter(None, column)) for column in columns]
    return not any(2 * sum(map(is_compound, column)) >= len(column) > 1 for column in filled)


def guessed_roles(rows: Cells, hints: Hints) -> Iterator[list[str]]:
    """The roles that the columns may have: of a record for each seat, or for each group."""
    width, first = len(rows[0]), [cells[0] for cells in rows]
    if not 2 < width <= _WIDEST_RECORD or not are_single_values(rows):
        return
    values = [{*map(name_in, column)} - {""} for column in zip(*rows, strict=True)]
    are_numbers = [most(map(str.isdigit, column)) for column in values]
    ways = [[*keys, *["player"] * (width - len(keys))] for keys in (["round"], ["round", "group"])]
    ways += [["player", "player", "round"]] * (width == 3)
    are_alike = len({*are_numbers}) == 1 or all(a & b for a, b in pairwise(values))
    are_labels = any(most(map(label_kind, column)) for column in values)
    are_blocks = are_sets(rows) and are_alike and not are_labels and hints.layout != "records"
    if width in (3, 4) and not are_blocks:
        at = max(range(width), key=lambda at: len(values[at]))
        keys = permutations(("week", "round", "group")[4 - width :])
        if are_numbers[at] or values[at].isdisjoint(flat([*values[:at], *values[at + 1 :]])):
            yield from ([*key[:at], "player", *key[at:]] for key in keys)
    for roles in () if are_blocks else ways:
        seats = [values[at] for at, role in enumerate(roles) if role == "player"]
        if seats[1:] and (all(are_numbers) or all(a & b for a, b in pairwise(seats))):
            yield roles
    is_counted = counts_up(first) and len({*first}) == len(rows) and all(are_numbers)
    is_no_point = (
        not are_blocks or hints.size == width - 1 or len(rows) > len({*flat(values[1:])}) + 1
    )
    if is_counted and is_no_point and are_sets([row[1:] for row in rows]):
        yield ["block", *["player"] * (width - 1)]
