"""The demo's Preisdoppelkopf in its second round."""

import datetime
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.demo.nights import generate_night
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import decode_rules
from scorekeeper.games.night import Night
from scorekeeper.i18n import _
from scorekeeper.records import Register
from scorekeeper.tournament.draw import draw, field_of
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.sheets import with_totals
from scorekeeper.tournament.standings import standings

_NAMES = """
Antje Albers, Arne Ahlers, Bodo Bruns, Birte Behrens, Claas Conrad, Carla Cordes, Dirk Dierks, Doris Decker,
Eike Evers, Elke Eilers, Fenja Freese, Frieda Focke, Gerd Gerdes, Günter Grote, Heike Harms, Hülya Han, Ingo Imken,
Jan Jürgens, Jutta Janßen, Karl Kruse, Kira Koch, Lena Lüken, Lutz Lange, Malte Meyer, Maren Mohr, Nils Neumann,
Nora Nolte, Otto Onken, Petra Peters, Rolf Rieken, Silke Stamm, Theo Timm, Ute Ulrich, Volker Voß, Wiebke Wilms,
Yusuf Yıldız, Zora Zeller
"""
GUESTS = tuple(name.strip() for name in _NAMES.split(","))
_RULES: dict[str, Any] = {"preset": "ddv", "hands_per_player": 4}
# Round 2: how many hands each table has entered; None where its sheet has come in.
_SECOND_ROUND = (None, 13, 0, None, None, None, 14, 0, None)
_MISTYPED_TABLE = 5
_AWARDS = (
    {"what": "Schinken", "from": "Metzgerei Kruse"},
    {"what": "Mettwurst", "place": 4},
    {"what": "Kartenspiel", "place": -1},
)


def fill_tournament(archive: Archive, day: datetime.date) -> int:
    """37 players. Some sheets are in, one of them mistyped, and two tables enter hand by hand."""
    random = Random(13)
    settings = {"rounds": 3, "minutes": 75, "fee": 1000, "prizes": (50, 30, 20), "awards": _AWARDS}
    tournament = Tournament(
        game="doppelkopf",
        players=GUESTS,
        rules=decode_rules(GAMES["doppelkopf"], _RULES),
        settings=decode_settings("doppelkopf", settings | {"apart": [GUESTS[:2]], "fixed": {"Günter Grote": 1}}),
        date=day,
        title="Preisdoppelkopf",
    )
    first, second, third = draw(field_of(standings(tournament)))
    rounds = (
        tuple(_table(random, players, None) for players in first),
        tuple(
            _table(random, players, hands, mistyped=table == _MISTYPED_TABLE)
            for table, (players, hands) in enumerate(zip(second, _SECOND_ROUND, strict=True), 1)
        ),
    )
    counted, register = standings(replace(tournament, rounds=rounds)), Register(paid=GUESTS, plan=(third,))
    with archive.changing() as store:
        desk = Desk(archive, store.tournaments.begin(counted, register, _("Sample tournaments")))
        desk.set_room(round=2, seconds=50 * 60, since=time.time())
        desk.close()
    return desk.id


def _table(random: Random, players: Sequence[str], hands: int | None, mistyped: bool = False) -> Night:
    played = generate_night(random, "doppelkopf", players, _RULES, most_entries=100 if hands is None else hands)
    if hands is not None:
        return played.night
    totals = dict(played.totals)
    if mistyped:
        totals[played.best_first[-1]] *= -1
    return with_totals(replace(played.night, entries=()), totals)
