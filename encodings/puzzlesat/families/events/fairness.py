"""What the people in an event would hold against a schedule that serves its aim."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from puzzlesat.families.events.venue import Pair, Seating, Venue, meetings


class Grievances(NamedTuple):
    """The lower the fairer, field by field. A gap of one cannot be helped, and counts as none."""

    turn_gaps: tuple[int, ...]  # below the largest size, then below the next largest, and so on
    repeat_gap: int
    most_repeats: int  # of one player
    byes_running: int
    # These tell how many are badly off, where those above tell how badly.
    turn_squares: int
    repeat_squares: int
    pair_squares: int


class Tallies:
    """What each player has had to put up with, in the given rounds too."""

    def __init__(self, venue: Venue, seating: Seating, times: Counter[Pair] | None = None) -> None:
        self._venue, players = venue, venue.players
        self.shortfall = _shortfalls(venue.sizes)
        self.turns = [[0] * players for _ in range(max(self.shortfall.values()))]
        for tables in (*venue.given, *seating):
            shortfall = _shortfalls(map(len, tables))
            for table in tables:
                self.count_turn([p for p in table if p < players], shortfall[len(table)], 1)
        # Under --sizes a host's table keeps its size.
        fixed = set(venue.hosts if venue.rules.event.sizes else ())
        self.taking_turns = [p for p in range(players) if p not in fixed]

        times = meetings(seating) + venue.past if times is None else times
        self.repeats, self.pair_squares = [0] * len(venue.number), 0
        for pair, count in times.items():
            self.pair_squares += (count - 1) ** 2
            for p in pair if count > 1 else ():
                self.repeats[p] += count - 1
        del self.repeats[players:]
        self._pairs, self._all_repeats = len(times), times.total() - len(times)

        out = [venue.absent(tables) for tables in (*venue.given[-1:], *seating)]
        self.byes_running = sum(len(first & second) for first, second in pairwise(out))

    def count_turn(self, players: Iterable[int], shortfall: int, more: int) -> None:
        for turns in self.turns[:shortfall]:
            for p in players:
                turns[p] += more

    def grievances(self) -> Grievances:
        turns = [list(map(turns.__getitem__, self.taking_turns)) for turns in self.turns]
        return Grievances(
            tuple(map(_gap, turns)),
            _gap(self.repeats),
            max(self.repeats),
            self.byes_running,
            sum(map(_squares, turns)),
            _squares(self.repeats),
            self.pair_squares,
        )

    def are_least(self, grievances: Grievances) -> bool:
        """Whether counting shows that nothing is fairer with the repeats that these began with."""
        venue = self._venue
        each, more = divmod(self._all_repeats, self._pairs)
        crowding = max(0, 2 * venue.sitting_out - venue.players + len(venue.hosts))
        return (
            not any(grievances.turn_gaps)
            and not grievances.repeat_gap
            and grievances.byes_running <= crowding * (venue.rounds - 1)
            and grievances.pair_squares <= self._pairs * each**2 + more * (2 * each + 1)
        )


def _shortfalls(sizes: Iterable[int]) -> dict[int, int]:
    """For each size of a round, how many of its sizes are larger."""
    return {size: at for at, size in enumerate(sorted(set(sizes), reverse=True))}


def _gap(counts: Sequence[int]) -> int:
    return max(max(counts, default=0) - min(counts, default=0) - 1, 0)


def _squares(counts: Sequence[int]) -> int:
    return sum(map(mul, counts, counts))
