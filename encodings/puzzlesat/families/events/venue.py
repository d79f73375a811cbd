"""What is left to plan, in the numbers that the searches use."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from math import comb
from typing import NamedTuple

from puzzlesat.families.events.hosting import hosts_in_turn
from puzzlesat.problems.events import EventRules
from puzzlesat.problems.solutions import Player, Schedule

Pair = tuple[int, int]
# The players, from 0, at each table of each round to plan. Whoever is at none sits out.
Seating = list[list[list[int]]]


class Score(NamedTuple):
    """Of all rounds, with the given ones."""

    most: int
    repeats: int


class Limit(NamedTuple):
    """No pair meets more than `cap` times, and there are at most `repeats`. None is no limit."""

    cap: int | None = None
    repeats: int | None = None


@dataclass(frozen=True)
class Venue:
    """The number of meetings is fixed, so one more repeat is one more pair that never meets.

    Both aims therefore lower the repeats, and `even` first lowers the most meetings of a pair.
    """

    rules: EventRules
    rounds: int  # after the given ones

    @property
    def is_capped(self) -> bool:
        """Whether the most meetings of a pair come before the repeats."""
        return self.rules.event.aim == "even" and self.rules.event.rounds is not None

    def rank(self, score: Score) -> tuple[int, int]:
        """The lower, the better. Beyond the aim, it prefers repeats that are spread out."""
        return score if self.is_capped else (score.repeats, score.most)

    def score(self, seating: Seating) -> Score:
        times = meetings(seating)
        times.update(self.past)
        return Score(max(times.values(), default=0), times.total() - len(times))

    @cached_property
    def players(self) -> int:
        return len(self.rules.roster)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return self.rules.event.group_sizes

    @cached_property
    def sitting_out(self) -> int:
        """In each round."""
        return self.players - sum(self.sizes)

    @cached_property
    def number(self) -> dict[Player, int]:
        """The roster from 0, and then those who have left."""
        everyone = chain(self.rules.roster, *chain.from_iterable(self.rules.given))
        return {player: at for at, player in enumerate(dict.fromkeys(everyone))}

    @cached_property
    def hosts(self) -> list[int]:
        return [self.number[host] for host in self.rules.hosts]

    @cached_property
    def barred(self) -> set[Pair]:
        """The pairs that may not meet."""
        lines = [[self.number[player] for player in line.players] for line in self.rules.apart]
        named = {pair for line in (self.hosts, *lines) for pair in combinations(sorted(line), 2)}
        return named | self._without_room(named)

    def _without_room(self, named: set[Pair]) -> set[Pair]:
        """The pairs for whom no table has seats, beside a host whom both may meet."""
        hosts, pairs = self.hosts, set[Pair]()
        if not hosts:
            return pairs
        guests = sorted(set(range(self.players)) - set(hosts))
        seats = [self.size_range(t)[1] - (t < len(hosts)) for t in range(len(self.sizes))]
        for host, free in zip(hosts, seats, strict=False):
            pairs.update((min(host, p), max(host, p)) for p in guests if not free)
        if any(free > 1 for free in seats[len(hosts) :]):
            return pairs
        roomy = [host for host, free in zip(hosts, seats, strict=False) if free > 1]
        welcome = {p: {h for h in roomy if (min(h, p), max(h, p)) not in named} for p in guests}
        return pairs | {
            (a, b) for a, b in combinations(guests, 2) if welcome[a].isdisjoint(welcome[b])
        }

    @cached_property
    def given(self) -> Seating:
        return [
            [sorted(self.number[player] for player in group) for group in groups]
            for groups in self.rules.given
        ]

    @cached_property
    def past(self) -> Counter[Pair]:
        """The meetings of the given rounds, also with those who have left."""
        return meetings(self.given)

    @cached_property
    def past_score(self) -> Score:
        return self.score([])

    @cached_property
    def closed(self) -> set[Pair]:
        """The roster's pairs that cannot meet for the first time."""
        return self.barred | {pair for pair in self.past if pair[1] < self.players}

    @property
    def open_pairs(self) -> int:
        return comb(self.players, 2) - len(self.closed)

    @cached_property
    def new_meetings(self) -> int:
        return self.rounds * sum(comb(size, 2) for size in self.sizes)

    @cached_property
    def never_meeting(self) -> int:
        """The pairs that the rules keep from ever meeting."""
        return sum(pair not in self.past for pair in self.barred)

    def unmet(self, repeats: int) -> int:
        first_meetings = self.new_meetings - (repeats - self.past_score.repeats)
        return self.never_meeting + self.open_pairs - first_meetings

    @cached_property
    def byes(self) -> list[tuple[int, int]]:
        """The least and most for each player."""
        present = Counter(chain.from_iterable(chain.from_iterable(self.given)))
        hosts = set(self.hosts)
        missed = {p: len(self.given) - present[p] for p in range(self.players) if p not in hosts}
        return self._shares(missed, self.sitting_out)

    @cached_property
    def hosted(self) -> list[int]:
        """How often each player was the first of a given group."""
        firsts = Counter(group[0] for groups in self.rules.given for group in groups if group)
        return [firsts[player] for player in self.rules.roster]

    @cached_property
    def host_turns(self) -> list[tuple[int, int]]:
        """The least and most for each player, if hosts take turns."""
        return self._shares(dict(enumerate(self.hosted)), len(self.sizes))

    def _shares(self, earlier: dict[int, int], each_round: int) -> list[tuple[int, int]]:
        """They fill up those with the fewest so far. Whoever is not in `earlier` gets none."""

        def up_to(level: int, player: int) -> int:
            return min(max(level - earlier.get(player, level), 0), self.rounds)

        def total(level: int) -> int:
            return sum(up_to(level + 1, player) for player in earlier)

        if not (wanted := self.rounds * each_round):
            return [(0, 0)] * self.players
        level = bisect_left(range(len(self.given) + self.rounds), wanted, key=total)
        lowest = level + 1 if total(level) == wanted else level
        return [(up_to(lowest, p), up_to(level + 1, p)) for p in range(self.players)]

    @property
    def has_shares(self) -> bool:
        """Whether a rule spans the rounds, so that one round shows nothing about several."""
        return self.sitting_out > 0 or self.rules.event.rotate_hosts

    def absent(self, tables: list[list[int]]) -> set[int]:
        return set(range(self.players)).difference(*tables)

    def hosts_of(self, seating: Seating) -> list[list[int]]:
        """For each round, those of its first tables or of all."""
        if self.rules.event.rotate_hosts:
            return hosts_in_turn(seating, self.hosted)
        return [self.hosts] * len(seating)

    def can_be_hosted(self, seating: Seating) -> bool:
        if not self.rules.event.rotate_hosts:
            return True
        turns = Counter(chain.from_iterable(self.hosts_of(seating)))
        return all(least <= turns[p] <= most for p, (least, most) in enumerate(self.host_turns))

    def size_range(self, table: int) -> tuple[int, int]:
        """Hosts tell tables apart, so it matters then which of them are the larger ones."""
        if self.hosts and not self.rules.event.sizes:
            return min(self.sizes), max(self.sizes)
        return self.sizes[table], self.sizes[table]

    def may_change_size(self, table: int) -> bool:
        return table >= len(self.hosts) or not self.rules.event.sizes

    def seating(self, schedule: Schedule) -> Seating:
        later = schedule.rounds[len(self.given) :]
        return [[[self.number[player] for player in group] for group in r] for r in later]

    def schedule(self, seating: Seating) -> Schedule:
        """With the given rounds and the names. A host is the first of a group.

        Tables without a fixed host are in the order of sizes.
        """
        hosted, roster, rounds = len(self.hosts), self.rules.roster, list(self.rules.given)
        for tables, hosts in zip(seating, map(set, self.hosts_of(seating)), strict=True):
            others = sorted(map(sorted, tables[hosted:]), key=lambda table: (-len(table), table))
            by_size = sorted(range(hosted, len(tables)), key=lambda t: -self.sizes[t])
            placed = dict(enumerate(tables)) | dict(zip(by_size, others, strict=True))
            groups = [sorted((p not in hosts, p) for p in table) for table in placed.values()]
            rounds.append(tuple(tuple(roster[p] for _, p in group) for group in groups))
        return Schedule(tuple(rounds))


def meetings(seating: Seating) -> Counter[Pair]:
    tables = chain.from_iterable(seating)
    return Counter(chain.from_iterable(combinations(sorted(table), 2) for table in tables))
