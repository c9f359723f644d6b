import pytest
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.domino.rules import BLOCK, DRAW, PRESETS
from tests.support import ROOT, sample, scored

DOMINO = GAMES["domino"]


def sentences(rules):
    return [rule for chapter in DOMINO.words.rules_page(rules) for rule in chapter.rules]


def test_every_setting_is_in_the_editor_and_the_manual():
    keys = set(DRAW.__struct_fields__) - {"preset"}
    assert {setting.key for setting in DOMINO.words.settings()} == keys
    manual = (ROOT / "docs" / "domino.md").read_text("utf-8")
    assert [key for key in (*keys, *PRESETS) if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    "change",
    [
        {"set": 9},
        {"scoring": "penalty"},
        {"target": 61},
        {"teams": True},
        {"award": "all"},
        {"blocked": "sum"},
        {"fives": True},
        {"double_blank": 25},
    ],
)
def test_page_and_summary_follow_each_setting(change):
    rules = structs.replace(DRAW, **change)
    assert {rule.setting for rule in sentences(rules) if rule not in sentences(DRAW)} >= change.keys()
    assert DOMINO.words.rules_summary(rules) != DOMINO.words.rules_summary(DRAW)


def test_the_difference_is_marked_as_a_reading_and_block_differs_in_one_sentence():
    assert [rule.reading for rule in sentences(DRAW) if rule.setting in ("award", "blocked")] == [False, True]
    assert len(set(sentences(BLOCK)) - set(sentences(DRAW))) == 1


def test_the_sample_is_scored_by_the_rules():
    assert "Anna scores 21" in DOMINO.words.sample(DRAW)[0]
    assert "Bernd 60" in DOMINO.words.sample(PRESETS["chicken_foot"])[0]
    assert "Bernd scores 15" in DOMINO.words.sample(PRESETS["all_fives"])[2]


def test_statistics():
    steal = {"type": "ends", "player": "Anna", "ends": 10, "stolen_by": "Dora"}
    fives = scored(steal, game="domino", preset="all_fives")
    figures = DOMINO.words.statistics([sample("domino-draw").rows, fives.rows])
    rounds, scores = figures.tables
    assert rounds.rows[0][:6] == ("Clara", 9, 4, 4 / 9, 3, 1)
    assert scores.rows == (("Dora", 1, 10, 1, 0), ("Anna", 0, 0, 0, 1))
    assert [(title.holder, title.detail) for title in figures.titles] == [
        ("Clara", "3 × Domino!"),
        ("Clara", "43 points"),
        ("Anna", "27 pips"),
        ("Dora", "1 × Muggins!"),
    ]
    assert DOMINO.words.statistics([]).tables == ()


def test_the_page_names_the_set_and_the_tiles_to_draw():
    assert sentences(DRAW)[0].text == "The set has 28 tiles, from 0-0 to 6-6."
    [table] = [chapter.table for chapter in DOMINO.words.rules_page(DRAW) if chapter.table]
    assert dict(zip(table.header[1:], table.rows[0][1:], strict=True)) == {
        "2": 7, "3": 5, "4": 5, "5": 5, "6": 4, "7": 3, "8": 3
    }  # fmt: skip


@pytest.mark.parametrize(("tile", "told"), [([0, 0], True), ([1, 0], False)])
def test_the_double_blank_is_explained_where_it_is_left(tile, told):
    entry = {"type": "round", "out": "Anna", "left": {"Bernd": [tile]}}
    [row] = scored(entry, game="domino", players=["Anna", "Bernd"], double_blank=25).rows
    assert ("The tile 0-0 counts 25." in DOMINO.words.explanation(row)) == told


def test_an_end_that_lies_crosswise_must_be_a_double():
    with pytest.raises(Refused, match="and 6-4 is none"):
        scored({"type": "ends", "player": "Anna", "ends": [[6, 4]]}, game="domino", preset="all_fives")


@pytest.mark.parametrize(
    ("play", "sentence"),
    [
        ({"ends": 10}, "Anna scores 10"),
        ({"ends": 10, "stolen_by": "Bernd"}, "Muggins! Bernd scores 10"),
        ({"ends": 7}, "Anna's tile: 7 is no multiple of five: no points"),
    ],
)
def test_a_notice_of_fives_names_its_player_once(play, sentence):
    night = scored({"type": "ends", "player": "Anna", **play}, game="domino", preset="all_fives")
    assert DOMINO.words.sentence(night.rows[0]) == sentence
