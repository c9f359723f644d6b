import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs, to_builtins

from scorekeeper.games import GAMES
from scorekeeper.games.decoding import decode_rules
from tests.support import ROOT

GAME = GAMES["doppelkopf"]
TOPF = GAME.presets["topf"]
KEYS = [key for key in TOPF.__struct_fields__ if key != "preset"]


ROWS = {
    "own_extras": [[], [("Sau", 2, 1, "winner", True)], [("Sau", 1, 2, "doubles", False)]],
    "own_solos": [[], [("Null",)]],
    "solo_points": [[], [("any", 1, 2)], [("damen", 3, 4), ("heimliche_hochzeit", 1, 3)]],
    "sit_out": [[("3", "24")], [("1", "56")]],
}
NEEDS = {"hands_per_player": {"pot": None}, "call_points": {"calls": "add"}}


def values(setting):
    if setting.kind == "table":
        return [setting.from_rows(rows) for rows in ROWS[setting.key]]
    options = [option for option, _label in setting.options]
    if setting.kind == "number":
        return [setting.low, setting.low + 1, setting.high, *([None] if setting.none else [])]
    return {"switch": [False, True], "choice": options, "several": [(), tuple(options)]}[setting.kind]


def lines(rules):
    return [rule for chapter in GAME.words.rules_page(rules) for rule in chapter.rules]


def test_every_setting_is_in_the_editor_and_the_manual():
    manual = (ROOT / "docs" / "doppelkopf.md").read_text("utf-8")
    assert sorted(setting.key for setting in GAME.words.settings()) == sorted(KEYS)
    assert [key for key in KEYS if f"| `{key}` |" not in manual] == []


@pytest.mark.parametrize("setting", GAME.words.settings(), ids=lambda setting: setting.key)
def test_every_setting_shows_on_the_rules_page_and_in_the_sample(setting):
    base = structs.replace(TOPF, **NEEDS.get(setting.key, {}))
    variants = [structs.replace(base, **{setting.key: value}) for value in values(setting)]
    assert len({tuple(lines(rules)) for rules in variants}) == len(set(map(repr, variants)))
    assert len({tuple(GAME.words.sample(rules)) for rules in variants}) > 1


@given(st.fixed_dictionaries({one.key: st.sampled_from(values(one)) for one in GAME.words.settings()}))
def test_whatever_the_editor_offers_is_valid_and_can_be_told(chosen):
    rules = decode_rules(GAME, to_builtins(chosen))
    texts = [GAME.words.rules_summary(rules), *GAME.words.sample(rules), *(rule.text for rule in lines(rules))]
    assert all(text and "{" not in text and "None" not in text for text in texts)


def test_the_readings_name_their_settings():
    readings = [rule for rule in lines(TOPF) if rule.reading]
    assert len(readings) == 19
    assert {rule.setting for rule in readings if rule.setting} == {
        "pot_takes",
        "max_redeals",
        "replay_calls",
        "kadamu_must_seat",
        "gegen_die_alten",
        "solo_extras",
        "bock_per_trigger",
        "bock_waits",
        "replay_any_suit",
    }


def test_the_page_leaves_out_what_is_not_played():
    topf, ddv = (" ".join(rule.text for rule in lines(GAME.presets[key])) for key in ("topf", "ddv"))
    for word in ("Topf", "Stock", "Klärungsstich", "Nachspiel", "Hyperschweinchen"):
        assert (word in topf, word in ddv) == (True, False)


def test_the_sample_is_counted_by_the_rules():
    # Won, no 90, Fuchs and Herzstich, less the Dolle, make 3.
    assert "Anna −12 · Bernd +12" in GAME.words.sample(TOPF)[0]
    assert "Anna −7 · Bernd +7" in GAME.words.sample(structs.replace(TOPF, calls="add"))[0]


def test_the_sample_wins_and_loses_a_priced_solo():
    told = GAME.words.sample(structs.replace(TOPF, solo_points={"damen": (3, 4)}))
    won, lost = (text for text in told if text.startswith("Queens solo"))
    assert "Bernd +24" in won
    assert "Bernd −30" in lost


@pytest.mark.parametrize(
    ("change", "word"), [({"bock_triggers": ()}, "no Bock"), ({"max_bock": 1}, "Bock"), ({"max_bock": 2}, "Doppelbock")]
)
def test_the_summary_tells_how_far_bock_goes(change, word):
    assert word in GAME.words.rules_summary(structs.replace(TOPF, **change)).split(" · ")


@pytest.mark.parametrize("way", ["ignore", "restart"])
def test_the_sentence_on_bock_during_bock_leads_to_its_setting(way):
    assert "bock_in_bock" in {rule.setting for rule in lines(structs.replace(TOPF, bock_in_bock=way))}
