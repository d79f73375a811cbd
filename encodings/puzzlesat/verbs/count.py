"""The number of solutions."""

from typing import Unpack

from puzzlesat.errors import Interrupted
from puzzlesat.families.capabilities import Classifiable
from puzzlesat.files import PathLike
from puzzlesat.options import SearchOptions
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.results import Classification, Count
from puzzlesat.search.settings import Settings
from puzzlesat.verbs.complete_search import certified, check_proof_options
from puzzlesat.verbs.preparation import prepare, resuming
from puzzlesat.verbs.tally import tally
from puzzlesat.verbs.timing import timed


@timed
def count(
    problem: ProblemLike,
    *,
    checkpoint: PathLike | None = None,
    shortest: bool = False,
    proof: PathLike | None = None,
    **options: Unpack[SearchOptions],
) -> Count:
    """The number of solutions that `enumerate` would give, where possible without listing them.

    `proof` names a folder for a certificate of that number.
    """
    family, settings = prepare("count", problem, {**options, "shortest": shortest, "proof": proof})
    check_proof_options(proof, checkpoint)
    with resuming(family, checkpoint) as family:
        if isinstance(family, Classifiable) and family.counts_by_classes:
            result = _by_classes(family, settings, checkpoint)
        else:
            result = tally(family, settings, checkpoint)
    return certified(result, family, settings, proof)


def _by_classes(family: Classifiable, settings: Settings, checkpoint: PathLike | None) -> Count:
    from puzzlesat.verbs.classes import classes_of

    def as_count(classes: Classification) -> Count:
        return Count(
            count=classes.labelled,
            complete=classes.complete,
            message=classes.message,
            _cost=classes._cost,
            **family.heading,
        )

    try:
        return as_count(classes_of(family, settings, checkpoint))
    except Interrupted as stop:
        assert isinstance(stop.result, Classification)
        raise Interrupted(as_count(stop.result)) from None
