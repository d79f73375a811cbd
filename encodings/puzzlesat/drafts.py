"""A file that has no name until it is whole, so nobody reads it and `kill -9` leaves nothing."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from puzzlesat.locks import beside


def open_draft(target: Path) -> BinaryIO:
    if sys.platform == "linux":
        with suppress(OSError):  # as on NFS; tempfile's own file would have to be copied
            return open(os.open(target.parent, os.O_TMPFILE | os.O_RDWR, _mode(target)), "w+b")
    return tempfile.TemporaryFile(dir=target.parent)


def install(draft: BinaryIO, target: Path) -> None:
    """Put the draft in the target's place. The caller holds the lock on that name."""
    named = beside(target, "part")
    named.unlink(missing_ok=True)
    draft.flush()
    try:
        _name(draft, named, _mode(target))
        if target.exists():
            _copy_access(target, named)
        named.replace(target)
    finally:
        named.unlink(missing_ok=True)


def _mode(target: Path) -> int:
    """A file that replaces another is private until it has that one's rights."""
    return 0o600 if target.exists() else 0o666


def _name(draft: BinaryIO, named: Path, mode: int) -> None:
    if sys.platform == "linux":
        os.fsync(draft.fileno())
        with suppress(OSError):
            # As in open(2). An absolute path ignores the dir_fd, which makes Python call linkat.
            os.link(f"/proc/self/fd/{draft.fileno()}", named, src_dir_fd=draft.fileno())
            return
    with open(named, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as copy:
        draft.seek(0)
        shutil.copyfileobj(draft, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _copy_access(old: Path, new: Path) -> None:
    was = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):  # only a member may set the group, and only root the owner
            os.chown(new, -1, was.st_gid)
            os.chown(new, was.st_uid, -1)
    with suppress(PermissionError):  # as on FAT, which has no rights to copy
        shutil.copystat(old, new)  # with access control lists
        os.utime(new)
        if new.stat().st_gid != was.st_gid:  # another group gets no more than anyone had
            new.chmod(was.st_mode & 0o707 | (was.st_mode & 0o7) << 3)
