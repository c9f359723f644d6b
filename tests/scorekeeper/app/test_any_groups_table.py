"""A group's own words, seats and last round at the table."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import checked
from scorekeeper.games.doppelkopf.table_drafts import SeatsDraft
from scorekeeper.games.draft import DraftContext, Incomplete
from scorekeeper.games.enterings import entering_of
from tests.scorekeeper.app.playing import begin, offered, press, sit_down
from tests.support import FIVE, FOUR, first, hand, sample, scored

OWN = {
    "preset": "kneipe",
    "extras": ["fuchs", "fuchs_last"],
    "own_solos": ["Ramsch: null"],
    "own_extras": [{"word": "Vorab", "to": "winner", "most": 2}, {"word": "Sau: rot", "solo": True}],
}


def keys(table):
    return {face.name: face.key for face in table.board().faces}


@pytest.mark.parametrize("preset", GAMES["doppelkopf"].presets)
def test_a_plain_hand_takes_four_keys_and_shows_no_own_words(archive, preset):
    table = sit_down(archive, scored(preset=preset))
    table.press("F6")
    assert (table.groups["own"].label, offered(table, "own")) == ("", [])
    table.cancel()
    press(table, "13t\n")
    assert table.score.state.played == 1


def test_own_words_have_keys_that_stay_in_a_solo(archive):
    table = sit_down(archive, scored(**OWN))
    assert [(one.label, one.key) for one in table.groups["own"].choices] == [
        ("Re: Fuchs in the last trick", "⇧Q"),
        ("Kontra: Fuchs in the last trick", "⇧W"),
        ("Vorab", "⇧E"),
        ("Re: Sau: rot", "⇧R"),
        ("Kontra: Sau: rot", "⇧T"),
    ]
    press(table, "12tWEE\n1AtT\n")
    pair, solo = table.score.night.entries
    assert (pair.re_extras, pair.kontra_extras, table.score.rows[0].points["Anna"]) == (
        ("Vorab",) * 2,
        ("fuchs_last",),
        2,
    )
    assert (solo.solo, solo.kontra_extras, table.score.rows[1].points["Anna"]) == ("Ramsch: null", ("Sau: rot",), 0)


def test_the_first_picked_holds_the_hochzeit(archive):
    table = sit_down(archive, scored(preset="kneipe", hochzeit_points=1))
    press(table, "31st")
    assert [face.mark for face in table.board().faces] == ["Re", "", "Hochzeit", ""]
    assert table.preview().row.points == {"Anna": 0, "Bernd": -2, "Clara": 4, "Dora": -2}


def test_a_schwarze_sau_won_schwarz_has_three_free_players(archive):
    table = sit_down(archive, first(sample("topf-four"), 26))
    press(table, "1q")
    row = table.preview().row
    assert (row.entry.free, row.warnings, row.detail.worth.value) == (3, (), 40 << row.detail.bock)
    press(table, "t")
    assert table.preview().row.entry.free == 0
    press(table, "q.")
    assert table.preview().row.warnings == ("free_mismatch",)


def test_the_sentence_names_the_soloist_as_leader_once_his_pflichtsolo_is_picked(archive):
    table = sit_down(archive, scored())
    press(table, "3")
    assert table.board().headline == "Anna deals · Bernd leads"
    press(table, "a")
    assert table.board().headline == "Anna deals · Clara leads"


@pytest.mark.parametrize(
    ("rules", "words"),
    [({}, ("BOCK ×4", "1 left, then 3 at ×2")), ({"bock_points": 3}, ("BOCK +6", "1 left, then 3 at +3"))],
)
def test_the_bock_tile_shows_the_queue_and_sets_it(archive, rules, words):
    table = sit_down(archive, scored({"type": "adjust", "bock": [2, 1, 1, 1]}, preset="kneipe", **rules))
    [tile] = table.board().gauges
    assert (tile.title, tile.detail) == words
    table.open(tile.opens)
    table.choose("bock", "2")
    assert table.preview().row.entry.bock == (2, 1)
    table.choose("doubled", "0")
    assert table.preview().row.entry.bock == 2


def test_the_last_round_is_one_key_and_enter(archive):
    table = sit_down(archive, scored(preset="kneipe", players=FIVE))
    table.press("F9")
    table.book()
    assert (table.score.state.hands_left, table.board().gauges[0].detail) == (5, "5 hands left")
    table.press("F9")
    press(table, "f\n")
    assert table.closed


def test_a_players_key_stays_through_coming_going_and_other_seats(archive):
    table = sit_down(
        archive, scored({"type": "join", "player": "Emil", "after": "Anna"}, {"type": "leave", "player": "Bernd"})
    )
    table.press("F5")
    press(table, "43")
    assert table.preview().missing == "Who sits to the left of Clara?"
    press(table, "5\n")
    assert list(keys(table).items()) == [("Dora", "4"), ("Clara", "3"), ("Emil", "5"), ("Anna", "1")]


def test_an_eighth_name_gets_the_key_of_one_who_left(archive):
    seven = [*FIVE, "Fritz", "Gerd"]
    night = scored(
        {"type": "leave", "player": "Clara"}, {"type": "join", "player": "Hans", "after": "Anna"}, players=seven
    )
    assert keys(sit_down(archive, night)) == {"Hans": "3"} | {
        name: str(at) for at, name in enumerate(seven, 1) if at != 3
    }


def test_lots_give_every_order_equally_often():
    night = scored()
    orders = Counter(
        SeatsDraft().choose(DraftContext(night.game, night.state, chance=n), "lots", "lots").order for n in range(48)
    )
    assert orders == dict.fromkeys(permutations(FOUR), 2)


def test_several_bockrunden_from_one_hand(archive):
    table = sit_down(archive, scored(preset="kneipe", bock_per_trigger=True, max_bock=1))
    table.choose("value", "2")
    press(table, "12xx\n")
    assert len(table.score.state.bock) == 8


def test_a_stand_in_is_asked_for(archive):
    table = sit_down(archive, scored())
    begin(table, "Someone stands in")
    press(table, "2")
    assert table.preview().missing == "Who plays for Bernd?"


NIGHTS = [
    scored(hand("Clara", "Bernd", result="split"), players=FIVE, **OWN),
    scored({"type": "leave", "player": "Anna"}),
    scored(players=["Uwe", "Vera", "Willi", "Anna"], preset="ddv"),
    *(first(sample("topf-four"), count) for count in (0, 13, 16, 20, 26, 99)),
]


@given(st.data())
def test_no_choice_and_no_change_of_the_night_breaks_a_draft(data):
    game = GAMES["doppelkopf"]
    entering = entering_of(game)
    draft = data.draw(st.sampled_from(entering.drafts))()
    for _step in range(4):
        now = DraftContext(game, data.draw(st.sampled_from(NIGHTS)).state, ("Zoe",))
        for _choice in range(5):
            groups = draft.groups(now)
            assert len(entering.board(now, draft).faces) == len(now.present)
            offers = [(one.id, choice.value) for one in groups for choice in one.choices]
            offers += [(one.id, text) for one in groups if one.text is not None for text in ("3", "-", "x")]
            try:
                draft = draft.choose(now, *data.draw(st.sampled_from(offers))) if offers else draft
                row = game.step(now.state, checked(game, draft.entry(now)))
            except (Incomplete, Refused):
                continue
            kind = next(kind for kind in entering.drafts if kind.edits(row.entry))
            assert kind.of(now, row.entry).entry(now) == structs.replace(row.entry, note="")
