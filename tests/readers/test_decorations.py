"""What stands beside every group is no player, and what is left of a cut-off round is noticed."""

import json
import re

import pytest

from puzzlesat.formats.readers import read_roster
from readers.checking import assert_reads, broken, refusal, saved, verified
from readers.examples import KIRKMAN_9, NAMES, named, round_robin
from readers.layouts import SCHEDULE_LAYOUTS, as_csv, player_rows

LEAGUE = named(round_robin(6), NAMES["full names"])
PEOPLE = named(KIRKMAN_9, NAMES["full names"])


def listing(rounds, line):
    lines = []
    for n, groups in enumerate(rounds, 1):
        lines.append(f"Round {n}")
        for g, group in enumerate(groups):
            room = ["Kitchen", "Garden", "Attic"][g]
            players = ", ".join(map(str, group))
            lines.append(line.format(*group, all=players, room=room, s=(n + g) % 4, t=n * g % 3))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "line",
    [
        "{0} ({s}) vs {1} ({t})",
        "{0} (H) v {1} (A)",
        "{0} v {1}: {s}-{t}",
        "{0} {s} x {t} {1}",
        "{0} vs {1} -> {s}:{t}",
        "Home: {0}, Away: {1}",
        "⚽ {0} 🆚 {1}",
        "{0}　{s}：{t}　{1}",
        "「{0}」対「{1}」",
    ],
)
def test_games(line):
    assert_reads(listing(LEAGUE, line), LEAGUE)
    assert broken(verified(listing([*LEAGUE[:4], LEAGUE[0]], line)))[0].startswith("repeated-pair")


@pytest.mark.parametrize(
    "mark", ["🔹 {all}", "→ {all}", "+ {all}", "o {all}", "〔{all}〕", "{room}: {all}"]
)
def test_bullets_and_brackets(mark):
    assert_reads(listing(PEOPLE, mark), PEOPLE)


@pytest.mark.parametrize(
    ("line", "pattern"),
    [
        ("{0} {s}-{t} {1} FT", r"(?P<player>.+) \d-\d (?P<player2>.+) FT"),
        ("FT {0} {s}-{t} {1}", r"FT (?P<player>.+) \d-\d (?P<player2>.+)"),
        ("{0} {s}, {1} {t}", r"(?P<player>.+) \d, (?P<player2>.+) \d"),
        ("{0} {s} {1} {t}", r"(?P<player>.+) \d (?P<player2>.+) \d"),
        ("{0} hosts {1}", r"(?P<player>.+) hosts (?P<player2>.+)"),
    ],
)
def test_words_beside_the_players_need_a_pattern(line, pattern):
    text = listing(LEAGUE, line)
    assert re.search("--(pattern|lines)", refusal(text))
    assert_reads(text, LEAGUE, pattern=rf"Round (?P<round>\d)|{pattern}")


def test_namesakes_keep_their_brackets():
    rounds = named(round_robin(4), ["Ann (1)", "Ann (2)", "Bo (A)", "Bo (B)"])
    assert_reads(listing(rounds, "{0} v {1}"), rounds)


@pytest.mark.parametrize("line", ["{room} - {all}", "{all} -> {room}", "{0}: {1}, {2}"])
def test_what_may_be_a_place_or_a_host_gets_no_verdict(line):
    assert "line " in refusal(listing(PEOPLE, line))


@pytest.mark.parametrize("rounds", [KIRKMAN_9, PEOPLE], ids=["numbers", "names"])
def test_a_column_of_hosts_is_not_left_out(rounds):
    rows = [[n, *group] for n, groups in enumerate(rounds, 1) for group in groups]
    assert_reads(as_csv(",")([["Evening", "Host", "Guest 1", "Guest 2"], *rows]), rounds)
    text = as_csv(",")([["Evening", "Cook", "Guest 1", "Guest 2"], *rows])
    assert "heads a column of players" in refusal(text)
    assert_reads(text, rounds, fields="round,player,player,player")


@pytest.mark.parametrize(("label", "end"), [("Round {}: ", "Rou"), ("", "("), ("", "(Ko")])
def test_the_first_letters_of_a_round_get_no_verdict(label, end):
    rows = [
        label.format(n) + " ".join(f"({', '.join(group)})" for group in groups)
        for n, groups in enumerate(PEOPLE[:3], 1)
    ]
    assert verified("\n".join([*rows, "Good luck"])).valid
    assert f"line 4 may be a row that is cut off: {end!r}" in refusal("\n".join([*rows, end]))


@pytest.mark.parametrize("layout", ["python rounds", "slashes", "braces"])
def test_a_spreadsheets_empty_rows_do_not_make_text_a_table(layout):
    assert_reads(f"Draw,,,\n,,,\n{SCHEDULE_LAYOUTS[layout](KIRKMAN_9)}\n,,,", KIRKMAN_9)


@pytest.mark.parametrize(
    ("layout", "rounds"),
    [("braces", KIRKMAN_9), ("parentheses", named(KIRKMAN_9, NAMES["first names"]))],
)
def test_semicolons_within_brackets(layout, rounds):
    assert_reads(SCHEDULE_LAYOUTS[layout](rounds).replace(",", ";"), rounds)


def test_cells_may_straddle_the_groups():
    assert_reads(SCHEDULE_LAYOUTS["semicolons"](PEOPLE).replace(",", "\t"), PEOPLE)


def test_a_stray_blank_line_splits_no_round():
    assert_reads(
        SCHEDULE_LAYOUTS["paragraphs"](KIRKMAN_9).replace("1, 2, 3", "1, 2, 3\n"), KIRKMAN_9
    )


def test_totals_and_a_last_index_are_no_players():
    assert_reads(as_csv(",")([*player_rows(PEOPLE), ["Total", 18, 18, 18, 18]]), PEOPLE)
    seats = [(r, g, p) for r, gs in enumerate(KIRKMAN_9) for g, ps in enumerate(gs) for p in ps]
    rows = [(*seat, index) for index, seat in enumerate(seats)]
    assert_reads(as_csv(",")([("Round", "Group", "Player", ""), *rows]), KIRKMAN_9)


def test_spaces_around_a_quoted_name_make_no_new_player():
    assert_reads(json.dumps(PEOPLE).replace('"Kofi"', '" Kofi "', 1), PEOPLE)


def test_a_title_with_counts_is_no_row():
    assert_reads("3 groups of 3, 4 rounds\n" + listing(KIRKMAN_9, "{all}"), KIRKMAN_9)


def test_the_sets_of_a_match_are_no_groups():
    matches = [
        {"round": n, "players": pair, "sets": [[6, 4], [3, 6], [7, 5]]}
        for n, pairs in enumerate(LEAGUE, 1)
        for pair in pairs
    ]
    text = json.dumps(matches)
    assert "--pattern" in refusal(text)
    pattern = r'(?P<round>\d), "players": \["(?P<player>.+?)", "(?P<player2>.+?)"'
    assert verified(text, pattern=pattern).description == "a round robin of 6 players"


@pytest.mark.parametrize("line", ["{}: A={}/3, B={}/5", "{} -> A: {}L, B: {}L"])
def test_levels_after_a_move(line):
    steps = [("Fill B", 0, 5), ("Pour B into A", 3, 2), ("Empty A", 0, 2)]
    puzzle = {"problem": "jugs:3,5", "tap": True, "goal": "0,2"}
    assert verified("\n".join(line.format(*step) for step in steps), **puzzle).valid
    steps[1] = ("Pour B into A", 3, 1)
    assert not verified("\n".join(line.format(*step) for step in steps), **puzzle).valid


@pytest.mark.parametrize("text", ["1. Ann\n2. Bo\n3. Cy", "- Ann\n- Bo\n- Cy", "1) Ann\n2) Bo\nCy"])
def test_a_roster_may_be_a_numbered_list(text):
    with saved(text) as path:
        assert read_roster(path) == ["Ann", "Bo", "Cy"]
