import datetime

import pytest

from scorekeeper.i18n import in_every_language
from scorekeeper.text import decimal, euros, left_to_right, listed, long_date, short_date, short_names

DAY = datetime.date(2026, 3, 6)


@pytest.mark.parametrize(
    ("write", "english", "german"),
    [
        (lambda: decimal(-1234.5, 2), "−1234.50", "−1234,50"),
        (lambda: decimal(-0.001, 2), "0.00", "0,00"),
        (lambda: decimal(-2.6, 0), "−3", "−3"),
        (lambda: euros(-123405), "−€1,234.05", "−1.234,05\xa0€"),
        (lambda: listed([]), "", ""),
        (lambda: listed(["Anna"]), "Anna", "Anna"),
        (lambda: listed(["{0}", "{1}", "Clara"]), "{0}, {1} and Clara", "{0}, {1} und Clara"),
        (lambda: short_date(DAY), "2026-03-06", "06.03.2026"),
        (lambda: short_date(None), "no date", "ohne Datum"),
        (lambda: long_date(DAY), "Friday, 6 March 2026", "Freitag, 6. März 2026"),
    ],
)
def test_each_language_has_its_way_of_writing(write, english, german):
    assert in_every_language(write) == {"en": english, "de": german}


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Jörg −3 · Łucja +3", "Jörg −3 · Łucja +3"),
        ("דוד, שרה", "|דוד|, |שרה|"),
        ("1. عبد الله: −12\nשרה +3", "1. |عبد الله|: −12\n|שרה| +3"),
    ],
)
def test_right_to_left_names_are_fenced_in_once(text, marked):
    shown = left_to_right(text)
    assert shown == left_to_right(shown) == marked.replace("|", "\N{LEFT-TO-RIGHT MARK}")


def test_only_a_word_that_is_broken_off_gets_a_full_stop():
    short = short_names(["Hans-Jürgen", "Clara Meyer", "Maximiliane"], 6)
    assert list(short.values()) == ["Hans", "Clara", "Maxim."]
    assert len(set(short_names(["Hans-Jürgen", "Hans", "Hans-Peter"], 6).values())) == 3


@pytest.mark.parametrize(
    ("names", "letters", "short"),
    [
        (["Anna Albers", "Anna Alt"], 8, ["A. Albe.", "Anna Alt"]),
        (["Hans-Jürgen Meyer", "Hans-Jürgen Meier"], 10, ["H. Meyer", "H. Meier"]),
        (["Hans Meyer", "Hans Meyer (2)"], 10, ["Hans Meyer", "Hans Mey…2"]),
    ],
)
def test_a_short_name_fits_one_person_alone(names, letters, short):
    assert list(short_names(names, letters).values()) == short
