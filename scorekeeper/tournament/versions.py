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


def renamings(theirs: Tournament, ours: Tournament) -> dict[str, str]:
    """A name that only they have, on the seat of one that only we have, is a renamed player."""
    only_theirs, only_ours = set(theirs.players) - set(ours.players), set(ours.players) - set(theirs.players)
    return {
        name: own
        for their_tables, our_tables in zip(theirs.rounds, ours.rounds, strict=False)
        for their, our in zip(their_tables, our_tables, strict=False)
        for name, own in zip(their.players, our.players, strict=False)
        if name in only_theirs and own in only_ours
    }
