"""Every layout round-trips, and no change to one player goes unnoticed."""

from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzlesat import InputError
from readers.checking import assert_reads, held, is_never_valid, refusal, verified
from readers.examples import (
    FANO,
    KIRKMAN_9,
    KIRKMAN_15,
    NAMES,
    STEINER_13,
    SYLVESTER_9,
    affine_plane,
    named,
    round_robin,
    unordered,
)
from readers.layouts import BLOCK_LAYOUTS, SCHEDULE_LAYOUTS, WEEK_LAYOUTS, fits

UNEQUAL = [[[p for p in group if p != 15] for group in groups] for groups in KIRKMAN_15[:5]]
SCHEDULES = [KIRKMAN_9, KIRKMAN_15, round_robin(8), affine_plane(5)[:3], UNEQUAL]
layout_names = st.sampled_from(list(SCHEDULE_LAYOUTS))
rosters = st.sampled_from(list(NAMES.values()))


@st.composite
def shuffled_schedules(draw):
    rounds = draw(st.sampled_from(SCHEDULES))
    count = sum(map(len, rounds[0]))
    return named(draw(st.permutations(rounds)), draw(st.permutations(draw(rosters)[:count])))


def players_in(rounds):
    return sorted({player for groups in rounds for group in groups for player in group})


@pytest.mark.parametrize("layout", SCHEDULE_LAYOUTS)
@pytest.mark.sweep
def test_schedules_round_trip(layout):
    cases = [(KIRKMAN_15, "letters"), (round_robin(6), "from zero"), (KIRKMAN_9, "full names")]
    for rounds, roster in cases:
        if fits(layout, NAMES[roster]):
            schedule = named(rounds, NAMES[roster])
            assert_reads(SCHEDULE_LAYOUTS[layout](schedule), schedule)


@pytest.mark.parametrize("layout", BLOCK_LAYOUTS)
def test_triple_systems_round_trip(layout):
    for roster in ("numbers", "other scripts"):
        for blocks in (FANO, sorted(map(sorted, FANO)), STEINER_13):
            system = named(blocks, NAMES[roster])
            report = assert_reads(BLOCK_LAYOUTS[layout](system), system)
            assert report.description.startswith("a Steiner triple system")


@pytest.mark.parametrize("layout", WEEK_LAYOUTS)
def test_large_sets_round_trip(layout):
    for roster in ("numbers", "first names"):
        weeks = named(SYLVESTER_9, NAMES[roster])
        assert_reads(WEEK_LAYOUTS[layout](weeks), weeks, "sylvester:9")


@settings(max_examples=70)
@given(layout_names, shuffled_schedules())
def test_any_schedule_round_trips_in_any_layout(layout, rounds):
    assume(fits(layout, players_in(rounds)))
    assert_reads(SCHEDULE_LAYOUTS[layout](rounds), rounds)


@settings(max_examples=70)
@given(layout_names, shuffled_schedules(), st.data())
def test_one_changed_player_is_reported_as_a_broken_rule(layout, rounds, data):
    players = players_in(rounds)
    assume(fits(layout, players))
    group = data.draw(st.sampled_from([group for groups in rounds for group in groups]))
    seat = data.draw(st.integers(0, len(group) - 1))
    lost = group[seat]
    group[seat] = data.draw(st.sampled_from([player for player in players if player != lost]))
    report = verified(SCHEDULE_LAYOUTS[layout](rounds))
    assert any(v.message.startswith(f"{lost} is missing") for v in report.violations)


@given(st.sampled_from(list(BLOCK_LAYOUTS)), st.integers(0, 25), st.integers(1, 13))
def test_one_changed_point_breaks_a_triple_system(layout, index, point):
    blocks = list(map(list, STEINER_13))
    assume(blocks[index][0] != point)
    blocks[index][0] = point
    report = verified(BLOCK_LAYOUTS[layout](blocks))
    assert not report.valid
    assert held(report) == unordered(blocks)


@pytest.mark.parametrize(
    "layout",
    [
        "json",
        "python tuples",
        "round_rows in markdown",
        pytest.param("dashes", marks=pytest.mark.slow),
        pytest.param("commas and spaces", marks=pytest.mark.slow),
        pytest.param("spaced dashes", marks=pytest.mark.slow),
        pytest.param("indented", marks=pytest.mark.slow),
        pytest.param("round_columns in csv", marks=pytest.mark.slow),
        "seat_records in tabs",
        "player_rows in csv",
    ],
)
def test_files_too_long_to_try_in_every_way(layout):
    rounds = round_robin(160)
    assert_reads(SCHEDULE_LAYOUTS[layout](rounds), rounds)


def test_three_digits_in_the_label_of_a_group():
    rounds = round_robin(202)[:4]
    assert_reads(SCHEDULE_LAYOUTS["inline labels"](rounds), rounds)


def test_a_flaw_deep_in_a_long_file_is_found():
    rounds = round_robin(160)
    rounds[150][40] = (rounds[150][40][0], 999)
    report = verified(SCHEDULE_LAYOUTS["spaced dashes"](rounds))
    assert held(report) == unordered(rounds)
    assert "999 is only in Matchday 151" in report.violations[-1].message


@pytest.mark.slow
@settings(max_examples=500)
@given(layout_names, shuffled_schedules(), st.data())
def test_many_more_schedules_and_changed_players(layout, rounds, data):
    test_any_schedule_round_trips_in_any_layout.hypothesis.inner_test(layout, rounds)
    test_one_changed_player_is_reported_as_a_broken_rule.hypothesis.inner_test(layout, rounds, data)


def test_a_long_file_with_two_labels_on_each_line():
    rounds = round_robin(70)
    lines = (
        f"Round {r}, Group {g}: {one} {other}"
        for r, groups in enumerate(rounds, 1)
        for g, (one, other) in enumerate(groups, 1)
    )
    assert_reads("\n".join(lines), rounds)


SPLINTERS = [*"[](){},;:|\n\t \"'-#=.<>&\\/*019²", "", "Round 1", "null", "..", "<td>", "player"]


@settings(max_examples=100)
@given(
    layout_names,
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 30), st.sampled_from(SPLINTERS))),
    st.sampled_from(
        [
            {},
            {"layout": "columns"},
            {"fields": "round,group,player"},
            {"problem": "kirkman:9"},
            {"problem": "jugs:8,5,3"},
        ]
    ),
)
def test_a_mangled_file_gets_a_report_or_one_line(layout, edits, options):
    text = SCHEDULE_LAYOUTS[layout](named(KIRKMAN_9, NAMES["letters"]))
    for at, length, splinter in edits:
        text = text[:at] + splinter + text[at + length :]
    try:
        assert verified(text, **options).read_as
    except InputError as error:
        assert "\n" not in str(error)


@given(st.one_of(st.binary(max_size=19), st.text(max_size=19)))
def test_short_noise_gets_a_report_or_one_line(noise):
    try:
        assert verified(noise).read_as
    except InputError as error:
        assert "\n" not in str(error)


@given(st.one_of(st.binary(min_size=20), st.text(min_size=20)))
def test_noise_is_never_a_solution(noise):
    """Shorter noise may be one by chance, as "AB CD" is."""
    with suppress(InputError):
        assert not verified(noise).valid


@pytest.mark.parametrize(
    "text",
    ["vV", "QNn", "the goal", "red hat", "utf-8-sig", "/bin/sh", "Bí|Ð$", "A=ª", "<A ?B;~C ^D"],
)
def test_a_few_characters_are_no_round(text):
    assert "found no rounds or blocks" in refusal(text)


@pytest.mark.parametrize("text", ["AB CD", "ab cd", "ACB FED", "132 456", "АБВ ГДЕ"])
def test_one_round_may_be_spelt_together(text):
    report = verified(text)
    assert report.valid
    assert ["".join(map(str, group)) for group in report.solution.rounds[0]] == text.split()


@pytest.mark.parametrize("gap", [" ", "    ", "\t"])
@pytest.mark.parametrize("design", [KIRKMAN_9, KIRKMAN_15, round_robin(12)], ids=len)
def test_a_number_in_the_margin_heads_its_round(design, gap):
    def text(rounds):
        return "".join(
            f"{'' if g else r:<{2 * (gap != chr(9))}}{gap}{' '.join(f'{p:<2}' for p in group)}\n"
            for r, groups in enumerate(rounds, 1)
            for g, group in enumerate(groups)
        )

    assert_reads(text(design), design)
    assert not verified(text([*design, design[0]])).valid


@pytest.mark.parametrize("header", ["Round  Home  Away", "Round  P1    P2"])
@pytest.mark.parametrize("names", ["1 2 3 4", "Ann Bob Cy Di"])
def test_the_margin_of_a_table_takes_no_player(header, names):
    a, b, c, d = names.split()
    games = [(1, a, b), ("", c, d), (2, a, c), ("", b, d), (3, a, b), ("", c, d)]
    text = "\n".join([header, *(f"{r:<7}{x:<6}{y}" for r, x, y in games)])
    assert [violation.rule for violation in verified(text).violations] == ["repeated-pair"] * 2


def test_a_row_in_a_latex_preamble_is_not_skipped():
    rows = [
        f"Round {r} & 1, {a} & {b}, {c} \\\\"
        for r, (a, b, c) in enumerate(["234", "324", "423"], 1)
    ]
    preamble = [r"\documentclass{article}", r"\newcommand{\extra}{Round 4 & 1, 2 & 3, 4 \\}"]
    table = [r"\begin{tabular}{lll}", *rows, r"\extra", r"\end{tabular}"]
    assert is_never_valid("\n".join([*preamble, r"\begin{document}", *table, r"\end{document}"]))
