"""One solution, or the reason why there is none."""

from dataclasses import replace
from functools import partial
from typing import Unpack

from puzzlesat.cnf.status import Status
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, Interrupted
from puzzlesat.families.family import Family
from puzzlesat.families.registry import finder_for
from puzzlesat.files import PathLike
from puzzlesat.options import SearchOptions
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.results import Answer, with_remark
from puzzlesat.search.diagnosis import minimal_core
from puzzlesat.search.proofs import certify, check_folder
from puzzlesat.search.settings import Settings
from puzzlesat.verbs.preparation import prepare
from puzzlesat.verbs.timing import timed
from puzzlesat.words import NO_PROOF, NOTHING_TO_PROVE


@timed
def solve(
    problem: ProblemLike,
    *,
    proof: PathLike | None = None,
    core: bool = False,
    **options: Unpack[SearchOptions],
) -> Answer:
    """Find one solution: for jugs a shortest, for golfers without a round count the longest.

    `proof` names a folder for DRAT proofs that none exists, or that none is shorter or longer.
    With `core`, an answer that none exists lists rules that cannot hold together.
    """
    family, settings = prepare("solve", problem, {**options, "proof": proof, "core": core})
    if proof:
        check_folder(proof)
    if options.get("timeout") is None:
        settings = replace(settings, deadline=Deadline(family.default_timeout))
    answer = _refuted(family, proof) or _searched(family, settings, proof)
    if answer.status is not Status.UNSAT:
        return answer
    if core:
        return _with_core(answer, family, settings)
    return with_remark(answer, family.advice) if family.advice and not proof else answer


def _refuted(family: Family, proof: PathLike | None) -> Answer | None:
    if not family.refutation:
        return None
    claim = f"{family.problem} has no solution {family.refutation.scope}".rstrip()
    answer = Answer(
        problem=family.problem,
        status=Status.UNSAT,
        message=f"{claim}: {family.refutation.reason}",
        restricted_by=family.refutation.restricted_by,
    )
    return with_remark(answer, NO_PROOF) if proof else answer


def _searched(family: Family, settings: Settings, proof: PathLike | None) -> Answer:
    with settings.workers() as workers:
        finder, found = finder_for(family, settings.choice, workers), None
        try:
            answer = finder.run()
            found = answer if answer.solution else None  # it stands even if its proof is cut short
            if proof and (claims := finder.claims()):
                return with_remark(answer, certify(claims, proof, settings.choice, workers))
            if proof and answer.optimal:
                return with_remark(answer, NO_PROOF)
        except TimeoutError as stop:
            answer = found or finder.so_far(str(stop))
        except KeyboardInterrupt:
            raise Interrupted(found or finder.so_far("interrupted")) from None
    return with_remark(answer, NOTHING_TO_PROVE) if proof else answer


def _with_core(answer: Answer, family: Family, settings: Settings) -> Answer:
    try:
        with settings.workers() as workers:
            core, is_minimal = workers.call(partial(minimal_core, family.recipe.for_core()))
    except (TimeoutError, InputError) as error:
        return with_remark(answer, f"no core: {error}")
    except KeyboardInterrupt:
        raise Interrupted(answer) from None
    claim = "these cannot hold together" if is_minimal else "these, or fewer, cannot hold together"
    return replace(with_remark(answer, f"{claim}: {', '.join(map(repr, core))}"), core=tuple(core))
