"""Keeps two runs from writing one file. A lock ends with its process, however that ends.

A file that exists is locked itself, which covers all its names. A name whose file is yet to come,
or is replaced again and again, is locked through an empty marker beside it. Windows has no locks.
"""

import errno
import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# As from Lustre that is mounted with noflock, or NFS without its lock service.
_NO_FLOCK = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
# For a moment, a lock is held by a run that is being refused, or by the workers of a killed one.
_TRIES, _PAUSE = 10, 0.02


class InUseError(Exception):
    """Its text, if any, says how to end the lock."""


def beside(target: Path, ending: str) -> Path:
    """The name of a hidden helper file, within the 255 bytes that file systems allow."""
    name = os.fsencode(target.name)
    stem = target.name if len(name) <= 200 else f"{target.name[:50]}.{zlib.crc32(name):x}"
    return target.with_name(f".{stem}.{ending}")


def is_at(file: BinaryIO, path: Path) -> bool:
    """Whether the path still leads to the open file."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def lock_file(file: BinaryIO) -> bool:
    """Until it is closed. False if its file system has no locks."""
    if sys.platform == "win32":
        return False
    import fcntl

    for _ in range(_TRIES):
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_PAUSE)
        except OSError as error:
            if error.errno in _NO_FLOCK:
                return False
            raise
        else:
            return True
    raise InUseError


@contextmanager
def locked_name(target: Path) -> Iterator[None]:
    # In a read-only folder, no run can give the name to another file.
    if sys.platform == "win32" or not os.access(target.parent, os.W_OK):
        yield
        return
    marker = beside(target, "lock")
    for _ in range(_TRIES):
        with open(marker, "a+b", buffering=0, opener=_without_following) as file:
            if not lock_file(file):
                _sign(file, marker)
            if is_at(file, marker):  # or else its last holder has just removed it
                try:
                    yield
                finally:
                    with suppress(OSError):
                        marker.unlink()
                return
    raise InUseError


def _without_following(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW, 0o666)


def _sign(file: BinaryIO, marker: Path) -> None:
    """Without locks, each run appends a line, and the first line of a living run holds the name."""
    ours = f"{os.getpid()} {os.urandom(8).hex()} {os.uname().nodename}"
    if not _first_living(file):
        file.write(f"{ours}\n".encode())
    if (first := _first_living(file)) != ours:
        process, _, host = first.split(" ", 2)
        raise InUseError(f"if process {process} on {host} has ended, delete {marker}")


def _first_living(file: BinaryIO) -> str:
    file.seek(0)
    return next(filter(_may_live, file.read().decode(errors="replace").splitlines()), "")


def _may_live(line: str) -> bool:
    """Only a process of this machine can be known to have ended."""
    try:
        process, _, host = line.split(" ", 2)
        if host == os.uname().nodename:
            os.kill(int(process), 0)
    except (ValueError, OverflowError, ProcessLookupError):
        return False
    except PermissionError:  # it is another user's
        pass
    return True
