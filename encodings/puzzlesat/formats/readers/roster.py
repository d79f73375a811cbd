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
from puzzlesat.formats.readers.shapes import flat, most
from puzzlesat.formats.readers.syntax.cells import Row, text_of
from puzzlesat.formats.readers.syntax.markup import unescaped
from puzzlesat.formats.readers.syntax.plain import RULING
from puzzlesat.formats.readers.syntax.source import contents
from puzzlesat.formats.readers.vocabulary import NO_VALUE, ROSTER_WORDS, TOTAL
from puzzlesat.verifier.places import counted, listed

Names = dict[str, int]  # each with its line
Entries = Sequence[tuple[int, str]]

_MOST_BYTES = 1_000_000
_ROWS_ABOVE_A_HEADER = 20
_LIST_MARK = re.compile(r"^(?:[-*•–](?: \[[ x]\])?|\d+[.)])\s+(?=\S)|^\d+[.)](?=[^\W\d])")
_NO_NAME = re.compile(r".*@.*\..*|[\W\d]+")
_FIGURE = re.compile(r"[\d\s.,$€£%-]*")
_HEADING = re.compile(r"^#+ |:$")
# Of a title, if no name shows them: a date, a last word in small letters, many words.
_SIGNS = [*map(re.compile, (r"\d{4}|\d[./]\d", r" [a-zà-ÿ]\w+$", r"\S+(?: \S+){4}"))]


def read_roster(path: PathLike, count: int | None = None, column: str | None = None) -> list[str]:
    """The names in a file, of which there must be `count` if it is given. Logs what it read.

    `column` is the head or the number of the column of names; several are joined by commas.
    """
    file, found = display_name(path), contents(path, _MOST_BYTES)
    try:
        sheets = {"": _table(unescaped(found), column)} if isinstance(found, str) else found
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


def _is_worded(cell: str) -> bool:
    return not re.search(r"\d|@.*\.", cell)


def _header(rows: Sequence[Row], column: str | None) -> int | None:
    """The place of the row that heads a table's columns. A title may stand above it."""
    wide = [at for at, (_, cells) in enumerate(rows) if _filled(cells) > 1]
    for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        is_told = column and not column.isdigit() and column.casefold() in map(str.casefold, cells)
        if is_told or (any(map(_is_name, cells)) and (at in wide[:3] or at < 2)):
            return at
    for at in (at for at in wide[:2] if 2 * len(wide) > len(rows) - at > 1):
        cells = rows[at][1]
        below = [rows[other][1] for other in wide if other > at and rows[other][1] != cells]
        # A word such as "Captain" heads a column only if its like does not fill it.
        are_known = any(map(_is_known, cells)) and not any(map(_is_known, flat(below)))
        are_known &= all(map(_is_worded, cells[1:]))
        # In words that we do not know, a header is the only row without a number in some column.
        columns = zip(cells, *below, strict=False) if below[1:] else ()
        is_unlike = any(c[0] and [*map(_is_worded, c)] == [1] + [0] * len(below) for c in columns)
        if name_columns(cells) or are_known or is_unlike:
            return at
    return None


def _is_known(cell: str) -> bool:
    return _is_head(cell) or ROSTER_WORDS >= {*words_of(cell)} > set()


def _names(rows: Sequence[Row], count: int | None, column: str | None) -> Names:
    rows = list(rows)
    while rows[1:] and _is_total(rows[-1][1], rows[-2][1]):
        rows.pop()
    at, wide = _header(rows, column), [row for row in rows if _filled(row[1]) > 1]
    if at is None and not column and wide == rows[-1:] and 0 < len(rows) < 3:  # all on one line
        line, cells = rows[-1]
        return _checked([(line, re.sub(r"^.*: +|^(?:and|&) ", "", c)) for c in cells if c])
    if at is None and not wide:
        return _checked(_without_titles([(line, text_of(cells)) for line, cells in rows], count))
    if at is None and column and len(wide) - 1 == count:
        at = rows.index(wide[0])  # a header in words that we do not know
    heads = () if at is None else rows[at][1]
    if at is None:  # a lone cell is a title, or a name that lacks its other cells
        above = rows.index(wide[0])
        is_title = above and not all(c[0] and c[0].istitle() for _, c in rows[:above])
        body = rows[above:] if is_title or wide[0][0] > rows[0][0] + above else rows
    else:
        body = [row for row in rows[at + 1 :] if row[1] != heads]
    filled = sorted({p for _, cells in (*body, (0, heads)) for p, c in enumerate(cells) if c})
    columns = {p: [cells[p] if p < len(cells) else "" for _, cells in body] for p in filled}
    titles = {p: heads[p] if p < len(heads) else "" for p in filled}
    if not (places := _told(column, titles) if column else _likely(titles, columns)):
        offer = listed(repr(title) if title else p + 1 for p, title in titles.items())
        trouble = f"it has no column {column!r}" if column else "its column of names is unclear"
        raise InputError(f"{trouble}; choose with --name-column from {offer}")
    parts = zip(*(columns[p] for p in places), strict=True)
    entries = [(line, " ".join(part).strip()) for (line, _), part in zip(body, parts, strict=True)]
    return _checked(_without_headings(entries, count))


def _is_total(cells: Sequence[str], above: Sequence[str]) -> bool:
    """Below names, figures alone are sums too, or a row that waits for its name."""
    if words := [cell for cell in cells if not _FIGURE.fullmatch(cell)]:
        return bool(TOTAL.fullmatch(words[0]))
    return not (cells[0] and all(map(_FIGURE.fullmatch, above)))


def _without_titles(entries: Entries, count: int | None) -> Entries:
    """A title stands first, and is set off from the names or written unlike all of them."""
    while entries[2:]:
        (line, top), *rest = entries
        names, words = [name for _, name in rest], {*words_of(top)}
        is_sure = _HEADING.search(top) or (
            all(map(_LIST_MARK.match, names[-2:])) and not _LIST_MARK.match(top)
        )
        is_set_off = rest[0][0] > line + 1 and most(b[0] == a[0] + 1 for a, b in pairwise(rest))
        is_unlike = any(
            sign.search(top) and not any(map(sign.search, names[1:])) for sign in _SIGNS
        )
        is_named = words & ROSTER_WORDS and ROSTER_WORDS.isdisjoint(flat(map(words_of, names[1:])))
        is_likely = is_set_off or is_unlike or is_named or _is_head(top) or _is_head(names[0])
        # Someone may be called Guest, so a list of the right length keeps its first line.
        if not (is_sure or (is_likely and len(entries) != count)):
            break
        entries = rest
    return _without_headings(entries, count)


def _without_headings(entries: Entries, count: int | None) -> Entries:
    """The names without their list marks. Those above a heading may or may not be meant."""
    are_marked = most(_LIST_MARK.match(text) for _, text in entries)
    for (above, _), (line, text) in pairwise(entries):
        is_other = _is_head(text) or (are_marked and not _LIST_MARK.match(text))
        is_likely = (is_other and line > above + 1) or TOTAL.fullmatch(text)
        if _HEADING.search(text) or (is_likely and len(entries) != count):
            raise InputError(f"line {line} is a heading or a remark below names; take it out")
    return [(line, _LIST_MARK.sub("", text)) for line, text in entries] if are_marked else entries


def _checked(entries: Entries) -> Names:
    names = Names()
    for line, text in entries:
        if not (name := re.sub("[ \xa0\u2000-\u200a\u202f]+", " ", unguarded(text))):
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
