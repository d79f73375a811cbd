"""Readers for solutions as other tools and people write them.

`documents` opens a file, and `entries` splits it into solutions. `syntax` parses an entry into
tables of cells or nested lists. `choice` tries the `layouts` on those in a written order, and takes
the first whose reading has `plausibility`. That one enters what it has understood in a `ledger`.
`assembly` settles the names and passes it through the `gate`, which judges its shape and its
`leftovers`. Jug plans take the same way through `plans`.
"""

from puzzlesat.formats.readers.documents import Manner, read_design
from puzzlesat.formats.readers.roster import read_roster

__all__ = ["Manner", "read_design", "read_roster"]
