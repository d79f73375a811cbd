"""What every run with `--proof` shares: claims about formulas, and a folder that is free."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from puzzlesat.cnf.formula import Sink
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.search.workers import Workers

T = TypeVar("T")
_CERTIFICATE_FILES = r"certificate\.json|(distances|graph(-\d+)?)\.jsonl|.*\.(cnf|drat)"


@dataclass(frozen=True)
class Claim:
    """The formula that `build` makes has no model, or else its models are solutions."""

    name: str
    words: str
    build: Callable[[Sink], Any]  # where there may be solutions, it returns the encoding
    has_solutions: bool = False


def check_folder(folder: PathLike, flag: str = "--proof") -> None:
    """Refuse, before any search, a place where proofs would be lost or mixed with others."""
    path = Path(folder)
    if not path.parent.is_dir() or (path.exists() and not path.is_dir()):
        raise InputError(f"{flag}: {folder} is not a folder, and cannot be made one")
    found = sorted(filter(is_part_of_certificate, path.glob("*")))
    if any(file.suffix != ".cnf" for file in found):
        raise InputError(f"{flag}: {folder} already holds proofs; choose another folder")
    if found:
        raise InputError(f"{flag}: {found[0]} could be overwritten; choose another folder")


def is_part_of_certificate(path: Path) -> bool:
    return bool(re.fullmatch(_CERTIFICATE_FILES, path.name))


def as_finished(workers: Workers, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
    """A task is taken only when a worker is free, so that few are in memory."""
    for task in tasks:
        while not workers.has_room:
            yield workers.next_finished()[1]
        workers.submit(task)
    while workers.running:
        yield workers.next_finished()[1]
