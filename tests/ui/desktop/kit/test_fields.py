import datetime

import pytest
from PySide6.QtCore import Qt

from scorekeeper.i18n import set_language
from ui.desktop.kit.fields import DateField


def focused(qtbot, language):
    set_language(language)
    field = DateField(datetime.date(2025, 4, 25))
    qtbot.addWidget(field)
    field.show()
    field.setSelectedSection(field.sectionAt(0))
    return field


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("de", "06.11.2026", "2026-11-06"),
        ("de", "6.11.2026", "2026-11-06"),
        ("de", "9.1.26", "2026-01-09"),
        ("de", "9,1,98", "1998-01-09"),
        ("de", "090126", "2026-01-09"),
        ("de", "31.1.", "2025-01-31"),
        ("de", "29.2.2024", "2024-02-29"),
        ("de", "3", "2025-04-03"),
        ("en", "2026-11-06", "2026-11-06"),
        ("en", "26/1/9", "2026-01-09"),
    ],
)
def test_a_date_is_typed_as_it_is_written(qtbot, language, typed, meant):
    field = focused(qtbot, language)
    qtbot.keyClicks(field, typed)
    assert field.day().isoformat() == meant


def test_an_arrow_between_digits_is_kept(qtbot):
    field = focused(qtbot, "de")
    qtbot.keyClicks(field, "7.")
    qtbot.keyClick(field, Qt.Key.Key_Up)
    assert field.day().isoformat() == "2025-05-07"
    qtbot.keyClicks(field, "2.24")
    assert field.day().isoformat() == "2024-02-07"


@pytest.mark.parametrize(("clicked", "typed", "meant"), [(1, "11", "2025-11-25"), (2, "24", "2024-04-25")])
def test_after_a_click_on_one_part_that_part_or_a_whole_date_is_typed(qtbot, clicked, typed, meant):
    for keys, day in ((typed, meant), ("1.11.26", "2026-11-01")):
        field = focused(qtbot, "de")
        field.setCurrentSectionIndex(clicked)
        qtbot.keyClicks(field, keys)
        assert field.day().isoformat() == day
