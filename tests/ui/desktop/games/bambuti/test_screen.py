import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from scorekeeper.games.bambuti.entries import Layout, Pass
from tests.support import sample, scored
from tests.ui.desktop.driving import answer, click, key, open_table, press
from ui.desktop.games.bambuti.felt import PLACE_KEYS
from ui.desktop.games.bambuti.palette import Palette
from ui.desktop.kit.basics import Text

TWO = ["Anna", "Bernd"]
KEY_OF = {place: key.lower() for key, place in PLACE_KEYS.items()}
LAYOUT = {
    "type": "layout",
    "rows": {"Anna": ["a3", "b7", "c10", "b5", "e2"], "Bernd": ["a1", "c4", "b6", "e6", "d3"]},
}
ANNAS_TURN = [LAYOUT, {"type": "pass", "player": "Bernd"}]


@pytest.fixture
def table(qtbot, archive):
    return lambda *entries: open_table(qtbot, archive, scored(*entries, game="bambuti", players=TWO))


def typed(card):
    return "asdfg"["abcde".index(card[0])] + card[-1]


def said(window):
    return " ".join(filter(None, (text.text() for text in window.page.table.preview.findChildren(Text))))


def entries(window):
    return window.page.session.score.night.entries


def test_the_sample_game_by_keyboard(table):
    window = table()
    layout, *plays = sample("bambuti").night.entries
    press(window, "".join(typed(card) for name in TWO for card in layout.rows[name]) + "\n")
    for play in plays:
        place = KEY_OF[TWO.index(play.owner), play.slot]
        press(window, typed(play.card) + place + "k" * play.scoring_card + "\n")
    score = window.page.session.score
    assert score.night.entries == (layout, *plays)
    assert (score.totals, score.finished) == ({"Anna": 56, "Bernd": 11}, True)


def test_rows_and_a_play_by_mouse(table):
    window = table()
    screen = window.page.table
    view = screen.view
    for card in [*LAYOUT["rows"]["Anna"], *LAYOUT["rows"]["Bernd"]]:
        click(view.layout.picker.colours[card[0]])
        click(view.layout.picker.values[int(card[1:])])
    click(screen.preview.enter)
    picker = view.play.picker
    for control in (picker.colours["d"], picker.values[9], view.board.felt.places[1, 3], screen.preview.enter):
        click(control)
    assert window.page.session.score.state.rows["Bernd"][2] == "d9"
    assert view.board.felt.markers[3].points == -8


def test_a_mask_of_the_opening_rows_can_be_changed_and_taken_back(table):
    window = table()
    press(window, "a3s7a3")
    assert "laid before" in said(window)
    press(window, "d0s5g2a1d4s6g6f4")
    click(window.page.table.view.layout.back)
    press(window, "f3wf8\n")
    rows = {"Anna": ("a3", "d8", "c10", "b5", "e2"), "Bernd": tuple(LAYOUT["rows"]["Bernd"])}
    assert entries(window) == (Layout(rows=rows),)


def test_a_laid_mask_is_not_offered_and_refused_when_typed(table):
    window = table(*ANNAS_TURN)
    press(window, "s")
    offered = [value for value, chip in window.page.table.editor.picker.values.items() if chip.isEnabled()]
    assert offered == [1, 2, 3, 4, 8, 9, 10]
    press(window, "7w\n")
    assert "laid before" in said(window)
    assert len(entries(window)) == 2
    press(window, "8\n")
    assert (entries(window)[-1].card, entries(window)[-1].slot) == ("b8", 2)


def test_places_are_lit_and_a_forbidden_one_says_why(table):
    window = table(*ANNAS_TURN)
    press(window, "a2")
    spots = {place: button.spot for place, button in window.page.table.view.board.felt.places.items()}
    assert [place for place, spot in spots.items() if spot.light == "open"] == [(0, 1), (0, 4), (0, 5), (1, 1)]
    assert [spots[place].remark for place in ((0, 3), (0, 5), (1, 5))] == ["out of order", "Symmetry", "other colour"]
    press(window, "e\n")
    assert "centre outwards" in said(window)
    assert len(entries(window)) == 2
    press(window, "l\n")
    assert window.page.session.score.rows[-1].warnings == ("row_order",)


def test_symmetry_is_announced_before_and_after_enter(table):
    window = table(*ANNAS_TURN)
    board = window.page.table.view.board
    press(window, "a2t")
    assert "Symmetry: Anna +5, Bernd +4" in said(window)
    press(window, "\n")
    assert board.banner.isVisible()
    assert board.banner.caption == "Symmetry!"
    assert board.headline.text() == "Bernd lays a mask"
    assert "31 plays" in board.subline.text()
    assert board.outlook.points == {"Anna": 5, "Bernd": 4}


def test_a_level_opening_asks_who_starts(table):
    rows = {"Anna": ["a1", "a2", "a9", "a4", "a3"], "Bernd": ["b1", "b2", "b9", "b4", "b3"]}
    window = table({"type": "layout", "rows": rows})
    press(window, "d0v\n")
    assert "who starts" in said(window)
    press(window, "j\n")
    assert entries(window)[-1].player == "Bernd"


def test_a_pass(table):
    window = table(*ANNAS_TURN)
    press(window, "p\n\n")
    assert entries(window)[2:] == (Pass(player="Anna"),)


def test_a_correction_starts_from_the_entry(archive, qtbot):
    played = sample("bambuti").night.entries
    night = scored(game="bambuti", players=TWO)
    for entry in played[:20]:
        night = night.with_entry(entry)
    screen = open_table(qtbot, archive, night).page.table
    for index in (0, 12, 18):
        screen.correct(index)
        assert screen.editor.entry() == played[index]


def test_the_pad_by_keyboard(table):
    window = table()
    press(window, "p3+5\n")
    assert entries(window) == ()
    press(window, "0\n12\n7\n")
    assert window.page.table.view.board.marker_table.isVisible()
    press(window, "l")
    score = window.page.session.score
    assert (score.totals, score.finished) == ({"Anna": 20, "Bernd": 7}, True)


def test_the_pad_by_mouse_and_after_reopening(table):
    window = table({"type": "manual", "points": {"Anna": 1, "Bernd": 2}})
    screen = window.page.table
    anna, bernd = screen.view.pad.markers
    for control in (anna[8], anna[3], screen.preview.enter, bernd[0], screen.preview.enter):
        click(control)
    assert window.page.session.score.totals == {"Anna": 12, "Bernd": 2}


@pytest.mark.parametrize(("text", "words"), [("3+", "neither a number"), ("x", "neither a number"), ("41", "at most")])
def test_the_pad_refuses_bad_input_and_keeps_it(table, text, words):
    window = table()
    press(window, f"p{text}\n\t4\n")
    assert words in said(window)
    assert [field.text() for field in window.page.table.editor.fields] == [text, "4"]
    assert entries(window) == ()


def test_colours_are_named_tinted_and_remembered(archive, table):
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
    assert window.page.table.editor.picker.colours["a"].caption == "<b>Mud & clay"
    kept = Palette(archive)
    assert (kept.name("a"), kept.name("b"), kept.tint("b").name()) == ("<b>Mud & clay", "Brown", "#80512c")


def test_damaged_colours_fall_back(archive, store):
    store.preferences.set("bambuti.colours", ["nonsense"])
    assert Palette(archive).name("a") == "Red"


def test_escape_and_a_slip_to_the_pad_keep_the_masks_entered(table):
    window = table()
    press(window, "a3s7d0s5g2f")
    key(window, Qt.Key.Key_Escape)
    press(window, "pp" + "a1d4s6g6f3\n")
    assert entries(window) == scored(LAYOUT, game="bambuti", players=TWO).night.entries


def test_a_mask_laid_before_is_called_by_its_colour(table):
    window = table()
    press(window, "a3a3")
    assert "Red 3 has been laid before" in said(window)


def test_enter_stays_on_points_that_cannot_be_read(table):
    window = table()
    press(window, "p3+\n5\n2\n")
    assert entries(window)[0].points == {"Anna": 8, "Bernd": 2}


def test_the_next_game_starts_the_way_the_last_was_kept(table):
    press(table(), "p")
    window = table()
    assert window.page.table.editor is window.page.table.view.pad
    press(window, "p")
    screen = table().page.table
    assert screen.editor is screen.view.layout
