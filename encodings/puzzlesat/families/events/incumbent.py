"""The best schedule so far for one number of rounds, and what is proven of all others."""

from puzzlesat.errors import SearchError
from puzzlesat.families.events.bounds import Bounds
from puzzlesat.families.events.fairness import Tallies
from puzzlesat.families.events.venue import Limit, Score, Seating, Venue


class Incumbent:
    def __init__(self, venue: Venue) -> None:
        self.venue, self._bounds = venue, Bounds(venue)
        self.best: Seating | None = None
        self.score: Score | None = None
        self.method = ""
        self.clashing: tuple[str, ...] | None = None  # the rules, once no schedule can keep them
        self._refuted: list[Limit] = []
        self._tallies: Tallies | None = None  # of the best, once ties are broken
        if not venue.rounds:
            self.offer([], "")

    def offer(self, seating: Seating, method: str, breaks_ties: bool = False) -> bool:
        """Keep a seating that obeys the rules, if it is better and its hosts can take turns."""
        venue, tallies = self.venue, None
        score = venue.score(seating)
        if breaks_ties and score == self.score:
            tallies = Tallies(venue, seating)
            if tallies.grievances() >= self._best_tallies.grievances():
                return False
        elif self.score and venue.rank(self.score) <= venue.rank(score):
            return False
        if not venue.can_be_hosted(seating):
            return False
        if score.most < self.least_most or score.repeats < self.least_repeats(score.most):
            raise SearchError(f"a schedule of {self.venue.rules.event} is below our lower bound")
        self.best, self.score, self.method, self._tallies = seating, score, method, tallies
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

    @property
    def least_tying_most(self) -> int:
        """With no more repeats than the best has, some pair meets at least so often."""
        assert self.score
        most, repeats = self.score
        caps = range(max(self.least_most, 1), most)
        return next((cap for cap in caps if self.least_repeats(cap) <= repeats), most)

    def tying_limits(self) -> list[Limit]:
        """Where the aim leaves the most meetings open, the step to fewer."""
        assert self.score
        most, repeats = self.score
        is_open = not self.venue.is_capped and self.least_tying_most < most
        return [Limit(most - 1, repeats)] if is_open else []

    @property
    def is_fairest(self) -> bool:
        return not self.best or self._best_tallies.are_least(self._best_tallies.grievances())

    @property
    def _best_tallies(self) -> Tallies:
        self._tallies = self._tallies or Tallies(self.venue, self.best or [])
        return self._tallies
