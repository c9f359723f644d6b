import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.domino import Domino
from scorekeeper.games.enterings import entering_of
from scorekeeper.games.tournament_rules import TournamentRules
from scorekeeper.tournament.draw import draw, field_of
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.standings import standings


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


class _TablesOfThree(TournamentRules):
    table_sizes = (3,)


class _ForThree(Domino):
    key = "for_three"
    tournament_rules = _TablesOfThree()

    def player_range(self, rules):
        return 3, 4


def test_a_further_game_is_drawn_at_its_own_table_size(monkeypatch):
    monkeypatch.setitem(GAMES, _ForThree.key, game := _ForThree())
    settings = decode_settings(game.key, {"rounds": 1})
    tournament = Tournament(game=game.key, players=tuple("ABCDEFGHIJKL"), rules=game.presets["draw"], settings=settings)
    [tables] = draw(field_of(standings(tournament)))
    assert ([len(table) for table in tables], settings.place_points) == ([3, 3, 3, 3], (3, 2, 1))
