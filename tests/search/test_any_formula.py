import bz2
import gzip
import lzma
import pickle
import random
from decimal import Decimal
from functools import partial
from itertools import combinations, product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import puzzlesat
from puzzlesat import InputError
from puzzlesat.cnf import components
from puzzlesat.cnf.dimacs_reader import read_dimacs
from puzzlesat.deadline import Deadline
from puzzlesat.families.dimacs import ganak
from puzzlesat.families.dimacs.problem import cnf_problem
from puzzlesat.search.outside_solver import GaveUpError
from puzzlesat.search.processes import Processes
from support import examples, listed, need_ganak

literals = st.integers(1, 6).flatmap(lambda v: st.sampled_from([v, -v]))


@settings(max_examples=examples(20), suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(literals, max_size=4), max_size=8), st.none() | st.sets(st.integers(1, 7)))
def test_projected_solutions_equal_the_truth_table(tmp_path, clauses, shown):
    lines = [f"p cnf 7 {len(clauses)}", *(" ".join(map(str, [*clause, 0])) for clause in clauses)]
    if shown is not None:
        lines.insert(1, " ".join(map(str, ["c p show", *shown, 0])))
    path = tmp_path / "random.cnf"
    path.write_text("\n".join(lines))
    expected = {
        tuple(x for x in row if shown is None or abs(x) in shown)
        for row in product(*((v, -v) for v in range(1, 8)))
        if all(set(clause) & set(row) for clause in clauses)
    }
    assert listed(path) == expected
    assert puzzlesat.count(path).count == len(expected)
    assert puzzlesat.count(path, solver="minisat").count == len(expected)
    assert (puzzlesat.solve(path).status == "sat") == bool(expected)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("p cnf 3 2\n1 2\n0 -1\n3 0\n", 4),
        ("p cnf 3 2\n1 2 0 -1 3 0\n%\n0\n\n", 4),
        ("\ufeffc title\r\n\r\n  p  cnf 3 2\r\n1\t2 0 c why\r\n  c note\r\n-1 3 0", 4),
        ("p cnf 4 2\n1 2 0\n-1 3 0\n", 8),
        ("c ind 1 0\nc ind 2 0\np cnf 4 2\n1 2 0\n-1 3 0\n", 3),
        ("c index of things\nc independent\np cnf 1 0\n", 2),
        ("p cnf 4 2 2\nc p show 1 2 0\n1 2 0\n-1 3 0\n", 3),
        ("p cnf 0 0\n", 1),
        ("p cnf 2 1\n0\n", 0),
        ("p cnf 200 1\n1 0\n", 2**199),
    ],
)
@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("", bytes), (".bz2", bz2.compress), (".gz", gzip.compress), (".xz", lzma.compress)],
)
@pytest.mark.sweep
def test_files_as_people_write_them(tmp_path, text, count, suffix, pack):
    path = tmp_path / f"formula.cnf{suffix}"
    path.write_bytes(pack(text.encode()))
    assert puzzlesat.count(path).count == count


@pytest.mark.parametrize("suffix", [".bz2", ".gz", ".XZ"])
def test_compressed_formulas_read_back(tmp_path, suffix):
    puzzlesat.encode("steiner:7", breaking="none").write(path := tmp_path / f"f.cnf{suffix}")
    assert b"p cnf" not in path.read_bytes()
    assert puzzlesat.count(path, jobs=1).count == 30


def test_the_option_overrides_the_files_projection(tmp_path):
    (path := tmp_path / "f.cnf").write_text("c p show 1 0\np cnf 4 1\n1 2 0\n")
    assert puzzlesat.count(path, project="1-2,4").count == 6
    with pytest.raises(InputError, match="from 1 to 4"):
        puzzlesat.count(path, project="5")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "line 1: this is not DIMACS"),
        (b"Dear reader,\n", "line 1: this is not DIMACS"),
        (bytes(range(256)), "not DIMACS"),
        (b"c a\n1 2 0\n", "line 2: this is not DIMACS"),
        (b"c a\np cnf 2 2\n1 2 0\n", "line 2: the header declares 2 clauses, but there are 1"),
        (b"p cnf 2 1\n1 0\n2 0\n", "line 3: more clauses"),
        (b"p cnf 2 1\n1 3 0\n", "line 2: variable 3"),
        (b"p cnf 2 1\n1 2\n", "line 2: the last clause"),
        (b"p cnf 2 1\n1 x 0\n", "line 2: 'x' is not a literal"),
        (b"p cnf 20 1\n1_0 0\n", "line 2: '1_0' is not a literal"),
        (b"p cnf 2 1\n1 2c 0\n", "line 2"),
        (b"p cnf 2 1\np cnf 2 1\n", "line 2: a second header"),
        (b"p cnf 4 0 2\n", "line 1: the header declares 2 projection variables, not 4"),
        (b"p inccnf\n1 0\n", "line 1: expected the header"),
        (b"p wcnf 2 1 5\n", "line 1: expected the header"),
        (b"p cnf 2 1\n1 0\n%\n2 0\n", "text follows"),
        (b"c p show 3 0\np cnf 2 0\n", "line 1: variable 3"),
        (b"p cnf 99999999999 1\n1 0\n", "--max-clauses"),
    ],
)
def test_a_bad_file_is_an_error_with_its_line(tmp_path, data, cause):
    (path := tmp_path / "bad.cnf").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        puzzlesat.solve(path)


@pytest.mark.parametrize("suffix", ["gz", "bz2"])
def test_a_cut_off_or_misnamed_archive_is_an_error(tmp_path, suffix):
    (path := tmp_path / f"bad.cnf.{suffix}").write_bytes(gzip.compress(b"p cnf 2 1\n1 0\n")[:-9])
    with pytest.raises(InputError, match="cannot decompress"):
        puzzlesat.solve(path)


def saved(tmp_path, variables, clauses, head=""):
    body = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    (path := tmp_path / "f.cnf").write_text(f"{head}p cnf {variables} {len(clauses)}\n{body}")
    return path


def one_of(variables):
    return [variables, *([-a, -b] for a, b in combinations(variables, 2))]


@pytest.mark.parametrize("shown", ["", "1 2 3 4", "1 2 4 5 6"])
def test_members_of_a_choice_are_blocked_rightly(tmp_path, shown):
    clauses = [*one_of([1, 2, 3]), [4, 5], [-4, -5, 6], [-6, 4], [-6, 5], [-4, -3], [3, 6, -6]]
    path = saved(tmp_path, 6, clauses, shown and f"c p show {shown} 0\n")
    rows = [
        r for r in product(*((v, -v) for v in range(1, 7))) if all({*c} & {*r} for c in clauses)
    ]
    assert listed(path) == {tuple(x for x in r if not shown or str(abs(x)) in shown) for r in rows}


def test_a_loose_formula_is_counted_without_listing_its_models(tmp_path, monkeypatch):
    need_ganak()
    chance = random.Random(1)
    triples = [chance.sample(range(1, 29), 3) for _ in range(25)]
    path = saved(tmp_path, 400, [[chance.choice((v, -v)) for v in triple] for triple in triples])
    own = puzzlesat.count(path)
    monkeypatch.setattr(ganak, "BRANCHING_STEPS", 0)
    other = puzzlesat.count(path)
    assert other.count == own.count > 2**390
    assert "by Ganak" in other.message
    assert "by branching" in own.message


def test_ganak_is_not_asked_about_few_models(tmp_path, monkeypatch):
    need_ganak()
    monkeypatch.setattr(ganak, "BRANCHING_STEPS", 0)
    puzzlesat.encode("kirkman:9", breaking="order").write(path := tmp_path / "k.cnf")
    result = puzzlesat.count(path)
    assert (result.count, "by blocking" in result.message) == (840, True)
    assert result.cost.conflicts > 0


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("turn", [-1, 20, 10**6])
def test_ganak_and_blocking_agree_whichever_finishes(tmp_path, monkeypatch, jobs, turn):
    need_ganak()
    for name, value in {"BRANCHING_STEPS": 0, "_MODELS": turn, "MOST_MODELS": 16}.items():
        monkeypatch.setattr(ganak, name, value)
    # Parts of 2**7 - 1 and 3 projected models, one without a shown variable, and a free variable.
    clauses = [list(range(2, 16, 2)), [3, -5, 7], [-7, 3], [9, 11], [-9, -11]]
    path = saved(tmp_path, 15, clauses, "c p show 2 4 6 8 10 12 14 3 5 15 0\n")
    result = puzzlesat.count(path, jobs=jobs)
    assert (result.count, result.complete) == (127 * 3 * 2, True)


def _never_finishes(_):
    raise GaveUpError("time ran out")


def test_an_unfinished_count_keeps_what_blocking_found(tmp_path, monkeypatch):
    need_ganak()
    monkeypatch.setattr(ganak, "BRANCHING_STEPS", 0)
    monkeypatch.setattr(ganak, "_count", _never_finishes)
    result = puzzlesat.count(saved(tmp_path, 30, [range(1, 31)]))
    assert (result.complete, 2500 < result.count < 2**30) == (False, True)
    assert result.message.endswith("incomplete: time ran out")


def test_a_long_count_is_returned_and_printed(tmp_path):
    result = puzzlesat.count(saved(tmp_path, 20_000, [[v, v + 1] for v in range(1, 20_000, 2)]))
    digits = str(Decimal(3**10_000))
    assert (result.count, "by branching" in result.message) == (3**10_000, True)
    assert (
        str(result.count) == f"{result.count:d}" == f"{result.count:,}".replace(",", "") == digits
    )
    assert digits in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.slow
def test_a_long_count_goes_through_ganak_and_bench(tmp_path):
    need_ganak()
    path = saved(tmp_path, 15_000, [[1, 15_000]])
    with Processes(1, Deadline()) as workers:
        count = workers.call(partial(ganak._count, cnf_problem("f", read_dimacs(path))))
    assert count == 3 * 2**14_998
    (suite := tmp_path / "s.toml").write_text(
        'version = 1\ninstances = [{problem = "f.cnf", task = "count"}]'
    )
    for _ in range(2):
        [record] = puzzlesat.bench(suite, output=tmp_path / "records.csv").records
        assert (record.answer, "answer=" in repr(record)) == (count, True)


@pytest.mark.parametrize(("more", "count"), [([], 2 * 9**6), ([*one_of([55, 56]), [55], [56]], 0)])
def test_components_that_need_a_solver_are_counted_apart(tmp_path, monkeypatch, more, count):
    monkeypatch.setattr(components, "_FIRST_ALLOWANCE", 0)
    clauses = [c for first in range(1, 55, 9) for c in one_of(list(range(first, first + 9)))]
    path = saved(tmp_path, 56 if more else 55, clauses + more)
    result = puzzlesat.count(path, solver="minisat")
    assert (result.count, result.complete, "by blocking" in result.message) == (count, True, True)


def test_a_count_of_a_formula_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(components, "_FIRST_ALLOWANCE", 0)
    path = saved(tmp_path, 7, one_of([1, 2, 3]) + one_of([4, 5]))
    assert [puzzlesat.count(path, checkpoint=tmp_path / "c").count for _ in range(2)] == [24, 24]
    assert (tmp_path / "c").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"c t {task}", "weighted count") for task in ("wmc", "pwmc", "WPMC 1", "amc-complex")),
        ("c p weight 1 0.3 0", "weighted count"),
        ("c w -1 1/3", "weighted count"),
        ("c weights 0.3 0.7 1e-2 1", "weighted count"),
        ("c p exist 2 0", "quantifiers"),
        ("c max 1 0", "quantifiers"),
        ("c multiplier: 4", "multiplied count"),
        *(
            (f"c MUST MULTIPLY BY {value}", "no whole number")
            for value in ("1/2 0", "0.25", "-4", "4 + 2i 0", "", "4 4", "2**999999999", "1/0")
        ),
        ("c MUST MULTIPLY BY 2 0\nc MUST MULTIPLY BY 2 0", "second multiplier"),
    ],
)
def test_a_file_that_asks_for_another_count_is_refused(tmp_path, line, cause):
    (path := tmp_path / "w.cnf").write_text(f"p cnf 2 1\n{line}\n1 2 0\n")
    with pytest.raises(InputError, match=rf"w\.cnf .*{cause} .*line [23]"):
        puzzlesat.count(path)
    assert puzzlesat.solve(path).status == "sat"


@pytest.mark.parametrize(
    ("line", "factor"),
    [
        *((f"c MUST MULTIPLY BY {n}", 4) for n in ("4 0", "4", "2**2", "2^2 0", "8/2 0", "0.4e1")),
        ("c o must  multiply\tby: 4", 4),
        ("c MUST MUTIPLY BY 2**2", 4),
        ("c MUST MULTIPLY BY 0 0", 0),
        ("c MUST MULTIPLY BY 0", 0),
        ("c MUST MULTIPLY BY 10", 10),
        pytest.param(f"c MUST MULTIPLY BY 1{'0' * 5000} 0", 10**5000, id="long"),
        ("c multiplier of 16 bits\nc weight 3 code\nc t mc\nc p optshow 1 2 0", 1),
    ],
)
def test_a_multiplier_is_applied(tmp_path, line, factor):
    (path := tmp_path / "m.cnf").write_text(f"p cnf 2 1\n1 2 0\n{line}\n")
    assert puzzlesat.count(path).count == 3 * factor


def test_a_multiplier_holds_for_every_method_but_only_its_own_projection(tmp_path, monkeypatch):
    monkeypatch.setattr(components, "_FIRST_ALLOWANCE", 0)
    path = saved(tmp_path, 3, [[1, 2]], "c p show 1 2 0\nc MUST MULTIPLY BY 4 0\n")
    resumed = {"checkpoint": tmp_path / "c"}
    for options in ({}, {"solver": "minisat"}, {"project": "1,2"}, resumed, resumed):
        assert puzzlesat.count(path, **options).count == 12
    with pytest.raises(InputError, match="only for its own projection"):
        puzzlesat.count(path, project="1")
    listing = puzzlesat.enumerate(path).write(tmp_path / "all")
    assert (listing.count, "without the file's multiplier of 4" in listing.message) == (3, True)
