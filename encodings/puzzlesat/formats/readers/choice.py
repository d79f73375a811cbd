"""The order of precedence among syntaxes and layouts, and the refusal of a tie.

The first layout that applies wins. No layout looks at who meets whom; only when one offers
several readings are their verdicts compared, and if these differ none is given.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from puzzlesat.errors import InputError
from puzzlesat.formats.readers import shapes
from puzzlesat.formats.readers.assembly import FoundDesign, assembled
from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.labels import heads_in
from puzzlesat.formats.readers.layouts import groups, matrices, pattern, records, trees
from puzzlesat.formats.readers.layouts.lines import OutlineReader
from puzzlesat.formats.readers.layouts.spans import with_whole_groups
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.leftovers import left_over
from puzzlesat.formats.readers.names import masked, with_quotes_masked
from puzzlesat.formats.readers.plausibility import check_seating, check_shape
from puzzlesat.formats.readers.reading import Hints, Reading, Unfit
from puzzlesat.formats.readers.shapes import flat
from puzzlesat.formats.readers.syntax import delimiters, facts, nested, plain
from puzzlesat.formats.readers.syntax.cells import Table, Tree, depth
from puzzlesat.formats.readers.vocabulary import NO_VALUE, NOBODY

Attempts = Iterator[Callable[[], list[Reading]]]


class NoDesignError(InputError):
    """No layout applies at all."""


def designs_in(entry: Entry, hints: Hints) -> list[FoundDesign]:
    """A word such as NA is an empty seat only if it fills no seat like a player."""
    if (error := NO_VALUE.search(entry.text)) and not hints.insists:
        ledger, line = Ledger(), entry.line_of(error[0])
        ledger.doubt(line, error[0], "has an error or a formula without its value")
        ledger.refuse_doubts()
    words, unsure = [], []
    for word in sorted(w for w in NOBODY if w[1:] and w in entry.text):
        text = re.sub(rf"(?<![\w/#]){word}(?![\w/])", masked(word), entry.text)
        with suppress(InputError):
            first, *_ = _first_readings(seated := replace(entry, text=text), hints)
            if word == "null" and first.ledger.is_tree:
                continue
            if (is_player := _is_a_player(word, first, hints)) is None:
                unsure.append((word, seated))
            words += [word] * (not is_player and masked(word) in flat(flat(first.rounds)))
            entry = seated if is_player else entry
    try:
        found = settled(_first_readings(entry, hints), hints, entry)
    except InputError:
        if not unsure:
            raise
        return settled(_first_readings(seated := unsure[0][1], hints), hints, seated)
    ledger = found[0].ledger
    ledger.notes += [f"took {word!r} for an empty seat" for word in words]
    ledger.notes += filter(None, [entry.skipped])
    for word, seated in unsure:
        other = assembled(_first_readings(seated, hints)[0], hints, seated)[0]
        if _are_valid(other, hints) != _are_valid(found, hints):
            way = "give the number of players with --as, as in --as event:11"
            ledger.doubt(entry.line_of(word), word, "has a player or an empty seat", way)
    ledger.refuse_doubts()
    return found


def _is_a_player(word: str, reading: Reading, hints: Hints) -> bool | None:
    """None if it has a seat in each round as a player has, but always the last, as padding has."""
    name, groups = masked(word), flat(reading.rounds)
    seats, own = Counter(flat(groups)), [group for group in groups if name in group]
    if hints.roster or not own:
        return bool(own) and word in hints.roster
    if reading.has_rounds:
        is_regular = shapes.most(flat(groups).count(name) == 1 for groups in reading.rounds[:99])
    else:
        is_regular = shapes.are_sets(own) and seats[name] < 2 * shapes.usual(seats.values())
    if not is_regular or any(group[-1] != name for group in own):
        return is_regular
    return len(seats) <= hints.players if hints.players and not hints.partial else None


def _first_readings(entry: Entry, hints: Hints) -> list[Reading]:
    if hints.pattern:
        return pattern.pattern_readings(hints.pattern, entry.text, entry.first_line, hints)
    if re.match(r"(?s)\s*(?:<\?xml|<(\w+)[^>]*>\s*<.*</\1>\s*$)", entry.text):
        raise InputError("it is XML, which is not read; save it as JSON or CSV")
    reason = ""
    for attempt in _attempts(entry, hints):
        try:
            check_shape((readings := attempt())[0], hints)
            check_seating(readings[0], hints)
            if reason and not readings[0].has_rounds and shapes.surplus(readings[0].rounds[0]):
                continue  # any rows would pass for part of a design
            return readings
        except Unfit as unfit:
            reason = reason or str(unfit)
    if reason:
        raise InputError(reason)
    if hints.layout:
        raise NoDesignError(f"found no design in the layout {hints.layout}")
    sizes = "" if hints.problem or hints.partial else "the sizes with --as, "
    raise NoDesignError(
        "found no rounds or blocks of recurring players; if they are there, "
        f"give {sizes}the lines with --lines, or the form with --layout or --pattern"
    )


def settled(readings: Sequence[Reading], hints: Hints, entry: Entry) -> list[FoundDesign]:
    """The designs of the first reading, unless another that fits as well has another verdict."""
    first, *others = (option for reading in readings for option in assembled(reading, hints, entry))
    if first[0].ledger.guesses and not _are_valid(first, hints):
        first[0].ledger.doubts += first[0].ledger.guesses
    first[0].ledger.refuse_doubts()
    for other in others:
        offers = {_are_valid(each, hints): _offer(each) for each in (first, other)}
        if len(offers) > 1:
            both = f"valid as {offers[True]}, and invalid as {offers[False]}"
            raise InputError(f"two readings fit: it is {both}")
    return first


def _are_valid(option: Sequence[FoundDesign], hints: Hints) -> bool:
    return all(found.is_valid(hints) for found in option)


def _offer(option: Sequence[FoundDesign]) -> str:
    each = f"{len(option)} solutions of " if len(option) > 1 else ""
    flag = "--fields" if option[0].layout == "records" else f"--layout {option[0].layout}"
    return f"{each}{option[0].read_as} ({flag})"


def _attempts(entry: Entry, hints: Hints) -> Attempts:
    """A text is read without its comments; then, as output is often pasted into one, with them."""
    if (tree := entry.tree or nested.parse_json(entry.text)) is not None:
        if tree is not entry.tree:  # the other parsers keep to the limit themselves
            nested.check_nesting(tree)
        yield from _of_tree(tree, hints, Ledger())
        if hints.partial and isinstance(tree, list) and depth(tree) == 1:  # a single group
            yield from _of_tree([tree], hints, Ledger())
    else:
        for text in plain.versions(entry.text):
            yield from _of_text(text, entry.first_line, hints, Ledger())


def _of_text(text: str, first: int, hints: Hints, ledger: Ledger) -> Attempts:
    """In order: atoms, YAML, nested brackets, a variable a line, plain lines."""
    if predicate := facts.predicate_of(text, hints.fields):
        atoms = facts.atom_rows(text.split("\n"), first, predicate, own := ledger.copy())
        are_pairs = facts.MEETING.search(predicate) and hints.fields.count("player") != 1
        if are_pairs and len(atoms[0][1]) == 3:
            yield partial(records.meeting_records, atoms, hints, own)
        if len(own.doubts) < 3:
            yield from _of_tables([Table.of(atoms)], hints, own)
    if (tree := nested.parse_yaml(text)) is not None:
        yield from _of_tree(
            tree, hints, replace(ledger.copy(), bracketed=nested.lines_in(text, first))
        )
    text = nested.with_ranges_listed(text)
    if any(bracket in text for bracket in "([{"):
        found = list(nested.expressions(quiet := with_quotes_masked(text), first))
        if (tree := nested.deepest(quiet, found, first, own := ledger.copy())) is not None:
            yield from _of_tree(tree, hints, own)
            is_amid_text = own.asides or any(left_over(quiet.split("\n"), first, own))
            if dict in (type(tree), *map(type, tree)) and not is_amid_text:
                return  # as plain lines, its keys and values would be run together
        text = nested.with_lists_on_one_line(quiet, found) or text
    tables = list(delimiters.tables(text, first))
    ledger.joined.update(tables[-1].joined)
    if rows := facts.variable_rows(tables[-1], own := ledger.copy()):
        yield from _of_tables([Table.of(rows)], hints, own)
    labelled = plain.with_margin_labelled(text)
    of_groups = [] if labelled == text else list(delimiters.tables(labelled, first))
    yield from _of_tables(tables, hints, ledger, of_groups)


def _of_tree(tree: Tree, hints: Hints, ledger: Ledger) -> Attempts:
    for form in trees.tree_forms(tree, ledger):
        if isinstance(form, Table):
            yield from _of_tables([form], hints, ledger)
        elif not hints.fields and hints.allow("rows", "columns", "blocks"):
            yield partial(groups.group_readings, form, hints)


def _of_tables(
    tables: Sequence[Table], hints: Hints, ledger: Ledger, of_groups: Sequence[Table] = ()
) -> Attempts:
    """In order: records under a header, a matrix, records without a header, groups.

    The tables are one text at each of its delimiters; the last has a cell for each line. Groups
    are read from `of_groups`, if that is given.
    """
    if hints.allow("records"):
        yield from (partial(records.stated_records, t, hints, ledger.copy()) for t in tables)
    if hints.fields:
        return
    wide = _wide(tables)
    if hints.allow("player-rows", "player-columns", "incidence", "columns"):
        spaced = wide[-1:] if wide[0].delimiter == "," else []  # as in "Ann: 1, 2, 1"
        for table in (wide[0], *spaced):
            yield partial(matrices.matrix_readings, table, hints, ledger.copy())
    if hints.allow("records"):
        yield partial(records.guessed_records, wide[0], hints, ledger.copy())
    if hints.allow("rows", "columns", "blocks") and tables[0].delimiter != "list":
        tables, wide = (of_groups, _wide(of_groups)) if of_groups else (tables, wide)
        headed = list(filter(_has_heads, wide))
        table = headed[0] if headed else wide[0] if wide[0].is_csv else tables[-1]
        yield partial(_groups, table, hints, ledger.copy())


def _wide(tables: Sequence[Table]) -> Sequence[Table]:
    return [table for table in tables if table.is_wide] or tables[-2:]


def _has_heads(table: Table) -> bool:
    return table.delimiter != " " and any(c[1:] and heads_in(c) for _, c in table.sample[:9])


def _groups(table: Table, hints: Hints, ledger: Ledger) -> list[Reading]:
    outline = OutlineReader(with_whole_groups(table, ledger), hints, ledger).read()
    first, *_ = readings = groups.group_readings(outline, hints)
    # Any prose is words between spaces, and some of its words recur.
    if not (outline.is_punctuated or first.marked or shapes.are_even(flat(first.rounds))):
        raise Unfit
    return readings
