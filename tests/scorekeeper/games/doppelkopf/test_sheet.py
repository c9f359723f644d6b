import pytest

from scorekeeper.games.sheet import duties_of, form_of
from scorekeeper.games.wording import SheetForm
from tests.support import first, hand, sample, scored


def lines(night):
    return [night.game.words.sheet_line(row) for row in night.rows]


def grid(night):
    return [(row.label, {name: duty.words for name, duty in row.cells.items()}) for row in duties_of(night)]


def test_a_line_has_re_the_calls_and_the_topf_where_it_changes():
    night = scored(
        hand("Anna", "Clara", result="re_90", re_call="90", kontra_call="kontra"),
        hand("Dora", solo="damen"),
        {"type": "adjust", "pot": 0},
    )
    assert [(line.party, line.calls, line.brief_calls, line.counter) for line in lines(night)] == [
        (("Anna", "Clara"), "Re 90, Kontra", "R90 K", 28),
        (("Dora",), "", "", None),
        ((), "", "", 0),
    ]


def test_a_nachspiel_ticks_off_the_oldest_of_two_alike_and_a_waived_one_is_gone():
    lust = hand("Anna", kind="lustsolo", solo="damen")
    replay = hand("Bernd", kind="nachspiel", solo="damen")
    lost = hand("Clara", kind="lustsolo", solo="buben", result="kontra")
    night = scored(lust, lust, lost, replay, {"type": "adjust", "waive": ["Dora"]}, pflichtsoli=0)
    assert grid(night) == [
        ("Nachspiel Queens", {"Anna": "Lustsolo (1)", "Bernd": "No. 4", "Clara": "open"}),
        ("Nachspiel Queens", {"Anna": "Lustsolo (2)", "Bernd": "open", "Clara": "open"}),
    ]


def test_a_pflichtsolo_that_was_not_owed_and_a_latecomer_get_no_cell():
    entries = [hand("Anna", solo="damen"), hand("Anna", solo="buben"), {"type": "adjust", "pot": 0}]
    night = scored(*entries, {"type": "join", "player": "Emil", "after": "Dora"}, pflichtsoli=1)
    assert grid(night) == [("Pflichtsolo", {"Anna": "Queens (1)", "Bernd": "open", "Clara": "open", "Dora": "open"})]


@pytest.mark.parametrize("name", ["topf-four", "topf-five"])
def test_the_open_cells_are_what_is_owed_after_every_entry(name):
    whole = sample(name)
    for count in range(len(whole.rows) + 1):
        night = first(whole, count)
        shown = [name for row in duties_of(night) for name, duty in row.cells.items() if duty.state == "open"]
        owed = [name for name, left in night.state.owed.items() for _one in range(left)]
        assert sorted(shown) == sorted(owed + [name for name, _solo in night.state.debts])


def test_what_a_night_does_not_use_is_absent():
    pub = scored(hand("Anna", kind="lustsolo"), preset="kneipe")
    assert (form_of(pub).counter, form_of(pub).duties, duties_of(pub)) == ("", (), [])
    copied = scored({"type": "manual", "points": {"Anna": 5}}, {"type": "end"})
    assert (form_of(copied), duties_of(copied)) == (SheetForm(), [])
