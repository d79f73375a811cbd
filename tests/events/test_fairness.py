"""How ties are broken among the schedules that serve the aim equally."""

from collections import Counter
from itertools import chain, pairwise, permutations
from math import inf
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import puzzlesat
from plain_events import Tiny, random_event
from puzzlesat import Schedule
from puzzlesat.families.events import fixed_rounds
from support import examples


def solve(players, **options):
    return puzzlesat.solve(f"event:{players}", **{"jobs": 1, "timeout": 100} | options)


def grievances(answer):
    event = Tiny(answer.problem.players, answer.problem.group_sizes)
    return event.grievances(answer.solution.rounds)


@settings(max_examples=examples(6))
@given(st.integers(0, 10**9), st.sampled_from(["even", "mix"]))
def test_no_schedule_is_fairer(seed, aim):
    event = random_event(Random(seed))
    assume(len(set(event.sizes)) < 3)
    rounds = max(r for r in range(1, 5) if r == 1 or event.work(r) <= 600)
    assume(schedules := list(event.schedules(rounds)))

    def rank(later):
        most, repeats, unmet = event.figures(later)
        return *((most, repeats) if aim == "even" else (unmet, most)), *event.grievances(later)

    least = min(rank(later)[:-1] for later in schedules)
    tied = [later for later in schedules if rank(later)[:-1] == least]
    answer = solve(event.players, **event.options(rounds, aim))
    best = min(map(rank, chain.from_iterable(map(permutations, tied))))
    assert rank(answer.solution.rounds[len(event.given) :]) == best


@pytest.mark.parametrize(("players", "rounds"), [(8, 7), (12, 5)])
def test_mix_keeps_no_pair_together_more_than_it_must(players, rounds):
    answer = solve(players, size=4, rounds=rounds, aim="mix")
    assert (answer.unmet, answer.most_meetings, answer.optimal) == (0, 3, True)
    assert len({frozenset(groups) for groups in answer.solution.rounds}) == rounds


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (26, {"size": 4, "rounds": 6}),
        (22, {"size": 4, "rounds": 4, "hosts": [1, 2], "apart": [(3, 4, 5)]}),
        (21, {"sizes": (4, 4, 3, 3), "rounds": 6}),
        (12, {"size": 4, "rounds": 3}),
        (10, {"sizes": (2, 2, 2)}),
        (150, {"sizes": (5,) * 18, "rounds": 5}),
    ],
)
def test_turns_repeats_and_byes_are_spread(players, options):
    answer = solve(players, **options)
    turn_gap, repeat_gap, _, byes_running = grievances(answer)
    assert answer.optimal and (turn_gap, repeat_gap) == (1, 1)
    assert byes_running == 0 or "rounds" not in options


def test_whoever_sat_out_the_last_given_round_plays_the_next():
    played = Schedule((((1, 2), (3, 4)), ((1, 5), (2, 6)), ((3, 5), (4, 6))))
    for seed in range(4):
        rounds = solve(6, sizes=(2, 2), rounds=6, given=played, seed=seed).solution.rounds
        out = [set(range(1, 7)).difference(*groups) for groups in rounds]
        assert not any(first & second for first, second in pairwise(out))


def test_places_rotate_but_hosts_and_sizes_stay():
    rounds = solve(26, size=4, rounds=6, hosts=[7]).solution.rounds
    visits = Counter((p, at) for groups in rounds for at, g in enumerate(groups) for p in g)
    assert visits.pop((7, 0)) == 6 and max(visits.values()) <= 2
    rounds = solve(11, sizes=(2, 3, 3, 3), rounds=3).solution.rounds
    assert {tuple(map(len, groups)) for groups in rounds} == {(2, 3, 3, 3)}


def test_a_search_whose_time_is_nearly_over_breaks_its_ties(monkeypatch):
    race = fixed_rounds.EventFinder._race

    def never_ending(finder, effort):
        race(finder, effort)
        if effort == inf:
            raise TimeoutError("time ran out")

    monkeypatch.setattr(fixed_rounds.EventFinder, "_race", never_ending)
    assert grievances(solve(26, size=4, rounds=6))[0] == 1
