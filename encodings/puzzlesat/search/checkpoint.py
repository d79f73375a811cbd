"""The work that a search has left, and what it has found, in a JSON file that is never torn."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, reading, rewrite

CHECKPOINT_VERSION = 3
_MARK = "puzzlesat checkpoint"
_SECONDS_BETWEEN_SAVES = 0.25
Json = dict[str, Any]


class Checkpoint:
    """`identity` holds every option that a resumed run must share with the first."""

    def __init__(self, path: PathLike, identity: Json, migrate: Callable[[Json], Json]) -> None:
        self._path, self._identity = path, json.loads(json.dumps(identity))
        self._due = 0.0
        self._stored = migrate(self._read()) if Path(path).exists() else None

    @property
    def found(self) -> Json | None:
        """What the earlier runs found, or None if this is the first."""
        return self._stored and self._stored["found"]

    @property
    def work(self) -> list[Json] | None:
        """None if it is still to be planned."""
        return self._stored["work"] if self._stored else None

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, work: list[Json], found: Json) -> None:
        started = time.monotonic()
        body = {"search": self._identity, "found": found, "work": work}
        text = _compact(body)
        head = _compact({"format": _MARK, "version": CHECKPOINT_VERSION, "sha256": _digest(text)})
        rewrite(self._path, f"{head[:-1]},{text[1:]}\n".encode())
        now = time.monotonic()
        self._due = now + max(_SECONDS_BETWEEN_SAVES, 10 * (now - started))

    def _read(self) -> Json:
        stored = _load(self._path)
        for key, value in stored["search"].items():
            if key == "formula" and value != self._identity.get(key):
                raise InputError(
                    f"the encoding's formula has changed since the checkpoint {self._path} began"
                )
            if value != self._identity.get(key):
                raise InputError(
                    f"the checkpoint {self._path} belongs to another search: its {key} is "
                    f"{json.dumps(value):.80}, not {json.dumps(self._identity.get(key)):.80}"
                )
        return stored


def stored_identity(path: PathLike) -> Json | None:
    identity: Json | None = _load(path)["search"] if Path(path).exists() else None
    return identity


def _load(path: PathLike) -> Json:
    with reading(path) as file:
        try:
            stored = json.load(file)
        except (ValueError, RecursionError):
            stored = None
    if not isinstance(stored, dict) or stored.pop("format", None) != _MARK:
        raise InputError(f"{path} is not a puzzlesat checkpoint, or is damaged")
    if (version := stored.pop("version", None)) not in range(1, CHECKPOINT_VERSION + 1):
        raise InputError(f"{path} has checkpoint version {version}, which this release cannot read")
    # A lost cube would make a short count look complete.
    if stored.pop("sha256", None) != _digest(_compact(stored)):
        raise InputError(f"the checkpoint {path} is damaged")
    return stored | {"version": version}


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
