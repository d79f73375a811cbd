"""Lines of groups as rounds or as blocks: by their labels, and else by their shape."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest

from puzzlesat.formats.readers.labels import ROUND_KINDS, as_round
from puzzlesat.formats.readers.layouts.outline import Mark, Outline
from puzzlesat.formats.readers.reading import Division, Hints, Reading, Unfit
from puzzlesat.formats.readers.shapes import (
    Fit,
    Names,
    fit,
    flat,
    most,
    nearly_all,
    surplus,
    usual,
)

_NO_GAMES = re.compile(r"(?i)\b(?:no|none|off|break|holiday|rest|free|cancell?ed|postponed)\b")
_TELLING = ["round", "week", "date", None, "time", "group", "block", "solution", "player", "bye"]
_ROWS_LOOKED_AT = 99


def group_readings(outline: Outline, hints: Hints) -> list[Reading]:
    """In order: whole systems, labelled rounds, the first shape of rounds, a list of blocks."""
    if not outline.rows:
        raise Unfit
    divisions = list(_divisions(outline))
    kinds = {division.kind for division in divisions}
    groups = _runs(outline.rows, Division([0]))
    blocks = Reading(
        "blocks", "", groups, outline.ledger, has_rounds=False, marked="block" in kinds
    )
    is_told = blocks.marked and hints.form in (None, "blocks") and kinds.isdisjoint(ROUND_KINDS)
    may_be_systems = hints.layout != "blocks" and kinds.isdisjoint(("round", "week"))
    if may_be_systems and (parts := _systems(outline, divisions, hints)):
        return [replace(blocks, rounds=parts, marked=True)]
    if hints.layout == "blocks" or is_told:
        return [blocks]
    fits = [
        (fit(r.rounds), r)
        for r in _arrangements(outline, divisions, hints)
        if hints.allow(r.layout)
    ]
    exact, close, loose = ([r for f, r in fits if f >= least] for least in list(Fit)[:0:-1])
    marked = [reading for _, reading in fits if reading.marked or hints.layout == reading.layout]
    if close and close[0].marked:
        found = close[:1]
    elif exact:
        found = [exact[0], *[reading for reading in exact if reading.layout != exact[0].layout][:1]]
    elif marked or (close and hints.form != "blocks"):
        found = (close or marked)[:1]
    elif fits and not outline.is_text and len(outline.rows[0]) > 1:  # brackets hold the rounds
        found = loose[:1] or [fits[0][1]]
    else:
        found = _flat_readings(blocks, loose[:1], hints, outline)
    return found


def _flat_readings(
    blocks: Reading, loose: list[Reading], hints: Hints, outline: Outline
) -> list[Reading]:
    """A list of groups may be blocks, one round, or rounds that nothing but their length marks."""
    [groups] = blocks.rounds
    seats, one_round = Counter(flat(groups)), replace(blocks, layout="rows", has_rounds=True)
    if hints.form == "blocks":
        return [blocks]
    if seats.total() == len(seats) and (not hints.partial or hints.players in (None, len(seats))):
        return [one_round]
    if hints.partial:
        return loose or [blocks]
    regulars = sum(2 * times >= max(seats.values()) for times in seats.values())
    length = max(round((hints.players or regulars) * len(groups) / seats.total()), 1)
    rounds = [groups[start : start + length] for start in range(0, len(groups), length)]
    grade, are_whole = fit(rounds), [len({*flat(gs)}) == len(seats) for gs in rounds]
    if grade >= Fit.CLOSE or (grade and 2 * sum(are_whole) >= len(rounds) > 2):
        loose = [replace(one_round, rounds=rounds, manner=f"of {length} groups in a row")]
        # Lines of several groups that end where each such round ends are rounds, wrapped.
        ends = {*accumulate(len([*filter(None, row)]) for row in outline.rows)}
        are_wrapped = len(ends) < len(groups) and ends >= {*range(length, len(groups), length)}
        if are_wrapped or (outline.marks and grade < Fit.EXACT):  # labels may mark the rounds
            return loose if hints.form or grade == Fit.EXACT else [*loose, blocks]
    elif 5 * seats.total() < 6 * len(seats) and len(groups) > 2:
        loose = loose or [one_round]
    if hints.form:
        return loose or [blocks]
    # Rounds with a fault would pass for a partial design; a complete design speaks for itself.
    return [blocks] if surplus(groups) >= 0 else [blocks, *loose]


def _divisions(outline: Outline) -> Iterator[Division]:
    """How labels, repeated heads and blank lines divide the rows, the most telling first."""
    length = len(outline.rows)
    labelled = [_by_labels(marks, outline) for marks in outline.marks.values()]
    labelled.sort(key=lambda division: (_TELLING.index(division.kind), -len(division.starts)))
    yield from (division for division in labelled if division.labels[-1])
    others = [_restarts(d).starts for d in labelled if d.kind not in ROUND_KINDS]
    others += [list(outline.heads), list(outline.strays)]
    for least in sorted(set(outline.gaps.values()))[:3]:
        starts = [start for start, gap in outline.gaps.items() if gap >= least]
        height = usual(b - a for a, b in pairwise(sorted({0, *starts, length})))
        regular = list(range(height, length, height))  # without a stray blank line
        others += [starts, regular] if {*regular} <= {*starts} else [starts]
    for firsts in dict.fromkeys(tuple(sorted({0, *starts} - {length})) for starts in others):
        if 1 < len(firsts) < length:
            yield Division(firsts)


def _by_labels(marks: Sequence[Mark], outline: Outline) -> Division:
    kind, rows, ledger = marks[0][1].kind, outline.rows, outline.ledger
    seen = {mark[:2] for mark in marks} if kind == "group" else set()
    for (at, label, line, text), following in zip(
        marks, [*(m[0] for m in marks[1:]), len(rows)], strict=True
    ):
        is_empty = at == following and kind in ("round", "week", "group", "block")
        is_empty &= not (kind == "group" and (at - 1, label) in seen)  # only a seat is empty
        if is_empty and (len(marks) > 1 or at == len(rows)) and not _NO_GAMES.search(text):
            ledger.doubt(line, text, "has a label, but no groups")
    labels = {at: as_round(label.text) for at, label, *_ in marks if at < len(rows)}
    repeats = sum(a == b for a, b in pairwise(labels.values()))
    if kind in ("week", "date") or 3 * repeats >= len(labels):
        runs = pairwise([(-1, ""), *labels.items()])  # every line repeats its round's label
        labels = {at: label for (_, before), (at, label) in runs if label != before}
    if kind in ("round", "week") and most(b - a == 1 for a, b in pairwise(labels)):
        width = usual(len(rows[at]) for at in labels)  # a whole round that lacks its label
        labels = {at: "" for at, row in enumerate(rows) if len(row) == width > 1} | labels
    labels = dict(sorted({0: "", **labels}.items()))
    return Division(list(labels), list(labels.values()), kind)


def _restarts(division: Division) -> Division:
    """The parts in which the labels count from the start again."""
    pairs = zip(division.starts, division.labels, strict=False)
    return Division([start for start, label in pairs if label == division.labels[0]], (), "restart")


def _runs(rows: Sequence[Sequence[Names]], division: Division) -> list[list[Names]]:
    return [list(filter(None, flat(rows[span]))) for span in division.spans(len(rows))]


def _turned(outline: Outline, division: Division) -> list[list[Names]]:
    """For each part of the division, its columns of seats as groups."""
    seats = [outline.seats.get(at) or flat(row) for at, row in enumerate(outline.rows)]
    columns = (zip_longest(*seats[span]) for span in division.spans(len(seats)))
    return [[tuple(filter(None, column)) for column in part if any(column)] for part in columns]


def _systems(outline: Outline, divisions: Sequence[Division], hints: Hints) -> list[list[Names]]:
    """The parts, if by their numbers of blocks half of them are whole Steiner systems."""
    rows, size = outline.rows, max(map(len, outline.rows[0]), default=0)
    if hints.form not in (None, "blocks") or hints.partial or outline.heads or size < 3:
        return []
    are_rounds = fit([list(filter(None, row)) for row in rows[:_ROWS_LOOKED_AT]]) >= Fit.CLOSE
    for division in () if are_rounds else (*divisions, Division(range(len(rows)))):
        parts = _runs(rows, division) if len(division.starts) > 1 else [[]]
        strengths = range(2, size)
        if len(parts[-1]) > 1 and not most(
            len(p) < 3 or all(surplus(p, t) for t in strengths) for p in parts[:_ROWS_LOOKED_AT]
        ):
            return parts
    return []


def _arrangements(outline: Outline, divisions: list[Division], hints: Hints) -> Iterator[Reading]:
    rows, each_row = outline.rows, Division(range(len(outline.rows)))
    kinds = {division.kind for division in divisions}
    head_kind = next((heads[0].kind for heads in outline.heads.values()), None)
    is_across = not most(sum(map(bool, row)) < 2 for row in rows[:_ROWS_LOOKED_AT])
    if head_kind in ROUND_KINDS and hints.layout != "rows" and "round" not in kinds:
        if len(rows[0]) == 1 and outline.seats:  # a seat in each cell
            in_turn = Division(range(0, len(rows), hints.size or 1))
            parts = next((d for d in divisions if 1 < len(d.starts) < len(rows)), in_turn)
            outline, divisions = replace(outline, rows=[*_turned(outline, parts)]), []
        tables = Division(sorted({0, *outline.heads} - {len(rows)}))
        yield _by_columns(outline, tables, divisions)
        return
    for division in (*divisions, each_row):
        is_each_row = len(division.starts) == len(rows)
        is_told = division.kind in ("round", "week") or (
            division.kind == "date" and is_each_row and is_across and outline.is_text
        )
        is_free = "round" not in kinds or hints.layout is not None
        if is_told or (is_free and division.kind in ("date", "time", None)):
            holds_groups = (
                "group" in kinds and bool(division.labels) and not division.kind and not is_each_row
            )
            yield from _in_runs(outline, division, divisions, hints, is_told or holds_groups)
    has_row_labels = any(
        d.kind in ("round", "week") and len(d.starts) == len(rows) for d in divisions
    )
    if is_across and (hints.layout == "columns" or not (has_row_labels or "round" in kinds)):
        for tables in (
            Division([0]),
            *(d for d in divisions if 2 < 2 * len(d.starts) <= len(rows)),
        ):
            yield replace(_by_columns(outline, tables, divisions), marked=False)


def _in_runs(
    outline: Outline, division: Division, divisions: Sequence[Division], hints: Hints, marked: bool
) -> Iterator[Reading]:
    rows, labels = outline.rows, division.labels
    is_each_row = len(division.starts) == len(rows)
    width = usual(map(len, flat(rows[:_ROWS_LOOKED_AT])))
    has_seats = len(rows[0]) == len(rows[-1]) == 1
    players = hints.players or (is_each_row and has_seats and len({*flat(flat(rows))}))
    is_unbroken = is_each_row and has_seats and 4 * width > 3 * players and width > 3
    is_unbroken &= width not in (hints.size, *hints.sizes)
    if is_each_row and has_seats and not (marked or is_unbroken):
        return
    rounds, manner = _runs(rows, division), "as rows" if is_each_row else "one under another"
    height = usual(map(len, rounds))
    is_sideways = height == hints.size and width * height == hints.players
    is_sideways &= width not in (hints.size, *hints.sizes)
    is_bare = outline.is_text and not hints.size and len(outline.marks) < 2
    if is_unbroken and (size := hints.size):
        rounds = [[row[at : at + size] for at in range(0, len(row), size)] for row in flat(rounds)]
        manner, marked = f"as rows cut into groups of {size}", True
    elif is_unbroken and rounds[1:] and nearly_all(len(row) == width for row in flat(rounds)):
        line = min(outline.ledger.data, default=1)
        raise Unfit(f"line {line} does not separate its groups; give the sizes with --as")
    elif has_seats and (is_sideways or any(h[0].kind == "group" for h in outline.heads.values())):
        rounds, manner = _turned(outline, division), "with a column for each group"
    elif has_seats and is_bare and height == 2 < min(width, len(rounds)):
        raise Unfit("each round is two lines: two groups, or pairs? give the sizes with --as")
    run = {start: index for index, start in enumerate(division.starts)}
    again = _restarts(Division(range(len(labels)), labels))
    runs = [labels[span] for span in again.spans(len(labels))]
    restarts = len(runs) > 1 and all(len(r) > 1 and r == max(runs, key=len)[: len(r)] for r in runs)
    parts = _within(divisions, run)
    if restarts:
        parts.append(replace(again, kind=None if division.kind == "date" else "restart"))
    parts.sort(key=lambda part: (part.kind not in ("week", "solution"), part.kind != "restart"))
    yield Reading("rows", manner, rounds, outline.ledger, labels, parts, marked=marked)


def _by_columns(outline: Outline, tables: Division, divisions: Sequence[Division]) -> Reading:
    """Each of the tables has a column for each round."""
    rounds: list[Sequence[Names]] = []
    labels: list[str] = []
    heads: list[str] = []
    firsts = {}
    for span in tables.spans(len(outline.rows)):
        columns = [[*filter(None, c)] for c in zip_longest(*outline.rows[span]) if any(c)]
        heads = [as_round(head.text) for head in outline.heads.get(span.start, ())] or heads
        firsts[span.start] = len(rounds)
        rounds += columns
        labels += heads if len(heads) == len(columns) else [""] * len(columns)
    parts = _within([*divisions, tables], firsts, len(rounds))
    return Reading("columns", "as columns", rounds, outline.ledger, labels, parts)


def _within(divisions: Sequence[Division], run: dict[int, int], rounds: int = 0) -> list[Division]:
    """Those divisions of the rows that also divide the rounds; `run` has each round's first row."""
    rounds = rounds or len(run)
    coarser = (d for d in divisions if 1 < len(d.starts) < rounds and run.keys() >= {*d.starts})
    return [replace(outer, starts=[run[start] for start in outer.starts]) for outer in coarser]
