"""Two versions of one tournament."""

from scorekeeper.tournament.model import Tournament


def is_beginning(one: Tournament, other: Tournament) -> bool:
    """Whether `other` has every round, seat and entry of `one`."""
    return len(one.rounds) <= len(other.rounds) and all(
        len(ours) <= len(theirs)
        and all(
            (own.players, own.entries) == (their.players, their.entries[: len(own.entries)])
            for own, their in zip(ours, theirs, strict=False)
        )
        for ours, theirs in zip(one.rounds, other.rounds, strict=False)
    )
