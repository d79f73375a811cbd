"""The one gate that a reading must pass, whatever its layout, to get a verdict.

Nothing may be left over that could be data, and the rounds must be a few slips from regular.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise

from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.labels import number_in
from puzzlesat.formats.readers.ledger import BY_PATTERN, Doubt, doubt_at, excerpt
from puzzlesat.formats.readers.leftovers import Leftovers
from puzzlesat.formats.readers.limits import MOST_PLAYERS
from puzzlesat.formats.readers.names import likeness, phrases_in, unmasked
from puzzlesat.formats.readers.reading import Hints, Reading
from puzzlesat.formats.readers.shapes import FEW_SLIPS, Names, Rounds, Seats, flat, surplus, usual
from puzzlesat.formats.readers.vocabulary import NO_VALUE

_OPEN_END = re.compile(r"\w(?:[,;]| [|&+/-]| and| vs?\.?) *\n|\w *\n *\|")
_WORD = re.compile(r"\w+")
_MOST_SPARE_NAMES = 200


def _spare_words(text: str, groups: Sequence[Names]) -> set[str]:
    """Those that the text has more often than the groups' names have them."""
    seated = Counter(_WORD.findall(unmasked(" ".join(flat(groups)))))
    return {*(Counter(_WORD.findall(unmasked(text))) - seated)}


class Gate:
    """Enters its doubts in the reading's ledger."""

    def __init__(self, reading: Reading, hints: Hints, entry: Entry, seats: Counter[str]) -> None:
        self.reading, self.hints, self.entry, self.seats = reading, hints, entry, seats
        self.ledger, self.groups = reading.ledger, flat(reading.rounds)
        self.ledger.design = self.groups
        self.sizes = Counter(map(len, self.groups))
        self.size = max(self.sizes, key=lambda size: (size > 1, self.sizes[size], size))
        self._insist = f"if that is meant, give --layout {reading.layout}, else --pattern"

    def check(self, players: Collection[str], parts: Sequence[slice]) -> None:
        hints, ledger, reading = self.hints, self.ledger, self.reading
        # What is given may leave out players, and a line left over may be the one that names them.
        numbers = range(1, min(hints.players or 0, MOST_PLAYERS) + 1)
        absent = {*hints.roster, *map(str, numbers)} if hints.partial else set()
        leftovers = Leftovers(reading, {*players, *absent}, max(self.size, 1), hints)
        leftovers.check(self.entry.text, self.entry.first_line)
        for name in filter(NO_VALUE.search, players):
            ledger.doubt(self.entry.line_of(name), name, "has an error for a player")
        if ledger.guesses and reading.has_rounds and any(Seats(reading.rounds[parts[0]]).flaws):
            ledger.guesses.clear()  # a seat is amiss whether or not the guess was right
        if not (ledger.is_tree or hints.pattern):
            self._check_tokens(players)
        if hints.insists:
            ledger.guesses.clear()
            return
        ledger.doubts += self._odd_names()
        if ledger.is_tree or not ledger.lines:
            return
        ledger.doubts += self._wrapped_rows()
        for part in parts:
            if reading.has_rounds:
                ledger.doubts += self._odd_rounds(reading.rounds[part], reading.labels[part])
                ledger.doubts += islice(self._split_groups(reading.rounds[part]), 1)
            ledger.guesses += self._odd_groups(reading.rounds[part])
        are_blocks = not (reading.has_rounds or hints.partial) and len(self.groups) > 7
        for group in self.groups if are_blocks and 1 not in hints.sizes else ():
            if len(group) == 1 == self.seats[group[0]]:  # it meets nobody, so it breaks no rule
                ledger.doubts.append(self._doubt([group], "has a block of one", self._insist))
                break
        if are_blocks and len(ledger.groups[0]) == 1 and surplus(self.groups[1:]) == 0:
            fault = "stands above a whole system, and may be a block or its sizes"
            ledger.guesses.append(self._doubt(self.groups[:1], fault))

    def _doubt(self, groups: Sequence[Names], fault: str, way: str = "") -> Doubt:
        shown = " | ".join(map(", ".join, groups[:20]))
        return doubt_at(self.ledger.lines_of(groups), shown, fault, way)

    def _odd_names(self) -> Iterator[Doubt]:
        """A name that stands in for one with a word more or less; and two names that never part."""
        seats, roster = self.seats, self.hints.roster
        most = len(self.reading.rounds) if self.reading.has_rounds else max(seats.values()) + 1
        for name in sorted(seats, key=seats.__getitem__):
            parts = {*phrases_in(name), name.rstrip("†‡°^!?")} & seats.keys()  # a footnote's mark
            for part in sorted(p for p in parts if likeness(p) != likeness(name)):
                rare, other = sorted((name, part), key=seats.__getitem__)
                is_one = 2 < seats[name] + seats[part] <= most and not self._meet(name, part)
                if is_one and unmasked(rare) not in roster:
                    fault = f"has {excerpt(rare)}, which may be {excerpt(other)}"
                    yield self._doubt(
                        [next(g for g in self.groups if rare in g)], fault, BY_PATTERN
                    )
                    return
        groups = [] if self.ledger.is_tree else [g for g in {*self.groups[:999]} if g[2:]]
        for (one, other), times in Counter(flat(map(pairwise, groups))).most_common(1):
            group = next(g for g in self.groups if one in g)
            is_bound = times == seats[one] == seats[other] > 1 + (len(group) <= self.size)
            is_bound &= len(group) not in self.hints.sizes
            if is_bound and not (one.isdigit() and other.isdigit()) and one not in roster:
                fault = f"may have one name, {unmasked(one)} {unmasked(other)}, that needs quotes"
                yield self._doubt([group], fault, self._insist)

    def _meet(self, *names: str) -> bool:
        gatherings = map(flat, self.reading.rounds) if self.reading.has_rounds else self.groups
        return any({*names} <= {*present} for present in gatherings)

    def _wrapped_rows(self) -> Iterator[Doubt]:
        """A line that ends on a separator, unlike others, or within a group."""
        ledger, first = self.ledger, self.entry.first_line
        if len(self.sizes) == 1 and self.hints.size == self.size and not self.hints.partial:
            return
        lines = self.entry.text.split("\n")
        rows = zip(pairwise(ledger.lines), pairwise(ledger.groups), strict=True)
        rows_on = [(a, x, y) for (a, b), (x, y) in islice(rows, 9999) if b == a + 1 and x and y]
        are_open = [
            bool(_OPEN_END.search("\n".join(lines[n - first : n - first + 2]))) for n, *_ in rows_on
        ]
        for (line, row, following), is_open in zip(rows_on, are_open, strict=True):
            is_open &= not all(are_open) and " " in lines[line - first].strip()
            is_split = 0 < len(row[-1]) <= self.size - len(following[0]) < self.size
            is_split &= len(row) > 1 and len(row[-2]) > len(row[-1]) and self.size > 2
            if (is_open or is_split) and self.reading.layout in ("rows", "blocks"):
                way = f"put each row on one line; {self._insist}"
                yield doubt_at([line], lines[line - first], "may go on in the next", way)
                return

    def _odd_rounds(self, rounds: Rounds, labels: Sequence[str]) -> Iterator[Doubt]:
        """A slip changes a seat or two. It makes no half round, and seats nobody on top."""
        hints, seats, seen = self.hints, Seats(rounds), dict[str, int]()
        clean = [
            len(here)
            for here, gs in zip(seats.present, rounds, strict=True)
            if len(here) == sum(map(len, gs))
        ]
        counts = clean or list(map(len, seats.present))
        full, across = usual(counts) if counts[4:] else max(counts), usual(map(len, rounds))
        for at, label in enumerate(labels):
            if number_in(label) is not None and seen.setdefault(label, at) != at:
                is_again = [*labels[at : at + 2]] == [*labels[:2]]  # as a second half of a season
                if not is_again:
                    yield self._doubt(rounds[at], f"is under {label!r} again", BY_PATTERN)
                return
        for at, (groups, here) in enumerate(zip(rounds, seats.present, strict=True)):
            count = sum(map(len, groups))
            later = seats.present[at + 1] if at + 1 < len(rounds) else here
            if here.isdisjoint(later) and len(here) + len(later) >= len(seats.regulars) > len(here):
                is_labelled = len(labels) > at + 1 and labels[at + 1]
                if not is_labelled and (hints.partial or len(seats.attendance) <= 2 * full):
                    yield self._doubt(groups, "may be only half of a round", self._insist)
            if hints.partial:
                continue
            is_unlabelled = not all(labels[at : at + 1]) and 2 * labels.count("") < len(labels)
            if len(here) < full - 1 and (2 * len(here) <= full or is_unlabelled):
                yield self._doubt(groups, f"starts a round of only {count} of {full} seats")
            elif count > full + (len(groups) <= across) and (
                count > len(here) or not hints.is_uneven
            ):
                extra = groups[min(across, len(groups) - 1) :]
                is_row = self.ledger.lines_of(extra)[:1] != self.ledger.lines_of(groups[:1])
                fault = f"gives a round {count} seats, where others have {full}"
                yield self._doubt(extra, fault, self._insist * (not is_row or 2 * count > 3 * full))
            elif len(guests := here & seats.strangers) > len(seats.regulars - here) and (
                count > len(here) or not hints.is_uneven
            ):
                odd = [g for g in groups if not guests.isdisjoint([*g, *map(likeness, g)])][:1]
                is_row = len(odd[0]) <= count - full and usual(map(len, self.ledger.groups)) == 1
                yield self._doubt(
                    odd, "has a word that may be no player", self._insist * (not is_row)
                )

    def _split_groups(self, rounds: Rounds) -> Iterator[Doubt]:
        """A stray separator breaks no rule, and would hide the meetings of its group."""
        hints, size = self.hints, self.size
        if len(self.sizes) == 1 or size < 3 or hints.size or hints.is_uneven or hints.partial:
            return
        odd = [groups for groups in rounds if {*map(len, groups)} != {size}]
        for groups in odd if 2 * len(odd) < len(rounds) else ():
            for pair in pairwise(groups) if size in map(len, groups) else ():
                if sum(map(len, pair)) == size:
                    yield self._doubt(pair, "may have one group in two parts", self._insist)

    def _check_tokens(self, players: Collection[str]) -> None:
        """A line of data seats each player as often as it names them, whatever its layout."""
        ledger, first, lines = self.ledger, self.entry.first_line, self.entry.text.split("\n")
        rows: dict[int, list[Names]] = defaultdict(list)
        for line, groups in zip(ledger.lines, ledger.groups, strict=True):
            rows[line] += groups
        # Numbers and single letters are labels too, so `Leftovers` judges those in remarks.
        names = {name: _WORD.findall(name) for name in players if name[1:] and not name.isdigit()}
        texts = {n: lines[n - first] for n in rows if names and rows[n] and n - first < len(lines)}
        spare = _spare_words("\n".join(texts.values()), flat(rows.values()))
        suspects = {name: {*words} for name, words in names.items() if set() < {*words} <= spare}
        found = (
            (line, name)
            for line, text in texts.items()
            for name in suspects
            if name in text and suspects[name] <= _spare_words(text, rows[line])
        )
        for line, name in islice(found, _MOST_SPARE_NAMES):
            ledger.notes.append(f"skipped {name!r} on line {line}")
            if self._is_absent(name, rows[line]):
                fault = f"has {name!r} in no seat"
                ledger.guesses.append(doubt_at([line], texts[line], fault, BY_PATTERN))

    def _is_absent(self, name: str, row: Sequence[Names]) -> bool:
        """From the round of this row, though in most others."""
        rounds = self.reading.rounds if self.reading.layout == "rows" else ()
        own = (groups for groups in rounds if any(group is row[-1] for group in groups))
        seated = (" ".join(map(likeness, flat(groups))) for groups in own)
        return 2 * self.seats[name] > len(rounds) and any(likeness(name) not in s for s in seated)

    def _odd_groups(self, rounds: Rounds) -> Iterator[Doubt]:
        """Groups of other sizes, unless every round has them or the problem allows them."""
        hints, size = self.hints, self.size
        if len(self.sizes) == 1 or hints.is_uneven or hints.partial:
            return
        allowed = {size, *hints.sizes}
        large = [group for group in flat(rounds) if len(group) > max(allowed)]
        for name, times in Counter(group[-1] for group in large).most_common(1):
            if 2 * times > len(large) > 1 and times == self.seats[name]:
                fault = f"ends in {unmasked(name)!r}, which makes each of its groups too large"
                yield self._doubt([next(g for g in large if name in g)], fault, self._insist)
        if self.reading.has_rounds:
            [(shape, _)] = Counter(frozenset(map(len, r)) for r in rounds).most_common(1)
            allowed |= {*shape, 1}
        odd = [group for group in flat(rounds) if len(group) not in allowed]
        for group in odd:
            has_stranger = (
                not self.reading.has_rounds and min(map(self.seats.__getitem__, group)) < 2
            )
            if abs(len(group) - size) > 1 or has_stranger or len(odd) > FEW_SLIPS:
                fault = f"has a group of {len(group)}, where others have {size}"
                yield self._doubt([group], fault, self._insist)
                return
