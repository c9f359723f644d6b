"""Only the impossible is refused, with its entry's number and its cause."""

import pytest

from scorekeeper.errors import Refused
from tests.support import FIVE, FOUR, hand, scored

SEVEN = [*FIVE, "Fritz", "Greta"]


def pair(**fields):
    return hand("Anna", "Clara", **fields)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (hand("Anna", "Bernd", "Clara", kind="normal"), "two Re players"),
        (hand("Anna", kind="armut"), "two Re players"),
        (hand(kind="hochzeit"), "one or two"),
        (pair(kind="lustsolo", solo="pik"), "one Re player"),
        (hand("Anna", "Anna"), "twice"),
        (hand("Anna", "Zora"), "Zora"),
        (pair(kind="ramsch"), "ramsch"),
        (pair(solo="pik"), "solo"),
        (hand("Anna"), "solo"),
        (hand("Anna", kind="lustsolo"), "solo"),
        (hand("Anna", kind="nachspiel"), "solo"),
        (hand("Anna", solo="null"), "null"),
        (pair(result=241), "result"),
        (pair(result=-1), "result"),
        (pair(result=120.5), "result"),
        (pair(result=True), "result"),
        (pair(result=None), "neither"),
        (pair(re_call="kontra"), "re_call"),
        (pair(kontra_call=90), "kontra_call"),
        (pair(re_extras=["fuchs"] * 2, kontra_extras=["fuchs"]), "at most 2"),
        (pair(re_extras=["dolle"] * 3), "at most 2"),
        (pair(re_extras=["charlie"], kontra_extras=["charlie"]), "at most 1"),
        (pair(re_extras=["herzstich"] * 2), "at most 1"),
        (pair(re_extras=["doppelkopf"] * 5), "at most 4"),
        (pair(value=2) | {"result": 130}, "instead"),
        (pair(value=2, re_call="re"), "instead"),
        (pair(value=2, kontra_extras=["fuchs"]), "instead"),
        (hand("Anna", kind="schwarze_sau", value=2, last_trick=True), "instead"),
        (pair(free=1), "Schwarze Sau"),
        (pair(last_trick=True), "Schwarze Sau"),
        (hand("Anna", kind="schwarze_sau", free=4), "free"),
        (pair(bock=-1), "bock"),
        (pair(dealer="Zora"), "Zora"),
        (pair(players=FOUR[:3]), "Four different"),
        (pair(players=["Anna", "Clara", "Dora", "Dora"]), "Four different"),
        (pair(beer=2), "beer"),
        ({"type": "round"}, "round"),
        ({"type": "join", "player": "Anna", "after": "Dora"}, "already"),
        ({"type": "join", "player": "Emil", "after": "Zora"}, "Zora"),
        ({"type": "join", "player": " ", "after": "Dora"}, "empty"),
        ({"type": "leave", "player": "Zora"}, "Zora"),
        ({"type": "adjust", "pot": -1}, "pot"),
        ({"type": "adjust", "dealer": "Zora"}, "Zora"),
        ({"type": "adjust", "waive": ["Zora"]}, "Zora"),
        ({"type": "adjust", "skip": ["nachspiel"]}, "nachspiel"),
        ({"type": "manual", "points": {"Zora": 1}}, "Zora"),
    ],
)
def test_an_impossible_entry(entry, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        scored(pair(), entry)
    assert refusal.value.entry == 2


@pytest.mark.parametrize(
    ("entries", "night", "cause"),
    [
        ([pair()], {"players": FIVE}, "Anna sits this hand out"),
        ([{"type": "leave", "player": "Clara"}, pair(dealer="Bernd")], {"players": FIVE}, "Clara is not at the table"),
        ([{"type": "leave", "player": "Dora"}, pair()], {}, "four to seven"),
        ([{"type": "join", "player": "Hans", "after": "Anna"}], {"players": SEVEN}, "no room for more than 7"),
        ([{"type": "adjust", "pot": 10}], {"preset": "ddv"}, "no Topf"),
        ([], {"players": FOUR[:3]}, "4 to 7"),
        ([], {"players": [*SEVEN, "Hans"]}, "4 to 7"),
        ([], {"players": [*FOUR, "Anna"]}, "twice"),
    ],
)
def test_what_is_impossible_at_this_table(entries, night, cause):
    with pytest.raises(Refused, match=cause):
        scored(*entries, **night)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("preset", "skat"),
        ("pot", -1),
        ("pot", 2.5),
        ("pflichtsoli", None),
        ("max_bock", 0),
        ("kadamu_must_seat", 2),
        ("calls", "triple"),
        ("solos", ["null"]),
        ("nines", "yes"),
        ("schweinchen", True),
    ],
)
def test_an_impossible_setting_is_named(setting, value):
    with pytest.raises(Refused, match=f"{setting}|skat|null"):
        scored(**{setting: value})


def test_the_solo_may_be_left_out_where_no_rule_asks_for_it():
    assert scored(hand("Anna"), hand("Anna", kind="lustsolo"), preset="ddv").totals["Anna"] == 6


def test_augen_and_sonderpunkte_are_not_checked_against_each_other():
    assert scored(pair(result=240, kontra_extras=["doppelkopf"] * 4)).totals["Anna"] == 1
