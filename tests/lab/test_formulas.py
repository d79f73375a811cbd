"""Readable and scrambled formulas, and cores."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Solver

import plain_search
import puzzlesat
from puzzlesat import BlockSystem, Jugs, Schedule
from puzzlesat.cnf import cardinality
from support import (
    JUG_ENCODINGS,
    SCHEDULE_ENCODINGS,
    examples,
    listed,
    projected_models,
    write_answer,
)

JUGS = Jugs((4, 3, 1), (2, 2, 0), max_steps=5)


@pytest.mark.parametrize(
    ("problem", "encoding"),
    [
        ("steiner:7", "blocks"),
        *(("golfers:2-3-1", e) for e in SCHEDULE_ENCODINGS),
        *((JUGS, e) for e in JUG_ENCODINGS),
    ],
)
def test_the_text_has_each_clause_once_under_its_family(tmp_path, problem, encoding):
    encoded = puzzlesat.encode(problem, encoding=encoding, breaking="order")
    encoded.write(tmp_path / "f", format="text")
    counts, symbols = {}, set()
    for section in (tmp_path / "f").read_text().strip().split("\n\n")[1:]:
        heading, sentence, *clauses = section.split("\n")
        name, count = re.fullmatch(r"# (.*): ([\d,]+) clauses?", heading).groups()
        assert re.fullmatch(r"# [A-Z].*\.", sentence), name
        assert int(count.replace(",", "")) == len(clauses)
        counts[name] = len(clauses)
        symbols |= {word.lstrip("¬") for clause in clauses for word in clause.split(" ∨ ")}
    assert counts == {name: size.clauses for name, size in encoded.families.items() if size.clauses}
    assert len(symbols) == len({abs(x) for clause in encoded.clauses for x in clause})


def test_a_clause_reads_as_in_a_paper(run_forked):
    text = run_forked("encode", "kirkman:9", "--format", "text").stdout
    assert "¬m(1,2,r1) ∨ ¬m(1,3,r1) ∨ m(2,3,r1)\n" in text


@settings(max_examples=examples(quick=4))
@given(st.integers())
def test_a_scrambled_formula_has_the_same_solutions(seed):
    plain = puzzlesat.encode("golfers:3-2-2", breaking="order")
    scrambled = puzzlesat.encode("golfers:3-2-2", breaking="order", scramble=seed)
    assert sorted(projected_models(scrambled)) == sorted(plain_search.schedules(3, 2, 2))
    assert sorted(map(len, scrambled.clauses)) == sorted(map(len, plain.clauses))
    assert list(map(len, scrambled.clauses)) != list(map(len, plain.clauses))
    assert any(name.startswith("not: ") for name in scrambled.variable_names().values())
    assert listed(JUGS, scramble=seed, encoding="order") == plain_search.jug_solutions(JUGS)


@pytest.mark.parametrize("problem", ["kirkman:9", JUGS])
def test_a_scrambled_file_decodes(tmp_path, problem):
    encoded = puzzlesat.encode(problem, scramble=0)
    encoded.write(tmp_path / "f.cnf")
    write_answer(tmp_path / "f.out", encoded.clauses)
    assert puzzlesat.verify(
        puzzlesat.decode(tmp_path / "f.cnf", tmp_path / "f.out").solution, problem
    ).valid


def test_scrambled_cubes_cover_the_scrambled_formula(tmp_path):
    encoded = puzzlesat.encode("steiner:7", breaking="order", scramble=3)
    encoded.write(tmp_path / "f", cubes=True)
    lines = re.findall(r"^a (.*) 0$", (tmp_path / "f").read_text(), re.M)
    models = []
    for cube in lines:
        with Solver(bootstrap_with=encoded.clauses + [[int(x)] for x in cube.split()]) as solver:
            while solver.solve():
                models.append(encoded.decode(model := solver.get_model()))
                solver.add_clause([-model[v - 1] for v in encoded.decisions])
    assert len(lines) > 1
    assert len(models) == len(set(models)) == 30


def test_a_core_of_given_blocks_is_minimal():
    # No Steiner system on 7 players has two disjoint blocks.
    blocks = ((1, 2, 3), (1, 4, 7), (4, 5, 6))
    answer = puzzlesat.solve("steiner:7", given=BlockSystem(blocks), core=True)
    assert answer.core == ("a pair is in one block", "given block 1", "given block 3")


@settings(max_examples=examples(quick=6))
@given(
    st.lists(
        st.sampled_from(sorted(plain_search.partitions(tuple(range(1, 7)), 2))),
        min_size=2,
        max_size=4,
    )
)
def test_no_schedule_holds_the_given_rounds_of_a_core(rounds):
    def fits(chosen):
        schedules = plain_search.schedules(3, 2, 5)
        return len(set(chosen)) == len(chosen) and any(set(chosen) <= set(s) for s in schedules)

    answer = puzzlesat.solve("golfers:3-2-5", given=Schedule(tuple(rounds)), core=True, jobs=1)
    assert (answer.core is None) == fits(rounds)
    if answer.core:
        assert not fits(
            [rounds[int(n.split()[-1]) - 1] for n in answer.core if n.startswith("given")]
        )


def test_other_cores(run_forked):
    short = puzzlesat.solve("jugs:8,5,3", goal="4,4,0", max_steps=3, core=True)
    assert {"start", "goal", "effect of a move"} <= set(short.core)
    assert "prescribed symmetry" in puzzlesat.solve("steiner:7", symmetry="(1 2)", core=True).core
    assert "no core" in puzzlesat.solve("kirkman:14", core=True).message
    done = run_forked("solve", "golfers:2-2-4", "--core", "--json")
    assert done.returncode == 1
    assert '"core": ["a pair meets once", "size of groups"]' in done.stdout


@pytest.mark.parametrize(
    ("problem", "encoding"),
    [
        ("golfers:3-2-2", "meet"),
        *((Jugs((8, 5, 3), (3, 2, 3), max_steps=3), e) for e in JUG_ENCODINGS),
    ],
)
def test_no_variable_of_ours_is_nameless(tmp_path, problem, encoding):
    puzzlesat.encode(problem, encoding=encoding).write(tmp_path / "f", format="text")
    text = (tmp_path / "f").read_text()
    assert "∨" in text and "aux" not in text


@pytest.mark.parametrize("shape", [("atmost", 6, 1), ("atmost", 6, 3), ("equals", 6, 2)])
def test_a_counters_variable_is_forced_just_as_its_meaning_says(shape):
    clauses, _ = cardinality._template(*shape, "seqcounter")
    meanings = cardinality._counters((*shape, "seqcounter"))
    with Solver(bootstrap_with=clauses) as solver:
        for inputs in product(*((v, -v) for v in range(1, 7))):
            for variable, (least, last) in enumerate(meanings, 7) if solver.solve(inputs) else ():
                counted = sum(x * last > 0 for x in inputs[: abs(last)])
                assert solver.solve([*inputs, -variable]) == (counted < least)
