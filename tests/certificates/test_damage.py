"""A damaged certificate never passes, not even with digests that match the damage."""

import hashlib
import json
import shutil
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

import puzzlesat
from puzzlesat import BlockSystem, InputError, SearchError, classify, count, solve
from puzzlesat.checker.certificate import seal
from puzzlesat.checker.clauses import refuted
from puzzlesat.checker.folder import Refused
from puzzlesat.families.blocks.encoding import StandardBlocks
from puzzlesat.prover import designs, growth
from puzzlesat.results import IsomorphismClass
from puzzlesat.verbs.classes import classes_of
from support import examples

RUNS = {
    "plain": (classify, "design:2-7-3-2", {}),
    "rounds": (classify, "golfers:4-2-3", {}),
    "holes": (classify, "gdd:3-4^3", {}),
    "group": (classify, "design:2-9-3-2", {"symmetry": "cyclic:8"}),
    "moved rounds": (classify, "golfers:3-2-3", {"symmetry": "cyclic:2"}),
    "given": (classify, "design:2-7-3-2", {"given": BlockSystem(((1, 2, 3), (1, 2, 4)))}),
    "one round": (count, "golfers:2-2-1", {}),
    "plans": (count, "jugs:8,5,3", {"goal": "4,4,0"}),
    "shortest": (solve, "jugs:8,5,3", {"goal": "4,4,0"}),
    "best": (solve, "golfers:3-2", {}),
    "arithmetic": (solve, "steiner:8", {}),
}
CLASSIFIED = [name for name, (verb, _, _) in RUNS.items() if verb is classify]


class Copy:
    """Of a certificate, to be damaged."""

    def __init__(self, folder):
        self.folder, self.head = folder, json.loads((folder / "certificate.json").read_text())
        name = next((name for name in self.head["files"] if name.endswith(".jsonl")), None)
        self.graph = name and folder / name
        self.lines = list(map(json.loads, self.graph.read_text().splitlines())) if name else []

    def having(self, key):
        return [line for line in self.lines if line.get(key)]

    def verdict(self):
        if self.graph:
            self.graph.write_text("".join(json.dumps(line) + "\n" for line in self.lines))
        used = {self.graph and self.graph.name, *self.head.get("formulas", ())}
        used |= {line["proof"] for line in self.lines if "proof" in line}
        self.head["files"] = {
            name: hashlib.sha256((self.folder / name).read_bytes()).hexdigest()
            for name in used & self.head["files"].keys()
        }
        self.head["sha256"] = seal(self.head)
        (self.folder / "certificate.json").write_text(json.dumps(self.head))
        return outcome(self.folder)


def outcome(folder):
    try:
        return puzzlesat.check(folder).message
    except InputError as error:
        return f"unreadable: {error}"


@pytest.fixture(scope="module")
def copy_of(tmp_path_factory):
    @cache
    def original(name):
        verb, spec, options = RUNS[name]
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(growth, "_EASY", 300)  # so that small problems have branches too
            verb(spec, proof=(folder := tmp_path_factory.mktemp("original")), **options)
        return folder

    return lambda name: Copy(shutil.copytree(original(name), tmp_path_factory.mktemp("copy") / "p"))


def another_count(copy, chance):
    copy.head["count"] += chance.choice([-1, 1, copy.head["count"] + 1])


def a_class_dropped(copy, chance):
    copy.head["classes"].pop(chance.randrange(len(copy.head["classes"])))


def a_class_doubled(copy, chance):
    copy.head["classes"].append(chance.choice(copy.head["classes"]))


def fewer_automorphisms(copy, chance):
    chance.choice(copy.head["classes"]).update(automorphisms=1, generators=[])


def another_order(copy, chance):
    chance.choice(copy.head["classes"])["automorphisms"] *= 2


def a_child_dropped(copy, chance):
    copies = chance.choice(copy.having("copies"))["copies"]
    copies.pop(chance.randrange(len(copies)))


def a_node_dropped(copy, chance):
    copy.lines.pop(chance.randrange(len(copy.lines)))


def a_completion_dropped(copy, chance):
    completions = chance.choice(copy.having("completions"))["completions"]
    completions.pop(chance.randrange(len(completions)))


def a_completion_cut(copy, chance):
    variables, _ = chance.choice(chance.choice(copy.having("completions"))["completions"])
    variables.pop(chance.randrange(len(variables)))


def a_leaf_narrowed(copy, chance):
    chance.choice(copy.having("completions"))["cube"] = [chance.choice([1, -1])]


def is_kept_by_swap(design, a, b):
    blocks = design.get("blocks") or [block for round_ in design["rounds"] for block in round_]
    swapped = ([{a: b, b: a}.get(player, player) for player in block] for block in blocks)
    return sorted(map(sorted, swapped)) == sorted(map(sorted, blocks))


def a_completion_renamed(copy, chance):
    _, images = chance.choice(chance.choice(copy.having("completions"))["completions"])
    # A swap that is an automorphism of the class, as of two Fano planes, would do no damage.
    designs = [listed["solution"] for listed in copy.head["classes"]]
    a, b = next(
        pair
        for pair in combinations(chance.sample(images, len(images)), 2)
        if not any(is_kept_by_swap(design, *pair) for design in designs)
    )
    images[:] = [{a: b, b: a}.get(image, image) for image in images]


DAMAGE = [
    another_count,
    a_class_dropped,
    a_class_doubled,
    fewer_automorphisms,
    another_order,
    a_child_dropped,
    a_node_dropped,
    a_completion_dropped,
    a_completion_cut,
    a_leaf_narrowed,
    a_completion_renamed,
]


@pytest.mark.parametrize("name", RUNS)
def test_an_undamaged_copy_passes(copy_of, name):
    assert copy_of(name).verdict().startswith("valid")


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", CLASSIFIED)
@pytest.mark.sweep
def test_a_step_fails(copy_of, name, damage):
    for seed in range(examples(1)):
        damage(copy := copy_of(name), Random(seed))
        assert copy.verdict().startswith("invalid")


def test_a_node_cannot_stand_in_for_its_descendant(copy_of):
    """The nearest thing to a cycle that can be written down."""
    first, *_, last = (copy := copy_of("rounds")).having("copies")
    last.update(first)
    assert copy.verdict().startswith("invalid")


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("plain", {"instance": {"problem": "design:2-7-3-2", "simple": True}}),
        ("plain", {"group": [[2, 3, 4, 5, 6, 7, 1]]}),
        ("rounds", {"instance": {"problem": "golfers:4-2-4"}}),
        ("group", {"group": []}),
        ("moved rounds", {"group_on_rounds": [[2, 1, 3]]}),
        ("given", {"given": {"blocks": [[1, 2, 3]]}}),
        ("rounds", {"given": {"weeks": []}}),
        ("rounds", {"shortest": True}),
        ("rounds", {"instance": {"problem": "steiner:2-1000-999000001"}}),
        ("plans", {"count": 15}),
        ("plans", {"shortest": True}),
        ("plans", {"instance": {"problem": "jugs:8,5,3", "goal": 4}}),
        ("shortest", {"instance": {"problem": "jugs:8,5,3", "goal": 4}}),
        ("shortest", {"solution": {"states": [[8, 0, 0], [4, 4, 0]]}}),
        ("best", {"solution": {"rounds": [[[1, 2], [3, 4], [5, 6]]] * 5}}),
        ("best", {"solution": {"rounds": [[[1, 2], [3, 4], [5, 6]]]}}),
        ("arithmetic", {"instance": {"problem": "steiner:9"}}),
        ("arithmetic", {"instance": {"problem": "steiner:9"}, "argument": "believe me"}),
        ("arithmetic", {"instance": {"problem": "packing:6-3-2"}}),
        ("arithmetic", {"count": 1}),
    ],
)
def test_it_proves_nothing_about_another_question(copy_of, name, changes):
    (copy := copy_of(name)).head.update(changes)
    assert copy.verdict().startswith(("invalid", "unreadable"))


@pytest.mark.parametrize(("name", "other"), [("group", 1), ("holes", 4), ("given", 6)])
def test_a_renaming_must_keep_the_group_the_holes_and_what_is_given(copy_of, name, other):
    copy = copy_of(name)
    copies = copy.having("copies")[0]["copies"]
    images = list(range(1, len(next(filter(None, copies))) + 1))
    images[0], images[other] = images[other], images[0]
    copies[0] = images
    assert "a renaming changes" in copy.verdict()


def test_a_copy_must_be_the_node_that_its_renaming_gives(copy_of):
    copies = (copy := copy_of("plain")).having("copies")[0]["copies"]
    copies[-1] = None
    assert "a node is missing" in copy.verdict()


def test_a_completion_that_is_listed_twice_counts_once(copy_of):
    completions = (copy := copy_of("plain")).having("completions")[0]["completions"]
    completions.append([completions[0][0][::-1] * 2, completions[0][1]])
    assert copy.verdict().startswith("valid")


def test_cubes_of_two_listings_of_a_node_do_not_add_up(copy_of):
    """The variables of a leaf depend on the order in which it is listed."""
    [(k, rounds)] = (leaf := (copy := copy_of("rounds")).having("completions")[0])["node"]
    other = json.loads(json.dumps(leaf | {"cube": [-1]}))
    leaf["cube"] = [1]
    shutil.copy(copy.folder / leaf["proof"], copy.folder / "other.drat")
    other["proof"] = copy.head["files"]["other.drat"] = "other.drat"
    copy.lines.append(other)
    assert copy.verdict().startswith("valid")
    other["node"] = [[k, [[h, blocks[::-1]] for h, blocks in rounds]]]
    assert "cubes leave a gap" in copy.verdict()


def test_an_open_problem_has_no_count(copy_of):
    copy = copy_of("one round")
    copy.graph = copy.graph.rename(copy.folder / "graph-1.jsonl")
    copy.head["files"]["graph-1.jsonl"] = ""
    copy.head["instance"]["problem"] = "golfers:2-2"
    assert "there is a better solution" in copy.verdict()


def test_a_state_cannot_be_left_out(copy_of):
    (copy := copy_of("shortest")).lines[3].pop()
    assert "other states are at the distance 3" in copy.verdict()


def test_a_proof_that_stops_early_fails(copy_of):
    proof = (copy := copy_of("plain")).folder / copy.having("proof")[0]["proof"]
    proof.write_text("0\n")
    assert "the proof fails" in copy.verdict()


def test_a_deleted_reason_does_not_buy_a_refutation():
    with pytest.raises(Refused):
        refuted([[1], [-1, 2]], b"d -1 2 0\n-2 0\n0\n")


def test_the_models_of_a_formula_are_checked(tmp_path):
    (tmp_path / "f.cnf").write_text("p cnf 3 2\n1 2 0\n-1 3 0\n")
    count(tmp_path / "f.cnf", proof=tmp_path / "p")
    (copy := Copy(tmp_path / "p")).lines[0]["models"].append([1])
    copy.head["count"] += 1
    assert "a model breaks a clause" in copy.verdict()
    del copy.lines[0]["models"][-2:]
    copy.head["count"] -= 2
    assert "the proof fails" in copy.verdict()


@pytest.mark.parametrize("name", ["plain", "shortest"])
def test_any_change_to_a_file_is_noticed(copy_of, name):
    chance = Random(name)
    for _ in range(examples(8)):
        file = chance.choice(sorted((folder := copy_of(name).folder).iterdir()))
        lines, text = file.read_text().splitlines(keepends=True), file.read_text()
        lines.pop(chance.randrange(len(lines)))
        digit = chance.choice([place for place, sign in enumerate(text) if sign in "12345678"])
        changed = f"{text[:digit]}{int(text[digit]) + 1}{text[digit + 1 :]}"
        file.write_text(
            chance.choice(["".join(lines), text[: chance.randrange(len(text) - 1)], changed])
        )
        assert outcome(folder).startswith(("invalid", "unreadable"))


@pytest.mark.parametrize("name", ["plain", "moved rounds", "best", "shortest"])
def test_data_of_the_wrong_shape_ends_in_a_verdict(copy_of, name):
    """It may be harmless, as a `null` for the identity is. Then the statement must be the same."""
    chance, truth = Random(name), copy_of(name).verdict()
    for _ in range(examples(5)):
        copy = copy_of(name)
        holder = chance.choice([copy.head, *copy.lines[:1], *copy.lines[-1:]])
        while True:
            keys = sorted(holder.keys() - {"files", "proof"}) if isinstance(holder, dict) else None
            key = chance.choice(keys or range(len(holder)))
            if not (isinstance(holder[key], list | dict) and holder[key]) or chance.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = chance.choice([None, -1, 10**30, "x", [], {}, [[]], 0.5])
        verdict = copy.verdict()
        assert verdict == truth or verdict.startswith(("invalid", "unreadable"))


def test_nothing_outside_the_folder_is_read(copy_of):
    line = (copy := copy_of("group")).having("proof")[0]
    proof = copy.folder / line["proof"]
    proof.symlink_to(proof.rename(copy.folder.parent / "outside.drat"))
    assert "holds no plain file" in copy.verdict()
    line["proof"] = "../outside.drat"
    assert "holds no plain file" in copy.verdict()


def test_a_fault_in_an_encoder_is_refused(tmp_path, monkeypatch):
    """It loses every class, which the search's own second count cannot see."""

    def too_strict(self):
        rules(self)
        self.formula.add([])

    rules = StandardBlocks.rules
    monkeypatch.setattr(StandardBlocks, "rules", too_strict)
    # No other test has these options, so no formula of theirs is cached.
    asked = {"problem": "steiner:9", "symmetry": "cyclic:3", "max_clauses": 999_999}
    assert classify(**asked).labelled == 0
    for verb in (classify, solve):
        with pytest.raises(SearchError, match="is refused"):
            verb(**asked, proof=tmp_path / "p")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [{}, {"symmetry": "cyclic:7"}])
def test_a_canonical_form_that_splits_a_class_is_refused(tmp_path, monkeypatch, options):
    """Each labelled design passes for a class, and every step but the last one holds."""

    def each_its_own(*arguments):
        result, solutions = classes_of(*arguments), puzzlesat.enumerate("steiner:7", **options)
        return replace(result, classes=tuple(IsomorphismClass(s, 168) for s in solutions))

    monkeypatch.setattr("puzzlesat.verbs.classify.classes_of", each_its_own)
    monkeypatch.setattr(growth, "_EASY", 10**6)
    for module in (growth, designs):
        monkeypatch.setattr(module, "labelled", lambda graph: (repr(graph._edges), range(7)))
    with pytest.raises(SearchError, match="is refused: two classes are isomorphic"):
        classify("steiner:7", proof=tmp_path / "p", **options)


def test_a_canonical_form_that_merges_partial_designs_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(growth, "_EASY", 0)
    monkeypatch.setattr(growth.PartialGraph, "key", lambda _: b"all alike")
    with pytest.raises(SearchError, match="is refused"):
        count("golfers:4-2-3", proof=tmp_path / "p")
