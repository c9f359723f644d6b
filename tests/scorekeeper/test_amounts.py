import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.amounts import read_amount
from scorekeeper.errors import Refused
from scorekeeper.i18n import set_language
from scorekeeper.text import euros

CLEAR = {
    **dict.fromkeys(["1.480,00", "1,480.00", "1480", "1 480,00 €", "1.480,-", "EUR 1480.0"], 148_000),
    **dict.fromkeys(["23.45", "23,45", " €23.45\n", "23,45\u00a0€", "23,45 Euro"], 2345),
    **dict.fromkeys(["1.500,50", "1,500.5"], 150_050),
    **dict.fromkeys(["10,00", "10.", "10,–", "010"], 1000),
    **dict.fromkeys([",5", "0.50", "50 ct", "50 Cent"], 50),
    **dict.fromkeys(["1.000.000", "1,000,000"], 100_000_000),
}
UNCLEAR = [
    "",
    ",",
    "zehn",
    "-5",
    "5-",
    "1e3",
    "NaN",
    "1 5",
    "1,2,3",
    "1.48,00",
    "12.3456",
    "0.500",
    "2,5 ct",
    "5 $",
    "2+3",
]


@pytest.mark.parametrize("language", ["de", "en"])
def test_one_sensible_reading_is_taken_and_the_rest_refused(language):
    set_language(language)
    assert {text: read_amount(text) for text in CLEAR} == CLEAR
    for text in UNCLEAR:
        with pytest.raises(Refused):
            read_amount(text)


@pytest.mark.parametrize(("language", "own", "other"), [("de", "2.500", "2,500"), ("en", "2,500", "2.500")])
def test_three_digits_are_thousands_only_behind_the_languages_own_mark(language, own, other):
    set_language(language)
    assert read_amount(own) == 250_000
    with pytest.raises(Refused, match=other):
        read_amount(other)


def test_a_rate_is_in_cents_unless_it_says_euros():
    assert [read_amount(text, in_cents=True) for text in ("5", "5 ct", "0,05 €", "€0.05")] == [5] * 4
    for text in ("0,05", "2.5"):
        with pytest.raises(Refused, match="whole cents"):
            read_amount(text, in_cents=True)


@given(st.integers(0, 10**8), st.permutations(["de", "en"]))
def test_what_the_program_writes_is_read_back_in_either_language(cents, languages):
    set_language(languages[0])
    written = euros(cents)
    assert read_amount(written) == cents
    set_language(languages[1])
    assert read_amount(written) == cents
