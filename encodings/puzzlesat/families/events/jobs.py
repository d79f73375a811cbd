"""The jobs that take turns at improving one incumbent."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from random import Random

from puzzlesat.cnf.status import Status
from puzzlesat.families.events.dealing import dealt, hosted_fairly
from puzzlesat.families.events.encoding import EventRecipe
from puzzlesat.families.events.fitting import fitted
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.families.events.questions import Reply, ask
from puzzlesat.families.events.rotation import orders, rotated, some_rotation
from puzzlesat.families.events.tabu import Prices, Tabu
from puzzlesat.families.events.venue import Limit, Score, Seating, Venue
from puzzlesat.search.portfolio import Job, Member, Turn, effort
from puzzlesat.search.solver import SolverChoice

# In units of effort, about a microsecond. What a turn finds is lost if time runs out during it.
_FIRST_TURN, _LONGEST_TURN, _TURN_GROWTH = 40_000, 800_000, 1.3
_LONGEST_ANNEALING = 300_000  # more groups tried is then worth more
_FIRST_CONFLICTS, _CONFLICT_GROWTH = 1000, 3
_MOST_CLAUSES_FOR_A_LIMIT = 150_000  # beyond that the solver proves nothing in time
_MOST_CLAUSES_FOR_THE_RULES = 2_000_000
TABU, ANNEALING = "tabu search", "annealing under a symmetry"
Start = Callable[[Random], Seating]  # makes rough rounds, in a worker


def improve(
    venue: Venue, start: Start | Seating, prices: Prices, effort: float, enough: Score, seed: float
) -> tuple[Seating, bool]:
    random = Random(seed)
    seating = dealt(venue, start(random) if callable(start) else start, random)
    hosts = [venue.hosts] * venue.rounds
    seating, keeps_rules = Tabu(venue, seating, prices, random, hosts).run(effort, enough)
    if venue.can_be_hosted(seating):  # as most can, unless some turns are past
        return seating, keeps_rules
    seating, hosts = hosted_fairly(venue, seating, random)
    return Tabu(venue, seating, prices, random, hosts).run(effort, enough)


class _LocalSearch(Job):
    """Tabu search from some start."""

    def __init__(self, incumbent: Incumbent, random: Random) -> None:
        self._incumbent, self._venue, self._random = incumbent, incumbent.venue, random
        # A turn is at least as long as building its tables takes.
        self._effort = max(_FIRST_TURN, self._venue.rounds * self._venue.players**2 / 10)

    def estimate(self) -> float | None:
        return self._effort

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        member.add(self)
        incumbent, effort, prices = self._incumbent, self._effort, self._prices()
        self._effort = max(effort, min(effort * _TURN_GROWTH, _LONGEST_TURN))
        start, method, share = self._start(prices, effort)
        most = (
            incumbent.least_most
            if self._venue.is_capped
            else len(self._venue.given) + self._venue.rounds
        )
        enough = Score(most, incumbent.least_repeats(most))
        seed = self._random.random()
        task = partial(improve, self._venue, start, prices, effort * share, enough, seed)
        return Turn(task, partial(self._absorb, method))

    @abstractmethod
    def _start(self, prices: Prices, effort: float) -> tuple[Start | Seating, str, float]:
        """With the method's name, and the share of the effort that is left for the tabu search."""

    def _absorb(self, method: str, result: tuple[Seating, bool]) -> None:
        seating, keeps_rules = result
        self._note(seating, keeps_rules and self._incumbent.offer(seating, method))

    def _note(self, seating: Seating, is_better: bool) -> None:
        pass

    def _prices(self) -> Prices:
        incumbent, choice = self._incumbent, self._random.choice
        if not self._venue.is_capped:
            return Prices(max(2, incumbent.least_most), choice([0, 0, 1]))
        cap = incumbent.cap or max(2, incumbent.least_most)
        return Prices(max(choice([cap, cap - 1]), incumbent.least_most), choice([1, 2, 4]))


class TabuSearch(_LocalSearch):
    """Goes on from the best schedule while that pays, and otherwise starts afresh."""

    def __init__(self, incumbent: Incumbent, random: Random, rough: Seating) -> None:
        super().__init__(incumbent, random)
        self._rough: Seating | None = rough
        self._continued: Score | None = None

    def _start(self, prices: Prices, effort: float) -> tuple[Seating, str, float]:
        incumbent, rough, self._rough = self._incumbent, self._rough, None
        if rough is not None or not incumbent.best:
            return rough or [], TABU, 1
        if incumbent.score == self._continued and self._random.random() < 0.5:
            return [], TABU, 1
        self._continued = incumbent.score
        return incumbent.best, incumbent.method, 1

    def _note(self, seating: Seating, is_better: bool) -> None:
        if self._incumbent.best is None:  # some pairs are still to be parted
            self._rough = seating


class Annealing(_LocalSearch):
    def __init__(self, incumbent: Incumbent, random: Random) -> None:
        super().__init__(incumbent, random)
        self._is_of_use = bool(orders(self._venue))
        self._effort *= 2

    def estimate(self) -> float | None:
        return self._effort if self._is_of_use else None

    def _start(self, prices: Prices, effort: float) -> tuple[Start, str, float]:
        rotation = some_rotation(self._venue, self._random)
        self._effort = max(effort, min(self._effort, _LONGEST_ANNEALING))
        start = partial(rotated, self._venue, rotation, prices, 0.8 * effort)
        return start, ANNEALING, 0.2


class Adaptation(_LocalSearch):
    """Starts from a schedule of the social golfers."""

    def __init__(self, incumbent: Incumbent, random: Random, model: Seating, name: str) -> None:
        super().__init__(incumbent, random)
        self._model, self._name, self._is_first = model, name, True

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        member.share *= 0.8  # it pays at once or seldom
        return super().start(member, rank, spare_workers)

    def _start(self, prices: Prices, effort: float) -> tuple[Start, str, float]:
        rounds, model = self._venue.rounds, self._model
        if self._is_first or self._random.random() < 0.5:  # else the other rounds are dealt anew
            model = model * -(-rounds // len(model))
        self._is_first = False
        start = partial(fitted, self._venue, model[:rounds], 0.7 * effort)
        return start, f"adapting {self._name}", 0.3


class Questioning(Job):
    """Asks the solver about each open limit, with growing budgets."""

    def __init__(
        self,
        incumbent: Incumbent,
        recipe: EventRecipe,
        choice: SolverChoice,
        limits: Callable[[Incumbent], list[Limit]] = Incumbent.open_limits,
    ) -> None:
        self._incumbent, self._choice, self._limits = incumbent, choice, limits
        self._recipe = replace(recipe, venue=incumbent.venue)
        self._tries: Counter[Limit] = Counter()

    def _next(self) -> tuple[EventRecipe, int] | None:
        limits = self._limits(self._incumbent)
        if not limits:
            return None
        limit = min(limits, key=self._tries.__getitem__)
        recipe = replace(self._recipe, limit=limit)
        most = _MOST_CLAUSES_FOR_THE_RULES if limit == Limit() else _MOST_CLAUSES_FOR_A_LIMIT
        if limit == Limit() and not recipe.venue.has_shares:  # one round will do for all
            recipe = replace(recipe, venue=replace(recipe.venue, rounds=1))
        if recipe.predicted_clauses() > min(most, recipe.max_clauses):
            return None
        return recipe, _FIRST_CONFLICTS * _CONFLICT_GROWTH ** self._tries[limit]

    def estimate(self) -> float | None:
        question = self._next()
        return effort(question[0].predicted_clauses(), question[1]) if question else inf

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        member.add(self)
        question = self._next()
        assert question
        recipe, budget = question
        assert recipe.limit is not None
        self._tries[recipe.limit] += 1
        task = partial(ask, recipe, self._choice, budget)
        return Turn(task, partial(self._absorb, recipe.limit))

    def _absorb(self, limit: Limit, reply: Reply) -> None:
        incumbent = self._incumbent
        if seating := reply.seating:
            incumbent.offer(seating * (incumbent.venue.rounds // len(seating)), "a SAT solver")
        elif reply.status is Status.UNSAT and limit == Limit():
            incumbent.clashing = reply.clashing
        elif reply.status is Status.UNSAT:
            incumbent.refute(limit)
