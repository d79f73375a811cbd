"""Events: `solve` optimises, and `encode` writes MaxSAT."""

import logging
from dataclasses import asdict, dataclass, replace
from typing import Self

from puzzlesat.arguments import flag
from puzzlesat.cnf.status import Status
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.families.capabilities import Weighted
from puzzlesat.families.encodings import find_encoding
from puzzlesat.families.events import wording
from puzzlesat.families.events.encoding import EventRecipe
from puzzlesat.families.events.incumbent import Incumbent
from puzzlesat.families.events.people import event_rules
from puzzlesat.families.events.questions import plain_contradiction
from puzzlesat.families.events.venue import Limit, Venue
from puzzlesat.families.family import Refutation
from puzzlesat.formats.writers import to_json
from puzzlesat.options import Options
from puzzlesat.problems.events import Event
from puzzlesat.problems.solutions import Schedule, Solution
from puzzlesat.results import Answer
from puzzlesat.search.checkpoint import Json
from puzzlesat.verifier.events import figures

_SECONDS = 10


@dataclass(frozen=True)
class EventFamily(Weighted):
    problem: Event
    recipe: EventRecipe

    kind = "events"
    verbs = ("solve", "encode")

    @classmethod
    def pose(cls, problem: Event, options: Options, verb: str, deadline: Deadline) -> Self:
        if "proof" in options:
            raise InputError(f"--proof does not apply to {problem}")
        if not (problem.size or problem.sizes):
            raise InputError(f"{problem} needs the size of its groups: --size 4, or --sizes 4,4,3")
        if verb == "encode" and not problem.rounds:
            raise InputError(f"a formula of {problem} needs --rounds")
        with deadline.enforced():
            rules = event_rules(problem, options)
        problem = rules.event
        venue = Venue(rules, problem.rounds - len(rules.given) if problem.rounds else 1)
        encoding = find_encoding(options.get("encoding") or "seats", problem, "events")
        breaking = (options.get("breaking") or "players").lower()
        recipe = EventRecipe(problem=problem, encoding=encoding, breaking=breaking, venue=venue)
        found = plain_contradiction(venue)
        found = found and (wording.with_kept(found[0], rules), found[1])
        if found and verb == "encode":
            raise InputError(f"{problem} has no formula: {found[0]}")
        for remark in rules.kept if verb == "encode" else ():
            logging.getLogger("puzzlesat").info("%s", remark)
        refutation = found and Refutation(*found)
        return cls(problem, recipe.tuned(options), verb, refutation, default_timeout=_SECONDS)

    def answer(self, schedule: Schedule, incumbent: Incumbent, claim: wording.Claim) -> Answer:
        rules, rounds = incumbent.venue.rules, self.recipe.checked(schedule).rounds
        notes = [*wording.notes(rules, schedule)]
        notes += [f"verified; found by {incumbent.method}"] if incumbent.method else []
        return Answer(
            problem=replace(self.problem, rounds=len(rounds)),
            status=Status.SAT,
            solution=schedule,
            message="; ".join(filter(None, (wording.meetings(rules, rounds), claim.words))),
            notes=tuple(notes),
            **asdict(figures(rounds, rules.roster)),
            lower_bound=claim.lower_bound,
            optimal=claim.optimal,
            bound=claim.rounds,
            method=incumbent.method or None,
            _event=rules,
        )

    def scored(self, solution: Solution, is_optimum: bool) -> Answer:
        assert isinstance(solution, Schedule)
        incumbent = Incumbent(self.recipe.venue)
        incumbent.offer(self.recipe.venue.seating(solution), "a MaxSAT solver")
        claim = wording.claim_on_figures(incumbent, None)
        if is_optimum and not claim.optimal and incumbent.score:
            incumbent.refute(Limit(incumbent.cap, incumbent.score.repeats - 1))
            if incumbent.cap:
                incumbent.refute(Limit(incumbent.cap - 1))
            claim = wording.claim_on_figures(incumbent, None)
            claim = claim._replace(words=f"according to the solver, {claim.words}")
        return self.answer(solution, incumbent, claim)

    def restrictions(self) -> dict[str, str]:
        rules = self.recipe.venue.rules
        used = {
            "apart": rules.apart,
            "hosts": rules.hosts,
            "rotate_hosts": rules.event.rotate_hosts,
        }
        return {key: flag(key) for key, value in used.items() if value}

    def none_exists(self) -> str:
        options = " and ".join(self.restrictions().values())
        return f"{self.problem} has no solution" + (f" that keeps to {options}" if options else "")

    def identity(self) -> Json:
        rules = self.recipe.venue.rules
        apart = [line.players for line in rules.apart]
        return super().identity() | {
            "given": to_json(Schedule(rules.given)) if rules.given else None,
            "lists": {"names": rules.roster, "apart": apart, "hosts": rules.hosts},
        }


FAMILY = EventFamily
