"""What MaxSAT solvers need of our files, and what they leave when they are stopped."""

import pytest
from pysat.examples.rc2 import RC2, RC2Stratified
from pysat.formula import WCNF

import puzzlesat

ROUNDS = (((1, 2, 3), (4, 5, 6)), ((1, 2, 4), (3, 5, 6)))


@pytest.mark.parametrize("solver", [RC2, RC2Stratified])
@pytest.mark.parametrize("aim", ["mix", "even"])
@pytest.mark.parametrize(("given", "rounds"), [(1, 1), (2, 2), (1, 2)])
def test_rc2_solves_an_event_with_count_given(tmp_path, solver, aim, given, rounds):
    options = {"size": 3, "rounds": rounds, "aim": aim, "given": puzzlesat.Schedule(ROUNDS[:given])}
    encoded = puzzlesat.encode("event:6", **options)
    assert all(clause for _, clause in encoded.soft_clauses)
    encoded.write(path := tmp_path / "e.wcnf")
    formula = WCNF(from_file=str(path))
    with (solver if formula.soft else RC2)(formula) as rc2:
        model, cost = " ".join(map(str, rc2.compute())), rc2.cost
    (out := tmp_path / "out").write_text(f"o {cost}\ns OPTIMUM FOUND\nv {model}\n")
    answer = puzzlesat.decode(path, out)
    assert (answer.unmet, answer.optimal) == ({1: 9, 2: 5}[rounds], True)
    assert aim == "even" or cost == answer.unmet


@pytest.mark.parametrize("text", ["", "c solving\n", "o 7\no 5\n", "o 5\nv 0101", "o 5\ns OPTIM"])
def test_output_without_a_status_is_unknown(run_forked, tmp_path, text):
    puzzlesat.encode("event:6", size=3, rounds=2).write(tmp_path / "e.wcnf")
    result = run_forked("decode", "e.wcnf", "-", stdin=text)
    assert (result.returncode, result.stdout) == (3, "")
    assert result.stderr.startswith("undecided: standard input has no status line")
