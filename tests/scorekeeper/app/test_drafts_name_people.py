"""An entry counts for the people who were shown when it was begun, whatever happens at the table meanwhile."""

import json

import pytest
from msgspec import structs

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games.correction import Amendment
from scorekeeper.games.decoding import decode_entry
from scorekeeper.games.night import score
from scorekeeper.games.seating import Join, Leave
from tests.scorekeeper.app.playing import begin, picked, press, sit_down
from tests.support import FIVE, FOUR, ROOT, first, hand, sample, scored

FRITZ = Join(player="Fritz", after="Bernd")


@pytest.fixture(params=["open", "reopened"])
def meanwhile(request, archive):
    """Change the night from elsewhere, while the table is open or while its drafts are stored."""

    def change(table, *entries, **head):
        table.keep()
        night = table.score.night
        changed = score(structs.replace(night, entries=(*night.entries, *entries), **head))
        origins = (*range(len(night.entries)), *[None] * len(entries))
        archive.apply(table.stored, Amendment(changed, origins), lambda: "Elsewhere")
        if request.param == "reopened":
            return Table(archive, archive.night(table.stored.id))
        table.catch_up()
        return table

    return change


@pytest.mark.parametrize("news", [FRITZ, Leave(player="Bernd"), Leave(player="Dora"), Leave(player="Anna")], ids=str)
def test_a_hand_counts_for_the_four_it_was_begun_for(archive, meanwhile, news):
    table = sit_down(archive, scored(players=FIVE, preset="ddv"))
    press(table, "45")
    table = meanwhile(table, news)
    press(table, "t")
    shown = table.preview()
    table.book()
    assert table.booked.points == shown.row.points == {"Bernd": -1, "Clara": -1, "Dora": 1, "Emil": 1}
    assert news in archive.night(table.stored.id).night.entries
    assert (table.touched, table.now.state) == (False, table.score.state)


def test_it_is_said_that_a_hand_goes_before_a_latecomer_who_then_plays_the_next(archive, meanwhile):
    table = sit_down(archive, scored())
    press(table, "12t")
    table = meanwhile(table, FRITZ)
    assert table.preview().warnings == ("This was begun before “Fritz joins”, and is entered before it.",)
    press(table, "\n15t\n")
    assert table.score.totals == {"Anna": 2, "Bernd": 1, "Clara": -2, "Dora": -2, "Fritz": 1}
    table.undo()
    table.undo()
    assert table.score.night.entries == (FRITZ,)


def test_a_hand_is_booked_although_too_few_are_left_for_another(archive, meanwhile):
    table = sit_down(archive, scored())
    press(table, "12t")
    table = meanwhile(table, Leave(player="Dora"))
    table.book()
    assert (table.score.totals["Dora"], table.draft.title()) == (-1, "Fewer than four at the table")


@pytest.mark.parametrize("news", [FRITZ, Leave(player="Clara")], ids=str)
def test_a_domino_round_counts_the_tiles_of_those_who_played_it(archive, meanwhile, news):
    table = sit_down(archive, scored(game="domino", players=FOUR[:3]))
    press(table, "1")
    table.choose("left:Bernd", "10")
    table.choose("left:Clara", "7")
    table = meanwhile(table, news)
    table.book()
    assert table.booked.points == {"Anna": 17, "Bernd": 0, "Clara": 0}


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (("Uwe", "Bernd", "Clara", "Dora"), "Now on the sheet: Uwe instead of Anna"),
        (("Eva", "Udo", "Ina", "Ole"), "This was begun for Bernd, Clara, Dora and Anna, but the table has changed"),
    ],
)
def test_a_hand_is_not_booked_for_those_who_took_the_seats(archive, meanwhile, players, cause):
    table = sit_down(archive, scored())
    press(table, "12t")
    table = meanwhile(table, players=players)
    assert table.preview().refused.startswith(cause)
    with pytest.raises(Refused, match=cause):
        table.book()
    assert (table.draft.re, picked(table, "band"), table.score.rows) == (("Anna", "Bernd"), ["re"], ())
    table.cancel()
    press(table, "12t\n")
    assert table.score.totals[players[0]] == 1


def test_a_hand_is_not_booked_for_the_next_deals_four(archive, meanwhile):
    table = sit_down(archive, scored(players=FIVE))
    press(table, "45t")
    table = meanwhile(table, decode_entry(table.game, hand("Bernd", "Clara")))
    with pytest.raises(Refused, match="begun for Bernd, Clara, Dora"):
        table.book()


def test_a_mask_stays_with_the_player_whose_turn_it_was(archive, meanwhile):
    night = sample("bambuti")
    table, play = sit_down(archive, first(night, 1)), night.night.entries[1]
    table.choose("colour", play.card[0])
    table = meanwhile(table, play)
    assert table.preview().refused.startswith(f"This was begun for {play.player},")


def test_opening_rows_do_not_change_hands_and_can_be_cleared(archive, meanwhile):
    table = sit_down(archive, scored(game="bambuti", players=FOUR[:2]))
    press(table, "a3")
    table = meanwhile(table, players=("Bernd", "Anna"))
    assert "the table has changed" in table.preview().refused
    table.cancel()
    assert not table.touched


def test_a_join_entered_here_takes_a_hand_without_a_result_along(archive):
    table = sit_down(archive, scored())
    press(table, "23")
    begin(table, "Someone joins")
    table.choose("name", "Emil")
    table.book()
    press(table, "t")
    assert table.preview().warnings == ()
    table.book()
    assert table.booked.points == {"Bernd": 1, "Clara": 1, "Dora": -1, "Emil": -1}


def test_a_penalty_in_between_leaves_a_hand_with_its_four(archive, meanwhile):
    table = sit_down(archive, scored())
    press(table, "23t")
    table = meanwhile(table, FRITZ)
    begin(table, "Penalty")
    press(table, "5\n\n")
    assert [set(row.points) for row in table.score.rows] == [set(FOUR), set(), {"Bernd", "Fritz", "Clara", "Dora"}]


def test_fives_go_to_the_player_tapped_and_a_second_tap_to_nobody(archive):
    table = sit_down(archive, scored(game="domino", players=FOUR, preset="all_fives"))
    table.choose("player", "Bernd")
    table.choose("amount", "10")
    assert table.books_at_once
    table.book()
    with pytest.raises(Refused, match="Who laid the tile"):
        table.choose("amount", "10")
    assert (table.booked.points, table.touched) == ({"Bernd": 10}, False)


@pytest.mark.parametrize(
    ("night", "totals"),
    [
        ({"game": "doppelkopf"}, {"Anna": 3, "Bernd": -5, "Clara": 3, "Dora": -1}),
        ({"game": "domino", "players": FOUR[:2], "preset": "all_fives"}, {"Anna": 10, "Bernd": 15}),
        ({"game": "bambuti", "players": FOUR[:2]}, {"Anna": 8, "Bernd": 2}),
    ],
)
def test_drafts_that_the_last_release_stored_are_booked_as_they_were(archive, night, totals):
    stored = archive.begin_night(scored(**night))
    drafts = json.loads((ROOT / "tests" / "fixtures" / "formats" / "drafts-1.json").read_text())
    archive.remember(f"drafts.{stored.id}", drafts[night["game"]])
    table = Table(archive, stored)
    while table.preview().row:
        table.book()
    assert table.score.totals == totals
