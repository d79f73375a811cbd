"""Seeded chi-squared tests of `sample` against the solutions of plain search."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

import plain_search
import puzzlesat
from own_encodings import Pairs, TooStrict, subclass
from puzzlesat import Assignment, BlockSystem, InputError, Jugs, Schedule
from puzzlesat.families.dimacs import ganak, sampling
from puzzlesat.problems.solutions import groups_of, normalised, weeks_of
from puzzlesat.search import urn
from puzzlesat.verifier.plain_search import Effort, all_designs
from support import content, need_ganak, notation

slow = pytest.mark.slow
Alike = subclass(Pairs, treats_players_alike=True)


def assert_fits(drawn, chances):
    """Pearson's statistic, made normal as by Wilson and Hilferty, is within 4 deviations."""
    seen, whole = Counter(drawn), sum(chances.values())
    assert seen.keys() <= chances.keys()
    expected = {key: seen.total() * chance / whole for key, chance in chances.items()}
    statistic = sum((seen[key] - mean) ** 2 / mean for key, mean in expected.items())
    if freedom := len(chances) - 1:
        variance = 2 / (9 * freedom)
        assert abs((statistic / freedom) ** (1 / 3) - 1 + variance) < 4 * sqrt(variance)


def assert_uniform(problem, truth, key=content, **options):
    result = puzzlesat.sample(problem, max(1000, 6 * len(truth)), seed=1, **options)
    assert (result.population, result.complete) == (len(truth), True)
    assert_fits(map(key, result), dict.fromkeys(truth, 1))


def holds(design, given):
    if isinstance(given, BlockSystem):
        return Counter(given.blocks) <= Counter(groups_of(design))
    return any(Counter(given.rounds) <= Counter(week) for week in weeks_of(design))


def case(spec, *marks, **options):
    return pytest.param(spec, options, marks=marks, id=f"{spec} {' '.join(options)}")


PAIRS = ((1, 2), (3, 4), (5, 6), (7, 8))
TURN = (2, 3, 1, 5, 6, 4, 7, 8, 9)


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        case("golfers:3-2-3"),
        case("design:2-7-3-2"),
        case("gdd:3-4^3"),
        case("design:2-4-2-3", resolvable=True),
        case("packing:7-3-2", blocks=3),
        case("frame:3-2^4"),
        case("design:2-7-3-2", given=BlockSystem(((1, 2, 3),))),
        case("packing:7-3-2", blocks=4, given=BlockSystem(((1, 2, 3),))),
        case("golfers:4-2-3", slow, given=Schedule((PAIRS,))),
        case("golfers:3-2-3", given=BlockSystem(((1, 2),))),
        case("kirkman:9", symmetry=TURN),
        case("design:2-7-3-2", symmetry=(2, 1, 4, 3, 5, 6, 7)),
        case("golfers:3-2-3", encoding=Alike),
        case("golfers:4-2-7", slow),
        case("golfers:3-3-3", slow),
        case("golfers:4-2-4", slow, given=Schedule((PAIRS,))),
        case("golfers:4-2-3", slow, symmetry=(2, 1, 4, 3, 6, 5, 8, 7)),
        case("golfers:4-2-3", slow, symmetry=(2, 1, 4, 3, 6, 5, 8, 7), given=Schedule((PAIRS,))),
        case("gdd:3-4^3", slow, resolvable=True),
        case("gdd:3-4^3", slow, given=BlockSystem(((1, 5, 9), (2, 6, 10)))),
        case("gdd:3-3^3", slow, symmetry=(2, 3, 1, 5, 6, 4, 8, 9, 7)),
        case("gdd:2,3-2^2,1^2", slow),
        case("design:2-6-2,3-1", slow),
        case("design:2-6-2,3-1", slow, resolvable=True),
        case("design:2-6-2-2", slow, resolvable=True),
        case("design:2-7-3-2", slow, simple=True, given=BlockSystem(((1, 2, 3),))),
        case("design:2-7-3-2", slow, given=BlockSystem(((1, 2, 3), (1, 2, 3)))),
        case("design:2-7-3-3", slow),
        case("covering:6-3-2", slow, blocks=7),
        case("covering:6-3-2", slow, blocks=7, given=BlockSystem(((1, 2, 3), (1, 2, 4)))),
        case("packing:8-3-2", slow, blocks=4, symmetry=(2, 1, 4, 3, 6, 5, 7, 8)),
        case("steiner:9", slow, given=BlockSystem(((1, 2, 3),)), symmetry=TURN),
        case("sylvester:9", slow),
        case("sylvester:9", slow, symmetry=(2, 3, 4, 5, 6, 7, 1, 8, 9)),
    ],
)
def test_designs_are_uniform(spec, options):
    stated = {key: options[key] for key in options.keys() & {"resolvable", "simple", "blocks"}}
    designs = all_designs(puzzlesat.parse_problem(spec, **stated).rules, Effort(10**10))
    given = options.get("given")
    truth = {content(design) for design in designs if not given or holds(design, given)}
    if images := options.get("symmetry"):
        truth = plain_search.invariant(truth, [images])
        options = options | {"symmetry": notation(images)}
    assert truth
    assert_uniform(spec, truth, lambda design: content(normalised(design)), **options)


def test_six_in_45_triple_systems_on_13_points_are_cyclic():
    def pasch(system):
        third = {(a, b): c for t in system.blocks for a in t for b in t for c in {*t} - {a, b}}
        through = ((s, t) for s in system.blocks for t in system.blocks if s < t and {*s} & {*t})
        ends = (([*{*s} - {*t}], [*{*t} - {*s}]) for s, t in through)
        found = (third[a, c] == third[b, d] for (a, b), cd in ends for c, d in (cd, cd[::-1]))
        return sum(found) // 6

    systems = puzzlesat.sample("steiner:13", 450, seed=1).solutions
    assert len(set(systems)) == 450
    assert_fits(map(pasch, systems), {13: 6, 8: 39})


def test_a_class_that_names_players_is_not_renamed():
    truth = {s for s in plain_search.schedules(3, 2, 2) if all((1, 2) not in r for r in s)}
    assert_uniform("golfers:3-2-2", truth, encoding=TooStrict)


def test_plans_of_all_lengths_are_equally_likely():
    jugs = Jugs((8, 5, 3), (4, 4, 0))
    assert_uniform(jugs, plain_search.jug_solutions(jugs))
    assert {len(plan.moves) for plan in puzzlesat.sample(jugs, 5, shortest=True)} == {7}


def random_formula(path, seed, variables=11, shown=9):
    chance, numbers = Random(seed), range(1, variables + 1)
    parts = [numbers[:-4]] * 9 + [numbers[-4:-1]] * 2  # the last variable is in no clause
    clauses = [[v * chance.choice((1, -1)) for v in chance.sample(part, 3)] for part in parts]
    projection = sorted(chance.sample(numbers, shown))
    lines = [f"c p show {' '.join(map(str, projection))} 0", f"p cnf {variables} {len(clauses)}"]
    path.write_text("\n".join([*lines, *(" ".join(map(str, [*c, 0])) for c in clauses), ""]))
    models = (set(signs) for signs in product(*((v, -v) for v in numbers)))
    kept = (model for model in models if not any(map(model.isdisjoint, clauses)))
    return {tuple(v if v in model else -v for v in projection) for model in kept}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=slow) for seed in range(1, 6))])
@pytest.mark.parametrize("method", ["branching", "blocking", "ganak"])
def test_projected_models_are_uniform(tmp_path, monkeypatch, method, seed):
    truth = random_formula(path := tmp_path / "f.cnf", seed)
    if method != "branching":
        monkeypatch.setattr(sampling, "count_by_branching", lambda *_: None)
    if method == "ganak":
        need_ganak()
        monkeypatch.setattr(ganak, "_MODELS", -1)
        monkeypatch.setattr(sampling, "_MOST_BLOCKED", 0)
        monkeypatch.setattr(sampling, "_MOST_LISTED", 12)
    assert_uniform(path, truth)


def test_more_models_than_could_be_listed(tmp_path):
    chain = "".join(f"-{v} -{v + 1} 0\n" for v in range(1, 90))
    (path := tmp_path / "f.cnf").write_text(f"p cnf 90 89\n{chain}")
    fibonacci = [1, 2]
    while len(fibonacci) <= 90:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    result = puzzlesat.sample(path, 600, seed=1)
    assert result.population == fibonacci[90]
    assert_fits((s.literals[0] for s in result), {1: fibonacci[88], -1: fibonacci[89]})


@pytest.mark.parametrize("room", [1, 10**9])
def test_the_urn_follows_the_weights_even_when_it_overflows(monkeypatch, room):
    monkeypatch.setattr(urn, "_MOST_BYTES", room)
    a, b, c = (Assignment((n,)) for n in (1, 2, 3))
    filled = urn.Urn(5000, Random(1))
    for batch in ([a, b], Fraction(1, 3)), ([c], Fraction(5, 2)), ([a, a], Fraction(1)):
        filled.add(*urn.tickets(*batch))
    assert_fits(filled.draws(), {a: 7 / 3, b: 1 / 3, c: 5 / 2})


def test_the_seed_decides_and_the_workers_do_not():
    def drawn(**options):
        return puzzlesat.sample("design:2-7-3-2", 20, **options)

    first = drawn()
    assert drawn(seed=first.seed, jobs=2).solutions == first.solutions
    assert drawn(seed=1).solutions != drawn(seed=-1).solutions


def test_the_command(run_forked, tmp_path):
    *lines, last = run_forked("sample", "kirkman:9", "--count", 3, "--json").stdout.splitlines()
    assert [len(json.loads(line)["solution"]["rounds"]) for line in lines] == [4, 4, 4]
    assert json.loads(last).items() >= {"count": 3, "population": 840, "complete": True}.items()
    (old := tmp_path / "old.txt").write_text("kept")
    for code, *words in (
        (1, "kirkman:14"),
        (2, "kirkman:9", "--count", 0),
        (2, "event:9", "--size", 3, "--rounds", 2),
        (3, "steiner:21", "--timeout", 0.3),
    ):
        done = run_forked("sample", *words, "-o", old)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (code, "", 1)
    assert old.read_text() == "kept"


def test_an_unfinished_count_gives_no_draw():
    result = puzzlesat.sample("steiner:21", 5, timeout=0.2)
    assert (result.solutions, result.population, result.complete) == ((), None, False)
    with pytest.raises(InputError, match="lose solutions"):
        puzzlesat.sample("steiner:7", symmetry="auto")
