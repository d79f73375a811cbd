"""Among the schedules that serve the aim as well as the best one, the search for the fairest."""

from dataclasses import replace
from functools import partial
from random import Random

from puzzlesat.families.events.arranging import in_best_order
from puzzlesat.families.events.dealing import dealt
from puzzlesat.families.events.encoding import EventRecipe
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.families.events.jobs import ANNEALING, TABU, Questioning, Start, improve
from puzzlesat.families.events.levelling import Levelling
from puzzlesat.families.events.rotation import orders, rotated, some_rotation
from puzzlesat.families.events.tabu import Prices
from puzzlesat.families.events.venue import Score, Seating, Venue
from puzzlesat.search.portfolio import Job, Member, Portfolio, Turn
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

# In units of effort, about a microsecond.
_EFFORT_A_SEAT, _MOST_EFFORT = 25_000, 1_100_000
_TURNS = 5  # of each local search
_PROOF_SHARE = 0.7  # beside 1 for each of those
_MOST_PLAYERS_TO_ANNEAL = 64


def break_ties(
    incumbent: Incumbent, recipe: EventRecipe, choice: SolverChoice, workers: Workers
) -> None:
    """The effort is fixed, since few schedules can be shown to be the fairest."""
    venue, random = incumbent.venue, Random(choice.seed)
    each = min(_EFFORT_A_SEAT * venue.rounds * venue.players, _MOST_EFFORT) / 2
    tables = venue.rounds * venue.players**2 / 10  # what a turn takes to begin
    turns = max(1, min(_TURNS, int(each / (4 * tables + 1))))
    jobs = [kind(incumbent, random, each / turns, turns) for kind in (_Onwards, _Afresh)]
    members = [Member(1, job) for job in jobs]
    questioning = Questioning(incumbent, recipe, choice, Incumbent.tying_limits)
    members.append(Member(_PROOF_SHARE, questioning))

    def targets() -> list[int]:
        return [0] if any(job.unfinished for job in jobs) and not incumbent.is_fairest else []

    for _ in Portfolio(workers, targets, lambda _: members).race():
        pass
    workers.abandon()


def _levelled(
    venue: Venue, start: Start | Seating, prices: Prices, effort: float, goal: Score, seed: float
) -> Seating | None:
    """A start that is not yet as good as the `goal` gets half of the effort to become so."""
    random = Random(seed)
    if callable(start) or venue.rank(venue.score(start)) > venue.rank(goal):
        effort /= 2
        seating, keeps_rules = improve(venue, start, prices, effort, goal, seed)
        if not keeps_rules or venue.score(seating).repeats > goal.repeats:
            return None
        start = seating
    seating = dealt(venue, in_best_order(venue, start, random), random, with_care=False)
    prices = replace(prices, cap=max(prices.cap, venue.score(seating).most))
    # Hosts who take turns seldom bind, so half of the tries go without them.
    hosts = venue.hosts_of(seating) if random.random() < 0.5 else [venue.hosts] * venue.rounds
    seating = Levelling(venue, seating, prices, random, hosts).level(effort)
    return in_best_order(venue, seating, random)


class _Onwards(Job):
    """Goes on from the best schedule."""

    def __init__(self, incumbent: Incumbent, random: Random, effort: float, turns: int) -> None:
        self._incumbent, self._random, self._effort = incumbent, random, effort
        self._turns, self._begun, self.unfinished = turns, 0, turns

    def estimate(self) -> float | None:
        return self._effort if self._begun < self._turns else None

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        member.add(self)
        self._begun += 1
        incumbent, random = self._incumbent, self._random
        assert incumbent.score
        most, repeats = incumbent.score
        # That fewer meetings of a pair are not ruled out does not mean that they can be had.
        if incumbent.tying_limits() and random.random() < 0.7:
            most = random.choice([incumbent.least_tying_most, most - 1])
        prices = Prices(max(most, 2), random.choice([1, 1, 2]))
        start, method = self._start(prices)
        goal, seed = Score(most, repeats), random.random()
        task = partial(_levelled, incumbent.venue, start, prices, self._effort, goal, seed)
        return Turn(task, partial(self._absorb, method))

    def _start(self, prices: Prices) -> tuple[Start | Seating, str]:
        best, method = self._incumbent.best, self._incumbent.method
        assert best
        return best, method if TABU in method else f"{method}, then {TABU}"

    def _absorb(self, method: str, seating: Seating | None) -> None:
        self.unfinished -= 1
        if seating:
            self._incumbent.offer(seating, method, breaks_ties=True)


class _Afresh(_Onwards):
    """A symmetry treats the players of an orbit alike, so its schedules tend to be fair."""

    def _start(self, prices: Prices) -> tuple[Start | Seating, str]:
        venue = self._incumbent.venue
        if self._begun == 1 or venue.players > _MOST_PLAYERS_TO_ANNEAL or not orders(venue):
            return partial(dealt, venue, [], with_rests=True), TABU
        rotation = some_rotation(venue, self._random)
        return partial(rotated, venue, rotation, prices, self._effort / 2), ANNEALING
