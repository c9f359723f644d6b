"""Who wins a hand and what it is worth. Each expected value is added up in its comment or name."""

import pytest

from scorekeeper.files.report import as_data
from tests.support import hand, scored

ALL_EXTRAS = ["dolle", "fuchs", "herzstich", "charlie", "doppelkopf"]


def pair(**fields):
    return hand("Anna", "Clara", **fields)


def row(entry, **rules):
    return as_data(scored(entry, **rules))["rows"][0]


def value(entry, **rules):
    return row(entry, **rules)["value"]


@pytest.mark.parametrize(
    ("augen", "expected"),
    [
        *{240: 5, 239: 4, 211: 4, 210: 3, 181: 3, 180: 2, 151: 2, 150: 1, 121: 1, 120: -1}.items(),
        *{119: -1, 90: -1, 89: -2, 60: -2, 59: -3, 30: -3, 29: -4, 1: -4, 0: -5}.items(),
    ],
)
def test_both_edges_of_every_band(augen, expected):
    assert value(pair(result=augen)) == expected


def test_with_nines_only_the_band_means_schwarz():
    assert [value(pair(result=result), nines=True) for result in (240, "re_schwarz", 0)] == [4, 5, -4]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"result": 121, "re_call": "re"}, 2),
        ({"result": 121, "re_call": "re", "kontra_call": "kontra"}, 4),
        ({"result": 120, "kontra_call": "kontra"}, 2),  # Kontra alone must reach 121
        ({"result": 120, "re_call": "re"}, -2),
        ({"result": 120, "re_call": "re", "kontra_call": "kontra"}, -4),
        ({"result": 151, "re_call": "90"}, 6),  # won, under 90, Absage; doubled
        ({"result": 150, "re_call": "90"}, -4),  # won, Absage; doubled
        ({"result": 120, "re_call": "90"}, -6),  # and 120 against keine 90
        ({"result": 151, "re_call": "60"}, -6),  # won, two steps; the loser gets nothing for under 90
        ({"result": 150, "re_call": "60"}, -8),  # and 90 against keine 60
        ({"result": 180, "re_call": "30"}, -10),  # won, three steps, 60 against keine 30
        ({"result": 210, "re_call": "schwarz"}, -12),  # won, four steps, 30 against schwarz
        ({"result": 240, "re_call": "schwarz"}, 18),  # won, four under, four steps
        ({"result": 59, "kontra_call": "60"}, -10),  # won, two under, two steps
        ({"result": 151, "re_call": "90", "kontra_call": "90"}, 20),  # won, under, two steps, reached; twice doubled
        ({"result": 130, "re_call": "90", "kontra_call": "90"}, 4),  # nobody won; Re reached 120
        ({"result": 120, "re_call": "90", "kontra_call": "90"}, 0),  # both reached 120
        ({"result": 160, "re_call": "60", "kontra_call": "90"}, 8),  # nobody won; under 90, reached 120
    ],
)
def test_calls_and_absagen(fields, expected):
    assert value(pair(**fields)) == expected


def test_calls_can_add_instead_of_doubling():
    assert value(pair(result=151, re_call="90", kontra_call="kontra"), calls="add") == 1 + 1 + 1 + 2 + 2


def test_nobody_collects_added_calls_when_nobody_won():
    assert value(pair(result=130, re_call="90", kontra_call="90"), calls="add") == 1


def test_gegen_die_alten_needs_its_setting_and_two_re_players():
    assert value(pair(result="kontra")) == -1
    assert value(pair(result="kontra"), gegen_die_alten=True) == -2
    assert value(hand("Anna", kind="hochzeit", result="kontra"), gegen_die_alten=True) == -1


def test_sonderpunkte_are_set_off_and_can_put_the_winner_below_zero():
    assert value(pair(re_extras=["fuchs"], kontra_extras=["dolle", "dolle", "charlie"], re_call="re")) == (2 - 3) * 2


def test_an_unpaid_sonderpunkt_is_left_out_and_explained():
    found = row(pair(re_extras=["dolle", "fuchs"]), extras=["fuchs"])
    assert found["value"] == 2
    assert "Dolle" in found["explanation"]


@pytest.mark.parametrize(
    ("kind", "solo", "paid"),
    [
        ("pflichtsolo", "buben", "charlie doppelkopf"),
        ("pflichtsolo", "gemischt", "charlie doppelkopf"),
        ("pflichtsolo", "damen", "doppelkopf"),
        ("pflichtsolo", "koenig", "doppelkopf"),
        ("pflichtsolo", "fleischlos", "doppelkopf"),
        ("pflichtsolo", "herz", "dolle fuchs herzstich charlie doppelkopf"),
        ("heimliche_hochzeit", None, "dolle fuchs herzstich charlie doppelkopf"),
        ("schwarze_sau", "damen", "dolle herzstich charlie doppelkopf"),
    ],
)
def test_sonderpunkte_that_are_possible_in_a_solo(kind, solo, paid):
    values = {extra: value(hand("Anna", kind=kind, solo=solo, re_extras=[extra])) for extra in ALL_EXTRAS}
    assert values == {extra: 2 if extra in paid.split() else 1 for extra in ALL_EXTRAS}


def test_solos_can_go_without_sonderpunkte():
    assert value(hand("Anna", solo="herz", re_extras=ALL_EXTRAS), solo_extras=False) == 1


@pytest.mark.parametrize(
    ("writing", "expected"), [("plus_minus", [-2, 6, -2, -2]), ("plus", [0, 6, 0, 0]), ("minus", [-2, 0, -2, -2])]
)
def test_a_lone_player_gets_three_times_the_value_however_it_is_written(writing, expected):
    score = scored(hand("Bernd", solo="pik", result=151), writing=writing)
    assert list(score.totals.values()) == expected
    assert score.ranks["Bernd"] == 1


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"result": 121, "free": 2}, 4),
        ({"result": 40, "last_trick": True}, 3),  # credited with 200
        ({"result": "kontra_schwarz", "last_trick": True, "free": 1}, 10),
        ({"result": 120}, -1),
        ({"result": 120, "kontra_call": "kontra"}, -2),
        ({"value": 3, "free": 1, "bock": 1}, 12),
    ],
)
def test_schwarze_sau(fields, expected):
    assert value(hand("Anna", kind="schwarze_sau", **fields)) == expected


def test_a_counted_value_is_seen_from_re_and_doubled_by_bock():
    assert row(pair(value=-3, bock=2))["points"] == {"Anna": -12, "Bernd": 12, "Clara": -12, "Dora": 12}
