"""Reading and writing files, with errors that name the cause. The path "-" is a standard stream."""

import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO

from puzzlesat.errors import InputError, TooLargeError

PathLike = str | os.PathLike[str]


class LeaveUnwritten(Exception):
    """Ends a `replacing` block quietly, and drops what it wrote.

    A file from an earlier run is worth more than the news that this one found nothing.
    """


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fsencode(path).decode(errors="replace")


def is_same_file(path: PathLike, other: PathLike) -> bool:
    """Whether writing one would destroy the other."""
    if "-" in (path, other):
        return False
    if os.path.exists(path) and os.path.exists(other):
        return os.path.isfile(path) and os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)


def is_stream(output: PathLike) -> bool:
    """A standard stream, a device or a pipe: none can be replaced or cut back."""
    # Replacing the file behind /dev/stderr would wipe a log that the shell appends to.
    if output == "-" or re.fullmatch(r"/dev/(stdout|stderr|fd/\d+)", os.fspath(output)):
        return True
    return os.path.exists(output) and not os.path.isfile(output)


def is_occupied(output: PathLike) -> bool:
    """Whether writing would destroy a file."""
    return not is_stream(output) and os.path.exists(output)


@contextmanager
def reading(path: PathLike) -> Iterator[BinaryIO]:
    try:
        opened = nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
    except TimeoutError:  # an OSError, but here it is our deadline
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    with opened as file:
        yield file


def read_bytes(path: PathLike, limit: int) -> bytes:
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLargeError(f"{display_name(path)} is larger than the limit of {limit:,} bytes")
    return data


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an exception."""
    with suppress(LeaveUnwritten), (_stream if is_stream(path) else _draft)(path) as file:
        yield file
        file.flush()


@contextmanager
def _draft(path: PathLike) -> Iterator[BinaryIO]:
    if not os.path.basename(path):
        raise InputError(f"cannot write {os.fspath(path)!r}: it is not the name of a file")
    target = Path(os.path.realpath(path))
    if os.path.lexists(target):  # a rename would ignore that it is read-only
        open_for_writing(path, "ab").close()
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.part")
    try:
        with open_for_writing(draft, "wb", shown_as=path) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        if os.path.exists(draft):
            draft.unlink()


@contextmanager
def _stream(path: PathLike) -> Iterator[BinaryIO]:
    file: Any
    if path == "-" or os.fspath(path) == "/dev/stdout":
        sys.stdout.flush()
        if not isinstance(sys.stdout.buffer, io.RawIOBase):
            yield sys.stdout.buffer
            return
        # Under python -u there is no buffer, and a signal would cut a write short.
        file = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
    else:
        file = open_for_writing(path, "ab")
    with closing(file.raw):  # without a last flush, which a stuck reader would block
        yield file


def lock(file: BinaryIO, path: PathLike, holder: str = "run") -> None:
    """Refuse a file that another run holds. The lock ends with its process, however that ends."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another {holder} is writing {path}") from None


@contextmanager
def reserved(path: PathLike) -> Iterator[None]:
    """Locks a file beside `path`, for a file that is itself replaced again and again."""
    target = Path(os.path.realpath(path))
    marker = target.with_name(f".{target.name[:200]}.lock")
    while True:
        with open_for_writing(marker, "ab", shown_as=path) as file:
            lock(file, path)
            if os.fstat(file.fileno()).st_nlink:  # or else its last holder has just removed it
                try:
                    yield
                finally:
                    with suppress(OSError):
                        marker.unlink()
                return


def open_for_writing(path: PathLike, mode: str, shown_as: PathLike | None = None) -> BinaryIO:
    try:
        return open(path, mode)  # type: ignore[return-value]
    except TimeoutError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {shown_as or path}: {error.strerror}") from None
