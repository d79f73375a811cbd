"""That no two listed classes are isomorphic, and that their automorphisms are all there are."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from puzzlesat.checker.folder import Json, digest, require
from puzzlesat.checker.graph import Session
from puzzlesat.checker.groups import permutation
from puzzlesat.checker.question import KEYS, Design, Question, read_design, renamed

_TWICE = "two classes are isomorphic, or one has more automorphisms than are listed"


def check_classes(session: Session, question: Question, classes: list[Json], count: int) -> None:
    """The session has the designs to which the completions were renamed."""
    found = list(session.run(partial(_checked, question, entry) for entry in classes))
    listed = sorted(design for design, _, _ in found)
    require(listed == sorted(session.classes), "the completions and the classes do not match")
    if question.generators or question.given:
        require(len({least for _, _, least in found}) == len(found), _TWICE)
    else:  # every solution is a renamed class, so this sum is never below the count
        require(sum(question.rules.renamings // order for _, order, _ in found) == count, _TWICE)


def _checked(question: Question, entry: Json) -> tuple[str, int, str]:
    from sympy.combinatorics import Permutation, PermutationGroup

    rules = question.rules
    design = read_design(entry["solution"], rules)
    is_solution = KEYS[rules.form] in entry["solution"] and question.is_met_by(design)
    require(is_solution, "a class is no solution")
    generators = [permutation(images, rules.players) for images in entry["generators"]]
    require(all(renamed(design, g) == design for g in generators), "a generator changes its class")
    group = PermutationGroup([Permutation(rules.players), *map(Permutation, generators)])
    require(group.order() == entry["automorphisms"], "a class has another number of automorphisms")
    if not (question.generators or question.given):
        return digest(design), entry["automorphisms"], ""
    forms = list(_forms(design, _refined(design, [0] + [1] * rules.players), group, []))
    require(len(set(forms)) == len(forms), _TWICE)
    return digest(design), entry["automorphisms"], min(forms)


def _forms(design: Design, colours: list[int], group: Any, path: list[int]) -> Iterator[str]:
    """Names the players by individualising and refining, once for each orbit of the group.

    No choice depends on the players' numbers. So isomorphic designs have the same forms, and two
    paths give the same form exactly if an automorphism maps one to the other.
    """
    cells = [(colours.count(colour), colour) for colour in set(colours)]
    if len(cells) == len(colours):
        names = tuple(map(sorted(colours).index, colours))
        yield digest([renamed(design, names), [names[player] for player in path]])
        return
    options = []
    for player in sorted(map(min, group.orbits())):
        if colours[player] == max(cells)[1]:
            singled = [hash((c, p == player)) for p, c in enumerate(colours)]
            options.append((_refined(design, singled), player))
    least = min(sorted(refined) for refined, _ in options)
    for refined, player in options:
        if sorted(refined) == least:
            fixing = group if group.is_trivial else group.pointwise_stabilizer([player])
            yield from _forms(design, refined, fixing, [*path, player])


def _refined(design: Design, colours: list[int]) -> list[int]:
    """Each player takes on the colours of its blocks, rounds and weeks, while that splits any."""
    while True:
        sums = [0] * len(colours)
        for week in design:
            rounds = [[hash(tuple(sorted([colours[p] for p in b]))) for b in r] for r in week]
            of_rounds = [hash(tuple(sorted(blocks))) for blocks in rounds]
            of_week = hash(tuple(sorted(of_rounds)))
            for blocks, of_blocks, of_round in zip(week, rounds, of_rounds, strict=True):
                for block, of_block in zip(blocks, of_blocks, strict=True):
                    colour = hash((of_block, of_round, of_week))
                    for player in block:
                        sums[player] += colour
        before, colours = colours, list(map(hash, zip(colours, sums, strict=True)))
        if len(set(colours)) in (len(set(before)), len(colours)):
            return colours
