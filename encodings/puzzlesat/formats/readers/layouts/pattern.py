"""The records that the user's own regular expression finds."""

import re
from collections import Counter
from collections.abc import Iterator

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.layouts.seating import Records
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.reading import Hints, Reading, Unfit
from puzzlesat.formats.readers.syntax.cells import Table

_PLACES = ("week", "round", "group")


def compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.MULTILINE)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"--pattern is no regular expression: {error}") from None


def matches(pattern: re.Pattern[str], text: str, line: int) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line that it starts on."""
    at = 0
    for found in pattern.finditer(text):
        start = found.end() - len(found[0].lstrip())
        line, at = line + text.count("\n", at, start), start
        yield line, found


def pattern_readings(
    pattern: re.Pattern[str], text: str, first: int, hints: Hints
) -> list[Reading]:
    """A place holds until it is matched again. One that matches the empty text counts on."""
    players = [name for name in pattern.groupindex if re.fullmatch(r"player_?\d*", name)]
    place = {name: "" for name in _PLACES if name in pattern.groupindex}
    if not players or len(pattern.groupindex) > len(players) + len(place):
        raise InputError(
            "--pattern needs (?P<player>...), and may name week, round, group, player2 and so on"
        )
    ledger, rows, counts = Ledger(), [], Counter[str]()
    for line, found in matches(pattern, text, first):
        for name in (name for name in place if found[name] is not None):
            counts[name] += 1
            place[name] = found[name].strip() or str(counts[name])
        ledger.joined.update(range(line + 1, line + 1 + found[0].strip().count("\n")))
        if not any(cells := [" ".join((found[name] or "").split()) for name in players]):
            ledger.labels.add(line)
        elif lacking := [name for name in place if not place[name]]:
            raise InputError(f"--pattern finds a player on line {line}, before any {lacking[0]}")
        else:
            rows.append((line, [*place.values(), *cells]))
    roles = [*place, *["player"] * len(players)]
    try:
        return Records(Table.of(rows), roles, (0, ()), hints).readings(ledger)
    except Unfit as unfit:
        raise InputError(str(unfit) or "--pattern finds no player") from None
