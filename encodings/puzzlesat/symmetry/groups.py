"""Small groups by multiplication table: their subgroups, and their actions on cosets."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from puzzlesat.problems.conditions import factorised
from puzzlesat.symmetry.action import Permutation, compose, point_orbits

Subgroup = frozenset[int]
LARGEST_TABLE = 1000


def elements_of(generators: Sequence[Permutation], most: int) -> list[Permutation] | None:
    """The identity first. None if there are more than `most`."""
    elements = [tuple(range(len(generators[0])))]
    seen = set(elements)
    for element in elements:
        for generator in generators:
            if (product := compose(element, generator)) not in seen:
                seen.add(product)
                elements.append(product)
        if len(elements) > most:
            return None
    return elements


class SmallGroup:
    """Elements are numbers, and 0 is the identity. `table[h][g]` is g followed by h.

    SymPy has no subgroup lattice, and takes longer to import than most searches take to finish.
    """

    def __init__(self, generators: Sequence[Permutation]) -> None:
        elements = [tuple(range(len(generators[0])))]
        number, parents = {elements[0]: 0}, []
        steps: list[list[int]] = [[] for _ in generators]
        for index, element in enumerate(elements):
            for step, generator in zip(steps, generators, strict=True):
                if (product := compose(element, generator)) not in number:
                    number[product] = len(elements)
                    elements.append(product)
                    parents.append((index, step))
                step.append(number[product])
        self.elements, self.order = elements, len(elements)
        self.generators = [step[0] for step in steps]
        self._cosets: dict[Subgroup, tuple[dict[int, int], list[int]]] = {}
        self.table = [list(range(self.order))]
        for parent, step in parents:
            self.table.append([step[g] for g in self.table[parent]])

    def generated_by(self, generators: Iterable[int]) -> Subgroup:
        rows = [self.table[generator] for generator in generators]
        members, queue = {0}, [0]
        for member in queue:
            for row in rows:
                if row[member] not in members:
                    members.add(row[member])
                    queue.append(row[member])
        return frozenset(members)

    @cached_property
    def cyclic_subgroups(self) -> dict[Subgroup, int]:
        """Each with a generator, smallest first."""
        found = {self.generated_by([g]): g for g in range(self.order)}
        return dict(sorted(found.items(), key=lambda item: len(item[0])))

    def conjugates(self, subgroup: Subgroup) -> set[Subgroup]:
        found, queue = {subgroup}, [subgroup]
        for current in queue:
            for conjugation in self._conjugations:
                if (image := frozenset([conjugation[h] for h in current])) not in found:
                    found.add(image)
                    queue.append(image)
        return found

    @cached_property
    def inverses(self) -> list[int]:
        return [row.index(0) for row in self.table]

    def generators_of(self, subgroup: Subgroup) -> list[int]:
        found, reached = list[int](), frozenset([0])
        for element in sorted(subgroup):
            if element not in reached:
                found.append(element)
                reached = self.generated_by(found)
        return found

    def normaliser(self, subgroup: Subgroup) -> Subgroup:
        table = self.table
        return frozenset(
            g
            for g, row in enumerate(table)
            if {row[h] for h in subgroup} == {table[h][g] for h in subgroup}
        )

    @cached_property
    def prime_classes(self) -> dict[int, int]:
        """A generator from each conjugacy class of subgroups of prime order, with that order."""
        found, seen = {}, set[Subgroup]()
        for cyclic, generator in self.cyclic_subgroups.items():
            if cyclic not in seen and factorised(len(cyclic)) == {len(cyclic): 1}:
                seen |= self.conjugates(cyclic)
                found[generator] = len(cyclic)
        return found

    def subgroup_classes(self, most: int) -> tuple[list[Subgroup], bool]:
        """A subgroup of each conjugacy class, and whether `most` sufficed to list them all."""
        classes: dict[Subgroup, list[int]] = {frozenset([0]): []}
        seen, queue = set(classes), list(classes)
        for subgroup in queue:
            tried, double_coset = set(subgroup), self._double_cosets(classes[subgroup])
            for generator in self.cyclic_subgroups.values():
                if generator in tried:
                    continue
                tried.update(double_coset[generator])
                generators = [*classes[subgroup], generator]
                if (larger := self.generated_by(generators)) not in seen:
                    if len(classes) == most:
                        return queue, False
                    seen |= self.conjugates(larger)
                    classes[larger] = generators
                    queue.append(larger)
        return queue, True

    def cosets(self, subgroup: Subgroup) -> tuple[dict[int, int], list[int]]:
        """The number of each element's right coset, and a member of each coset."""
        if subgroup not in self._cosets:
            coset, leaders = self._cosets[subgroup] = {}, []
            for g in range(self.order):
                if g not in coset:
                    coset.update({self.table[g][h]: len(leaders) for h in subgroup})
                    leaders.append(g)
        return self._cosets[subgroup]

    def on_cosets(self, subgroup: Subgroup, elements: Iterable[int]) -> list[Permutation]:
        """How each element permutes the right cosets of the subgroup."""
        coset, leaders = self.cosets(subgroup)
        return [tuple([coset[self.table[g][leader]] for leader in leaders]) for g in elements]

    def acting_on(self, stabilisers: Iterable[Subgroup]) -> tuple[Permutation, ...]:
        """The generators on a set that has one orbit for each stabiliser."""
        images: list[list[int]] = [[] for _ in self.generators]
        for subgroup in stabilisers:
            for image, orbit in zip(images, self.on_cosets(subgroup, self.generators), strict=True):
                offset = len(image)
                image += [offset + point for point in orbit]
        return tuple(map(tuple, images))

    def _double_cosets(self, generators: Sequence[int]) -> dict[int, list[int]]:
        """HgH for each g, where the generators give H. With H, all of it generates one group."""
        right = [tuple(self.table[h]) for h in generators]
        left = [tuple([row[h] for row in self.table]) for h in generators]
        return {g: orbit for orbit in point_orbits(left + right, self.order) for g in orbit}

    @cached_property
    def _conjugations(self) -> list[Permutation]:
        undo = [self.inverses[g] for g in self.generators]
        return [
            tuple(self.table[g][self.table[h][back]] for h in range(self.order))
            for g, back in zip(self.generators, undo, strict=True)
        ]
