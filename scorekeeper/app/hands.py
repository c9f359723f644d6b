"""Two lists of a spreadsheet's hands, held against each other."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

from scorekeeper.games.night import Night
from scorekeeper.store.sheet_memory import SheetVersion

# Who has points in it, and how many.
Hand = frozenset[tuple[str, int]]
# So many hands in a row are not equal by chance.
UNMISTAKABLE = 4


def hands_in(rows: Sequence[Sequence[int]], names: Sequence[str]) -> list[Hand]:
    return [frozenset(cell for cell in zip(names, row, strict=True) if cell[1]) for row in rows]


def hands_of(night: Night) -> list[Hand]:
    version = SheetVersion.of(night)
    return hands_in(version.rows, version.names)


def differences(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[range, range]]:
    """Each stretch of `old` that is not in `new`, with the one that stands in its place. Either may be empty."""
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(range(a, b), range(c, d)) for kind, a, b, c, d in steps if kind != "equal"]


def _places_in_both(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> set[int]:
    """A lone hand counts only at the same place from either end, since any night has an equal one somewhere."""
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    shifts = (0, len(ours) - len(theirs))
    return {at for a, b, size in blocks if size > 1 or a - b in shifts for at in range(a, a + size)}


def only_in(ours: Sequence[Hand], theirs: Sequence[Hand]) -> list[Hand]:
    both = _places_in_both(ours, theirs)
    return [hand for at, hand in enumerate(ours) if at not in both]


def equal_in_order(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> int:
    return len(_places_in_both(ours, theirs))
