"""The files of a certificate, and the way to refuse one."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from puzzlesat.errors import InputError

Json = dict[str, Any]


class Refused(Exception):
    """A step of the certificate fails."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def digest(value: object) -> str:
    """Of JSON data. Tuples count as lists."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def parsed(text: bytes) -> Any:
    """JSON in which all numbers are whole: `int` refuses the others."""
    return json.loads(text, parse_float=int, parse_constant=int)


class Folder:
    """Gives only its own plain files, and keeps the SHA-256 of each that was read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.digests: dict[str, str] = {}

    def lines(self, name: str) -> Iterator[bytes]:
        path, seen = self._path / name, hashlib.sha256()
        if not re.fullmatch(r"\w[\w.-]*", name) or path.is_symlink() or not path.is_file():
            raise InputError(f"{self._path} holds no plain file {name:.80}")
        with path.open("rb") as file:
            for line in file:
                seen.update(line)
                yield line
        self.digests[name] = seen.hexdigest()

    def read(self, name: str) -> bytes:
        return b"".join(self.lines(name))
