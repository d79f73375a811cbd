"""General designs against published values and GAP's DESIGN, and the Python API around them."""

import inspect
from itertools import combinations, product

import pytest
from pysat.solvers import Solver
from sympy.combinatorics import Permutation, PermutationGroup
from sympy.combinatorics.named_groups import CyclicGroup

import plain_search
import puzzlesat
from puzzlesat import BlockDesign, BlockSystem, Frame, GroupDivisible, InputError, verify
from puzzlesat.options import OPTIONS
from puzzlesat.problems.conditions import intersection_sizes
from support import READ_BACK, listed

slow = pytest.mark.slow
RESOLVABLE, SIMPLE = {"resolvable": True}, {"simple": True}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("spec", "options", "labelled", "orders"),
    [
        ("design:2-16-6-2", {}, 83_545_862_400, [384, 768, 11520]),
        ("design:2-6-3-2", {}, 12, [60]),
        ("design:2-7-3-2", {}, 465, [24, 42, 48, 168]),
        ("design:2-8-4-3", {}, 6150, [12, 21, 48, 1344]),
        ("design:2-9-3-2", {}, 4_409_916, 36),
        ("design:2-9-3-2", SIMPLE, None, 13),
        ("design:2-9-3-2", RESOLVABLE, 353_220, [4, 4, 6, 6, 18, 24, 32, 108, 432]),
        ("design:2-9-4-3", {}, 1_316_700, 11),
        ("design:2-10-4-2", {}, 231_840, [24, 48, 720]),
        ("design:2-12-3,4-1", {}, 4_435_200, [192, 432, 576]),
        ("design:2-11-5-2", {}, 60_480, [660]),
        ("design:2-13-3-2", {"symmetry": "cyclic:13"}, None, [13] * 3 + [39] * 4 + [156, 5616]),
        ("gdd:3-2^6", {}, 115_200, [1, 2, 2, 3, 6]),
        ("gdd:3-4^3", {}, 576, [192, 576]),
        ("gdd:3-4^3", RESOLVABLE, 288, [288]),
        ("gdd:4-2^7", {}, 1920, [336]),
        ("frame:3-2^7", {}, 2_995_200, None),
        ("design:2-10-3-2", {}, None, 960),
    ],
)
def test_classes(spec, options, labelled, orders):
    result = puzzlesat.classify(spec, **options)
    found = [c.automorphisms for c in result.classes]
    assert result.complete
    assert labelled in (None, result.labelled)
    assert orders in (None, found, len(found))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("players", "covering", "packing"),
    list(
        zip(
            range(3, 14),
            [1, 3, 4, 6, 7, 11, 12, 17, 19, 24, 26],  # OEIS A011975
            [1, 1, 2, 4, 7, 8, 12, 13, 17, 20, 26],  # OEIS A001839
            strict=True,
        )
    ),
)
def test_the_best_numbers_of_triples(players, covering, packing):
    for word, blocks in (("covering", covering), ("packing", packing)):
        answer = puzzlesat.solve(f"{word}:{players}-3-2")
        assert (len(answer.solution.blocks), answer.bound, answer.optimal) == (blocks, blocks, True)


@pytest.mark.parametrize(("v", "k", "t"), [(5, 3, 1), (6, 4, 3), (6, 4, 2), (5, 4, 3), (4, 4, 2)])
@pytest.mark.parametrize("symmetry", [None, "cyclic:2"])
def test_the_best_count_is_that_of_plain_search(v, k, t, symmetry):
    group = [tuple(p + 1 + (-1) ** p * (p < v - v % 2) for p in range(v))] if symmetry else []
    for word, best in (("covering", min), ("packing", max)):
        every = (plain_search.coverings_or_packings(v, k, t, n, best is min) for n in range(1, 8))
        counts = [len(min(kept)) for s in every if (kept := plain_search.invariant(s, group))]
        answer = puzzlesat.solve(f"{word}:{v}-{k}-{t}", symmetry=symmetry)
        assert (answer.solution and len(answer.solution.blocks)) == best(counts, default=None)
        assert answer.optimal or not counts


def test_a_covering_under_a_group_comes_down_from_all_blocks():
    answer = puzzlesat.solve("covering:8-4-2", symmetry="cyclic:2")
    assert (len(answer.solution.blocks), answer.optimal) == (6, True)


def test_an_optimum_says_what_narrowed_it():
    answer = puzzlesat.solve("packing:7-3-2", given=BlockSystem(((1, 2, 3), (4, 5, 6))))
    # Every other triple takes player 7 and one from each of these.
    assert len(answer.solution.blocks) == 5
    assert (answer.optimal, answer.restricted_by) == (True, ("given",))


def test_a_refutation_names_the_flags():
    assert puzzlesat.solve("covering:7-4-2", blocks=4).message.startswith(
        "covering:7-4-2 --blocks 4"
    )
    assert puzzlesat.solve("design:2-7-3-1", **RESOLVABLE).message.startswith(
        "design:2-7-3-1 --res"
    )


def test_a_search_shows_that_counting_is_not_reached():
    answer = puzzlesat.solve("covering:7-4-3")
    assert (len(answer.solution.blocks), answer.bound, answer.optimal) == (12, 11, True)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("spec", "options", "status"),
    [
        ("gdd:3-4^6", RESOLVABLE, "sat"),
        ("frame:3-6^5", {}, "sat"),
        ("design:2-12-4-3", RESOLVABLE, "sat"),
        ("design:2-19-4-2", {}, "sat"),
        ("gdd:3-2^6", RESOLVABLE, "unsat"),
        ("gdd:4-3^4", RESOLVABLE, "unsat"),
        ("gdd:3-2^7", {"symmetry": "Z7"}, "sat"),
        ("gdd:3-2^7", {"symmetry": "cyclic:7"}, "unsat"),
    ],
)
def test_solve(spec, options, status):
    assert puzzlesat.solve(spec, **options).status == status


@pytest.mark.parametrize("spec", ["steiner:2-1999-1999", "steiner:9-500-500", "design:3-900-900-4"])
def test_blocks_that_hold_everyone_need_no_list_of_sets(spec):
    blocks = puzzlesat.solve(spec).solution
    assert verify(blocks, spec).valid
    assert not verify(BlockSystem(blocks.blocks * 2), spec).valid


@pytest.mark.parametrize(
    ("spec", "options", "reason"),
    [
        ("steiner:2-7-43", {}, "Bruck"),
        ("design:2-22-7-2", {}, "Bruck"),
        ("design:2-29-8-2", {}, "Bruck"),
        ("design:2-15-5-2", {}, "would extend"),
        ("golfers:6-6-7", {}, "Bruck"),
        ("design:2-16-6-1", {}, "Fisher"),
        ("design:2-8-3-2", {}, "56/3"),
        ("design:2-6-3-2", RESOLVABLE, None),
        ("design:2-7-3-2", RESOLVABLE, "not divisible"),
        ("design:2-7-3-6", SIMPLE, "different blocks"),
        ("gdd:3-3^4", {}, "9/2"),
        ("gdd:4-6^3", {}, "4 holes"),
        ("frame:3-3^5", {}, "3/2"),
        ("frame:2,4-2^5,1^2", {}, None),  # no round leaves out a hole of 1
        ("covering:10-3-2", {"blocks": 16}, "at least 17"),
        ("packing:11-3-2", {"blocks": 18}, "at most 17"),
    ],
)
def test_arithmetic_refutes(spec, options, reason):
    found = puzzlesat.parse_problem(spec, **options).obstruction()
    assert found is None if reason is None else reason in found


def test_bruck_ryser_chowla_agrees_with_a_search_for_the_solution():
    for k, index in product(range(3, 30), range(1, 8)):
        v, rest = divmod(k * (k - 1) + index, index)
        if not rest and v > k and v % 2:
            sign = (-1) ** (v // 2)
            sums = {
                (k - index) * y * y + sign * index * z * z for y in range(30) for z in range(1, 30)
            }
            is_solved = not sums.isdisjoint(x * x for x in range(200))
            assert (BlockDesign(v, k, index).obstruction() is None) == is_solved


@pytest.mark.parametrize("sizes", [(6, 3, 2, 2), (7, 3, 2, 2), (7, 4, 2, 2), (8, 4, 3, 1)])
def test_no_intersection_that_occurs_is_ruled_out(sizes):
    v, k, t, index = sizes
    designs = plain_search.general_designs(v, (k,), t, index)
    seen = {len({*a} & {*b}) for design in designs for a, b in combinations(design, 2)}
    assert seen <= (intersection_sizes(BlockDesign(v, k, index, t).rules) or set(range(k + 1)))


def test_specs():
    assert puzzlesat.parse_problem("GDD: 4 - 2x9, 5^1") == GroupDivisible(4, [2] * 9 + [5])
    assert puzzlesat.parse_problem("design:2-12-4,3-1") == BlockDesign(12, (3, 4))
    assert str(Frame(3, [2] * 4)) == "frame:3-2^4"


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("design:2-7-3", {}),
        ("design:2-7-9-1", {}),
        ("design:2-7-3-0", {}),
        ("gdd:3-6^1", {}),
        ("gdd:3-0^4", {}),
        ("gdd:3-2^999999999999", {}),
        ("covering:3-7-2", {}),
        ("covering:7-3-2", {"blocks": 0}),
        ("covering:7-3-2", RESOLVABLE),
        ("steiner:9", RESOLVABLE),
        ("design:2-9-3-1", {"blocks": 12}),
        ("design:2-9-3-1", {"resolvable": "yes"}),
        ("packing:7-3-2", {}),
    ],
)
def test_bad_requests(spec, options):
    with pytest.raises(InputError):
        puzzlesat.count(spec, **options)


@pytest.mark.sweep
@pytest.mark.parametrize("format", [*READ_BACK, "base"])
@pytest.mark.parametrize(
    "words",
    [
        "design:2-7-3-3",
        "design:2-9-3-2 --resolvable",
        "design:2-12-3,4-1",
        "design:2-6-2,3-1 --resolvable",
        "frame:3-2^7",
        "gdd:3-2^6",
        "packing:7-3-2 --blocks 2",
        "covering:8-3-2",
    ],
)
def test_our_output_verifies(words, format, run_forked):
    assert run_forked("solve", *words.split(), "--format", format, "-o", "d.txt").returncode == 0
    assert run_forked("verify", "d.txt", "--as", *words.split()).returncode == 0


def test_a_higher_index_is_named_but_not_assumed():
    design = BlockSystem(min(plain_search.general_designs(6, (3,), 2, 2)))
    report = verify(design)
    assert not report.valid
    assert "--as design:2-6-3-2" in report.notes[0]


def test_holes_are_consecutive_numbers_or_else_what_names_show():
    design = min(plain_search.general_designs(8, (3,), holes=(2, 2, 2, 2)))
    moved = BlockSystem(plain_search.image(design, (1, 3, 2, 4, 5, 6, 7, 8)))
    assert "hole" in {violation.rule for violation in verify(moved, "gdd:3-2^4").violations}
    named = plain_search.image(design, "acbdefgh")
    assert verify(BlockSystem(named), "gdd:3-2^4").valid
    assert not verify(BlockSystem(named[1:]), "gdd:3-2^4").valid


class NoFirstThree(puzzlesat.BlockEncoding):
    def rules(self):
        super().rules()
        self.formula.add([-self.block((2, 0, 1))])


def test_a_rule_that_names_players_gets_no_shortcut():
    expected = {d for d in plain_search.general_designs(7, (3,), 2, 2) if (1, 2, 3) not in d}
    assert listed("design:2-7-3-2", encoding=NoFirstThree) == expected
    assert puzzlesat.classify("design:2-7-3-2", encoding=NoFirstThree).labelled == len(expected)
    assert puzzlesat.solve("design:2-7-3-2", encoding=NoFirstThree).solution.blocks in expected
    assert puzzlesat.audit("steiner:7", encoding=NoFirstThree).verdict == "too-strict"


@pytest.mark.parametrize(
    ("spec", "options", "round"),
    [
        ("steiner:7", {}, None),
        ("steiner:7", {"scramble": 3}, None),
        ("steiner:7", {"symmetry": "cyclic:7"}, None),
        ("gdd:3-2^4", {}, None),
        ("kirkman:9", {}, None),
        ("kirkman:9", {}, 1),
        ("kirkman:9", {"encoding": "blocks"}, 1),
    ],
)
def test_a_literal_says_whether_its_block_is_there(spec, options, round):
    encoded = puzzlesat.encode(spec, breaking="order", **options)
    literals = {block: encoded.literal(block[::-1], round) for block in combinations(range(7), 3)}
    with Solver(name="glucose4", bootstrap_with=encoded.clauses) as solver:
        assert solver.solve()
        model = solver.get_model()
    solution = encoded.decode(model)
    rounds = getattr(solution, "rounds", None) or [solution.blocks]
    held = {b for r, blocks in enumerate(rounds) if round in (None, r) for b in blocks}
    true = {tuple(p + 1 for p in block) for block, literal in literals.items() if literal in model}
    assert true == {block for block in held if block[-1] <= 7}


def test_a_literal_that_would_change_clauses_in_use_is_refused():
    encoded = puzzlesat.encode("kirkman:9")
    assert encoded.clauses
    with pytest.raises(InputError, match="before reading"):
        encoded.literal((0, 1, 2), 0)


def test_sympy_groups_go_in_and_come_out():
    result = puzzlesat.classify("steiner:13", symmetry=CyclicGroup(13))
    assert result == puzzlesat.classify("steiner:13", symmetry="cyclic:13")
    [cyclic] = result.classes
    assert cyclic.group.order() == 39
    assert cyclic.solution.blocks in listed("steiner:13", symmetry=cyclic.group)
    assert puzzlesat.count("steiner:7", symmetry=PermutationGroup(Permutation(6))).count == 30


@pytest.mark.parametrize("verb", ["solve", "enumerate", "count", "classify", "encode"])
def test_help_names_every_option(verb):
    text = inspect.getdoc(getattr(puzzlesat, verb))
    assert {k for k, row in OPTIONS.items() if verb in row.verbs} == {
        key for key in OPTIONS if f"\n    {key}: " in text
    }


def test_the_version_is_the_one_that_the_command_prints(run_forked):
    assert run_forked("--version").stdout.split()[-1] == puzzlesat.__version__
