"""A player who was entered by mistake is replaced or removed, in one night alone."""

import pytest

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from tests.scorekeeper.app.playing import accept, picked, press, sit_down
from tests.support import FIVE, FOUR, hand, sample, scored

LEAVES = {"type": "leave", "player": "Emil"}


def stored(archive, table):
    return Table(archive, archive.night(table.stored.id)).score


@pytest.mark.parametrize("name", ["topf-five", "domino-draw", "bambuti"])
def test_the_right_player_gets_all_that_was_written_and_other_nights_stay(archive, name):
    night = sample(name)
    table, other = sit_down(archive, night), sit_down(archive, night)
    accept(table, table.replacement("Bernd", " Uwe "))
    assert stored(archive, table).totals == {one.replace("Bernd", "Uwe"): own for one, own in night.totals.items()}
    assert stored(archive, other) == night
    assert archive.steps(table.stored.id)[0] == "Replace Bernd with Uwe"
    table.undo()
    assert stored(archive, table) == night


def test_a_half_entered_hand_goes_to_the_right_player_too(archive):
    sit_down(archive, scored(players=FIVE))
    table = sit_down(archive, scored())
    press(table, "12t")
    accept(table, table.replacement("Bernd", "emil"))
    assert picked(table, "player") == ["Anna", "Emil"]
    table.book()
    assert stored(archive, table).totals == {"Anna": 1, "Emil": 1, "Clara": -1, "Dora": -1}


@pytest.mark.parametrize(("right", "cause"), [("anna", "Anna already plays"), ("  ", "empty"), ("x" * 999, "longer")])
def test_a_replacement_that_cannot_be_is_refused(archive, right, cause):
    with pytest.raises(Refused, match=cause):
        sit_down(archive, scored()).replacement("Bernd", right)


def test_a_name_that_never_played_is_removed_with_all_its_traces(archive):
    night = scored(
        {"type": "seats", "order": ["Anna", "Bernd", "Emil", "Clara", "Dora"]},
        {"type": "join", "player": "Fritz", "after": "Emil"},
        {"type": "adjust", "waive": ["Emil"]},
        {"type": "manual", "points": {"Emil": -1, "Anna": 2}},
        LEAVES,
        hand("Bernd", "Clara"),
        players=FIVE,
    )
    table = sit_down(archive, night)
    accept(table, table.removal("Emil"))
    after = stored(archive, table)
    assert after.totals == {name: total for name, total in night.totals.items() if name != "Emil"}
    assert (after.state.present, len(after.rows)) == (night.state.present, 4)
    assert not any("Emil" in entry.names() for entry in after.night.entries)
    table.undo()
    assert stored(archive, table) == night


def test_who_only_dealt_can_be_removed_and_the_hand_keeps_its_four(archive):
    table = sit_down(archive, scored(hand("Bernd", "Clara"), players=FIVE))
    accept(table, table.removal("Anna"))
    assert stored(archive, table).totals == {"Bernd": 1, "Clara": 1, "Dora": -1, "Emil": -1}


@pytest.mark.parametrize("order", [1, -1])
def test_whoever_came_in_his_place_was_there_from_the_start(archive, order):
    swap = [LEAVES, {"type": "join", "player": "Dora", "after": "Clara"}][::order]
    table = sit_down(archive, scored(*swap, hand("Anna", "Dora"), players=[*FOUR[:3], "Emil"]))
    accept(table, table.removal("Emil"))
    assert (list(stored(archive, table).night.players), len(table.score.rows)) == (FOUR, 1)


def test_who_played_or_is_needed_is_not_removed(archive):
    with pytest.raises(Refused, match="Emil played in “Hand 1”"):
        sit_down(archive, scored(hand("Bernd", "Clara"), players=FIVE)).removal("Emil")
    with pytest.raises(Refused, match="needs 4 to 7 players"):
        sit_down(archive, scored()).removal("Dora")
