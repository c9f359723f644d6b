import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.enterings import entering_of


@pytest.mark.parametrize("key", GAMES)
def test_every_game_has_its_words_and_its_drafts(key):
    game = GAMES[key]
    assert game.key == key and game.words.presets is game.presets and entering_of(game).drafts
    rules = next(iter(game.presets.values()))
    assert game.words.rules_page(rules) and game.words.rules_summary(rules)
    assert bool(game.words.settings()) == bool(game.words.sample(rules)) == (key != "bambuti")
    assert isinstance(game.words.idle_settings(rules), set)
    assert not game.words.has_finder or game.words.finder() is not None
    assert game.words.statistics([]) is not None
