import pytest
from msgspec import structs

from scorekeeper.games import GAMES
from scorekeeper.games.domino.entries import Round

GAME = GAMES["domino"]
LEFT = {"Bernd": ((6, 4), (0, 0)), "Clara": ((2, 1),), "Dora": ((5, 3),)}
OTHER = {"target": 1, "award": "all", "blocked": "sum", "rounds": 1}


def course(rules):
    state, told = GAME.settle(GAME.start(rules, ("Anna", *LEFT))), []
    for entry in [Round(out="Anna", left=LEFT), Round(left={"Anna": ((1, 1),), **LEFT})] * 2:
        state = GAME.step(state, entry).after
        told.append((state.totals, state.finished, GAME.next_json(state)))
    return told


@pytest.mark.parametrize("rules", GAME.presets.values(), ids=list(GAME.presets))
def test_a_hidden_setting_changes_nothing(rules):
    hidden = GAME.words.idle_settings(rules) - {"teams", "fives"}
    assert hidden
    assert course(structs.replace(rules, **{key: OTHER[key] for key in hidden})) == course(rules)
