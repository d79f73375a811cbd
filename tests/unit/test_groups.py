import pytest

from puzzlesat.symmetry.action import fixed_points
from puzzlesat.symmetry.coset_actions import orbit_types
from puzzlesat.symmetry.groups import SmallGroup


# OEIS A000638 and A005432.
@pytest.mark.parametrize(
    ("degree", "classes", "subgroups"), [(3, 4, 6), (4, 11, 30), (5, 19, 156), (6, 56, 1455)]
)
def test_the_subgroups_of_symmetric_groups(degree, classes, subgroups):
    group = SmallGroup([(1, 0, *range(2, degree)), (*range(1, degree), 0)])
    found, complete = group.subgroup_classes(classes)
    assert (len(found), complete) == (classes, True)
    assert sum(len(group.conjugates(subgroup)) for subgroup in found) == subgroups
    assert not group.subgroup_classes(classes - 1)[1]


def test_the_fixed_points_of_each_orbit_type():
    group = SmallGroup([(1, 0, 2, 3, 4), (1, 2, 3, 4, 0)])
    for orbit in orbit_types(group, group.subgroup_classes(19)[0]):
        images = group.on_cosets(orbit.stabiliser, group.prime_classes)
        assert orbit.fixed == tuple(map(fixed_points, images))
