"""What `enumerate`, `count` and `classify` share: cube and conquer, a checkpoint, and proofs."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from puzzlesat.errors import InputError
from puzzlesat.families.family import Family, Start
from puzzlesat.files import PathLike
from puzzlesat.search.checkpoint import Checkpoint, Json
from puzzlesat.search.conquer import CubeAndConquer, Policy
from puzzlesat.search.cost import Cost
from puzzlesat.search.cube_claims import cube_claims
from puzzlesat.search.proofs import certify, check_folder
from puzzlesat.search.settings import Settings
from puzzlesat.search.workers import Workers
from puzzlesat.words import NO_PROOF, NOTHING_TO_PROVE

T = TypeVar("T")


class CompleteSearch(Generic[T]):
    """Iterate over `batches`. A timeout ends that quietly, and leaves `complete` false."""

    def __init__(
        self,
        family: Family,
        settings: Settings,
        purpose: Json,
        checkpoint: PathLike | None = None,
        proof: PathLike | None = None,
    ) -> None:
        if proof:
            check_folder(proof)
        if proof and checkpoint is not None:
            raise InputError("--proof needs the whole search in one run, so not --checkpoint")
        self._family, self._settings, self._proof = family, settings, proof
        self._checkpoint = None
        if checkpoint is not None:
            from puzzlesat.families.migrations import migrated_body

            identity = purpose | family.identity()
            if identity.pop("class", None):  # what counts is what it states
                with settings.deadline.enforced():
                    identity["formula"] = family.recipe.digest()
            self._checkpoint = Checkpoint(checkpoint, identity, migrated_body)
        self.found_earlier = self._checkpoint.found if self._checkpoint else None
        self.complete = False
        self.ending = "time ran out"  # why it is not complete
        self.cost = Cost()
        self._remarks: list[str] = []

    def message(self, what: str) -> str:
        if self.complete:
            return "; ".join([what, "complete", *self._remarks])
        message = "; ".join([what, f"incomplete: {self.ending}", *self._remarks])
        return f"{message}; {NOTHING_TO_PROVE}" if self._proof else message

    def batches(
        self, policy: Policy[T], found: Callable[[], Json], describe: Callable[[], str]
    ) -> Generator[T, None, None]:
        """`found` is asked for what to store only when every batch so far has been taken in."""
        family, checkpoint, conquest = self._family, self._checkpoint, None

        def save() -> None:
            if checkpoint and conquest:
                checkpoint.save(list(map(family.work_to_json, conquest.unfinished())), found())

        with self._settings.workers() as workers:
            try:
                start = self._start(workers)
                self._remarks += start.remarks
                policy = replace(policy, keep_exhausted=bool(self._proof))
                conquest = CubeAndConquer(list(start.work), policy, workers)
                workers.describe = lambda: f"{describe()}; {conquest.describe()}"
                save()
                for digested in conquest.run():
                    self.cost = conquest.cost
                    yield from digested
                    if checkpoint and checkpoint.is_due:
                        save()
                if self._proof and family.refutation:
                    self._remarks.append(NO_PROOF)
                elif self._proof:
                    claims = start.claims + cube_claims(conquest.exhausted, family.renamed_cubes)
                    self._remarks.append(certify(claims, self._proof, policy.choice, workers))
                self.complete = True
            except TimeoutError as stop:
                self.ending = str(stop)
            save()

    def _start(self, workers: Workers) -> Start:
        family = self._family
        if family.refutation:
            return Start([], remarks=[family.refutation.reason])
        if self._checkpoint and self._checkpoint.work is not None:
            return Start(list(map(family.work_from_json, self._checkpoint.work)))
        return workers.call(partial(family.start, self._settings.choice, bool(self._proof)))
