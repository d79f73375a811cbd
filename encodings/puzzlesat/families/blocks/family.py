"""Designs without rounds: an encoding, and a way to extend a partial design."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzlesat.families.blocks.encoding import StandardBlocks
from puzzlesat.families.designs.family import DesignFamily

if TYPE_CHECKING:
    from puzzlesat.families.designs.extension import Extender


@dataclass(frozen=True)
class BlockFamily(DesignFamily):
    folders = ("blocks",)
    usual_encodings = (StandardBlocks,)

    @property
    def extender(self) -> "type[Extender]":
        from puzzlesat.families.blocks.extension import BlockExtender

        return BlockExtender


FAMILY = BlockFamily
