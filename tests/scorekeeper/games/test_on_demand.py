import pytest

from scorekeeper.games import GAMES


@pytest.mark.parametrize("key", GAMES)
def test_every_method_that_loads_on_demand_answers(key):
    game = GAMES[key]
    rules = next(iter(game.presets.values()))
    assert game.rules_page(rules) and game.rules_summary(rules)
    assert bool(game.settings()) == bool(game.sample(rules)) == (key != "bambuti")
    assert isinstance(game.idle_settings(rules), set)
    assert not game.has_finder or game.finder() is not None
    assert game.statistics([]) is not None
