"""What `enumerate`, `count` and `classify` share: cube and conquer, a checkpoint, a certificate."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from puzzlesat.errors import InputError, Interrupted
from puzzlesat.families.family import Family, Start
from puzzlesat.files import PathLike
from puzzlesat.results import Classification, Count
from puzzlesat.search.checkpoint import Checkpoint, Json
from puzzlesat.search.conquer import CubeAndConquer, Policy
from puzzlesat.search.cost import Cost
from puzzlesat.search.proofs import check_folder
from puzzlesat.search.settings import Settings
from puzzlesat.search.workers import Workers
from puzzlesat.words import NOTHING_TO_PROVE

T = TypeVar("T")
R = TypeVar("R", Count, Classification)


class CompleteSearch(Generic[T]):
    """Iterate over `batches`. A timeout ends that quietly, and leaves `complete` false."""

    def __init__(
        self,
        family: Family,
        settings: Settings,
        purpose: Json,
        checkpoint: PathLike | None = None,
    ) -> None:
        self._family, self._settings = family, settings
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
        ending = "complete" if self.complete else f"incomplete: {self.ending}"
        return "; ".join([what, ending, *self._remarks])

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
                conquest = CubeAndConquer(list(start.work), policy, workers)
                workers.describe = lambda: f"{describe()}; {conquest.describe()}"
                save()
                for digested in conquest.run():
                    self.cost = conquest.cost
                    yield from digested
                    if checkpoint and checkpoint.is_due:
                        save()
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
        return workers.call(partial(family.start, self._settings.choice))


def check_proof_options(proof: PathLike | None, checkpoint: PathLike | None) -> None:
    if proof:
        check_folder(proof)
    if proof and checkpoint is not None:
        raise InputError("--proof needs the whole search in one run, so not --checkpoint")


def certified(result: R, family: Family, settings: Settings, proof: PathLike | None) -> R:
    """A run that was asked for a certificate is complete only with it."""
    if not proof:
        return result
    if not result.complete:
        return replace(result, message=f"{result.message}; {NOTHING_TO_PROVE}")

    def cut_short(ending: str) -> R:
        words = f"incomplete: {ending} after the search, and {NOTHING_TO_PROVE}"
        message = result.message.replace("; complete", f"; {words}", 1)
        return replace(result, complete=False, message=message)

    try:
        from puzzlesat.prover.certify import certify

        with settings.workers() as workers:
            remark = certify(family, result, proof, workers, settings.choice)
    except TimeoutError as stop:
        return cut_short(str(stop))
    except KeyboardInterrupt:
        raise Interrupted(cut_short("interrupted")) from None
    return replace(result, message=f"{result.message}; {remark}")
