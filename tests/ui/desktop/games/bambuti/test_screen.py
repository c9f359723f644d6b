import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from tests.support import first, sample, scored
from tests.ui.desktop.driving import answer, click, open_table, press

TWO = ["Anna", "Bernd"]
LAYOUT = {
    "type": "layout",
    "rows": {"Anna": ["a3", "b7", "c10", "b5", "e2"], "Bernd": ["a1", "c4", "b6", "e6", "d3"]},
}
ANNAS_TURN = [LAYOUT, {"type": "pass", "player": "Bernd"}]


@pytest.fixture
def table(qtbot, archive):
    return lambda *entries: open_table(qtbot, archive, scored(*entries, game="bambuti", players=TWO))


def score(window):
    return window.page.table.score


def test_rows_a_play_and_a_late_wertungskarte_by_mouse(table):
    window = table()
    screen = window.page.view
    for card in [*LAYOUT["rows"]["Anna"], *LAYOUT["rows"]["Bernd"]]:
        click(screen.panel.editor.colours[card[0]])
        click(screen.panel.editor.values[card[1:]])
    click(screen.preview.enter)
    editor = screen.panel.editor
    for control in (editor.colours["d"], editor.values["9"], screen.view.rows.places["V"], screen.preview.enter):
        click(control)
    assert screen.view.rows.markers[3].points == -8
    click(editor.options.chips["late"])
    assert score(window).state.scoring_cards == {"Anna": 2, "Bernd": 1}
    assert window.page.table.notice.endswith(score(window).game.words.verdict(score(window).rows[-1]))
    assert (screen.view.banner.isVisible(), screen.view.banner.caption) == (True, "Wertungskarte!")


def test_a_play_by_keyboard_where_laid_masks_cannot_be_clicked(table):
    window = table(*ANNAS_TURN)
    press(window, "s")
    assert [value for value, chip in window.page.view.panel.editor.values.items() if not chip.isEnabled()] == [*"567"]
    press(window, "9\b8w\n")
    assert score(window).state.rows["Anna"][1] == "b8"


def test_the_pad_by_keyboard_where_enter_goes_to_what_is_missing(table):
    window = table()
    press(window, "p3+\n5\n0\n12\n7\n")
    assert window.page.view.view.marker_table.isVisible()
    press(window, "l")
    assert not score(window).finished
    press(window, "\n")
    assert (score(window).totals, score(window).finished) == ({"Anna": 20, "Bernd": 7}, True)


def test_the_pad_by_mouse(table):
    window = table({"type": "manual", "points": {"Anna": 1, "Bernd": 2}})
    screen = window.page.view
    anna, bernd = (markers.chips for markers in screen.panel.editor.markers)
    for control in (anna["8"], anna["3"], screen.preview.enter, bernd["0"], screen.preview.enter):
        click(control)
    assert score(window).totals == {"Anna": 12, "Bernd": 2}


def test_colours_are_named_tinted_and_remembered(table):
    def fill(dialog):
        save = next(button for button in dialog.findChildren(QPushButton) if button.text() == "Save")
        dialog.rows["a"].field.setText("blue")
        click(save)
        seen.append(dialog.error.text())
        dialog.rows["a"].field.setText("<b>Mud & clay")
        click(dialog.rows["b"].swatches["#80512c"])
        click(save)

    window, seen = table(LAYOUT), []
    answer(fill)
    press(window, "i")
    assert seen == ["Two colours are called “blue”."]
    for shown in (window, table()):
        chips = shown.page.view.panel.editor.colours
        assert (chips["a"].caption, chips["b"].caption, chips["b"].tint) == ("<b>Mud & clay", "Brown", "#80512c")


def test_a_wertungskarte_can_follow_the_last_play(qtbot, archive):
    night = first(sample("bambuti"), 1)
    for play in sample("bambuti").night.entries[1:]:
        night = night.with_entry(replace(play, scoring_card=False))
    window = open_table(qtbot, archive, night)
    press(window, "k")
    assert score(window).state.scorings == ("card", "final")
