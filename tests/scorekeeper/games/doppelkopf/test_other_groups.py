"""The settings that serve other groups' rules, and what a real evening adds: seats, stand-ins, the last round."""

import pytest
from msgspec import json, structs

from scorekeeper.errors import Refused
from scorekeeper.files.night_file import decode_night
from scorekeeper.games import correction
from scorekeeper.games.doppelkopf import announcing
from scorekeeper.games.night import score
from tests.support import FIVE, FOUR, hand

SPLIT = hand("Anna", "Clara", result=120)
VORAB = {"word": "Vorab", "points": 2, "most": 2}


def night(*entries, players=FOUR, **rules):
    rules = {"preset": "kneipe", "bock_triggers": []} | rules
    data = {"format": 2, "game": "doppelkopf", "players": list(players), "rules": rules, "entries": list(entries)}
    return score(decode_night(json.encode(data)))


def pair(**fields):
    return hand("Anna", "Clara", **{"result": 130} | fields)


def solo(kind="lustsolo", name="Anna", **fields):
    return hand(name, kind=kind, **{"solo": "damen", "result": 130} | fields)


def adjust(**fields):
    return {"type": "adjust", **fields}


@pytest.mark.parametrize(
    ("rules", "entry", "anna"),
    [
        ({"calls": "add", "call_points": 1}, pair(re_call="re", kontra_call="kontra"), 3),
        ({"absage_points": 2}, pair(result=160, re_call="90"), 8),
        ({"lost_absage": "reached"}, pair(result=110, re_call="60"), -12),
        ({"lost_absage": "plain"}, pair(result=110, re_call="60"), -8),
        ({"lost_absage": "twice"}, pair(result=110, re_call="60"), -12),
        ({"lost_absage": "as_made"}, pair(result=80, re_call="60"), -12),
        ({"at_120": "kontra"}, pair(result=120, kontra_call="kontra"), -4),
        ({"at_120": "bare"}, pair(result=120), -1),
        ({"solo_points": {"damen": [3, 4], "lustsolo": [2, 2]}}, solo(result=100), -15),
        ({"solo_points": {"lustsolo": [2, 0], "any": [1, 1]}}, solo(), 9),
        ({"solo_points": {"heimliche_hochzeit": [1, 1]}}, hand("Anna", kind="hochzeit", result=130), 6),
        ({"solo_times": 1}, solo(), 1),
        ({"undoubled": ["extras"]}, pair(re_call="re", re_extras=["fuchs"], bock=1), 6),
        ({"extras": ["charlie_caught"], "solo_extras": True}, solo(solo="buben", re_extras=["charlie_caught"]), 6),
        ({"extras": ["fuchs_last"], "solo_extras": True}, solo(solo="buben", re_extras=["fuchs_last"]), 3),
        ({"own_extras": [VORAB]}, pair(kontra_extras=["Vorab"]), -1),
        ({"own_extras": [VORAB]}, solo(re_extras=["Vorab"]), 3),
        ({"own_extras": [VORAB | {"to": "winner"}]}, pair(kontra_extras=["Vorab"]), 3),
        ({"own_extras": [VORAB | {"to": "doubles"}], "calls": "add"}, pair(re_extras=["Vorab"] * 2), 4),
        ({"own_solos": ["Köhler"], "solo_extras": True}, solo(solo="Köhler", re_extras=["fuchs", "doppelkopf"]), 6),
        ({"feigheit": 2}, pair(result=190), -1),
        ({"feigheit": 2}, pair(result=190, re_call="re"), 6),
        ({"hochzeit_points": 2}, pair(kind="hochzeit", result=100, bock=1), 8),
        ({"hochzeit_points": 2, "writing": "plus"}, pair(kind="hochzeit", result=100), 6),
        ({"bock_points": 3}, pair(bock=2), 7),
    ],
)
def test_the_value(rules, entry, anna):
    assert night(entry, **rules).totals["Anna"] == anna


@pytest.mark.parametrize(
    ("rules", "entries", "queue"),
    [
        ({"bock_hands": 2}, [pair(triggers_bock=3)], (1, 1)),
        ({"bock_hands": 2, "bock_per_trigger": True}, [pair(triggers_bock=3)], (2, 2, 1, 1)),
        ({}, [adjust(bock=[1, 1, 3, 1]), pair(triggers_bock=True)], (2, 3, 2, 1, 1)),
        ({"bock_in_bock": "ignore"}, [adjust(bock=1), pair(triggers_bock=True)], ()),
        ({"bock_in_bock": "restart"}, [adjust(bock=9), pair(triggers_bock=True)], (1,) * 4),
        ({"bock_waits": ["lustsolo"]}, [adjust(bock=[2]), solo()], (2,)),
        ({"bock_triggers": ["lost_re"]}, [pair(kontra_call="kontra")], ()),
        ({"bock_triggers": ["lost_kontra"]}, [pair(kontra_call="kontra")], (1,) * 4),
        ({"bock_triggers": ["schwarz"]}, [pair(result=0)], (1,) * 4),
    ],
)
def test_the_bock_queue(rules, entries, queue):
    assert night(*entries, **rules).state.bock_levels == queue


def test_a_skipped_hand_uses_bock_up_without_doubling():
    played = night(adjust(bock=1), solo(), bock_skips=["lustsolo"])
    assert (played.totals["Anna"], played.state.bock) == (3, ())


def test_who_sits_out_leads_and_deals_again():
    six = [*FIVE, "Fritz"]
    rules = {"sit_out": {"6": [1], "7": [1, 2]}, "solo_leads": ["lustsolo"], "redeal_after": ["lustsolo"]}
    played = night(solo(name="Dora"), players=six, **rules)
    assert (played.rows[0].detail.players, played.rows[0].detail.leader) == (tuple(six[2:]), "Dora")
    assert played.state.turn.dealer == "Anna"


def test_any_suit_settles_a_farbsolo():
    played = night(solo(solo="pik"), solo("nachspiel", "Bernd", solo="herz"), replays=True, replay_any_suit=True)
    assert (played.rows[1].warnings, played.state.debts_of("Bernd")) == ((), [])


def test_new_seats_keep_the_due_dealer():
    turn = night({"type": "seats", "order": ["Dora", "Clara", "Anna", "Bernd"]}).state.turn
    assert (turn.dealer, turn.players) == ("Anna", ("Bernd", "Dora", "Clara", "Anna"))


def test_a_stand_in_becomes_no_player():
    played = night(*[{"type": "stand_in", "for": "Anna", "name": name} for name in ("Uwe", None)])
    assert "Uwe for Anna" in announcing.headline(played.rows[0].after)
    assert (list(played.totals), played.state.stand_ins) == (list(FOUR), {})


def test_the_last_round_ends_open_play():
    played = night(adjust(hands_left=2), pair(), pair())
    assert [(row.after.hands_left, row.after.finished) for row in played.rows] == [(2, False), (1, False), (0, True)]
    assert announcing.headline(played.rows[0].after).startswith("Last round")


@pytest.mark.parametrize(("free", "warned"), [(0, True), (3, False)])
def test_a_sau_won_schwarz_has_three_free_players(free, warned):
    assert ("free_mismatch" in night(solo("schwarze_sau", result=240, free=free)).rows[0].warnings) is warned


def test_the_sentence_names_the_leader_of_the_hand_being_picked():
    assert "Clara leads" in announcing.headline(night().state, kind="pflichtsolo", soloist="Clara")
    kadamu = night(adjust(hands_left=0), closing_rounds=["kadamu"]).state
    assert "Dora leads" in announcing.headline(kadamu, kind="kadamu", soloist="Dora")
    assert "Bernd leads" in announcing.headline(kadamu, kind="kadamu", soloist="Clara")


@pytest.mark.parametrize(
    ("rules", "entries", "cause"),
    [
        ({"own_extras": [VORAB, VORAB]}, [], "twice"),
        ({"own_extras": [{"word": "fuchs_last"}]}, [], "built in"),
        ({"own_solos": ["pik"]}, [], "built in"),
        ({"solo_points": {"hochzeit": [1, 1]}}, [], "solo_points"),
        ({"sit_out": {"6": [3]}}, [], "keys"),
        ({"sit_out": {"6": [6], "7": [2, 4]}}, [], "1 to 5"),
        ({"sit_out": {"6": [3], "7": [2, 2]}}, [], "different"),
        ({"own_extras": [VORAB]}, [pair(re_extras=["Vorab"] * 3)], "at most 2"),
        ({}, [pair(re_extras=["Vorab"])], "Vorab"),
        ({}, [pair(triggers_bock=11)], "at most 10"),
        ({}, [adjust(bock=[1, 0])], "at least 1"),
        ({}, [{"type": "seats", "order": [*FOUR, "Anna"]}], "once"),
        ({}, [{"type": "stand_in", "for": "Zoe", "name": "Uwe"}], "Zoe"),
        ({"bock_hands": 1000, "bock_per_trigger": True, "max_bock": 1}, [pair(triggers_bock=10)] * 5, "waiting"),
    ],
)
def test_the_impossible_is_refused(rules, entries, cause):
    with pytest.raises(Refused, match=cause):
        night(*entries, **rules)


def test_own_solos_and_sonderpunkte_are_in_the_statistics():
    played = night(solo(solo="Köhler", re_extras=["Vorab"]), own_solos=["Köhler"], own_extras=[VORAB])
    tables = {table.title: table for table in played.game.words.statistics([played.rows]).tables}
    assert tables["Solos by trumps"].rows[0][:2] == ("Köhler", 1)
    assert (tables["Sonderpunkte"].header[1], tables["Sonderpunkte"].rows[0]) == ("Vorab", ("Anna", 1))


@pytest.mark.parametrize(
    ("entry", "result"),
    [(pair(), "Re wins"), (pair(result=160), "Kontra under 90"), (pair(re_call="90"), "Re has more Augen")],
)
def test_the_workbook_words_a_result_as_players_do(entry, result):
    played = night(entry)
    assert played.game.words.columns(played.rows[0])["Result"] == result


def test_keeping_as_played_keeps_a_doppelbock():
    old = night(SPLIT, SPLIT, pair(), bock_triggers=["split"])
    kept = correction.replace_entry(old, 0, old.night.entries[2]).kept.score
    assert ([row.detail.bock for row in kept.rows], kept.state.bock_levels) == ([0, 1, 2], (1, 1, 1))


def test_a_hand_that_bock_skips_needs_no_keeping():
    old = night(SPLIT, solo(), bock_triggers=["split"], bock_skips=["lustsolo"])
    assert correction.replace_entry(old, 0, structs.replace(old.night.entries[0], result=130)).kept is None


def dealers(played):
    return [row.detail.dealer for row in played.rows if row.detail] + [played.state.turn.dealer]


def test_an_inserted_hand_moves_the_deal_on_and_a_deleted_one_back():
    old = night(pair(), pair(), bock_triggers=["split"])
    proposal = correction.insert_entry(old, 1, night(SPLIT).night.entries[0])
    for new in (proposal.kept.score, proposal.recomputed.score):
        assert dealers(new) == ["Anna", "Bernd", "Clara", "Dora"]
        assert not any(row.warnings for row in new.rows)
    assert dealers(correction.delete_entry(old, 0).recomputed.score) == ["Anna", "Bernd"]


def test_behind_a_change_of_seats_the_deal_is_as_if_nothing_had_been_forgotten():
    seats = {"type": "seats", "order": ["Anna", "Clara", "Bernd", "Dora"]}
    old = night(pair(), seats, pair())
    new = correction.insert_entry(old, 1, old.night.entries[0]).recomputed.score
    assert dealers(new) == dealers(night(pair(), pair(), seats, pair())) == ["Anna", "Bernd", "Clara", "Bernd"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [({}, "no Bock"), ({"bock_hands": 4}, "Bock when called"), ({"preset": "ddv", "max_bock": 2}, "Bock when called")],
)
def test_without_triggers_only_a_bock_that_the_group_shaped_is_called(rules, words):
    played = night(**rules)
    assert played.game.words.rules_summary(played.night.rules).endswith(words)


def test_with_five_the_deal_moves_on_but_not_who_played():
    entry = hand("Dora", "Emil", result=130)
    old = night(entry, entry, players=FIVE)
    new = correction.insert_entry(old, 1, old.night.entries[0]).recomputed.score
    assert (dealers(new), new.rows[2].points) == (["Anna", "Bernd", "Bernd", "Dora"], old.rows[1].points)


def test_a_dealer_whom_the_table_named_stays():
    old = night(pair(), pair(dealer="Clara"), pair())
    new = correction.insert_entry(old, 1, old.night.entries[0]).recomputed.score
    assert dealers(new) == ["Anna", "Bernd", "Clara", "Dora", "Anna"]
