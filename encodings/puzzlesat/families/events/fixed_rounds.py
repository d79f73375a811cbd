"""Finds the best schedule for a number of rounds, and proves what it can."""

from dataclasses import replace
from math import inf
from random import Random

from puzzlesat.cnf.status import Status
from puzzlesat.deadline import Deadline
from puzzlesat.families.events import golfers, wording
from puzzlesat.families.events.arranging import in_best_order, with_places_rotated
from puzzlesat.families.events.dealing import dealt
from puzzlesat.families.events.family import EventFamily
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.families.events.jobs import TABU, Adaptation, Annealing, Questioning, TabuSearch
from puzzlesat.families.events.questions import contradiction
from puzzlesat.families.events.ties import break_ties
from puzzlesat.families.events.venue import Limit, Seating
from puzzlesat.families.finder import Finder
from puzzlesat.results import Answer
from puzzlesat.search.portfolio import Member, Portfolio
from puzzlesat.search.proofs import Claim
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_BEFORE_GOLFERS = 700_000  # effort; most events are settled by then
_ROTATION_SHARE, _PROOF_SHARE = 0.6, 0.5  # beside 1 for the tabu search
# A search that does not end pauses for its ties when so little of its time is left.
_SHARE_FOR_TIES, _SECONDS_FOR_TIES = 0.2, 1.5


class EventFinder(Finder):
    _family: EventFamily

    def __init__(self, family: EventFamily, choice: SolverChoice, workers: Workers) -> None:
        super().__init__(family, choice, workers)
        self._venue, self._random = family.recipe.venue, Random(choice.seed)
        self._incumbents: dict[int, Incumbent] = {}
        self._portfolio = Portfolio(
            workers, lambda: [] if self._is_over else self._targets(), self._feed
        )
        self._models: list[tuple[Seating, str]] = []

    def run(self) -> Answer:
        self._workers.describe = self._describe
        self._deal()
        self._race(_BEFORE_GOLFERS)
        for request in golfers.requests(self._venue):
            if not self._is_over and not self._models and self._leader():
                self._borrow(request)
        self._race_and_break_ties()
        if clash := self._clash():
            reason, options = contradiction(self._venue, clash)
            reason = wording.with_kept(reason, self._venue.rules)
            answer = self._answer(Status.UNSAT, f"{self._family.problem} has no solution: {reason}")
            return replace(answer, restricted_by=options)
        return self.so_far("the search ended")

    def claims(self) -> list[Claim]:
        return []

    def so_far(self, ending: str) -> Answer:
        if (leader := self._leader()) is None:
            return super().so_far(f"{ending} before any schedule kept all the rules")
        assert leader.best is not None
        venue, random = leader.venue, Random(self._choice.seed)
        schedule = venue.schedule(in_best_order(venue, leader.best, random))
        schedule = with_places_rotated(venue.rules, schedule, random)
        return self._family.answer(schedule, leader, self._claim(leader, ending))

    # What a search for the number of rounds does otherwise

    def _targets(self) -> list[int]:
        """The numbers of new rounds to work on now. There are none when nothing can be gained."""
        return [] if self._incumbent(self._venue.rounds).is_optimal else [self._venue.rounds]

    def _leader(self) -> Incumbent | None:
        incumbent = self._incumbent(self._venue.rounds)
        return incumbent if incumbent.score else None

    def _clash(self) -> tuple[str, ...] | None:
        return self._incumbent(self._venue.rounds).clashing

    def _claim(self, leader: Incumbent, ending: str) -> wording.Claim:
        return wording.claim_on_figures(leader, ending)

    # The search

    @property
    def _is_over(self) -> bool:
        return self._clash() is not None or not self._targets()

    def _incumbent(self, rounds: int) -> Incumbent:
        if rounds not in self._incumbents:
            self._incumbents[rounds] = Incumbent(replace(self._venue, rounds=rounds))
        return self._incumbents[rounds]

    def _deal(self) -> None:
        """So that there is an answer however soon time runs out."""
        incumbent = self._incumbent(self._venue.rounds)
        seating = dealt(incumbent.venue, [], self._random, with_care=False)
        if self._family.recipe.is_solution(incumbent.venue.schedule(seating)):
            incumbent.offer(seating, TABU)

    def _race(self, effort: float) -> None:
        for _ in self._portfolio.race():
            if self._portfolio.spent > effort and self._leader():
                break
        self._workers.abandon()

    def _race_and_break_ties(self) -> None:
        """Whatever time the ties leave goes back to the aim."""
        whole = self._workers.deadline
        if (seconds := whole.remaining) > 0:
            pause = seconds - min(_SHARE_FOR_TIES * seconds, _SECONDS_FOR_TIES)
            self._workers.deadline = Deadline(pause)
        try:
            self._race(inf)
        except TimeoutError:
            self._workers.abandon()
        finally:
            self._workers.deadline = whole
        settled = None
        while self._clash() is None:
            if (leader := self._leader()) and leader.best is not settled:
                whole.check()  # before a large schedule is tallied in vain
                break_ties(leader, self._family.recipe, self._choice, self._workers)
                settled = leader.best
            self._race(inf)
            if (leader := self._leader()) is None or leader.best is settled:
                break

    def _feed(self, rounds: int) -> list[Member]:
        incumbent, leader, random = self._incumbent(rounds), self._leader(), self._random
        rough = leader.best if leader and leader is not incumbent else None
        return [
            *(Member(1, Adaptation(incumbent, random, *model)) for model in self._models),
            Member(1, TabuSearch(incumbent, random, rough or [])),
            Member(_ROTATION_SHARE, Annealing(incumbent, random)),
            Member(_PROOF_SHARE, Questioning(incumbent, self._family.recipe, self._choice)),
        ]

    def _borrow(self, request: golfers.Request) -> None:
        if request.problem.rounds and not self._may_have_no_new_repeat:
            return
        if (answer := golfers.search(request, self._choice, self._workers)) is None:
            return
        model, name = golfers.new_rounds(request, answer), str(answer.problem)
        if request.is_relaxation and answer.optimal:
            self._repeats_from(len(model) + 1)
        elif request.is_relaxation and request.problem.rounds and answer.status is Status.UNSAT:
            self._repeats_from(self._venue.rounds)
        if not model:
            return
        self._models.append((model, name))
        for rounds in {len(model), self._venue.rounds} & {*self._counts()}:
            self._use_as_it_is(self._incumbent(rounds), model[:rounds], name)
        for rounds, members in self._portfolio.members.items():
            adaptation = Adaptation(self._incumbent(rounds), self._random, model, name)
            members.insert(0, Member(1, adaptation))

    @property
    def _may_have_no_new_repeat(self) -> bool:
        return self._incumbent(self._venue.rounds).least_repeats() <= self._venue.past_score.repeats

    def _counts(self) -> range:
        """The numbers of new rounds that an answer may have."""
        return range(self._venue.rounds, self._venue.rounds + 1)

    def _repeats_from(self, rounds: int) -> None:
        """So many new rounds, or more, are proven to need a new repeat."""
        for count in self._counts():
            if count >= rounds:
                self._incumbent(count).refute(Limit(None, self._venue.past_score.repeats))

    def _use_as_it_is(self, incumbent: Incumbent, model: Seating, name: str) -> None:
        venue = incumbent.venue
        if venue.hosts or len(model) < venue.rounds or sum(map(len, model[0])) > venue.players:
            return
        if self._family.recipe.is_solution(venue.schedule(model)):
            incumbent.offer(model, f"the search for {name}")

    def _describe(self) -> str:
        leader = self._leader()
        return wording.progress(leader) if leader else "looking for a seating that keeps the rules"
