"""`--proof` on each verb. What the checker refuses is in tests/certificates/."""

import json
import multiprocessing
import resource
import signal

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

import puzzlesat
from own_encodings import Pairs, avoiding, without_pours
from puzzlesat import BlockSystem, LargeSet, Schedule, classify, count, solve
from puzzlesat.prover import growth, leaves, plans
from puzzlesat.search.pysat_solver import PROOF_SOLVERS

slow = pytest.mark.slow
ROWS, COLUMNS = ((1, 2, 3), (4, 5, 6), (7, 8, 9)), ((1, 4, 7), (2, 5, 8), (3, 6, 9))
OTHER_WEEK = ((1, 2, 4), (3, 5, 7), (6, 8, 9))
PAIRS = ((1, 2), (3, 4))


def certificate_in(folder, trusts=0):
    verdict = puzzlesat.check(folder)
    assert (verdict.valid, len(verdict.trusted)) == (True, trusts), verdict
    return json.loads((folder / "certificate.json").read_text())


@pytest.mark.parametrize(
    ("spec", "options", "labelled", "orders"),
    [
        ("design:2-7-3-2", {}, 465, [24, 42, 48, 168]),
        ("steiner:13", {}, 1_197_504_000, [6, 39]),
        ("gdd:3-2^6", {}, 115_200, [1, 2, 2, 3, 6]),
        ("gdd:3-4^3", {"resolvable": True}, 288, [288]),
        ("golfers:4-3-4", {}, 68_191_200, [12, 18, 288]),
        ("design:2-8-4-3", {}, 6150, [12, 21, 48, 1344]),
        ("frame:3-2^4", {}, 8, [48]),
        ("design:2-12-3,4-1", {}, 4_435_200, [192, 432, 576]),
        ("design:2-9-3-2", {"resolvable": True}, 353_220, [4, 4, 6, 6, 18, 24, 32, 108, 432]),
        ("steiner:19", {"symmetry": "cyclic:19"}, 32, [19, 57, 57, 171]),
        ("sylvester:9", {}, 15_360, [42, 54]),
        ("kirkman:15", {}, 404_756_352_000, [12, 12, 21, 24, 24, 168, 168]),
    ],
)
@pytest.mark.sweep
def test_a_classification_is_certified(tmp_path, spec, options, labelled, orders):
    classify(spec, proof=tmp_path, **options)
    certificate = certificate_in(tmp_path)
    assert certificate["count"] == labelled
    assert [found["automorphisms"] for found in certificate["classes"]] == orders


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("kirkman:9", {"symmetry": "cyclic:4"}),
        ("golfers:3-2-4", {"symmetry": "(1 2)(3 4); (1 3)(2 4)"}),
        ("golfers:3-2-5", {"symmetry": "(1 2)(3 4)(r1 r2)(r3 r4)(r5)"}),
        ("golfers:2-2-3", {"symmetry": "(1 2)(r1 r2 r3)"}),
        ("design:1-4-2-4", {"resolvable": True, "symmetry": "(1 2)"}),
        ("design:1-4-2-4", {"resolvable": True, "given": Schedule((PAIRS, PAIRS))}),
        ("design:1-4-2-3", {"symmetry": "(1 3)(2 4)", "given": BlockSystem(((1, 2), (1, 3)))}),
        ("design:2-4-2,4-2", {"resolvable": True, "given": BlockSystem(((1, 2),))}),
        ("golfers:3-3-3", {"symmetry": "cyclic:3", "given": Schedule((COLUMNS,))}),
        ("frame:2-2^3", {"symmetry": "(1 3 5)(2 4 6)"}),
        ("gdd:3-2^3", {"symmetry": "(1 3)"}),
        ("covering:5-3-2", {"blocks": 5}),
        ("packing:6-3-2", {"blocks": 3, "symmetry": "cyclic:3"}),
        ("steiner:7", {"names": list("gfedcba"), "given": BlockSystem((("a", "b", "c"),))}),
        ("sylvester:9", {"symmetry": "cyclic:7"}),
        pytest.param(
            "sylvester:9", {"symmetry": "cyclic:3", "given": Schedule((ROWS,))}, marks=slow
        ),
        pytest.param(
            "sylvester:9", {"given": LargeSet(((ROWS, COLUMNS), (OTHER_WEEK,)))}, marks=slow
        ),
        pytest.param("kirkman:15", {"symmetry": "cyclic:7"}, marks=slow),
    ],
)
def test_groups_and_given_parts_need_no_trust(tmp_path, spec, options):
    """The count is the search's, and the checker has reached it from the rules alone."""
    result = classify(spec, proof=tmp_path, **options)
    certificate = certificate_in(tmp_path)
    assert certificate["count"] == result.labelled
    assert len(certificate["classes"]) == len(result.classes)


@pytest.mark.parametrize(
    ("spec", "options", "statement"),
    [
        ("steiner:8", {}, "steiner:8 has no solution"),
        ("golfers:2-3-2", {}, "golfers:2-3-2 has no solution"),
        ("packing:11-3-2", {"blocks": 18}, "packing:11-3-2 --blocks 18 has no solution"),
        ("kirkman:9", {"symmetry": "cyclic:5"}, "no solution under the group (1 2 3 4 5)"),
        ("golfers:2-2-3", {"given": Schedule((PAIRS, PAIRS))}, "no solution with the given rounds"),
        ("sylvester:9", {"symmetry": "cyclic:5"}, "no solution under the group (1 2 3 4 5)"),
        ("gdd:3-2^3", {"resolvable": True}, "gdd:3-2^3 --resolvable has no solution"),
        ("golfers:2-2", {}, "has a solution of 3 rounds, and no better one"),
        ("covering:6-3-2", {}, "has a solution of 6 blocks, and no better one"),
        ("packing:6-3-2", {"symmetry": "cyclic:2"}, "blocks, and no better one under the group"),
        ("jugs:8,5,3", {"goal": "4,4,0"}, "has a solution of 7 moves, and no better one"),
        ("jugs:8,5,3", {"goal": "8,0,0"}, "has a solution of 0 moves"),
        ("jugs:8,5,3", {"goal": "4,4,0", "max_steps": 6}, "--max-steps 6 has no solution"),
        ("jugs:10,8,7", {"goal": "5,5,0"}, "has no solution"),
        ("jugs:1000000,999998,4", {"goal": 1}, "has no solution"),
        pytest.param("golfers:4-3", {}, "has a solution of 4 rounds, and no better", marks=slow),
        pytest.param("golfers:4-3-5", {"symmetry": "cyclic:2"}, "has no solution", marks=slow),
    ],
)
def test_none_exists_or_none_is_better(tmp_path, spec, options, statement):
    assert "certificate in" in solve(spec, proof=tmp_path, **options).message
    verdict = puzzlesat.check(tmp_path)
    assert (verdict.valid, verdict.trusted) == (True, ())
    assert statement in verdict.message


@pytest.mark.parametrize(
    ("options", "plans"), [({}, 16), ({"max_steps": 9}, 4), ({"shortest": True}, 1)]
)
def test_jug_plans_are_counted(tmp_path, options, plans):
    assert (
        len(list(puzzlesat.enumerate("jugs:8,5,3", goal="4,4,0", proof=tmp_path, **options)))
        == plans
    )
    assert certificate_in(tmp_path)["count"] == plans


def test_too_many_states_are_left_to_the_checkers_formula(tmp_path, monkeypatch):
    monkeypatch.setattr(plans, "_MOST_MOVES", 0)
    solve("jugs:8,5,3", goal="4,4,0", proof=tmp_path)
    assert sorted(certificate_in(tmp_path)["files"]) == ["graph.jsonl", "shorter.drat"]


def test_a_theorem_is_trusted_and_named(tmp_path):
    assert "what it trusts" in solve("design:2-22-7-2", proof=tmp_path).message
    [theorem] = puzzlesat.check(tmp_path).trusted
    assert "Bruck–Ryser–Chowla" in theorem


@pytest.mark.parametrize("solver", [None, "cadical195"])
def test_large_leaves_are_split_into_cubes(tmp_path, monkeypatch, solver):
    monkeypatch.setattr(growth, "_EASY", 10**6)
    monkeypatch.setattr(leaves, "_MOST_MODELS", 10)
    count("steiner:7", proof=tmp_path, solver=solver)
    assert certificate_in(tmp_path)["count"] == 30
    assert (tmp_path / "graph.jsonl").read_text().count('"cube"') > 3


def test_the_branches_of_a_hard_formula_cover_it():
    clauses = [[1, 2, 3, 4], [5, 6, 7, 8], [-8], [-1, -2]]
    assert leaves._split(clauses, []) == [(5,), (-5, 6), (-5, -6)]


def test_a_formula_is_certified_as_it_stands(tmp_path):
    (tmp_path / "f.cnf").write_text("c MUST MULTIPLY BY 3 0\np cnf 5 3\n1 2 2 0\n-1 3 0\n5 -5 0\n")
    assert count(tmp_path / "f.cnf", proof=tmp_path / "p").count == 48
    certificate = certificate_in(tmp_path / "p", trusts=2)
    assert certificate["count"] == 48
    assert certificate["files"]["formula-1.cnf"] in puzzlesat.check(tmp_path / "p").trusted[0]


def test_a_class_gets_a_certificate_about_its_formulas(tmp_path):
    assert count("golfers:2-2-2", encoding=avoiding(1, 2), proof=tmp_path / "a").count == 1
    assert certificate_in(tmp_path / "a", trusts=1)["count"] == 1
    own = without_pours([(0, 0, 2)])
    result = count("jugs:3,2,1", goal="1,2,0", encoding=own, proof=tmp_path / "b")
    assert certificate_in(tmp_path / "b", trusts=1)["count"] == result.count > 0


def test_a_class_that_meets_the_bound_needs_no_formula(tmp_path):
    assert solve("golfers:2-2", encoding=Pairs, proof=tmp_path).optimal
    assert certificate_in(tmp_path)["files"] == {}


def test_too_many_models_get_no_certificate(tmp_path):
    pairs = "".join(f"{x} {x + 1} 0\n" for x in range(1, 40, 2))
    (tmp_path / "f.cnf").write_text(f"p cnf 40 20\n{pairs}")
    result = count(tmp_path / "f.cnf", proof=tmp_path / "p")
    assert (result.count, "no proof is written" in result.message) == (3**20, True)
    assert [path.name for path in tmp_path.iterdir()] == ["f.cnf"]


def test_an_exported_formula_is_unsatisfiable_only_through_its_blocking_clauses(tmp_path):
    count("steiner:9", proof=tmp_path / "p")
    assert puzzlesat.check(tmp_path / "p", export=tmp_path / "e").valid
    proof = "cube-00001.drat"
    assert (tmp_path / "e" / proof).read_bytes() == (tmp_path / "p" / proof).read_bytes()
    clauses = CNF(from_file=str(tmp_path / "e" / "cube-00001.cnf")).clauses
    for some, has_model in ((clauses, False), (clauses[:-1], True)):
        with Solver(name="glucose4", bootstrap_with=some) as solver:
            assert solver.solve() is has_model


def test_no_proof_is_left_without_a_claim_and_none_is_overwritten(tmp_path):
    assert solve("kirkman:9", proof=tmp_path / "proofs").status == "sat"
    assert len(list(puzzlesat.enumerate("kirkman:9", limit=3, proof=tmp_path / "proofs"))) == 3
    assert not list(tmp_path.iterdir())
    solve("steiner:8", proof=tmp_path)
    with pytest.raises(puzzlesat.InputError, match="already holds proofs"):
        classify("steiner:7", proof=tmp_path)
    with pytest.raises(puzzlesat.InputError, match="not --checkpoint"):
        count("steiner:7", proof=tmp_path / "p", checkpoint=tmp_path / "c")


@pytest.mark.parametrize("stop", [TimeoutError("time ran out"), KeyboardInterrupt()])
def test_a_run_that_is_stopped_at_the_last_moment_leaves_nothing(tmp_path, monkeypatch, stop):
    def check_certificate(*_):
        assert list(tmp_path.rglob("graph.jsonl")) and not list(tmp_path.rglob("certificate.json"))
        raise stop

    def result(verb, **options):
        try:
            return verb("kirkman:9", proof=tmp_path / "p", **options)
        except puzzlesat.Interrupted as interrupted:
            return interrupted.result

    monkeypatch.setattr("puzzlesat.prover.certify.check_certificate", check_certificate)
    counted = result(count)
    assert (counted.count, counted.complete) == (840, False)
    assert "after the search, and no proof is written" in counted.message
    assert result(solve, symmetry="cyclic:5").status == "unknown"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("solver", ["glucose4", "cadical195"])
def test_a_proof_that_did_not_fit_is_an_error(solver):
    def prove_with_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        with pytest.raises(puzzlesat.SearchError, match="does not fit"):
            leaves.refutation(clauses, solver)

    # Nothing may be imported under the limit, which would cut its bytecode short.
    clauses = puzzlesat.encode("golfers:4-3-5").clauses
    process = multiprocessing.get_context("fork").Process(target=prove_with_little_room)
    process.start()
    process.join()
    assert process.exitcode == 0


@pytest.mark.parametrize("solver", PROOF_SOLVERS)
@pytest.mark.sweep
def test_each_solver_writes_proofs_that_hold(tmp_path, solver):
    count("steiner:9", proof=tmp_path, solver=solver)
    assert "cube-00001.drat" in certificate_in(tmp_path)["files"]
