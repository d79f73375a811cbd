"""Nested lists: JSON, YAML, and the brackets of any programming language."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from sys import intern
from typing import NamedTuple

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger
from puzzlesat.formats.readers.limits import MOST_NESTING, MOST_PLAYERS
from puzzlesat.formats.readers.names import name_in
from puzzlesat.formats.readers.shapes import flat
from puzzlesat.formats.readers.syntax.cells import CONTAINERS, Tree, depth, rejoined
from puzzlesat.formats.readers.vocabulary import NOBODY

TOO_DEEP = f"its brackets are nested past the limit of {MOST_NESTING} levels"
_YAML_SIGNS = re.compile(r"^ *- (?:- |!|[a-z_]+\d?:(?: |$))|\A---\n|^[a-z_]+:\n +[\w ]+:", re.M)
_YAML_NULLS = ("", "~", "null", "Null", "NULL")
_BRACKET = re.compile(r"[(\[{]([^(\[{}\])|;:=>]*)[)\]}]|[(\[{]|[)\]}]")
_REMARK = re.compile(r"(?<!\S)(?:#|//|%) [^\W\d][^(\[{\n]*$", re.M)
_RANGE = re.compile(r"(?<![\w.])(\d{1,9}) ?\.\. ?(\d{1,9})(?![\w.])")
_KEY = re.compile(r"\s*+([^:=]+?)(?<!\s)\s*+(?::=?|=>?|->)\s*(.*)", re.S)
_ITEM = re.compile(r"\d+|,")
_TYPE = re.compile(r"\b[a-z]*[A-Z][a-zA-Z]{2,} ?\Z")  # as in "fromList [1, 2]" and "Game {...}"
_CALL = re.compile(r"[^\W\d][\w.]*\Z")


class Expression(NamedTuple):
    start: int
    end: int
    tree: Tree
    levels: int


def parse_json(text: str) -> Tree:
    """The text as a list or a dictionary, with numbers as text; None if it is not JSON."""
    if not re.match(r"\s*[\[{]", text):
        return None
    try:
        return json.loads(
            text, parse_int=intern, parse_float=name_in, object_pairs_hook=_dictionary
        )
    except RecursionError:
        raise TooLargeError(TOO_DEEP) from None
    except json.JSONDecodeError:
        return None


def _dictionary(pairs: Sequence[tuple[str, Tree]]) -> dict[str, Tree]:
    dictionary = dict(pairs)
    if len(dictionary) < len(pairs):
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {twice!r} is given twice")
    return dictionary


def check_nesting(tree: Tree) -> None:
    level, types = [tree], {type(tree)}
    for _ in range(MOST_NESTING):
        inner = (x.values() if type(x) is dict else x for x in level) if dict in types else level
        level = flat(inner)
        types = {*map(type, level)}
        if types.isdisjoint(CONTAINERS):
            return
        level = level if types <= {*CONTAINERS} else [x for x in level if type(x) in CONTAINERS]
    raise TooLargeError(TOO_DEEP)


def parse_yaml(text: str) -> Tree:
    """The tree of a text with signs of YAML. Tags are ignored, so nothing is ever constructed."""
    if not (("-" in text or ":" in text) and _YAML_SIGNS.search(text)):
        return None
    import yaml

    stack: list[list[Tree]] = [[]]
    opened: list[yaml.CollectionStartEvent] = []
    anchors: dict[str | None, Tree] = {}
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append(event)
                stack.append([])
                if len(opened) > MOST_NESTING:
                    raise TooLargeError(TOO_DEEP)
            elif isinstance(event, yaml.CollectionEndEvent):
                start, items = opened.pop(), stack.pop()
                stack[-1].append(
                    _mapping(items) if isinstance(start, yaml.MappingStartEvent) else items
                )
                anchors[start.anchor] = stack[-1][-1]
            elif isinstance(event, yaml.ScalarEvent):
                ends = _RANGE.fullmatch(event.value)
                value = None if not event.style and event.value in _YAML_NULLS else event.value
                stack[-1].append(numbers_between(*ends.groups()) if ends else value)
                anchors[event.anchor] = stack[-1][-1]
            elif isinstance(event, yaml.AliasEvent):
                # Aliases of aliases would let a small file hold a billion items.
                if depth(value := anchors.get(event.anchor)) > 1:
                    raise InputError(f"the alias *{event.anchor} repeats more than one group")
                stack[-1].append(value)
    except yaml.YAMLError:
        return None
    documents = [document for document in stack[0] if isinstance(document, CONTAINERS)]
    if len(documents) < len([*filter(None, stack[0])]):
        return None
    return documents[0] if len(documents) == 1 else documents or None


def _mapping(items: Sequence[Tree]) -> Tree:
    keys, values = list(map(str, items[::2])), items[1::2]
    return _dictionary(list(zip(keys, values, strict=True))) if any(values) else keys  # a set


def numbers_between(low: str, high: str) -> list[str]:
    if int(high) - int(low) >= MOST_PLAYERS:
        raise TooLargeError(f"{low}..{high} is past the limit of {MOST_PLAYERS:,} players")
    return list(map(str, range(int(low), int(high) + 1)))


def with_ranges_listed(text: str) -> str:
    """The text with {1,2,3} for 1..3, and without the brackets of [1..3]."""

    def listed(ends: re.Match[str]) -> str:
        numbers = ",".join(numbers_between(*ends.groups()))
        around = text[: ends.start()][-2:].strip()[-1:] + text[ends.end() :][:2].strip()[:1]
        return numbers if around in ("[]", "{}") else f"{{{numbers}}}"

    if ".." not in text:
        return text
    text = re.sub(r"; ?int\([\d., ]+\)", "", text)  # Essence gives the index of each list
    if sum(abs(int(b) - int(a)) for a, b in _RANGE.findall(text)) > MOST_PLAYERS**2 // 2:
        raise TooLargeError(f"its ranges are past the limit of {MOST_PLAYERS:,} players")
    return _RANGE.sub(listed, text)


def expressions(text: str, first_line: int) -> Iterator[Expression]:
    """The outermost brackets of a text whose quotations are masked. Round ones give tuples."""
    text = _REMARK.sub(lambda remark: " " * len(remark[0]), text)
    stack: list[tuple[int, str, list[Tree]]] = []
    at = 0
    for token in _BRACKET.finditer(text):
        start, call = token.start(), ""
        before, at = text[at:start], token.end()
        if before != ", ":
            if text[start] == "(" and (found := _CALL.search(before[-40:])):
                call, before = found[0], before[: -len(found[0])]
            elif text[start] in "[{" and (found := _TYPE.search(before[-40:])):
                before = before[: -len(found[0])]
            if stack and before:
                stack[-1][2].append(_Text(before))
        if token[1] is not None:
            tree = _applied(call, _items(token[1]), text[start])
        elif token[0] in "([{":
            stack.append((start, call, []))
            if len(stack) > MOST_NESTING:
                raise TooLargeError(TOO_DEEP)
            continue
        elif stack:
            start, call, parts = stack.pop()
            tree = _applied(call, _contents(parts), text[start])
        else:
            continue  # as in "1)"
        if stack:
            stack[-1][2].append(tree)
        else:
            yield Expression(start - len(call), at, tree, depth(tree))
    if stack and (len(stack) > 1 or any(type(part) is not _Text for part in stack[0][2])):
        line = first_line + text.count("\n", 0, stack[-1][0])
        raise InputError(f"the bracket {text[stack[-1][0]]} on line {line} is never closed")


class _Text(str):
    """What stands between inner brackets, not yet split."""


def _items(text: str) -> list[str | None]:
    items = filter(None, map(str.strip, text.strip("@").split("," if "," in text else None)))
    return [None if item in NOBODY else item for item in items]


def _applied(call: str, items: Tree, bracket: str) -> Tree:
    """Calls such as array(...) and int64(...) only wrap their argument."""
    if bracket != "(" or isinstance(items, dict):
        return items
    if call and re.fullmatch(r"array\dd", call) and items and all(map(depth, items)):
        *ranges, values = items
        if prod(map(len, ranges)) == len(values) > 0 and isinstance(values, list):
            for length in map(len, ranges[:0:-1]):
                values = [values[at : at + length] for at in range(0, len(values), length)]
            return values
    if call and items[1:] and depth(items[-1]) > 1 and not any(map(depth, items[:-1])):
        return items[-1]  # as in day(1, [...])
    return items[0] if len(items) == 1 and (call or depth(items[0]) > 1) else tuple(items)


def _contents(parts: Sequence[Tree]) -> Tree:
    """The items between a pair of brackets: in rows if bars or semicolons divide them."""
    has_commas = any(type(part) is _Text and re.search("[,:=]", part) for part in parts)
    rows: list[list[Tree]] = [[]]
    pairs: list[tuple[str, Tree]] = []
    key = None
    for part in parts:
        is_text = type(part) is _Text
        for piece in (
            re.findall(r"[|;]|[^|;,]+" if has_commas else r"[|;]|[^|;\s]+", part)
            if is_text
            else [part]
        ):
            if is_text and (found := _KEY.fullmatch(piece := piece.strip(" \t\n@#"))):
                key, piece = found.groups()
            if piece in ("|", ";"):
                rows.append([])
            elif piece != "" and key:
                pairs, key = [*pairs, (key, piece)], None
            elif piece != "":
                rows[-1].append(piece)
    rows = list(filter(None, rows))
    if rows and all(len(row) == 1 for row in rows):  # {1; 2; 3}
        rows = [[item for [item] in rows]]
    # Beside items, keywords such as dtype=int8 say nothing of the design.
    keywords = [value for name, value in pairs if name != "dtype"]
    return [*(rows[0] if len(rows) == 1 else rows), *keywords] if rows else _dictionary(pairs)


def lines_in(text: str, first: int) -> list[int]:
    """Those that hold anything: one that is empty may have been a comment."""
    return [number for number, line in enumerate(text.split("\n"), first) if line.strip()]


def deepest(text: str, found: Sequence[Expression], line: int, ledger: Ledger) -> Tree:
    """What the deepest brackets hold; None if they are only rounds, one after another."""
    found = [each for each in found if re.search(r"[\s,;]", text[each.start : each.end][:999])]
    levels = max((expression.levels for expression in found), default=0)
    taken = [expression for expression in found if expression.levels == levels > 1]
    if not taken or (levels == 2 and len(taken) > 1 and not isinstance(taken[0].tree, dict)):
        return None
    at = 0
    for start, end, tree, _ in [*taken, (len(text), len(text), None, 0)]:
        pieces = text[at:start].split("\n")
        beside = {0} if at else set()
        for offset in beside | ({len(pieces) - 1} if tree is not None else set()):
            if re.search(r"\w|\.\.\.", piece := pieces[offset]):
                if re.search(r"[(\[{].*,.*,|\.\.\.", piece):
                    ledger.doubt(line + offset, piece, "has more beside its brackets", BY_PATTERN)
                ledger.put_aside(line + offset, piece)
        ledger.bracketed += lines_in(text[start:end], line + len(pieces) - 1)
        line, at = line + text.count("\n", at, end), end
    inside = (len(_ITEM.findall(text, each.start, each.end)) for each in taken)
    if levels == 2 and 2 * sum(inside) < len(_ITEM.findall(text)):
        return None  # such as a link or a call, in a text whose data stand elsewhere
    return taken[0].tree if len(taken) == 1 else [expression.tree for expression in taken]


def with_lists_on_one_line(text: str, found: Sequence[Expression]) -> str:
    """The text with what is in brackets on the line that they open on; "" if it is so already."""
    pieces, at = [], 0
    for start, end, *_ in found:
        if "\n" in text[start:end]:
            lines = _REMARK.sub("", text[start:end]).split("\n")
            pieces += [text[at:start], " \0".join(map(str.strip, lines))]
            at = end
    return rejoined("".join([*pieces, text[at:]])) if pieces else ""
