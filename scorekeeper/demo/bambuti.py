"""A plausible game of Bambuti: an opening layout, then masks that the rules allow."""

from collections.abc import Iterator
from random import Random
from typing import Any

from scorekeeper.demo.script import Script


def entries(script: Script, random: Random) -> Iterator[dict[str, Any]]:
    deck = [f"{colour}{value}" for colour in "abcde" for value in range(1, 11)]
    random.shuffle(deck)
    rows = {name: _highest_in_the_middle([deck.pop() for _slot in range(5)]) for name in script.players}
    yield {"type": "layout", "rows": rows}
    stuck = False
    while True:
        player = script.score.state.turn or script.players[0]
        play = _allowed_play(script, player, deck, random)
        if play is None:
            yield {"type": "end"} if stuck else {"type": "pass", "player": player}
        else:
            deck.remove(play["card"])
            scoring = play | {"scoring_card": True}
            yield scoring if random.random() < 0.12 and not script.preview(scoring).warnings else play
        stuck = play is None


def _highest_in_the_middle(cards: list[str]) -> list[str]:
    cards.sort(key=lambda card: int(card[1:]))
    return cards[::2] + cards[1::2][::-1]


def _allowed_play(script: Script, player: str, deck: list[str], random: Random) -> dict[str, Any] | None:
    places = [(row, slot) for row in script.players for slot in range(1, 6)]
    random.shuffle(places)
    for card in deck:
        for row, slot in places:
            play = {"type": "play", "player": player, "card": card, "slot": slot, "row": row}
            if not script.preview(play).warnings:
                return play
    return None
