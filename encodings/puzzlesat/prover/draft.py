"""A folder that appears whole or not at all."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlesat.checker.certificate import NAME
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.interrupts import uninterrupted
from puzzlesat.search.proofs import check_folder


class Draft:
    def __init__(self, path: Path) -> None:
        self.path, self.proofs = path, 0

    def write(self, name: str, data: bytes) -> None:
        with open(self.path / name, "ab") as file:
            file.write(data)

    def add_line(self, name: str, line: object) -> None:
        self.write(name, json.dumps(line, separators=(",", ":")).encode() + b"\n")

    def add_proof(self, proof: bytes, name: str | None) -> str:
        self.proofs += 1
        self.write(name := f"{name or f'cube-{self.proofs:05}'}.drat", proof)
        return name

    def digests(self) -> dict[str, str]:
        digests = {}
        for path in sorted(self.path.iterdir()):
            with path.open("rb") as file:
                digests[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
        return digests

    @contextmanager
    def undone_on_failure(self) -> Iterator[None]:
        """For a block that adds only new files."""
        before, proofs = set(self.path.iterdir()), self.proofs
        try:
            yield
        except Exception:
            self.proofs = proofs
            for path in set(self.path.iterdir()) - before:
                path.unlink()
            raise


@contextmanager
def drafting(folder: PathLike, flag: str = "--proof") -> Iterator[Draft]:
    """The files move into the folder if the block ends well, and the certificate itself last."""
    target = Path(folder)
    try:
        scratch = tempfile.TemporaryDirectory(
            prefix=".proofs-", dir=target if target.is_dir() else target.parent
        )
    except OSError as error:
        raise InputError(f"{flag}: cannot write {folder}: {error.strerror}") from None
    with scratch:
        yield Draft(Path(scratch.name))
        with uninterrupted():
            check_folder(folder, flag)  # another run may have filled it meanwhile
            target.mkdir(exist_ok=True)
            for name in sorted(os.listdir(scratch.name), key=NAME.__eq__):
                shutil.move(Path(scratch.name, name), target / name)
