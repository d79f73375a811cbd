"""Plain text: its comments and ornaments."""

import re
from collections.abc import Iterator
from itertools import pairwise

from puzzlesat.formats.readers.labels import counts_up, peeled
from puzzlesat.formats.readers.limits import SAMPLE_CHARACTERS
from puzzlesat.formats.readers.shapes import most
from puzzlesat.formats.readers.vocabulary import DATE

COMMENT = re.compile(
    r"(?m)^[ \t]*(?:#|%+|//+|--|>|>>>|\.\.\.(?= +\w)|(?<=\)\n)\.\.\.(?=\n[(\[])|;+(?= +[a-z(=]))"
    r"(?: |$)(.*)"
)
RULING = re.compile(
    r"(?m)^(?![ \t]*\.\.\.[ \t]*$)(?:[-=_*~+|:. \t\u2500-\u257f–—]+|[\[\](){},;\" \t]+"
    r"|[ \t]*(?:```|~~~)\w*[ \t]*|sep=.|(?: *\[,\d+\])+|(?: *<[a-z]{3}>){2,} *)$"
)
# Arrows, geometric shapes, dingbats and emoji.
_SYMBOL = r"[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\U0001f300-\U0001faff]\ufe0f?"
_ORNAMENT = re.compile(
    r"(?m)^[ \t]*(?:[-*+–—] [ \t]*(?![-*•+–—])|[•»▪·][ \t]*|o[ \t]+(?=[A-Z][a-z])|"
    r"#+ +|\[\d+,\] |[-=*~]{2,}[ \t]*(?=\w)"
    rf"|{_SYMBOL} +(?=\w))|\*\*|`|\[/?[biu]\]|</?(?:details|summary|b|strong)>"
    r"|(?<=[\w:)])[ \t]*(?:[-=~]{2,}|\*{3,})[ \t]*$"
)
# R, Julia and MATLAB print an array of three dimensions slice by slice.
_SLICE = re.compile(r"(?m)^(?:, , (\d+)|\w*[(\[]:, ?:, ?(\d+)[)\]] =) *$")
# A program's source may hold each line as a string.
_STRING = re.compile(r"""(?m)^[ \t\[{]*(["'])((?:[^"'\n ]+ +){2}[^"'\n]*)\1[,\]}]*$""")
_NUMBERS = r"[\d(\[{][\d ,|()\[\]{}-]*$"
_MARGIN = re.compile(rf"(?m)^ ?(\d+)(?: +|\t)({_NUMBERS}(?:\n(?: {{2,}}|\t){_NUMBERS})*)")


def versions(text: str) -> Iterator[str]:
    """The text without its comments; then, as output is often pasted into one, with them."""

    def removed(comment: re.Match[str]) -> str:
        labels, rest = peeled(comment[1].strip())
        is_heading = labels and not re.search(r"[\d,;|]| vs? ", re.sub(DATE, "", rest))
        return f"# {comment[1]}" if is_heading else ""  # as in Markdown

    has_signs = any(sign in text for sign in ("#", "%", "/", ">", ";", "--"))
    yield (bare := COMMENT.sub(removed, text) if has_signs else text)
    if bare != text and not re.match(r"# [a-z]+:\d", text):  # our own never hold a solution
        yield COMMENT.sub(r"\1", text)


def with_margin_labelled(text: str) -> str:
    """A number that counts up in the margin, beside the first of some rows of numbers."""

    def is_aligned(found: re.Match[str]) -> bool:
        first, *others = (
            [word.end() for word in re.finditer(r"\S+", row)]
            for row in found[0].expandtabs().split("\n")
        )
        return most(ends[0] > first[0] + 1 and len(ends) == len(first) - 1 for ends in others)

    if "\n  " not in text and "\n\t" not in text:
        return text
    numbered = list(_MARGIN.finditer(text))
    if not (counts_up([each[1] for each in numbered]) and most(map(is_aligned, numbered))):
        return text
    # Unlike weeks or solutions, rounds seat the same players once each, give or take a slip.
    seats = [re.findall(r"\d+", each[2]) for each in numbered]
    are_rounds = most(len({*a} & {*b}) >= len(a) - 1 for a, b in pairwise(seats))
    return _MARGIN.sub(r"Round \1: \2", text) if are_rounds else text


def without_ornaments(text: str) -> str:
    """The text without rulings, bullets and emphasis, which hold no word and no number."""
    if "e+0" in text:  # as NumPy saves even whole numbers
        text = re.sub(r"\b\d\.\d+e\+0\d\b", lambda number: f"{float(number[0]):.10g}", text)
    if ":," in text or ", , " in text:
        text = _SLICE.sub(r"Round \1\2", text)
    if ";" in text and "," in text and not re.search(r";.", text):  # it only ends the lines
        text = re.sub(r"(?m)(?<=\w);$", "", text)
    if "np." in text:
        text = re.sub(r"\bnp\.\w+\(([^()\[]*)\)", r"\1", text)
    text = _STRING.sub(r"\2", text) if len(_STRING.findall(text[:SAMPLE_CHARACTERS])) > 2 else text
    has_marks = any(mark in text for mark in ("*", "`", "=", "~", "--"))
    if has_marks or re.search(r"\n(?:[^\w\n]|o\s)", f"\n{text}"):
        return _ORNAMENT.sub("", RULING.sub("", text))
    return text
