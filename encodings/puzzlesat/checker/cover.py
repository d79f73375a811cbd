"""What a partial design still needs, as a cover problem and as a formula."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, pairwise
from math import comb, factorial, prod

from puzzlesat.checker.clauses import Clauses
from puzzlesat.checker.counting import degrees
from puzzlesat.checker.folder import require
from puzzlesat.checker.groups import Block, image
from puzzlesat.checker.partial import Partial, Space
from puzzlesat.checker.question import blocks_of
from puzzlesat.problems.rules import from_one

Item = tuple[str, int, Block]  # a "set" of a week, a "seat" of a slot, or a "block"
Option = tuple[int, Block]  # a slot, which is a round that is listed, and a block for it
Calendar = tuple[tuple[int, tuple[int, ...]], ...]  # the stabilisers of the weeks and rounds


class Matrix:
    """The items with their bounds, and how often each option covers each. One item an orbit."""

    def __init__(self, space: Space, calendar: Calendar) -> None:
        rules, group, t = space.rules, space.group, space.rules.decisive_strength
        self.slots = [(w, k, h) for w, (k, rounds) in enumerate(calendar) for h in rounds]
        is_plain = len(rules.sizes) == 1 and not rules.holes
        levels = dict(enumerate(degrees(rules))) if is_plain else {t: (rules.least, rules.least)}
        self.sizes = list(levels) if rules.blocks else [t]  # of the sets that are items
        self.bounds: dict[Item, tuple[int, int]] = {}
        for w, (k, _) in enumerate(calendar):
            for s in self.sizes:
                sets = group.orbits(k, map(from_one, rules.subsets(s)))
                self.bounds |= {("set", w, players): levels[s] for players in sets}
        points = [(p,) for p in space.identity if rules.rounds and (p or space.absences)]
        for slot, (_, _, h) in enumerate(self.slots):
            self.bounds |= {("seat", slot, p): (1, 1) for p in group.orbits(h, points)}
        given = Counter(blocks_of(space.question.given) if rules.rounds else ())
        uses_all = 1 < rules.weeks == comb(rules.players - t, rules.size - t)  # a large set
        for block, orbit in group.orbits(0, space.blocks).items():
            least = max(int(uses_all), *(given[b] for b in orbit))
            if least or rules.is_simple:
                self.bounds["block", 0, block] = least, rules.copies
        self.entries: dict[Option, Counter[Item]] = {}
        for slot, (_, _, h) in enumerate(self.slots):
            for base, orbit in group.orbits(h, [*space.absences, *space.blocks]).items():
                covered = filter(self.bounds.__contains__, self._covered(space, slot, orbit))
                self.entries[slot, base] = Counter(covered)
        self.options: dict[Item, list[Option]] = {item: [] for item in self.bounds}
        for option, entries in self.entries.items():
            for item in entries:
                self.options[item].append(option)

    def _covered(self, space: Space, slot: int, blocks: list[Block]) -> Iterable[Item]:
        (w, k, h), cosets = self.slots[slot], space.group.cosets
        yield from (("seat", slot, (player,)) for block in blocks for player in block)
        for block in (image(b, g) for b in blocks if b[0] for g in cosets(k, h)):
            yield from (("set", w, part) for s in self.sizes for part in combinations(block, s))
            yield from (("block", 0, image(block, g)) for g in cosets(0, k))


_matrix = lru_cache(maxsize=4)(Matrix)


class Cover:
    """For a partial design that lists all its weeks and rounds."""

    def __init__(self, space: Space, partial: Partial) -> None:
        self.partial = partial
        self.matrix = _matrix(
            space, tuple((k, tuple(h for h, _ in rounds)) for k, rounds in partial)
        )
        self.rounds = [blocks for _, rounds in partial for _, blocks in rounds]
        self.held = self._held((s, block) for s, r in enumerate(self.rounds) for block in r)
        self.room = {item: most - self.held[item] for item, (_, most) in self.matrix.bounds.items()}
        twins = defaultdict(list)
        for slot, place in enumerate(self.matrix.slots):
            if space.rules.rounds and not self.rounds[slot]:
                twins[place].append(slot)
        self.twins = list(twins.values())  # empty rounds that nothing tells apart

    def copies(self, option: Option) -> int:
        """How often it still fits."""
        return min([self.room[item] // n for item, n in self.matrix.entries[option].items()])

    def need(self, item: Item) -> int:
        return self.matrix.bounds[item][0] - self.held[item]

    def fitting(self, item: Item) -> list[Option]:
        return [option for option in self.matrix.options[item] if self.copies(option) > 0]

    def extended(self, options: list[Option]) -> Partial:
        rounds = [list(blocks) for blocks in self.rounds]
        for slot, block in options:
            rounds[slot].append(block)
        rest = iter(rounds)
        return tuple((k, tuple((h, tuple(next(rest))) for h, _ in r)) for k, r in self.partial)

    def formula(self) -> tuple[Clauses, list[Option]]:
        """And the option that each of the first variables adds once more."""
        clauses, matrix = Clauses(), self.matrix
        chosen = {o: clauses.fresh(n) for o in matrix.entries if (n := self.copies(o)) > 0}
        clauses.extend([x, -y] for copies in chosen.values() for x, y in pairwise(copies))

        @cache
        def one_of(*literals: int) -> int:
            clauses.between(0, literals, 1)
            return clauses.any_of(literals) if len(literals) > 1 else literals[0]

        for item, options in matrix.options.items():
            alike = defaultdict[tuple[int, Block], list[int]](
                list
            )  # a block in any round of a week
            for o in filter(chosen.__contains__, options):
                alike[matrix.slots[o[0]][0], o[1]] += chosen[o] * matrix.entries[o][item]
            merges = self.room[item] == 1
            literals = [x for same in alike.values() for x in ([one_of(*same)] if merges else same)]
            clauses.between(self.need(item), literals, self.room[item])
        for pair in (pair for slots in self.twins for pair in pairwise(slots)):
            earlier, later = (self.fitting(("seat", slot, (1,))) for slot in pair)
            for o in earlier:
                clauses.append([-chosen[o][0], *(chosen[p][0] for p in later if p[1] >= o[1])])
        return clauses, [option for option, copies in chosen.items() for _ in copies]

    def orders(self, completion: list[Option]) -> int:
        """It stands for so many orders of the empty rounds, which the formula sorts."""
        held, orders = self._held(completion), 1
        is_whole = all(self.need(item) <= held[item] <= room for item, room in self.room.items())
        require(is_whole, "a completion breaks the rules")
        firsts = {s: b for s, b in completion if ("seat", s, (1,)) in self.matrix.entries[s, b]}
        for slots in self.twins:
            blocks = [firsts[slot] for slot in slots]
            require(blocks == sorted(blocks), "a completion has its rounds out of order")
            orders *= factorial(len(slots)) // prod(map(factorial, Counter(blocks).values()))
        return orders

    def _held(self, options: Iterable[Option]) -> Counter[Item]:
        return Counter(item for o in options for item in self.matrix.entries[o].elements())
