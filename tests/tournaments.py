"""Tournaments of any size for the tests of paper and projector."""

import json
import random

from scorekeeper.app.desk import Desk
from scorekeeper.files.tournament_file import tournament_of
from scorekeeper.games import GAMES
from scorekeeper.tournament.draw.sizes import layout_of, table_sizes
from scorekeeper.tournament.standings import standings

_FIRST = "Anna Bernd Clara Dora Emil Frieda Günter Hülya Ingo Jutta Karl Lena Malte Nora Ömer Petra Rolf Silke Theo Ute"
_LAST = "Albers Bruns Cordes Dierks Eilers Focke Grote Harms Imken Janßen Kruse Lüken Meyer Nolte Onken Peters Rieken"
_LAST += " Stamm Timm Voß"
LONG = "Maximiliane von Hohenzollern-Sigmaringen"

FOURS, UP_TO_FOUR, PAIRS = layout_of(4, (4, 7)), layout_of(4, (2, 8)), layout_of(2, (2, 2))


def names(count):
    first, last = _FIRST.split(), _LAST.split()
    return [f"{first[at % 20]} {last[(at + at // 20) % 20]}" for at in range(count)]


def seated(players, game="doppelkopf", seed=0):
    order = random.Random(seed).sample(players, len(players))
    layout = {"doppelkopf": FOURS, "domino": UP_TO_FOUR, "bambuti": PAIRS}[game]
    return tuple(tuple(order.pop() for _seat in range(size)) for size in table_sizes(len(players), layout))


def tournament_data(players, game="doppelkopf", begun=3, out=0, rules=None, **settings):
    """Three rounds are planned. The first `out` tables of the last one begun have no result."""
    lot, rounds = random.Random(1), []
    for number in range(begun):
        tables = []
        for at, table in enumerate(seated(players, game, number)):
            points = [lot.randint(-40 if game == "doppelkopf" else 0, 40) for _name in table]
            points[-1] -= sum(points) if game == "doppelkopf" else 0
            entries = [{"type": "manual", "points": dict(zip(table, points, strict=True))}, {"type": "end"}]
            played = len(table) > 1 and (number < begun - 1 or at >= out)
            tables.append({"players": table, "entries": entries if played else []})
        rounds.append({"tables": tables})
    rules = rules or ({"preset": "ddv"} if game == "doppelkopf" else {})
    head = {"format": 2, "game": game, "date": "2026-11-14", "title": "Herbstpokal", "rules": rules, "players": players}
    return json.loads(json.dumps(head | {"tournament": {"rounds": 3, **settings}, "rounds": rounds}))


def counted(players, *arguments, **keywords):
    return standings(tournament_of(tournament_data(players, *arguments, **keywords)).tournament)


def desk_of(archive, players, game="doppelkopf", rounds=2, **settings):
    """Everyone is checked in, and nothing is drawn."""
    rules = next(iter(GAMES[game].presets.values()))
    desk = Desk.create(archive, game, rules, "Herbstpokal", seed=1, rounds=rounds, **settings)
    if players:
        desk.people.sign_up(players)
    return desk


def enter_sheets(desk, out=0):
    """Of the running round, all but the first few."""
    lot = random.Random(desk.round)
    for at, table in desk.rounds.missing()[out:]:
        points = [lot.randint(0, 90) for _name in desk.results.card(at, table).players]
        points[-1] -= sum(points) if desk.tournament.game == "doppelkopf" else 0
        desk.results.enter(at, table, points, overrule=True)
