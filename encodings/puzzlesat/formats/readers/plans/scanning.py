"""What each line of a jug plan says: its moves, states and single levels, and what is left over.

The patterns here match the kinds of `words.tokens`. A token that has been read becomes "_".
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlesat.errors import InputError
from puzzlesat.formats.readers.labels import pattern_of
from puzzlesat.formats.readers.plans.letters import settled
from puzzlesat.formats.readers.plans.words import in_jug_order, tokens
from puzzlesat.problems.jugs import Jugs, State
from puzzlesat.verifier.places import counted

_MOVE = re.compile(
    r"[fep](?:,=?(?=J)|(?<=[fe])i|i(?=[JU][<>]))?[w=(o!]*"
    r"(?:(?P<amount>[NU])(?:w*(?=<|>J<)|(?<=U)=?(?=J[>~])))?(?:<=?t[w,]*)?(?P<lead>[<>]?)[w=]*"
    r"(?P<one>[JUN])(?P<tag>\([UN]\))?"
    r"(?:(?P<link>[w,/-]*(?:<,|>,|[<>~&i])?[w=]*)(?P<other>[JUN]))?"
)
_STEP_NUMBER = re.compile(
    r"(?i)[^\w,]*(?:(?:step|move|state|t|schritt|étape|paso)[^\w(\[{]{0,3}(\d+)\b"
    r"(?! ?[a-z]* from|, ?\d|\.\d)|(\d+)\s*[.):](?!\d)|\[(\d+),?\]|#(\d+))"
)
_ABOUT_THE_PUZZLE = re.compile(
    r"(?i)\D*?\b(?-i:(?!JugS|BucketS))"
    r"(?:capacit\w+|sizes?|goal|target|input|jugs|buckets|times?|moves|steps|total|length)"
    r"\b(?!\W*(?:state )?(?:reached|found))|\D*\d+ (?:moves|steps|pours|rows)\b"
)
_ENDING = re.compile(
    r"(?i)\b(?:final|end|result|reached|achieved|solved|done|success\w*|found|answer)\b"
)


class Phrase(NamedTuple):
    """A move whose jugs are still in the file's words. With two jugs, one of a pour may be ""."""

    verb: str
    jugs: tuple[str, ...]
    amount: int | None = None


class Level(NamedTuple):
    jug: str
    level: int | None  # None stands for full


@dataclass(eq=False)
class Line:
    number: int
    text: str
    kinds: str
    values: list[str]
    step: int | None
    is_start: bool
    is_ending: bool
    is_about: bool = False
    odd_length: int = 0  # of a state that has too many levels, or too few
    states: dict[int, State] = field(default_factory=dict)  # each by its first token
    moves: dict[int, Phrase] = field(default_factory=dict)
    levels: dict[int, Level] = field(default_factory=dict)

    def find(self, pattern: str) -> list[range]:
        return [range(*found.span()) for found in re.finditer(pattern, self.kinds)]

    def numbers(self, span: range) -> list[str]:
        return [self.values[at] for at in span if self.kinds[at] in "NU"]

    def jug(self, at: int) -> str:
        return self.values[at] + "l" * (self.kinds[at] == "U")

    def take(self, span: range) -> None:
        self.kinds = self.kinds[: span.start] + "_" * len(span) + self.kinds[span.stop :]

    def take_state(self, spans: Sequence[range], levels: Sequence[str], count: int) -> None:
        if len(levels) != count:
            self.odd_length = len(levels)
        elif "." not in "".join(levels):
            self.states[spans[0].start] = tuple(map(int, levels))
            for span in spans:
                self.take(span)


def scanned_lines(texts: Sequence[tuple[int, str]], jugs: Jugs) -> list[Line]:
    texts = [(number, text) for number, text in texts if re.search(r"[\w?]|[(\[]\s*$", text)]
    texts = settled(texts, len(jugs.capacities))
    forms = Counter(pattern_of(text) for _, text in texts)
    lines, has_begun = list[Line](), False
    for number, text in texts:
        lines.append(line := _scanned(number, text, jugs, forms[pattern_of(text)] > 1, has_begun))
        has_begun |= bool(line.states or line.moves)
    _join_levels(lines, jugs)
    steps = [line for line in lines if line.states or line.moves]
    odd = [line.odd_length for line in lines if line.odd_length]
    if odd and len(odd) >= sum(len(line.states) + len(line.moves) for line in steps):
        jug_count = counted(len(jugs.capacities), "jug")
        raise InputError(f"its states have {odd[-1]} levels, but there are {jug_count}")
    if sum(bool(line.levels) for line in lines) > 3 and not any(line.moves for line in steps):
        raise InputError("its states do not each give the level of every jug")
    for line in _titles(steps, jugs, forms):
        line.states, line.moves, line.is_about = {}, {}, True
    return lines


def _titles(steps: Sequence[Line], jugs: Jugs, forms: Counter[str]) -> Iterator[Line]:
    """Lines of words whose states are no steps: any before the start, and the capacities."""
    firsts = [line.states.get(min([*line.states, *line.moves])) for line in steps]
    begin = firsts.index(jugs.start) if jugs.start in firsts[:3] else 0
    for at, line in enumerate(steps if steps[1:] else ()):
        words = len(re.findall(r"[^\W\d]+", line.text))
        is_other = not (line.is_start or line.step or forms[pattern_of(line.text)] > 1)
        is_title = at < begin and words > 8 * bool(line.moves) and is_other
        is_aside = (words or begin) if at == 0 else words > 2 and line is steps[-1]
        are_sizes = [*line.states.values()] == [jugs.capacities] != [jugs.start]
        is_start = line.is_start and not re.search(
            "(?i)capacit|size|jugs|buckets|search", line.text
        )
        if is_title or (are_sizes and is_aside and not (line.moves or is_start)):
            yield line


def _scanned(number: int, text: str, jugs: Jugs, is_usual: bool, has_begun: bool) -> Line:
    """A line is usual if others differ from it only in their numbers."""
    numbered, count = _STEP_NUMBER.match(text), len(jugs.capacities)
    step = int(numbered[numbered.lastindex or 0][:18]) if numbered else None
    is_start = step == 0 or bool(re.search(r"(?i)\b(?:start|initial|begin)", text))
    rest = text[numbered.end() :] if numbered else text
    rest = re.sub(r"(?i)\b(?:goal|target)\b(?:(?!start|initial).)*", "", rest) if is_start else rest
    line = Line(number, text, *tokens(rest, count), step, is_start, bool(_ENDING.search(text)))
    is_short = len(re.findall(r"\d+", text)) < 4 * count
    if is_short and _ABOUT_THE_PUZZLE.match(text) and not (is_start or numbered):
        line.is_about = not _is_a_step(line, has_begun, is_usual)
    if not line.is_about:
        _take_bracketed(line, jugs)
        _take_moves(line, count)
        _take_levels(line, jugs)
        _take_runs(line, count)
        _take_arrows(line)
        _take_bare(line, count, is_usual)
    return line


def _is_a_step(line: Line, has_begun: bool, is_usual: bool) -> bool:
    """Words such as "jugs" and "goal" also stand beside moves, and beside the levels reached."""
    has_verb = line.find(
        "^[^NU]*[fep][^NU]*$|^wJ>|J~J" if has_begun else "^[fep][^NU]*$|^<?J[~>]J$"
    )
    words = "capacit|size" if line.is_ending else "capacit|size|goal|target"
    has_levels = line.find(r"\(N,N|J=[NU]|^[w,i]*=N(?:,?N)+$") and (has_begun or is_usual)
    is_reached = has_levels and not re.search(f"(?i){words}", line.text)
    return bool(has_verb or is_reached or line.find(r"[fep][w(=<]*[JUN]|\(J=N"))


def _take_bracketed(line: Line, jugs: Jugs) -> None:
    """States such as "(3, 2)", "3(3), 5(2)" and "3/3, 2/5"."""
    count = len(jugs.capacities)
    for pattern, order in ((r"N\(N\)", 1), (r"(?:J=)?[NU]/[NU]", -1)):
        spans = line.find(pattern)
        sizes, levels = ([line.numbers(span)[::order][end] for span in spans] for end in (0, 1))
        if sorted(sizes) == sorted(map(str, jugs.capacities)):
            names = [f"{size}l" for size in sizes]
            line.take_state(spans, in_jug_order(jugs, names, levels) or levels, count)
    spans = line.find(r"\([NU]([,;/]?)[NU](?:\1[NU])*,?\)")
    # Beside a state in other brackets, or of another length, a pair gives the jugs of a pour.
    is_unlike = count > 2 or len({line.values[span.start] for span in spans}) > 1
    if is_unlike and [len(line.numbers(s)) for s in spans] == [2, count] and not line.find("[fep]"):
        line.moves[spans[0].start] = Phrase("p", tuple(line.numbers(spans[0])))
        line.take(spans.pop(0))
    for span in spans:
        line.take_state([span], line.numbers(span), count)


def _take_moves(line: Line, count: int) -> None:
    kinds = line.kinds
    for found in filter(None, (_MOVE.match(kinds, verb.start) for verb in line.find("[fep]"))):
        start, is_pair = found.start(), bool(found["other"]) and _leads_to_a_jug(found)
        end = found.end() if is_pair else found.end("one")
        verb, jugs = "p" if is_pair else kinds[start], [line.jug(found.start("one"))]
        if not is_pair and re.match(r"p[^.;_fep]*o", kinds[start:]):
            verb = "e"
        elif verb == "p":
            if not is_pair and (count != 2 or re.match(r"[>i]|~(?![_N])|,\)", kinds[end:])):
                continue  # it is cut off
            jugs.append(line.jug(end - 1) if is_pair else "")
            if found["lead"] == ">" or (is_pair and re.search("[<&]", found["link"])):
                jugs.reverse()
        amount = line.values[found.start("amount")] if found["amount"] else ""
        if "!" not in kinds[start:end] and "." not in amount:
            line.moves[start] = Phrase(verb, tuple(jugs), int(amount) if amount else None)
            line.take(range(start, found.end("one")))
            line.take(range(max(found.end("one"), found.end("tag")), end) if is_pair else range(0))


def _leads_to_a_jug(move: re.Match[str]) -> bool:
    """As in "empty A into B". In "fill B -> 0 5" and "pour B 3 2" the numbers are levels."""
    verb, link, one, other = move[0][0], move["link"], move["one"], move["other"]
    if verb == "f":
        return "<" in link or ("&" in link and other == "J")
    if re.search("[<>=]", link):
        return bool(re.search("[<>w,]", link))
    if verb == "e":
        return "~" in link and other == one != "N" and move.string[move.end() :][:1] not in [*"=U"]
    return "&" not in link and (other != "N" or one == "N")


def _take_levels(line: Line, jugs: Jugs) -> None:
    """Levels such as "A = 3" and "2 litres in B"; or one for each jug, under unknown names."""
    named = r"[NU]w?i[JU]|(?<!J[~>])(?:J(?:\(U\))?(?:[=&]*|[~(,])|U=)(?:[NU]~)?[NUF]"
    if any(jug.isdigit() for move in line.moves.values() for jug in move.jugs):
        named += r"|(?<=[=,;(N])N=N(?!,?N(?!=))"  # as in "pour 1 into 2: 1=0 2=5"
    for span in line.find(named):
        at, jug = (span[0], span[-1]) if line.kinds[span[-2]] == "i" else (span[-1], span[0])
        if "." not in line.values[at]:
            level = None if line.kinds[at] == "F" else int(line.values[at])
            line.levels[span.start] = Level(line.jug(jug), level)
            line.take(span)
    spans = line.find(r"[wN]=[NU](?![,;-]?[NU](?!=))")
    if len(spans) == len(jugs.capacities) and not (line.levels or line.states):
        names, levels = ([line.values[span[end]] for span in spans] for end in (0, -1))
        line.take_state(spans, in_jug_order(jugs, names, levels) or levels, len(spans))


def _take_bare(line: Line, count: int, is_usual: bool) -> None:
    """A level for each jug among few words, perhaps after the number of the step."""
    for span in line.find(rf"(?<=\(U\))N{{{count}}}$"):  # after the amount
        line.take_state([span], line.numbers(span), count)
    is_step = line.find("[fep_]") or line.step is not None
    is_final = line.is_ending and line.find("=N(?:,?N)+$")
    most_words = 2 + 2 * count if is_step or is_final else 2 * (is_usual or line.is_start)
    is_mixed = line.find(r"U.*N|N.*U|\([NU]\)|(?:_|N=N).*N=N")
    if (
        line.states
        or line.levels
        or line.odd_length
        or is_mixed
        or line.kinds.count("w") > most_words
    ):
        return
    spans, numbers = line.find("[NU]"), line.numbers(range(len(line.kinds)))
    if len(numbers) == count + 1 and line.step is None and numbers[0].isdigit():
        line.step = int(numbers.pop(0))
        line.is_start |= line.step == 0
    if len(numbers) == count:
        line.take_state(spans[-count:], numbers, count)


def _take_runs(line: Line, count: int) -> None:
    """States such as "8-0-0, 3-5-0"; or "8 0 0 -> 3 5 0", if most have the right length."""
    spans = line.find("N(?:[/-]N)+")
    for run in ("N(?:,?N)*", "N+", "N(?:,N)*") if line.find("(?:^|=)[N,;~.]+$") else ():
        found = line.find(f"{run}(?![^=]*=)")
        whole = sum(len(line.numbers(span)) == count for span in found)
        spans = spans or found * (len(found) > 1 and 3 * whole > 2 * len(found))
    for span in () if line.states or line.levels else spans:
        line.take_state([span], line.numbers(span), count)


def _take_arrows(line: Line) -> None:
    """Pours such as "A -> B" and "from 1 to 3". After a move, only as items of a list."""
    lead = "(?<![^,;])" if min(line.moves, default=2) < 2 else "(?:(?<!w)|(?=J.J))"
    for span in line.find(rf"{lead}(?:(?:<=?)?[JUN](?:~|,?>=?)[JUN](?!N|=(?!N,?N))|J~J(?==))"):
        ends = [line.jug(at) for at in span if line.kinds[at] in "JUN"]
        # As in "3 litres from A to B", whatever the verb.
        found = re.search(r"Uw?<=?J?$", line.kinds[max(span.start - 4, 0) : span.start + 1])
        amount = line.values[span.start + 1 - len(found[0])] if found else ""
        line.moves[span.start] = Phrase("p", tuple(ends), int(amount) if amount.isdigit() else None)
        line.take(span)


def _join_levels(lines: Sequence[Line], jugs: Jugs) -> None:
    """Make a state of each run of levels that are one for each jug, on however many lines."""
    run: list[tuple[Line, int]] = []
    for line in lines:
        run = [] if len(line.levels) > 1 else run
        for at in sorted([*line.levels, *line.moves, *line.states]):
            run = [*run, (line, at)][-len(jugs.capacities) :] if at in line.levels else []
            levels = [each.levels[place] for each, place in run]
            if run and (ordered := in_jug_order(jugs, [level.jug for level in levels], levels)):
                pairs = zip(ordered, jugs.capacities, strict=True)
                line.states[at] = tuple(size if x.level is None else x.level for x, size in pairs)
                while run:
                    each, place = run.pop()
                    del each.levels[place]
