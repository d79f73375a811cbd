"""Nested lists and dictionaries as tables or outlines, which the other layouts then read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.labels import Label, kind_of, label_in, label_kind, pattern_of
from puzzlesat.formats.readers.layouts.outline import Outline
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.names import masked, unmasked
from puzzlesat.formats.readers.shapes import Names, are_sets, flat, most, recur
from puzzlesat.formats.readers.syntax.cells import CONTAINERS, Table, Tree, depth
from puzzlesat.formats.readers.syntax.nested import numbers_between

_PAYLOADS = ("solution", "schedule", "weeks", "rounds", "days", "blocks", "groups", "matches")
# Keys whose lists say something about a design, and are no part of it.
_ABOUT = re.compile(
    r"(?i:(?<![a-z]))(?i:pair(?!ing)|me{1,2}t|count|matrix|generator|aut|instance|stat|rank|standing)|[a-z](?:Pair(?!ing)|Count|Matrix)"
)
_SEATS = ("player", "team")


class _Labelled(list[Tree]):
    labels: Sequence[str] = ()


def tree_forms(tree: Tree, ledger: Ledger) -> Iterator[Table | Outline]:
    """The tree as a table of records, if it is one; then by the depth of its lists."""
    ledger.is_tree, key = True, ""
    if isinstance(tree, tuple) and tree[:1] == ("True",) and len(tree) == 2:  # as Sage certifies
        tree = tree[1]
    if isinstance(tree, list) and len(tree) == 1 and isinstance(tree[0], dict):
        tree = tree[0]
    while isinstance(tree, dict) and not (_own_label(tree) or _are_columns(tree)):
        keys = _data_keys(tree)
        if len(keys) != 1 or label_in(keys[0]) or not depth(tree[keys[0]]):
            break
        _skip_others(tree, keys, ledger)
        key, tree = keys[0], tree[keys[0]]
    yield from _tables(tree)
    nested = _lists(tree, ledger)
    nested = _with_points_named(nested)
    while depth(nested) > 3 and len(nested) == 1 and kind_of(key) != "week":
        nested = nested[0]
    levels, labels = depth(nested), getattr(nested, "labels", ())
    if levels > 4 or not levels:
        return
    if levels < 3 and kind_of(key) != "block":
        # Lists of names are a matrix, records or blocks. Texts that never recur may be groups.
        rows = [_group(item if levels == 2 else [item], "its list") for item in nested]
        names = flat(rows[:999])
        are_games = most(re.fullmatch(r"\d+[ ,-]+\d.*|.+ vs?\.? .+", unmasked(n)) for n in names)
        are_groups = are_games or not (recur(names) or most(map(str.isdigit, names)))
        stubs = [[f"{label}:" if are_groups else label] for label in labels] or [[]] * len(rows)
        pairs = zip(stubs, rows, strict=True)
        cells = [[*stub, *map(unmasked if are_groups else _as_cell, row)] for stub, row in pairs]
        yield Table(lambda: enumerate(cells, 1), "" if are_groups else "list")
    if levels > 1:
        outline = Outline(ledger)
        _add(outline, nested, levels, kind_of(key) or ("" if levels < 4 else None))
        yield outline


def _as_cell(name: str) -> str:
    return name if re.fullmatch(r"\d+\.0*", name) else masked(name)


def _add(outline: Outline, items: Tree, levels: int, kind: str | None) -> None:
    """Enter weeks, rounds or blocks. `kind` is what the key above them calls them."""
    labels = getattr(items, "labels", ())
    if not labels and (kind, levels) in (("block", 2), ("round", 3), ("week", 4), ("solution", 4)):
        labels = [f"{kind} {number + 1}" for number in range(len(items))]
    for number, (item, text) in enumerate(zip_longest(_list(items, "its list"), labels), 1):
        if text:
            outline.mark(label_in(text) or Label(str(levels), None, unmasked(text)), number, text)
        if levels == 4:
            outline.gaps[len(outline.rows)] += 1
            _add(outline, item, 3, "round")
        elif levels == 2:
            outline.rows.append([_group(item, "its list")])
        elif not _list(item, "its list"):
            raise InputError(f"its round {number} is empty")
        elif {*map(type, item)} <= {list, tuple} and {*map(type, flat(item))} == {str}:
            outline.rows.append(list(map(tuple, item)))
        else:
            outline.rows.append([_group(group, f"round {number}") for group in item])


def _list(item: Tree, place: str) -> Tree:
    if not isinstance(item, list | tuple):
        raise InputError(f"its brackets are uneven: {place} has {_text(item)[:40]!r} beside lists")
    return item


def _group(item: Tree, place: str) -> Names:
    if any(isinstance(name, CONTAINERS) for name in _list(item, place)):
        raise InputError(f"its brackets are uneven: {place} has a list within a group")
    return tuple(str(name) for name in item if name is not None)


def _data_keys(record: dict[str, Tree]) -> list[str]:
    """The keys that hold players, and not facts about them."""
    nested = [key for key in record if _may_hold_players(key, record[key])]
    if named := [key for name in _PAYLOADS for key in nested if key.casefold() == name]:
        return named[:1]
    levels = {k: _levels(record[k]) for k in nested if not _ABOUT.search(k) or len(nested) == 1}
    series, players = _series_and_seats(tuple(record))
    deepest = max((levels.get(key, 0) for key in series or levels), default=0)
    if (
        players
        and not series
        and (deepest < 2 or (players[1:] and not any(map(levels.get, players))))
    ):
        lists = [key for key in players if levels.get(key)]
        return lists or [key for key in players if key != "name"] or players
    keys = [key for key in record if key in series or levels.get(key) == deepest]
    return keys or [
        key for key in record if key == "id" or len(record) == 1
    ]  # of a player that is an object


def _may_hold_players(key: str, value: Tree) -> bool:
    return isinstance(value, CONTAINERS) and kind_of(key) not in ("result", "bye")


@lru_cache(maxsize=64)
def _series_and_seats(keys: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The keys that count, as "day1" and "day2" do, and those that name players."""
    families = Counter(map(pattern_of, keys))
    counted = [key for key in keys if families[pattern_of(key)] > 1 or label_in(key)]
    series = [key for key in counted if kind_of(key) not in (*_SEATS, "result")]
    return series, [key for key in keys if kind_of(key) in _SEATS]


def _levels(tree: Tree) -> int:
    """The depth that the tree will have once its dictionaries are gone."""
    if isinstance(tree, dict):
        keys = _data_keys(tree)
        is_a_list = len(keys) > 1 or any(map(label_in, keys))
        return max((_levels(tree[key]) + is_a_list for key in keys[:1]), default=0)
    return 1 + max(map(_levels, tree[:2]), default=0) if isinstance(tree, CONTAINERS) else 0


def _skip_others(record: dict[str, Tree], keys: Sequence[str], ledger: Ledger) -> None:
    for key, value in record.items():
        is_left = key not in keys and isinstance(value, list) and _may_hold_players(key, value)
        if is_left and value and (depth(value) > 1 or not kind_of(key)):
            leaves = _leaves(value)
            is_about = _ABOUT.search(key) or "isBlockDesign" in record  # as GAP's DESIGN writes
            if depth(value) > 1 and not is_about and are_sets(leaves):
                ledger.put_aside(0, " | ".join(map(", ".join, leaves)))
            ledger.notes.append(f"skipped the key {unmasked(key)!r}")


def _leaves(tree: Tree) -> list[Names]:
    if not isinstance(tree, list | tuple):
        return []
    return [tuple(map(str, tree))] if depth(tree) == 1 else flat(map(_leaves, tree[:99]))


def _own_label(item: Tree) -> str:
    """Such as "day 3", for {"day": 3, "groups": ...}."""
    for key, value in item.items() if isinstance(item, dict) else ():
        if isinstance(value, str) and not label_in(key) and not key.endswith("s"):
            text = f"{kind_of(key)} {value}" if value.isdigit() else value
            if label_kind(text) in ("round", "week"):
                return unmasked(text)
    return ""


def _lists(tree: Tree, ledger: Ledger) -> Tree:
    """The tree without its dictionaries. Keys that count something become labels."""
    if not isinstance(tree, dict):
        if _has_no_dictionary(tree):
            return tree
        items = _Labelled(_lists(item, ledger) for item in tree)
        items.labels = labels if all(labels := list(map(_own_label, tree))) else ()
        return items
    if list(tree) == ["set"] and isinstance(tree["set"], list):  # MiniZinc: a pair is a range
        ranges = (re.fullmatch(r"\['(\d{1,9})', '(\d{1,9})'\]", str(x)) or x for x in tree["set"])
        return flat(
            numbers_between(*x.groups()) if isinstance(x, re.Match) else [x] for x in ranges
        )
    _skip_others(tree, keys := _data_keys(tree), ledger)
    values = _Labelled(_lists(tree[key], ledger) for key in keys)
    if len(keys) == 1 and not label_in(keys[0]):
        byes = [
            _lists(value, ledger) for key, value in tree.items() if kind_of(key) == "bye" and value
        ]
        resting = [[player] for bye in byes for player in (bye if depth(bye) else [bye])]
        return [*values[0], *resting] if resting and depth(values[0]) == 2 else values[0]
    if keys and all(kind_of(key) in _SEATS for key in keys):  # the sides of one game
        return flat(value if depth(value) == 1 else [value] for value in values)
    values.labels = keys
    return values


def _has_no_dictionary(tree: Tree) -> bool:
    """True only where that shows at once, as it does for a group or a round."""
    if not depth(tree) or not tree:
        return True
    types = {*map(type, tree)}
    if types <= {list, tuple}:
        return {*map(type, flat(tree))} <= {str}
    return depth(tree) < 3 and dict not in types and not isinstance(tree[0], CONTAINERS)


def _with_points_named(tree: Tree, is_sure: bool = False) -> Tree:
    """Sage's points may be tuples such as (0, 0). Unlike groups, they recur."""
    if not is_sure:
        start = str(tree[0][:1])[:9].replace("((", "[(") if depth(tree) > 2 else ""
        points = _leaves(tree) if re.match(r"\[+\(", start) else []
        if not recur(points) or all(len({*point}) == len(point) for point in points):
            return tree
    if depth(tree) < 2:
        return f"({', '.join(map(str, tree))})" if depth(tree) else tree
    return [_with_points_named(item, True) for item in tree]


def _are_columns(tree: dict[str, Tree]) -> bool:
    lengths = {len(value) if depth(value) == 1 else 0 for value in tree.values()}
    heads = [key for key in tree if kind_of(key) and not label_in(key)]
    return len(heads) > 1 and len(lengths) == 1 and all(lengths)


def _tables(tree: Tree) -> Iterator[Table]:
    """A list of records, a dictionary of them, or columns under their heads."""
    items = list(tree.values()) if isinstance(tree, dict) else tree
    rows: list[Sequence[Tree]] = []
    if isinstance(tree, dict) and _are_columns(tree):
        columns = (item.values() if isinstance(item, dict) else item for item in items)
        rows = [list(tree), *zip_longest(*columns)]
    elif {*map(type, items)} == {dict}:
        heads = list(dict.fromkeys(flat(items)))
        is_flat = all(_levels(v) < 2 or kind_of(k) == "result" for k, v in items[0].items())
        are_heads = heads != ["set"] and {*heads}.isdisjoint(map(str, items[-1].values()))
        if are_heads and is_flat and len(heads) * len(items) <= 4 * sum(map(len, items)):
            rows = [heads, *(list(map(item.get, heads)) for item in items)]
            if isinstance(tree, dict):
                rows = [[key, *row] for key, row in zip(["", *tree], rows, strict=True)]
    if rows:
        yield Table(lambda: enumerate(list(map(_text, row)) for row in rows))


def _text(value: Tree) -> str:
    value = _lists(value, Ledger()) if isinstance(value, dict) else value
    if isinstance(value, list | tuple):
        return ", ".join(masked(_text(item)) for item in value)
    return "" if value is None else unmasked(str(value))
