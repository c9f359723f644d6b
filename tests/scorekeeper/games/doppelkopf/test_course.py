"""Seats, phases, Topf, duties, the deal, Bock, the table's own entries, and warnings."""

import pytest

from scorekeeper.files.report import as_data
from tests.support import FIVE, FOUR, hand, sample, scored

SEVEN = [*FIVE, "Fritz", "Greta"]
PLAIN = hand("Anna", "Clara")
SPLIT = hand("Anna", "Clara", result=120)
END = {"type": "end"}


def adjust(**fields):
    return {"type": "adjust", **fields}


def join(player, after):
    return {"type": "join", "player": player, "after": after}


def leave(player):
    return {"type": "leave", "player": player}


def lustsolo(player, solo="damen", **fields):
    return hand(player, kind="lustsolo", solo=solo, **fields)


def nachspiel(player, solo="damen", **fields):
    return hand(player, kind="nachspiel", solo=solo, **fields)


def then(keys, *entries, **night):
    """What `next` says under these keys."""
    coming = as_data(scored(*entries, **night))["next"]
    values = tuple(coming[key] for key in keys.split())
    return values if len(values) > 1 else values[0]


def column(key, *entries, **night):
    return [row[key] for row in as_data(scored(*entries, **night))["rows"] if key in row]


def test_the_sample_night():
    score = sample("topf-four")
    assert score.totals == {"Anna": 60, "Bernd": -92, "Clara": 40, "Dora": -8}
    assert score.finished


@pytest.mark.parametrize(("count", "initials"), [(4, "BCDA"), (5, "BCDE"), (6, "BCEF"), (7, "BDFG")])
def test_who_plays(count, initials):
    assert "".join(name[0] for name in then("players", players=SEVEN[:count])) == initials


def test_sitting_out_is_not_a_zero():
    assert set(scored(hand("Bernd", "Emil"), players=FIVE).rows[0].points) == set(FIVE[1:])


def test_a_hand_can_name_its_own_four():
    entry = hand("Anna", "Clara", players=["Clara", "Anna", "Emil", "Dora"])
    assert column("points", entry, players=FIVE) == [{"Clara": 1, "Anna": 1, "Emil": -1, "Dora": -1}]
    assert column("leader", entry, players=FIVE) == ["Clara"]


@pytest.mark.parametrize(
    ("entry", "must_seat", "leader"),
    [
        (PLAIN, 3, "Bernd"),
        (hand("Dora", solo="pik"), 3, "Dora"),
        (lustsolo("Dora"), 3, "Bernd"),
        (hand("Dora", kind="kadamu"), 3, "Dora"),
        (hand("Dora", kind="kadamu"), 4, "Bernd"),
        (hand("Anna", kind="kadamu"), 4, "Anna"),
    ],
)
def test_who_leads(entry, must_seat, leader):
    assert column("leader", entry, kadamu_must_seat=must_seat) == [leader]


@pytest.mark.parametrize(("takes", "left"), [("value", 36), ("undoubled", 38), ("winners", 32)])
def test_what_a_lost_hand_takes_from_the_topf(takes, left):
    assert then("pot", hand("Anna", "Clara", result=80, re_call="re"), pot_takes=takes, writing="minus") == left


def test_only_normal_games_take_from_the_topf():
    games = [hand("Anna", "Dora", kind="armut"), hand("Anna", kind="hochzeit"), hand("Anna", kind="heimliche_hochzeit")]
    solos = [hand("Anna", kind=kind, solo="pik") for kind in ("pflichtsolo", "lustsolo", "nachspiel", "kadamu")]
    assert column("pot", *games, *solos) == [39, 38, 37, 37, 37, 37, 37]


def test_the_hand_that_empties_the_topf_counts_in_full():
    entry = hand("Anna", "Clara", value=9)
    assert then("pot phase", entry, pot=2) == (0, "pflichtsolo")
    assert scored(entry, pot=2).totals["Anna"] == 9


def test_without_a_topf_the_vorfuehrung_begins_when_only_pflichtsoli_fit():
    solos = [hand(name) for name in FOUR]
    night = {"preset": "ddv", "hands_per_player": 2}
    assert column("phase", *[PLAIN] * 4, *solos, **night) == ["open"] * 4 + ["pflichtsolo"] * 4
    assert scored(*[PLAIN] * 4, *solos, **night).finished


def test_a_night_without_limits_runs_until_it_is_ended():
    assert then("phase pot", *[PLAIN] * 60, preset="kneipe") == ("open", None)
    assert as_data(scored(PLAIN, END, preset="kneipe"))["next"] is None


def test_closing_rounds_come_in_their_order_once_round_the_table():
    hands = [hand("Anna", kind="schwarze_sau")] * 4 + [hand("Anna", kind="kadamu")] * 4
    rules = {"pot": 0, "pflichtsoli": 0, "closing_rounds": ["schwarze_sau", "kadamu"]}
    assert column("phase", *hands, **rules) == [entry["kind"] for entry in hands]
    assert scored(*hands, **rules).finished


def test_a_pflichtsolo_settles_one_won_or_lost_and_a_lone_hochzeit_none():
    owed = then("pflichtsoli", hand("Anna", solo="pik", result=60), hand("Bernd", kind="hochzeit"))
    assert owed == {"Anna": 1, "Bernd": 2, "Clara": 2, "Dora": 2}


def test_a_won_lustsolo_is_owed_clockwise_also_by_who_sits_out():
    debts = then("nachspiele", lustsolo("Dora", "herz"), players=FIVE, pflichtsoli=0)
    assert debts == [(name, "herz") for name in ("Emil", "Anna", "Bernd", "Clara")]


def test_no_debts_from_a_lost_lustsolo_or_without_replays():
    assert then("nachspiele", lustsolo("Dora", result=120)) == []
    assert then("nachspiele", lustsolo("Dora"), replays=False) == []


def test_a_nachspiel_settles_the_oldest_debt_of_its_solo():
    debts = then("nachspiele", lustsolo("Anna"), lustsolo("Dora"), nachspiel("Clara"), pflichtsoli=0)
    assert [name for name, _solo in debts] == ["Bernd", "Dora", "Anna", "Bernd", "Clara"]


def test_whoever_owes_most_is_vorgefuehrt_first_from_the_lowest_seat():
    assert then("soloist", pot=0) == "Bernd"
    assert then("soloist", hand("Bernd", solo="pik"), adjust(pot=0)) == "Clara"


def test_the_deal_passes_until_the_one_who_owes_plays():
    assert then("dealer soloist", adjust(waive=FIVE[1:]), players=FIVE, pot=0) == ("Bernd", "Anna")


@pytest.mark.parametrize(("count", "dealer"), [(4, "Anna"), (5, "Anna"), (6, "Anna"), (7, "Greta")])
def test_a_vorgefuehrtes_nachspiel_is_played_from_mittelhand(count, dealer):
    found = then("dealer soloist solo", lustsolo("Bernd"), adjust(pot=0), players=SEVEN[:count], pflichtsoli=0)
    assert found == (dealer, "Clara", "damen")


def test_the_rotation_resumes_after_the_nachspiele():
    entries = [lustsolo("Anna"), adjust(pot=0), nachspiel("Bernd"), nachspiel("Clara"), nachspiel("Dora")]
    assert column("dealer", *entries, pflichtsoli=0) == ["Anna", "Dora", "Anna", "Bernd"]
    assert then("phase dealer", *entries, adjust(dealer="Dora"), pflichtsoli=0) == ("kadamu", "Dora")
    assert then("dealer", *entries[:4], adjust(waive=["Dora"]), pflichtsoli=0) == "Bernd"


@pytest.mark.parametrize(("limit", "dealers"), [(3, "AAAABB"), (1, "AABBCC"), (0, "ABCDAB"), (None, "AAAAAA")])
def test_the_same_dealer_deals_again_after_a_pflichtsolo(limit, dealers):
    found = column("dealer", *[hand("Anna", solo="pik")] * 6, max_redeals=limit)
    assert "".join(name[0] for name in found) == dealers


def test_another_dealer_starts_the_count_afresh():
    solo = hand("Anna", solo="pik")
    assert column("dealer", solo, solo | {"dealer": "Dora"}, solo, solo, max_redeals=1) == [
        "Anna",
        "Dora",
        "Dora",
        "Anna",
    ]
    assert then("dealer", solo, adjust(dealer="Anna"), solo, max_redeals=1) == "Anna"


def test_the_deal_moves_on_after_a_vorgefuehrtes_pflichtsolo():
    assert then("dealer", hand("Bernd", solo="pik"), pot=0) == "Bernd"


TRIGGERS = {
    "re_kontra": hand("Anna", "Clara", re_call="re", kontra_call="kontra"),
    "split": SPLIT,
    "zero": hand("Anna", "Clara", kontra_extras=["fuchs"]),
    "herzstich": hand("Anna", solo="damen", kontra_extras=["herzstich"]),
    "lost_call": hand("Anna", "Clara", kontra_call="kontra"),
    "lost_solo": hand("Anna", solo="damen", result=100),
}


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_each_bock_trigger(trigger):
    assert then("bock bock_left", TRIGGERS[trigger], bock_triggers=[trigger]) == (1, 4)
    assert then("bock_left", TRIGGERS[trigger], bock_triggers=[]) == 0
    assert then("bock_left", PLAIN, bock_triggers=[trigger]) == 0


def test_the_table_can_trigger_bock_for_as_many_hands_as_are_present():
    assert then("bock_left", hand("Bernd", "Dora", triggers_bock=True), players=SEVEN, preset="ddv") == 7


@pytest.mark.parametrize(
    ("most", "doublings"), [(1, [0, 1, 1, 1, 1, 1, 1, 1, 1, 0]), (2, [0, 1, 2, 2, 2, 1, 0, 0, 0, 0])]
)
def test_a_second_round_queues_up_or_doubles(most, doublings):
    assert column("bock", SPLIT, SPLIT, *[PLAIN] * 8, max_bock=most) == doublings


@pytest.mark.parametrize(("each", "left"), [(False, 4), (True, 8)])
def test_several_triggers_in_one_hand(each, left):
    assert then("bock_left", SPLIT | {"re_call": "re", "kontra_call": "kontra"}, bock_per_trigger=each) == left


def test_solos_and_overruled_hands_use_bock_up_and_a_throw_in_does_not():
    entries = [SPLIT, hand("Anna", solo="pik"), {"type": "redeal"}, PLAIN | {"bock": 0}]
    assert column("bock_left", *entries) == [4, 3, 2]
    assert column("value", *entries) == [-1, 2, 1]
    assert then("dealer bock_left", {"type": "redeal"}) == ("Anna", 0)


def test_bock_does_not_prolong_the_night():
    assert scored(SPLIT, pot=1, pflichtsoli=0, closing_rounds=[]).finished


def test_a_newcomer_sits_to_the_left_and_owes_only_while_the_topf_lasts():
    assert then("dealer players", join("Emil", "Bernd")) == ("Anna", ("Bernd", "Emil", "Clara", "Dora"))
    assert then("pflichtsoli", join("Emil", "Bernd"))["Emil"] == 2
    assert then("pflichtsoli", join("Emil", "Bernd"), pot=0)["Emil"] == 0


def test_total_and_duties_rest_while_someone_is_away():
    away = [hand("Bernd", solo="pik"), lustsolo("Dora"), leave("Bernd")]
    assert "Bernd" not in {*then("pflichtsoli", *away, players=FIVE), *dict(then("nachspiele", *away, players=FIVE))}
    back = [*away, join("Bernd", "Emil")]
    assert then("pflichtsoli", *back, players=FIVE)["Bernd"] == 1
    assert ("Bernd", "damen") in then("nachspiele", *back, players=FIVE)
    assert scored(*back, players=FIVE).totals["Bernd"] == 2


def test_the_deal_moves_on_when_the_dealer_leaves():
    assert then("dealer", leave("Anna"), players=FIVE) == "Bernd"
    assert then("players", leave("Anna")) == ()


def test_the_table_overrules():
    entry = adjust(pot=0, bock=2, dealer="Dora", waive=FOUR, skip=["kadamu"])
    found = then("phase dealer bock bock_left", lustsolo("Anna"), SPLIT, SPLIT, entry, max_bock=2)
    assert found == ("schwarze_sau", "Dora", 1, 2)


def test_a_night_reopens_unless_it_was_ended():
    over = {"pot": 0, "pflichtsoli": 0}
    assert then("phase", adjust(pot=5), closing_rounds=[], **over) == "open"
    assert (
        then("phase", *[hand("Anna", kind="kadamu")] * 4, join("Emil", "Anna"), closing_rounds=["kadamu"], **over)
        == "kadamu"
    )
    assert scored(END, adjust(pot=5)).finished


def test_a_free_line_changes_nothing_but_totals():
    penalty = {"type": "manual", "points": {"Anna": -12, "Bernd": 4}}
    assert as_data(scored(SPLIT, penalty))["next"] == as_data(scored(SPLIT))["next"]
    assert scored(penalty).totals == {"Anna": -12, "Bernd": 4, "Clara": 0, "Dora": 0}


FREE = {"pflichtsoli": 0}
CLOSING = {"pflichtsoli": 0, "pot": 0}
DEBTS = [lustsolo("Anna"), lustsolo("Anna", "buben"), adjust(pot=0)]


@pytest.mark.parametrize(
    ("entries", "rules", "expected"),
    [
        ([END, PLAIN], {}, "after_end"),
        ([hand("Bernd", kind="kadamu")], {}, "out_of_phase"),
        ([PLAIN], {"pot": 0}, "out_of_phase"),
        ([PLAIN | {"dealer": "Clara"}], {}, "wrong_dealer"),
        ([hand("Clara", solo="pik")], {"pot": 0}, "wrong_soloist"),
        ([*DEBTS, nachspiel("Clara")], FREE, "wrong_soloist"),
        ([hand("Anna", kind="kadamu")], CLOSING, "wrong_soloist"),
        ([hand("Anna", kind="kadamu")], CLOSING | {"kadamu_must_seat": 4}, ""),
        ([hand("Bernd", solo="koenig")], {}, "wrong_solo"),
        ([hand("Bernd", solo="koenig")], {"pot": 0}, ""),
        ([hand("Bernd", solo="koenig")], {"pot": 0, "forced_solos": []}, "wrong_solo"),
        ([hand("Bernd", solo="pik")], {"solos": ["damen"]}, "wrong_solo"),
        ([*DEBTS, nachspiel("Bernd", "buben")], FREE, "wrong_solo"),
        ([*DEBTS[:2], nachspiel("Bernd", "buben")], FREE, ""),
        ([hand("Anna", solo="pik"), hand("Anna", solo="herz")], {}, "solo_repeated"),
        ([hand("Anna", solo="pik")] * 2, {"distinct_pflichtsoli": False}, ""),
        ([hand("Anna", solo="pik")], FREE, "nothing_owed"),
        ([lustsolo("Anna", "pik"), nachspiel("Bernd", "herz")], FREE, "nothing_owed"),
        ([lustsolo("Anna")], {}, "pflichtsolo_first"),
        ([nachspiel("Anna", re_call="re")], {}, "call_not_allowed nothing_owed pflichtsolo_first"),
        ([*DEBTS, nachspiel("Bernd", kontra_call="kontra")], FREE, "call_not_allowed"),
        ([*DEBTS, nachspiel("Bernd", kontra_call="kontra")], FREE | {"replay_calls": True}, ""),
        (
            [adjust(skip=["kadamu"]), hand("Anna", kind="schwarze_sau", last_trick=True, re_call="re")],
            CLOSING,
            "call_not_allowed",
        ),
    ],
)
def test_warnings(entries, rules, expected):
    score = scored(*entries, **rules)
    last = score.rows[-1]
    assert list(last.warnings) == expected.split()
    assert all(" " in text for text in score.game.words.warning_texts(last))
    assert any(last.points.values())


def test_a_forbidden_call_still_counts():
    assert column("value", nachspiel("Anna", re_call="re")) == [2]
