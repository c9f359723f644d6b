import pytest
from msgspec import structs

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf.entries import Adjust
from tests.scorekeeper.app.playing import accept, begin, enter, offered, picked, press, sit_down
from tests.support import FIVE, FOUR, first, hand, sample, scored

TOTALS = {
    "topf-four": {"Anna": 60, "Bernd": -92, "Clara": 40, "Dora": -8},
    "topf-five": {"Anna": -29, "Bernd": 143, "Clara": -76, "Dora": -43, "Emil": 5},
}
BOCK = hand("Anna", "Bernd", result="split")


@pytest.mark.parametrize("name", TOTALS)
def test_a_whole_night_with_a_correction_and_an_undo(archive, name):
    night = sample(name)
    table = sit_down(archive, first(night, 0))
    for entry in night.night.entries:
        enter(table, entry)
    assert (table.score.totals, table.closed) == (TOTALS[name], True)
    assert [(row.points, row.warnings) for row in table.score.rows] == [
        (row.points, row.warnings) for row in night.rows
    ]
    assert all(row.entry.dealer and row.entry.players for row in table.score.rows if row.number)
    table.correct(0)
    table.choose("band", "kontra_schwarz")
    accept(table, table.book())
    assert Table(archive, archive.night(table.stored.id)).score.totals == table.score.totals != TOTALS[name]
    table.undo()
    assert table.score.totals == TOTALS[name]


@pytest.mark.parametrize(
    ("played", "typed", "kind", "re"),
    [
        (0, "13t\n", "normal", ("Anna", "Clara")),
        (0, "13y\n", "normal", ("Anna", "Clara")),
        (0, "123t\n", "normal", ("Bernd", "Clara")),
        (0, "31st\n", "hochzeit", ("Clara", "Anna")),
        (0, "3at\n", "pflichtsolo", ("Clara",)),
        (0, "38t\n", "heimliche_hochzeit", ("Clara",)),
        (16, "t\n", "nachspiel", ("Dora",)),
    ],
)
def test_plain_hands_take_few_keys(archive, played, typed, kind, re):
    table = sit_down(archive, first(sample("topf-four"), played))
    press(table, typed)
    [row] = table.score.rows[played:]
    assert (row.entry.kind, row.entry.re, row.warnings) == (kind, re, ())


@pytest.mark.parametrize(
    ("typed", "missing"),
    [
        ("", "Who was Re?"),
        ("t", "Who was Re?"),
        ("11t", "Who was Re?"),
        ("13", "How did it end?"),
        ("1t", "Choose Anna's partner, or the solo"),
        ("1aat", "Choose Anna's partner, or the solo"),
        ("1,t", "Which solo did Anna play?"),
    ],
)
def test_an_incomplete_hand_says_what_is_missing(archive, typed, missing):
    table = sit_down(archive, scored())
    press(table, typed)
    assert table.preview().missing.startswith(missing)


@pytest.mark.parametrize(
    ("field", "text", "result"),
    [("re_augen", "155", 155), ("kontra_augen", "95", 145), ("re_augen", "0", 0), ("re_augen", "240", 240)],
)
def test_exact_augen_for_either_side(archive, field, text, result):
    table = sit_down(archive, scored())
    press(table, "13q")
    table.choose(field, text)
    assert table.preview().row.entry.result == result
    assert [table.groups[one].text for one in ("re_augen", "kontra_augen")] == [str(result), str(240 - result)]


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("re_augen", "241", "0 to 240"),
        ("re_augen", "-1", "0 to 240"),
        ("value", "1-2", "not a number"),
        ("value", "1000001", "at most"),
    ],
)
def test_an_impossible_number_is_named(archive, field, text, cause):
    table = sit_down(archive, scored())
    table.choose(field, text)
    assert cause in table.preview().refused


def test_a_forgotten_partner_is_no_solo_even_where_the_solo_is_optional(archive):
    table = sit_down(archive, scored(preset="kneipe"))
    press(table, "1t")
    assert table.preview().row is None
    press(table, ",\n")
    assert table.score.totals["Anna"] == 3


def test_an_owed_solo_is_a_nachspiel_and_a_new_lustsolo_is_one_key_away(archive):
    table = sit_down(archive, scored(hand("Anna", kind="lustsolo", solo="damen"), pflichtsoli=0))
    press(table, "2at\n3a,t\n")
    assert [entry.kind for entry in table.score.night.entries[1:]] == ["nachspiel", "lustsolo"]


def test_the_forbidden_is_behind_anyway_and_stays_marked(archive):
    table = sit_down(archive, scored())
    press(table, "1")
    table.choose("solo", "koenig")
    assert "koenig" not in offered(table, "solo")
    table.press("F6")
    press(table, "lt")
    assert [one.value for one in table.groups["solo"].choices if one.against] == ["koenig"]
    assert table.preview().warnings == ("Kings solo is not allowed here.",)


def test_calls_climb_and_extras_count_up_to_what_a_hand_holds(archive):
    table = sit_down(archive, scored())
    press(table, "12txxxXccC")
    entry = table.preview().row.entry
    assert (entry.re_call, entry.kontra_call, entry.re_extras, entry.kontra_extras) == (
        "60",
        "kontra",
        ("fuchs",),
        ("fuchs",),
    )
    press(table, "xxxc")
    assert (picked(table, "re:call"), picked(table, "re:extra"), picked(table, "kontra:extra")) == ([], [], ["fuchs"])


def test_who_sits_out_cannot_be_picked(archive):
    table = sit_down(archive, scored(players=FIVE))
    with pytest.raises(Refused, match="Anna sits this hand out"):
        press(table, "1")
    assert picked(table, "player") == []


def test_free_players_and_the_last_trick_stay_with_the_schwarze_sau(archive):
    table = sit_down(archive, scored())
    press(table, "1")
    table.press("F6")
    table.choose("kind", "schwarze_sau")
    press(table, "t.-")
    assert (table.preview().row.entry.free, table.preview().row.entry.last_trick) == (1, True)
    table.choose("kind", "kadamu")
    assert (table.preview().row.entry.free, table.preview().row.entry.last_trick) == (0, False)


def test_the_board(archive):
    table = sit_down(archive, first(sample("topf-four"), 9))
    press(table, "14")
    board = table.board()
    assert board.headline == "Bernd deals · Clara leads"
    assert [(one.title, one.detail, one.share) for one in board.gauges] == [
        ("Topf", "16 / 40", 0.4),
        ("BOCK ×2", "5 hands left", None),
    ]
    assert [(one.name, one.key, one.total, one.place, one.role, one.mark, one.footer) for one in board.faces] == [
        ("Anna", "1", "−26", "Place 3", "", "Re", "Replay: Jacks"),
        ("Bernd", "2", "−34", "Place 4", "deals", "", "Replay: Jacks"),
        ("Clara", "3", "+54", "Place 1", "", "", "no Nachspiel"),
        ("Dora", "4", "+6", "Place 2", "", "Re", "Replay: Jacks"),
    ]
    assert board.faces[0].tags == (("✓ Jacks", True), ("Pflicht open", False))
    assert [name for name, now in table.phases() if now] == ["Topf"]


@pytest.mark.parametrize(
    ("keep", "bock_hands", "totals", "bock_left"),
    [
        (True, range(6, 16), {"Anna": 5, "Bernd": -57, "Clara": 45, "Dora": 7}, 0),
        (False, range(8, 16), {"Anna": 15, "Bernd": -47, "Clara": 31, "Dora": 1}, 0),
    ],
)
def test_the_zero_game_is_corrected_to_a_win_ten_hands_later(archive, keep, bock_hands, totals, bock_left):
    before = first(sample("topf-four"), 16)
    table = sit_down(archive, before)
    table.correct(5)
    press(table, "CC")
    accept(table, table.book(), keep)
    after = table.score
    assert (after.totals, len(after.state.bock), after.state.pot == 0) == (totals, bock_left, keep)
    assert [row.detail.bock for row in after.rows if row.number] == [int(at in bock_hands) for at in range(1, 16)]
    assert [row.detail.players for row in after.rows if row.number] == [
        row.detail.players for row in before.rows if row.number
    ]
    assert archive.steps(table.stored.id) == ("Correct Hand 5", None)
    table.undo()
    assert (table.score, table.stored.earlier) == (before, {})


def test_a_topf_refilled_after_the_vorfuehrung_began_stays_empty(archive):
    table = sit_down(archive, scored(hand("Anna", "Bernd", result="re_90"), hand("Clara", solo="damen"), pot=2))
    table.correct(0)
    press(table, "t")
    accept(table, table.book())
    assert (table.score.night.entries[1], table.score.state.turn.phase) == (
        Adjust(pot=0, note="Kept as played"),
        "pflichtsolo",
    )


def test_every_kind_of_entry_comes_back_from_its_draft_unchanged(archive):
    night = scored(
        hand("Anna", "Bernd", kind="armut", result=200, re_call="60", kontra_extras=["fuchs", "fuchs"], note="knapp"),
        hand("Clara", kind="hochzeit", value=-3, triggers_bock=True, bock=2),
        hand("Dora", kind="schwarze_sau", free=2, last_trick=True, dealer="Anna"),
        hand("Dora", kind="nachspiel", solo="koenig", re_call="re"),
        hand("Dora", "Anna", kind="hochzeit", triggers_bock=7, kontra_extras=["fuchs_last"]),
        {"type": "redeal", "note": "5 Könige"},
        {"type": "join", "player": "Emil", "after": "Bernd"},
        {"type": "leave", "player": "Anna"},
        {"type": "seats", "order": ["Dora", "Clara", "Bernd", "Emil"]},
        {"type": "stand_in", "for": "Dora", "name": "Uwe"},
        {"type": "stand_in", "for": "Dora", "name": None},
        {"type": "adjust", "bock": [1, 3, 2], "hands_left": 7},
        {"type": "adjust", "bock": 2},
        {"type": "adjust", "pot": 3, "bock": 0, "dealer": "Emil", "waive": ["Anna"], "skip": ["kadamu"]},
        {"type": "manual", "points": {"Anna": 0, "Emil": -5}},
        {"type": "end"},
    )
    table = sit_down(archive, night)
    for index, row in enumerate(night.rows):
        table.correct(index)
        assert table.preview().row.entry == night.game.pinned(row)
        assert (table.book(), table.target) == (None, None)


def test_the_only_one_to_be_vorgefuehrt_is_due_to_deal(archive):
    table = sit_down(archive, scored({"type": "adjust", "waive": FIVE[1:]}, players=FIVE))
    begin(table, "Empty the Topf now")
    table.book()
    assert table.board().headline == "Anna is vorgeführt: Pflichtsolo · Bernd deals and sits out"
    press(table, "at\n")
    assert (table.score.rows[-1].warnings, table.score.rows[-1].points) == (
        (),
        {"Anna": 3, "Clara": -1, "Dora": -1, "Emil": -1},
    )


def test_the_due_dealer_leaves_during_bock_and_comes_back(archive):
    table = sit_down(archive, scored(hand("Bernd", "Clara", result="split"), players=FIVE))
    begin(table, "Someone leaves")
    press(table, "2\n")
    assert table.board().headline == "Clara deals · Dora leads"
    press(table, "13t\n")
    begin(table, "Someone joins")
    assert offered(table, "name") == ["Bernd"]
    table.choose("name", " bernd")
    table.book()
    assert table.score.totals == {"Anna": 2, "Bernd": -1, "Clara": 1, "Dora": -1, "Emil": -1}
    assert table.score.state.present == ("Anna", "Clara", "Dora", "Emil", "Bernd")


def test_a_ddv_round_with_its_vorfuehrung(archive):
    table = sit_down(archive, scored(preset="ddv"))
    press(table, "1at\n" + "12tx\n" * 20)
    assert table.board().headline == "Bernd is vorgeführt: Pflichtsolo · Anna deals"
    press(table, "z\n" * 3)
    assert (table.score.finished, any(row.warnings for row in table.score.rows)) == (True, False)
    assert table.score.totals == {"Anna": 66, "Bernd": 58, "Clara": -62, "Dora": -62}


def test_a_kneipe_night_with_doppelbock_in_counted_values(archive):
    table = sit_down(archive, scored(preset="kneipe"))
    for keys, value, more in (("12x", "0", ""), ("12", "2", "x"), ("13", "-3", "")):
        press(table, keys)
        table.choose("value", value)
        press(table, more + "\n")
    assert [row.detail.worth.value for row in table.score.rows] == [0, 4, -12]


def test_another_dealer_and_another_four(archive):
    table = sit_down(archive, scored(players=FIVE))
    press(table, "23t")
    table.press("F7")
    table.choose("dealer", "Clara")
    table.choose("four", "Dora")
    table.choose("four", "Clara")
    table.choose("bock", "1")
    table.press("F7")
    press(table, "13\n")
    [row] = table.score.rows
    assert (row.points, row.warnings) == ({"Emil": -2, "Anna": 2, "Bernd": -2, "Clara": 2}, ("wrong_dealer",))


def test_overruling_a_penalty_and_an_early_end(archive):
    table = sit_down(archive, scored())
    begin(table, "Overrule")
    for choice in (("bock", "2"), ("waive", "Anna"), ("skip", "kadamu"), ("dealer", "Dora")):
        table.choose(*choice)
    table.book()
    assert table.score.night.entries[-1] == Adjust(bock=2, dealer="Dora", waive=("Anna",), skip=("kadamu",))
    begin(table, "Penalty")
    press(table, "2")
    table.choose("penalty", "1")
    table.book()
    assert (table.score.totals, table.score.rows[-1].entry.note) == (
        {"Anna": 4, "Bernd": -12, "Clara": 4, "Dora": 4},
        "Penalty: Bernd",
    )
    begin(table, "End the night")
    table.book()
    assert table.closed
    assert "End the night" not in dict(table.offers())


def test_other_rules_count_the_whole_night_again(archive):
    table = sit_down(archive, scored(hand("Anna", "Bernd", re_call="re")))
    accept(table, table.other_rules(structs.replace(table.score.night.rules, calls="add")))
    assert (archive.night(1).night.rules.calls, table.score.totals) == (
        "add",
        dict(zip(FOUR, (3, 3, -3, -3), strict=True)),
    )
