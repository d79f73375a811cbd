"""The best schedule so far for one number of rounds, and what is proven of all others."""

from puzzlesat.errors import SearchError
from puzzlesat.families.events.bounds import Bounds
from puzzlesat.families.events.venue import Limit, Score, Seating, Venue, meetings


class Incumbent:
    def __init__(self, venue: Venue) -> None:
        self.venue, self._bounds = venue, Bounds(venue)
        self.best: Seating | None = None
        self.score: Score | None = None
        self.method = ""
        self.clashing: tuple[str, ...] | None = None  # the rules, once no schedule can keep them
        self._refuted: list[Limit] = []
        if not venue.rounds:
            self.offer([], "")

    def offer(self, seating: Seating, method: str) -> bool:
        """Keep a seating that obeys the rules, if it is better."""
        times = meetings(seating)
        times.update(self.venue.past)
        score = Score(max(times.values(), default=0), times.total() - len(times))
        if self.score and self.venue.rank(self.score) <= self.venue.rank(score):
            return False
        if score.most < self.least_most or score.repeats < self.least_repeats(score.most):
            raise SearchError(f"a schedule of {self.venue.rules.event} is below our lower bound")
        self.best, self.score, self.method = seating, score, method
        return True

    def refute(self, limit: Limit) -> None:
        self._refuted.append(limit)

    def least_repeats(self, cap: int | None = None) -> int:
        """Of the schedules in which no pair meets more than `cap` times."""
        proven = [
            limit.repeats + 1
            for limit in self._refuted
            if limit.repeats is not None and (limit.cap is None or (cap and cap <= limit.cap))
        ]
        return max([self._bounds.repeats(cap), *proven])

    @property
    def least_most(self) -> int:
        caps = [limit.cap + 1 for limit in self._refuted if limit.cap and limit.repeats is None]
        return max([self._bounds.most, 2 if self.least_repeats(1) else 0, *caps])

    @property
    def cap(self) -> int | None:
        """A better schedule has no pair that meets more often."""
        return self.score.most if self.score and self.venue.is_capped else None

    @property
    def is_optimal(self) -> bool:
        if not self.score or self.score.repeats > self.least_repeats(self.cap):
            return False
        return self.cap is None or self.cap <= self.least_most

    @property
    def perfect_repeats(self) -> int:
        """With so many no pair meets again, or under `mix` all meet who may."""
        venue = self.venue
        surplus = venue.new_meetings - venue.open_pairs if venue.rules.event.aim == "mix" else 0
        return venue.past_score.repeats + surplus

    @property
    def is_perfect(self) -> bool:
        return self.score is not None and self.score.repeats == self.perfect_repeats

    @property
    def may_be_perfect(self) -> bool:
        return self.clashing is None and self.least_repeats() <= self.perfect_repeats

    def open_limits(self) -> list[Limit]:
        """Whether they can be kept or not, knowing it narrows the gap."""
        if self.score is None:
            return [Limit()]
        if not self.venue.rules.event.rounds:
            return [Limit(None, self.perfect_repeats)]
        cap, least, limits = self.cap, self.least_repeats(self.cap), []
        if cap and cap > self.least_most:
            limits.append(Limit(cap - 1))
        if least < self.score.repeats:
            limits += [Limit(cap, self.score.repeats - 1), Limit(cap, least)]
        return limits
