"""A schedule's quality, in an organiser's words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, groupby
from typing import TYPE_CHECKING, NamedTuple

from puzzlesat.problems.events import EventRules
from puzzlesat.problems.solutions import Player, Round, Schedule
from puzzlesat.verifier.events import Pair, meeting_counts
from puzzlesat.verifier.places import counted, listed

if TYPE_CHECKING:
    from puzzlesat.families.events.incumbent import Incumbent

_MOST_PAIRS_NAMED = 6


class Claim(NamedTuple):
    """What is proven of other schedules. `rounds` bounds their number, if that was open."""

    words: str
    lower_bound: int
    optimal: bool
    rounds: int | None = None


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def separator(players: Iterable[Player]) -> str:
    return "; " if any("," in str(player) for player in players) else ", "


def setting(rules: EventRules, rounds: Sequence[Round]) -> str:
    """Such as "14 players in 2 groups of 4 and 2 of 3, for 5 rounds"."""
    sizes = rules.event.group_sizes
    runs = [(len(list(run)), size) for size, run in groupby(sorted(sizes, reverse=True))]
    parts = [f"{n if at else counted(n, 'group')} of {size}" for at, (n, size) in enumerate(runs)]
    words = counted(len(rules.roster), "player") + (f" in {listed(parts)}" if parts else "")
    words += f", {counted(len(rounds), 'round')}"
    return f"{words} ({len(rules.given)} given)" if rules.given else words


def meetings(rules: EventRules, rounds: Sequence[Round]) -> str:
    """Who meets again and who never meets, with what the aim counts last."""
    counts = meeting_counts(rounds, rules.roster)
    by_times = defaultdict(list)
    for pair, number in counts.items():
        by_times[number].append(pair)
    again = [
        _pairs(by_times[number], "{} " + times(number))
        for number in sorted(by_times, reverse=True)
        if number > 1
    ]
    repeats = listed(again) or "no pair meets twice"
    if max(by_times, default=0) > 2:
        repeats += f", which makes {counted(counts.total() - len(counts), 'repeat')}"
    strangers = [pair for pair in combinations(rules.roster, 2) if pair not in counts]
    unmet = _pairs(strangers, "never {}") if strangers else "everyone meets everyone"
    return f"{unmet}; {repeats}" if rules.event.aim == "even" else f"{repeats}; {unmet}"


def _pairs(pairs: list[Pair], verb: str) -> str:
    words = f"{counted(len(pairs), 'pair')} {verb.format('meets' if len(pairs) == 1 else 'meet')}"
    if len(pairs) > _MOST_PAIRS_NAMED:
        return words
    return f"{words} ({separator(chain(*pairs)).join(f'{a} and {b}' for a, b in pairs)})"


def claim_on_figures(incumbent: "Incumbent", ending: str | None) -> Claim:
    """`ending` is why our search stopped, if the schedule is from one."""
    venue, score, cap = incumbent.venue, incumbent.score, incumbent.cap
    assert score
    least = incumbent.least_repeats(cap)
    # Under `even`, fewer repeats do not count if they are heaped on a few pairs.
    unless = f" unless some pair meets more than {times(cap)}" if cap else ""
    unless = unless if least > incumbent.least_repeats() else ""
    is_mix = venue.rules.event.aim == "mix"
    bound, found = (venue.unmet(x) if is_mix else x for x in (least, score.repeats))
    if not venue.rounds:  # all were given, so there was nothing to choose
        return Claim("", bound, True)
    if incumbent.is_optimal:
        words = f"no schedule has fewer {'unmet pairs' if is_mix else 'repeats'}{unless}"
        return Claim(_scoped(incumbent, words), bound, True)
    things = counted(bound, "unmet pair" if is_mix else "repeat")
    parts = [f"at least {things} {'is' if bound == 1 else 'are'} unavoidable{unless}"]
    if not bound:
        parts = [f"a schedule with no {'unmet pair' if is_mix else 'repeat'} is not ruled out"]
    if bound and cap and cap > incumbent.least_most:
        parts.append(f"one in which no pair meets more than {times(cap - 1)} is not ruled out")
    if bound < found:
        parts.append(f"{found:,} is the best found ({ending})" if ending else f"this has {found:,}")
    return Claim(_scoped(incumbent, "; ".join(parts)), bound, False)


def claim_on_most_rounds(leader: "Incumbent", bound: int, is_proven: bool, ending: str) -> Claim:
    venue = leader.venue
    most, repeat = bound + len(venue.given), "new repeat" if venue.past_score.repeats else "repeat"
    words = f"more rounds with no {repeat} are impossible"
    if not is_proven:
        words = f"at most {most} rounds can have no {repeat}; "
        words += f"{venue.rounds + len(venue.given)} is the most found ({ending})"
    return Claim(_scoped(leader, words), venue.past_score.repeats, is_proven, most)


def claim_on_fewest_rounds(leader: "Incumbent", bound: int, is_proven: bool, ending: str) -> Claim:
    venue = leader.venue
    least, who = bound + len(venue.given), "all meet who may" if venue.never_meeting else "all meet"
    words = f"fewer rounds cannot let {who}"
    if not is_proven:
        found = f"{venue.rounds + len(venue.given)} is the fewest"
        words = f"it takes at least {counted(least, 'round')} to let {who}; "
        words += f"{found if leader.is_perfect else 'no such schedule was'} found ({ending})"
    words = _scoped(leader, words) if venue.rounds or not is_proven else ""
    return Claim(words, venue.never_meeting, is_proven, least)


def _scoped(incumbent: "Incumbent", words: str) -> str:
    """Other rounds in place of the given ones might have done better."""
    given = len(incumbent.venue.given)
    return f"after the given round{'s' * (given > 1)}, {words}" if given else words


def with_kept(contradiction: str, rules: EventRules) -> str:
    """It may name a flag that the user has not typed this time."""
    return f"{contradiction} ({'; '.join(rules.kept)})" if rules.kept else contradiction


def progress(incumbent: "Incumbent") -> str:
    venue, score = incumbent.venue, incumbent.score
    assert score
    rounds = counted(venue.rounds + len(venue.given), "round")
    if venue.rules.event.aim == "mix":
        return f"{rounds} with {counted(venue.unmet(score.repeats), 'unmet pair')} so far"
    return f"{rounds} with {counted(score.repeats, 'repeat')} so far"


def sitting_out(rules: EventRules, groups: Round) -> list[Player]:
    seated = set(chain.from_iterable(groups))
    return [player for player in rules.roster if player not in seated]


def notes(rules: EventRules, schedule: Schedule) -> Iterator[str]:
    """Who sits out; and who came or went, which also shows up a name that is spelt in two ways."""
    yield from rules.kept
    played = dict.fromkeys(chain.from_iterable(chain.from_iterable(rules.given)))
    if left := [player for player in played if player not in rules.roster]:
        yield f"no longer on the roster: {listed(left)}"
    if played and (new := [player for player in rules.roster if player not in played]):
        yield f"in none of the given rounds: {listed(new)}"
    if played and len(schedule.rounds) == len(rules.given):
        yield "all these rounds were given; --played N keeps only the first N"
    for r, groups in list(enumerate(schedule.rounds, 1))[len(rules.given) :]:
        if players := sitting_out(rules, groups):
            yield f"sitting out round {r}: {separator(players).join(map(str, players))}"
    if rules.event.rotate_hosts:
        yield "the first of each group is its host"
