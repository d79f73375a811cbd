"""A design as items and options, with one exact cover for each solution.

An option is an orbit of blocks, each in its round. It lists what it covers of the first member of
each orbit of items (Kramer and Mesner, 1976). Secondary items sort the rounds, and hold the blocks
of a given round together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.designs.cover import describe_players
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.round_cases import Case, round_cases
from puzzlesat.formats.dlx import ExactCover
from puzzlesat.problems.rules import Subset, from_zero
from puzzlesat.problems.solutions import BlockSystem, groups_of, weeks_of
from puzzlesat.symmetry.action import Permutation
from puzzlesat.symmetry.orbits import subset_orbits

_ONCE, _AT_MOST_ONCE = (1, 1), (0, 1)
_Placed = list[tuple[Subset, int]]  # blocks with their rounds


def exact_cover(recipe: DesignRecipe, sorts_rounds: bool) -> ExactCover:
    rules, problem = recipe.rules, recipe.problem
    if not recipe.is_standard:
        raise InputError(f"--format dlx cannot state the clauses of {recipe.encoding.__name__}")
    if rules.copies > 1:
        raise InputError(
            f"--format dlx cannot state repeated blocks, which {problem} allows; add --simple"
        )
    cases: Sequence[Case | None] = [None]
    if rules.form is not BlockSystem:
        cases = list(round_cases(rules, recipe.action))
    blocks = sum(map(rules.subset_count, rules.sizes)) * max(recipe.rounds * rules.weeks, 1)
    if blocks * len(cases) > recipe.max_clauses:
        raise TooLargeError(
            f"{problem} has more possible blocks than the limit of {recipe.max_clauses:,}; "
            "--max-clauses raises it"
        )
    parts = [_Part(recipe, case, sorts_rounds) for case in cases]
    viable = [part for part in parts if part.can_seat_everyone()] or parts[:1]
    if len(viable) == 1:
        return viable[0].cover
    return _one_of(viable)


def _one_of(parts: "list[_Part]") -> ExactCover:
    """Each case has seats of its own. The option that chooses it takes the seats of all others."""
    whole = ExactCover({"case": _ONCE})
    seats = [{seat: f"{seat}c{c}" for seat in part.seats} for c, part in enumerate(parts, 1)]
    for number, (part, own) in enumerate(zip(parts, seats, strict=True), 1):
        whole.primary |= {own.get(item, item): times for item, times in part.cover.primary.items()}
        others = [seat for names in seats if names is not own for seat in names.values()]
        whole.options += [["case", *others]]
        whole.options += [[own.get(item, item) for item in option] for option in part.cover.options]
        whole.legend += [f"case {number}: {part.describe()}", *part.legend]
    return whole


class _Part:
    """The items and options of one case. Rounds and weeks are further points for the group."""

    def __init__(self, recipe: DesignRecipe, case: Case | None, sorts_rounds: bool) -> None:
        self._recipe, self._case, rules = recipe, case, recipe.rules
        self._days, v = max(recipe.rounds, 1), rules.players
        self._rounds = rounds = self._days * rules.weeks
        moves = case.calendar.generators if case else [(g, (0,)) for g in recipe.generators]
        self._generators = [self._on_all_points(*move) for move in moves]
        self._order = case.order if case and sorts_rounds else []
        self._ranks = cache(self._ranks_for)

        places = product(range(rounds), range(v)) if case else ()
        seats = self._firsts((p, v + r) for r, p in places if case and p not in case.absent[r])
        self._seat = {(p, r - v): f"{p + 1}r{r - v + 1}" for p, r in seats}
        weeks, sets = range(v + rounds, v + rounds + rules.weeks), rules.decisive_strength
        firsts = self._firsts((*s, w) for w in weeks for s in rules.subsets(sets))
        self._set = {(s[:-1], s[-1] - weeks[0]): self._set_name(s[:-1], s[-1]) for s in firsts}
        is_counted = case and (rules.weeks > 1 or rules.most != 1)
        blocks = self._firsts(rules.options()) if is_counted else []
        self._block = {block: f"b{_dotted(block)}" for block in blocks}

        most = rules.most or rules.blocks or 0
        self._times = dict.fromkeys(self._seat.values(), _ONCE)
        times = most if rules.is_exact else rules.least, most
        self._times |= dict.fromkeys(self._set.values(), times)
        self._times |= dict.fromkeys(self._block.values(), _ONCE) if rules.weeks > 1 else {}
        self._given = self._items_of_given()
        self.seats, self.legend = list(self._seat.values()), list[str]()
        self.cover = self._cover()

    def can_seat_everyone(self) -> bool:
        return set(self.seats) <= {item for option in self.cover.options for item in option}

    def describe(self) -> str:
        assert self._case
        calendar, absent = self._case.calendar, self._case.absent
        orbits = " ".join(str(len(orbit)) for orbit in calendar.round_orbits.orbits)
        missed = ", ".join(describe_players(tuple(players)) or "none" for players in absent)
        return f"orbits of {orbits} rounds" + (f"; they leave out {missed}" if any(absent) else "")

    def _cover(self) -> ExactCover:
        rules, v = self._recipe.rules, self._recipe.rules.players
        bases = self._case.calendar.round_orbits.bases if self._case else [0]
        options, lengths = [], set()
        blocks = ((*block, v + r) for r in bases for block in rules.options())
        for orbit in subset_orbits(self._generators, blocks):
            placed = [(points[:-1], points[-1] - v) for points in orbit]
            if (items := self._option(placed)) is not None:
                options.append(items + ["blocks"] * bool(rules.blocks))
                lengths.add(len(placed))
                block, r = placed[0]
                place = f" in {self._case.calendar.describe(r)}" if self._case else ""
                self.legend.append(describe_players(block) + place)
        primary = {item: times for item, times in self._times.items() if times != _AT_MOST_ONCE}
        if rules.blocks:
            if len(lengths) > 1:
                raise InputError(
                    "--format dlx cannot state a number of blocks where orbits differ in length"
                )
            orbits, rest = divmod(rules.blocks, max(lengths, default=1))
            primary |= {"blocks": (orbits, orbits)} | ({"never": _ONCE} if rest else {})
        is_plain = not self._generators and rules.decisive_strength > 1
        return ExactCover(primary, options, [] if is_plain else self.legend)

    def _option(self, placed: _Placed) -> list[str] | None:
        """None if no solution can hold these blocks."""
        rules = self._recipe.rules
        if len(placed) > (rules.blocks or len(placed)) or not all(map(self._fits, placed)):
            return None
        items = Counter([item for block, r in placed for item in self._items(block, r)])
        repeated = {item: times for item, times in items.items() if times > 1}
        if rules.most is None:  # once is as good as more often
            return list(items)
        if any(times > self._times.get(item, _ONCE)[1] for item, times in repeated.items()):
            return None
        if repeated:
            raise InputError(
                "--format dlx cannot state an orbit that covers a set more than once, as that of "
                f"the block {describe_players(placed[0][0])} does"
            )
        return list(items)

    def _fits(self, place: tuple[Subset, int]) -> bool:
        (block, r), case = place, self._case
        if case and case.calendar.is_large_set and set(case.calendar.anchors) <= set(block):
            return case.calendar.week_names[r // self._days] in block
        is_absent = case and any(player in case.absent[r] for player in block)
        return not is_absent and self._recipe.rules.allows(block)

    def _items(self, block: Subset, r: int) -> Iterator[str]:
        yield from filter(None, (self._seat.get((player, r)) for player in block))
        sets = combinations(block, self._recipe.rules.decisive_strength)
        yield from filter(None, (self._set.get((subset, r // self._days)) for subset in sets))
        if block in self._block:
            yield self._block[block]
        yield from self._given.get((block, r), ())
        ranks, highest = self._ranks(r) if self._order else ({}, 0)
        for number, (earlier, later) in enumerate(self._order, 1) if block in ranks else ():
            if r in (earlier, later):  # they share an item unless the earlier has the lower rank
                held = (1, ranks[block] + 1) if r == earlier else (ranks[block], highest + 1)
                yield from (f"o{number}.{rank}" for rank in range(*held))

    def _ranks_for(self, r: int) -> tuple[dict[Subset, int], int]:
        """Of the blocks of the round's first player, and the highest. Two rounds never tie."""
        assert self._case
        rules, absent = self._recipe.rules, self._case.absent[r]
        first = next((player for player in range(rules.players) if player not in absent), None)
        blocks = [block for block in rules.options() if block[0] == first]
        keys = [block[:2] if rules.pairs_meet_once else block for block in blocks]
        rank = {key: number for number, key in enumerate(sorted(set(keys)), 1)}
        return {block: rank[key] for block, key in zip(blocks, keys, strict=True)}, len(rank)

    def _items_of_given(self) -> dict[tuple[Subset, int], list[str]]:
        """For each given block, in each round. Each is a primary item."""
        given, rounds = self._recipe.given, range(self._rounds)
        items: dict[tuple[Subset, int], list[str]] = defaultdict(list)
        if not given:
            return items
        for number, block in enumerate(map(from_zero, groups_of(given)), 1):
            self._times[f"g{number}"] = _ONCE
            for r in rounds:
                items[block, r].append(f"g{number}")
        if not self._case or isinstance(given, BlockSystem):
            return items
        weeks = [[list(map(from_zero, groups)) for groups in week] for week in weeks_of(given)]
        ties = [(groups[0], block, 1) for week in weeks for groups in week for block in groups[1:]]
        if self._rounds > self._days:
            ties += [(week[0][0], groups[0], self._days) for week in weeks for groups in week[1:]]
            for week, r in product(weeks, rounds):  # two given weeks are not the same week
                items[week[0][0], r].append(f"gw{r // self._days + 1}")
        for (number, (first, other, span)), r in product(enumerate(ties, 1), rounds):
            elsewhere = (place for place in range(self._rounds // span) if place != r // span)
            items[first, r].append(f"t{number}.{r // span + 1}")
            items[other, r] += [f"t{number}.{place + 1}" for place in elsewhere]
        return items

    def _on_all_points(self, on_players: Permutation, on_rounds: Permutation) -> Permutation:
        v = len(on_players)
        weeks = [v + self._rounds + r // self._days for r in on_rounds[:: self._days]]
        return (*on_players, *(v + r for r in on_rounds), *weeks)

    def _firsts(self, subsets: Iterable[Subset]) -> list[Subset]:
        return [orbit[0] for orbit in subset_orbits(self._generators, subsets)]

    def _set_name(self, players: Subset, week_point: int) -> str:
        rules = self._recipe.rules
        week = f"w{week_point - rules.players - self._rounds + 1}" if rules.weeks > 1 else ""
        return (_dotted(players) or "all") + week


def _dotted(players: Subset) -> str:
    return ".".join(str(player + 1) for player in players)
