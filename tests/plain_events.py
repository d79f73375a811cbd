"""Every schedule of a tiny event, by brute force. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, pairwise, permutations
from math import comb

import puzzlesat


@cache
def _ordered_rounds(players, sizes):
    if not sizes:
        return [()]
    return [
        (group, *rest)
        for group in combinations(players, sizes[0])
        for rest in _ordered_rounds(tuple(p for p in players if p not in group), sizes[1:])
    ]


@dataclass(frozen=True)
class Tiny:
    """Players above `players` in the given rounds have left. Without `exact`, it uses --size."""

    players: int
    sizes: tuple
    exact: bool = True
    apart: tuple = ()
    hosts: tuple = ()
    given: tuple = ()
    rotate_hosts: bool = False

    @property
    def roster(self):
        return tuple(range(1, self.players + 1))

    def options(self, new_rounds, aim):
        return {
            **({"sizes": self.sizes} if self.exact else {"size": max(self.sizes)}),
            "rounds": None if new_rounds is None else len(self.given) + new_rounds,
            "aim": aim,
            "apart": self.apart,
            "hosts": self.hosts,
            "rotate_hosts": self.rotate_hosts,
            "given": puzzlesat.Schedule(self.given) if self.given else None,
        }

    def rounds(self):
        orders = {self.sizes} if self.exact else set(permutations(self.sizes))
        return sorted(
            {
                self.canonical(groups)
                for sizes in orders
                for groups in _ordered_rounds(self.roster, sizes)
                if all(host in group for host, group in zip(self.hosts, groups, strict=False))
                if all(len({*line} & {*group}) < 2 for line in self.apart for group in groups)
            }
        )

    def canonical(self, groups):
        groups = [tuple(sorted(group)) for group in groups]
        return (*groups[: len(self.hosts)], *sorted(groups[len(self.hosts) :]))

    def is_fair(self, later):
        return self.has_fair_byes(later) and (not self.rotate_hosts or self.can_be_hosted(later))

    def can_be_hosted(self, later):
        choices = {()}
        for group in chain(*later):
            choices = {tuple(sorted((*hosts, p))) for hosts in choices for p in group}
        return any(self.are_fair_hosts(hosts, len(later)) for hosts in choices)

    def are_fair_hosts(self, hosts, rounds):
        new = Counter(hosts)
        total = new + Counter(group[0] for group in chain(*self.given))
        return not any(total[p] > total[q] + 1 for p in new for q in self.roster if new[q] < rounds)

    def has_fair_byes(self, later):
        """No bye of the later rounds could pass to a guest who would still have fewer."""
        guests = [p for p in self.roster if p not in self.hosts]
        new = {p: sum(all(p not in g for g in r) for r in later) for p in guests}
        total = {p: new[p] + sum(all(p not in g for g in r) for r in self.given) for p in guests}
        return not any(
            new[p] and new[q] < len(later) and total[p] > total[q] + 1
            for p, q in permutations(guests, 2)
        )

    def schedules(self, new_rounds):
        return filter(self.is_fair, combinations_with_replacement(self.rounds(), new_rounds))

    def work(self, new_rounds):
        return comb(len(self.rounds()) + new_rounds, new_rounds)

    def figures(self, later):
        """The most meetings, the repeats and the unmet pairs."""
        groups = [sorted(group) for groups in (*self.given, *later) for group in groups]
        times = Counter(pair for group in groups for pair in combinations(group, 2))
        unmet = sum(pair not in times for pair in combinations(self.roster, 2))
        return max(times.values(), default=0), sum(m - 1 for m in times.values()), unmet

    def grievances(self, later):
        """Gaps in smaller turns and in repeats, the most repeats of anyone, and byes running."""
        rounds = [*self.given, *later]
        movers = [p for p in self.roster if not (self.exact and p in self.hosts)]
        smaller = Counter(p for r in rounds for g in r if len(g) < max(map(len, r)) for p in g)
        turns = [smaller[p] for p in movers if len(set(self.sizes)) > 1] or [0]
        met = [[q for g in chain(*rounds) if p in g for q in g if q != p] for p in self.roster]
        repeats = [len(others) - len(set(others)) for others in met]
        gaps = [max(max(counts) - min(counts), 1) for counts in (turns, repeats)]
        out = [set(self.roster).difference(*r) for r in (*self.given[-1:], *later)]
        return *gaps, max(repeats), sum(len(a & b) for a, b in pairwise(out))

    def all_figures(self, new_rounds):
        return set(map(self.figures, self.schedules(new_rounds)))


def random_event(chance):
    players = chance.randint(4, 7)
    if exact := chance.random() < 0.6:
        sizes = [chance.randint(2, 3), chance.randint(1, 4), chance.randint(2, 3)]
        while sum(sizes) > players:
            sizes.pop()
    else:
        groups = -(-players // chance.randint(2, 4))
        sizes = [len(range(g, players, groups)) for g in range(groups)]
    roster = range(1, players + 1)
    apart = [
        chance.sample(roster, chance.choice([2, 2, 2, 3]))
        for _ in range(chance.choice([0, 0, 1, 2, 3]))
    ]
    hosts = chance.sample(roster, min(len(sizes), chance.choice([0, 0, 1, 2, 3])))
    given, then = [], range(1, players + chance.choice([0, 1, 1, 2]))
    for _ in range(chance.choice([0, 0, 1, 2])):
        seated, size = chance.sample(then, len(then) - chance.randint(0, 1)), chance.randint(2, 3)
        given.append(tuple(tuple(seated[at : at + size]) for at in range(0, len(seated), size)))
    rules = tuple(map(tuple, apart)), tuple(hosts), tuple(given)
    return Tiny(players, tuple(sizes), exact, *rules, not hosts and chance.random() < 0.4)
