from contextlib import suppress
from random import Random

import msgspec
import pytest

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.drafts import LayoutDraft, PadDraft, PlayDraft
from scorekeeper.games.bambuti.entering import BambutiEntering
from scorekeeper.games.bambuti.entries import Pass, Play
from scorekeeper.games.bambuti.palette import Look, habit_of, looks_of
from scorekeeper.games.draft import DraftContext, Incomplete
from scorekeeper.games.entries import Manual
from tests.support import sample, scored

ROWS = {"Anna": ("a3", "b7", "c10", "b5", "e2"), "Bernd": ("a1", "c4", "b6", "e6", "d3")}
LAYOUT = {"type": "layout", "rows": ROWS}
ANNAS_TURN = [LAYOUT, {"type": "pass", "player": "Bernd"}]
LEVEL = {"type": "layout", "rows": {"Anna": ["a1", "a2", "a9", "a4", "a3"], "Bernd": ["b1", "b2", "b9", "b4", "b3"]}}


def play(player, card, slot, **more):
    return {"type": "play", "player": player, "card": card, "slot": slot, **more}


def moment(*entries, players=("Anna", "Bernd"), **habits):
    score = scored(*entries, game="bambuti", players=players)
    return DraftContext(score.game, score.state, habits=habits, rows=score.rows)


def after(now, keys, draft=None):
    draft = draft or BambutiEntering().due(now)()
    for key in keys:
        draft = draft.choose(now, *draft.pressed(draft.groups(now), key))
    return draft


def offers(now, draft, group):
    return {choice.value: choice for each in draft.groups(now) if each.id == group for choice in each.choices}


def test_a_mask_of_the_opening_rows_can_be_changed_and_taken_back():
    now = moment()
    draft = after(now, "A3S7D0S5G2A1D4S6G6F4⌫F3WF8")
    assert draft.entry(now).rows == ROWS | {"Anna": ("a3", "d8", "c10", "b5", "e2")}
    with pytest.raises(Incomplete, match="Anna, place 3"):
        after(now, "E⌫", draft).entry(now)


def test_escape_keeps_whole_masks_only():
    assert after(moment(), "A3S7D").escaped() == after(moment(), "A3S7")


@pytest.mark.parametrize(("entries", "keys"), [([], "A3A3"), (ANNAS_TURN, "A3")])
def test_a_mask_laid_before_is_refused_by_its_name(entries, keys):
    now = moment(*entries)
    with pytest.raises(Refused, match="Red 3 has been laid before"):
        after(now, keys).entry(now)
    assert after(now, keys + "S").value == 0


def test_values_that_are_gone_are_marked():
    now = moment(*ANNAS_TURN)
    assert [value for value, choice in offers(now, after(now, "S"), "value").items() if choice.against] == list("567")


def test_places_are_lit_and_a_forbidden_one_says_why():
    now = moment(*ANNAS_TURN)
    draft = after(now, "A2")
    spots = BambutiEntering().board(now, draft).own.spots
    assert [place for place, spot in spots.items() if spot.light == "open"] == list("QRTX")
    assert [place for place, choice in offers(now, draft, "place").items() if not choice.against] == list("QRTX")
    assert [spots[place].remark for place in "ETN"] == ["out of order", "Symmetry", "other colour"]
    for keys in ("E", "ELE"):
        with pytest.raises(Incomplete, match="centre outwards"):
            after(now, keys, draft).entry(now)
    assert after(now, "EL", draft).entry(now) == Play(player="Anna", card="a2", slot=3)


def test_one_step_back_takes_place_then_value_then_colour():
    now = moment(*ANNAS_TURN)
    assert [after(now, "A2T" + "⌫" * steps) for steps in (1, 2, 3)] == [after(now, keys) for keys in ("A2", "A", "")]


def test_symmetry_is_announced_before_and_after_the_play():
    now = moment(*ANNAS_TURN)
    felt = BambutiEntering().board(now, after(now, "A2T")).own
    assert (felt.banner, felt.outlook, felt.scoring) == ("Symmetry!", "A scoring then", {"Anna": 5, "Bernd": 4})
    now = moment(*ANNAS_TURN, play("Anna", "a2", 5))
    board = BambutiEntering().board(now, PlayDraft())
    assert (board.headline, board.own.banner, board.own.markers) == ("Bernd lays a mask", "Symmetry!", felt.markers)
    assert felt.markers == now.state.markers
    assert [face.mark for face in board.faces] == ["", "to play"]
    assert BambutiEntering().board(now, after(now, "F9")).own.banner == ""


def test_a_level_opening_asks_who_starts():
    now = moment(LEVEL)
    with pytest.raises(Incomplete, match="who starts"):
        after(now, "D0V").entry(now)
    assert after(now, "D0VJ").entry(now) == Play(player="Bernd", card="c10", slot=3)
    assert after(now, "HP").entry(now) == Pass(player="Anna")


def test_a_wertungskarte_is_the_last_players_until_the_next_play_is_begun():
    now = moment(*ANNAS_TURN, play("Anna", "d1", 1, note="late"))
    draft = after(now, "K")
    assert draft.amends_last()
    assert draft.entry(now) == Play(player="Anna", card="d1", slot=1, scoring_card=True, note="late")
    draft = after(now, "FK9V")
    assert not draft.amends_last()
    assert draft.entry(now) == Play(player="Bernd", card="d9", slot=3, scoring_card=True)


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        ([play("Anna", "a2", 5)], "scores by symmetry"),
        ([play("Anna", "d1", 1, scoring_card=True)], "already played"),
        ([play("Anna", card, 1, scoring_card=card != "c1") for card in ("d1", "d2", "c1")], "no Wertungskarte left"),
    ],
)
def test_a_late_wertungskarte_that_cannot_count_goes_to_nobody(plays, words):
    with pytest.raises(Refused, match=words):
        after(moment(*ANNAS_TURN, *plays), "K")


def test_a_stored_draft_gives_its_entry_back():
    odd = [*ANNAS_TURN, play("Anna", "a2", 3, row="Anna"), {"type": "manual", "points": {"Bernd": 4, "Anna": 0}}]
    for score in (sample("bambuti"), scored(*odd, game="bambuti", players=list(ROWS))):
        for row in score.rows:
            now, kind = (
                DraftContext(score.game, row.before),
                next(k for k in BambutiEntering().drafts if k.edits(row.entry)),
            )
            stored = msgspec.json.encode(kind.of(now, row.entry))
            assert msgspec.json.decode(stored, type=kind).entry(now) == row.entry


def test_a_draft_outlives_any_change_of_the_night():
    random = Random(1)
    moments = [moment(), moment(LEVEL), moment(*ANNAS_TURN, play("Anna", "d1", 1)), moment(players=["Eva", "Udo"])]
    for draft in [LayoutDraft(), PlayDraft(), PadDraft()] * 4:
        for now in random.choices(moments, k=60):
            group = random.choice([group for group in draft.groups(now) if group.choices])
            if not (choice := random.choice(group.choices)).closed:
                draft = draft.choose(now, group.id, choice.value)
            assert len(BambutiEntering().board(now, draft).own.spots) == 10
            with suppress(Incomplete, Refused):
                now.game.step(now.state, draft.entry(now))


def test_the_pad_adds_up_markers():
    now, draft = moment(), PadDraft()
    for value in ("0", "8", "5", "back", "0", "3", "0"):
        draft = draft.choose(now, "markers:Anna", value)
    assert draft.typed == {"Anna": "8+3"}
    assert all(choice.closed for choice in offers(now, draft, "option").values())
    with pytest.raises(Incomplete, match="Points for Bernd"):
        draft.entry(now)
    assert draft.choose(now, "points:Bernd", " 40 ").entry(now) == Manual(points={"Anna": 11, "Bernd": 40})
    assert draft.choose(now, "points:Anna", "") == PadDraft()


@pytest.mark.parametrize(("text", "words"), [("3+", "neither a number"), ("x", "neither a number"), ("41", "at most")])
def test_the_pad_refuses_bad_input(text, words):
    with pytest.raises(Refused, match=words):
        PadDraft(typed={"Bernd": text}).entry(moment())


def test_pad_or_masks():
    moments = [moment(), moment(pad=True), moment({"type": "manual", "points": {"Anna": 1}}), moment(LAYOUT, pad=True)]
    assert [BambutiEntering().due(now) for now in moments] == [LayoutDraft, PadDraft, PadDraft, PlayDraft]
    assert [[at for _name, at in BambutiEntering().phases(now)] for now in moments[::3]] == [[1, 0, 0], [0, 1, 0]]
    assert BambutiEntering().phases(moments[1]) == []


def test_colours_have_the_tables_names():
    looks = looks_of({}) | {"a": Look("#80512c", "Mud")}
    now = moment(**habit_of(looks))
    assert [choice.label for choice in offers(now, LayoutDraft(), "colour").values()][:2] == ["Mud", "Blue"]
    with pytest.raises(Refused, match="Two colours are called"):
        habit_of(looks | {"a": Look("#80512c", "blue")})
    for damaged in (["nonsense"], {"a": {"tint": "#000001"}}):
        assert looks_of({"colours": damaged})["a"].called == "Red"
