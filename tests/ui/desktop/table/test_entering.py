import pytest
from PySide6.QtCore import Qt

from scorekeeper.app.archive import Archive
from scorekeeper.games.night import score
from tests.support import FIVE, first, hand, sample, scored
from tests.ui.desktop.driving import click, key, open_table, open_window, press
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
    ("played", "typed", "kind", "re"),
    [
        (0, "13t\n", "normal", ("Anna", "Clara")),
        (0, "3at\n", "pflichtsolo", ("Clara",)),
        (16, "t\n", "nachspiel", ("Dora",)),
    ],
)
def test_plain_hands_take_few_keys(archive, qtbot, played, typed, kind, re):
    window = open_table(qtbot, archive, first(sample("topf-four"), played))
    press(window, typed)
    [row] = window.page.table.score.rows[played:]
    assert (row.entry.kind, row.entry.re, row.warnings) == (kind, re, ())


@pytest.mark.parametrize(
    ("typed", "missing"),
    [
        ("", "Who was Re?"),
        ("t", "Who was Re?"),
        ("13", "How did it end?"),
        ("1t", "Choose Anna's partner, or the solo"),
        ("1,t", "Which solo did Anna play?"),
        ("13 250", "That is not possible"),
    ],
)
def test_an_incomplete_hand_is_not_booked(archive, qtbot, typed, missing):
    window = open_table(qtbot, archive, scored())
    press(window, typed + "\n")
    assert window.page.view.preview.verdict.text().startswith(missing)
    assert not window.page.table.score.rows


def test_a_forgotten_partner_is_no_solo_even_where_the_solo_is_optional(archive, qtbot):
    window = open_table(qtbot, archive, scored(preset="kneipe"))
    press(window, "1t\n")
    assert not window.page.table.score.rows
    press(window, ",\n")
    assert window.page.table.score.totals["Anna"] == 3


def test_the_preview_and_a_double_enter(archive, qtbot):
    window = open_table(qtbot, archive, first(sample("topf-four"), 9))
    press(window, "14drxx")
    preview = window.page.view.preview
    assert preview.verdict.text() == "Anna and Dora win 12 each"
    assert preview.arithmetic.text().startswith("(1 won + 1 no 90 + 1 Absage) × 2 Re × 2 Bock = 12")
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


def test_an_owed_solo_is_a_nachspiel_and_a_new_lustsolo_is_one_key_away(archive, qtbot):
    window = open_table(qtbot, archive, scored(hand("Anna", kind="lustsolo", solo="damen"), pflichtsoli=0))
    press(window, "2at\n3a,t\n")
    assert [entry.kind for entry in window.page.table.score.night.entries[1:]] == ["nachspiel", "lustsolo"]


def test_the_forbidden_is_behind_anyway_and_stays_marked(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    table = window.page.view
    press(window, "1")
    assert not table.panel.editor.solos["koenig"].isVisible()
    key(window, Qt.Key.Key_F6)
    press(window, "lt")
    assert "Kings solo is not allowed here" in table.preview.effects.text()
    click(table.preview.enter)
    key(window, Qt.Key.Key_Up)
    assert table.detail.warnings.text() == "Kings solo is not allowed here."


def test_who_sits_out_cannot_be_picked(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=FIVE))
    press(window, "1")
    assert window.page.view.panel.editor.draft.re == []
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


def test_a_second_window_overwrites_nothing(archive, qtbot, store, monkeypatch):
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 0)
    window = open_table(qtbot, archive, scored())
    with Archive(store.path) as other:
        press(open_window(qtbot, other), "12t\n")
    press(window, "34r\n")
    assert window.page.view.preview.verdict.text() == "Not saved"
    press(window, "\n")
    assert [entry.re for entry in store.nights.get(1).night.entries] == [("Anna", "Bernd"), ("Clara", "Dora")]
