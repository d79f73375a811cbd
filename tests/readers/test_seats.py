"""No player is lost for looking like a head or a mark, sitting out, or keeping a seat."""

import pytest

from readers.checking import assert_reads, broken, refusal, verified
from readers.examples import KIRKMAN_9, named, round_robin
from readers.layouts import as_csv, joined


def under_headings(line, rounds):
    return "\n\n".join(
        "\n".join([f"Round {n}", *map(line, groups)]) for n, groups in enumerate(rounds, 1)
    )


def by_columns(cell, rounds):
    heads = [f"Week {n + 1}" for n in range(len(rounds))]
    return as_csv(",")([heads, *zip(*(map(cell, groups) for groups in rounds), strict=True)])


def by_rows(cell, rounds):
    heads = [f"Group {n + 1}" for n in range(len(rounds[0]))]
    rows = [[n, *map(cell, groups)] for n, groups in enumerate(rounds, 1)]
    return as_csv(",")([["Round", *heads], *rows])


def game(group):
    return " vs ".join(group) if group[1:] else f"Bye: {group[0]}"


PLAIN_WAYS = {
    "commas": lambda rounds: under_headings(", ".join, rounds),
    "cells": lambda rounds: under_headings(",".join, rounds),
    "games": lambda rounds: under_headings(game, rounds),
    "lists": lambda rounds: under_headings(lambda group: f"- [{', '.join(group)}]", rounds),
    "columns": lambda rounds: by_columns(game, rounds),
    "slashes": lambda rounds: by_rows(" / ".join, rounds),
    "hyphens": lambda rounds: "\n".join(
        f"R{n}: {', '.join(map('-'.join, groups))}" for n, groups in enumerate(rounds, 1)
    ),
    "records": lambda rounds: as_csv(",")(
        [["Round", "Table", "Team 1", "Team 2"]]
        + [[n, g, *group] for n, gs in enumerate(rounds, 1) for g, group in enumerate(gs, 1)]
    ),
}


@pytest.mark.parametrize("way", PLAIN_WAYS)
def test_names_that_are_like_heads_or_marks(way):
    write, pairs = PLAIN_WAYS[way], [sorted(map(sorted, groups)) for groups in round_robin(6)]
    for names in ([f"Team {n}" for n in range(1, 7)], "AVBCDE", [f"{x}a {x}o" for x in "KLMNPR"]):
        rounds = named(pairs, names)
        assert_reads(write(rounds), rounds)
        stuck = named([[(1, 2), (3, 4), (5, 6)], [(1, 2), (3, 5), (4, 6)]], names)
        assert not verified(write(stuck)).valid
        odd = [[[p for p in group if p != names[5]] for group in groups] for groups in rounds]
        if way != "records":
            assert_reads(write(odd), odd)


@pytest.mark.parametrize("line", ["{}, {}, {} and {}", "{}, {} vs {}, {}"])
def test_players_who_never_change_seats(line):
    rounds = [[[4 * k + (g + k * r) % 4 + 1 for k in range(4)] for g in range(4)] for r in (0, 1)]
    rounds = named(rounds, [f"{name}{end}" for name in ("Al", "Bo", "Jo", "Li") for end in "anst"])
    assert_reads(under_headings(lambda group: line.format(*group), rounds), rounds)


def test_a_markdown_table_with_a_seat_in_each_cell():
    head = "| Round | Group 1 | | Group 2 | |\n|---|---|---|---|---|\n"
    rows = "| 1 | 1 | 2 | 3 | 4 |\n| 2 | 1 | 3 | 2 | 4 |\n| 3 | 1 | {} | 3 | {} |"
    assert verified(head + rows.format(4, 2)).valid
    assert not verified(head + rows.format(2, 4)).valid


def test_a_hyphen_within_a_name_and_between_players():
    rounds = named(round_robin(6), ["Ann", "Jean-Luc", "Cy", "Di", "Ed", "Flo"])
    text = PLAIN_WAYS["hyphens"](rounds)
    assert "may have one name, Jean Luc," in refusal(text)
    assert_reads(text.replace("Jean-Luc", '"Jean-Luc"'), rounds)


def test_codes_that_count_up_in_the_first_seat():
    rounds = [sorted(map(sorted, groups)) for groups in KIRKMAN_9[1:]]
    rounds = named(rounds, [letter + digit for letter in "ABC" for digit in "123"])
    assert_reads(under_headings(", ".join, rounds), rounds)
    text = under_headings(", ".join, rounds).rpartition(",")[0]
    assert "is missing from Round 3" in broken(verified(text))[0]


def test_a_semicolon_at_the_end_of_each_record():
    rows = [(n, g, *group) for n, gs in enumerate(KIRKMAN_9, 1) for g, group in enumerate(gs, 1)]
    rows.insert(0, ("Round", "Table", "Player 1", "Player 2", "Player 3"))
    assert_reads("".join(joined(",", row) + ";\n" for row in rows), KIRKMAN_9)


def test_the_first_player_is_no_label_for_missing_a_round():
    text = "Ann Bo | Cy Di | Ed Flo\nEd | Cy Bo | Flo Di\nAnn Di | Cy Flo | Ed Bo"
    assert broken(verified(text)) == ["missing-player: Ann is missing from round 2"]


def test_a_line_too_wide_for_a_header():
    text = " ".join(["Player", "Round"] * 80) + "\n" + " ".join(["x"] * 144)
    assert "found no rounds" in refusal(text)
