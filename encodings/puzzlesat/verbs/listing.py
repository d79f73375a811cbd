"""The file that an enumeration writes. With a checkpoint, it can be cut back and continued."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from puzzlesat.errors import InputError
from puzzlesat.files import LeaveUnwritten, PathLike, appending, is_stream, replacing
from puzzlesat.formats.writers import render_numbered
from puzzlesat.interrupts import uninterrupted
from puzzlesat.search.checkpoint import Json


class Listing:
    def __init__(
        self, file: BinaryIO, format: str, title: str, in_place: bool, earlier: Json | None
    ) -> None:
        self._file, self._format, self._in_place = file, format, in_place
        earlier = earlier or {}
        self.count: int = earlier.get("count", 0)
        self._length: int = earlier.get("bytes", 0)
        self._crc: int = earlier.get("crc32", 0)
        self._title = title.encode()
        self._is_cut = False

    def add(self, solutions: list[bytes]) -> None:
        if self._format != "json":
            numbered = enumerate(map(bytes.decode, solutions), self.count + 1)
            solutions = [render_numbered(text, self._format, n).encode() for n, text in numbered]
        with uninterrupted(patience=1):  # the reader of a pipe may be stuck
            self._write(b"".join(solutions))
            self.count += len(solutions)

    def progress(self) -> Json:
        """What a checkpoint records. The file holds at least that much by then."""
        if self._in_place:
            os.fsync(self._file.fileno())
        return {"count": self.count, "bytes": self._length, "crc32": self._crc}

    def finish(self, summary: str) -> None:
        self._write(summary.encode())

    def _write(self, data: bytes) -> None:
        # Nothing is touched before the first result, so a run that fails at once loses nothing.
        if self._in_place and not self._is_cut:
            self._file.truncate(self._length)
            self._is_cut = True
        # A lock does not keep a shell's > from emptying the file.
        if self._in_place and os.fstat(self._file.fileno()).st_size != self._length:
            raise InputError(f"another program changed {self._file.name} while it was written")
        if not self._length:
            data = self._title + data
        self._file.write(data)
        self._file.flush()
        self._length += len(data)
        self._crc = zlib.crc32(data, self._crc)


@contextmanager
def open_listing(
    output: PathLike, format: str, title: str, resumable: bool, earlier: Json | None
) -> Iterator[Listing]:
    if not resumable or is_stream(output):
        with replacing(output) as file:
            yield Listing(file, format, title, False, earlier)
        return
    with suppress(LeaveUnwritten), appending(output) as file:
        if earlier and _crc(file, earlier["bytes"]) != earlier["crc32"]:
            raise InputError(
                f"{output} is not the file that the checkpoint was writing, or it was changed"
            )
        yield Listing(file, format, title, True, earlier)


def _crc(file: BinaryIO, length: int) -> int | None:
    """Of the file's first bytes, if it has that many."""
    file.seek(0)
    crc = 0
    while chunk := file.read(min(length - file.tell(), 1 << 20)):
        crc = zlib.crc32(chunk, crc)
    is_whole = file.tell() == length
    file.seek(0, os.SEEK_END)
    return crc if is_whole else None
