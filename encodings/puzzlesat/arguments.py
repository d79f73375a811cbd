"""Checks of names and numbers, for arguments and for the keys of TOML files alike."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

from puzzlesat.errors import InputError


def flag(key: str) -> str:
    """How an option is written on the command line."""
    return "--break" if key == "breaking" else "--" + key.replace("_", "-")


def reject_unknown_keys(table: Mapping[str, object], known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            raise unknown_name("key", key, known)


def unknown_name(what: str, name: object, known: Sequence[str]) -> InputError:
    import difflib

    close = difflib.get_close_matches(str(name), known, n=1)
    hint = f"did you mean {close[0]}? " if close else ""
    return InputError(f"unknown {what} {name!r}; {hint}choose from {', '.join(known)}")


def one_of(key: str, value: str, known: Sequence[str]) -> str:
    if value.lower() not in known:
        raise unknown_name(flag(key), value.lower(), known)
    return value.lower()


def whole(what: str, value: Any, least: int | None = None) -> int:
    """The plain int of any integer, such as NumPy's or Sage's."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {value!r}")
    if least is not None and value < least:
        raise InputError(f"{what} must be at least {least}, not {value}")
    return operator.index(value)
