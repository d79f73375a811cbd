"""Exact covers of the written files, against plain search and against xcover."""

import re
from collections import Counter
from math import factorial
from pathlib import Path

import pytest

import plain_search
import puzzlesat
from own_encodings import TooStrict
from puzzlesat import BlockSystem, InputError, LargeSet, Schedule
from puzzlesat.problems.solutions import groups_of, weeks_of
from puzzlesat.verifier.plain_search import Effort, all_designs
from support import content, notation

slow = pytest.mark.slow


def read(path):
    """As strictly as Knuth's programs do."""
    lines = [line.split() for line in path.read_text("ascii").splitlines() if line[0] != "|"]
    (names, *options), bounds, is_primary = lines, {}, True
    for word in names:
        if word == "|":
            is_primary = False
            continue
        least, most, name = re.fullmatch(r"(?:(?:(\d+):)?([1-9]\d*)\|)?([^:|]{1,8})", word).groups()
        assert name not in bounds
        bounds[name] = (int(least or most or 1), int(most or 1)) if is_primary else (0, 1)
    for option in options:
        assert len(set(option)) == len(option) and any(bounds[item][0] for item in option)
    return bounds, options


def covers(bounds, options):
    def count(used, options):
        unmet = [item for item, (least, _) in bounds.items() if used[item] < least]
        if not unmet:
            assert not options
            return 1
        holders = Counter(item for option in options for item in option)
        item, total = min(unmet, key=holders.__getitem__), 0
        rest = sorted(options, key=lambda option: item in option)
        while rest and item in rest[-1]:
            after = used + Counter(chosen := rest.pop())
            full = {i for i in chosen if after[i] == bounds[i][1]}
            total += count(after, list(filter(full.isdisjoint, rest)))
        return total

    return count(Counter(), options)


def written(folder, spec, **options):
    puzzlesat.encode(spec, **options).write(path := folder / "f.dlx", format="dlx")
    return path


def holds(design, given):
    if isinstance(given, BlockSystem):
        return Counter(given.blocks) <= Counter(groups_of(design))
    return all(any({*week} <= {*own} for own in weeks_of(design)) for week in weeks_of(given))


def case(spec, *marks, **options):
    return pytest.param(spec, options, marks=marks, id=f"{spec} {' '.join(options)}")


SWAP, TURN = (2, 1, 4, 3, 6, 5), (2, 3, 1, 5, 6, 4, 8, 9, 7)
SEVEN, ROWS = (2, 3, 4, 5, 6, 7, 1, 8, 9), ((1, 2, 3), (4, 5, 6), (7, 8, 9))
COLUMNS = ((1, 4, 7), (2, 5, 8), (3, 6, 9))


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        case("steiner:7"),
        case("steiner:8"),
        case("steiner:3-4-8"),
        case("steiner:9", symmetry=[TURN]),
        case("steiner:7", given=BlockSystem(((1, 2, 3),))),
        case("design:2-6-3-2", simple=True),
        case("design:2-4-4-1"),
        case("design:2-6-2,3-1"),
        case("gdd:3-3^3"),
        case("gdd:3-2^3", symmetry=[(3, 2, 1, 4, 5, 6)]),
        case("covering:5-3-2", blocks=5),
        case("covering:5-3-2", blocks=5, symmetry=[(2, 3, 4, 5, 1)]),
        case("covering:5-3-2", blocks=6, symmetry=[(2, 3, 4, 5, 1)]),
        case("packing:6-3-2", blocks=3),
        case("golfers:3-2-3"),
        case("golfers:1-3-1"),
        case("golfers:3-2-3", symmetry=[SWAP]),
        case("golfers:3-2-4", symmetry=[SWAP, (3, 4, 1, 2, 5, 6)]),
        case("golfers:3-2-3", given=Schedule((((1, 6), (2, 5), (3, 4)),))),
        case("golfers:3-2-3", given=BlockSystem(((1, 6), (2, 5)))),
        case("golfers:3-2-3", given=Schedule((((1, 3), (2, 5), (4, 6)),)), symmetry=[SWAP]),
        case("kirkman:9", symmetry=[TURN]),
        case("design:2-4-2,4-1", resolvable=True),
        case("design:2-6-2,3-1", resolvable=True),
        case("design:2-6-2,3-1", resolvable=True, symmetry=[TURN[:6]]),
        case("frame:3-2^4"),
        case("frame:3-2^4", symmetry=[(3, 4, 5, 6, 1, 2, 7, 8)]),
        case("frame:2-2^3", symmetry=[SWAP]),
        case("frame:2-1^5", symmetry=[(2, 1, 4, 3, 5)]),
        case("kirkman:9", slow),
        case("golfers:3-3-2", slow),
        case("golfers:4-2-7", slow, symmetry=[(2, 1, 4, 3, 6, 5, 8, 7)]),
        case("gdd:3-4^3", slow, resolvable=True),
        case("design:2-6-3-4", slow, resolvable=True, simple=True),
        case("design:3-8-4-1", slow, resolvable=True),
        case("frame:2-2^3", slow),
        case("frame:2,3-1^5", slow),
        case("sylvester:9", slow, symmetry=[SEVEN]),
        case("sylvester:9", slow, given=Schedule((ROWS, COLUMNS))),
    ],
)
def test_each_solution_is_one_cover(tmp_path, spec, options):
    stated = {key: options[key] for key in options.keys() & {"resolvable", "simple", "blocks"}}
    designs = all_designs(puzzlesat.parse_problem(spec, **stated).rules, Effort(10**10))
    given = options.get("given")
    truth = {content(design) for design in designs if not given or holds(design, given)}
    if generators := options.get("symmetry"):
        truth = plain_search.invariant(truth, generators)
        options = options | {"symmetry": notation(*generators)}
    assert covers(*read(written(tmp_path, spec, **options))) == len(truth)


@slow
def test_given_weeks(tmp_path):
    given = LargeSet(min(plain_search.large_sets_of_nine())[2:4])
    truth = [weeks for weeks in plain_search.large_sets_of_nine() if {*given.weeks} <= {*weeks}]
    assert covers(*read(written(tmp_path, "sylvester:9", given=given))) == len(truth)


def test_unsorted_rounds_come_in_every_order(tmp_path):
    bounds, options = read(written(tmp_path, "golfers:3-2-3", breaking="none"))
    assert (len(bounds), len(options)) == (6 * 3 + 15, 15 * 3)
    assert covers(bounds, options) == len(plain_search.schedules(3, 2, 3)) * factorial(3)


def test_long_names_are_replaced(tmp_path):
    path = written(tmp_path, "packing:13-5-4", blocks=1)
    assert "| item i1: 1.2.10.11\n" in path.read_text()
    assert len(read(path)[1]) == 1287


@slow
@pytest.mark.parametrize(
    ("spec", "symmetry", "count"),
    [
        ("steiner:9", None, 840),
        ("kirkman:9", None, 840),
        ("golfers:4-2-7", None, 6240),
        ("steiner:31", "cyclic:31", 2048),
        ("steiner:33", "cyclic:33", 1600),
        ("kirkman:15", "cyclic:7", None),
    ],
)
def test_xcover_agrees(tmp_path, spec, symmetry, count):
    xcover, reader = map(pytest.importorskip, ("xcover", "xcover.io"))
    problem = reader.read_xcover_from_file(written(tmp_path, spec, symmetry=symmetry))
    expected = count or puzzlesat.count(spec, symmetry=symmetry).count
    assert sum(1 for _ in xcover.covers(*problem)) == expected


@pytest.mark.parametrize(
    ("spec", "options", "cause"),
    [
        ("design:2-7-3-2", {}, "repeated blocks"),
        ("design:2-7-3-2", {"simple": True, "symmetry": "cyclic:7"}, "more than once"),
        ("covering:6-3-2", {"blocks": 6, "symmetry": "cyclic:6"}, "differ in length"),
        ("sylvester:9", {"symmetry": "cyclic:3"}, "moves the rounds"),
        ("kirkman:9", {"encoding": TooStrict}, "clauses of TooStrict"),
        ("kirkman:9", {"breaking": "players"}, "--break players"),
        ("kirkman:9", {"scramble": 1}, "--scramble"),
        ("golfers:10-10-2", {}, "more possible blocks"),
        ("jugs:3,2", {"goal": 1}, "for designs"),
    ],
)
def test_what_the_format_cannot_state_is_refused(tmp_path, spec, options, cause):
    with pytest.raises(InputError, match=cause):
        written(tmp_path, spec, **options)
    assert not list(tmp_path.iterdir())


def test_the_command_writes_the_stored_format(run_forked, tmp_path):
    run_forked("encode", "steiner:13", "--symmetry", "cyclic:13", "-o", "s.dlx")
    stored = Path(__file__).parents[1] / "stored" / "dlx-1" / "steiner-13.dlx"
    assert (tmp_path / "s.dlx").read_text() == stored.read_text()
    assert covers(*read(stored)) == 4
