"""Every solution, once."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar, Unpack, cast

from puzzlesat.arguments import unknown_name
from puzzlesat.errors import InputError, Interrupted
from puzzlesat.families.family import Family
from puzzlesat.files import (
    LeaveUnwritten,
    PathLike,
    collecting_inputs,
    is_occupied,
    is_same_file,
    spare,
)
from puzzlesat.formats.writers import FORMATS, render
from puzzlesat.interrupts import ForcedInterrupt
from puzzlesat.options import SearchOptions
from puzzlesat.problems.solutions import Solution
from puzzlesat.problems.specs import ProblemLike, points_of
from puzzlesat.results import Count, is_fruitless
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.conquer import Policy
from puzzlesat.search.cost import Cost
from puzzlesat.search.settings import Settings
from puzzlesat.verbs import reports
from puzzlesat.verbs.complete_search import CompleteSearch, certified, check_proof_options
from puzzlesat.verbs.listing import open_listing
from puzzlesat.verbs.preparation import prepare, resuming
from puzzlesat.verbs.timing import timed
from puzzlesat.words import plural

T = TypeVar("T")


class Enumeration:
    """Iterate over it, or `write` it. Either runs the search; its attributes follow it."""

    def __init__(
        self,
        family: Family,
        settings: Settings,
        limit: int | None,
        proof: PathLike | None,
        inputs: set[str],
    ) -> None:
        self._inputs = inputs
        self._family, self._settings, self._limit, self._proof = family, settings, limit, proof
        self.count = 0
        self.complete = False
        self.cost = Cost()

    def __iter__(self) -> Iterator[Solution]:
        self.count = 0
        check_proof_options(self._proof, None)
        search = CompleteSearch[list[Solution]](self._family, self._settings, {})
        for batch in self._batches(search, partial(_presented, self._family), dict):
            for solution in batch:
                self.count += 1
                yield solution
        self._result(self._family, search)

    @timed
    def write(
        self, output: PathLike = "-", format: str = "json", checkpoint: PathLike | None = None
    ) -> Count:
        """Write the solutions and a summary. This is faster than iterating: workers format them.

        With a checkpoint, a run that was stopped in any way goes on where it was.
        """
        if format not in FORMATS:
            raise unknown_name("format", format, FORMATS)
        if checkpoint is not None and is_same_file(output, checkpoint):
            raise InputError(f"{output} cannot hold both the solutions and the checkpoint")
        spare(self._inputs, output)
        check_proof_options(self._proof, checkpoint)
        with resuming(self._family, checkpoint) as family:
            return self._write(family, output, format, checkpoint)

    def _write(
        self, family: Family, output: PathLike, format: str, checkpoint: PathLike | None
    ) -> Count:
        had_file = is_occupied(output)
        purpose = {"command": "enumerate", "format": format, "to a file": output != "-"}
        search = CompleteSearch[list[bytes]](family, self._settings, purpose, checkpoint)
        title = reports.title(family.problem, family.recipe.symmetry, format)
        digest = partial(_rendered, family, format)
        with open_listing(
            output, format, title, checkpoint is not None, search.found_earlier
        ) as listing:
            self.count = listing.count
            if self._limit is not None and self._limit < self.count:
                raise InputError(f"the checkpoint has {self.count:,} solutions, more than --limit")
            try:
                with closing(self._batches(search, digest, listing.progress)) as batches:
                    for batch in batches:
                        listing.add(batch)
                        self.count = listing.count
            except ForcedInterrupt:  # the output takes no summary either
                raise
            except KeyboardInterrupt:
                search.ending = "interrupted"
            self.count = listing.count
            if self.count == self._limit and search.ending != "interrupted":
                search.ending = "the limit was reached"
            try:
                result = self._result(family, search)
            except Interrupted as stop:
                result, search.ending = cast(Count, stop.result), "interrupted"
            if had_file and is_fruitless(result):
                raise LeaveUnwritten
            listing.finish(reports.listing_summary(result, format))
        if search.ending == "interrupted":
            raise Interrupted(result)
        return result

    def _result(self, family: Family, search: CompleteSearch[list[T]]) -> Count:
        listed = Count(
            count=self.count,
            complete=self.complete,
            message=search.message(family.counted(self.count)),
            _cost=search.cost,
            **family.heading,
        )
        self.complete = False  # until the certificate is written too
        result = certified(listed, family, self._settings, self._proof)
        self.complete = result.complete
        return result

    def _batches(
        self,
        search: CompleteSearch[list[T]],
        digest: Callable[[list[Solution], Fraction], list[T]],
        found: Callable[[], Json],
    ) -> Generator[list[T], None, None]:
        """The caller keeps `count` up to date."""
        limit, self.complete, started = self._limit, False, time.perf_counter()
        if limit == self.count:
            return
        policy = Policy(self._settings.choice, digest, list_copies=True, limit=limit)
        with closing(
            search.batches(policy, found, lambda: plural(self.count, "solution"))
        ) as batches:
            for batch in batches:
                self.cost = replace(search.cost, seconds=time.perf_counter() - started)
                yield batch if limit is None else batch[: limit - self.count]
                if self.count == limit:
                    return
        self.complete = search.complete
        self.cost = replace(search.cost, seconds=time.perf_counter() - started)


def enumerate(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    proof: PathLike | None = None,
    shortest: bool = False,
    **options: Unpack[SearchOptions],
) -> Enumeration:
    """Every solution once, for jugs shortest first. `proof` names a folder for a certificate."""
    with collecting_inputs() as inputs:
        family, settings = prepare(
            "enumerate", problem, {**options, "limit": limit, "proof": proof, "shortest": shortest}
        )
    return Enumeration(family, settings, None if limit is None else int(limit), proof, inputs)


def _presented(family: Family, solutions: list[Solution], _: Fraction) -> list[Solution]:
    return family.present(solutions)


def _rendered(family: Family, format: str, solutions: list[Solution], _: Fraction) -> list[bytes]:
    roster = points_of(family.problem, family.names)
    return [render(solution, format, roster).encode() for solution in family.present(solutions)]
