"""A graph of nodes, whose lines are checked one by one, and the sum over it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from puzzlesat.checker.folder import Folder, Json, Refused, parsed, require

Cube = tuple[int, ...]


@dataclass
class Step:
    """What a line has shown. It is a branch if it has no cube, and else a part of a leaf."""

    node: str
    size: int = 0  # a child is larger than its parent
    children: list[tuple[str, Fraction]] = field(default_factory=list)
    cube: Cube | None = None
    listing: str = ""  # a node can be listed in several ways, and each has variables of its own
    completions: dict[str, Fraction] = field(default_factory=dict)  # with their weights
    classes: set[str] = field(default_factory=set)  # to which they were renamed
    dimacs: str = ""


@dataclass
class Session:
    folder: Folder
    run: Callable[[Iterable[Callable[[], Any]]], Iterator[Any]]  # gives results in any order
    export: Callable[[str, str], object] | None = None  # takes a proof's name and its formula
    trusted: list[str] = field(default_factory=list)
    classes: set[str] = field(default_factory=set)
    lines: int = 0

    def progress(self) -> str:
        return f"checking: {self.lines:,} lines done"

    def values(self, name: str, checker: Callable[[Json], Callable[..., Step]]) -> "Values":
        """`checker` gives the function that checks a line, with its proof."""
        values = Values()

        def tasks() -> Iterator[Callable[[], Any]]:
            for number, line in enumerate(map(parsed, self.folder.lines(name)), 1):
                require(line.get("proof") not in self.folder.digests, "a proof is used twice")
                proof = self.folder.read(line["proof"]) if "proof" in line else b""
                place = f"{name}, line {number}"
                yield partial(_checked, checker(line), line, proof, place, bool(self.export))

        for proof, step in self.run(tasks()):
            if self.export and proof:
                self.export(proof, step.dimacs)
            self.classes |= step.classes
            self.lines += 1
            values.add(step)
        values.sum_up()
        return values


def _checked(
    check: Callable[..., Step], line: Json, proof: bytes, place: str, exports: bool
) -> tuple[str | None, Step]:
    try:
        step = check(line, proof)
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from None
    step.dimacs *= exports
    return line.get("proof"), step


class Values(dict[str, Fraction]):
    def __init__(self) -> None:
        self._branches: list[Step] = []
        self._cubes: dict[tuple[str, str], set[Cube]] = defaultdict(set)
        self._completions: dict[tuple[str, str], dict[str, Fraction]] = defaultdict(dict)

    def __missing__(self, node: str) -> Fraction:
        raise Refused("a node is missing, or its cubes leave a gap")

    def add(self, step: Step) -> None:
        if (cube := step.cube) is None:
            self._branches.append(step)
            return
        cubes = self._cubes[leaf := (step.node, step.listing)]
        self._completions[leaf] |= step.completions  # one that is listed twice counts once
        while cube and (sibling := (*cube[:-1], -cube[-1])) in cubes:
            cubes.remove(sibling)
            cube = cube[:-1]
        cubes.add(cube)
        if not cube:
            self._set(step.node, sum(self._completions.pop(leaf).values(), Fraction()))

    def sum_up(self) -> None:
        for step in sorted(self._branches, key=lambda step: -step.size):
            self._set(step.node, sum((self[c] * share for c, share in step.children), Fraction()))

    def _set(self, node: str, value: Fraction) -> None:
        require(node not in self, "a node is stated twice")
        self[node] = value


def cube_of(line: Json, variables: int) -> Cube:
    cube = tuple(map(int, line["cube"]))
    require(all(0 < abs(x) <= variables for x in cube), "the cube has an unknown variable")
    return cube
