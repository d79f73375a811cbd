"""Turning the bytes of a file into text."""

from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, display_name, read_bytes


def read_text(path: PathLike, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    return decoded(read_bytes(path, limit), display_name(path))


def decoded(data: bytes, name: str) -> str:
    """The text of the named file's bytes, in UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # A few names mislead the library's statistics. With a sample of one character it takes the
    # first encoding that fits: the one that a byte order mark names, UTF-8, then Windows-1252.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    text = from_bytes(
        data, steps=1, chunk_size=1, threshold=9, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if text is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)
