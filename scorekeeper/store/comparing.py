"""Where two versions of a night part."""

from scorekeeper.games.night import Score


def first_difference(one: Score, other: Score) -> int | None:
    """None if one's entries are the beginning of the other's. The window spells out what a file may leave implied."""
    for at, (ours, theirs) in enumerate(zip(one.rows, other.rows, strict=False)):
        if ours.entry != theirs.entry and one.game.pinned(ours) != other.game.pinned(theirs):
            return at
    return None
