"""The search lists every plan once, so a draw from it is uniform."""

from puzzlesat.families.sampler import Sampler

SAMPLER = Sampler
