import datetime

import pytest
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store
from tests.support import FOUR, content, sample, scored


@pytest.mark.parametrize("name", ["topf-four", "topf-five", "bambuti", "domino-draw"])
def test_a_night_comes_back_as_it_went_in(store, add, name):
    night_id = add(name).id
    with Store(store.path) as again:
        assert again.nights.get(night_id).night == sample(name).night


def test_a_deleted_night_leaves_the_lists_and_can_come_back(store, add):
    stored = add()
    store.nights.set_deleted([stored.id], True)
    assert (store.nights.of_season(None), store.nights.latest(5), store.seasons.all()) == ([], [], [])
    assert [one.id for one in store.nights.deleted()] == [stored.id]
    store.nights.set_deleted([stored.id], False)
    assert [content(one) for one in store.nights.latest(5)] == [content(stored)]


def test_renaming_reaches_every_entry_and_frees_the_old_name(store, add):
    stored = add()
    store.players.rename("Anna", "Anne")
    store.players.rename("Bernd", "Anna")
    assert store.nights.get(stored.id).night == stored.night.renamed({"Anna": "Anne", "Bernd": "Anna"})


@pytest.mark.parametrize("name", ["Bernd", " ", "x" * 61, "a\nb"])
def test_an_impossible_new_name_is_refused(store, add, name):
    stored = add()
    with pytest.raises(Refused):
        store.players.rename("Anna", name)
    assert store.nights.get(stored.id) == stored


def test_two_spellings_merge_but_two_people_at_one_table_do_not(store, add):
    add()
    other = store.nights.begin(scored(players=["Ana", *FOUR[1:]]))
    with pytest.raises(Refused, match="same night"):
        store.players.merge("Bernd", "Anna")
    store.players.merge("Ana", "Anna")
    assert store.nights.get(other.id).night.players == tuple(FOUR)
    store.steps.undo(ARCHIVE)
    assert content(store.nights.get(other.id)) == content(other)


def test_guests_and_retired_players_are_marked(store, add):
    add()
    store.players.mark("Dora", guest=True, retired=False)
    assert [player.name for player in store.players.all() if player.guest] == ["Dora"]


def test_a_night_joins_the_season_of_its_year_which_inherits_the_settings(store, add):
    first = add(date=datetime.date(2024, 5, 1))
    store.seasons.update(first.season_id, "2024", {"ranking": "mean"})
    add(date=datetime.date(2025, 5, 1))
    assert [(one.name, one.settings) for one in store.seasons.all()] == [
        ("2025", {"ranking": "mean"}),
        ("2024", {"ranking": "mean"}),
    ]


def test_a_night_moves_to_another_season(store, add):
    stored = add(season="Winter")
    store.nights.move([stored.id], "Summer")
    summer = store.seasons.named("Summer").id
    assert [content(one) for one in store.nights.of_season(summer)] == [
        content(structs.replace(stored, season_id=summer))
    ]
    with pytest.raises(Refused, match="Known: Summer"):
        store.seasons.named("Winter")


def test_two_seasons_cannot_share_a_name(store, add):
    add(season="Winter")
    with pytest.raises(Refused, match="already a season"):
        store.seasons.update(add(season="Summer").season_id, "Winter", {})
