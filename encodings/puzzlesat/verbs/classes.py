"""Sorts solutions into isomorphism classes, and counts them a second way."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import cast

from puzzlesat.errors import Interrupted, SearchError
from puzzlesat.families.capabilities import Classifiable
from puzzlesat.files import PathLike
from puzzlesat.formats.stored import design_from_json
from puzzlesat.formats.writers import to_json
from puzzlesat.problems.solutions import (
    Design,
    Group,
    Round,
    Solution,
    map_rounds,
    weeks_of,
)
from puzzlesat.results import Classification, IsomorphismClass
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.conquer import Policy
from puzzlesat.search.settings import Settings
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.canonical import Symmetric
from puzzlesat.symmetry.classes import by_class
from puzzlesat.symmetry.structure import Structure
from puzzlesat.verbs.complete_search import CompleteSearch
from puzzlesat.verbs.tally import tally
from puzzlesat.words import plural


@dataclass
class _Class:
    least: Symmetric  # of the members that were found
    weight: Fraction  # the solutions in it that the search has accounted for


_Batch = dict[bytes, _Class]
_CLASSES_A_TASK = 200


def classes_of(
    family: Classifiable, settings: Settings, checkpoint: PathLike | None
) -> Classification:
    search = CompleteSearch[_Batch](family, settings, {"command": "classify"}, checkpoint)
    classes: _Batch = {}
    shared: dict[Group, Group] = {}  # thousands of classes have the same few thousand groups

    def share(groups: Round) -> Round:
        return tuple(map(shared.setdefault, groups, groups))

    def take(batch: _Batch) -> None:
        for key, new in batch.items():
            known = classes.setdefault(key, _Class(new.least, Fraction(0)))
            known.weight += new.weight
            if weeks_of(new.least.design) <= weeks_of(known.least.design):
                known.least = new.least._replace(design=map_rounds(new.least.design, share))

    digest = partial(_by_class, family.players, family.prescribed)
    for stored in search.found_earlier["classes"] if search.found_earlier else []:
        take(digest([design_from_json(stored["solution"])], Fraction(stored["weight"])))

    def found() -> Json:
        return {"classes": list(map(_to_json, classes.values()))}

    policy = Policy(settings.choice, digest)
    try:
        for batch in search.batches(policy, found, lambda: plural(len(classes), "class")):
            take(batch)
        if search.complete and classes:
            search.complete = False
            search.complete = _second_count_agrees(family, settings, list(classes.values()))
    except KeyboardInterrupt:
        search.ending = "interrupted"
        raise Interrupted(_result(family, search, classes)) from None
    return _result(family, search, classes)


def _by_class(
    players: int, prescribed: tuple[Permutation, ...], solutions: list[Solution], weight: Fraction
) -> _Batch:
    classes = by_class(cast("list[Design]", solutions), players, prescribed)
    return {key: _Class(least, members * weight) for key, (least, members) in classes.items()}


def _to_json(known: _Class) -> Json:
    design, automorphisms, _ = known.least
    return {
        "solution": to_json(design),
        "automorphisms": automorphisms,
        "weight": str(known.weight),
    }


def _second_count_agrees(family: Classifiable, settings: Settings, classes: list[_Class]) -> bool:
    """False if time ran out. A disagreement is an error."""
    try:
        sizes = _sizes_of_whole_classes(family, classes) or _sizes(family, settings, classes)
    except TimeoutError:
        return False
    counts = [(known.weight, size) for known, size in zip(classes, sizes, strict=True)]
    if None in sizes:  # then the second count is another search, on shuffled clauses
        shuffled = replace(settings.choice, seed=settings.choice.seed + 1)
        again = tally(family.for_second_count(), replace(settings, choice=shuffled))
        if not again.complete:
            return False
        counts.append((sum((known.weight for known in classes), Fraction(0)), again.count))
    for first, second in counts:
        if second is not None and first != second:
            raise SearchError(
                f"the classification of {family.problem} fails its check: the search accounts for "
                f"{first} solutions where the second count gives {second}"
            )
    return True


def _sizes(family: Classifiable, settings: Settings, classes: list[_Class]) -> list[int | None]:
    sizes: list[int | None] = []
    with settings.workers() as workers:
        for start in range(0, len(classes), _CLASSES_A_TASK):
            some = [known.least for known in classes[start : start + _CLASSES_A_TASK]]
            sizes += workers.call(partial(family.class_sizes, some))
    return sizes


def _sizes_of_whole_classes(family: Classifiable, classes: list[_Class]) -> list[int] | None:
    renamings = family.renamings
    return [renamings // known.least.automorphisms for known in classes] if renamings else None


def _result(
    family: Classifiable, search: CompleteSearch[_Batch], classes: _Batch
) -> Classification:
    known = sorted(
        classes.values(), key=lambda c: (c.least.automorphisms, weeks_of(c.least.design))
    )
    sizes = _sizes_of_whole_classes(family, known)  # then a class that was met is known in full
    labelled = sum(sizes) if sizes else int(sum(c.weight for c in known))
    what = f"{family.counted(labelled)} in {plural(len(known), 'isomorphism class')}"
    shown = cast("list[Design]", family.present([c.least.design for c in known]))
    names = family.names or range(1, family.players + 1)
    return Classification(
        classes=tuple(
            IsomorphismClass(design, order, _structure=Structure(design, names, generators))
            for design, (_, order, generators) in zip(shown, (c.least for c in known), strict=True)
        ),
        labelled=labelled,
        complete=search.complete,
        message=search.message(f"{what}, counted two ways" if search.complete and known else what),
        _cost=search.cost,
        **family.heading,
    )
