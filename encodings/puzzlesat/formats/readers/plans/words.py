"""A line of a jug plan as tokens, each of a kind that one character names; and the jugs' names."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeVar

from puzzlesat.formats.readers.plans.letters import LETTERS, is_a_word, letter_names
from puzzlesat.formats.readers.vocabulary import DATE
from puzzlesat.problems.jugs import Jugs

T = TypeVar("T")
_UNIT = r"(?:l|lt|ltrs?|lit(?:er|re|ro)s?|g|gal|gallons?|pints?|quarts?|oz|ml|units?|л)\b"
_VESSEL = r"(?:jug|bucket|jar|container|bottle|vessel|can|cup|pitcher|glass|pot)s?"
_RANK = r"big(?:ger|gest)?|large[rs]?t?|small(?:er|est)?|little|medium|middle|first|second|third"
_NUMBER = r"(?:(?<![\w)-])-)?\d{1,18}(?:\.\d+)?"
_ARROW = r"(?:(?<![-=])[-=]++)?>(?!>)|[→⇒➡⟶]"
_NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_KINDS = {
    "@": rf"{DATE}|\d+:\d\d:\d\d(?:[.,]\d+)?",  # when a log was written
    "f": r"(?:(?:re)?fill(?:s|ed|ing)?|top (?:up|off)|füll(?:en?)?|fullen?|rempli[rs]|llenar?"
    r"|encher|riempi|vul|наполни\w*)\b",
    "e": r"(?:empt(?:y|ies|ied|ying)|dump(?:s|ed)?|(?<!the )(?<!to )drain(?:s|ed)?|drop|discard"
    r"|throw|spill|leeren?|vider?|vac[ií]ar?|esvaziar|svuota|leeg|опустоши\w*)\b",
    "p": r"(?:pour(?:s|ed|ing)?|tip|transfer(?:s|red)?|gie(?:ß|ss)en?|verser?|verter|vierte"
    r"|trasvasar|despejar|move(?= \d+ ?[a-z]* from)|versa|giet|перел[еи]\w*)\b",
    # A jug; a number with a unit, which may be a jug too; a bare number; and the level "full".
    "J": rf"\d+[ -]*{_UNIT}[ -]*{_VESSEL}\b|\d+-{_UNIT}|(?:{_RANK})(?:{_VESSEL})?\b"
    rf"|(?:{_VESSEL}[ #-]*|j ?)(?:\d+\b(?![ -]*{_UNIT})|[a-z]\b)(?<!s)"
    r"|(?-i:[A-HJ-Za-dx-z])\b(?!'\w)",
    "U": rf"{_NUMBER}[ -]*{_UNIT}",
    "N": rf"{_NUMBER}\b(?!\.\d)",
    "F": r"full\b",
    " ": r"(?:(?:in)?to the other|the|of|water|now|still|only|exactly|left|remain\w*|contents"
    rf"|volume|level|{_VESSEL})\b",  # these say nothing
    ">": r"(?:into|to|dst|dest|destination|target(?=\W*[:=]\W*[a-z]))\b",
    "<": r"(?:from|source|src|desde|von|depuis)\b",
    "~": _ARROW,
    "=": r"[:=]|\|->|(?:has|holds|contains|ends up with|is(?: left with)?)\b",
    "i": r"in\b",
    "&": r"(?:with|amount|moved|quantity|qty)\b",
    "o": r"(?:out|away|ground|drain|sink)\b",
    "t": r"(?:tap|faucet)\b",
    "!": r"<-|(?:half(?:way)?|part(?:ly|ially|way)|not|never|\w+n['’]t)\b",  # these change a move
    ".": r"\.(?!\S)|(?:until|till|leaving|giving|so)\b",
    ";": r"[;|\t]",
    "(": r"[(\[{⟨]|<+|(?<=\S ) *(?:#|//)(?= [a-z])",
    ")": r"[)\]}⟩]|>>",
    **{sign: re.escape(sign) for sign in ",/-?"},
    "w": r"\w+(?:\.\d\w*|['’][a-z]+)?",
}
_TOKEN = "|".join(f"({pattern})" for pattern in _KINDS.values())
_NAMES = ["", *_KINDS]
_SPELT_AMOUNT = re.compile(rf"\b({'|'.join(_NUMERALS)})(?=[ -]{_UNIT})")
# Words that programs run together, and phrases that are simpler said otherwise.
_RESPELLINGS = [
    (r"_|(?<=[a-z])(?=[A-Z])|(?<=\d)(?=[A-Z][a-z])", " "),
    (r"^\?- |\bA\*(?= [Ss]earch)|(?<!fill)(?<!empty)\(s\)", " "),
    (rf"\ba (?=\d+[ -]*(?i:{_UNIT}[ -]*{_VESSEL}))", " "),
    (rf"(?i)(?:pour )?\b(?:tap|faucet) ?(?:{_ARROW}|(?:in)?to\b)", "fill "),
    (rf"(?i)^(\W*\w+ ?l?) ?(?:{_ARROW}) ?(?:sink|drain|ground)\b", r"empty \1"),
    (r"(?i)\b(fill|empty|pour|dump)(?=\d)", r"\1 "),
    (r"(?i)^\W*+(?!.*until)((?:[\w-]+ ){1,5})(?:is|was) (filled|emptied|poured)\b", r"\2 \1"),
    (r"\b([A-Z]|\d+) ?to ?([A-Z\d])", r"\1 to \2"),
    (r"\b([A-Z])(?=[A-Z][a-z])|(?i:\b(fill|empty|pour|dump)(?=[a-cx-z]{1,2}\b))", r"\1\2 "),
    (r"(?i)(?<=[=:])( ?\d+) +(?=[gl] ?[=:] ?\d)", r"\1, "),  # in "F=0 G=3", G is no gallon
    (r"(?i)\b(pour|transfer) ?\((\w+), ?(\w+)\)", r"\1 \2 \3 "),
    (r"(?i)\buntil\b[^.,(]* or [^.,(]*|\b(?:are|both|all|until|start) empty\b", "."),
    (r"(?i)(?<=\w[:=]) ?empty\b(?= *(?:$|[,;.)|]))", "0"),
    (r"(?i) is (?:now )?empty\b", " is 0"),
    (r"(?i)\buse ((?:[\w-]+ ){1,4})to fill\b", r"pour \1 to"),
    (r"(?i)\bcapacity\W+(\d+)\W+(?:current|level|amount|volume)\b", r"\1 l"),
    (r"<([^<>-]*\d ?\w?)>", r"(\1)"),
]
_SHORT_POURS = [
    (r"(?i)^\W*+([a-d])(?!\1)([a-d])\W*$", r"pour \1 \2"),
    (r"(?i)\b(pour|transfer) ([a-dx-z]|\d(?=\d *($|[^\w ])))( ?2 ?)?([a-dx-z\d])\b", r"\1 \2 \5"),
]


@cache
def _token_pattern(has_jug_j: bool) -> re.Pattern[str]:
    """Where there is a jug J, "J A" is two jugs."""
    return re.compile(_TOKEN.replace("|j ?)", "|j)") if has_jug_j else _TOKEN, re.I)


@lru_cache(maxsize=1 << 12)
def tokens(text: str, jug_count: int = 0) -> tuple[str, list[str]]:
    """The kinds as one string, which patterns can match, and the value of each token."""
    for pattern, spelling in _RESPELLINGS + _SHORT_POURS * (jug_count <= LETTERS):
        text = re.sub(pattern, spelling, text)
    text = _SPELT_AMOUNT.sub(lambda word: str(_NUMERALS.index(word[1]) + 1), text)
    names = letter_names(jug_count)
    matches = _token_pattern("j" in names).finditer(text)
    found = [(_NAMES[token.lastindex or 0], token[0]) for token in matches]
    found = [(kind, _value(kind, word.casefold())) for kind, word in found]
    kinds = "".join(kind for kind, _ in found)
    for at, (kind, word) in enumerate(found):
        if kind == "w" and word in names and not is_a_word(word, kinds, at):
            found[at] = "J", word
    found = [(kind, word) for kind, word in found if kind != " "]
    return "".join(kind for kind, _ in found), [value for _, value in found]


def _value(kind: str, word: str) -> str:
    """A jug is "a", "2", "big" or, by its capacity, "5l"."""
    if kind in "JUN" and (number := re.match(_NUMBER, word)):
        return re.sub(r"\.0+$", "", number[0]) + "l" * (kind == "J")
    return re.sub(rf"{_VESSEL}|^j(?=.)|[ #-]", "", word) if kind == "J" else word


def has_verb(text: str) -> bool:
    return bool(re.search("[fep]", tokens(text)[0]))


def jug_in(name: str, jug_count: int) -> str:
    """The word for the jug that a head such as "bucketX" or "5 l" names, or ""."""
    kinds, values = tokens(name, jug_count)
    found = re.search("[JUN]", kinds)
    return values[found.start()] + "l" * (found[0] == "U") if found else ""


def in_jug_order(jugs: Jugs, words: Sequence[str], values: Sequence[T]) -> list[T] | None:
    """The values in the order of the jugs, if the words are one for each jug."""
    for meaning in jug_numberings(jugs, words).values():
        order = [meaning.get(word, -1) for word in words]
        if sorted(order) == list(range(len(jugs.capacities))):
            return [values[order.index(jug)] for jug in sorted(order)]
    return None


def jug_numberings(jugs: Jugs, words: Sequence[str]) -> dict[str, dict[str, int]]:
    """Each meaning of the words for jugs that explains as many of them as any, by its name."""
    sizes, places = jugs.capacities, range(len(jugs.capacities))
    by_size = sorted(places, key=sizes.__getitem__)
    unique = {size: jug for jug, size in enumerate(sizes) if sizes.count(size) == 1}
    known = {f"{size}l": jug for size, jug in unique.items()}
    for names in ("xyz", ("first", "second", "third"), letter_names(len(sizes))):
        known |= zip(names, places, strict=False)
    for rank, at in (("big|large", -1), ("small|little", 0), ("medium|middle", len(sizes) // 2)):
        known |= {word: by_size[at] for word in words if re.match(rank, word)}
    numberings = {
        "jugs numbered from 1": {str(jug + 1): jug for jug in places},
        "jugs named by capacity": {str(size): jug for size, jug in unique.items()},
        "jugs numbered from 0": {str(jug): jug for jug in places},
    }
    if not any(map(str.isdigit, words)):
        return {"": known}
    explained = {name: sum(map(jug.__contains__, words)) for name, jug in numberings.items()}
    best = [name for name in numberings if explained[name] == max(explained.values())]
    return {name: known | numberings[name] for name in best}
