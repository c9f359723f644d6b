import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from scorekeeper.games.wording import SheetLine
from tests.support import FIVE, FOUR, hand, scored
from tests.ui.desktop.driving import open_table, press
from ui.desktop.table import sheet as sheet_module
from ui.desktop.table.sheet_painter import party_texts


def heads(sheet):
    return [player.head for player in sheet.columns.players]


@pytest.mark.parametrize(
    "names",
    [["Maximiliane", "Bernd", "Christopher", "Dora"], ["Christopher", "Bernd", "Friedrich", "Anna", "Katharina"]],
)
def test_heads_are_whole_where_there_is_room(archive, qtbot, names):
    assert heads(open_table(qtbot, archive, scored(players=names)).page.view.sheet) == names


def test_seven_long_names_and_totals_fit_and_differ(archive, qtbot):
    names = [f"Maximiliane Hohenbergers{letter}" for letter in "abcdefg"]
    entries = [{"type": "manual", "points": dict.fromkeys(names, -888)}, *[{"type": "redeal"}] * 20]
    sheet = open_table(qtbot, archive, scored(*entries, players=names)).page.view.sheet
    assert sheet.verticalScrollBar().maximum() > 0 == sheet.horizontalScrollBar().maximum()
    assert len(set(heads(sheet))) == 7


def test_a_hand_paints_only_itself_and_the_line_before(archive, qtbot, monkeypatch):
    window = open_table(qtbot, archive, scored(*[hand("Anna", "Bernd")] * 30))
    window.grab()
    painted = []
    monkeypatch.setattr(sheet_module, "paint_line", lambda _painter, row, **_rest: painted.append(row.number))
    monkeypatch.setattr(sheet_module, "paint_duties", lambda _painter, duties, **_rest: painted.append(duties))
    press(window, "12t\n")
    window.grab()
    assert painted == [30, 31]


def test_a_long_grid_keeps_what_is_open_and_unfolds_by_click_or_key(archive, qtbot):
    settled = [hand("Anna", kind="lustsolo", solo="damen")]
    settled += [hand(name, kind="nachspiel", solo="damen") for name in FOUR[1:]]
    night = scored(*settled * 7, hand("Dora", kind="lustsolo", solo="buben"), pflichtsoli=0)
    window = open_table(qtbot, archive, night)
    sheet = window.page.view.sheet
    assert len(sheet.duties_shown) < 8 and sheet.duties_shown[-1].label == "Nachspiel Jacks"
    QTest.mouseClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(40, sheet.viewport().height() - 4))
    assert len(sheet.duties_shown) == 8 and sheet.selected is None
    newest = sheet.row_rect(len(night.rows) - 1).center().toPoint()
    assert sheet.spelled_out(newest) == "Jacks solo · Re: Dora"
    QTest.keyClick(window.page.view, Qt.Key.Key_F12)
    assert len(sheet.duties_shown) < 8
    QTest.keyClick(window.page.view, Qt.Key.Key_F12)
    assert len(sheet.duties_shown) == 8


def test_a_larger_window_shows_more_hands(archive, qtbot):
    window = open_table(qtbot, archive, scored(*[hand("Anna", "Bernd")] * 30))
    bar = window.page.view.sheet.verticalScrollBar()
    small = bar.pageStep()
    window.resize(1920, 1050)
    qtbot.waitUntil(lambda: bar.pageStep() > small)


def test_the_soloist_and_the_calls_are_never_dropped():
    line = SheetLine("", party=("Maximiliane",), calls="Re 90", brief_calls="R90")
    texts = list(party_texts(line, [*FIVE, "Maximiliane"]))
    assert texts[0] == "Maximiliane · Re 90"
    assert all(text.startswith("Ma") and text.endswith("90") for text in texts)
