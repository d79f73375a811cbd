"""One solution, or the reason why there is none."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from puzzlesat.cnf.status import Status
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, Interrupted
from puzzlesat.families.family import Family
from puzzlesat.families.registry import finder_for
from puzzlesat.files import PathLike
from puzzlesat.options import SearchOptions
from puzzlesat.problems.solutions import Plan
from puzzlesat.problems.specs import ProblemLike, name_of_problem
from puzzlesat.results import Answer, with_remark
from puzzlesat.search.diagnosis import minimal_core
from puzzlesat.search.proofs import check_folder
from puzzlesat.search.settings import Settings
from puzzlesat.search.workers import Workers
from puzzlesat.verbs.preparation import prepare
from puzzlesat.verbs.timing import timed
from puzzlesat.words import NOTHING_TO_PROVE

if TYPE_CHECKING:
    from puzzlesat.families.finder import Finder


@timed
def solve(
    problem: ProblemLike,
    *,
    proof: PathLike | None = None,
    core: bool = False,
    **options: Unpack[SearchOptions],
) -> Answer:
    """Find one solution: for jugs a shortest, for golfers without a round count the longest.

    `proof` names a folder for a certificate that none exists, or that none is better.
    With `core`, an answer that none exists lists rules that cannot hold together.
    """
    family, settings = prepare("solve", problem, {**options, "proof": proof, "core": core})
    if proof:
        check_folder(proof)
    if options.get("timeout") is None:
        settings = replace(settings, deadline=Deadline(family.default_timeout))
    answer = _refuted(family, settings, proof) or _searched(family, settings, proof)
    if answer.status is not Status.UNSAT:
        return answer
    if core:
        return _with_core(answer, family, settings)
    return with_remark(answer, family.advice) if family.advice and not proof else answer


def _refuted(family: Family, settings: Settings, proof: PathLike | None) -> Answer | None:
    if not family.refutation:
        return None
    claim = f"{name_of_problem(family.problem)} has no solution {family.refutation.scope}".rstrip()
    answer = Answer(
        problem=family.problem,
        status=Status.UNSAT,
        message=f"{claim}: {family.refutation.reason}",
        restricted_by=family.refutation.restricted_by,
    )
    if not proof:
        return answer
    with settings.workers() as workers:
        return _certified(answer, family, proof, workers, settings, None)


def _searched(family: Family, settings: Settings, proof: PathLike | None) -> Answer:
    with settings.workers() as workers:
        finder = finder_for(family, settings.choice, workers)
        try:
            answer = finder.run()
        except TimeoutError as stop:
            answer = finder.so_far(str(stop))
        except KeyboardInterrupt:
            raise Interrupted(finder.so_far("interrupted")) from None
        if not proof:
            return answer
        if answer.status is Status.UNSAT or answer.optimal or isinstance(answer.solution, Plan):
            return _certified(answer, family, proof, workers, settings, finder)
    return with_remark(answer, NOTHING_TO_PROVE)


def _certified(
    answer: Answer,
    family: Family,
    proof: PathLike,
    workers: Workers,
    settings: Settings,
    finder: "Finder | None",
) -> Answer:
    def cut_short(ending: str) -> Answer:
        """A solution stands without its certificate. "None exists" was asked for with one."""
        words = f"{ending} after the search, and {NOTHING_TO_PROVE}"
        if answer.solution:
            return with_remark(answer, words)
        message = f"undecided: {words}; the search says that {answer.message}"
        return replace(answer, status=Status.UNKNOWN, message=message, restricted_by=())

    try:
        from puzzlesat.prover.certify import certify

        claims = finder.claims if finder else None
        return with_remark(answer, certify(family, answer, proof, workers, settings.choice, claims))
    except TimeoutError as stop:
        return cut_short(str(stop))
    except KeyboardInterrupt:
        raise Interrupted(cut_short("interrupted")) from None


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
