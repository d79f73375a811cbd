"""How often each t-set is covered, for all rules but "a pair meets at most once"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from math import comb

from puzzlesat.errors import TooLargeError
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import Group, Player
from puzzlesat.verifier.meetings import Meetings
from puzzlesat.verifier.places import braced, counted, listed
from puzzlesat.verifier.violation import Violation

_EXAMPLES = 5
_MOST_SETS = 20_000_000


def strength_of(blocks: int, size: int, players: int) -> int:
    """The t of the Steiner system that has so many blocks, or else 2.

    Fewer blocks than players would break Fisher's inequality.
    """
    candidates = range(2, size) if blocks >= players > size else ()
    return next((t for t in candidates if blocks * comb(size, t) == comb(players, t)), 2)


def set_violations(
    blocks: Sequence[Group], players: Sequence[Player], rules: Rules, hole_of: Mapping[Player, int]
) -> Iterator[Violation]:
    """Blocks of another size, and pairs within a hole, are reported elsewhere."""
    position = {player: index for index, player in enumerate(players)}
    whole = {n: b for n, b in enumerate(blocks, 1) if len(set(b)) == len(b) in rules.sizes}
    t, noun = rules.strength, "pair" if rules.strength == 2 else "set"
    if rules.decisive_strength == 0 and len(players) == rules.players:
        whole, players = dict.fromkeys(whole, tuple(players[:t])), players[:t]  # all sets are alike
    held, wanted = sum(comb(len(block), t) for block in whole.values()), comb(len(players), t)
    if held > _MOST_SETS:
        if rules.least != rules.most or held == rules.least * wanted:
            raise TooLargeError(f"the blocks hold more than the limit of {_MOST_SETS:,} {t}-sets")
        rule = f"unmet-{noun}" if held < rules.least * wanted else f"repeated-{noun}"
        found, often = counted(len(whole), "block"), times(rules.least)
        yield Violation(rule, f"{found} cannot hold each of {wanted:,} {t}-sets {often}")
        return
    holders: dict[Group, list[int]] = defaultdict(list)
    for number, block in whole.items():
        for part in combinations(sorted(block, key=position.__getitem__), t):
            if not hole_of or hole_of[part[0]] != hole_of[part[1]]:
                holders[part].append(number)
    for part, numbers in holders.items():
        where = f"{braced(part)} is in block{'s' * (len(numbers) > 1)} {listed(numbers)}"
        if len(numbers) > (rules.most or len(numbers)):
            limit = "" if rules.most == 1 else f", which is more than {times(rules.most or 0)}"
            yield Violation(f"repeated-{noun}", where + limit)
        elif len(numbers) < rules.least:
            yield Violation(f"unmet-{noun}", f"{where}, which is less than {times(rules.least)}")
    missing = wanted - len(holders) - sum(comb(n, 2) for n in Counter(hole_of.values()).values())
    if missing and rules.least:
        unmet = (
            part
            for part in combinations(players, t)
            if part not in holders and (not hole_of or hole_of[part[0]] != hole_of[part[1]])
        )
        examples = listed(map(braced, islice(unmet, _EXAMPLES)))
        if missing > _EXAMPLES:
            examples = f"{missing:,} sets of {t}, such as {examples}"
        yield Violation(f"unmet-{noun}", f"no block holds {examples}")


def holes_shown(meetings: Meetings, players: Sequence[Player]) -> list[Group]:
    """Each player who is in no earlier hole, with the later ones whom they never meet."""
    strangers, placed, holes = dict(meetings.strangers()), set[Player](), []
    for player in players:
        if player not in placed:
            holes.append((player, *(p for p in strangers.get(player, ()) if p not in placed)))
            placed.update(holes[-1])
    return holes


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")
