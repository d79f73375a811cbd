"""Events as an organiser meets them."""

import json
import signal
from collections import Counter
from itertools import combinations

import pytest

import puzzlesat
from puzzlesat import InputError, Interrupted, Schedule, Status
from puzzlesat.families.events.fixed_rounds import EventFinder

NAMES = ["Ann Lee", "Bo", "Cy", "Di", "Smith, Jo", "Zoë O'Brien", "山田 太郎", "Ann", "Lee"]


def solve(problem, **options):
    return puzzlesat.solve(problem, jobs=1, timeout=100, **options)


def meetings(answer):
    groups = (sorted(group, key=str) for groups in answer.solution.rounds for group in groups)
    return Counter(pair for group in groups for pair in combinations(group, 2))


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("players", "size", "rounds", "aim", "value"),
    [
        (12, 4, 3, "even", 9),
        (12, 4, 6, "even", 45),
        (16, 4, 6, "even", 24),
        (14, 4, 4, "even", 0),
        (15, 4, 5, "even", 0),
        (8, 4, 3, "mix", 0),
        (12, 4, 5, "mix", 0),
        slow(18, 3, 9, "mix", 0),
        slow(20, 4, 7, "mix", 0),
        slow(29, (5, 4, 4, 4, 4, 4, 4), 7, "even", 0),
        slow(30, (5, 5, 4, 4, 4, 4, 4), 7, "even", 0),
        slow(32, 4, 10, "even", 0),
        slow(300, 10, 5, "even", 0),
    ],
)
def test_known_optima_are_reached_and_proven(players, size, rounds, aim, value):
    sizes = {"size" if isinstance(size, int) else "sizes": size}
    answer = solve(f"event:{players}", rounds=rounds, aim=aim, **sizes)
    times = meetings(answer)
    assert answer.repeats == times.total() - len(times)
    assert (answer.repeats if aim == "even" else answer.unmet) == answer.lower_bound == value
    assert answer.optimal and (aim == "mix" or answer.most_meetings <= 2)


def test_the_bound_under_even_says_what_it_rests_on():
    answer = solve("event:12", size=4, rounds=3)
    assert answer.message.endswith("fewer repeats unless some pair meets more than twice")
    assert solve("event:12", size=4, rounds=3, aim="mix").repeats < answer.lower_bound


@pytest.mark.parametrize(
    ("players", "aim", "rounds"), [(9, "even", 4), (8, "even", 4), (9, "mix", 4), (6, "mix", 4)]
)
def test_an_open_number_of_rounds(players, aim, rounds):
    answer = solve(f"event:{players}", size=3, aim=aim)
    assert len(answer.solution.rounds) == answer.problem.rounds == rounds and answer.optimal


@pytest.mark.parametrize(
    ("players", "options", "rounds", "unmet"),
    [
        (6, {"size": 2, "hosts": [1, 2, 3]}, 3, 6),  # no table has room for two guests
        (8, {"size": 4, "hosts": [1, 2], "apart": [(1, 3), (2, 4)]}, 4, 4),
        (22, {"sizes": "20,2", "hosts": [1, 2]}, 20, 1),  # the second host meets one a round
    ],
)
def test_hosts_decide_who_may_meet_and_how_soon(players, options, rounds, unmet):
    answer = solve(f"event:{players}", aim="mix", **options)
    assert len(answer.solution.rounds) == rounds >= answer.bound
    assert answer.optimal and answer.unmet == answer.lower_bound == unmet


def test_an_interrupt_gives_the_best_so_far(monkeypatch):
    monkeypatch.setattr(EventFinder, "_borrow", lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(Interrupted) as stop:
        solve("event:20", size=4, rounds=6)
    answer = stop.value.result
    assert answer.status is Status.SAT and not answer.optimal and answer.lower_bound == 0
    assert answer.message.endswith(f"{answer.repeats} is the best found (interrupted)")


def test_people_leave_and_join_midway():
    first = solve("event", names=NAMES, size=3, rounds=4)
    names = [name.upper() if name == "Cy" else name for name in NAMES if name != "Bo"] + [
        "Ed",
        "Flo",
    ]
    answer = solve("event", names=names, size=3, rounds=4, given=first.solution, played=2)
    played = json.dumps(first.solution.rounds[:2]).replace("Cy", "CY")
    assert json.dumps(answer.solution.rounds[:2]) == played
    assert all({p for g in groups for p in g} == {*names} for groups in answer.solution.rounds[2:])
    assert answer.repeats == 0 and max(meetings(answer).values()) == 1
    assert answer.notes[:2] == (
        "no longer on the roster: Bo",
        "in none of the given rounds: Ed and Flo",
    )


def test_given_rounds_may_be_all_the_rounds():
    played = solve("event:9", size=3, rounds=2).solution
    answer = solve("event:9", size=3, rounds=2, given=played)
    assert answer.solution == played and answer.optimal and "--played" in answer.notes[0]


def test_a_pair_may_fall_out_after_a_played_round():
    answer = solve("event:4", size=2, rounds=3, given=Schedule((((1, 2), (3, 4)),)), apart=[(1, 2)])
    assert meetings(answer)[1, 2] == 1 and answer.optimal


@pytest.mark.parametrize(
    ("options", "named", "unnamed"),
    [
        ({"hosts": [1, 2, 3]}, ["3 hosts", "2 groups"], []),
        ({"apart": [(4, 5), (1, 2, 3)]}, ["line 2 of --apart (1, 2 and 3) needs 3"], ["line 1"]),
        ({"apart": [(1, 2), (5, 6), (2, 3), (1, 3)]}, ["line 1", "line 3", "line 4"], ["line 2"]),
        ({"apart": [(1, 3), (5, 6), (2, 3)], "hosts": [1, 2]}, ["line 3", "hosts"], ["line 2"]),
        ({"sizes": "2,2", "size": None, "apart": [(1, 2, 3, 4)]}, ["line 1", "byes"], []),
    ],
)
def test_rules_that_contradict_each_other_are_named(options, named, unnamed):
    answer = solve("event:6", **{"size": 3, "rounds": 3} | options)
    assert answer.status is Status.UNSAT and answer.solution is None
    assert [words for words in (*named, *unnamed) if words in answer.message] == named


def test_the_core_names_the_pairs_kept_apart():
    answer = solve("event:6", size=3, apart=[(1, 2), (5, 6), (2, 3), (1, 3)], core=True)
    assert [name[:6] for name in answer.core if "apart" in name] == ["line 1", "line 3", "line 4"]


@pytest.mark.parametrize(
    "text",
    [
        'Bo,Cy,Di\n"Smith, Jo",Zoë O\'Brien\n',
        "Name 1;Name 2;Name 3\r\n\r\nbo;CY;Di\r\nSmith, Jo;Zoë O’Brien;\r\n;;\r\n",
        "# family\nBo, Cy and Di\nSmith, Jo & Zoë  O'Brien  # a couple\n",
        "Keep apart:\nBo Cy Di\nSmith, Jo\tZoë O'Brien",
    ],
)
def test_a_list_to_keep_apart_as_people_type_it(text, tmp_path):
    (path := tmp_path / "apart.txt").write_text(text)
    encoded = puzzlesat.encode("event", names=NAMES, size=3, rounds=1, apart=path)
    lines = [name.partition("(")[2] for name in encoded.families if "--apart" in name]
    assert lines == ["Bo, Cy and Di)", "Smith, Jo and Zoë O'Brien)"]


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("apart", "Bo, Cyy", "line 1 has 'Cyy', who is not on the roster; did you mean Cy"),
        ("apart", "Xavier, Yolanda\nBo, Cy", "line 1 has 'Xavier'"),
        ("apart", "Bo Ann Lee", "can be read as different players"),
        ("apart", "Bo\nCy", "line 1 of --apart needs two or more names"),
        ("hosts", "Bo\nbo", "names Bo twice"),
        ("hosts", "Bo\nCy, Di", "line 2 of --hosts has several names"),
    ],
)
def test_a_doubtful_list_is_refused(key, text, cause, tmp_path):
    (path := tmp_path / "list.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        solve("event", names=NAMES, size=3, rounds=2, **{key: path})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve event --size 4", "needs its players"),
        ("solve event:9", "needs the size"),
        ("solve event:9 --size 3 --sizes 3,3", "not both"),
        ("solve event:9 --sizes 5,5", "has 10 seats"),
        ("solve event:9 --size 3 --aim best", "unknown --aim"),
        ("solve event:9 --size 3 --proof p", "--proof does not apply"),
        ("solve event:9 --size 3 --title T", "handout"),
        ("solve event:9 --size 3 --format base", "base"),
        ("solve event:5000 --size 4", "limit"),
        ("solve event:900 --size 4 --rounds 99", "limit"),
        ("solve kirkman:9 --size 3", "an option of events"),
        ("encode event:9 --size 3", "needs --rounds"),
        ("encode event:9 --size 3 --rounds 2 -o e.cnf", "FILE.wcnf"),
        ("count event:9 --size 3", "count has no meaning"),
        ("classify event:9 --size 3", "classify has no meaning"),
        ("audit event:9 --size 3", "audit has no meaning"),
    ],
)
def test_bad_input_gets_one_line(words, cause, run_forked):
    result = run_forked(*words.split())
    assert result.returncode == 2 and cause in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("words", ["kirkman:8", "golfers:2-3-2", "golfers:3-3-2 --names names.txt"])
def test_the_suggested_event_works(words, run_forked, tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(NAMES[:4]))
    _, found, command = run_forked("solve", *words.split()).stderr.partition("try: puzzlesat ")
    assert found and run_forked(*command.split()).returncode == 0


@pytest.mark.parametrize("file", ["e.txt", "e.json", "e.csv", "e.md"])
def test_verify_scores_what_solve_wrote(file, run_forked, tmp_path):
    (tmp_path / "names.txt").write_text("\n".join(NAMES))
    flags = ["--sizes", "3,3,1", "--rounds", "2", "--names", "names.txt"]
    assert run_forked("solve", "event", *flags, "-o", file, "--jobs", 1).returncode == 0
    report = json.loads(run_forked("verify", file, "--as", "event:9", *flags, "--json").stdout)
    keys = ("valid", "most_meetings", "repeats", "unmet", "lower_bound", "optimal")
    assert [report[key] for key in keys] == [True, 1, 0, 24, 0, True]


@pytest.mark.parametrize(
    ("rounds", "options", "rule"),
    [
        ("12 34, 13 25", {"rounds": 3}, "round-count"),
        ("12 34, 13 51", {}, "doubled-player"),
        ("12 34, 15 36", {}, "unknown-player"),
        ("12 34, 135 2", {}, "group-size"),
        ("12 34, 13 24", {}, "unfair-byes"),
        ("12 34, 13 25", {"apart": [(2, 5)]}, "not-apart"),
        ("12 34, 25 13", {"hosts": [1]}, "moved-host"),
        ("12 34, 13 25", {"given": Schedule((((1, 4), (2, 3)),))}, "changed-round"),
    ],
)
def test_each_broken_rule_is_reported(rounds, options, rule):
    schedule = Schedule(
        tuple(tuple(tuple(map(int, g)) for g in r.split()) for r in rounds.split(","))
    )
    report = puzzlesat.verify(schedule, "event", names=range(1, 6), sizes="2,2", **options)
    assert [violation.rule for violation in report.violations] == [rule]


def test_a_claim_names_what_was_shown():
    played = Schedule((((1, 2), (3, 4)),) * 2)
    options = {"size": 2, "given": played}
    assert solve("event:4", size=2, rounds=2, aim="mix").message.endswith("has fewer unmet pairs")
    message = solve("event:4", rounds=3, **options).message
    assert message.endswith("; after the given rounds, no schedule has fewer repeats")
    answer = solve("event:4", rounds=2, **options)
    report = puzzlesat.verify(played, "event:4", **options)
    assert answer.optimal and answer.message.endswith("(1 and 2, 3 and 4)")
    assert report.notes == (answer.message,)
