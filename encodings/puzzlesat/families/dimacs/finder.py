"""A formula has no search but the complete one."""

from puzzlesat.families.finder import CubeFinder

finder = CubeFinder
