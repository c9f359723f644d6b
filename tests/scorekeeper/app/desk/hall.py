"""Tournaments to try things on."""

from random import Random

from scorekeeper.app.desk import Desk
from scorekeeper.app.table import Table
from scorekeeper.demo import generate_night
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import decode_rules

SHORT = {"preset": "ddv", "hands_per_player": 1, "pflichtsoli": 0}


def names(count):
    return [f"Player {number:02}" for number in range(1, count + 1)]


def opened(archive, count, game="doppelkopf", rules=None, rounds=3, **settings):
    rules = decode_rules(GAMES[game], rules or (SHORT if game == "doppelkopf" else {}))
    desk = Desk.create(archive, game, rules, title="Cup", seed=0, rounds=rounds, **settings)
    desk.people.sign_up(names(count))
    return desk


def begun(archive, count, *more, **settings):
    return next_round(opened(archive, count, *more, **settings))


def next_round(desk):
    if not desk.rounds.plan:
        desk.rounds.draw()
    desk.rounds.begin()
    return desk


def hand_in(desk, but=(), seed=0):
    """Sheets for the tables that are out. Gives each player's total."""
    random, made = Random(seed + desk.round), {}
    for card in desk.results.cards(desk.round):
        if not card.score.finished and card.table not in but:
            totals = [random.randint(-40, 40) for _player in card.players[1:]]
            totals.append(-sum(totals))
            desk.results.enter(card.round, card.table, totals)
            made |= dict(zip(card.players, totals, strict=True))
    return made


def table_of(desk, table, round_number=None):
    return Table(desk.archive, desk.archive.night(desk.night_id(round_number or desk.round, table)))


def book(desk, table, *entries):
    """As the table's own screen does."""
    for entry in entries:
        stored = desk.archive.night(desk.night_id(desk.round, table))
        desk.archive.apply(stored, stored.counted().with_entry(entry), lambda: "Hand")


def play(desk, table, hands, rules=SHORT):
    players = desk.table(desk.round, table).night.players
    book(desk, table, *generate_night(Random(table), desk.tournament.game, players, rules, None, hands).night.entries)
