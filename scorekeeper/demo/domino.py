"""Plausible rounds of Domino."""

from collections.abc import Iterator
from random import Random
from typing import Any

from scorekeeper.demo.script import Script
from scorekeeper.games.domino.tiles import whole_set


def entries(script: Script, random: Random) -> Iterator[dict[str, Any]]:
    tiles = whole_set(script.rules.set)
    while True:
        for _play in range(random.randint(2, 5) if script.rules.fives else 0):
            yield {"type": "ends", "player": random.choice(script.players), "ends": random.choice((5, 5, 10, 10, 15))}
        random.shuffle(tiles)
        out = random.choice(script.players) if random.random() < 0.85 else None
        left = {name: tiles[3 * seat :][: random.randint(1, 3)] for seat, name in enumerate(script.players)}
        yield {"type": "round", "out": out, "left": {name: held for name, held in left.items() if name != out}}
