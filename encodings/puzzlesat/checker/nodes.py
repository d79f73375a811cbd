"""The lines of a design's graph: a branch, whose children are copies of nodes, or part of a leaf.

The value of a node is the number of ways in which it lies in a solution, summed over the
solutions. Each solution is divided by the ways in which the root lies in it.
"""

from fractions import Fraction
from typing import Any

from puzzlesat.checker.clauses import refuted
from puzzlesat.checker.cover import Cover
from puzzlesat.checker.folder import Json, digest, require
from puzzlesat.checker.graph import Step, cube_of
from puzzlesat.checker.groups import permutation
from puzzlesat.checker.partial import Partial, Space, space_of
from puzzlesat.checker.question import Question, renamed


def check_node(question: Question, line: Json, proof: bytes) -> Step:
    space, partial = space_of(question), _tuples(line["node"])
    for k, rounds in partial:
        is_known = k in space.group.within(0) and {h for h, _ in rounds} <= {*space.group.within(k)}
        require(is_known, "a stabiliser is no subgroup")
    size = sum(1 + sum(1 + len(blocks) for _, blocks in rounds) for _, rounds in partial)
    step = Step(space.key(partial), size, listing=digest(partial))
    if "cube" in line:
        require(space.openings(partial) is None, "a leaf lacks rounds")
        _check_leaf(space, Cover(space, partial), line, proof, step)
        return step
    children = children_of(space, partial, _tuples(line["item"]))
    require(len(children) == len(line["copies"]), f"the branch has {len(children)} children")
    for (child, share), images in zip(children, line["copies"], strict=True):
        renaming = permutation(images, space.rules.players) if images else space.identity
        require(space.is_kept_by(renaming), "a renaming changes the rules, group or given part")
        step.children.append((space.key(child, renaming), share))
    return step


def children_of(space: Space, partial: Partial, item: Any) -> list[tuple[Partial, Fraction]]:
    """Each with its share: every solution has exactly `missing` ways to go on."""
    if openings := space.openings(partial):
        return [(child, Fraction(1, openings[1])) for child in openings[0]]
    cover = Cover(space, partial)
    missing, entries = cover.need(item), cover.matrix.entries
    require(0 < missing == cover.room[item], "the item needs no exact number of blocks")
    return [(cover.extended([o]), Fraction(entries[o][item], missing)) for o in cover.fitting(item)]


def _check_leaf(space: Space, cover: Cover, line: Json, proof: bytes, step: Step) -> None:
    clauses, options = cover.formula()
    step.cube, numbered = cube_of(line, clauses.variables), dict(enumerate(options, 1))
    clauses.extend([x] for x in step.cube)
    for variables, images in line["completions"]:
        added = [numbered[x] for x in sorted(set(variables))]
        orders, whole = cover.orders(added), cover.extended(added)
        clauses.append([-x for x in variables])  # no solution holds another
        design, (ways, of_root) = space.design(whole), space.weight(cover.partial, whole)
        if ways and space.is_as_named(whole) and space.question.is_met_by(design):
            step.completions[digest(added)] = Fraction(orders * ways, of_root)
            renaming = permutation(images, space.rules.players) if images else space.identity
            require(space.question.keeps_holes(renaming), "a renaming breaks a hole")
            step.classes.add(digest(renamed(design, renaming)))
    step.dimacs = refuted(clauses, proof)


def _tuples(nested: Any) -> Any:
    return tuple(map(_tuples, nested)) if isinstance(nested, list) else nested
