from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.games.domino.drafts import FivesDraft, RoundDraft
from scorekeeper.games.domino.entering import DominoEntering
from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.tiles import tile_name, whole_set
from scorekeeper.games.draft import DraftContext, Incomplete
from tests.support import FOUR, scored


def moment(*entries, players=FOUR[:3], **rules):
    score = scored(*entries, game="domino", players=players, **rules)
    return DraftContext(score.game, score.state)


THREE, TEAMS, TRAIN = moment(), moment(players=FOUR, preset="all_fives", teams=True), moment(preset="mexican_train")
CORRECTING = msgspec.structs.replace(TEAMS, correcting=True)


def offered(now, draft, group):
    return next(found for found in draft.groups(now) if found.id == group)


def picked(now, draft, group):
    return [choice.value for choice in offered(now, draft, group).choices if choice.picked]


def after(now, draft, *steps):
    """A step is a key, or a group and a value joined by an equals sign."""
    for step in steps:
        group, value = step.split("=") if "=" in step else draft.pressed(draft.groups(now), step)
        found = offered(now, draft, group)
        assert found.text is not None or value in [choice.value for choice in found.choices]
        draft = draft.choose(now, group, value)
    return draft


def test_the_rack_and_the_pad_fill_one_hand_after_the_other():
    draft = after(THREE, RoundDraft(), "2", "tile=6-4", "tile=3-2", "tile=1-1", "tile=3-2", "pad=→")
    assert picked(THREE, draft, "tile") == ["6-4", "1-1"]
    draft = after(THREE, draft, "pad=1", "pad=7", "pad=←", "pad=+", "pad=4")
    assert draft.entry(THREE) == Round(out="Bernd", left={"Anna": ((6, 4), (1, 1)), "Clara": 5})
    assert picked(THREE, after(THREE, draft, "pad=→"), "hand") == ["Anna"]


def test_a_tile_goes_to_one_player():
    with pytest.raises(Refused, match="First pick who went out"):
        after(THREE, RoundDraft(), "tile=6-4")
    with pytest.raises(Refused, match="Bernd already holds 6-4"):
        after(THREE, RoundDraft(), "1", "left:Bernd=4-6", "hand=Clara", "tile=6-4")


def test_picking_the_wrong_player_sets_his_hand_aside():
    draft = after(THREE, RoundDraft(), "1", "left:Bernd=6-4", "2")
    assert (draft.texts(THREE), picked(THREE, draft, "tile")) == ({"Anna": "", "Clara": ""}, [])
    draft = after(THREE, draft, "left:Anna=1", "left:Clara=2")
    assert draft.entry(THREE) == Round(out="Bernd", left={"Anna": 1, "Clara": 2})
    assert after(THREE, draft, "B").entry(THREE) == Round(left={"Anna": 1, "Bernd": ((6, 4),), "Clara": 2})


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        (" ", Incomplete, "left for Clara"),
        ("3+", Incomplete, "Clara: A number is missing"),
        ("abc", Refused, "not a number"),
        ("7-1", Refused, "no tile 7-1"),
        ("4-6+1", Refused, "twice"),
    ],
)
def test_a_hand_that_does_not_count_says_why(text, kind, cause):
    with pytest.raises(kind, match=cause):
        after(THREE, RoundDraft(), "1", "left:Bernd=6-4", f"left:Clara={text}").entry(THREE)


def test_enter_wants_an_unreadable_hand_and_then_the_next_empty_one():
    def wanting(*steps):
        return after(THREE, RoundDraft(), "B", *steps).wanting(THREE)

    assert wanting() is None
    assert wanting("left:Bernd=1") == "Clara"
    assert wanting("left:Clara=1") == "Anna"
    assert wanting("left:Anna=x", "left:Bernd=1") == "Anna"
    assert wanting("left:Anna=x", "left:Bernd=3+") == "Bernd"
    assert wanting("left:Anna=1", "left:Bernd=1", "left:Clara=1") is None


def test_every_tile_of_the_largest_set_is_offered():
    now = moment(set=18)
    racks = [offered(now, after(now, RoundDraft(), f"suit={suit}"), "tile") for suit in range(19)]
    assert {tile_name(tile) for tile in whole_set(18)} <= {tile.value for rack in racks for tile in rack.choices}


def test_an_amount_books_at_once_unless_it_corrects():
    draft = after(TEAMS, FivesDraft(), "thief=Dora", "amount:Clara=10")
    assert (draft.entry(TEAMS), draft.books_at_once()) == (Ends(player="Clara", ends=10, stolen_by="Dora"), True)
    assert (picked(TEAMS, draft, "amount:Clara"), picked(TEAMS, draft, "amount:Anna")) == (["10"], [])
    assert not after(TEAMS, draft, "1").books_at_once()
    assert not after(CORRECTING, FivesDraft.of(TEAMS, draft.entry(TEAMS)), "amount:Anna=5").books_at_once()


def test_the_ends_are_added_up_and_a_double_lies_only_once():
    steps = ["2", "double=5-5", "double=1-1", "end=3", "double=1-1", "end=3", "erase=←", "end=2"]
    draft = after(TEAMS, FivesDraft(), *steps)
    assert draft.entry(TEAMS) == Ends(player="Bernd", ends=((5, 5), 3, 2))
    assert picked(TEAMS, draft, "double") == ["5-5"]


def test_only_opponents_call_muggins():
    assert [after(TEAMS, FivesDraft(), "1", *"M" * count).thief for count in (1, 2, 3)] == ["Bernd", "Dora", None]
    with pytest.raises(Refused, match="Only an opponent"):
        after(TEAMS, FivesDraft(), "thief=Clara", "amount:Anna=10").entry(TEAMS)


def test_ending_the_round_does_not_drop_the_last_tile_s_fives():
    with pytest.raises(Refused, match="First enter the 15 points"):
        after(TEAMS, FivesDraft(), "2", "ends=15", "R")
    assert after(TEAMS, FivesDraft(), "2", "ends=7", "R") == RoundDraft()
    assert after(TEAMS, RoundDraft(), "F") == FivesDraft()
    assert RoundDraft().pressed(RoundDraft().groups(THREE), "F") is None


@pytest.mark.parametrize(
    "entry",
    [
        Round(out="Anna", left={"Bernd": ((4, 6), (0, 0)), "Clara": 3, "Dora": 0}),
        Round(out="Anna", left={"Anna": (), "Bernd": (), "Clara": 99_999, "Dora": 1}),
        Round(left={"Anna": 1, "Bernd": 2, "Clara": 3, "Dora": 4}),
        Ends(player="Anna", ends=((5, 5), 5), stolen_by="Bernd"),
        Ends(player="Anna", ends=(5,), stolen_by="Clara"),
        Ends(player="Anna", ends=((5, 5), (5, 5))),
        Ends(player="Anna", ends=0),
    ],
)
def test_a_stored_correction_gives_its_entry_back_and_leads_nowhere_else(entry):
    kind = next(kind for kind in DominoEntering().drafts if kind.edits(entry))
    draft = msgspec.json.decode(msgspec.json.encode(kind.of(TEAMS, entry)), type=kind)
    assert draft.entry(TEAMS) == entry
    assert [draft.pressed(draft.groups(CORRECTING), key) for key in "FR"] == [None, None]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_a_draft_outlives_any_change_of_the_night(data):
    draft = data.draw(st.sampled_from([RoundDraft(), FivesDraft()]))
    for now in data.draw(st.lists(st.sampled_from([THREE, TEAMS, TRAIN, moment(players=["X", "Anna"])]), max_size=12)):
        group = data.draw(st.sampled_from([group for group in draft.groups(now) if group.choices or not group.text]))
        values = [choice.value for choice in group.choices] or ["", "3+", "x", "12-12", "5-5 4"] * (group.text == "")
        with suppress(Refused):
            draft = draft.choose(now, group.id, data.draw(st.sampled_from(values))) if values else draft
        assert msgspec.json.decode(msgspec.json.encode(draft), type=type(draft)) == draft
        assert len(DominoEntering().board(now, draft).faces) == len(now.state.totals)
        with suppress(Incomplete, Refused):
            assert set(draft.entry(now).names()) <= set(now.state.totals)
