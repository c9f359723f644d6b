from random import Random

import pytest

from scorekeeper.app.desk import Desk
from scorekeeper.demo import fill_demo, generate_night, generate_season
from scorekeeper.games import GAMES
from scorekeeper.games.night import score
from scorekeeper.store import Store
from tests.support import FOUR, run

PRESETS = [(key, preset) for key, game in GAMES.items() for preset in game.presets if preset != "kneipe"]


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_a_generated_night_is_played_to_its_end_without_a_warning(game, preset):
    night = generate_night(Random(1), game, FOUR[:2] if game == "bambuti" else FOUR, {"preset": preset})
    assert night.finished
    assert not any(row.warnings for row in night.rows)
    assert score(night.night) == night


def test_the_seed_decides_the_season():
    assert list(generate_season(3, seed=4)) == list(generate_season(3, seed=4)) != list(generate_season(3, seed=5))


def test_the_demo_has_every_game_and_one_night_in_progress(archive, store):
    tonight = fill_demo(archive)
    nights = store.nights.of_season(store.seasons.named(None).id)
    assert {stored.night.game for stored in nights} == set(GAMES)
    assert [stored.id for stored in nights if not score(stored.night).finished] == [tonight]


def test_the_demo_has_a_tournament_in_its_second_round(archive):
    tonight = fill_demo(archive)
    night, tournament = archive.latest_nights(2)
    desk = Desk(archive, tournament.id)
    assert (night.id, desk.round, len(desk.tournament.players)) == (tonight, 2, 37)
    assert {card.state for card in desk.results.cards(2)} == {"done", "playing", "missing", "wrong_sum"}


def test_demo_opens_a_database_that_is_thrown_away(monkeypatch, tmp_path):
    opened = []

    def window(path, demo):
        assert demo
        with Store(path) as store:
            opened.append((path, len(store.nights.of_season(None))))
        return 0

    monkeypatch.setattr("ui.desktop.shell.launch.run_window", window)
    assert run("demo", "--db", tmp_path / "mine.db").exit_code == 0
    [(path, nights)] = opened
    assert nights > 20
    assert not path.exists()
    assert not (tmp_path / "mine.db").exists()
