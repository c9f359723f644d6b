import json

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import score
from scorekeeper.games.seating import Join
from scorekeeper.names import known_spelling
from tests.support import FOUR, hand, run, scored

OTHERS = FOUR[1:]
VARIANTS = ["Jo\u0308rg", "jörg", "JÖRG", "Jörg ", "\u00a0Jörg", "Jö\u200brg", "\ufeffJörg\u2060"]


def by_night_file(archive, name):
    night = {"format": 2, "game": "doppelkopf", "players": [name, *OTHERS], "entries": [hand(name, "Bernd")]}
    archive.path.with_name("night.json").write_text(json.dumps(night))
    run("import", archive.path.with_name("night.json"), "--db", archive.path)


def by_spreadsheet(archive, name):
    archive.path.with_name("a.csv").write_text(f"Bernd,{name},Clara,Dora\n2,2,-2,-2\n-1,3,-1,-1\n", encoding="utf-8")
    run("import", archive.path.with_name("a.csv"), "--rows", "hands", "--db", archive.path)


def by_database(archive, name):
    with Archive(archive.path.with_name("other.db")) as other:
        by_new_night(other, name)
    run("import", other.path, "--db", archive.path)


def by_new_night(archive, name):
    archive.begin_night(scored(hand(name, "Bernd"), players=[name, *OTHERS]))


def by_paper(archive, name):
    archive.add_paper_night(scored({"type": "manual", "points": {name: 3}}, {"type": "end"}, players=[name]), None)


def by_joining(archive, name):
    stored = archive.begin_night(scored())
    stored = archive.store.nights.save(
        stored, score(stored.night).with_entry(Join(player=name, after="Anna")), lambda: "Join"
    )
    archive.store.nights.save(stored, score(stored.night).with_entry(Manual(points={"Jörg": 1})), lambda: "Points")


@pytest.fixture
def archive(archive):
    archive.begin_night(scored(players=["Jörg", *OTHERS], date="2020-01-01"))
    return archive


@pytest.mark.parametrize("name", VARIANTS, ids=ascii)
@pytest.mark.parametrize("way", [by_night_file, by_spreadsheet, by_database, by_new_night, by_paper, by_joining])
def test_another_spelling_is_the_known_player_in_every_way_in(archive, way, name):
    way(archive, name)
    assert ["Jörg" in score(stored.night).totals for stored in archive.latest_nights(9)] == [True, True]
    assert name not in [player.name for player in archive.players()]


@pytest.mark.parametrize("name", VARIANTS, ids=ascii)
def test_typing_and_renaming_know_the_player(archive, name):
    assert known_spelling(name, ["Anna", "Jörg"]) == "Jörg"
    archive.begin_night(scored())
    with pytest.raises(Refused, match="“Jörg” exists already"):
        archive.rename_player("Anna", name)
    archive.rename_player("Jörg", name)


@pytest.mark.parametrize("players", [("jörg", "Jörg", "Jorg", "Dora"), ("jörg", "JÖRG", "Clara", "Dora")])
def test_two_who_stand_in_one_night_stay_two(archive, players):
    stored = archive.begin_night(scored(players=players))
    assert stored.night.players == (players if "Jörg" in players else ("Jörg", *players[1:]))
    assert archive.doubles() == []


def test_doubles_already_stored_are_found(archive):
    for _time in range(2):
        archive.begin_night(scored())
    archive.store.database.rows("UPDATE players SET name = 'anna ' WHERE name = 'Jörg'")
    assert archive.doubles() == [("anna ", "Anna")]
