"""Designs of any index, GDDs, frames, coverings and packings, from plain files and from our own."""

import json
from itertools import combinations

import pytest

import puzzlesat
from puzzlesat.formats.readers import read_design
from puzzlesat.problems.specs import parse_problem
from readers.checking import assert_reads, refusal, saved, verified
from readers.examples import FANO, KIRKMAN_9, NAMES, named, round_robin, unordered
from readers.layouts import joined
from support import content

FOURS = [
    [(1, 2, 3, 4), (5, 6, 7, 8)],
    *([(a, 5 + (a + r) % 4) for a in (1, 2, 3, 4)] for r in range(4)),
]
BLOCKS = {
    "design:2-7-3-2": FANO * 2,
    "design:2-5-4-3": list(combinations(range(1, 6), 4)),
    "design:2-7-2,6-1": [(1, 2, 3, 4, 5, 6), *((n, 7) for n in range(1, 7))],
    "gdd:3-2^3": [(1, 3, 5), (1, 4, 6), (2, 3, 6), (2, 4, 5)],
    "covering:8-6-2": [(1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 7, 8), (1, 2, 5, 6, 7, 8)],
    "packing:11-3-2": [(1, 2, 3), (4, 5, 6), (7, 8, 9)],
}
ROUNDS = {
    "design:2-9-3-2": KIRKMAN_9 * 2,
    "design:2-8-2,4-1": FOURS,
    "frame:2-1^5": [[pair for pair in pairs if 6 not in pair] for pairs in round_robin(6)],
}


def assert_verified_and_given(text, design, problem):
    assert_reads(text, design, problem)
    with saved(text) as path:
        assert unordered(content(read_design(path, problem=problem))) == unordered(design)


@pytest.mark.parametrize("roster", ["numbers", "first names"])
@pytest.mark.parametrize("spec", BLOCKS)
def test_blocks(spec, roster):
    blocks = named(BLOCKS[spec], NAMES[roster])
    for text in ("\n".join(joined(", ", block) for block in blocks), json.dumps(blocks)):
        assert_verified_and_given(text, blocks, parse_problem(spec))


@pytest.mark.parametrize(("within", "between"), [(" | ", "\n"), ("\n", "\n\n")])
@pytest.mark.parametrize("spec", ROUNDS)
def test_rounds(spec, within, between):
    text = between.join(within.join(joined(" ", g) for g in groups) for groups in ROUNDS[spec])
    problem = parse_problem(spec, resolvable=spec.startswith("design"))
    assert_verified_and_given(text, ROUNDS[spec], problem)


@pytest.mark.parametrize("format", ["text", "json", "base"])
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("design:2-4-2-2 --resolvable", "a resolvable 2-(4,2,2) design with 12 blocks of 2"),
        ("frame:3-2^4", "a 3-frame of type 2^4"),
        ("covering:5-4-2 --blocks 3", "a (5,4,2) covering with 3 blocks of 4"),
    ],
)
def test_our_own_output_names_its_problem(run_forked, words, name, format):
    text = run_forked("solve", *words.split(), "--format", format, "--jobs", "1").stdout
    with saved(text) as path:
        report = puzzlesat.verify(path, compare=path)
    assert (report.valid, report.description, report.isomorphic) == (True, name, True)


def test_a_higher_index_needs_its_spec():
    report = verified("\n".join(joined(" ", block) for block in FANO * 2))
    assert (report.valid, report.notes[0].split("--as ")[1]) == (False, "design:2-7-3-2")


@pytest.mark.parametrize("option", [{"resolvable": True}, {"simple": True}, {"blocks": 7}])
def test_an_option_of_designs_asks_for_a_design(option):
    message = refusal(json.dumps(FANO), **option)
    assert "--as design:" in message or "--as covering:" in message


def test_a_very_large_group_can_be_printed():
    assert len(repr(puzzlesat.Report(None, (), "", automorphisms=10**5000))) > 5000
