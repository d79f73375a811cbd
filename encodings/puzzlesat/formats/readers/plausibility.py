"""Whatever the layout, a reading that looks like no design at all gets no verdict."""

import re
from collections import Counter
from collections.abc import Sequence

from puzzlesat.formats.readers import shapes
from puzzlesat.formats.readers.ledger import excerpt
from puzzlesat.formats.readers.names import likeness, unmasked
from puzzlesat.formats.readers.reading import Hints, Reading, Unfit
from puzzlesat.formats.readers.shapes import Names, are_even, flat, most, nearly_all, recur

_GROUPS_LOOKED_AT = 20_000


def check_shape(reading: Reading, hints: Hints) -> None:
    """A design is groups of several players, who recur unless it is short."""
    groups = flat(reading.rounds)[:_GROUPS_LOOKED_AT]
    seats, several = flat(groups), [group for group in groups if len(group) > 1]
    doubled = sum(len({*group}) < len(group) for group in groups)
    if 3 * len(several) <= len(groups) or 3 * doubled > len(groups) + 1:
        raise Unfit
    if not reading.has_rounds and doubled > max(shapes.FEW_SLIPS, len(groups) // 10):
        raise Unfit
    if 3 * (len(groups) - len(several)) > len(seats) and not (hints.is_uneven or hints.partial):
        raise Unfit  # cells that straddle the groups leave their other players alone
    if most(re.fullmatch(r" *\d+(?:[ ,]+\d+)+ *", unmasked(n)) for n in seats[:99]):
        raise Unfit  # no name is a list of numbers
    times = Counter(seats)
    if _is_asked_for(groups, len(times), reading, hints):
        return
    busiest, players = max(times.values()), len(times)
    are_keyed = nearly_all([times[name] for name in group].count(1) == 1 for group in groups[:99])
    if are_keyed and len(groups) > 8 and not hints.partial:
        raise Unfit  # what stands once in each group, and nowhere else, is its key
    are_rounds = groups[2:] and most(4 * len(group) > 3 * players > 12 for group in groups[:99])
    if not (reading.has_rounds or hints.partial) and (are_rounds or busiest >= len(groups) > 8):
        raise Unfit  # each block holds nearly everyone, or some word is in every block
    if not reading.marked:
        is_prose = most(name.islower() and len(name) > 1 for name in seats)
        is_prose &= not hints.partial and 2 * len({*seats}) >= len(seats)
        if is_prose or nearly_all(map(_has_fields, groups[:999])):
            raise Unfit
    if (
        (groups[1:] and recur([*map(likeness, seats)]))
        or hints.partial
        or (reading.marked and len(reading.rounds) == 1)
    ):
        return
    are_symbols = all(re.fullmatch(r"\d{1,4}|\w", name) for name in seats)
    are_names = reading.has_rounds and most(not (n.islower() or n[:1].isdigit()) for n in seats)
    are_names &= all(re.fullmatch(r"\w[\w .,'’()-]*", unmasked(name)) for name in seats)
    is_short = len(groups) > 1 and len(reading.rounds) <= 2 and (reading.has_rounds or seats[4:])
    if not (is_short and are_even(several) and (are_symbols or are_names)):
        raise Unfit


def _is_asked_for(groups: Sequence[Names], players: int, reading: Reading, hints: Hints) -> bool:
    """The blocks of a covering may hold nearly everyone, and those of a packing share nobody."""
    if reading.has_rounds or not (hints.problem and hints.form == "blocks"):
        return False
    if players > hints.problem.players + shapes.FEW_SLIPS:
        return False
    are_alike = not any(map(_has_fields, groups[:999]))
    return are_alike and nearly_all(len(group) in hints.sizes for group in groups)


def _has_fields(group: Names) -> bool:
    """Numbers beside names are fields or scores."""
    return any(map(str.isdigit, group)) and any(name.isalpha() and name[1:] for name in group)


def check_seating(reading: Reading, hints: Hints) -> None:
    """Rounds that are wrong throughout are more often a misreading than a schedule."""
    may_differ = hints.partial or hints.layout or hints.insists or hints.is_uneven
    rounds = reading.rounds[: reading.parts[0].starts[1]] if reading.parts else reading.rounds
    if reading.has_rounds and not may_differ and shapes.is_scrambled(rounds):
        usual = len(rounds[0])
        odd = next(
            (groups[usual:] or groups for groups in rounds if len(groups) != usual), rounds[0]
        )
        where = f"line {min(reading.ledger.lines_of(odd) or reading.ledger.data, default=1)}"
        groups = excerpt(" | ".join(map(", ".join, odd[:9])))
        raise Unfit(
            f"its rounds seat different players if {where} is read as {groups}; "
            f"if that is meant, give --layout {reading.layout}, else --lines or --pattern"
        )
