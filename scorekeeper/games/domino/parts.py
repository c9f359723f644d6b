"""The parts that a player takes in Domino: rounds by how they ended, and fives."""

from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.games.domino.scoring import DominoRow, Laid, RoundCount
from scorekeeper.games.wording import HandWords, Part
from scorekeeper.i18n import _


def parts(rows: Sequence[DominoRow]) -> Iterator[tuple[DominoRow, list[Part]]]:
    for row in rows:
        if isinstance(row.detail, RoundCount):
            out, sides = row.detail.round.out, enumerate(row.before.sides)
            role = "other" if out else "blocked"
            yield row, [Part(name, at, ("out" if name == out else role,)) for at, side in sides for name in side]
        elif isinstance(row.detail, Laid) and row.detail.award:
            play = row.detail.play
            yield row, [Part(play.stolen_by or play.player, 0, ("muggins" if play.stolen_by else "fives",))]


def hand_words(roles: Iterable[str]) -> HandWords:
    tables = {
        _("Rounds"): {"out": _("Went out"), "other": _("Someone else went out"), "blocked": _("Nobody could play")},
        _("Fives"): {"fives": _("Laid and scored"), "muggins": _("Muggins called")},
    }
    return HandWords(_("Rounds"), _("Mean per round"), _("Best round"), _("Worst round"), tables)
