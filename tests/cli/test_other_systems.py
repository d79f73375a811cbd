"""What goes into a paper: a design's structure, and files for GAP, Sage and LaTeX."""

import csv
import json
import re
import shutil
import subprocess
from itertools import combinations

import pytest

import plain_search
import puzzlesat
from puzzlesat import InputError
from puzzlesat.formats.writers import closing, opening, render
from puzzlesat.problems.solutions import groups_of
from puzzlesat.results import IsomorphismClass
from puzzlesat.symmetry.groups import elements_of
from puzzlesat.verbs.reports import answer_report
from support import content

NAMES = ['a"); Error("x', "b\\", "$c_1$ & {d}%", "\\input{x}", "Zoë", "'''", "#^~<>|", "7", "--"]


def permutation(cycles, players):
    images = list(range(1, players + 1))
    for cycle in re.findall(r"\((.*?)\)", cycles):
        points = list(map(int, cycle.split()))
        for point, image in zip(points, points[1:] + points[:1], strict=True):
            images[point - 1] = image
    return tuple(images)


def output_of(program, *words, folder):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *words],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def roster(tmp_path):
    with (tmp_path / "names.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "club"), *((name, "x") for name in NAMES)])
    return "names.csv"


@pytest.mark.parametrize(
    ("spec", "symmetry"),
    [
        ("steiner:13", "Z13"),
        pytest.param("steiner:13", None, marks=pytest.mark.slow),
        ("steiner:7", None),
        ("golfers:4-3-4", None),
        ("golfers:3-2-3", None),
        ("sylvester:9", "cyclic:7"),
    ],
)
def test_the_structure_of_each_class(spec, symmetry):
    result = puzzlesat.classify(spec, symmetry=symmetry)
    players = result.problem.players
    for found in result.classes:
        design, blocks = content(found.solution), groups_of(found.solution)
        generators = [permutation(cycles, players) for cycles in found.generators]
        assert all(plain_search.image(design, g) == design for g in generators)
        from_zero = elements_of([tuple(p - 1 for p in g) for g in generators], 1000)
        group = [tuple(p + 1 for p in g) for g in from_zero]
        assert len(group) == found.automorphisms
        orbits = {tuple(sorted({g[p] for g in group})) for p in range(players)}
        assert found.orbits == tuple(sorted(orbits))
        developed = [{plain_search.image(b, g) for g in group} for b in found.base_blocks]
        assert sorted(block for orbit in developed for block in orbit) == sorted(blocks)
        if len(blocks[0]) == 3 and "sylvester" not in spec:
            fours = combinations(map(set, blocks), 4)
            assert found.pasch == sum(len(set.union(*four)) == 6 for four in fours)
        else:
            assert found.pasch is None
        report = puzzlesat.verify(found.solution, spec, automorphisms=True)
        for other in (report, IsomorphismClass(found.solution, found.automorphisms)):
            for key in ("generators", "orbits", "base_blocks", "pasch"):
                assert getattr(other, key) == getattr(found, key)


def test_json_gives_the_structure_by_name(run_forked, tmp_path):
    names = ["Ann", "Bo Li", "Cy", "Di", "Ed", "Flo", "Gus"]
    (tmp_path / "names.txt").write_text("\n".join(reversed(names)))
    run_forked("classify", "steiner:7", "--names", "names.txt", "-o", "found.json")
    [classified] = json.loads((tmp_path / "found.json").read_text())["classes"]
    verified = json.loads(run_forked("verify", "found.json", "--automorphisms", "--json").stdout)
    for found in (classified, verified):
        assert (sorted(*found["orbits"]), found["pasch"]) == (names, 7)
        blocks = set(map(frozenset, found["solution"]["blocks"]))
        assert set(map(frozenset, found["base_blocks"])) < blocks
        for generator in found["generators"]:
            image = {}
            for cycle in re.findall(r"\((.*?)\)", generator):
                words = [word.strip('"') for word in re.findall(r'".*?"|\w+', cycle)]
                image |= dict(zip(words, words[1:] + words[:1], strict=True))
            assert image and {frozenset(image.get(p, p) for p in b) for b in blocks} == blocks


@pytest.mark.parametrize(
    ("spec", "spelling", "plain"),
    [
        ("steiner:7", "Group((1,2,3,4,5,6,7), (2,3,5)(4,7,6))", "Z7[3]"),
        ("steiner:7", "Group([ ( 1, 2, 3,\n 4), (5,6) ]);", "(1 2 3 4); (5 6)"),
        ("steiner:7", "Group(())", "(1)"),
        ("steiner:15", "z15", "cyclic:15"),
        ("kirkman:9", "Z3 x Z3", "(1 4 7)(2 5 8)(3 6 9); (1 2 3)(4 5 6)(7 8 9)"),
        ("sylvester:9", "Z7[2]", "(1 2 3 4 5 6 7); (2 7)(3 6)(4 5)(8 9)"),
    ],
)
def test_spellings_of_a_group(spec, spelling, plain):
    first, second = (puzzlesat.count(spec, symmetry=each) for each in (spelling, plain))
    assert first == second


@pytest.mark.parametrize("spec", ["kirkman:15", "golfers:6-3-8", "steiner:19"])
def test_the_group_that_solve_names_solves_it_again(spec):
    tried = puzzlesat.solve(spec, jobs=1).actions
    [name] = [action.group.split()[-1] for action in tried if action.outcome == "solved"]
    assert puzzlesat.solve(spec, symmetry=name).status == "sat"


def test_a_named_group_acts_in_the_usual_way_if_it_can():
    answer = puzzlesat.solve("steiner:13", symmetry="Z13[3]")
    assert answer.symmetry == puzzlesat.count("steiner:13", symmetry="Z13[3]").symmetry


def test_a_named_group_can_be_refuted():
    answer = puzzlesat.solve("steiner:9", symmetry="Z7")
    assert (answer.status, answer.restricted_by) == ("unsat", ("symmetry",))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Z13[5]", "divide 12"), ("F6", "no field"), ("Z5xZ5", "13 players"), ("Z0", "13 players")],
)
def test_a_name_of_no_group(name, cause):
    with pytest.raises(InputError, match=cause):
        puzzlesat.count("steiner:13", symmetry=name)


def test_names_stay_text(run_forked, tmp_path, roster):
    for suffix in ("g", "sage", "tex"):
        assert (
            run_forked("solve", "kirkman:9", "--names", roster, "-o", f"a.{suffix}").returncode == 0
        )
    assert r'"a\042); Error(\042x"' in (tmp_path / "a.g").read_text()
    assert r"\textbackslash{}input\{x\}" in (tmp_path / "a.tex").read_text()
    points = re.search(r"IncidenceStructure\((\[.*?\])", (tmp_path / "a.sage").read_text())[1]
    assert sorted(eval(points)) == sorted(NAMES)


def test_a_list_that_began_as_text_goes_on_as_text(run_forked, tmp_path):
    words = ("enumerate", "steiner:7", "--checkpoint", "c.json", "-o", "all.tex")
    run_forked(*words, "--format", "text", "--limit", 5)
    assert run_forked(*words).returncode == 0
    assert (tmp_path / "all.tex").read_text().count("Block 7") == 30


@pytest.mark.slow
def test_gap_loads_what_we_write(run, tmp_path, roster):
    run("classify", "steiner:15", "--symmetry", "cyclic:5", "-o", "classes.g")
    run("enumerate", "kirkman:9", "--names", roster, "--limit", 5, "-o", "named.g")
    run("solve", "sylvester:9", "-o", "weeks.g")
    run("solve", "jugs:8,5,3", "--goal", "4,4,0", "-o", "plan.g")
    (tmp_path / "check.g").write_text(r"""
        SetPrintFormattingStatus("*stdout*", false);
        Read("classes.g");
        Print(List(solutions, D -> Size(AutGroupBlockDesign(D))), "\n");
        Print(Set(solutions, AllTDesignLambdas), "\n");
        Read("named.g");
        Print([Length(solutions), Length(D.rounds), AllTDesignLambdas(D)], "\n");
        Print(JoinStringsWithSeparator(D.pointNames, "\t"), "\n");
        Read("weeks.g");
        Print(Set(D.weeks, w -> AllTDesignLambdas(BlockDesign(9, Concatenation(w)))), "\n");
        Read("plan.g");
        Print(Length(D.moves), "\n");
        Print(Group((1,2,3,4,5,6,7), (2,3,5)(4,7,6)), "\n");
    """)
    lines = output_of("gap", "-q", "--quitonbreak", "check.g", folder=tmp_path).splitlines()
    orders, lambdas, named, names, weeks, moves, group = lines
    assert (json.loads(orders), json.loads(lambdas)) == ([5, 60, 20160], [[35, 7, 1]])
    assert (json.loads(named), sorted(names.split("\t"))) == ([5, 4, [12, 4, 1]], sorted(NAMES))
    assert (json.loads(weeks), moves) == ([[12, 4, 1]], "7")
    assert puzzlesat.count("steiner:7", symmetry=group).count == 2


@pytest.mark.slow
def test_sage_loads_what_we_write(run, tmp_path, roster):
    run("enumerate", "kirkman:9", "--names", roster, "--limit", 5, "-o", "named.sage")
    with (tmp_path / "named.sage").open("a") as file:
        file.write("print(len(solutions), len(D.rounds), D.is_t_design(2, 9, 3, 1))\n")
        file.write("print('\\t'.join(D.ground_set()))\n")
    # What `load` does, in a form that a Sage with only its graphs and designs can run too.
    script = (
        "from sage.repl.preparse import preparse_file; from sage.rings.integer import Integer; "
        "exec(preparse_file(open('named.sage').read()))"
    )
    facts, names = output_of("sage", "-python", "-c", script, folder=tmp_path).splitlines()
    assert (facts, sorted(names.split("\t"))) == ("5 4 True", sorted(NAMES))


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "solve kirkman:9 --names names.csv",
        "solve golfers:8-8-3",
        "solve sylvester:9",
        "classify steiner:25 --symmetry Z25",
        "enumerate jugs:8,5,3 --goal 4,4,0",
    ],
)
def test_latex_compiles_alone_and_as_input(run, tmp_path, roster, words):
    assert run(*words.split(), "-o", "a.tex").returncode == 0
    paper = r"\documentclass{article}\begin{document}\input{a}\typeout{went on}\end{document}"
    (tmp_path / "paper.tex").write_text(paper)
    for name in ("a", "paper"):
        log = output_of("pdflatex", "-halt-on-error", name, folder=tmp_path)
        assert "Output written" in log and "Overfull" not in log
    assert "went on" in log


WORLD = [
    *("Lech Wałęsa", "Þór Guðmundsson", "Nguyễn Thị Phương Thảo", "Ọlábísí Ẹ̀gbẹ́"),
    *("Иван Петров", "Γιώργος Παπαδόπουλος", "张伟", "محمد علي", 'Ħili "Ə" 😀_\u0301', "W" * 70),
    *(f"Maximiliana Wolkenstein-Rodenegg {letter}" for letter in "ABC"),
]


def exported(folder, names, *rounds):
    """An event of given rounds, for each of the three systems."""
    answer = puzzlesat.solve(
        "event",
        names=names,
        size=len(rounds[0][0]),
        rounds=len(rounds),
        given=puzzlesat.Schedule(rounds),
        jobs=1,
    )
    for suffix, format in {"g": "gap", "sage": "sage", "tex": "latex"}.items():
        (folder / f"a.{suffix}").write_text(answer_report(answer, format), encoding="utf-8")
    return {path.suffix: path.read_text(encoding="utf-8") for path in folder.glob("a.*")}


def test_players_who_sit_out_stay_in_the_exports(tmp_path):
    files = exported(tmp_path, [*"ABCDE"], (("A", "B"), ("D", "E")), (("A", "D"), ("B", "E")))
    assert "BlockDesign(5, [[1, 2], [1, 4], [2, 5], [4, 5]])" in files[".g"]
    assert 'D.byes := [[3], [3]];;\nD.pointNames := ["A", "B", "C", "D", "E"]' in files[".g"]
    assert 'IncidenceStructure(["A", "B", "C", "D", "E"],' in files[".sage"]
    assert 'D.byes = [["C"], ["C"]]' in files[".sage"]
    assert "Sitting out" in files[".tex"] and files[".tex"].count(r"\{C\}") == 2


@pytest.mark.slow
def test_gap_loads_an_event_with_byes(run, tmp_path):
    run("solve", "event:7", "--sizes", "3,2", "--rounds", 1, "-o", "a.g")
    (tmp_path / "check.g").write_text(r"""
        Read("a.g");
        Print([D.v, IsBlockDesign(D), Union(Union(D.blocks), D.byes[1]) = [1..7]], "\n");
    """)
    assert "[ 7, true, true ]" in output_of(
        "gap", "-q", "--quitonbreak", "check.g", folder=tmp_path
    )


def compiled(folder, engine="pdflatex"):
    """The text of a.tex, alone and in a paper that loads no package."""
    paper = r"\documentclass[11pt]{article}\begin{document}\input{a}\end{document}"
    (folder / "paper.tex").write_text(paper)
    for name in ("a", "paper"):
        log = output_of(engine, "-halt-on-error", name, folder=folder)
        assert "Output written" in log and "Overfull" not in log
        yield output_of("pdftotext", f"{name}.pdf", "-", folder=folder)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_latex_sets_long_names_in_any_script(tmp_path, engine):
    exported(tmp_path, WORLD, tuple(tuple(WORLD[start:12:3]) for start in range(3)))
    for text in compiled(tmp_path, engine):
        assert "Rodenegg C" in text and "[U+5F20][U+4F1F]" in text


@pytest.mark.slow
def test_no_character_stops_pdflatex(tmp_path):
    codes = [*range(1, 0x530), *range(0x1E00, 0x2100), 0xFEFF, 0x1F600]
    rounds = tuple(((f"a{chr(code)}b", f"{chr(code)}\u0303"),) for code in codes)
    text = render(puzzlesat.Schedule(rounds), "latex")
    (tmp_path / "a.tex").write_text(opening("latex") + text + closing("latex"), encoding="utf-8")
    assert all(str(len(codes)) in text for text in compiled(tmp_path))


def test_latex_lists_groups_that_are_too_wide_for_a_table():
    short, long = (
        puzzlesat.Schedule(((tuple(n[:4]), tuple(n[4:8])),)) for n in ("ABCDEFGH", WORLD)
    )
    assert "tabular" in render(short, "latex") and "puzzleword" not in render(short, "latex")
    assert "tabular" not in render(long, "latex")
    assert r"\puzzleword{T1}{Wałęsa}" in render(long, "latex")


@pytest.mark.parametrize(
    ("blocks", "unused"),
    [
        ("1 2 3\n1 4 6\n", (5, 7)),
        ("0 1 2\n0 3 4\n", (5, 6)),
        ("a b c\na d e\n", ("unused1", "unused2")),
    ],
)
def test_the_group_of_a_packing_moves_its_unused_points(tmp_path, blocks, unused):
    (path := tmp_path / "packing.txt").write_text(blocks)
    report = puzzlesat.verify(path, "packing:7-3-2", automorphisms=True)
    [same] = [
        c for c in puzzlesat.classify("packing:7-3-2", blocks=2).classes if len(c.orbits) == 3
    ]
    assert report.automorphisms == same.automorphisms == 16
    assert unused in report.orbits


@pytest.mark.parametrize("verb", ["solve", "enumerate", "classify", "sample"])
def test_gap_and_sage_get_the_unused_points_of_a_packing(run_forked, verb):
    words = (verb, "packing:4-3-2", "--blocks", 1, "--format")
    assert {*re.findall(r"BlockDesign\((\d+)", run_forked(*words, "gap").stdout)} == {"4"}
    points = re.findall(r"IncidenceStructure\((\[.*?\])", run_forked(*words, "sage").stdout)
    assert {*points} == {"[1, 2, 3, 4]"}
