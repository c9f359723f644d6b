import pytest
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QWidget

from scorekeeper.demo import demo_archive
from scorekeeper.games import GAMES
from scorekeeper.records import StoredTournament
from tests.support import first, sample
from tests.ui.desktop.driving import open_table, open_window, press
from ui.desktop.kit import spoken
from ui.desktop.kit.basics import Text
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import Canvas, CanvasButton

Role = QAccessible.Role


@pytest.fixture
def heard(monkeypatch):
    """Qt's offscreen platform has no screen reader to become active for."""
    said = []

    class Reader:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: said.append(event.message()))

    monkeypatch.setattr(spoken, "QAccessible", Reader)
    return said


def told(widget):
    return QAccessible.queryAccessibleInterface(widget)


def name(interface):
    return interface.text(QAccessible.Text.Name)


def chip(window, key):
    [found] = [one for one in window.page.findChildren(Chip) if one.isVisible() and one.key.lower() == key]
    return found


def mute(window):
    painted = [one for one in window.page.findChildren(QWidget) if isinstance(one, Canvas | CanvasButton)]
    assert painted
    return [
        type(one).__name__
        for one in painted
        if one.isVisible()
        and not (isinstance(one, Text) and not one.text())
        and not (name(told(one)) and told(one).role() in (Role.StaticText, Role.Button, Role.CheckBox))
    ]


@pytest.mark.parametrize(("night", "entries"), [("topf-four", 9), ("topf-four", 99), ("bambuti", 12)])
def test_all_that_is_painted_at_a_table_has_a_name_and_a_role(qtbot, archive, night, entries):
    assert mute(open_table(qtbot, archive, first(sample(night), entries))) == []


def test_so_has_all_on_the_other_pages(qtbot):
    with demo_archive() as archive:
        window = open_window(qtbot, archive)
        [tournament] = [one for one in archive.latest_nights(12) if isinstance(one, StoredTournament)]
        for show in (
            window.go_home,
            lambda: window.new_night(GAMES["domino"]),
            lambda: window.open_night(tournament.id),
        ):
            show()
            qtbot.wait(1)
            assert mute(window) == []
        window.close()


def test_a_chip_and_a_card_say_whether_they_are_chosen(qtbot, archive):
    window = open_table(qtbot, archive, first(sample("topf-four"), 9))
    assert told(chip(window, "x")).state().checkable and not told(chip(window, "t")).state().checked
    press(window, "14t")
    assert told(chip(window, "t")).state().checked
    cards = [told(one) for one in window.page.view.view.cards.findChildren(CanvasButton)]
    assert [name(card).split(",")[0] for card in cards if card.state().checked] == ["Anna", "Dora"]


def test_a_screen_readers_toggle_chooses(qtbot, archive):
    window = open_table(qtbot, archive, first(sample("topf-four"), 9))
    press(window, "14")
    told(chip(window, "t")).actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    assert chip(window, "t").chosen and told(chip(window, "t")).state().checked
    assert window.page.table.preview().row is not None


def test_the_sheet_can_be_read_line_by_line(qtbot, archive, heard):
    sheet = told(open_table(qtbot, archive, first(sample("topf-four"), 1)).page.view.sheet)
    lines = sheet.child(0).child(0)
    assert lines.role() == Role.List
    assert sheet.text(QAccessible.Text.Description) == "Anna 6, Bernd −6, Clara 6, Dora −6"
    assert name(lines.child(0)) == (
        "No. 1 · Normal · Re: Anna, Clara · Calls: Re · Value 6 · Topf 34 · Anna 6, Bernd −6, Clara 6, Dora −6"
    )
    assert name(lines.child(1)) == "Pflichtsolo 1 · Anna: open · Bernd: open · Clara: open · Dora: open"


def test_the_preview_and_a_booked_hand_are_announced(qtbot, archive, heard):
    window = open_table(qtbot, archive, first(sample("topf-four"), 0))
    press(window, "14t")
    assert heard[-1].startswith("Anna and Dora win")
    press(window, "\n")
    assert "✓ Hand 1: Anna and Dora win" in heard[-2] and "Bernd deals" in heard[-1]
