"""Exit 1 is for broken rules. What is uncertain is refused, with a line and a way past it."""

import json
import random
import re
import textwrap
from contextlib import suppress
from itertools import chain

import pytest

from puzzlesat import InputError
from puzzlesat.formats.readers import read_design
from puzzlesat.formats.readers.entries import Entry
from puzzlesat.formats.readers.gate import Gate
from puzzlesat.formats.readers.ledger import Ledger
from puzzlesat.formats.readers.reading import Hints, Reading
from puzzlesat.problems.specs import parse_problem
from readers.checking import assert_reads, broken, held, refusal, saved, verified
from readers.examples import (
    FANO,
    KIRKMAN_9,
    KIRKMAN_15,
    NAMES,
    STEINER_13,
    named,
    round_robin,
    unordered,
)
from readers.layouts import SCHEDULE_LAYOUTS, as_csv, bare, fits, joined, seats

PEOPLE = named(KIRKMAN_9, NAMES["first names"])
WEEK = SCHEDULE_LAYOUTS["pipes"](PEOPLE)


def offered_lines(text, problem=None, **options):
    return re.search(r"--lines ([\d,-]+)", refusal(text, problem, **options))[1]


def assert_reads_or_offers_lines(text, design):
    try:
        assert_reads(text, design)
    except InputError:
        assert_reads(text, design, lines=offered_lines(text))


def test_a_line_that_a_layout_never_entered_is_still_judged():
    rounds, ledger = [[("Ann", "Bo"), ("Cy", "Di")], [("Ann", "Cy"), ("Bo", "Di")]], Ledger()
    for line, groups in enumerate(rounds, 1):
        ledger.use(line, groups)
    entry = Entry("Ann Bo | Cy Di\nAnn Cy | Bo Di\nAnn Bo | Cy Di\n\nGood luck")
    seats = dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 2)
    Gate(Reading("rows", "", rounds, ledger), Hints(), entry, seats).check(seats, [slice(None)])
    assert [doubt.lines for doubt in ledger.doubts] == [[3]]
    assert ledger.notes == ["skipped line 5: 'Good luck'"]


@pytest.mark.parametrize("end", ["Thanks, Ann", "Best wishes"])
def test_what_follows_a_quoted_schedule_is_listed(end):
    report = verified(f"> 1 2 | 3 4\n> 1 3 | 2 4\n> 1 4 | 2 3\n{end}")
    assert (report.valid, report.notes[-1]) == (True, f"skipped line 4: {end!r}")


@pytest.mark.parametrize("word", ["NA", "None", "nan", "N/A", "nil"])
@pytest.mark.parametrize("layout", ["pipes", "seat_records in csv", "player_rows in tabs", "json"])
def test_a_word_for_nobody_is_a_player_if_it_sits_like_one(word, layout):
    rounds = named(KIRKMAN_9, ["Ann", word, *NAMES["first names"][2:]])
    assert_reads(SCHEDULE_LAYOUTS[layout](rounds), rounds)
    pairs = named(
        [[(2, 1), (3, 4), (5, 6)], [(1, 2), (3, 5), (4, 6)], [(1, 3), (2, 6), (4, 5)]],
        [word, *NAMES["first names"]],
    )
    assert broken(verified(SCHEDULE_LAYOUTS[layout](pairs)))[0].startswith("repeated-pair")


def test_padding_is_an_empty_seat_and_is_listed():
    rounds = [[(1, 2, 3), (4, 5), (6, 7)], [(1, 4, 6), (2, 5), (3, 7)]]
    rows = [(n, *group, "NA")[:4] for n, groups in enumerate(rounds, 1) for group in groups]
    report = assert_reads(as_csv(",")([("Round", "P1", "P2", "P3"), *rows]), rounds)
    assert "took 'NA' for an empty seat" in report.notes
    padded = [[[*group, None][:3] for group in groups] for groups in rounds]
    assert_reads(str(padded), rounds)
    for null in ("null", "~"):
        lines = (f"- {json.dumps(groups).replace('null', null)}" for groups in padded)
        assert_reads("---\n" + "\n".join(lines), rounds)


def test_what_may_be_padding_or_a_player_is_settled_by_the_headcount():
    text = "Ann, Bo, Cy | Di, Ed, Flo | Gus, Hal, NA\nAnn, Di, Gus | Bo, Ed, Hal | Cy, Flo, NA\n"
    text += "Ann, Ed, NA | Bo, Flo, Gus | Cy, Di, Hal\nAnn, Flo, Hal | Bo, Di, NA | Cy, Ed, Gus"
    assert verified(text).valid
    text = "Ann, Bo | Cy, Di | Ed, NA\nAnn, Cy | Bo, Di | Ed, NA"
    assert "line 1 has a player or an empty seat" in refusal(text)
    assert not verified(text, "golfers:3-2-2").valid


@pytest.mark.parametrize("settings", ["Guests: 9\nSeed: 4", "n = 9, k = 3\ntries: 7, 2", "9\n3\n4"])
@pytest.mark.parametrize("layout", ["pipes", "parentheses", "a group a line", "dashes"])
def test_settings_are_no_round(settings, layout):
    assert_reads_or_offers_lines(f"{settings}\n\n{SCHEDULE_LAYOUTS[layout](KIRKMAN_9)}", KIRKMAN_9)


def test_a_player_who_is_taken_for_a_label_is_not_called_missing():
    rounds = named(KIRKMAN_9, ["Ann", "Bo", "Cy", "Dia", "Ed", "Flo", "Gus", "Hal", "Ivy"])
    assert "line 4 has 'Dia' in no seat" in refusal(SCHEDULE_LAYOUTS["bold headings"](rounds))


@pytest.mark.parametrize("footer", ["1 2", "Repeats: 0, 1, 2"])
@pytest.mark.parametrize("layout", ["bold headings", "python lines", "unknown words"])
def test_a_footer_is_no_further_group(footer, layout):
    assert_reads_or_offers_lines(f"{SCHEDULE_LAYOUTS[layout](KIRKMAN_9)}\n{footer}", KIRKMAN_9)


def test_a_typo_in_the_player_who_comes_first_in_each_round():
    assert broken(verified(WEEK.replace("Ann", "Anne", 1)))[-1].endswith("did you mean Ann?")


@pytest.mark.parametrize("first", ["3 7 1", "seed 5 3"])
def test_a_line_above_a_whole_system_may_be_no_block(first):
    text = "\n".join([first, *(joined(" ", block) for block in FANO)])
    assert_reads(text, FANO, lines=offered_lines(text, "steiner:7"))


def test_a_round_in_a_comment_within_brackets_or_yaml():
    text = "[[[1,2],[3,4]],\n# [[1,2],[3,4]],\n [[1,3],[2,4]]]"
    assert "line 2 is a comment that reads like a row" in refusal(text)
    text = "---\n- [[1, 2], [3, 4]]\n# - [[1, 2], [3, 4]]\n- [[1, 3], [2, 4]]"
    assert "line 3 is a comment that reads like a row" in refusal(text)


def test_a_word_at_the_end_of_every_row_is_no_player():
    text = "".join(f"{row}, checked\n" for row in WEEK.split("\n"))
    assert "line 1 ends in 'checked'" in refusal(text)


def test_a_repeated_heading_is_refused_and_a_pattern_gathers_its_groups():
    rounds = named(round_robin(6), NAMES["first names"])
    lines = SCHEDULE_LAYOUTS["spaced dashes"](rounds).split("\n")
    text = "\n".join([*lines[:4], *lines[5:], "", "Matchday 1", lines[4]])
    assert "is under 'Matchday 1' again" in refusal(text)
    assert_reads(text, rounds, pattern=r"day (?P<round>\d)|(?P<player>\w+) - (?P<player2>\w+)")


def wrapped(rounds, width, label, indent):
    rows = (
        label.format(n) + " | ".join(joined(", ", group) for group in groups)
        for n, groups in enumerate(rounds, 1)
    )
    return "\n".join(textwrap.fill(row, width, subsequent_indent=indent) for row in rows)


@pytest.mark.parametrize("roster", ["numbers", "first names", "full names"])
@pytest.mark.parametrize(
    ("label", "indent"), [("Day {}: ", ""), ("", "  "), ("", ""), ("{}. ", "")]
)
def test_wrapped_rows_are_read_rightly_or_refused(roster, label, indent):
    rounds, refused = named(KIRKMAN_15, NAMES[roster]), 0
    for width in range(26, 80, 6):
        try:
            report = verified(wrapped(rounds, width, label, indent))
            assert report.valid and held(report) in map(unordered, (rounds, [*chain(*rounds)]))
        except InputError:
            refused += 1
    assert refused


def test_a_pattern_reads_wrapped_rows():
    rounds = named(KIRKMAN_15, NAMES["first names"])
    pattern = r"Day (?P<round>\d):|(?P<player>\w+(?:,\s+\w+)+)"
    assert_reads(wrapped(rounds, 40, "Day {}: ", ""), rounds, pattern=pattern)


@pytest.mark.parametrize("label", ["Day {}: ", ""])
def test_given_refuses_wrapped_rows(label):
    text = wrapped(KIRKMAN_15[:2], 30, label, "")
    with saved(text) as path, pytest.raises(InputError, match=r"line \d may"):
        read_design(path, problem=parse_problem("kirkman:15"))


def slipped(rounds, slip, chance):
    rounds = [list(map(list, groups)) for groups in rounds]
    one, other = chance.sample(chance.choice(rounds), 2)
    seat = chance.randrange(len(one))
    if slip == "swapped":
        one[seat], other[0] = other[0], one[seat]
    else:
        typo = 77 if isinstance(one[seat], int) else f"{one[seat]}x"
        one[seat] = other[0] if slip == "doubled" else typo
    return rounds


@pytest.mark.sweep
@pytest.mark.parametrize("layout", [name for name in SCHEDULE_LAYOUTS if "player_" not in name])
def test_a_slip_is_a_broken_rule(layout):
    chance = random.Random(layout)
    for slip in ("swapped", "doubled", "mistyped"):
        names = NAMES[chance.choice(["numbers", "first names", "full names"])]
        if fits(layout, names):
            rounds = slipped(named(KIRKMAN_15, names), slip, chance)
            report = verified(SCHEDULE_LAYOUTS[layout](rounds))
            assert (report.valid, held(report)) == (False, unordered(rounds))


@pytest.mark.parametrize("layout", ["pipes", "paragraphs", "group_records in csv"])
def test_regular_designs_of_other_kinds_pass_the_gate(layout):
    twice = [*KIRKMAN_9, *KIRKMAN_9[::-1]]
    partial = [[g for g in groups if 15 not in g] for groups in KIRKMAN_15]
    mixed = [[[p for p in g if p < 14] for g in groups] for groups in KIRKMAN_15[1:4]]
    for rounds in (twice, partial, mixed):
        report = verified(SCHEDULE_LAYOUTS[layout](rounds))
        assert held(report) == unordered(rounds)


@pytest.mark.parametrize("points", ["0123456789ABCDE", "1234567abcdefgh", ["inf", *range(14)]])
@pytest.mark.parametrize(
    ("within", "form", "between"),
    [
        (" ", "{}", "\n"),
        ("", "{}", "\n"),
        ("", "{}", " "),
        (",", "{{{}}}", ", "),
        (" ", "{}", " | "),
    ],
)
def test_points_that_mix_digits_and_letters(points, within, form, between):
    within = within or " " * isinstance(points, list)
    for blocks in (STEINER_13, sorted(map(sorted, STEINER_13))):
        system = named(blocks, points)
        lines = [form.format(joined(within, block)) for block in system]
        separator = "\n" if within == between else between
        assert_reads(separator.join(lines), system)
        assert not verified(separator.join([*lines[:9], lines[0], *lines[10:]])).valid


def test_letters_that_keep_their_places_are_no_points():
    lines = (
        "\n".join(
            [f"Round {n}", *(f"{g}  {joined(' ', ps)}" for g, ps in zip("ABC", gs, strict=True))]
        )
        for n, gs in enumerate(KIRKMAN_9, 1)
    )
    assert_reads("\n".join(lines), KIRKMAN_9)


@pytest.mark.parametrize("key", ["autGroup", "autSubgroup"])
def test_the_group_of_a_gap_record_is_no_part_of_it(key):
    def record(blocks):
        group = "Group( [ ( 1, 2, 3, 4, 5, 6, 7), \n (2,3,5)(4,7,6) ] )"
        fields = f"{key} := \n {group},\n blocks := {bare(blocks)},\n isBlockDesign := true"
        return f"rec( {fields}, v := 7 )"

    assert_reads(record(FANO), FANO)
    assert not verified(record([*FANO[1:], (1, 2, 3)])).valid
    other = named(FANO, [2, 1, 3, 4, 5, 6, 7])
    assert verified(f"[ {record(FANO)}, {record(other)} ]").description.startswith("2 solutions")


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
@pytest.mark.parametrize("roster", ["numbers", "first names"])
@pytest.mark.parametrize("players", [7, 8])
def test_records_without_a_header_may_have_unequal_groups(delimiter, roster, players):
    rounds = [[[p for p in g if p <= players] for g in gs] for gs in KIRKMAN_9[1:]]
    rounds = named(rounds, NAMES[roster])
    rows = [(n, g, *ps) for n, gs in enumerate(rounds, 1) for g, ps in enumerate(gs, 1)]
    assert_reads(as_csv(delimiter)(rows), rounds)


@pytest.mark.parametrize(
    "label", ["table {:2} guests:", "Group {} members:", "Court {:3} players :"]
)
def test_a_word_after_a_groups_number_is_part_of_its_label(label):
    for rounds in (KIRKMAN_9, PEOPLE):
        lines = []
        for n, groups in enumerate(rounds, 1):
            lines += [f"Session {n:2}"]
            lines += [f"{label.format(g)}   {joined('   ', ps)}" for g, ps in enumerate(groups, 1)]
        assert_reads("\n".join(lines), rounds)


def test_records_in_yaml_or_amid_text_leave_no_line_over():
    records = [{"round": r, "group": g, "player": p} for r, g, p in seats(PEOPLE)]
    as_yaml = "\n".join("- " + "\n  ".join(f"{k}: {v}" for k, v in r.items()) for r in records)
    assert assert_reads(as_yaml, PEOPLE).notes[1:] == ()
    report = assert_reads(f"Draw\n{json.dumps(records, indent=1)}\nBye", PEOPLE)
    assert report.notes[1:] == ("skipped line 1: 'Draw'", "skipped line 184: 'Bye'")


def test_players_that_are_objects():
    rounds = named(round_robin(4), NAMES["first names"])
    games = [
        {"round": n, "match": g, "player1": {"id": a}, "player2": {"id": b}}
        for n, pairs in enumerate(rounds, 1)
        for g, (a, b) in enumerate(pairs, 1)
    ]
    assert_reads(json.dumps(games), rounds)


JUGS = {"problem": "jugs:3,5", "tap": True}


@pytest.mark.parametrize(
    "step", ["Fill A using B", "Fill A from", "Empty B across towards A", "Fill A (via the other)"]
)
def test_a_move_with_words_left_over_is_not_called_illegal(step):
    with suppress(InputError):
        assert verified(f"Fill B: (0, 5)\n{step}: (3, 2)", **JUGS).valid
    assert verified(f"Fill B: (0, 5)\n{step}: (3, 2)", pattern=r"\(\d, \d\)", **JUGS).valid


@pytest.mark.parametrize(
    "text",
    [
        "Fill B (0, 5)\nPour B carefully into A, as before (3, 1)",
        "(0, 0) -> (0, 5)\n(0, 4) -> (3, 2)",
        "Fill B (0, 5)\nPour A into B (3, 2)",
    ],
)
def test_a_wrong_level_or_move_is_an_illegal_move(text):
    assert broken(verified(text, **JUGS))[0].startswith("illegal-move")


def test_an_amount_is_not_explained_by_another_jug_or_by_the_step():
    text = "Fill B\nPour B into A\nEmpty A by tipping out {} litres"
    assert verified(text.format(3), **JUGS).valid
    assert "line 3 has a 2" in refusal(text.format(2), **JUGS)


@pytest.mark.parametrize(
    "step", ["top up A out of B", "empty B in A", "pour B into A, moving 2 litres"]
)
def test_words_that_may_change_a_move_get_no_verdict(step):
    assert "line 2 " in refusal(f"fill B\n{step}\nempty A", **JUGS)


def test_until_full_is_no_move():
    assert verified("Fill B (0, 5)\nPour from 5l to 3l until full (Rule 7) (3, 2)", **JUGS).valid


@pytest.mark.parametrize("across", [2, 3])
def test_rounds_that_are_wrapped_between_groups_are_still_checked(across):
    def text(rounds):
        lines = (gs[at : at + across] for gs in rounds for at in range(0, 5, across))
        return "\n".join(" | ".join(joined(" ", group) for group in line) for line in lines)

    assert_reads(text(KIRKMAN_15), KIRKMAN_15)
    rounds = list(map(list, KIRKMAN_15))
    rounds[0][4], rounds[1][4] = rounds[1][4], rounds[0][4]
    assert "invalid as 7 rounds" in refusal(text(rounds))
    assert not verified(text(rounds), "kirkman:15").valid
    assert verified(text(rounds), layout="blocks").valid


@pytest.mark.parametrize("within", [",&nbsp;", " &amp; ", "&#32;"])
def test_an_entity_of_html_ends_no_group(within):
    text = "\n".join(" | ".join(joined(within, group) for group in groups) for groups in PEOPLE)
    assert_reads(text.replace("é", "&eacute;"), PEOPLE)


@pytest.mark.parametrize("stray", [";", " |"])
def test_a_stray_separator_hides_no_meeting(stray):
    text = f"1 2 3 | 4 5 6 | 7 8 9\n1 4 7 | 2 5 8 | 3 6 9\n1{stray} 5 9 | 2 6 7 | 3 4 8"
    assert "line 3 may have one group in two parts" in refusal(text)


@pytest.mark.parametrize("remark", ["({})", "and also {}", "({} was late)"])
def test_a_player_who_is_named_beside_a_row_is_listed(remark):
    lines = WEEK.split("\n")
    lines[2] += " " + remark.format("Ann")
    assert "skipped 'Ann' on line 3" in verified("\n".join(lines)).notes
    assert "skipped '(1)' on line 2" in verified("1,2 | 3,4\n1,3 | 2,4 (1)\n1,4 | 2,3").notes


def test_a_step_in_a_comment_is_listed():
    report = verified("Fill B (0, 5)\n# Fill A (3, 5)\nPour B into A (3, 2)", **JUGS)
    assert report.notes[-1] == "skipped the comment on line 2: 'Fill A (3, 5)'"


def test_rounds_whose_numbers_were_not_understood_do_not_pass_for_blocks():
    rounds = list(map(list, PEOPLE))
    rounds[0][2], rounds[1][2] = rounds[1][2], rounds[0][2]
    rows = (
        f"{n if g == 1 else ' '}    {g}     {joined(' ', group)}"
        for n, groups in enumerate(rounds, 1)
        for g, group in enumerate(groups, 1)
    )
    assert "--layout rows" in refusal("\n".join(["Week Group Players", *rows]))


def test_a_figure_beside_a_system_is_no_block_of_one():
    systems = (FANO, named(FANO, [2, 1, 3, 4, 5, 6, 7]))
    text = "\n".join(f"{json.dumps(blocks)}, 0.{n}" for n, blocks in enumerate(systems))
    assert "has a block of one" in refusal(text)


def test_a_cost_after_each_move_needs_a_pattern():
    text = "fill B (1)\npour B A (1)\nempty A (1)"
    assert "line 2 has a 1" in refusal(text, **JUGS)
    assert verified(text, pattern=r"^[^(\n]+", **JUGS).valid
