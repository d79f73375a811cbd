"""Letters that name jugs and also mean something else: I, J for "jug", G and L for units."""

import re
from collections.abc import Sequence
from functools import cache

from puzzlesat.errors import InputError
from puzzlesat.problems.jugs import jug_name

LETTERS = 26  # with more jugs, a pair such as AB is a name and no pour
_ALSO_WORDS = {"i", "am", "an", "as", "at", "be"}
_J_AND_NUMBER = re.compile(r"(?i)(?<![a-z])j (?=\d)")
_OTHER_NAME = re.compile(r"(?i)(?<![a-z'’])(?:[b-fhk]|(?-i:A))(?![a-z'’])")
_NUMBERED_POUR = re.compile(r"(?i)^(\W*\d+) +(?=([gl]) ?(?:-*>|→|(?:in)?to) ?[a-z]{1,2}\b)")


@cache
def letter_names(jug_count: int) -> tuple[str, ...]:
    return tuple(jug_name(jug).lower() for jug in range(jug_count))


def is_a_word(name: str, kinds: str, at: int) -> bool:
    """As in "I fill A" and "as far as I can", but not in "fill I slowly"."""
    if name not in _ALSO_WORDS or not kinds.startswith((*"fepw! ",), at + 1):
        return False
    return not kinds[:at].rstrip().endswith((*"fep<>~i",))


def settled(texts: Sequence[tuple[int, str]], jug_count: int) -> Sequence[tuple[int, str]]:
    """Beside a jug L, "2 L -> A" is step 2. Beside a jug J, the other names tell what "J 1" is."""
    names, whole = letter_names(jug_count), "\n".join(text for _, text in texts)

    def numbered(pour: re.Match[str]) -> str:
        return f"{pour[1]}. " if pour[2].casefold() in names else pour[0]

    texts = [(number, _NUMBERED_POUR.sub(numbered, text)) for number, text in texts]
    if "j" not in names or not _J_AND_NUMBER.search(whole) or _OTHER_NAME.search(whole):
        return texts
    if all(len(_J_AND_NUMBER.findall(text)) < 2 for _, text in texts):
        raise InputError("'J 1' may be jug 1, or the level of jug J; write J1 or J=1")
    return [(number, _J_AND_NUMBER.sub("J", text)) for number, text in texts]
