"""The first step of every verb that takes a problem."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from puzzlesat.errors import InputError
from puzzlesat.families.family import Family
from puzzlesat.families.registry import pose
from puzzlesat.files import PathLike, note_input, reserved
from puzzlesat.options import checked_options
from puzzlesat.problems.specs import ProblemLike
from puzzlesat.search.checkpoint import stored_identity
from puzzlesat.search.settings import Settings

F = TypeVar("F", bound=Family)


def prepare(
    verb: str, problem: ProblemLike, given: Mapping[str, object]
) -> tuple[Family, Settings]:
    """What is to be searched, and how. Bad options end here, before any search."""
    options = checked_options(verb, given)
    settings = Settings.of(options)
    family = pose(problem, options, verb, settings.deadline)
    # What is run is an input too, although it is not read here.
    source = getattr(sys.modules.get(family.recipe.encoding.__module__), "__file__", None)
    for path in (source, *(settings.choice.command or ())):
        if path and os.path.isfile(path):
            note_input(path)
    return family, settings


@contextmanager
def resuming(family: F, checkpoint: PathLike | None) -> Iterator[F]:
    """The checkpoint is this run's alone until the block ends."""
    if checkpoint == "-":
        raise InputError("--checkpoint needs a file")
    with nullcontext() if checkpoint is None else reserved(checkpoint):
        if checkpoint is not None and (stored := stored_identity(checkpoint)):
            from puzzlesat.families.migrations import migrated_family

            family = migrated_family(family, stored)
        yield family
