"""Choices keep their place, say what they write, and do nothing drastic unannounced."""

import pytest

from tests.scorekeeper.app.playing import begin, offered, picked, press, sit_down
from tests.support import FIVE, FOUR, hand, scored


def places(table, group):
    return [choice.value for choice in table.groups[group].choices]


def test_a_solo_that_was_used_keeps_its_place_and_cannot_be_chosen(archive):
    table = sit_down(archive, scored(hand("Anna", solo="damen")))
    press(table, "2")
    every = offered(table, "solo")
    press(table, "21a")
    table.choose("solo", "damen")
    assert (places(table, "solo"), offered(table, "solo"), picked(table, "solo")) == (every, every[1:], [])


def test_sonderpunkte_keep_their_place_in_a_solo_that_pays_few(archive):
    table = sit_down(archive, scored())
    every = places(table, "re:extra")
    press(table, "1a")
    assert (places(table, "re:extra"), offered(table, "re:extra")) == (every, ["doppelkopf"])


@pytest.mark.parametrize(
    ("writing", "key", "label", "points"),
    [
        ("plus_minus", "2", "−3 / +1 / +1 / +1", {"Bernd": -3, "Clara": 1, "Dora": 1, "Emil": 1}),
        ("plus_minus", "1", "−4 / +1 / +1 / +1 / +1", {"Anna": -4, "Bernd": 1, "Clara": 1, "Dora": 1, "Emil": 1}),
        ("minus", "2", "−3", {"Bernd": -3}),
        ("plus", "2", "+1 / +1 / +1", {"Clara": 1, "Dora": 1, "Emil": 1}),
    ],
)
def test_a_penalty_writes_what_its_chip_says_as_the_rules_write_points(archive, writing, key, label, points):
    table = sit_down(archive, scored(players=FIVE, writing=writing))
    begin(table, "Penalty")
    press(table, key)
    assert table.groups["penalty"].choices[0].label == label
    table.book()
    assert (table.booked.points, table.booked.entry.note) == (points, f"Penalty: {FIVE[int(key) - 1]}")


def test_a_second_tap_on_the_way_to_the_pad_ends_nothing(archive):
    table = sit_down(archive, scored(game="bambuti", players=FOUR[:2]))
    table.choose("option", "pad")
    table.choose("option", "end")
    press(table, "l")
    assert (table.draft.title(), table.books_at_once) == ("Write down a scoring", False)


def test_a_tap_that_would_end_the_game_waits_for_enter(archive):
    table = sit_down(archive, scored(game="domino", players=FOUR, preset="all_fives", target=20))
    table.choose("amount:Anna", "15")
    assert (table.books_at_once, table.preview().ends) == (True, False)
    table.choose("amount:Anna", "20")
    assert (table.books_at_once, table.preview().ends) == (False, True)


def test_more_pips_than_the_set_has_are_doubted_as_soon_as_they_are_typed(archive):
    table = sit_down(archive, scored(game="domino", players=FOUR[:3]))
    press(table, "1")
    table.choose("left:Bernd", "168")
    assert table.preview().warnings == ()
    for name, pips in (("Bernd", "169"), ("Clara", "0")):
        table.choose(f"left:{name}", pips)
        assert table.preview().warnings == ("That is more than the 168 pips of the whole set.",)
    assert table.preview().row
