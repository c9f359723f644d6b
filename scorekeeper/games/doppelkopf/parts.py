"""The parts that a player takes in Doppelkopf: Re, Kontra and the solos."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Kind
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.rules import SOLOS
from scorekeeper.games.wording import HandWords, Part
from scorekeeper.i18n import _

_KIND, _SOLO = "kind:", "solo:"


def parts(rows: Sequence[DokoRow]) -> Iterator[tuple[DokoRow, list[Part]]]:
    for row in rows:
        if played := row.detail:
            hand, turn = played.hand, row.before.turn
            re: tuple[str, ...] = ("re",)
            if len(hand.re) == 1:
                made_to = ("vorgefuehrt",) if turn.soloist is not None and hand.kind == turn.phase else ()
                re = ("alone", _KIND + hand.kind, _SOLO + (hand.solo or ""), *made_to)
            yield row, [Part(name, 0, re) if name in hand.re else Part(name, 1, ("kontra",)) for name in played.players]


def hand_words(roles: Iterable[str]) -> HandWords:
    own = sorted({role.removeprefix(_SOLO) for role in roles if role.startswith(_SOLO)}.difference(SOLOS, [""]))
    kinds = {_KIND + kind: names.kind(kind) for kind in get_args(Kind)}
    trumps = {_SOLO + solo: names.full_solo(solo) for solo in (*SOLOS, *own)}
    tables = {
        _("Win rates"): {"re": _("As Re"), "kontra": _("As Kontra"), "alone": _("As soloist")},
        _("Solos by kind"): kinds | {"vorgefuehrt": _("Vorgeführt, of any kind")},
        _("Solos by trumps"): trumps | {_SOLO: _("Other solos")},
    }
    return HandWords(_("Hands"), _("Mean per hand"), _("Best hand"), _("Worst hand"), tables)
