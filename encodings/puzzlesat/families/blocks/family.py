"""Designs without rounds: an encoding, and a way to extend a partial design."""

from dataclasses import dataclass

from puzzlesat.families.blocks.encoding import StandardBlocks
from puzzlesat.families.blocks.extension import BlockExtender
from puzzlesat.families.designs.family import DesignFamily


@dataclass(frozen=True)
class BlockFamily(DesignFamily):
    folders = ("blocks",)
    usual_encodings = (StandardBlocks,)
    extender = BlockExtender


FAMILY = BlockFamily
