"""--lines, --pattern and --show."""

from itertools import pairwise

import pytest

import puzzlesat
from readers.checking import assert_reads, broken, refusal, saved, verified
from readers.examples import FANO, KIRKMAN_9, NAMES, SYLVESTER_9, named
from readers.layouts import SCHEDULE_LAYOUTS, joined, seats

PEOPLE = named(KIRKMAN_9, NAMES["full names"])
WEEK = SCHEDULE_LAYOUTS["pipes"](KIRKMAN_9)
SENTENCE = r"(?P<player>.+) sits at (?P<group>\d) on day (?P<round>\d)"


def sentences(rounds):
    return "\n".join(f"{p} sits at {g} on day {r}" for r, g, p in seats(rounds))


@pytest.mark.parametrize(("lines", "rounds"), [("2-5", 4), ("-1,2,4-5", 3), ("3-4", 2), ("3-", 3)])
def test_only_the_selected_lines_are_read(lines, rounds):
    report = verified(f"Draw\n{WEEK}", lines=lines)
    assert report.read_as == f"{rounds} rounds as rows, 9 players"


def test_lines_keep_their_numbers_and_the_offer_keeps_to_them():
    text = f"1 2 3 4\n{WEEK}\n#REF!"
    message = refusal(text, lines="2-")
    assert "line 6 has an error" in message
    assert message.endswith("--lines 2-5")


def test_lines_select_json_within_a_log():
    assert_reads(f'{{"t": 1}} starting\n{SCHEDULE_LAYOUTS["json"](PEOPLE)}\n', PEOPLE, lines="2")


@pytest.mark.parametrize("lines", ["0-3", "5-2", "a", "1,,2", "-", "1-2-3"])
def test_bad_ranges(lines):
    assert "--lines takes ranges" in refusal(WEEK, lines=lines)


def test_lines_past_the_end():
    assert "is empty on --lines 7-9" in refusal(WEEK, lines="7-9")


def test_a_record_for_each_seat():
    report = assert_reads(f"Draw\n{sentences(PEOPLE)}", PEOPLE, pattern=SENTENCE)
    assert report.notes[-1] == "skipped line 1: 'Draw'"
    text = sentences(PEOPLE).replace("Kofi sits", "Kofy sits", 1)
    assert broken(verified(text, pattern=SENTENCE))[0].startswith("missing-player: Kofi")


@pytest.mark.parametrize("within", [", ", " & ", "/"])
def test_a_match_may_hold_a_group_and_an_empty_one_counts_rounds(within):
    text = "\n".join(" ".join(f"<{joined(within, g)}>" for g in groups) for groups in PEOPLE)
    assert_reads(text, PEOPLE, pattern=r"(?P<round>^)?<(?P<player>.*?)>")


def test_blocks_and_weeks():
    text = "\n".join(f"b={joined(' ', block)} w=1" for block in FANO)
    assert_reads(text, FANO, pattern=r"b=(?P<player>.*) w")
    text = " ".join(f"{w}:{r}:{g}:{p}" for w, rs in enumerate(SYLVESTER_9) for r, g, p in seats(rs))
    pattern = r"(?P<week>\d):(?P<round>\d):(?P<group>\d):(?P<player>\d)"
    assert_reads(text, SYLVESTER_9, "sylvester:9", pattern=pattern)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(", "no regular expression"),
        (r"\d+", "needs (?P<player>"),
        (r"(?P<player>\d)(?P<table>\d)", "needs (?P<player>"),
        ("(?P<player>Zed)", "finds no player"),
        (r"(?P<round>\d)(?P<player> ?-?)", "finds no player"),
        (r"(?P<round>Z)|(?P<player>\d)", "on line 1, before any round"),
    ],
)
def test_bad_patterns(pattern, cause):
    assert cause in refusal(WEEK, pattern=pattern)


@pytest.mark.parametrize("words", ["verify file", "solve kirkman:9 --given file"])
def test_a_pattern_runs_under_the_time_limit(run, tmp_path, words):
    (tmp_path / "file").write_text("a" * 60)
    assert run(*words.split(), "--pattern", "(?P<player>(a+)+b)", "--timeout", 0.5).returncode == 3


@pytest.mark.parametrize(("problem", "options"), [("kirkman:9", {}), ("event:9", {"size": 3})])
def test_given_takes_lines_and_a_pattern(problem, options):
    with saved(f"{sentences(KIRKMAN_9[2:])}") as path:
        found = puzzlesat.solve(problem, given=path, pattern=SENTENCE, lines="1-9", **options)
    assert {*map(frozenset, found.solution.rounds[0])} == {*map(frozenset, KIRKMAN_9[2])}
    with pytest.raises(puzzlesat.InputError, match=r"--lines .* --given, which is missing"):
        puzzlesat.solve(problem, lines="1", **options)


def test_show_gives_each_word_its_role(run):
    text = "Draw\nDay 1: 1 2 | 3 4 <- late\nDay 2: 1 3 | 2 4\n"
    assert run("verify", "-", "--show", stdin=text).stdout.split("\n")[:8] == [
        "    1   Draw",
        "        ----",
        "    2   Day 1: 1 2 | 3 4 <- late",
        "        LLL L  P P   P P -------",
        "    3   Day 2: 1 3 | 2 4",
        "        LLL L  P P   P P",
        "P player, L label, D other data, - skipped, ? in doubt",
        "valid: a schedule of 2 rounds for 4 players in groups of 2 (golfers:2-2-2)",
    ]


def test_show_marks_the_doubt_of_a_refused_file_and_keeps_out_of_json(run):
    done = run("verify", "-", "--show", stdin=f"{WEEK}\n1 2")
    assert (done.returncode, "    5 ? 1 2\n" in done.stdout) == (2, True)
    done = run("verify", "-", "--show", "--json", stdin=WEEK)
    assert (done.stdout[0], done.stdout.count("\n"), "P P P" in done.stderr) == ("{", 1, False)
    assert "Day 1" in done.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    "layout", [name for name in SCHEDULE_LAYOUTS if "words" not in name and name != "chinese"]
)
def test_show_marks_every_player_and_nothing_else(layout):
    names, listings = ["Ann", "Bob", "Cyd", "Dot", "Eve", "Flo", "Gus", "Hal", "Ivy"], []
    verified(SCHEDULE_LAYOUTS[layout](named(KIRKMAN_9, names)), show=listings.append)
    lines = listings[0].split("\n")
    marked = [
        "".join(c if role == "P" else " " for c, role in zip(text, roles, strict=False)).split()
        for text, roles in pairwise(lines)
        if roles.startswith(" " * 8)
    ]
    words = sorted(word for line in marked for word in line)
    assert words == sorted(names * (1 if "player_" in layout else 4))
