"""From Enter to the new ranking at 400 players in their tenth round, the durable commit and the second copy included.

python -m tests.benchmarks.tournament
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from msgspec.structs import replace

from scorekeeper.app.desk import Desk
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.demo import generate_night
from scorekeeper.games import GAMES
from scorekeeper.records import Register
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.standings import standings

PLAYERS, ROUNDS, TRIES, BUDGET_MS = 400, 10, 30, 100


def tournament():
    """Nine rounds of 24 hands a table, and a tenth that has just begun."""
    random, names = Random(1), [f"Player {number}" for number in range(PLAYERS)]
    rounds = []
    for number in range(1, ROUNDS + 1):
        order, hands = random.sample(names, PLAYERS), 24 if number < ROUNDS else 0
        seats = [order[at : at + 4] for at in range(0, PLAYERS, 4)]
        rounds.append(
            tuple(generate_night(random, "doppelkopf", four, {"preset": "ddv"}, None, hands).night for four in seats)
        )
    settings, rules = decode_settings("doppelkopf", {"rounds": ROUNDS}), GAMES["doppelkopf"].presets["ddv"]
    return replace(
        Tournament(game="doppelkopf", players=tuple(names), rules=rules, settings=settings), rounds=tuple(rounds)
    )


def timed(desk, action, *arguments):
    before, start = desk.standings.totals, time.perf_counter()
    action(*arguments)
    ranking_table(desk.standings)
    took = (time.perf_counter() - start) * 1000
    assert desk.standings.totals != before
    return took


def book_hand(desk, table):
    stored = desk.archive.night(desk.night_id(ROUNDS, table))
    hand = generate_night(Random(1), "doppelkopf", stored.night.players, {"preset": "ddv"}, None, 1)
    desk.archive.apply(stored, stored.counted().with_entry(hand.night.entries[0]), lambda: "Hand")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        with open_guarded(Path(folder, "cup.db")) as archive:
            tournament_id = archive.store.tournaments.begin(standings(tournament()), Register(), None)
            start = time.perf_counter()
            desk = Desk(archive, tournament_id)
            print(f"opening: {(time.perf_counter() - start) * 1000:.0f} ms")
            start = time.perf_counter()
            desk.people.set_paid(["Player 1"])
            print(f"a change of the sign-up: {(time.perf_counter() - start) * 1000:.0f} ms")
            tables = range(1, TRIES + 1)
            times = {
                "totals from paper": [timed(desk, desk.results.enter, ROUNDS, at, [9, 2, -5, -6]) for at in tables],
                "a hand at a table": [timed(desk, book_hand, desk, TRIES + at) for at in tables],
                "a correction in round 1": [timed(desk, desk.results.enter, 1, at, [99, 1, -50, -50]) for at in tables],
            }
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):.0f} ms, worst {max(each):.0f} ms")
    sys.exit(any(statistics.median(each) > BUDGET_MS for each in times.values()))
