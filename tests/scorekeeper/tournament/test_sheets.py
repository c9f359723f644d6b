import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.tournament.sheets import likely_slips


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ((18, 12, -4, 10), "Is the minus missing for A?"),
        ((-18, -12, -4, 10), "Is the minus for B one too many?"),
        ((-31, 2, 5, 6), "Are the digits swapped for A: −13 instead of −31?"),
        ((17, 12, 4, 25), "Is the minus missing for A and B?"),
        ((-188, 12, -4, 10), "Is there a digit too many for A: −18 instead of −188?"),
        ((-1, 12, -4, 10), "Is a digit missing for A: −18 instead of −1?"),
        ((-98, 31, 32, -45), "Does A have −18 instead of −98?"),
        ((-48, 9, 2, 7), None),
        ((-17, 12, -5, 11), None),
        ((-18, 12, -4, 10), None),
    ],
)
def test_the_likely_slip(typed, question):
    slips = likely_slips(dict(zip("ABCD", typed, strict=True)))
    assert (slips[0].question if slips else None) == question


@given(st.dictionaries(st.sampled_from("ABCDEFG"), st.integers(-150, 150), min_size=4))
def test_every_fix_makes_the_sum_zero(totals):
    assert all(sum((totals | slip.fixes).values()) == 0 for slip in likely_slips(totals))
