"""Without a round count: the most rounds with no repeat, or the fewest in which all meet."""

from itertools import chain
from math import comb

from puzzlesat.families.events import wording
from puzzlesat.families.events.encoding import SHARES
from puzzlesat.families.events.family import EventFamily
from puzzlesat.families.events.fixed_rounds import EventFinder
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.problems.events import most_rounds
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_PAIRS_LOOKED_AT = 300_000
_GROWTH = 1.25  # of the rounds, while some pairs have not met
_MOST_GROWTH = 8  # the rules may keep a pair from ever meeting, without saying so


class _OpenRounds(EventFinder):
    """A fair share of byes or of turns to host may not survive a cut, so each count is a case."""

    def __init__(self, family: EventFamily, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        venue = self._venue
        self._limit = max(1, most_rounds(venue.players) - len(venue.given))
        self._pairs_a_round = sum(comb(size, 2) for size in venue.sizes)
        if venue.given:
            self._incumbent(0)

    def _clash(self) -> tuple[str, ...] | None:
        clashes = (incumbent.clashing for incumbent in self._incumbents.values())
        return next((clash for clash in clashes if clash and SHARES.isdisjoint(clash)), None)

    def _may_do(self, rounds: int) -> bool:
        return self._incumbent(rounds).may_be_perfect

    def _first_open(self, counts: range) -> int | None:
        """Without such shares, none after a refuted one can do."""
        return self._first_unrefuted(counts if self._venue.has_shares else counts[:1])

    def _first_unrefuted(self, counts: range) -> int | None:
        """Each count costs a pass over the pairs, so those far down the list are left open."""
        most = max(3, _PAIRS_LOOKED_AT // self._venue.players**2)
        return next(chain(filter(self._may_do, counts[:most]), counts[most:]), None)


class MostRounds(_OpenRounds):
    def __init__(self, family: EventFamily, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        venue = self._venue
        top = venue.open_pairs // self._pairs_a_round
        for table in range(len(venue.hosts)):  # a host needs new guests in every round
            if guests := venue.size_range(table)[0] - 1:
                top = min(top, (venue.players - len(venue.hosts)) // guests)
        self._bound = self._first_unrefuted(range(top, 0, -1)) or 0

    def _counts(self) -> range:
        return range(1, min(self._bound, self._limit) + 1)

    def _leader(self) -> Incumbent | None:
        perfect = [incumbent for incumbent in self._incumbents.values() if incumbent.is_perfect]
        return max(perfect, key=lambda incumbent: incumbent.venue.rounds, default=None)

    def _next(self, leader: Incumbent) -> int | None:
        return self._first_open(range(leader.venue.rounds + 1, self._bound + 1))

    def _targets(self) -> list[int]:
        leader, one = self._leader(), self._incumbent(1)
        # The given rounds alone do not show that the rules can be kept.
        if leader is None or not (leader.venue.rounds or one.score or one.clashing):
            return [1]
        if (following := self._next(leader)) is None or following > self._limit:
            return []
        top = min(self._bound, self._limit)
        return list(filter(self._may_do, sorted({following, (2 * following + top) // 3, top})))

    def _claim(self, leader: Incumbent, ending: str) -> wording.Claim:
        is_proven = self._next(leader) is None
        return wording.claim_on_most_rounds(leader, self._bound, is_proven, ending)


class FewestRounds(_OpenRounds):
    def __init__(self, family: EventFamily, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        least = max(
            -(-self._venue.open_pairs // self._pairs_a_round), 0 if self._venue.given else 1
        )
        self._bound = self._first_unrefuted(range(least, self._limit + 1)) or least
        self._limit = min(self._limit, _MOST_GROWTH * max(self._bound, 1))

    def _counts(self) -> range:
        return range(self._bound, self._limit + 1)

    def _leader(self) -> Incumbent | None:
        found = [
            (s.venue.unmet(s.score.repeats), r) for r, s in self._incumbents.items() if s.score
        ]
        return self._incumbents[min(found)[1]] if found else None

    def _previous(self, leader: Incumbent) -> int | None:
        return self._first_open(range(leader.venue.rounds - 1, self._bound - 1, -1))

    def _targets(self) -> list[int]:
        leader = self._leader()
        if leader and leader.is_perfect:
            if (previous := self._previous(leader)) is None:
                return []
            counts = {self._bound, (self._bound + 2 * previous) // 3, previous}
            return list(filter(self._may_do, sorted(counts)))
        rounds = min(self._bound, self._limit)
        while rounds < self._limit and self._was_tried(rounds):
            rounds = min(int(rounds * _GROWTH) + 1, self._limit)
        fewer = leader.venue.rounds - 1 if leader else 0
        counts = {rounds, fewer} if rounds == self._limit else {rounds}
        return sorted(r for r in counts if r > 0 and self._incumbent(r).clashing is None)

    def _was_tried(self, rounds: int) -> bool:
        incumbent = self._incumbent(rounds)
        is_begun = rounds in self._portfolio.members
        return incumbent.clashing is not None or (is_begun and bool(incumbent.score))

    def _claim(self, leader: Incumbent, ending: str) -> wording.Claim:
        is_proven = leader.is_perfect and self._previous(leader) is None
        return wording.claim_on_fewest_rounds(leader, self._bound, is_proven, ending)
