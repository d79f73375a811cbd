"""The typical lines of a file: those that hold groups, before their notation is known."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from puzzlesat.formats.readers.labels import kind_of
from puzzlesat.formats.readers.names import likeness, name_in
from puzzlesat.formats.readers.shapes import flat, most, nearly_all, usual
from puzzlesat.formats.readers.syntax import lexer
from puzzlesat.formats.readers.syntax.lexer import MARKS, either
from puzzlesat.formats.readers.vocabulary import POINT

FIELD_WORD = re.compile(r"[^\s,;|()\[\]{}/&+:=–—、・-]+")
_SIGNS = (r"[\t|]", ";", "[,、]", r"^\W*[(\[{]")
SCORE = lexer.BESIDE_NAMES["s"]
_RESULT = re.compile(rf"\w[\s,]+{SCORE}[\s,]+(?![a-z])[^\W\d](?!.*{SCORE}$)")
_WORDS_LOOKED_AT = 1500


class Typical(NamedTuple):
    lines: list[str]
    bodies: list[str]  # the same without labels, remarks and scores
    joints: dict[str, str]  # the marks "v", "-" and "&", as this file may write them
    are_numbers: bool
    points: set[str]  # the letters that stand among the numbers as players


def typical_of(lines: Sequence[str], labels: Sequence[str], are_cells: bool) -> Typical:
    beside = re.compile(either([*labels, MARKS["r"], MARKS["b"], MARKS["E title"]]))
    bodies = [beside.sub("", line).strip(" \t:.,-") for line in lines]
    guard = _guard(bodies)
    joints = {key: f"{guard}(?:{(MARKS | lexer.DOUBTFUL)[key]})" for key in "v-&"}
    sides = either([joints["v"], joints["-"]])
    if has_results := _has_results(bodies, sides):
        if any(_RESULT.search(body) and not re.search(sides, body) for body in bodies):
            joints["v"] = either([joints["v"], SCORE])  # games to come may stand beside those
        time = re.compile(lexer.BESIDE_NAMES["D time"])
        bodies = [re.sub(joints["v"], "v", time.sub("", body)) for body in bodies]
        bodies = [re.sub(SCORE, "", body).strip(" \t,") for body in bodies]
    points = set() if has_results else _points(bodies)
    places = _places(bodies, [joints["v"], joints["-"], *_SIGNS], points)
    places = places or list(range(len(lines) * are_cells))
    text = "\n".join(bodies[at] for at in places)
    words = players_in(re.sub(joints["v"], " ", text))
    if are_numbers := bool(points) or (
        not has_results and _are_numbers(words)
    ):  # they need not recur
        places = places[: max(3, len(places) * _WORDS_LOOKED_AT // len(words))]
    return Typical(
        [lines[at] for at in places], [bodies[at] for at in places], joints, are_numbers, points
    )


def players_in(text: str) -> list[str]:
    """The words that may be players."""
    words = map(name_in, FIELD_WORD.findall(re.sub(r"(?<=\d)x(?=\d)", " ", text)))
    return [word for word in words if word and kind_of(word) != "bye"]


def _guard(bodies: Sequence[str]) -> str:
    """Among letters or initials, x and VS are players too, unless they are commoner than any."""
    times = Counter(FIELD_WORD.findall("\n".join(bodies)))
    lengths, often = Counter(len(word) for word in times if word.isalpha()), usual(times.values())
    alike = (word for word in (*"evxyVи", "VS") if 2 * lengths[len(word)] > lengths.total())
    return rf"(?!{either([word for word in alike if 0 < times[word] < 1.5 * often])}\b)"


def _has_results(bodies: Sequence[str], sides: str) -> bool:
    """Whether named sides have scores, which would pass for games of numbered players."""
    game = re.compile(rf"[^\W\d].*\s{sides}\s+[^\W\d]")
    are_games = [bool(game.search(x[:200]) or _RESULT.search(x[:200])) for x in bodies]
    scored = (is_game for is_game, x in zip(are_games, bodies, strict=True) if re.search(SCORE, x))
    return sum(are_games) > 1 and most(scored)


def _points(bodies: Sequence[str]) -> set[str]:
    """Letters and infinities that recur as the numbers do. Labels would keep their places."""
    rows = [words for words in map(FIELD_WORD.findall, bodies) if words[1:]]
    times = Counter(flat(rows))
    recurring = [n for word, n in times.items() if word.isdigit() and n > 1]
    if len(recurring) < 3:
        return set()
    often = usual(recurring)
    points = {w for w, n in times.items() if POINT.fullmatch(w) and often < 2 * n <= 3 * often}
    forms = Counter(tuple(word in points for word in row) for row in rows)
    [(form, count)] = forms.most_common(1)
    are_labels = any(form) and count > 1 and [*map(len, forms)].count(len(form)) == 1
    return {point for point in points if not are_labels or not point.isalpha() or point[1:]}


def _places(bodies: Sequence[str], signs: Sequence[str], points: set[str]) -> list[int]:
    """The lines of one punctuation whose words recur."""
    tokens = list(map(_tokens, bodies))
    times = Counter(flat(map(set, tokens)))
    for cells in (body.split("\t") for body in bodies):  # one who keeps a seat in every column
        if cells[1:] and most(f" {cells[0]}" in f" {c}" for c in cells) and not kind_of(cells[0]):
            times.update(_tokens(f"{cells[0]} {cells[0]}"))
    forms, cores = defaultdict(list), defaultdict(list)
    are_spelt = most(
        len(t) > len(FIELD_WORD.findall(x)) for t, x in zip(tokens, bodies, strict=True)
    )
    are_spelt &= not all(map(str.isalpha, times))
    for at, text in enumerate(bodies):
        words = FIELD_WORD.findall(text[:60])
        has_digits = are_spelt or most(word in points or re.search(r"\d", word) for word in words)
        form = (*(bool(re.search(sign, text)) for sign in signs), has_digits)
        are_counts = 3 * sum(map(("0", "1").__contains__, tokens[at])) > len(tokens[at]) > 9
        if len(tokens[at]) > 1 and not are_counts:
            forms[form].append(at)
            if most(times[token] > 1 or (has_digits and token.isdigit()) for token in tokens[at]):
                cores[form].append(at)

    def evidence(form: tuple[bool, ...]) -> tuple[int, ...]:
        """First "versus", then the different words that recur, punctuation, and length."""
        recurring = sum(n > 1 for n in Counter(flat(tokens[at] for at in cores[form])).values())
        length = sum(len(tokens[at]) for at in forms[form])
        return form[0] and recurring > 3, recurring, any(form), length

    form = max(forms, key=evidence, default=())
    return cores[form] if len(cores[form]) > max(len(forms[form]) // 3, 1) else forms[form]


def _tokens(text: str) -> list[str]:
    """Words; or letters, where the words are all as long as each other, as spelt groups are."""
    words = FIELD_WORD.findall(text)
    are_spelt = nearly_all(len(word) == len(words[-1]) for word in words)
    are_spelt &= not most(
        (word.isalpha() and word.istitle()) or re.fullmatch(r"\d\d?", word) for word in words
    )
    return list("".join(words)) if are_spelt else list(map(likeness, words))


def _are_numbers(words: Sequence[str]) -> bool:
    """Not if a word goes with each, as in "Team 1"; nor if they are spelt groups such as 01A."""
    times, numbers = Counter(words), sum(map(str.isdigit, words))
    names = [word for word in times if times[word] > 1 and word[0].isalpha()]
    is_titled = any(3 * times[name] > 2 * numbers for name in names)
    are_spelt = numbers < len(words) and nearly_all(len(w) == len(words[0]) > 2 for w in words)
    return 2 * numbers > len(words) and len(names) < 4 and not (is_titled or are_spelt)
