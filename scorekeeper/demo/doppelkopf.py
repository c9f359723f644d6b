"""Plausible Doppelkopf hands, each the one that the rules ask for."""

from collections.abc import Iterator
from random import Random
from typing import Any

from scorekeeper.demo.script import Script
from scorekeeper.games.doppelkopf import breaches, value
from scorekeeper.games.doppelkopf.entries import Kind
from scorekeeper.games.doppelkopf.rules import Solo
from scorekeeper.games.doppelkopf.state import DokoState


def entries(script: Script, random: Random) -> Iterator[dict[str, Any]]:
    while True:
        yield _hand(script.score.state, random)


def _hand(state: DokoState, random: Random) -> dict[str, Any]:
    kind, re, solo = _choice(state, random)
    chosen = state.turn.phase == "open"
    augen = min(240, max(0, round(random.gauss(136 if chosen else 114, 32))))
    hand: dict[str, Any] = {"type": "hand", "kind": kind, "re": re, "solo": solo}
    hand["result"] = augen if random.random() < 0.3 else value.band_of(augen, state.rules.nines)
    if breaches.calls_allowed(state, kind, last_trick=False):
        # Players call on what their cards promise, which is not quite what they get.
        promise = random.gauss(augen, 22)
        if promise > 158:
            hand["re_call"] = "90" if promise > 195 else "re"
        if promise < 78 or random.random() < 0.04:
            hand["kontra_call"] = "kontra"
    for extra in value.paid_extras(state.rules, kind, len(re) == 1, solo):
        if random.random() < 0.11:
            hand.setdefault("re_extras" if random.random() < augen / 240 else "kontra_extras", []).append(extra)
    return hand


def _choice(state: DokoState, random: Random) -> tuple[Kind, list[str], Solo | None]:
    turn = state.turn
    if turn.phase == "open" or turn.phase == "finished":
        player = random.choice(turn.players)
        kind = breaches.usual_kind(state, player, None)
        solos = breaches.allowed_solos(state, kind, player)
        if solos and random.random() < (0.3 if kind == "pflichtsolo" else 0.1):
            solo = random.choice(solos)
            return breaches.usual_kind(state, player, solo), [player], solo
        pair_kinds: list[Kind] = ["normal", "hochzeit", "armut"]
        return random.choices(pair_kinds, (17, 2, 1))[0], random.sample(turn.players, 2), None
    seats = turn.players[: state.rules.kadamu_must_seat] if turn.phase == "kadamu" else turn.players
    player = turn.soloist or random.choice(seats)
    return turn.phase, [player], turn.solo or random.choice(breaches.allowed_solos(state, turn.phase, player))
