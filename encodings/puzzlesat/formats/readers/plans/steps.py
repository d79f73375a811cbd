"""The moves, states and levels of a jug plan, joined into steps that must agree with each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.labels import pattern_of
from puzzlesat.formats.readers.layouts.pattern import matches
from puzzlesat.formats.readers.ledger import BY_PATTERN, Ledger, excerpt
from puzzlesat.formats.readers.limits import MOST_JUG_CHARACTERS
from puzzlesat.formats.readers.plans.accounting import UNREAD, account_for
from puzzlesat.formats.readers.plans.arrangements import plan_lines
from puzzlesat.formats.readers.plans.scanning import Level, Line, Phrase, scanned_lines
from puzzlesat.formats.readers.plans.words import jug_numberings
from puzzlesat.formats.readers.shapes import flat, most
from puzzlesat.formats.readers.syntax.plain import versions
from puzzlesat.problems.jugs import Jugs, Move, State
from puzzlesat.verifier.jugs import after, is_allowed
from puzzlesat.verifier.places import counted
from puzzlesat.verifier.steps import Step, replay
from puzzlesat.verifier.violation import Violation

Event = tuple[Line, Step | Level]  # a step here is only its move, or only its state


@dataclass(frozen=True)
class FoundPlan:
    """A plan as a file gives it, and how the file was read."""

    start: State
    steps: Sequence[Step]
    read_as: str
    ledger: Ledger
    contradictions: Sequence[Violation]  # between what it says of one step


def read_plan(entry: Entry, jugs: Jugs, pattern: re.Pattern[str] | None) -> FoundPlan:
    """With a pattern, the plan is its matches."""
    if len(entry.text) > MOST_JUG_CHARACTERS:
        raise TooLargeError(f"a jug plan is past the limit of {MOST_JUG_CHARACTERS:,} characters")
    lines: Sequence[Line] = ()
    more = lines
    if pattern:
        if pattern.groupindex:
            raise InputError("for a jug plan, --pattern matches the steps and names no groups")
        found = matches(pattern, entry.text, entry.first_line)
        lines = scanned_lines([(line, " ".join(m[0].split())) for line, m in found], jugs)
    for text in () if pattern else versions(entry.text):
        with suppress(InputError) if any(_counts(lines)) else nullcontext():
            more = scanned_lines(plan_lines(replace(entry, text=text), jugs), jugs)
            # Comments count if they hold the plan; or the state, or the move, of each step.
            fewest, most_of = sorted(_counts(lines))
            if not most_of or (not fewest and min(_counts(more)) > max(most_of - 2, 1)):
                lines = more
    if not any(_counts(lines)):
        raise InputError(f"found neither moves nor states of {jugs}")
    account_for(lines, len(jugs.capacities), ledger := Ledger())
    seen = {line.number for line in lines}
    comments = (x for x in more if x.number not in seen and (x.states or x.moves))
    ledger.notes += [f"skipped the comment on line {x.number}: {excerpt(x.text)}" for x in comments]
    return _chosen([x for x in lines if x.states or x.moves or x.levels], jugs, ledger)


def _counts(lines: Sequence[Line]) -> tuple[int, int]:
    return sum(len(line.states) for line in lines), sum(len(line.moves) for line in lines)


def _chosen(lines: Sequence[Line], jugs: Jugs, ledger: Ledger) -> FoundPlan:
    """Numbers name jugs from 1, by capacity or from 0: in that order, unless the states tell."""
    words = [word for line in lines for move in line.moves.values() for word in move.jugs]
    words += [level.jug for line in lines for level in line.levels.values()]
    numberings = jug_numberings(jugs, words).items()
    plans = [_Joiner(jugs, meaning, ledger.copy()).plan(lines, way) for way, meaning in numberings]
    faults = [len(replay(jugs, p.start, p.steps)[1]) if plans[1:] else 0 for p in plans]
    best = plans[faults.index(min(faults))]
    if not any(line.states for line in lines[1:]):
        if faults[0] and not min(faults):
            both = f"valid as {best.read_as}, and invalid as {plans[0].read_as}"
            raise InputError(f"two readings fit: it is {both}; name the jugs A, B and so on")
        best = plans[0]
    best.ledger.refuse_doubts()
    return best


@dataclass
class _Joiner:
    jugs: Jugs
    meaning: Mapping[str, int]  # of the file's words for jugs
    ledger: Ledger
    contradictions: list[Violation] = field(default_factory=list)

    def plan(self, lines: Sequence[Line], naming: str) -> FoundPlan:
        events = list(self._events(lines))
        states = [(line, step) for line, step in events if isinstance(step, Step) and step.state]
        moves = [(line, step) for line, step in events if isinstance(step, Step) and step.move]
        first = states[0][1].state if states else None
        is_start = (
            lines[0].is_start
            or first == self.jugs.start
            or (0 < len(moves) != len(states) and not (lines[0].step or lines[0].find("J")))
        )
        has_start = (is_start and events[:1] == states[:1] != []) or (
            len(states) - 1 == len(moves) > 0 and not states[0][0].moves
        )
        found = (counted(len(x), noun) for x, noun in ((states, "state"), (moves, "move")) if x)
        read_as = [" and ".join(found), naming, "" if has_start else "start not given"]
        if has_start:
            events.remove(states.pop(0))
        levels = [event for event in events if isinstance(event[1], Level)]
        if len(states) == len(moves) and all(line.states for line, _ in levels):
            # A line may give its state first, or one list may follow the other.
            trios = (
                (m, s, *(x for x in levels if x[0] is s[0]))
                for m, s in zip(moves, states, strict=True)
            )
            events = flat(trios)
        start = first if has_start and first else self.jugs.start
        steps = self._steps(events, start)
        return FoundPlan(
            start, steps, ", ".join(filter(None, read_as)), self.ledger, self.contradictions
        )

    def _contradict(self, line: Line, fault: str) -> None:
        message = f"line {line.number} {fault}: {excerpt(line.text)}"
        self.contradictions.append(Violation("illegal-move", message))

    def _events(self, lines: Sequence[Line]) -> Iterator[Event]:
        """All in order, but for what is only said again."""
        last, before, has_moved = None, lines[0], False
        are_pairs = most(len({*line.states.values()}) == 2 == len(line.states) for line in lines)
        for line in lines:
            opening = min(line.states) if len(line.states) > 1 else None
            is_reworded = pattern_of(line.text) != pattern_of(before.text) and not line.step
            places = [*line.moves, *line.states, *line.levels]
            places.sort()
            if are_pairs:  # wherever the move stands, it leads from one state to the other
                places.sort(key=lambda at: (at != opening, at not in line.moves))
            for at in places:
                if at in line.levels:
                    yield line, line.levels[at]
                elif state := line.states.get(at):
                    may_repeat = at == opening or line.moves or is_reworded or line.is_ending
                    if are_pairs and at == opening and last and state != last:
                        self._contradict(line, f"does not start from {last}")
                    elif state != last or has_moved or not may_repeat:
                        yield line, Step(state=state)
                    last, before, has_moved = state, line, False
                elif (move := self._move(line.moves[at], line)) and self._is_new(move, at, line):
                    yield line, Step(move, None, line.moves[at].amount)
                    has_moved = True

    def _is_new(self, move: Move, at: int, line: Line) -> bool:
        """Words after a line's move may say it again."""
        between = line.kinds[min(line.moves) : at] if len(line.moves) == 2 else ""
        if not re.search("[w(]", between):
            return True
        if move == self._move(line.moves[min(line.moves)], line):
            return False
        if re.search(r"\(w[^)]*$", between):
            self.ledger.doubt(line.number, line.text, "has another move in its remark", BY_PATTERN)
        return True

    def _move(self, phrase: Phrase, line: Line) -> Move | None:
        if unknown := [word.upper() for word in phrase.jugs if word and word not in self.meaning]:
            fault = f"names a jug {unknown[0]!r} that {self.jugs} does not have"
            self.ledger.doubt(line.number, line.text, fault, BY_PATTERN)
            return None
        other = 1 - self.meaning[max(phrase.jugs)]
        source, target = (self.meaning.get(phrase.jugs[end], other) for end in (0, -1))
        if source == target and phrase.verb == "p" and re.fullmatch(r"\d+l", phrase.jugs[0]):
            self.ledger.doubt(line.number, line.text, "has an amount that may be a jug", BY_PATTERN)
        return Move(None if phrase.verb == "f" else source, None if phrase.verb == "e" else target)

    def _steps(self, events: Sequence[Event], start: State) -> list[Step]:
        """Single levels, other numbers and bare verbs must agree with their step."""
        steps: list[Step] = []
        before = state = start
        mover = events[0][0] if events else None
        for line, run in groupby(events, key=lambda event: event[0]):
            explained, amounts, verbs, first = set[int](), set(), set(), state
            for _, event in run:
                if isinstance(event, Level):
                    state = self._with_level(line, event, state, steps)
                elif event.state and steps and not steps[-1].state:
                    if state != event.state:
                        self._doubt_words(mover, before, event.state)
                    steps[-1], state = replace(steps[-1], state=event.state), event.state
                else:
                    moved = after(self.jugs, state, event.move) if event.move else state
                    before, state, mover = state, event.state or moved, line
                    if event.move and (moved == before or not is_allowed(self.jugs, event.move)):
                        self._doubt_words(line, before, None)
                    steps.append(event)
                for old, new, size in zip(before, state, self.jugs.capacities, strict=True):
                    if old != new:
                        amounts.add(abs(new - old))
                        explained.update([new], (old, size) if line.find(r"\([UN]\)") else ())
                explained.update(amounts)
                gain = sum(state) - sum(before)
                verbs.add("f" if gain > 0 else "e" if gain else "p")
            amounts = explained if "f" in verbs else amounts
            self._check_rest(line, state, explained, amounts, verbs, len(steps))
            # In words that we do not know, a move still names a jug that it changes.
            named = [self.meaning.get(line.jug(span.start)) for span in line.find("(?<=w)J|J(?=w)")]
            is_idle = named and all(jug is not None and first[jug] == state[jug] for jug in named)
            if is_idle and first != state and not (line.moves or line.levels or line.is_ending):
                self.ledger.doubt(
                    line.number, line.text, "names only jugs that do not change", BY_PATTERN
                )
        return steps

    def _doubt_words(self, line: Line | None, before: State, state: State | None) -> None:
        """A move fails only if all its words were understood, or if no move gives its state."""
        faults = replay(self.jugs, before, [Step(state=state)])[1] if state else []
        rest = (
            re.sub(r"(?<=_)([^.]*)\..*", r"\1", line.kinds) if line else ""
        )  # as in "until A is full"
        is_understood = not re.search(r"[J<>&]|_[^_]*w" if state else "[J<>]", rest)
        if line and not is_understood and all(fault.rule != "illegal-move" for fault in faults):
            self.ledger.doubt(line.number, line.text, "has words beside its move", BY_PATTERN)

    def _with_level(self, line: Line, stated: Level, state: State, steps: list[Step]) -> State:
        jug = self.meaning.get(stated.jug, 0)
        level = self.jugs.capacities[jug] if stated.level is None else stated.level
        if stated.jug not in self.meaning:
            self.ledger.doubt(line.number, line.text, UNREAD, BY_PATTERN)
        elif level != state[jug] and (not steps or steps[-1].state):
            self._contradict(line, f"contradicts the state {state}")
        elif level != state[jug]:
            state = (*state[:jug], level, *state[jug + 1 :])
            steps[-1] = replace(steps[-1], state=state)
        return state

    def _check_rest(
        self,
        line: Line,
        state: State,
        numbers: set[int],
        amounts: set[int],
        verbs: set[str],
        step: int,
    ) -> None:
        if line.states and not (line.moves or line.is_start) and {*line.kinds} & {*"fep"} - verbs:
            fault = "has a move that its state does not show"
            if line.find("[wJ]"):
                self.ledger.doubt(line.number, line.text, fault, BY_PATTERN)
            self._contradict(line, fault)
        if self.contradictions or (line.is_start and line.states):
            return
        if isinstance(goal := self.jugs.goal, int) and (
            goal in state or re.search(r"(?i)goal|target", line.text)
        ):
            numbers = {*numbers, goal}
        # A word such as "cost" or "line" explains its number; so does a place before the step.
        for span in line.find("U|(?<!w)(?<!w=)N" + r"|(?<=w)N(?![^(]*\))" * (not line.states)):
            before, number = line.kinds[: span.start], line.values[span.start]
            is_left = line.values[span.start - 1] == "leaving"
            is_moved = line.moves and re.search(r"&=*$|_[^.=]*w$", before)
            is_amount = line.moves and line.kinds[span.start] == "U"
            others = () if is_amount else (step, sum(state))
            fitting = state if is_left else amounts if is_moved else {*numbers, *others}
            if "_" in before and float(number) not in fitting:
                fault = f"has a {number} that is not its step's level or amount"
                self.ledger.doubt(line.number, line.text, fault, BY_PATTERN)
