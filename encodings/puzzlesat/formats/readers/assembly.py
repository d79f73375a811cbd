"""From a reading to designs: the final names, the division into weeks, and the gate."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from math import comb

from puzzlesat.errors import TooLargeError
from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.gate import Gate
from puzzlesat.formats.readers.labels import counts_up
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.limits import MOST_PAIRS, MOST_PLAYERS
from puzzlesat.formats.readers.names import final_names
from puzzlesat.formats.readers.reading import Division, Hints, Reading
from puzzlesat.formats.readers.shapes import Rounds, flat, most, surplus, usual
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    LargeSet,
    Schedule,
    groups_of,
    players_of,
)
from puzzlesat.verifier.designs import design_violations
from puzzlesat.verifier.places import Places, counted


@dataclass(frozen=True)
class FoundDesign:
    """A design as a file gives it, and how the file was read."""

    design: Design
    layout: str
    read_as: str
    places: Places
    ledger: Ledger
    disagreements: Sequence[str] = ()  # between the rounds of a handout and its itineraries

    def is_valid(self, hints: Hints) -> bool:
        allowed = ("repeated-pair", "missing-player") if hints.is_uneven else ()
        violations = design_violations(self.design, hints.problem)
        return all(v.rule in allowed for v in violations)


def found_whole(design: Design, read_as: str) -> FoundDesign:
    """A design from a format that leaves nothing to choose, and nothing out."""
    players = len(players_of(design))
    _check_limits(players, sum(comb(len(group), 2) for group in groups_of(design)))
    read_as += f", {counted(players, 'player')}"
    return FoundDesign(design, "base", read_as, Places(), Ledger())


def assembled(reading: Reading, hints: Hints, entry: Entry) -> list[list[FoundDesign]]:
    """What the reading may hold, the likeliest first: one design, or several solutions."""
    ledger, groups = reading.ledger.copy(), flat(reading.rounds)
    seats, sizes = Counter(chain.from_iterable(groups)), Counter(map(len, groups))
    _check_limits(len(seats), sum(times * comb(size, 2) for size, times in sizes.items()))
    gatherings = reading.rounds if reading.has_rounds else [[block] for block in groups]
    names = final_names(seats, gatherings, hints.roster, ledger.notes)
    players = {*map(str, names.values())}
    gate = Gate(replace(reading, ledger=ledger), hints, entry, seats)
    size = gate.size
    rename = partial(map, names.__getitem__)
    rounds = tuple(tuple(map(tuple, map(rename, groups))) for groups in reading.rounds)
    labels, whole = reading.labels or [""] * len(rounds), slice(None)

    def found(design: Design, what: str, span: slice, places: Places, layout: str) -> FoundDesign:
        order = len(players) if span == whole else len({*flat(flat(rounds[span]))})
        read_as = f"{what} {reading.manner}".rstrip() + f", {counted(order, 'player')}"
        return FoundDesign(design, layout, read_as, places, Ledger() if span.start else ledger)

    def part(span: slice, layout: str) -> FoundDesign:
        if not reading.has_rounds:
            [blocks] = rounds[span]
            return found(BlockSystem(blocks), counted(len(blocks), "block"), span, Places(), layout)
        what = counted(len(rounds[span]), "round")
        return found(Schedule(rounds[span]), what, span, Places((), [labels[span]]), layout)

    parts = _parts(reading, size, hints) if reading.has_rounds else Division(range(len(rounds)))
    gate.check(players, parts.spans(len(rounds)) if parts else [whole])
    if not parts or len(parts.starts) == 1:
        return [[part(whole, reading.layout)]]
    spans = parts.spans(len(rounds))
    solutions = [part(span, "solutions") for span in spans]
    weeks, what = tuple(rounds[span] for span in spans), counted(len(rounds), "round")
    places = Places(parts.labels, [labels[span] for span in spans])
    large_set = [
        found(LargeSet(weeks), f"{len(weeks):,} weeks with {what}", whole, places, "weeks")
    ]
    is_told = hints.layout == "weeks" or (parts.kind == "week" and hints.layout != "solutions")
    are_apart = parts.kind == "solution" or _differ([reading.rounds[span] for span in spans])
    if not reading.has_rounds or hints.layout == "solutions" or (are_apart and not is_told):
        return [solutions]
    if is_told or hints.partial or hints.form:
        return [large_set if is_told or hints.partial or hints.form == "weeks" else solutions]
    if usual(map(len, weeks)) * (size - 1) < len(flat(rounds[0])) - 1:
        return [solutions, [part(whole, "rows")]]  # the labels may only have slipped
    if size == 3 and len(weeks) == usual(map(len, map(flat, rounds))) - 2:
        return [large_set]
    return [solutions] if size == 2 else [large_set, solutions]


def _check_limits(order: int, pairs: int) -> None:
    if order > MOST_PLAYERS:
        raise TooLargeError(f"{order:,} players are past the limit of {MOST_PLAYERS:,}")
    if pairs > MOST_PAIRS:
        raise TooLargeError(f"{pairs:,} meetings of pairs are past the limit of {MOST_PAIRS:,}")


def _differ(parts: Sequence[Rounds]) -> bool:
    """Whether whole rounds of one part seat others than those of the next. A slip is no such."""
    seated = (Counter(frozenset(flat(gs)) for gs in part[:9]).most_common(1)[0] for part in parts)
    return len({players for players, times in seated if times > 1}) > 1


def _parts(reading: Reading, size: int, hints: Hints) -> Division | None:
    """The division into weeks or solutions. Parts of one schedule are neither."""
    rounds = reading.rounds
    order = usual(len(flat(groups)) for groups in rounds[:99])
    full = max((order - 1) // max(size - 1, 1), 1)
    wanted, has_weeks = hints.rounds or full, any(parts.kind == "week" for parts in reading.parts)
    for parts in reading.parts if hints.layout != "rows" else ():
        pieces = [rounds[span] for span in parts.spans(len(rounds))]
        are_full = wanted > 1 and not most(len(piece) not in (full, wanted) for piece in pieces)
        # A full schedule and a few more rounds is a broken schedule, whatever blank lines say.
        are_alike = parts.kind == "week" or min(map(len, pieces)) >= min(full, wanted) - 1
        are_whole = all(len(p) > 1 and surplus(flat(p)) == 0 for p in pieces) and _differ(pieces)
        restarts = parts.kind == "restart" and not has_weeks and (not hints.form or _differ(pieces))
        is_told = hints.layout in ("weeks", "solutions") or parts.kind == "solution"
        is_told |= parts.kind == "week" and hints.form == "weeks"
        # Equal parts with more rounds than there can be are as likely several short schedules.
        is_told |= (
            not hints.form
            and len(rounds) > full > 1 < min(map(len, pieces)) == max(map(len, pieces))
            and not counts_up(reading.labels)
        )
        if is_told or restarts or are_whole or (are_full and are_alike):
            return parts
    is_all_triples = size == 3 and order > 3 and len(rounds) == full * (order - 2)
    if "weeks" in (hints.form, hints.layout) or (is_all_triples and not hints.form):
        return Division(range(0, len(rounds), full), (), "week")
    return None
