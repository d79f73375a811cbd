"""Which marks separate the players of a file, learnt from its typical lines.

A mark that can be part of a name, such as a space or a hyphen, separates only where the parts
recur and the wholes do not.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from puzzlesat.formats.readers.layouts.typical import (
    FIELD_WORD,
    SCORE,
    Typical,
    players_in,
    typical_of,
)
from puzzlesat.formats.readers.names import likeness
from puzzlesat.formats.readers.reading import Hints
from puzzlesat.formats.readers.shapes import flat, most, nearly_all, recur, usual
from puzzlesat.formats.readers.syntax import lexer
from puzzlesat.formats.readers.syntax.lexer import MARKS, either


def separators_of(
    lines: Sequence[str], hints: Hints, are_cells: bool
) -> tuple[dict[str, str], Typical]:
    """The marks, and the typical lines.

    In the cells of records nothing is a label, and "Smith, Jo" is one name if it recurs.
    """
    labels = {} if are_cells else lexer.label_marks("\n".join(lines))
    typical, bodies, joints, are_numbers, _ = found = typical_of(
        lines, [*labels.values()], are_cells
    )
    doubtful = lexer.DOUBTFUL | {"&": joints.pop("&")}
    marks = labels | (lexer.BESIDE_NUMBERS if are_numbers else lexer.BESIDE_NAMES) | MARKS | joints
    if re.search(f"{MARKS['v']} +{MARKS['b bare']}", "\n".join(lines), re.M):
        del marks["b bare"]  # BYE is an opponent, who may be on either side
    # Among numbers a time shows by being alone of its kind; 10:12 might be a game.
    if most(len(re.findall(r"\d[:/]\d", x)) == 1 and FIELD_WORD.findall(x)[3:] for x in bodies):
        marks = {"D time": lexer.BESIDE_NAMES["D time"], **marks}
    text = re.sub(joints["v"], " ", "\n".join(bodies))
    inside = FIELD_WORD.findall(" ".join(re.findall(r"[(\[{<⟨][^)\]}>⟩]*", text)))
    if 3 * len(inside) >= 2 * len(players_in(text)) or most(
        re.match(r"[(\[{]+[^,)\]]+[, ]", x) for x in bodies
    ):
        marks |= lexer.BRACKETS
    elif _has_remarks("\n".join(typical), hints):
        marks |= {key: rf"[(\[]?(?:{mark})" for key, mark in marks.items() if key[0] in "DR"}
        marks |= lexer.REMARKS
    if most(line.endswith(".") and not re.search(r"\.[,;]", line) for line in typical):
        marks["; stop"] = r"\.$"
    split = lexer.Lexer(marks, "\n".join(typical)).split
    rows = [list(filter(None, split(line)[::2])) for line in typical]
    sides = either([marks["v"], marks["-"], SCORE])
    has_sides = are_cells or most(re.search(sides, body) for body in bodies)
    marks.update(_separating(doubtful, rows, hints, are_numbers, has_sides))
    return marks, found


def _separating(
    doubtful: dict[str, str],
    rows: list[list[str]],
    hints: Hints,
    are_numbers: bool,
    has_sides: bool,
) -> Iterator[tuple[str, str]]:
    fields, is_split, common = flat(rows), most(len(row) > 1 for row in rows), set[str]()
    for key, mark in doubtful.items():
        pieces = {field: [*filter(None, map(str.strip, re.split(mark, field)))] for field in fields}
        is_common = 2 * sum(pieces[field] != [field] for field in fields) > len(rows)
        wholes = [f for f in fields if pieces[f][1:]]
        parts = flat(map(pieces.__getitem__, wholes))
        # As in "Lee, Ann; Wu, Bo": the same two parts keep together, in changing company.
        are_bound = len(parts) == 2 * len(wholes) and 2 * len({*parts}) > 3 * len({*wholes})
        may_be_names = has_sides or (are_bound and is_split and len({*map(frozenset, rows)}) > 2)
        if key == "- early":  # as in "Ann Lee-Bo Wu", before the spaces are tried
            are_names = len({*" ".join(parts).split()}) > len({*parts}) <= len(parts) / 2
            is_mark = is_common and are_names and not recur(wholes)
        elif key in ",2" and has_sides and is_common and 3 * len(wholes) < 2 * len(fields):
            is_mark = True  # on one side only, it sets off a ground or a remark
        elif are_numbers or (key == "," and not may_be_names):
            is_mark = key[0] != "-" or is_common
        elif key[0] in ",&/":
            is_mark = _separates(wholes, parts, hints, key != "/" or is_common)
        else:
            # In a file so short that nothing recurs, spaces separate only if nothing else does.
            is_alone = not common and not (key == "1" and has_sides)
            if hints.size and not is_split:
                count, players = usual(len(pieces[whole]) for whole in wholes), hints.players or 0
                is_alone = count in (hints.size, players // hints.size) or len(parts) == players
                is_alone |= nearly_all(len(part) == hints.size for part in parts)
            is_likely = is_alone and 2 * len(wholes) >= len(fields)
            is_mark = is_common and _separates(wholes, parts, hints, is_likely)
        if is_mark:
            yield key, mark
            fields = flat(map(pieces.__getitem__, fields))
            common |= {key} if is_common else set()


def _has_remarks(text: str, hints: Hints) -> bool:
    """Brackets after a word are no remarks if they tell namesakes apart, as in "Ann (2)"."""
    found = re.findall(r"\b((\w+) ?\([^()]*\))", text)
    wholes, words = [whole for whole, _ in found], [word for _, word in found]
    is_always = len(found) == sum(map({*words}.__contains__, re.findall(r"\w+", text)))
    is_shared = usual(Counter(whole[len(word) :] for whole, word in {*found}).values()) > 2
    may_be_names = is_always and not (is_shared or re.search(r"\(\d\d", text))
    return not may_be_names or _separates(wholes, words, hints, True)


def _separates(wholes: Sequence[str], parts: Sequence[str], hints: Hints, is_likely: bool) -> bool:
    wholes = [likeness(x) if re.fullmatch(r"\w\w+ \w+", x) else x for x in wholes]  # "TEAM 1"
    roster, times = set(map(likeness, hints.roster)), Counter(wholes)
    if roster and most(likeness(whole) in roster for whole in wholes):
        return False
    if most((len(p) == 1 and p.isalpha()) or (roster and likeness(p) in roster) for p in parts):
        return True
    if not recur(wholes):
        return is_likely or (recur(parts) and len({*parts}) > 2)
    # A repeated round makes some groups recur. Names all recur, and equally often; and their
    # words keep their places.
    often, words = usual(times[whole] for whole in wholes), {*parts}
    moving = {*parts[::2]} & {*parts[1::2]} if len(parts) == 2 * len(wholes) else ()
    are_names = nearly_all(times[w] == often for w in wholes) and 2 * len(moving) < len(words)
    return 2 < len(words) <= len(times) and not are_names
