"""One solution of each isomorphism class."""

from typing import Unpack

from puzzlesat.families.capabilities import Classifiable
from puzzlesat.files import PathLike
from puzzlesat.options import SearchOptions
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.results import Classification
from puzzlesat.verbs.classes import classes_of
from puzzlesat.verbs.complete_search import certified, check_proof_options
from puzzlesat.verbs.preparation import prepare, resuming
from puzzlesat.verbs.timing import timed


@timed
def classify(
    problem: ProblemLike,
    *,
    checkpoint: PathLike | None = None,
    proof: PathLike | None = None,
    **options: Unpack[SearchOptions],
) -> Classification:
    """A solution of each class, with the order of its automorphism group, counted two ways.

    `proof` names a folder for a certificate of the classes and the count.
    """
    family, settings = prepare("classify", problem, {**options, "proof": proof})
    check_proof_options(proof, checkpoint)
    assert isinstance(family, Classifiable)
    with resuming(family, checkpoint) as family:
        return certified(classes_of(family, settings, checkpoint), family, settings, proof)
