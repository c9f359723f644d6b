import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.errors import Refused
from scorekeeper.games.domino import typed
from scorekeeper.games.domino.rules import ALL_FIVES, CHICKEN_FOOT, DRAW


@pytest.mark.parametrize(
    ("text", "held"),
    [("", None), ("  ", None), ("0", 0), ("15", 15), (" 3+6 + 2 ", 11), ("6-4 3|2", ((6, 4), (3, 2))), ("6-4+3", 13)],
)
def test_leftovers(text, held):
    assert typed.read_leftover(text, DRAW) == held


def test_the_double_blank_keeps_its_worth_in_a_mixed_sum():
    assert typed.read_leftover("0-0 + 3", CHICKEN_FOOT) == 53


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3+", "number is missing"),
        ("3++4", "number is missing"),
        ("zwölf", "“zwölf” is not a number"),
        ("2²", "not a number"),
        ("1,5", "not a number"),
        ("-3", "not a tile"),
        ("1-2-3", "not a tile"),
        ("7-1", "no tile 7-1"),
        ("6-4 4-6", "twice"),
        ("9" * 5000, "more than any set"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_says_why(text, cause):
    with pytest.raises(Refused, match=cause):
        typed.read_leftover(text, DRAW)


def test_one_number_is_the_ends_total_and_several_are_the_ends():
    assert typed.read_ends("15", ALL_FIVES) == 15
    assert typed.read_ends("5-5+3+2", ALL_FIVES) == ((5, 5), 3, 2)


def test_tapping_edits_the_text():
    assert typed.with_term("3+", (6, 4)) == "3 + 6-4"
    assert typed.without_tile("12-1 + 1-2 + 3", (2, 1)) == "12-1 + 3"
    assert typed.without_last("5-5 + 3") == "5-5"
    assert [typed.with_sign(text, "2") for text in ("1", "6-1")] == ["12", "6-1 + 2"]
    assert [typed.shortened(text) for text in ("12", "3 + 6-1", "")] == ["1", "3", ""]


@given(st.text("0123456789+- |x", max_size=12))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        held = typed.read_leftover(text, DRAW)
    except Refused as refusal:
        assert refusal.cause.endswith(".")
    else:
        assert held is None or typed.read_leftover(typed.written(held), DRAW) == held


def test_a_field_shows_its_sum_and_is_wrong_only_once_it_cannot_become_right():
    sums = [typed.leftover_sum(text, DRAW) for text in ("6-4 + 3", "168", "169", "3+", "x")]
    assert sums == [(13, ((6, 4),), False), (168, (), False), (169, (), True), (None, (), False), (None, (), True)]
    sums = [typed.ends_sum(text, ALL_FIVES) for text in ("5-5+3", "6", "15", "5-", "5-4")]
    assert sums == [(13, ((5, 5), 3), False), (6, (6,), False), (15, (), False), (None, (), False), (None, (), True)]
