"""The window books what the table meant, and its controls stay where they are."""

from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.support import FIVE, FOUR, hand, scored
from tests.tournaments import desk_of
from tests.ui.desktop.driving import answer, choose, click, key, open_table, open_window, press

LEAVES = {"type": "leave", "player": "Emil"}


def test_solo_buttons_keep_their_place(archive, qtbot):
    window = open_table(qtbot, archive, scored(hand("Anna", solo="damen")))
    solos = window.page.view.panel.editor.rows["solo"]
    press(window, "2")
    before = {solo: chip.geometry() for solo, chip in solos.chips.items()}
    press(window, "21")
    assert {solo: chip.geometry() for solo, chip in solos.chips.items()} == before
    assert [solo for solo, chip in solos.chips.items() if not chip.isEnabled()] == ["damen"]


def test_two_clicks_on_the_way_to_the_pad_end_nothing(archive, qtbot):
    window = open_table(qtbot, archive, scored(game="bambuti", players=FOUR[:2]))
    chip = window.page.view.panel.editor.options.chips["pad"]
    spot = chip.mapTo(window, chip.rect().center())
    for _click in range(2):
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
        qtbot.wait(10)
    assert (window.page.table.draft.title(), window.page.table.score.rows) == ("Write down a scoring", ())


def test_undoing_the_last_hand_keeps_the_half_entered_next_one(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    press(window, "12t\n34x")
    for _undo in range(2):
        key(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    press(window, "12r\n")
    table = window.page.table
    assert ([entry.result for entry in table.score.night.entries], table.draft.re) == (["re_90"], ("Clara", "Dora"))


def test_the_line_for_a_leaver_is_shown_before_the_closing_page(archive, qtbot, monkeypatch):
    seconds = [0]
    monkeypatch.setattr("ui.desktop.table.screen.time", SimpleNamespace(monotonic=lambda: sum(seconds)))
    played = hand("Emil", "Bernd"), LEAVES, hand("Anna", "Bernd", value=6)
    window = open_table(qtbot, archive, scored(*played, players=FIVE, preset="kneipe", writing="minus"))
    screen = window.page.view
    # The backup is slow.
    screen.night_finished.connect(lambda: seconds.append(5))
    screen.open(dict(screen.table.offers())["End the night"])
    press(window, "\n\n")
    assert (screen.closing, screen.preview.verdict.text()) == (None, "Emil −3")
    seconds.append(1)
    press(window, "\n")
    assert (screen.closing.isVisible(), screen.table.score.totals["Emil"]) == (True, -3)


def test_a_wrong_player_is_replaced_by_the_name_as_typed(archive, qtbot):
    archive.begin_night(scored(players=["Jana", *FOUR[:3]]))
    window = open_table(qtbot, archive, scored(hand("Anna", "Bernd")))

    def type_name(dialog):
        QTest.keyClicks(dialog.right, "Jan")
        QTest.keyClick(dialog.right, Qt.Key.Key_Return)
        assert not dialog.isVisible()

    answer(type_name)
    window.page.put_right("Bernd")
    assert [card.face.name for card in window.page.view.view.cards.cards] == ["Anna", "Jan", "Clara", "Dora"]


def test_a_wrong_player_is_removed_after_a_look_at_what_changes(archive, qtbot):
    window = open_table(qtbot, archive, scored(LEAVES, hand("Anna", "Bernd"), players=FIVE))

    def remove(dialog):
        dialog.accepted.connect(lambda: answer(lambda review: click(review.confirm)))
        click(dialog.remove)

    answer(remove)
    window.page.put_right("Emil")
    assert list(window.page.table.score.totals) == FOUR


def test_one_click_passes_a_half_entered_hand_to_the_player_whom_the_desk_has_put_right(archive, qtbot):
    desk = desk_of(archive, FOUR)
    desk.people.sign_up(["Emil"], here=False)
    desk.rounds.draw()
    desk.rounds.begin()
    wrong, partner, *_others = desk.rounds.seating(1)[0]
    archive.remember("open_night", desk.night_id(1, 1))
    window = open_window(qtbot, archive)
    press(window, "12t")
    editor = window.page.view.panel.editor
    place = editor.mapTo(window, editor.rect().center())
    desk.people.mistook(wrong, "Emil")
    offer = window.page.view.preview.successors
    qtbot.waitUntil(offer.isVisible)
    assert offer.caption.split() == f"Enter for Emil instead of {wrong}".split()
    assert editor.mapTo(window, editor.rect().center()) == place
    qtbot.waitUntil(lambda: offer.width() >= offer.sizeHint().width())
    click(offer)
    assert set(window.page.table.preview().row.winners) == {"Emil", partner}


def test_what_ends_at_a_tournaments_table_is_its_round(archive, qtbot):
    desk = desk_of(archive, FOUR)
    desk.rounds.draw()
    desk.rounds.begin()
    archive.remember("open_night", desk.night_id(1, 1))
    window = open_window(qtbot, archive)
    window.page.add_table_items(menu := QMenu(window))
    choose(menu, "End the round")
    screen = window.page.view
    said = [screen.panel.heading, screen.preview.verdict, screen.preview.effects]
    said = " ".join([*(one.text() for one in said), screen.table.groups["remark"].hint])
    assert ("round" in said, "night" in said, "Adjourn" in said) == (True, False, False)
