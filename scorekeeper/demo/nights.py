"""Whole nights and seasons."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from scorekeeper import limits
from scorekeeper.demo import bambuti, domino, doppelkopf
from scorekeeper.demo.script import Script
from scorekeeper.games import game_named
from scorekeeper.games.decoding import decode_rules
from scorekeeper.games.night import Night, Score

PLAYERS = ("Anna", "Bernd", "Clara", "Dora", "Emil", "Jörg")

_ENTRIES = {"doppelkopf": doppelkopf.entries, "bambuti": bambuti.entries, "domino": domino.entries}
_TABLE_SIZES = {"doppelkopf": (4, 4, 5), "bambuti": (2,), "domino": (3, 4)}
# Mostly Doppelkopf, and Domino both ways: the highest total wins, and the lowest.
MIXED: tuple[tuple[str, dict[str, Any]], ...] = (
    ("doppelkopf", {}),
    ("doppelkopf", {}),
    ("domino", {"preset": "draw"}),
    ("doppelkopf", {}),
    ("bambuti", {}),
    ("doppelkopf", {}),
    ("domino", {"preset": "mexican_train"}),
    ("doppelkopf", {}),
)


def generate_night(
    random: Random,
    game_key: str,
    players: Sequence[str],
    rules: dict[str, Any] | None = None,
    date: datetime.date | None = None,
    most_entries: int = limits.ENTRIES,
) -> Score:
    """Played as the rules ask until it is finished or holds `most_entries`. `rules` are as in a night file."""
    game = game_named(game_key)
    script = Script(Night(game=game_key, players=tuple(players), rules=decode_rules(game, rules or {}), date=date))
    for entry in islice(_ENTRIES[game_key](script, random), most_entries):
        script.book(entry)
        if script.score.finished:
            break
    return script.score


def generate_season(
    nights: int,
    seed: int = 1,
    players: Sequence[str] = PLAYERS,
    games: Sequence[tuple[str, dict[str, Any]]] = MIXED,
    last_day: datetime.date = datetime.date(2025, 12, 19),
) -> Iterator[Score]:
    """One night a week up to `last_day`, going round `games`."""
    random = Random(seed)
    for number in range(nights):
        key, rules = games[number % len(games)]
        script = random.sample(players, min(len(players), random.choice(_TABLE_SIZES[key])))
        yield generate_night(random, key, script, rules, last_day - datetime.timedelta(weeks=nights - 1 - number))
