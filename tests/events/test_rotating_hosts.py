"""Everyone hosts in turn. The tests against brute force have this rule too."""

from collections import Counter
from itertools import chain

import pytest

import puzzlesat
from puzzlesat import InputError, Schedule


def solve(players, **options):
    return puzzlesat.solve(f"event:{players}", rotate_hosts=True, jobs=1, timeout=100, **options)


def turns(rounds, players):
    hosts = Counter(group[0] for group in chain(*rounds))
    return [hosts[p] for p in range(1, players + 1)]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (16, {"size": 4, "rounds": 4}),
        (9, {"size": 3}),
        (13, {"sizes": (5, 2), "rounds": 3}),
        (203, {"size": 6, "rounds": 7}),
    ],
)
def test_turns_differ_by_at_most_one(players, options):
    answer = solve(players, **options)
    counts = turns(answer.solution.rounds, players)
    assert max(counts) - min(counts) <= 1 and answer.repeats == 0


def test_first_turns_come_before_second_ones():
    rounds = solve(15, size=3, rounds=5).solution.rounds
    assert turns(rounds[:3], 15) == [1] * 15


def test_those_who_have_not_hosted_yet_are_parted():
    """With no repeat, 3, 6 and 9 could share a group in the last round."""
    played = Schedule((((1, 2, 3), (4, 5, 6), (7, 8, 9)), ((2, 4, 9), (5, 7, 3), (8, 1, 6))))
    answer = solve(9, size=3, rounds=3, given=played)
    assert {group[0] for group in answer.solution.rounds[2]} == {3, 6, 9}
    assert answer.optimal and answer.repeats == 0


def test_a_clash_with_the_byes_is_named():
    """Only 1 has not hosted, and only 1 has never sat out."""
    played = Schedule((((2, 1),), ((3, 1),)))
    answer = solve(3, sizes=(2,), rounds=3, given=played)
    assert answer.status == "unsat" and answer.restricted_by == ("rotate_hosts",)
    assert "byes and the fair share of turns to host" in answer.message


def test_verify_counts_the_turns():
    first, fair, unfair = ((1, 2), (3, 4)), ((4, 1), (2, 3)), ((1, 4), (2, 3))
    options = {"size": 2, "rotate_hosts": True}
    assert puzzlesat.verify(Schedule((first, fair)), "event:4", **options).valid
    [violation] = puzzlesat.verify(Schedule((first, unfair)), "event:4", **options).violations
    assert violation.rule == "unfair-hosting" and "1 hosts 2 rounds, and 4 0" in violation.message
    report = puzzlesat.verify(Schedule((fair,)), "event:4", given=Schedule((unfair,)), **options)
    assert [violation.rule for violation in report.violations] == ["changed-round"]


@pytest.mark.parametrize("file", ["e.txt", "e.json", "e.csv", "e.md"])
def test_the_hosts_stay_first_in_every_format(file, run_forked):
    flags = ["--size", 3, "--rounds", 3, "--rotate-hosts"]
    assert run_forked("solve", "event:9", *flags, "-o", file, "--jobs", 1).returncode == 0
    assert run_forked("verify", file, "--as", "event:9", *flags).returncode == 0


def test_hosts_either_stay_or_rotate():
    with pytest.raises(InputError, match="not both"):
        solve(6, size=3, hosts=[1])
    with pytest.raises(InputError, match="true or false"):
        puzzlesat.Event(6, size=3, rotate_hosts="yes")
