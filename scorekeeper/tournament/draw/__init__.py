"""Who sits where in a tournament. docs/draw.md has the aims and the method."""

from scorekeeper.tournament.draw.drawing import draw
from scorekeeper.tournament.draw.field import DrawInput, field_of
from scorekeeper.tournament.draw.judging import Bye, Misplaced, Quality, Together, quality
from scorekeeper.tournament.draw.keeping import kept
from scorekeeper.tournament.draw.mending import Mended, SeatChange, mend, moves_in_words
from scorekeeper.tournament.draw.sizes import TableSizes, layout_of, sizes_in_words, table_sizes
from scorekeeper.tournament.model import Seating

__all__ = [
    "Bye",
    "DrawInput",
    "Mended",
    "Misplaced",
    "Quality",
    "SeatChange",
    "Seating",
    "TableSizes",
    "Together",
    "draw",
    "field_of",
    "kept",
    "layout_of",
    "mend",
    "moves_in_words",
    "quality",
    "sizes_in_words",
    "table_sizes",
]
