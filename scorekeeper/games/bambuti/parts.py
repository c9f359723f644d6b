"""The parts that a player takes in Bambuti: each play that scored, by who set it off and how."""

from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.games.bambuti.describing import scorings
from scorekeeper.games.bambuti.entries import Play
from scorekeeper.games.bambuti.plays import BambutiRow
from scorekeeper.games.wording import HandWords, Part
from scorekeeper.i18n import _


def parts(rows: Sequence[BambutiRow]) -> Iterator[tuple[BambutiRow, list[Part]]]:
    for row in rows:
        if isinstance(row.entry, Play) and row.points:
            own = tuple(scorings(row))
            other = tuple(one if one == "final" else "opponent" for one in own)
            yield (
                row,
                [Part(name, at, own if name == row.entry.player else other) for at, name in enumerate(row.points)],
            )


def hand_words(roles: Iterable[str]) -> HandWords:
    labels = {
        "symmetry": _("Own symmetry"),
        "card": _("Own Wertungskarte"),
        "opponent": _("Set off by the opponent"),
        "final": _("After the last mask"),
    }
    return HandWords(
        _("Scorings"), _("Mean per scoring"), _("Best scoring"), _("Worst scoring"), {_("Scorings"): labels}
    )
