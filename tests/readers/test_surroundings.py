"""What stands above, between and beside the rows: it is no player, and it hides no damage."""

from contextlib import suppress
from itertools import combinations

import pytest

from puzzlesat import InputError
from readers.checking import assert_reads, refusal, verified
from readers.examples import FANO, KIRKMAN_9, KIRKMAN_15, NAMES, named, round_robin
from readers.layouts import joined

PEOPLE = named(KIRKMAN_9, NAMES["first names"])
TEAMS = named(round_robin(6), NAMES["full names"])


def rows(rounds, line="{groups}", within=" ", between=" | "):
    return [
        line.format(n=n, groups=between.join(joined(within, group) for group in groups))
        for n, groups in enumerate(rounds, 1)
    ]


def paragraphs(rounds, heading, line="{group}", within=", "):
    lines = []
    for n, groups in enumerate(rounds, 1):
        lines.append(heading.format(n=n))
        lines += [line.format(n=n, g=g, group=joined(within, x)) for g, x in enumerate(groups, 1)]
    return "\n".join(lines)


def meetings(atom, rounds=KIRKMAN_9):
    return [
        atom.format(a=a, b=b, n=n)
        for n, groups in enumerate(rounds, 1)
        for group in groups
        for a, b in combinations(sorted(group), 2)
    ]


@pytest.mark.parametrize("sizes", ["3 3 4", "3-3-4", "(9, 3, 1)", "9 4"])
@pytest.mark.parametrize(
    "body", ["\n".join(rows(KIRKMAN_9)), paragraphs(KIRKMAN_9, "", within=" ")]
)
def test_a_line_of_sizes_is_skipped(sizes, body):
    report = assert_reads(f"{sizes}\n{body}", KIRKMAN_9)
    assert report.notes[-1] == f"skipped line 1: {sizes!r}"


def test_a_shape_below_an_array_is_skipped():
    array = str([[list(group) for group in groups] for groups in KIRKMAN_9]).replace(",", "")
    report = assert_reads(f"{array}\n(4, 3, 3)\n", KIRKMAN_9)
    assert report.notes[-1] == "skipped line 2: '(4, 3, 3)'"


def test_sizes_above_blocks_and_unbroken_rows():
    blocks = "\n".join(joined(" ", block) for block in FANO)
    assert_reads(f"7 7\n{blocks}", FANO)
    assert "line 1 may be the design's sizes or a group" in refusal(f"7 3 1\n{blocks}")
    assert_reads("\n".join(["3 3 4", *rows(KIRKMAN_9, between=" ")]), KIRKMAN_9, "kirkman:9")


def test_other_numbers_above_a_schedule_get_no_verdict():
    assert "line 1 starts a round of only 3" in refusal("\n".join(["3 5 4", *rows(KIRKMAN_9)]))


@pytest.mark.parametrize("line", ["{groups}", "Day {n}: {groups}"])
def test_words_in_place_of_a_round_get_no_verdict(line):
    lines = rows(KIRKMAN_9, line)
    lines[2] = "lorem ipsum"
    assert "line 3 stands among the rows" in refusal("\n".join(lines))


def test_words_between_rounds_that_count_on_or_after_each_round_are_not():
    lines = rows(KIRKMAN_9, "Day {n}: {groups}")
    assert_reads("\n".join([*lines[:3], "Lunch break", *lines[3:]]), KIRKMAN_9)
    assert_reads("\n".join(rows(KIRKMAN_9, "{groups}\nno conflicts")), KIRKMAN_9)


def test_noise_among_blocks_is_no_block():
    lines = [joined(" ", block) for block in FANO]
    lines[3] = "x#@! ?? q~z"
    assert "line 4 stands among the rows" in refusal("\n".join(lines))


PLAYER_ROWS = "Name,Round 1,Round 2\nAnn,1,1\nBo,1,2\n{}\nDi,2,1\nEd,2,3\nJo,3,2\nKim,3,3"


def test_a_player_without_cells_gets_no_verdict():
    assert "line 4 has only one cell: 'Cy'" in refusal(PLAYER_ROWS.format("Cy"))


@pytest.mark.parametrize("mark", ["#", "%", "//", ">"])
@pytest.mark.parametrize("at", [0, 1, 3])
def test_a_round_in_a_comment_gets_no_verdict(mark, at):
    lines = rows(KIRKMAN_9, "Day {n}: {groups}")
    assert_reads("\n".join([f"{mark} made for 9 golfers in 2 s", *lines]), KIRKMAN_9)
    lines[at] = f"{mark} {lines[at]}"
    assert f"line {at + 1} is a comment that reads like a row" in refusal("\n".join(lines))


def test_a_player_in_a_comment_is_listed():
    assert "skipped line 4: '# Cy,4,4'" in verified(PLAYER_ROWS.format("# Cy,4,4")).notes


def test_csv_that_ends_within_a_quotation_loses_no_round():
    text = "\n".join(rows(KIRKMAN_9, '"{groups}"', ", ", '","'))
    assert not verified(text[:-4] + "\n").valid


@pytest.mark.parametrize(
    "heading",
    [
        "Round {n} (Sat {n} Sep)",
        "Round {n} - Saturday, {n} September 2024",
        "Round {n} (St Andrews)",
        "Day {n}: Old Course",
        "Round {n} (conflicts: 0)",
    ],
)
def test_the_words_of_a_heading_are_no_players(heading):
    assert_reads(paragraphs(PEOPLE, heading), PEOPLE)


@pytest.mark.parametrize(
    ("design", "heading", "line", "within"),
    [
        (PEOPLE, "## Day {n}\n| Group | Members |\n|---|---|", "| {g} | {group} |", ", "),
        (PEOPLE, "Day {n}\nTable,Player 1,Player 2,Player 3", "{g},{group}", ","),
        (TEAMS, "## Round {n}\n| Home | Away |\n|---|---|", "| {group} |", " | "),
        (TEAMS, "Round {n}", "{group}", " 2-1 "),
        (TEAMS, "Round {n}", "{group} (Court {g})", " vs "),
        (PEOPLE, "", "{n},{g},{group}", ","),
    ],
)
def test_heads_scores_and_places_are_no_players(design, heading, line, within):
    assert_reads(paragraphs(design, heading, line, within), design)


def test_numbered_seats_hold_the_players_whatever_stands_beside_them():
    records = paragraphs(PEOPLE, "", "{n},{g},{group},booked", ",")
    assert_reads(f"Round,Table,P1,P2,P3,Status\n{records}", PEOPLE)


def test_a_full_stop_ends_a_line_unless_it_is_part_of_the_name():
    assert_reads("\n".join(rows(PEOPLE, "Day {n}: {groups}.", ", ", "; ")), PEOPLE)
    initialled = named(KIRKMAN_9, [f"{name} B." for name in NAMES["first names"]])
    assert_reads("\n".join(rows(initialled, "Day {n}: {groups}", ", ", "; ")), initialled)


def test_numbers_as_numpy_saves_them():
    lines = [" ".join(f"{p:.18e}" for group in groups for p in group) for groups in KIRKMAN_9]
    assert_reads("\n".join(lines), KIRKMAN_9, "kirkman:9")


@pytest.mark.parametrize("atom", ["meet({a},{b},{n})", "meets({n},{a},{b}) meets({n},{b},{a})"])
def test_groups_follow_from_the_pairs_that_meet(atom):
    atoms = meetings(atom)
    assert_reads(" ".join(atoms), KIRKMAN_9)
    assert "gives a round 13 seats" in refusal(" ".join(atoms[1:]))


def test_atoms_of_seats_come_before_atoms_of_meetings():
    seats = [
        f"plays({player},{n},{g})"
        for n, groups in enumerate(KIRKMAN_9, 1)
        for g, group in enumerate(groups, 1)
        for player in group
    ]
    text = " ".join(meetings("meet({a},{b},{n}) meet({b},{a},{n})") + seats)
    assert_reads(text, KIRKMAN_9, fields="player,round,group")
    assert "pairs" in assert_reads(text, KIRKMAN_9, fields="player,player,round").read_as


def test_a_superscript_is_no_number_of_a_column():
    assert verified("\n".join(["² | 1 | 2", *rows(PEOPLE, within=", ")])).valid


@pytest.mark.parametrize("end", ["See you there, Ann", "Thanks, Ann", "\nBest regards, Ann Lee"])
@pytest.mark.parametrize("rounds", [PEOPLE, TEAMS])
def test_a_signature_is_no_pair(rounds, end):
    lines = [joined(", ", group) for groups in rounds for group in [[], *groups]]
    with suppress(InputError):
        assert_reads("\n".join([*lines, end]), rounds)
    assert_reads("\n".join([*lines, end]), rounds, lines=f"1-{len(lines)}")


@pytest.mark.parametrize("label", ["{n}: {groups}", "{n}. {groups}"])
def test_the_next_number_alone_is_a_round_cut_off(label):
    text = "\n".join([*rows(PEOPLE[:2], label, ", "), "3"])
    assert "line 3 may be a row that is cut off" in refusal(text)


def test_a_first_name_after_a_mark_joins_no_players():
    rounds = named(KIRKMAN_15[:4], NAMES["full names"])
    lines = [x for n, gs in enumerate(rounds, 1) for x in [f"Week {n}", *map(" & ".join, gs)]]
    assert_reads("\n".join(lines), rounds)


def test_pairs_that_meet_again_are_no_names():
    rounds = named(round_robin(4), NAMES["first names"])
    report = verified("\n".join(rows(rounds * 2)))
    assert report.read_as == "6 rounds as rows, 4 players"
    assert {violation.rule for violation in report.violations} == {"repeated-pair"}
