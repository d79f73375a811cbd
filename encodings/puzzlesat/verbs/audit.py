"""Whether an encoding has exactly the puzzle's solutions."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import Unpack

from puzzlesat.deadline import Deadline
from puzzlesat.errors import Interrupted, TooLargeError
from puzzlesat.families.capabilities import Auditable
from puzzlesat.families.registry import finder_for, pose
from puzzlesat.options import ProblemOptions
from puzzlesat.problems.solutions import Solution
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.results import Audit
from puzzlesat.search.comparison import TOO_LOOSE, comparing, probe
from puzzlesat.search.diagnosis import last_rejected
from puzzlesat.search.settings import Settings
from puzzlesat.verbs.preparation import prepare
from puzzlesat.verbs.timing import timed
from puzzlesat.verifier.plain_search import Effort, OutOfEffort
from puzzlesat.words import plural

_PLAIN_STEPS = 20_000_000  # a few seconds, and at most 200,000 solutions
_SECONDS_FOR_A_SOLUTION = 20
_VARIANTS = 200


@timed
def audit(
    problem: ProblemLike,
    *,
    encoding: str | type | None = None,
    up_to_isomorphism: bool = False,
    amo: str | None = None,
    card: str | None = None,
    max_clauses: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **problem_options: Unpack[ProblemOptions],
) -> Audit:
    """Compare the formula with plain search. Past that search's reach, it is never "exact".

    With `up_to_isomorphism`, one solution of each class is enough, as symmetry breaking leaves it.
    Then `classify` stands in for plain search where that does not reach.
    """
    formula = {"encoding": encoding, "amo": amo, "card": card, "max_clauses": max_clauses}
    search = {"up_to_isomorphism": up_to_isomorphism, "seed": seed, "timeout": timeout}
    family, settings = prepare("audit", problem, {**problem_options, **formula, **search})
    assert isinstance(family, Auditable)
    unknown = partial(Audit, verdict="unknown", **family.heading)
    try:
        with settings.workers() as workers:
            solutions = workers.call(partial(_plain_solutions, family))
            if up_to_isomorphism:
                from puzzlesat.verbs.class_audit import class_judge

                return workers.call(class_judge(family, solutions, settings))
            known = _known_solutions(family, settings) if solutions is None else solutions
            return workers.call(partial(_judge, family, known, solutions is not None, seed or 0))
    except TimeoutError as stop:
        return unknown(message=f"unknown: {stop}")
    except KeyboardInterrupt:
        raise Interrupted(unknown(message="unknown: interrupted")) from None


def _plain_solutions(family: Auditable) -> list[Solution] | None:
    with suppress(OutOfEffort, RecursionError):
        return family.plain_solutions(Effort(_PLAIN_STEPS))
    return None


def _known_solutions(family: Auditable, settings: Settings) -> list[Solution]:
    """One from the usual search, which the verifier has passed, and variants of it."""
    known: list[Solution] = []
    deadline = Deadline(_SECONDS_FOR_A_SOLUTION).within(settings.deadline)
    with (
        suppress(TimeoutError, TooLargeError),
        replace(settings, deadline=deadline).workers() as workers,
    ):
        usual = pose(family.problem, {}, "solve", deadline)
        if not usual.refutation and (
            found := finder_for(usual, settings.choice, workers).run().solution
        ):
            known.append(found)
            variants = family.variants(found, Random(settings.choice.seed), Effort(_PLAIN_STEPS))
            with suppress(OutOfEffort), deadline.enforced():
                known.extend(islice(variants, _VARIANTS - 1))
    return list(dict.fromkeys(known))


def _judge(family: Auditable, known: list[Solution], are_all: bool, seed: int) -> Audit:
    formulas, result = family.holding(known, are_all), partial(Audit, **family.heading)
    broken, models_seen = probe(formulas[0][0].recipe, known, seed)
    rejected, is_decided = None, True
    for cube, held in formulas:
        if broken:
            break
        with comparing(cube) as whole:
            if not rejected and (lost := next(filter(whole.rejects, held), None)):
                rejected = cube.recipe, [lost]
            broken = whole.other_than(held) if are_all else None
            is_decided &= whole.is_decided
    if broken:
        return result(verdict="too-loose", witness=broken, message=TOO_LOOSE)
    if rejected:
        lost, at_fault = last_rejected(*rejected)
        message = f"too-strict: the family {at_fault!r} rejects this solution"
        return result(verdict="too-strict", witness=lost, family=at_fault, message=message)
    if are_all and is_decided:
        same = f"the {plural(len(known), 'solution')} of plain search"
        message = f"exact: the formula has {same}, and no other"
        return result(verdict="exact", message=message)
    reach = "the solver gave up" if are_all else "the problem is too large for plain search"
    tried = f"{plural(len(known), 'known solution')} and {plural(models_seen, 'model')}"
    return result(verdict="unknown", message=f"unknown: {reach}; {tried} show no fault")
