"""A list of players' names: one a line, or a column of a table."""

import csv
import io
import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from puzzlesat.errors import HeadcountError, InputError
from puzzlesat.files import PathLike, display_name
from puzzlesat.formats.formula_guard import unguarded
from puzzlesat.formats.readers.labels import kind_of, words_of
from puzzlesat.formats.readers.layouts.fields import name_columns
from puzzlesat.formats.readers.ledger import excerpt
from puzzlesat.formats.readers.limits import LONGEST_NAME
from puzzlesat.formats.readers.names import unprintable_in
from puzzlesat.formats.readers.shapes import flat, most, usual
from puzzlesat.formats.readers.syntax.cells import Row, text_of
from puzzlesat.formats.readers.syntax.plain import RULING
from puzzlesat.formats.readers.syntax.source import contents
from puzzlesat.formats.readers.vocabulary import NO_VALUE, ROSTER_WORDS, TOTAL
from puzzlesat.verifier.places import counted, listed

Names = dict[str, int]  # each with its line

_MOST_BYTES = 1_000_000
_ROWS_ABOVE_A_HEADER = 20
_LIST_MARK = re.compile(r"^(?:[-*•–](?: \[[ x]\])?|\d+[.)])\s+(?=\S)|^\d+[.)](?=[^\W\d])")
_NO_NAME = re.compile(r".*@.*\..*|[\W\d]+")


def read_roster(path: PathLike, count: int | None = None, column: str | None = None) -> list[str]:
    """The names in a file, of which there must be `count` if it is given. Logs what it read.

    `column` is the head or the number of the column of names; several are joined by commas.
    """
    file, found = display_name(path), contents(path, _MOST_BYTES)
    try:
        sheets = {"": _table(found, column)} if isinstance(found, str) else found
        tables = {title: [row for row in rows if any(row[1])] for title, rows in sheets.items()}
        title, names = _sheet_of_names(tables, count, column)
    except (InputError, csv.Error) as error:
        raise InputError(f"{file}: {error}") from None
    if not names:
        raise InputError(f"{file} has no names")
    first, last, taken = next(iter(names)), next(reversed(names)), {*names.values()}
    read = f"{counted(len(names), 'name')}, from {first!r} to {last!r}"
    if count is not None and len(names) != count:
        raise HeadcountError(f"{file} has {read}, but there are {count:,} players")
    skipped = [f"line {n} {excerpt(text_of(c))}" for n, c in tables[title] if n not in taken]
    skipped += [f"the sheet {other!r}" for other in tables if other != title and tables[other]]
    rest = f"; skipped {listed(skipped)}" if skipped else ""
    logging.getLogger("puzzlesat").info("%s: read %s%s", file, read, rest)
    return list(names)


def _sheet_of_names(
    tables: dict[str, list[Row]], count: int | None, column: str | None
) -> tuple[str, Names]:
    """The one sheet of names. Others may hold notes, or the same names again."""
    titles = sorted(tables, key=lambda t: (_header(tables[t], column) is None, not tables[t]))
    found = {title: _names(tables[title], count, column) for title in titles[:1]}
    for title in titles[1:]:
        with suppress(InputError):
            names = _names(tables[title], count, column)
            if len(names) > 1 and most(name.count(" ") < 3 for name in names):
                found[title] = names
    fitting = {title: names for title, names in found.items() if len(names) == count} or found
    if len({*map(frozenset, fitting.values())}) > 1:
        raise InputError(f"the sheets {listed(map(repr, fitting))} list names; keep one of them")
    return next(iter(fitting.items()), ("", {}))


def _table(text: str, column: str | None) -> list[Row]:
    """The cells of a text; or its lines, if it is a plain list."""
    text, unheaded = RULING.sub("", text), []
    for delimiter in filter(text.__contains__, "\t;|,、，"):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        split = ((reader.line_num, [cell.strip("* \t\xa0") for cell in cells]) for cells in reader)
        rows: list[Row] = [row for row in split if any(row[1])]
        wide, at = [cells for _, cells in rows if _filled(cells) > 1], _header(rows, column)
        # "Smith, Jo" is one name, unless a header or a cell that is no name says otherwise.
        are_names = delimiter == "," and ", " in text and most(len(cells) < 3 for cells in wide)
        if at is not None and _filled(rows[at][1]) > 1:
            return rows
        if are_names and not any(map(_NO_NAME.fullmatch, flat(wide))):
            continue
        if 2 * len(wide) > len(rows) or (wide and wide[0] is rows[-1][1] and len(rows) < 3):
            unheaded.append(rows)
    if unheaded:
        return unheaded[0]
    # A spreadsheet pads a row with its empty cells, and quotes a cell that holds a comma.
    lines = (line.strip().strip(",;|\t ") for line in text.split("\n"))
    quoted = re.compile(r'^"((?:[^"]|""){0,999})"$')
    return [(n, [quoted.sub(lambda m: m[1].replace('""', '"'), x)]) for n, x in enumerate(lines, 1)]


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _is_head(cell: str) -> bool:
    return kind_of(cell) in ("player", "team") and not re.search(r"\d|\b[A-Z]$", cell)


def _is_name(cell: str) -> bool:
    return _is_head(cell) and words_of(cell) in (["name"], ["names"], ["full", "name"])


def _header(rows: Sequence[Row], column: str | None) -> int | None:
    """The place of the row that heads a table's columns. A title may stand above it."""
    wide = [at for at, (_, cells) in enumerate(rows) if _filled(cells) > 1]
    for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        is_told = column and not column.isdigit() and column.casefold() in map(str.casefold, cells)
        if is_told or (any(map(_is_name, cells)) and (at in wide[:3] or at < 2)):
            return at
    for at in (at for at in wide[:2] if rows[at + 1 :] and 2 * len(wide) > len(rows) - at):
        cells, below = rows[at][1], [rows[other][1] for other in wide if other > at]
        heads = sum(_is_head(c) or ROSTER_WORDS >= {*words_of(c)} != set() for c in cells)
        # In words that we do not know, a header is the only row without a number in some column.
        columns = zip(cells, *below, strict=False) if below[1:] else ()
        is_unlike = any(
            _is_worded(top) and not any(map(_is_worded, c)) and all(c) for top, *c in columns
        )
        is_new = not any(map(_is_head, flat(below))) or any(map(_is_head, cells))
        if (
            name_columns(cells)
            or is_unlike
            or (
                heads
                and is_new
                and _filled(cells) >= _filled(rows[at + 1][1]) - 1
                and all(map(_is_worded, filter(None, cells[1:])))
            )
        ):
            return at
    return None


def _is_worded(cell: str) -> bool:
    return not re.search(r"\d|@.*\.", cell)


def _names(rows: Sequence[Row], count: int | None, column: str | None) -> Names:
    if not rows:
        return {}
    at, is_list = _header(rows, column), usual(_filled(cells) for _, cells in rows[-9:]) == 1
    wide = [row for row in rows if _filled(row[1]) > 1]
    if at is None and not column and wide == [rows[-1]] and len(rows) < 3:  # all on one line
        line, cells = rows[-1]
        names = (re.sub(r"^(?:.*: +|(?:and|&) )|(?<=\w\w\w)\.$", "", c) for c in cells if c)
        return _checked([(line, part) for name in names for part in [name]])
    if is_list and at is None and not wide[1:]:
        entries = [(line, text_of(cells)) for line, cells in rows]
        is_plain = len(entries) == count and not any(_is_no_name(x) for _, x in entries)
        # Someone may be called Guest, so a list of the right length has no title.
        return _checked(_unmarked(entries if is_plain else _without_titles(entries, count)))
    if at is None and column and len(wide) - 1 == count:
        at = rows.index(wide[0])  # a header in words that we do not know
    heads = () if at is None else rows[at][1]
    body = rows[rows.index(wide[0]) if at is None else at + 1 :]
    if at is None and body != rows and not _is_a_title(rows[0], body[0]):
        body = rows  # the first names only lack their other cells
    body = [row for row in body if row[1] != heads and not any(map(TOTAL.fullmatch, row[1][:3]))]
    filled = sorted(
        {place for _, cells in (*body, (0, heads)) for place, c in enumerate(cells) if c}
    )
    columns = {p: [cells[p] if p < len(cells) else "" for _, cells in body] for p in filled}
    titles = {p: heads[p] if p < len(heads) else "" for p in filled}
    if not (places := _told(column, titles) if column else _likely(titles, columns)):
        offer = listed(repr(title) if title else p + 1 for p, title in titles.items())
        trouble = f"it has no column {column!r}" if column else "its column of names is unclear"
        raise InputError(f"{trouble}; choose with --name-column from {offer}")
    parts = zip(*(columns[p] for p in places), strict=True)
    entries = [(line, " ".join(part).strip()) for (line, _), part in zip(body, parts, strict=True)]
    # Below the names, numbers alone are sums or rows that wait for a name.
    while entries and not entries[-1][1] and _NO_NAME.fullmatch(text_of(body[len(entries) - 1][1])):
        entries.pop()
    if len(filled) == 1 and len(entries) != count:
        _refuse_headings(entries)
    return _checked(_unmarked(entries))


def _is_a_title(row: Row, below: Row) -> bool:
    return below[0] > row[0] + 1 or not (
        row[1][0]
        and text_of(row[1]).istitle()
        and _is_worded(row[1][0])
        and ROSTER_WORDS.isdisjoint(words_of(row[1][0]))
    )


def _is_no_name(text: str) -> bool:
    return bool(TOTAL.fullmatch(text) or re.search(r"^#+ |:$", text))


def _without_titles(entries: list[tuple[int, str]], count: int | None) -> list[tuple[int, str]]:
    """A title stands first, and is set off from the names or written unlike all of them."""
    entries = [entry for entry in entries if not TOTAL.fullmatch(entry[1])]
    while entries[2:] and len(entries) != count:
        (line, top), *rest = entries
        names, words = [name for _, name in rest[min(len(rest) // 2, 3) :]], words_of(top)
        is_set_off = (
            rest[0][0] > line + 1 and rest[-1][0] - rest[-2][0] == 1 == rest[1][0] - rest[0][0]
        )
        signs = (
            r"^(?![-*•–] |\d+[.)])",
            r"(?<!^)\d(?![.)])",
            r"(?<!\S)[a-zà-ÿ]\w+$",
            r"\S+(?: \S+){4}",
        )
        is_unlike = any(
            re.search(s, top) and not any(re.search(s, x) for x in names) for s in signs[:1]
        ) or any(
            re.search(s, top) and not any(re.search(s, x) for _, x in rest[1:]) for s in signs[1:]
        )
        is_named = (
            _is_head(top)
            or _is_head(rest[0][1])
            or (
                not ROSTER_WORDS.isdisjoint(words)
                and all(ROSTER_WORDS.isdisjoint(words_of(x)) for x in names)
            )
        )
        if not (_is_no_name(top) or is_set_off or is_unlike or is_named):
            break
        entries = rest
    if len(entries) != count:
        _refuse_headings(entries)
    return entries


def _refuse_headings(entries: Sequence[tuple[int, str]]) -> None:
    are_marked = most(_LIST_MARK.match(text) for _, text in entries)
    for (above, _), (line, text) in pairwise(entries):
        is_apart = line > above + 1 and (
            _is_head(text) or (are_marked and not _LIST_MARK.match(text))
        )
        if is_apart or _is_no_name(text):
            raise InputError(f"line {line} is a heading or a remark below names; take it out")


def _unmarked(entries: Sequence[tuple[int, str]]) -> Sequence[tuple[int, str]]:
    are_marked = most(_LIST_MARK.match(text) for _, text in entries)
    return [(line, _LIST_MARK.sub("", text)) for line, text in entries] if are_marked else entries


def _checked(entries: Sequence[tuple[int, str]]) -> Names:
    names = Names()
    for line, text in entries:
        if not (name := re.sub(" +", " ", unguarded(text))):
            raise InputError(f"line {line} has no name")
        if NO_VALUE.search(name):
            raise InputError(f"line {line} has an error or a formula without its value: {name}")
        if bad := unprintable_in(name):
            raise InputError(f"line {line} has the control character U+{ord(bad[0]):04X}")
        if len(name) > LONGEST_NAME:
            raise InputError(f"line {line} is past the limit of {LONGEST_NAME} characters")
        if name in names:
            raise InputError(f"lines {names[name]} and {line} both name {name!r}")
        names[name] = line
    return names


def _told(column: str, titles: dict[int, str]) -> list[int]:
    place = {str(p + 1): p for p in titles} | {t.casefold(): p for p, t in titles.items() if t}
    words = [column.casefold()] if column.casefold() in place else column.casefold().split(",")
    return [place[w.strip()] for w in words] if all(w.strip() in place for w in words) else []


def _likely(titles: dict[int, str], columns: dict[int, list[str]]) -> list[int]:
    """In order: first and last names, a column "Name", one of players, the only one of words."""
    worded = [p for p, cells in columns.items() if not most(map(_NO_NAME.fullmatch, cells))]
    named = [p for p in worded if _is_head(titles[p]) and "id" not in words_of(titles[p])]
    plain = [p for p in named if _is_name(titles[p])]
    people = [p for p in named if kind_of(titles[p]) == "player"]
    is_bare = all(
        _NO_NAME.fullmatch(c[0] or "0") for p, c in columns.items() if c and p not in worded
    )
    ways = [list(columns), plain, people, named, worded if is_bare else []]
    parts = name_columns([titles.get(p, "") for p in range(max(titles, default=0) + 1)])
    return parts or next((places for places in ways if len(places) == 1), [])
