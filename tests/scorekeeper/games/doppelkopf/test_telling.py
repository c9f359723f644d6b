"""The sentences that explain a hand, and what the board and the sheet say."""

import pytest
from msgspec import structs

from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf.adjust_drafts import AdjustDraft, BockDraft, PotDraft
from scorekeeper.games.doppelkopf.entering import DokoEntering
from scorekeeper.games.doppelkopf.hand_choices import HandDraft
from scorekeeper.games.draft import DraftContext
from tests.support import FIVE, hand, scored

GAME = GAMES["doppelkopf"]
PAIR = ("Anna", "Bernd")


def moment(*entries, **rules):
    return DraftContext(GAME, scored(*entries, **rules).state)


def board(*entries, **rules):
    return DokoEntering().board(moment(*entries, **rules), HandDraft())


@pytest.mark.parametrize(
    ("fields", "rules", "reason"),
    [
        ({"result": 140, "re_call": "90"}, {}, "Re said no 90 and missed it."),
        ({"result": 130, "re_call": "90", "kontra_call": "60"}, {}, "Re said no 90, Kontra said no 60, and both"),
        ({"result": 120}, {}, "At 120:120 Kontra wins."),
        ({"result": 120, "kontra_call": "kontra"}, {"at_120": "ddv"}, "so 120 are enough for Re."),
        ({"result": 120}, {"at_120": "bare"}, "there is no point for winning."),
        ({"result": 215}, {"feigheit": 1}, "Feigheit: Re called too little"),
    ],
)
def test_a_winner_that_the_augen_do_not_give_gets_its_reason(fields, rules, reason):
    odd, plain = scored(hand(*PAIR, **fields), hand(*PAIR, result=130), **rules).rows
    assert reason in GAME.words.explanation(odd)
    assert reason not in GAME.words.explanation(plain)


def test_a_refilled_topf_is_announced_as_the_topf():
    refilled = scored({"type": "adjust", "pot": 0}, {"type": "adjust", "pot": 10}).rows[-1]
    assert GAME.words.effects(refilled) == ["Topf 0 → 10", "Next: Topf"]


def test_the_last_hands_are_counted_down():
    lines = [board(*[hand(*PAIR)] * count, preset="kneipe", hands_per_player=1).subline for count in (1, 2, 3)]
    assert lines == ["Hand 2 · 2 more hands after it", "Hand 3 · 1 more hand after it", "Hand 4 · the last"]


def test_the_gauges_tell_topf_and_bock_and_open_their_drafts():
    pot, bock = board({"type": "adjust", "pot": 10, "bock": [2, 2, 1, 2, 1]}, pot=40, max_bock=2).gauges
    assert (pot.detail, pot.share, pot.opens) == ("10 / 40", 0.25, PotDraft())
    assert (bock.title, bock.detail, bock.opens) == ("BOCK ×4", "2 left, then 1 at ×2, 1 at ×4, …", BockDraft())


def test_narrow_cards_get_the_short_word():
    tags = [board(players=players, pflichtsoli=1).faces[0].tags for players in (FIVE, [*FIVE, "Fritz"])]
    assert tags == [(("Pflicht open", False),), (("Pflicht", False),)]


def test_overruling_begins_with_the_figures_as_they_are():
    groups = AdjustDraft().groups(moment({"type": "adjust", "pot": 10, "bock": [2, 1, 1]}, max_bock=2))
    assert {group.id: group.text for group in groups if group.numeric} == {"pot": "10", "bock": "3", "doubled": "1"}


def test_a_hand_whose_augen_are_deleted_in_a_correction_has_no_result():
    now, [entry] = moment(), scored(hand(*PAIR, result=130)).night.entries
    assert structs.replace(HandDraft.of(now, entry), typed="").result() is None


def test_a_solo_that_becomes_a_hochzeit_loses_its_trumps():
    now = moment()
    assert HandDraft(re=("Anna",), solo="damen").choose(now, "kind", "heimliche_hochzeit").solo is None
    assert HandDraft(re=("Anna",), solo="damen").choose(now, "kind", "lustsolo").solo == "damen"


def test_the_form_has_a_column_for_calls_and_numbers_several_pflichtsoli():
    one, two = (GAME.words.sheet_form(structs.replace(GAME.presets["ddv"], pflichtsoli=count)) for count in (1, 2))
    assert (one.calls, one.duties, two.duties) == ("Calls", ("Pflichtsolo",), ("Pflichtsolo 1", "Pflichtsolo 2"))


def offers(draft, group, *entries, **rules):
    [found] = [one for one in draft.groups(moment(*entries, **rules)) if one.id == group]
    return {choice.value: choice for choice in found.choices}


def test_the_kind_of_a_pairs_hand_shows_as_picked():
    kinds = offers(HandDraft(re=PAIR, kind="armut"), "kind")
    assert [kind for kind, choice in kinds.items() if choice.picked] == ["armut"]


def test_a_lustsolo_is_called_new_only_beside_a_nachspiel():
    lust = hand("Bernd", kind="lustsolo", solo="damen")
    draft = HandDraft(re=("Anna",), solo="damen")
    labels = [offers(draft, "kind", *entries, pflichtsoli=0)["lustsolo"].label for entries in ([], [lust])]
    assert labels == ["Lustsolo", "New Lustsolo"]


def test_the_bands_read_from_schwarz_over_the_split_to_schwarz():
    half = ["schwarz", "no 30", "no 60", "no 90", "over 120"]
    bands = offers(HandDraft(re=PAIR), "band").values()
    assert [choice.label.replace("\n", " ") for choice in bands] == [*half, "120:120", *half[::-1]]


def test_an_own_word_is_red_only_once_kontra_has_it():
    own = offers(HandDraft(re=PAIR, extras=(("kontra", "Sau"),)), "own", own_extras=[{"word": "Sau"}])
    assert [value for value, choice in own.items() if choice.tone == "red"] == ["kontra:Sau"]
