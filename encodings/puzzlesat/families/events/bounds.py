"""What counting shows of every schedule of an event."""

from collections import Counter
from functools import cached_property
from itertools import chain
from math import comb

from puzzlesat.families.events.venue import Venue


class Bounds:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    def repeats(self, cap: int | None = None) -> int:
        """The fewest in a schedule in which no pair meets more than `cap` times."""
        if cap is None or cap < 2:
            return self._repeats
        # A pair that meets m <= cap times is in m(m-1)/2 <= (m-1) cap/2 pairs of rounds.
        return max(self._repeats, -(-2 * self._shared_pairs // cap))

    @cached_property
    def most(self) -> int:
        """Some pair meets at least so often."""
        venue = self._venue
        meetings = venue.past.total() + venue.new_meetings
        barred = Counter(chain.from_iterable(venue.barred))
        earlier: Counter[int] = Counter()
        for pair, times in venue.past.items():
            if pair[1] < venue.players and pair not in venue.barred:
                earlier.update(dict.fromkeys(pair, times))

        def may_do(cap: int) -> bool:
            repeats = self.repeats(cap)
            return repeats <= (cap - 1) * (meetings - repeats) and all(
                earlier[p] + least <= cap * (venue.players - 1 - barred[p])
                for p, (least, _) in enumerate(self._meetings_of)
            )

        always = len(venue.given) + venue.rounds
        return next(filter(may_do, range(max(venue.past_score.most, 1), always)), always)

    @cached_property
    def _repeats(self) -> int:
        venue, (with_given, with_new) = self._venue, self._overlaps
        first = max(with_given, default=0)
        round_by_round = first + (venue.rounds - 1) * max(first, with_new) if venue.rounds else 0
        for_lack_of_pairs = venue.new_meetings - self._most_first_meetings()
        return venue.past_score.repeats + max(round_by_round, for_lack_of_pairs, 0)

    def _most_first_meetings(self) -> int:
        """Counted by players, each of whom has only so many strangers, and by hosts and guests."""
        venue, ranges = self._venue, self._meetings_of
        closed = Counter(chain.from_iterable(venue.closed))
        strangers = [venue.players - 1 - closed[p] for p in range(venue.players)]
        reach = [min(most, left) for (_, most), left in zip(ranges, strangers, strict=True)]
        excess = [max(least - left, 0) for (least, _), left in zip(ranges, strangers, strict=True)]
        of_guests = min(
            venue.new_meetings - sum(ranges[host][0] for host in venue.hosts),
            venue.open_pairs - sum(strangers[host] for host in venue.hosts),
        )
        return min(
            sum(reach) // 2,
            (2 * venue.new_meetings - sum(excess)) // 2,
            of_guests + sum(reach[host] for host in venue.hosts),
        )

    @cached_property
    def _meetings_of(self) -> list[tuple[int, int]]:
        """The least and most of each player in the rounds to plan."""
        venue = self._venue
        sizes = [(min(venue.sizes), max(venue.sizes))] * venue.players
        for table, host in enumerate(venue.hosts):
            sizes[host] = venue.size_range(table)
        return [
            ((venue.rounds - most) * (small - 1), (venue.rounds - least) * (large - 1))
            for (small, large), (least, most) in zip(sizes, venue.byes, strict=True)
        ]

    @cached_property
    def _shared_pairs(self) -> int:
        """The least sum, over any two rounds, of the pairs that meet in both."""
        venue, (with_given, with_new) = self._venue, self._overlaps
        past = sum(comb(times, 2) for times in venue.past.values())
        return past + venue.rounds * sum(with_given) + comb(venue.rounds, 2) * with_new

    @cached_property
    def _overlaps(self) -> tuple[list[int], int]:
        """The pairs that a new round must share with each given round, and with another new one."""
        venue = self._venue
        given = [[sum(p < venue.players for p in table) for table in r] for r in venue.given]
        return list(map(self._overlap, given)), self._overlap(list(venue.sizes))

    def _overlap(self, earlier: list[int]) -> int:
        """A group's k-th member, from 0, has sat with k // g of the others if there were g groups.

        That is with the most even spread. Those who missed the round take the dearest seats.
        """
        groups, absent = sum(map(bool, earlier)), self._venue.players - sum(earlier)
        if not groups:
            return 0
        costs = [k // groups for size in self._venue.sizes for k in range(size)]
        return sum(sorted(costs, reverse=True)[absent:])
