"""Each way in which PySAT gives a wrong answer or aborts, tried on the adapter."""

from itertools import combinations, product

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlesat import InputError, SearchError
from puzzlesat.checker.clauses import refuted
from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.cnf.native import NativeCardinality
from puzzlesat.cnf.status import Status
from puzzlesat.search.choice import choose_solver, open_solver
from puzzlesat.search.pysat_solver import PROOF_SOLVERS, SOLVERS, NativeSolver, PysatSolver

every_solver = pytest.mark.parametrize("name", SOLVERS)


def opened(name):
    return open_solver(choose_solver(name, None, 0))


def pigeonhole(holes):
    seats = [range(p * holes + 1, (p + 1) * holes + 1) for p in range(holes + 1)]
    apart = [[-a, -b] for hole in zip(*seats, strict=True) for a, b in combinations(hole, 2)]
    return [list(row) for row in seats] + apart


@every_solver
def test_a_spent_budget_is_unknown_and_does_not_stay_spent(name):
    with opened(name) as solver:
        solver.add(pigeonhole(7))
        assert solver.solve(budget=1) == "unknown"
        assert solver.solve() == "unsat"


@every_solver
def test_assumptions_count_for_one_call(name):
    with opened(name) as solver:
        solver.add([[1, 2], [-1, 2]])
        assert solver.solve([-2]) == "unsat"
        assert solver.solve() == "sat"


@every_solver
def test_a_blocking_loop_keeps_its_model_and_never_aborts(name):
    with opened(name) as solver:
        solver.add(pigeonhole(12)[1:])
        for _ in range(3):
            assert solver.solve() == "sat"
            model = list(solver.model)
            solver.add([[-literal for literal in model]])
            assert solver.model == model


@every_solver
def test_the_empty_formula_and_the_empty_clause(name):
    with opened(name) as solver:
        assert solver.solve() == "sat"
        solver.add([[]])
        assert solver.solve() == "unsat"


@pytest.mark.parametrize("literal", [0, sympy.Integer(2), 2.0])
@pytest.mark.parametrize("name", ["cadical195", "minisat22"])
def test_a_rejected_literal_ends_the_solver(name, literal):
    solver = PysatSolver(name)
    with pytest.raises(SearchError, match="not a clause"):
        solver.add([[1, literal]])
    with pytest.raises(SearchError, match="closed"):
        solver.solve()


@pytest.mark.parametrize("name", ["lingeling", "maplesat", "cms", ""])
def test_unsafe_solvers_are_not_offered(name):
    with pytest.raises(InputError, match="unknown solver"):
        choose_solver(name, None, 0)


@pytest.mark.parametrize("name", PROOF_SOLVERS)
@pytest.mark.parametrize("clauses", [[[1], [-1, 2], [-2]], pigeonhole(4)])
def test_a_proof_ends_with_the_empty_clause(name, clauses):
    with PysatSolver(name, with_proof=True) as solver:
        solver.add(clauses)
        assert solver.solve() == "unsat"
        proof = solver.proof()
    assert proof[-1] == "0"
    assert refuted(clauses, "\n".join(proof).encode())


LITERALS = st.lists(st.sampled_from([*range(-6, 0), *range(1, 7), TRUE, FALSE]), max_size=7)


@settings(max_examples=300)
@given(st.lists(st.tuples(LITERALS, st.integers(-1, 4), st.booleans()), max_size=4))
def test_native_cardinality_has_the_models_of_brute_force(constraints):
    clauses, limits = [[v, -v] for v in range(1, 7)], []
    formula = Formula(clauses.extend)
    formula.auxiliaries(6)
    count = NativeCardinality(formula, limits)
    for literals, bound, is_exact in constraints:
        (count.exactly if is_exact else count.at_most)(literals, bound)
    formula.flush()

    def holds(model, literals, bound, is_exact):
        true = sum(literal in (*model, TRUE) for literal in literals)
        return true == bound if is_exact else true <= bound

    every, found = product(*([v, -v] for v in range(1, 7))), []
    with NativeSolver(clauses, limits, 0) as solver:
        for half in (1, -1):
            while solver.solve([half], budget=1000) is Status.SAT:
                found.append(tuple(solver.model[:6]))
                solver.add([[-literal for literal in found[-1]]])
    assert sorted(found) == sorted(m for m in every if all(holds(m, *c) for c in constraints))
