"""The rules of schedules, block systems and large sets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Group,
    LargeSet,
    Player,
    Schedule,
    groups_of,
    weeks_of,
)
from puzzlesat.verifier.coverage import holes_shown, set_violations, strength_of, times
from puzzlesat.verifier.meetings import Meetings, Pair
from puzzlesat.verifier.places import Places, braced, counted, listed, suggestion
from puzzlesat.verifier.violation import Violation

_MOST_NAMES_COMPARED = 200  # more absent players than this are no slip of the pen


def design_violations(design: Design, problem: DesignProblem | None = None) -> Iterator[Violation]:
    """Every broken rule. A problem adds its sizes and its completeness to the rules."""
    return Inspection(design, problem=problem).violations()


class Inspection:
    """A design with its players and meetings, which are counted once for all questions."""

    def __init__(
        self, design: Design, places: Places | None = None, problem: DesignProblem | None = None
    ) -> None:
        self.design, self.problem = design, problem
        self.places = places or Places()
        self.weeks = weeks_of(design)
        self.groups = groups_of(design)
        self.sizes = sorted(set(map(len, self.groups)))
        players = set(chain.from_iterable(self.groups))
        self.players = sorted(players, key=lambda player: (isinstance(player, str), player))

    @cached_property
    def meetings(self) -> list[Meetings]:
        """The meetings of each week."""
        return [Meetings(chain.from_iterable(week), self.players) for week in self.weeks]

    @cached_property
    def rules(self) -> Rules:
        """Without a problem: those of the Steiner system with so many blocks, or of a packing."""
        if self.problem:
            return self.problem.rules
        form, players, t = type(self.design), len(self.players), 2
        if form is BlockSystem and len(self.sizes) == 1:
            t = strength_of(len(self.groups), self.sizes[0], players)
        return Rules(form, players, tuple(self.sizes), None, t, least=int(t > 2))

    @property
    def strength(self) -> int:
        return self.rules.strength

    @cached_property
    def holes(self) -> list[Group]:
        """Runs of consecutive numbers. Names have no order, so there the design shows its holes."""
        rules, players = self.rules, self.players
        if not rules.holes:
            return []
        if any(players == [*range(first, first + rules.players)] for first in (0, 1)):
            return [tuple(players[hole.start : hole.stop]) for hole in rules.hole_sets]
        return holes_shown(self.meetings[0], players)

    @cached_property
    def has_byes(self) -> bool:
        """Whether it is a round robin of an odd number, in which each round rests another player.

        In two rounds a misspelt name would look the same. A problem seats everyone.
        """
        rounds = self.weeks[0]
        if self.problem or not isinstance(self.design, Schedule) or len(rounds) < 3:
            return False
        if self.sizes[-1] != 2 or len(self.players) % 2 == 0:
            return False
        if len(set(map(len, rounds))) > 1:  # where some byes are listed, a gap is a fault
            return False
        everyone = set(self.players)
        resting = [everyone.difference(*(g for g in gs if len(g) == 2)) for gs in rounds]
        return all(len(out) == 1 for out in resting) and len(set().union(*resting)) == len(rounds)

    def violations(self) -> Iterator[Violation]:
        problem = self.problem
        if not self.players:
            yield Violation("shape", "the design has no players")
            return
        if problem:
            yield from self._wrong_shape(problem)
            yield from self._wrong_sizes(problem)
        if isinstance(self.design, BlockSystem):
            yield from self._doubled_in_blocks()
        else:
            yield from self._missing_and_doubled()
        rules = self.rules
        if rules.holes:
            yield from self._broken_holes()
        if rules.is_simple and rules.most != 1:
            yield from self._repeated_blocks()
        is_whole = rules.form is BlockSystem and self.problem and not rules.decisive_strength
        if is_whole or (rules.strength, rules.most, rules.holes) != (2, 1, ()):
            hole_of = {player: h for h, hole in enumerate(self.holes) for player in hole}
            yield from set_violations(self.groups, self.players, rules, hole_of)
            return
        yield from self._repeated_pairs()
        if isinstance(self.design, LargeSet):
            yield from self._repeated_groups()
        if rules.least:
            yield from self._unmet_pairs()

    def _rounds(self) -> Iterator[tuple[str, Sequence[Group]]]:
        for w, week in enumerate(self.weeks):
            for r, groups in enumerate(week):
                yield self.places.round(w, r) + self._of_week(w, "of"), groups

    def _of_week(self, week: int, preposition: str) -> str:
        is_large = isinstance(self.design, LargeSet)
        return f" {preposition} {self.places.week(week)}" if is_large else ""

    def _wrong_shape(self, problem: DesignProblem) -> Iterator[Violation]:
        rules = problem.rules
        if rules.blocks not in (None, len(self.groups)):
            found = counted(len(self.groups), "block")
            yield Violation("block-count", f"found {found}, but --blocks is {rules.blocks}")
        if isinstance(self.design, BlockSystem):
            if rules.form is not BlockSystem:
                yield Violation("shape", f"{problem} needs rounds, but this is a list of blocks")
            return
        if len(self.weeks) != rules.weeks:
            found = counted(len(self.weeks), "week")
            yield Violation("week-count", f"found {found}, but {problem} has {rules.weeks}")
        for w, week in enumerate(self.weeks):
            if rules.rounds and len(week) != rules.rounds and len(rules.sizes) == 1:
                found = counted(len(week), "round") + self._of_week(w, "in")
                yield Violation("round-count", f"found {found}, but {problem} has {rules.rounds}")

    def _wrong_sizes(self, problem: DesignProblem) -> Iterator[Violation]:
        sizes, missing = problem.rules.sizes, problem.players - len(self.players)
        # A packing need not use every player.
        if missing < 0 or (missing and (problem.rules.least or problem.rules.rounds != 0)):
            found = counted(len(self.players), "player")
            yield Violation("player-count", f"found {found}, but {problem} has {problem.players}")
        if set(self.sizes) <= set(sizes):
            return
        for place, groups in self._rounds():
            for number, group in enumerate(groups, 1):
                if len(group) not in sizes:
                    where = f"{braced(group)} in {place}"
                    if isinstance(self.design, BlockSystem):
                        where = _block(number, group)
                    found = counted(len(group), "player")
                    wanted = " or ".join(map(str, sizes))
                    yield Violation("group-size", f"{where} has {found}, not {wanted}")

    def _doubled_in_blocks(self) -> Iterator[Violation]:
        for number, block in enumerate(self.groups, 1):
            if len(set(block)) < len(block):
                yield from _doubled(block, _block(number, block))

    def _missing_and_doubled(self) -> Iterator[Violation]:
        everyone = set(self.players)
        absences: dict[Player, list[str]] = defaultdict(list)
        places = []
        for place, groups in self._rounds():
            places.append(place)
            seated = list(chain.from_iterable(groups))
            present = set(seated)
            if len(present) < len(seated):
                yield from _doubled(seated, place)
            missing = everyone - present
            if self.rules.is_frame:
                hole = max(self.holes, key=lambda hole: len(missing.intersection(hole)))
                if not missing.issuperset(hole):
                    yield Violation("hole", f"{place} must leave out all players of one hole")
                missing.difference_update(hole)
            for player in () if self.has_byes else missing:
                absences[player].append(place)
        for player in filter(absences.__contains__, self.players):
            absent = absences[player]
            message = f"{player} is missing from {listed(absent)}"
            attended = list((Counter(places) - Counter(absent)).elements())
            if len(absent) > 2 * len(attended):  # most likely a misspelt name
                others = counted(len(absent), "round")
                message = (
                    f"{player} is only in {listed(attended)}, and missing from the other {others}"
                )
            if len(absent) >= len(attended) and len(absences) <= _MOST_NAMES_COMPARED:
                message += suggestion(player, [p for p in absences if absences[p] == attended])
            yield Violation("missing-player", message)

    def _broken_holes(self) -> Iterator[Violation]:
        wanted = sorted(self.rules.holes)
        if sorted(map(len, self.holes)) != wanted:
            shown = f"the players who never meet are {listed(map(braced, self.holes))}"
            yield Violation("hole", f"{shown}, which are not the holes of {self.problem}")
        hole_of = {player: hole for hole in self.holes for player in hole}
        for number, block in enumerate(self.groups, 1):
            for hole, seats in Counter(hole_of[p] for p in dict.fromkeys(block)).items():
                if seats > 1:
                    where = f"{_block(number, block)} has {seats} players"
                    yield Violation("hole", f"{where} of the hole {braced(hole)}")

    def _repeated_blocks(self) -> Iterator[Violation]:
        for members, count in Counter(map(frozenset, self.groups)).items():
            if count > 1:
                block = tuple(filter(members.__contains__, self.players))
                yield Violation("repeated-block", f"{braced(block)} is a block {times(count)}")

    def _repeated_pairs(self) -> Iterator[Violation]:
        for w, meetings in enumerate(self.meetings):
            if not meetings.repeated:
                continue
            parts: Iterator[tuple[str, Sequence[Group]]]
            if isinstance(self.design, BlockSystem):
                parts = ((_block(b, block), [block]) for b, block in enumerate(self.groups, 1))
            else:
                parts = ((self.places.round(w, r), gs) for r, gs in enumerate(self.weeks[w]))
            places: dict[Pair, list[str]] = defaultdict(list)
            for place, groups in parts:
                for pair in meetings.repeats(groups):
                    places[pair].append(place)
            for (a, b), where in places.items():
                message = f"{a} and {b} meet in {listed(where)}{self._of_week(w, 'of')}"
                yield Violation("repeated-pair", message)

    def _repeated_groups(self) -> Iterator[Violation]:
        uses: dict[frozenset[Player], list[tuple[int, int]]] = defaultdict(list)
        for w, week in enumerate(self.weeks):
            for r, groups in enumerate(week):
                for group in groups:
                    uses[frozenset(group)].append((w, r))
        for members, where in uses.items():
            if len(members) > 1 and where[0][0] != where[-1][0]:
                group = tuple(filter(members.__contains__, self.players))
                places = (f"{self.places.week(w)} ({self.places.round(w, r)})" for w, r in where)
                yield Violation("repeated-group", f"{braced(group)} is in {listed(places)}")

    def _unmet_pairs(self) -> Iterator[Violation]:
        for w, meetings in enumerate(self.meetings):
            for player, others in meetings.strangers():
                message = f"{player} never meets {listed(others)}{self._of_week(w, 'in')}"
                yield Violation("unmet-pair", message)


def _block(number: int, block: Group) -> str:
    return f"block {number} {braced(block)}"


def _doubled(seated: Sequence[Player], place: str) -> Iterator[Violation]:
    for player, count in Counter(seated).items():
        if count > 1:
            yield Violation("doubled-player", f"{player} is in {place} {times(count)}")
