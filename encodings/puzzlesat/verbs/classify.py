"""One solution of each isomorphism class."""

from typing import Unpack

from puzzlesat.families.capabilities import Classifiable
from puzzlesat.files import PathLike
from puzzlesat.options import SearchOptions
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.results import Classification
from puzzlesat.verbs.classes import classes_of
from puzzlesat.verbs.preparation import prepare, resuming
from puzzlesat.verbs.timing import timed


@timed
def classify(
    problem: ProblemLike, *, checkpoint: PathLike | None = None, **options: Unpack[SearchOptions]
) -> Classification:
    """A solution of each class, with the order of its automorphism group, counted two ways."""
    family, settings = prepare("classify", problem, options)
    assert isinstance(family, Classifiable)
    with resuming(family, checkpoint) as family:
        return classes_of(family, settings, checkpoint)
