"""Which fields of a line are seats.

Players move from seat to seat, while scores, places and counters keep to their slots. A line's
*kinds* are those of `syntax.lexer`, with a field between any two: P for a known player, w for any
other, x for a player who sits out, and "." for none.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from puzzlesat.formats.readers.labels import counts_up
from puzzlesat.formats.readers.names import likeness, name_in, phrases_in, unmasked
from puzzlesat.formats.readers.reading import Hints
from puzzlesat.formats.readers.shapes import are_even, flat, most, nearly_all, recur, usual

# Of the marks between two fields, the first in this order counts.
STRENGTH = "v)(G;,s|\t/:-&4321"
Slot = tuple[str, str, int]  # the marks before and after a field, and how often they have come


@lru_cache(maxsize=1 << 12)
def mark_in(between: str) -> str:
    return next((mark for mark in STRENGTH if mark in between), "1")


def places_in(kinds: str, pattern: str) -> list[int]:
    return [found.start() for found in re.finditer(pattern, kinds)]


def slots_in(kinds: str) -> Iterator[tuple[int, Slot]]:
    places = places_in(kinds, "[Pw]")
    marks = ["^", *(mark_in(kinds[a:b]) for a, b in pairwise(places)), "$"]
    seen: Counter[tuple[str, str]] = Counter()
    for at, around in zip(places, pairwise(marks), strict=False):
        seen[around] += 1
        yield at, (*around, seen[around])


class Players:
    """What the typical lines show of the players. Each is given as its parts and its kinds.

    A name is known if it recurs, be it only `elsewhere`: in the fields of the other lines.
    """

    def __init__(
        self,
        lines: Sequence[tuple[list[str], str]],
        elsewhere: Sequence[str],
        are_numbers: bool,
        points: set[str],
        hints: Hints,
    ) -> None:
        values: dict[Slot, list[str]] = defaultdict(list)
        for parts, kinds in lines:
            for at, slot in slots_in(kinds):
                values[slot].append(name_in(parts[at]))
        words = [value for value in flat(values.values()) if not value.isdigit()]
        is_alphabet = not are_numbers and most(
            re.fullmatch(r".|(?:[^\W\d]*+|∞)\d[\w∞]*", word) for word in words
        )
        alike = [
            slot
            for slot, cells in values.items()
            if (is_alphabet and not (cells[0].isdigit() and counts_up(cells)))
            or most(cell.isdigit() or cell in points for cell in cells) == are_numbers
        ]
        self.are_numbers = are_numbers
        self.unmoved: tuple[str, str] | None = None  # a host or a place, and the mark beside it
        self.joiner = _joiner({slot: values[slot] for slot in alike}, len(lines))
        seats = list(self._seats({slot: values[slot] for slot in alike}))
        seats += [
            slot for slot in alike if points and slot not in seats and self.joiner in slot[:2]
        ]
        self.asides = {s for s in values.keys() - seats if 2 * len(values[s]) > len(lines)}
        seated = flat(map(values.__getitem__, seats))
        self.do_recur = recur(seated) and not hints.partial
        times = Counter(map(likeness, [*seated, *hints.roster, *hints.roster]))
        resting = (parts[at] for parts, kinds in lines for at in places_in(kinds, "x"))
        times.update(times.keys() & {likeness(name_in(field)) for field in (*elsewhere, *resting)})
        self._known = {name for name in times if times[name] > (self.do_recur or are_numbers)}
        spelt = [unmasked(name) for name in seated if name[1:]]
        are_spelt = 2 * len(spelt) > len(seated) and _are_spelt(spelt, hints)
        self.letters, self.length = {*"".join(spelt * are_spelt)}, usual(map(len, spelt))

    def knows(self, name: str) -> bool:
        if self.letters and abs(len(name) - self.length) < 2:
            return most(letter in self.letters for letter in unmasked(name))
        return (self.are_numbers and name.isdigit()) or likeness(name) in self._known

    def _seats(self, values: Mapping[Slot, Sequence[str]]) -> Iterator[Slot]:
        """The slots that players come to; and those joined to them, unless clearly no players'."""
        are_games, joiners = self.joiner in "vs", {*",&"} if self.joiner in ",&" else {self.joiner}
        homes, everywhere = Counter(flat(map(set, values.values()))), Counter(flat(values.values()))
        joined = [slot for slot in values if joiners & {*slot[:2]}] or list(values)
        moving = {value for slot in joined for value in values[slot] if homes[value] > 1}
        for mark in ",&/" if are_games and len(moving) < 3 else ():  # doubles in fixed seats
            ends = [("^", mark, 1), (mark, "$", 1)]
            joined += ends if all(recur(values.get(end, ())) for end in ends) else []
        rounds, unmoved = usual(map(everywhere.__getitem__, moving)), []
        for slot, cells in values.items():
            times = Counter(cells)
            visitors = [c for c in times if moving & {*([c] if are_games else phrases_in(c))}]
            is_visited = 3 * len(visitors) > len(times)
            # A host keeps one seat in each round, and so does the first player of sorted rounds.
            is_once_a_round = abs(usual(map(times.__getitem__, cells)) - rounds) < 2
            are_runs = 2 < len(times) == len([*groupby(cells)]) <= len(cells) / 2
            if is_once_a_round and len(times) > 1 and recur(cells) and not (is_visited or are_runs):
                mark = slot[1] if slot[0] == "^" else slot[0]
                unmoved.append((cells[0], mark))
                self.unmoved = None if self.are_numbers or unmoved[1:] else unmoved[0]
            is_other = are_runs or (recur(cells) and not (is_once_a_round or visitors))
            # The circle method keeps one player first, joined to the next as all others are.
            is_fixed = slot[0] == "^" and len(times) == 1 < len(cells) and is_once_a_round
            is_fixed &= not are_games and sum(slot[1] == other[1] for other in values) > 1
            if (
                is_visited
                or is_fixed
                or (slot in joined and (are_games or len(moving) < 3 or not is_other))
            ):
                yield slot


def _joiner(values: Mapping[Slot, Sequence[str]], lines: int) -> str:
    """The mark between players: "versus", else one with them on either side, else the commonest."""
    homes = Counter(flat(map(set, values.values())))

    def evidence(mark: str) -> tuple[bool, int, int]:
        left, right = (flat(values[s] for s in values if s[side] == mark) for side in (1, 0))
        times = min(len(left), len(right)) * (mark != ":")
        return (
            mark == "v" and 2 * times > lines,
            min(sum(homes[v] > 1 for v in {*left} & {*right}), 2),
            times,
        )

    return max(reversed(STRENGTH), key=evidence)


def _are_spelt(cells: Sequence[str], hints: Hints) -> bool:
    """Whether the cells are groups such as ABC and 147, and not names or numbers."""
    letters, size = Counter(flat(cells)), usual(map(len, cells))
    players = {*map(likeness, hints.roster), *map(str, range(min(hints.players or 0, 9999) + 1))}
    # P1, P2 and so on share a letter, but no player is in nearly every group.
    are_codes = len(cells) > 3 and nearly_all(letters.most_common(1)[0][0] in c for c in cells)
    are_sets = nearly_all(len({*cell}) == len(cell) and " " not in cell for cell in cells)
    if (
        most(likeness(c).lstrip("0") in players for c in cells)
        or are_codes
        or not (are_sets and are_even(cells))
    ):
        return False
    is_sorted = size > 2 and nearly_all(list(cell) == sorted(cell) for cell in cells)
    if recur(cells):  # unless several systems share their blocks
        return is_sorted and len({*cells}) > len(letters)
    if most(cell.isalpha() and cell.istitle() for cell in cells):
        return False
    if recur(flat(cells)):
        return True
    # Where nobody recurs, any two words would pass for a round.
    are_plain = all(len(cell) == size and _is_plain(cell) for cell in cells)
    is_expected = hints.partial or hints.problem
    return (is_sorted or letters.total() == len(letters)) and bool(are_plain or is_expected)


def _is_plain(group: str) -> bool:
    """As ACB, 132 and abc are."""
    is_capitals = group.isascii() and group == group.upper()
    return group.isalnum() and (is_capitals or (group.isalpha() and [*group] == sorted(group)))
