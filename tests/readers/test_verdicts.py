"""Files of designs that invite a wrong verdict: each gets the right one, or a refusal."""

import json
from contextlib import suppress

import pytest

from puzzlesat import InputError
from readers.checking import assert_reads, broken, refusal, verified
from readers.examples import FANO, KIRKMAN_9, NAMES, named, round_robin
from readers.layouts import SCHEDULE_LAYOUTS, as_csv, joined

PEOPLE = named(KIRKMAN_9, NAMES["first names"])
WEEK = SCHEDULE_LAYOUTS["pipes"](PEOPLE)
CLUBS = ["Leeds United", "Hull City", "Schalke 04", "Wolves", "1. FC Köln", "Brighton & Hove"]
LEAGUE = named(round_robin(6), CLUBS)
FIVE = [
    [g for g in groups if "Fatima" not in g]
    for groups in named(round_robin(6), NAMES["first names"])
]
RESTING = NAMES["first names"][:5]


def fixtures(heading, line, rounds=LEAGUE):
    lines = []
    for n, games in enumerate(rounds, 1):
        lines.append(heading.format(n=n, day=5 * n))
        lines += [
            line.format(*game, n=n, g=g, day=5 * n, late=5 * n + g, s=(n + g) % 4, t=n * g % 3)
            for g, game in enumerate(games, 1)
        ]
    return "\n".join(filter(None, lines))


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Week {n}", "{0} v {1} (1{s}45)"),
        ("Week {n}", "{0} v {1}, Thu {late} Oct, 7.30pm"),
        ("Week {n}", "Sat {late} Sep 3pm: {0} vs. {1} at Old Road"),
        ("Week {n}", "{0} at {1}"),
        ("Round {n}", "{0} vs {1} - Pitch {g}"),
        ("Matchday {n}\n[Sat Aug/{day}]", "  15.00  {0:20} {s}-{t} ({t}-0)  {1}"),
        ("{n}. Spieltag", "{day}.08.2024 15:30 {0} - {1} {s}:{t}"),
        ("Saturday {day}th October 2024", "{0} {s} - {t} {1}"),
        ("", "2024-10-{day:02}  {0} {s}-{t} {1}"),
        ("", "{n},2024-10-{late:02},{0},{1},{s},{t}"),
        ("Matchday {n}", "{0} v {1}, Ground {g}{t}, 12:30"),
        ("第{n}轮", "{0}　ＶＳ　{1}（１９：００）"),
    ],
)
def test_fixture_lists(heading, line):
    assert_reads(fixtures(heading, line), LEAGUE)
    assert not verified(fixtures(heading, line, [*LEAGUE[:4], LEAGUE[0]])).valid


@pytest.mark.parametrize(
    "game",
    [
        lambda a, b: {"home": a, "away": b, "score": [2, 1]},
        lambda a, b: {"team1": {"name": a}, "team2": {"name": b}, "score": {"ft": [2, 1]}},
        lambda a, b: {"teams": [a, b], "goals": [1, 3]},
    ],
)
@pytest.mark.parametrize("rounds", [LEAGUE, round_robin(6)], ids=["names", "numbers"])
def test_scores_as_arrays(game, rounds):
    nested = [[game(*pair) for pair in games] for games in rounds]
    assert_reads(json.dumps(nested), rounds)
    assert_reads(json.dumps([{"round": n, "games": gs} for n, gs in enumerate(nested, 1)]), rounds)


@pytest.mark.parametrize("phrase", ["Bye: {}", "{} (bye)", "{} sits out", "{} has the day off."])
def test_who_sits_out(phrase):
    text = "\n".join(
        fixtures(f"Round {n}", "{0} v {1}", [games]) + "\n" + phrase.format(RESTING[n - 1])
        for n, games in enumerate(FIVE, 1)
    )
    report = assert_reads(text, [[*games, [p]] for games, p in zip(FIVE, RESTING, strict=True)])
    assert report.description == "a round robin of 5 players with byes"
    assert not verified(text.replace(phrase.format("Bo"), phrase.format("Ann"))).valid


def test_byes_need_not_be_listed_but_a_slip_is_no_bye():
    assert_reads(fixtures("Round {n}", "{0} v {1}", FIVE), FIVE)
    assert not verified("Ann v Bo, Cy v Di\nAnn v Cy, Bo v Dii").valid
    assert not verified("Ann v Bo, Cy v Di\nAnn v Cy, Bo v Dii\nAnn v Di, Bo v Cy").valid


@pytest.mark.parametrize("spelling", ["HANA", "hana", "Hana.", "Ha na", "Ｈａｎａ"])
def test_near_miss_names_are_one_player(spelling):
    report = assert_reads(WEEK.replace("Hana", spelling, 1), PEOPLE)
    assert f"took {spelling!r} for 'Hana': they never share a round" in report.notes


def test_spellings_that_share_a_round_are_two_players():
    rounds = named(KIRKMAN_9, ["ann", *NAMES["first names"]])
    assert_reads(SCHEDULE_LAYOUTS["pipes"](rounds), rounds)


def test_a_typo_gets_the_name_that_was_meant():
    assert broken(verified(WEEK.replace("Fatima", "Fatma", 1)))[-1].endswith("did you mean Fatima?")
    assert "did you mean" not in str(broken(verified(WEEK.replace("Fatima", "Zed", 1))))


def test_labels_that_start_again_begin_another_solution():
    second = SCHEDULE_LAYOUTS["pipes"](LEAGUE)
    assert [part.valid for part in verified(f"{WEEK}\n\nThe league\n{second}").parts] == [True] * 2


def test_a_whole_system_on_each_line():
    systems = [named(FANO, order) for order in ("1234567", "2134567", "3214567")]
    text = "\n".join(" ".join(joined("", sorted(b)) for b in blocks) for blocks in systems)
    assert verified(text, "steiner:7").description == "3 solutions, 3 valid, 3 different"
    assert not verified(text[:-4], "steiner:7").valid


def test_blocks_of_any_size_and_strength():
    quadruples = [
        (a + 1, b + 1, c + 1, (a ^ b ^ c) + 1)
        for a in range(8)
        for b in range(a + 1, 8)
        for c in range(b + 1, 8)
        if a ^ b ^ c > c
    ]
    for within, between in ((" ", "\n"), ("", " "), (",", "; ")):
        text = between.join(joined(within, block) for block in quadruples)
        assert assert_reads(text, quadruples).description == "a Steiner system S(3,4,8)"


def test_a_design_in_a_cell_of_a_table():
    rows = [("run", "seconds", "found"), ("3-3-4", 0.5, json.dumps(PEOPLE))]
    assert_reads(as_csv(",")(rows), PEOPLE)


@pytest.mark.parametrize("remark", ["  <- after lunch", " (after lunch)", "  # moved"])
def test_a_remark_after_a_row(remark):
    assert_reads(WEEK.replace("\n", f"{remark}\n", 1), PEOPLE)


def test_a_roster_above_is_skipped_only_if_it_is_the_roster():
    title = f"Draw for {joined(', ', NAMES['first names'][:9])}"
    assert_reads(f"{title}\n{WEEK}", PEOPLE)
    assert "line 1 names players" in refusal(f"{title.replace(', Hana', '')}\n{WEEK}")


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("Extra game with Ann, Bo, Hana", "line 5 names players"),
        ("Extra game for Ann Bo Hana", "line 5 names players"),
        ("Day 5: ask at the desk", "line 5 has a label, but no groups"),
    ],
)
def test_what_may_be_data_gets_no_verdict(last, cause):
    assert cause in refusal(f"{WEEK}\n{last}")


def test_a_round_with_a_ruined_label_is_no_roster():
    text = SCHEDULE_LAYOUTS["square brackets"](PEOPLE).replace("Week 3:", "Week :")
    assert_reads(text, PEOPLE)


def test_a_cut_off_last_round_does_not_vanish():
    for layout in ("pipes", "headings", "parentheses", "seat_records in csv", "python lines"):
        text = SCHEDULE_LAYOUTS[layout](PEOPLE).rstrip()
        start = len(SCHEDULE_LAYOUTS[layout](PEOPLE[:3]).rstrip())
        for end in range(text.index("Ann", start) + 3, len(text) - 3, 7):
            try:
                assert not verified(text[:end]).valid, text[:end]
            except ValueError as error:
                assert "line" in str(error)


def test_pairs_one_above_the_other():
    rounds = round_robin(8)
    sides = (map(" ".join, zip(*(map(str, g) for g in gs), strict=True)) for gs in rounds)
    text = "\n\n".join(map("\n".join, sides))
    assert_reads(text, rounds, "golfers:4-2-7")
    assert "give the sizes with --as" in refusal(text)


def test_a_reading_that_scrambles_the_rounds_gives_no_verdict():
    assert "if line 2 is read as" in refusal(fixtures("Round {n}", "{0} trounces {1}", LEAGUE))


@pytest.mark.parametrize("text", ["c a formula\np cnf 2 1\n1 2 0\n", "s SATISFIABLE\nv 1 -2 0\n"])
def test_dimacs_is_sent_to_decode(text):
    assert "puzzlesat decode" in refusal(text)


@pytest.mark.parametrize("heading", ["Round {}\n", ""])
def test_who_sits_out_may_open_the_round(heading):
    text = "\n\n".join(
        f"{heading.format(n)}{RESTING[n - 1]} sits out\n{fixtures('', '{0} v {1}', [games])}"
        for n, games in enumerate(FIVE, 1)
    )
    assert_reads(text, [[*games, [p]] for games, p in zip(FIVE, RESTING, strict=True)])
    assert "Bo is missing" in broken(verified(text.replace("Bo sits", "Zed sits")))[-1]


def test_a_bye_may_be_on_either_side_of_a_game():
    rounds = named(round_robin(6), ["Ann", "BYE", "Cy", "Di", "Ed", "Flo"])
    text = fixtures("Round {n}", "{0} vs {1}", rounds)
    assert "BYE vs" in text and "vs BYE" in text
    assert_reads(text, rounds)


def test_initials_are_no_list_marks():
    rounds = named(round_robin(4), ["R. Patel", "J. Smith", "A. Smith", "M. Jones"])
    assert_reads(fixtures("Round {n}", "{0} vs. {1}", rounds), rounds)


def test_surnames_first():
    rounds = named(KIRKMAN_9, [", ".join(n.split(" ", 1)[::-1]) for n in NAMES["full names"]])
    assert_reads(fixtures("Session {n}", "Room {g}: {0}; {1}; {2}", rounds), rounds)


def test_whole_rounds_in_another_case():
    first, second, third, fourth = (" | ".join(map(", ".join, groups)) for groups in PEOPLE)
    assert_reads("\n".join([first, second.upper(), third.lower(), fourth]), PEOPLE)


def test_a_table_of_runs_has_a_solution_in_each_row():
    broken_week = [*KIRKMAN_9[:3], KIRKMAN_9[0]]
    runs = [(3, 3, 4, json.dumps(rounds)) for rounds in (KIRKMAN_9, broken_week)]
    text = as_csv(",")([("groups", "size", "weeks", "solution"), *runs, (3, 3, 5, "")])
    assert [part.valid for part in verified(text).parts] == [True, False]


def test_a_long_word_in_a_footer():
    assert_reads(f"{WEEK}\nSee {'x/' * 2000}", PEOPLE)


def test_blocks_in_the_columns_of_a_numbered_matrix():
    rows = enumerate(zip(*sorted(map(sorted, FANO)), strict=True), 1)
    assert_reads("\n".join(f"[{n},]   {joined('   ', row)}" for n, row in rows), FANO)


def test_records_without_their_players():
    rows = [(n, g, "") for n in range(1, 5) for g in (1, 2, 3) for _ in range(3)]
    assert "no column of players" in refusal(as_csv(",")([("Round", "Table", "Name"), *rows]))


def test_variables_and_their_values_are_no_blocks():
    values = ",\n".join(f"x_w{w}_p{p} = {p * w % 3}" for w in range(4) for p in range(9))
    assert "found no rounds" in refusal(f"[{values}]")


def test_a_player_who_keeps_a_seat_in_every_column():
    def columns(rounds):
        seats = [[name for group in groups for name in (*sorted(group), "")] for groups in rounds]
        heads = [f"Round {n + 1}" for n in range(len(rounds))]
        return as_csv(",")([heads, *zip(*seats, strict=True)])

    rounds = [sorted(map(sorted, groups)) for groups in named(round_robin(6), NAMES["first names"])]
    assert_reads(columns(rounds), rounds)
    assert_reads(columns(rounds[:2]), rounds[:2])
    assert not verified(columns([[("Xi", "Yu"), *groups] for groups in rounds])).valid


def test_months_that_are_names_in_a_numbered_list():
    rounds = named(round_robin(4), ["June", "Jan", "May", "Di"])
    lines = (f"{n}. {' | '.join(map(', '.join, groups))}" for n, groups in enumerate(rounds, 1))
    assert_reads("\n".join(lines), rounds)


def test_rounds_under_a_date_or_side_by_side():
    stacked = [row for n, gs in enumerate(PEOPLE, 1) for row in ([f"Round {n}", "", ""], *gs)]
    assert_reads(as_csv(",")([["Updated", "2024-04-02", ""], *stacked]), PEOPLE)
    heads = [cell for n in range(1, 5) for cell in (f"Round {n}", "", "", "")]
    rows = [[p for group in row for p in (*group, "")] for row in zip(*KIRKMAN_9, strict=True)]
    assert_reads(as_csv(",")([heads, *rows]), KIRKMAN_9)


def test_a_typo_in_an_event_gets_the_name_that_was_meant():
    names = NAMES["first names"][:9]
    report = verified(WEEK.replace("Fatima", "Fatma", 1), "event:9", size=3, names=names)
    assert broken(report)[0].endswith("not on the roster; did you mean Fatima?")


@pytest.mark.parametrize("names", [CLUBS[:2] + CLUBS[3:4] + ["Ely"], [f"Team {n}" for n in "1234"]])
@pytest.mark.parametrize(
    ("played", "to_come"),
    [
        ("Sat {day} Sep 15:00 {0} {s}-{t} {1}", "Sat {day} Sep 15:00 {0} v {1}"),
        ("Round {n}: {0} {s}-{t} {1}", "Round {n}: {0} v {1} - postponed"),
        ("{n},{0},{s}-{t},{1}", "{n},{0},v,{1}"),
    ],
)
def test_results_beside_games_to_come(names, played, to_come):
    def season(rounds):
        first, second = (fixtures("", line, rounds).split("\n") for line in (played, to_come))
        return "\n".join(first[:3] + second[3:])

    rounds = named(round_robin(4), names)
    assert_reads(season(rounds), rounds)
    assert not verified(season([*rounds[:2], rounds[0]])).valid
    cut = season(rounds).rsplit("\n", 1)[0][:-4]
    with suppress(InputError):
        assert not verified(cut).valid


@pytest.mark.parametrize("digits", ["0123456789abc", "123456789ABCD"])
@pytest.mark.parametrize("form", ["{} {} {} {}", "{{{}, {}, {}, {}}}", "{},{},{},{}"])
def test_letters_that_count_on_from_nine(digits, form):
    blocks = sorted(sorted(digits[(n + d) % 13] for d in (0, 1, 3, 9)) for n in range(13))
    assert_reads("\n".join(form.format(*block) for block in blocks), blocks)
    blocks[0][-1] = digits[-1]
    assert not verified("\n".join(form.format(*block) for block in blocks)).valid


def test_spelt_blocks_are_neither_joining_words_nor_sizes_nor_systems():
    blocks = ["".join(sorted(block)) for block in named(FANO, "abcdefg")]
    assert_reads(" ".join(sorted(blocks)), [[*block] for block in blocks], "steiner:7")
    assert not verified(" ".join(joined("", sorted(block)) for block in FANO) + "\n356").valid
    triples = sorted(joined("", sorted(p - 1 for p in g)) for gs in KIRKMAN_9 for g in gs)
    assert verified("\n".join(triples), "steiner:9").valid


@pytest.mark.parametrize(
    "line", ["{n}．「{0}，{1}」　「{2}，{3}」", "{circled} {0}、{1}；{2}、{3}"]
)
def test_east_asian_list_marks(line):
    rounds = named(round_robin(4), ["张伟", "王芳", "李娜", "刘洋"])
    lines = (line.format(*a, *b, n=n + 1, circled="①②③"[n]) for n, (a, b) in enumerate(rounds))
    assert_reads("\n".join(lines), rounds)


def test_a_second_schedule_of_other_players_is_not_skipped():
    text = "{}1 6\n2 5\n3 2\n\n1 5\n6 4\n2 3\n\n{}Ann Flo\nBo Ed\nCy Di\n\nAnn Ed\nFlo Di\nBo Cy"
    assert "holds other players" in refusal(text.format("", ""))
    assert not verified(text.format("Schedule 1\n", "Schedule 2\n")).valid


def test_rows_in_our_own_form_are_cut_to_size_too():
    text = "Round 1: A, B, C, D\nRound 2: A, C, B, D\nRound 3: A, D, B, C"
    assert verified(text, "golfers:2-2-3").valid


def test_names_below_the_last_ruling_are_read():
    text = "Ann Bo | Cy Di\nAnn Cy | Bo Di\n----------\nAnn Di | Bo Cy\nAnn Cy | Bo Ann"
    assert not verified(text).valid


def test_standings_and_logs_are_no_rows():
    rounds = named(round_robin(4), ["Ann", "Bo", "Cy", "Di"])
    rows = "\n".join(" | ".join(map(" ".join, groups)) for groups in rounds)
    assert_reads(
        f"{rows}\n\nStandings\n1. Ann 9 pts\n2. Bo 6 pts\n3. Cy 3 pts\n4. Di 0 pts", rounds
    )
    log = "2025-03-01 10:00:01 INFO starting\n2025-03-01 10:00:04 INFO found\n"
    assert_reads(log + rows.replace("\n", "\n\n").replace(" | ", "\n"), rounds)
    seats = (f"{n} {g} {p}" for n, gs in enumerate(KIRKMAN_9) for g in range(3) for p in gs[g])
    text = "\n".join(["best cost 14", *seats, "", "wall time: 0.01 s"])
    assert_reads(text, KIRKMAN_9, fields="round,group,player")


def test_a_tab_within_every_name_makes_no_two_players():
    rounds = named(
        KIRKMAN_9, [f"{a}nn {b}ee" for a, b in zip("ABCDEFGHI", "LMNPRSTVW", strict=True)]
    )
    rows = (" | ".join(map(", ".join, groups)).replace("nn ", "nn\t") for groups in rounds)
    assert "may have one name" in refusal("\n".join(rows))
