"""What a jug plan's lines leave over: a heading, a ruined step, or something in between."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from puzzlesat.formats.readers.labels import pattern_of
from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger, excerpt
from puzzlesat.formats.readers.plans.letters import letter_names
from puzzlesat.formats.readers.plans.scanning import Line
from puzzlesat.formats.readers.shapes import most

UNREAD = "may be a step, but cannot be read as one"
_BROKEN_STATE = re.compile(r"(?<![wJ)])\?|N\(w?\)|_,?J=$|\((?:,|[NUJw],[NU]|[NU],|[NU]+$)")
_VERBS = ("fill", "empty", "pour", "transfer")
_ORDERS = (*_VERBS, "filled", "emptied", "poured")
_WORDS_IN_A_STEP = 4


def account_for(lines: Sequence[Line], jug_count: int, ledger: Ledger) -> None:
    """Enter each line that may have lost a step, or a part of one."""
    account = _Account(lines, frozenset(letter_names(jug_count)))
    steps = [at for at, line in enumerate(lines) if line.states or line.moves]
    for at, line in enumerate(lines):
        if at < steps[0] or line.is_about:
            line.levels.clear()
            is_next = at == steps[0] - 1 and account.is_a_first_step(line)
            is_in_doubt = (is_next or account.is_a_move(line)) and not lines[steps[0]].is_start
        elif "_" in line.kinds:
            is_in_doubt = account.step(line)
        elif at < steps[-1]:
            is_in_doubt = account.is_a_move(line) or account.between(line)
        else:
            is_in_doubt = account.is_a_move(line) or account.below(line, lines[steps[-1]])
        if "_" in line.kinds and not line.is_about:
            ledger.use(line.number)
        if is_in_doubt:
            ledger.doubt(line.number, line.text, UNREAD, BY_PATTERN * ("_" in line.kinds))
        elif "_" not in line.kinds and line.find("[NU]") and not (line.is_about or line.step):
            ledger.notes.append(f"skipped line {line.number}: {excerpt(line.text)}")


class _Account:
    """Judges a line by its place, and by how the plan writes its steps."""

    def __init__(self, lines: Sequence[Line], names: frozenset[str]) -> None:
        self.names = names
        self.jugs = {jug for line in lines for move in line.moves.values() for jug in move.jugs}
        if self.jugs & names:
            self.jugs |= names
        self.names_both = most(all(move.jugs) for line in lines for move in line.moves.values())
        self.forms = Counter(pattern_of(line.text.strip()) for line in lines)
        self.parts = Counter(_parts(line) for line in lines if "_" in line.kinds)
        self.has_states = sum(len(line.states) for line in lines) > 1

    def is_a_move(self, line: Line) -> bool:
        """Wherever it stands: "fill red", or a lone pair such as "AE" that may be a pour."""
        words = [line.values[span.start] for span in line.find("[wJUNfep<>i]")]
        if line.is_about or not (self.jugs and words):
            return False
        is_pair = line.find("J") or any(
            {words[0][:at], words[0][at:]} <= self.names for at in (1, 2)
        )
        is_order = line.find(r"^[fep][wJ<>~(),]+\.?$") and words[0] in _ORDERS and _is_short(line)
        return bool(is_order or (is_pair and not words[1:]))

    def is_a_first_step(self, line: Line) -> bool:
        is_meant = line.step or re.search(r"(?i)\b(?:both|all)\b", line.text)
        is_move = self._is_like_a_move(line) and (is_meant or line.find(r"^[wfep]?\(?[JUN]"))
        return bool(is_move or (line.is_start and line.find(r"^w+=?\(.*N"))) and not line.is_about

    def step(self, line: Line) -> bool:
        is_odd = 3 * self.parts[_parts(line)] < self.parts.total()
        has_lost = is_odd and not (line.is_start or line.is_ending) and line.find("[fepJUN]")
        if len(line.moves) > 2:  # a plan on one line
            more = "[fep]" + "|[JUN]" * self._has_jug(line)
        elif len(line.states) > 2:
            more = "!" if line.is_ending else "!|^[^w]*N|_.*(?:w$|(?<![w=])N|wN$|ww.*=_)"
        elif line.states:  # such as a move whose verb comes last
            more = "[fep][^._]*J" if line.moves else "[fep][^._]*J|Jw?[fep]"
        else:  # the level of a line with neither is part of a later state
            more = r"^[^.(]*(?:!|_wJ\W*$|[fep])" if line.moves or line.levels else "_[NU]"
            if any(move.verb != "p" for move in line.moves.values()):  # "empty B in A" is a pour
                more += r"|^[^.(]*_[^.(,;]*J"
        has_slip = self.jugs and _has_slip(line)
        is_cut_off = self.names_both and any("" in move.jugs for move in line.moves.values())
        is_ruined = (is_cut_off and line.find("_w$")) or (has_lost and _is_short(line))
        return bool(_is_broken(line) or is_ruined or line.find(more) or has_slip)

    def between(self, line: Line) -> bool:
        is_usual = self.forms[pattern_of(line.text.strip())] > 1
        is_heading = is_usual or line.step is not None or bool(line.find("^w+=$"))
        if is_usual and self._has_jug(line) and not _has_slip(line):  # a verb that we do not know
            return not self.has_states
        is_ruined = _is_broken(line) or self._is_like_a_move(line)
        may_be_step = line.find("[fepNU]" if self.has_states else "[fepJU!]")
        is_in_doubt = bool(may_be_step) and not (is_heading and self.has_states)
        return is_ruined or is_in_doubt or (_is_short(line) and not is_heading)

    def below(self, line: Line, last: Line) -> bool:
        if line.is_ending:
            return False
        start = pattern_of(line.text.strip())
        is_begun = sum(times for form, times in self.forms.items() if form.startswith(start)) > 2
        is_numbers = line.find("^[^wi@]*[NU][^w@]*$") and not (self.jugs and line.kinds == "N")
        is_broken = _is_broken(line) and line.kinds.count("w") < 3
        is_ruined = is_broken or is_begun or is_numbers or line.step or self._is_like_a_move(line)
        is_next = line.number == last.number + 1 and re.search(r"\d", line.text)
        has_move = line.find("[fep]") and self._has_jug(line)
        return bool(is_ruined or has_move or (is_next and line.find("^[wN,;]{1,3}$")))

    def _has_jug(self, line: Line) -> bool:
        return any(line.jug(span.start) in self.jugs for span in line.find("[JUN]"))

    def _is_like_a_move(self, line: Line) -> bool:
        has_part = line.find("[fep]") or (self.jugs and (_has_slip(line) or self._has_jug(line)))
        is_other = line.is_ending or line.is_start or line.find("^[NU]$|^J;J|J.*J.*J")
        return bool(has_part and not is_other and _is_short(line))


def _has_slip(line: Line) -> bool:
    spans = line.find("(?<![^,.;(=])w[JU_]") if line.moves else line.find("w")[:2]
    words = [line.values[span.start] for span in spans]
    return any(
        w.startswith(_VERBS) or get_close_matches(w, _VERBS, cutoff=0.75)
        for w in words
        if w[2:] and "'" not in w
    )


def _parts(line: Line) -> tuple[bool, bool]:
    return bool(line.moves), bool(line.states or line.levels or not line.moves)


def _is_short(line: Line) -> bool:
    return len(line.find("[wJUNfep]")) <= _WORDS_IN_A_STEP


def _is_broken(line: Line) -> bool:
    return bool(line.odd_length or _BROKEN_STATE.search(line.kinds))
