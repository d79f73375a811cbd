"""Turning the bytes of a file into text."""

from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, display_name, read_bytes


def read_text(path: PathLike, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    return decoded(read_bytes(path, limit), display_name(path))


def decoded(data: bytes, name: str) -> str:
    """The text of the named file's bytes. Any encoding but UTF-8 is a guess, and is logged."""
    import logging

    from chardet import EncodingEra, detect

    # Among all eras, a few names often pass for DOS or Mac text.
    found = detect(data, max_bytes=max(len(data), 1), encoding_era=EncodingEra.MODERN_WEB)
    encoding = found["encoding"] or "utf-8"  # it names none for text with colour codes
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise InputError(f"{name} is not text") from None
    if not encoding.lower().startswith(("ascii", "utf-8")):
        logging.getLogger("puzzlesat").info("%s: read as %s, since it is not UTF-8", name, encoding)
    return text
