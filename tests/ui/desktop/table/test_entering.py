import pytest
from PySide6.QtCore import Qt

from scorekeeper.games.night import score
from tests.support import FIVE, first, sample, scored
from tests.ui.desktop.driving import click, key, open_table, press
from tests.ui.desktop.games.doppelkopf.player import click_entry, type_entry

TOTALS = {
    "topf-four": {"Anna": 60, "Bernd": -92, "Clara": 40, "Dora": -8},
    "topf-five": {"Anna": -29, "Bernd": 143, "Clara": -76, "Dora": -43, "Emil": 5},
}


@pytest.mark.parametrize("enter", [type_entry, click_entry])
@pytest.mark.parametrize("name", TOTALS)
def test_a_whole_night(archive, qtbot, store, name, enter):
    night = sample(name)
    window = open_table(qtbot, archive, first(night, 0))
    presses = [enter(window, entry) for entry in night.night.entries]
    stored = score(store.nights.get(window.page.scope).night)
    assert stored.totals == TOTALS[name]
    assert [(row.points, row.warnings) for row in stored.rows] == [(row.points, row.warnings) for row in night.rows]
    assert all(row.entry.dealer and row.entry.players for row in stored.rows if row.number)
    assert window.page.view.closing.isVisible()
    if (name, enter) == ("topf-four", type_entry):
        assert sum(presses) / night.state.played <= 5


@pytest.mark.parametrize(
    ("typed", "missing"),
    [
        ("", "Who was Re?"),
        ("13 250", "That is not possible"),
    ],
)
def test_an_incomplete_hand_is_not_booked(archive, qtbot, typed, missing):
    window = open_table(qtbot, archive, scored())
    press(window, typed + "\n")
    assert window.page.view.preview.verdict.text().startswith(missing)
    assert not window.page.table.score.rows


def test_the_preview_and_a_double_enter(archive, qtbot):
    window = open_table(qtbot, archive, first(sample("topf-four"), 9))
    press(window, "14drxx")
    preview = window.page.view.preview
    assert preview.verdict.text() == "Anna and Dora win 12 each"
    assert preview.arithmetic.text().startswith("(1 won + 1 under 90 + 1 Absage) × 2 Re × 2 Bock = 12")
    assert preview.effects.text() == "Topf 16 → 4 · Bock left: 4"
    press(window, "\n\n")
    assert window.page.table.score.state.played == 9


@pytest.mark.parametrize(
    ("typed", "result"), [("13 155\n", 155), ("13  95\n", 145), ("13y\n", "kontra"), ("13 155x\n", 155)]
)
def test_exact_augen_for_either_side(archive, qtbot, typed, result):
    window = open_table(qtbot, archive, scored())
    press(window, typed)
    press(window, "24t\n")
    assert [entry.result for entry in window.page.table.score.night.entries] == [result, "re"]


def test_the_forbidden_is_behind_anyway_and_stays_marked(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    table = window.page.view
    press(window, "1")
    assert "koenig" not in table.panel.editor.rows["solo"].chips
    key(window, Qt.Key.Key_F6)
    press(window, "lt")
    assert "Kings solo is not allowed here" in table.preview.effects.text()
    click(table.preview.enter)
    key(window, Qt.Key.Key_Up)
    assert table.detail.warnings.text() == "Kings solo is not allowed here."


def test_who_sits_out_cannot_be_picked(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=FIVE))
    press(window, "1")
    assert not window.page.table.touched
    assert "Anna sits this hand out" in window.toast.text()


def test_a_failed_save_keeps_the_hand_on_screen(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    store.database.conn.execute("PRAGMA query_only = ON")
    press(window, "13t\n")
    preview = window.page.view.preview
    assert (preview.verdict.text(), window.page.table.score.rows) == ("Not saved", ())
    assert "read-only" in preview.arithmetic.text()
    store.database.conn.execute("PRAGMA query_only = OFF")
    press(window, "\n")
    assert window.page.table.score.totals["Anna"] == 1
