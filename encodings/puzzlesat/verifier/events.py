"""The rules of an event, and the figures by which its schedules are compared."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import comb

from puzzlesat.problems.events import EventRules, Figures
from puzzlesat.problems.solutions import Group, Player, Round
from puzzlesat.verifier.places import Places, braced, counted, listed, suggestion
from puzzlesat.verifier.violation import Violation

Pair = tuple[Player, Player]


def meeting_counts(rounds: Sequence[Round], roster: Sequence[Player]) -> Counter[Pair]:
    """How often each pair meets. Its players are in the roster's order, with any others last."""
    groups = list(chain.from_iterable(rounds))
    place = {player: at for at, player in enumerate(dict.fromkeys(chain(roster, *groups)))}
    in_order = (sorted(set(group), key=place.__getitem__) for group in groups)
    return Counter(chain.from_iterable(combinations(group, 2) for group in in_order))


def figures(rounds: Sequence[Round], roster: Sequence[Player]) -> Figures:
    times, present = meeting_counts(rounds, roster), set(roster)
    met = sum(1 for pair in times if present.issuperset(pair))
    return Figures(
        most_meetings=max(times.values(), default=0),
        repeats=times.total() - len(times),
        unmet=comb(len(roster), 2) - met,
    )


def event_violations(
    rounds: Sequence[Round], rules: EventRules, places: Places | None = None
) -> Iterator[Violation]:
    """Every broken rule. Meeting again breaks none."""
    places, event, played = places or Places(), rules.event, len(rules.given)
    if len(rounds) != (event.rounds or max(len(rounds), played, 1)):
        wanted = event.rounds or f"at least {max(played, 1)}"
        found = counted(len(rounds), "round")
        yield Violation("round-count", f"found {found}, but the event has {wanted}")
    for r, groups in enumerate(rounds):
        place = places.round(0, r)
        for player, times in Counter(chain.from_iterable(groups)).items():
            if times > 1:
                yield Violation("doubled-player", f"{player} is in {place} more than once")
        if r >= played:
            yield from _wrong_seats(groups, rules, place)
            yield from _wrong_hosts(groups, rules, place)
            yield from _not_apart(groups, rules, place)
        elif _unordered(groups, rules) != _unordered(rules.given[r], rules):
            yield Violation("changed-round", f"{place} is not as it was given")
    if event.sizes and sum(event.sizes) < len(rules.roster):
        yield from _unfair_byes(rounds, rules)
    if event.rotate_hosts:
        yield from _unfair_hosting(rounds, rules)


def _unordered(groups: Iterable[Group], rules: EventRules) -> set[object]:
    """But for who is first, if that tells the host."""
    return {(group[: rules.event.rotate_hosts], frozenset(group)) for group in groups}


def _wrong_seats(groups: Round, rules: EventRules, place: str) -> Iterator[Violation]:
    seated, roster = dict.fromkeys(chain.from_iterable(groups)), set(rules.roster)
    for player in seated:
        if player not in roster:
            meant = suggestion(player, [other for other in rules.roster if other not in seated])
            message = f"{player} is in {place}, but not on the roster{meant}"
            yield Violation("unknown-player", message)
    wanted, found = sorted(rules.event.group_sizes)[::-1], sorted(map(len, groups))[::-1]
    if sum(wanted) == len(roster):
        for player in rules.roster:
            if player not in seated:
                yield Violation("missing-player", f"{player} is missing from {place}")
    if wanted and found != wanted:
        sizes = [",".join(map(str, sizes)) for sizes in (found, wanted)]
        yield Violation("group-size", f"{place} has groups of {sizes[0]}, not {sizes[1]}")


def _wrong_hosts(groups: Round, rules: EventRules, place: str) -> Iterator[Violation]:
    sizes = rules.event.sizes
    for k, host in enumerate(rules.hosts):
        if k >= len(groups) or host not in groups[k]:
            yield Violation("moved-host", f"the host {host} is not in group {k + 1} of {place}")
        elif sizes and k < len(sizes) and len(groups[k]) != sizes[k]:
            found = counted(len(groups[k]), "player")
            yield Violation("group-size", f"{host}'s group in {place} has {found}, not {sizes[k]}")


def _not_apart(groups: Round, rules: EventRules, place: str) -> Iterator[Violation]:
    group_of = {player: g for g, group in enumerate(groups) for player in group}
    for line, players in rules.apart:
        seated = [player for player in players if player in group_of]
        for g, times in Counter(map(group_of.__getitem__, seated)).items():
            if times > 1:
                who = listed(player for player in seated if group_of[player] == g)
                where = f"{braced(groups[g])} in {place}"
                yield Violation("not-apart", f"{who} share {where}, against line {line} of --apart")


def _unfair_byes(rounds: Sequence[Round], rules: EventRules) -> Iterator[Violation]:
    guests = [player for player in rules.roster if player not in rules.hosts]
    out = [set(guests).difference(*groups) for groups in rounds]
    if found := _unfair_share(out, guests, len(rules.given)):
        most, many, least, few = found
        message = f"{most} sits out {counted(many, 'round')}, and {least} {few}"
        yield Violation("unfair-byes", message)


def _unfair_hosting(rounds: Sequence[Round], rules: EventRules) -> Iterator[Violation]:
    hosts = [{group[0] for group in groups if group} for groups in rounds]
    if found := _unfair_share(hosts, rules.roster, len(rules.given)):
        most, many, least, few = found
        message = f"{most} hosts {counted(many, 'round')}, and {least} {few}"
        yield Violation("unfair-hosting", f"{message}; the first of a group is its host")


def _unfair_share(
    chosen: Sequence[set[Player]], players: Sequence[Player], played: int
) -> tuple[Player, int, Player, int] | None:
    """Unfair is a later turn that could have gone to a player who ends with two fewer."""
    turns = {player: sum(player in some for some in chosen) for player in players}
    givers = [player for player in players if any(player in some for some in chosen[played:])]
    takers = [player for player in players if any(player not in some for some in chosen[played:])]
    if not (givers and takers):
        return None
    most, least = max(givers, key=turns.__getitem__), min(takers, key=turns.__getitem__)
    return (most, turns[most], least, turns[least]) if turns[most] > turns[least] + 1 else None
