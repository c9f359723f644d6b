"""Coming, going, overruling and restarting, all through the window."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from scorekeeper.app.archive import Archive
from scorekeeper.i18n import set_language
from tests.support import FIVE, FOUR, first, hand, sample, scored
from tests.ui.desktop.driving import answer, choose, click, key, open_table, open_window, press
from tests.ui.desktop.games.doppelkopf.player import type_entry
from ui.desktop.kit import painting, theme

BOCK = hand("Anna", "Bernd", result="split")


def state(window):
    return window.page.table.score.state


def headline(window):
    return window.page.view.view.headline.text()


def bock_chip(window):
    rows = window.page.view.panel.editor.rows.values()
    return next((row.chips["triggers_bock"] for row in rows if "triggers_bock" in getattr(row, "chips", {})), None)


def test_a_fifth_joins_in_the_second_bock_hand(archive, qtbot):
    window = open_table(qtbot, archive, scored(BOCK))
    press(window, "12t\n")
    choose(window.table_menu, "Someone joins")
    press(window, "Emil")
    click(window.page.view.panel.editor.rows["player"].chips["Bernd"])
    press(window, "\n")
    assert headline(window) == "Clara deals and sits out · Dora leads"
    assert (len(state(window).bock), state(window).owed["Emil"]) == (3, 2)
    press(window, "15t\n")
    assert window.page.table.score.rows[-1].points == {"Anna": 2, "Emil": 2, "Bernd": -2, "Dora": -2}


def test_the_hand_that_empties_the_topf_is_120_each(archive, qtbot):
    window = open_table(qtbot, archive, scored(pot=1))
    press(window, "120\n")
    assert headline(window).startswith("Clara is vorgeführt")
    press(window, "at\n")
    assert window.page.table.score.rows[-1].points["Clara"] == 6


def test_everything_is_undone_after_a_bock_trigger(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    before = state(window)
    press(window, "120\n3at\n")
    assert window.menus.undo.text() == "Undo: Enter Hand 2"
    for _time in range(3):
        key(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert state(window) == before
    assert window.page.view.view.gauges[1].gauge.title == "no Bock"
    click(window.header.redo)
    assert len(state(window).bock) == 4


def test_the_program_restarts_at_each_change_of_phase(archive, qtbot, store):
    night = sample("topf-four")
    window, restarts = open_table(qtbot, archive, first(night, 0)), []
    for row in night.rows:
        type_entry(window, row.entry)
        if row.before.turn.phase != row.after.turn.phase:
            restarts.append(Archive(store.path))
            window = open_window(qtbot, restarts[-1])
            assert state(window) == row.after
            assert window.menus.undo.text() == f"Undo: Enter Hand {row.number}"
    assert len(restarts) == 5
    assert window.page.view.closing.isVisible()


def test_both_say_keine_90_and_nobody_wins(archive, qtbot):
    window = open_table(qtbot, archive, scored(preset="ddv"))
    press(window, "12txxXX")
    preview = window.page.view.preview
    assert preview.verdict.text() == "Nobody wins: +1 for Anna and Bernd"
    assert "Re said no 90, Kontra said no 90, and both missed it" in preview.arithmetic.text()


def test_renaming_in_mid_night(archive, qtbot):
    window = open_table(qtbot, archive, scored(BOCK))
    answer(lambda dialog: press(dialog, "<b>Ann</b>\n"))
    window.page.rename("Anna")
    press(window, "13t\n")
    assert state(window).totals == {"<b>Ann</b>": 1, "Bernd": -3, "Clara": 3, "Dora": -1}
    window.undo()
    window.undo()
    assert list(state(window).totals) == FOUR


def test_seven_long_names_are_whole_on_the_cards_and_distinct_on_the_sheet(archive, qtbot, monkeypatch):
    names = ["Maximiliane Wolkenstein-A", "Maximiliane Wolkenstein-B", "Wolfgangamadeusmozartmann"]
    names += [f"{start} Oberammergauer".ljust(25, "m") for start in ("Bernhard", "Cordula", "Dorothea", "Emmerich")]
    window = open_table(qtbot, archive, scored(hand(names[1], names[3]), players=names))
    fitted, fit = [], painting.fit
    monkeypatch.setattr(painting, "fit", lambda *asked: fitted.append((asked, fit(*asked))) or fitted[-1][1])
    window.grab()
    assert window.page.height() <= window.centralWidget().height() and window.page.width() <= 1366
    assert [asked[0] for asked, (_size, _flags, shown) in fitted if shown.split() != asked[0].split()] == []
    on_cards = [(asked, found) for asked, found in fitted if asked[0] in names]
    assert len(on_cards) == 7
    for (name, width, *_rest), (size, flags, _shown) in on_cards:
        assert size >= 10
        assert QFontMetrics(theme.font(size, True)).boundingRect(QRect(0, 0, width, 999), flags, name).width() <= width
    assert len({player.head for player in window.page.view.sheet.columns.players}) == 7


def test_a_penalty_goes_by_the_cards_numbers_and_enter_on_cancel_cancels(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=FIVE))
    choose(window.table_menu, "Penalty")
    press(window, "2")
    window.page.view.panel.cancel.setFocus()
    press(window, "\n")
    assert not window.page.table.score.rows
    choose(window.table_menu, "Penalty")
    press(window, "2\n")
    [entry] = window.page.table.score.night.entries
    assert (entry.points, entry.note) == ({"Bernd": -3, "Clara": 1, "Dora": 1, "Emil": 1}, "Penalty: Bernd")


def test_a_hand_about_to_be_booked_outlasts_a_penalty_and_is_booked_once(archive, qtbot, monkeypatch):
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 0)
    window = open_table(qtbot, archive, scored())
    press(window, "12t")
    choose(window.table_menu, "Penalty")
    press(window, "1\n\n\n")
    assert state(window).totals == {"Anna": -2, "Bernd": 2, "Clara": 0, "Dora": 0}


def test_with_three_left_a_typed_hand_makes_no_player_and_undo_works_in_the_name_field(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    choose(window.table_menu, "Someone leaves")
    press(window, "4\n13t\n")
    assert list(state(window).totals) == FOUR
    key(window, Qt.Key.Key_F4)
    for _time in range(2):
        key(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert list(state(window).present) == FOUR
    window.redo()
    key(window, Qt.Key.Key_F4)
    press(window, "Emil\n")
    assert state(window).turn.players == ("Bernd", "Clara", "Emil", "Anna")


def test_the_dealers_key_leaves_the_topf_alone(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    choose(window.table_menu, "Overrule")
    press(window, "3\n")
    assert (state(window).pot, state(window).turn.dealer) == (40, "Clara")


def test_the_tiles_open_their_own_adjustment(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    pot, bock = window.page.view.view.gauges
    click(pot)
    press(window, "25\n")
    click(bock)
    press(window, "a\n")
    assert (state(window).pot, len(state(window).bock)) == (25, 4)


def test_a_card_is_dragged_to_another_seat(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    cards, left = window.page.view.view.cards, Qt.MouseButton.LeftButton
    card = cards.card_of("Anna")
    goal = card.mapFrom(cards, cards.card_of("Clara").geometry().center())
    QTest.mousePress(card, left)
    QTest.mouseMove(card, goal)
    QTest.mouseRelease(card, left, pos=goal)
    assert [(one.face.name, one.face.key) for one in cards.cards][1:3] == [("Clara", "3"), ("Anna", "1")]
    press(window, "\n13t\n")
    assert (state(window).present, state(window).totals["Anna"]) == (("Bernd", "Clara", "Anna", "Dora"), 1)


def test_a_stand_in_comes_and_goes_by_keys(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    key(window, Qt.Key.Key_F8)
    press(window, "2Uwe\n")
    assert state(window).stand_ins == {"Bernd": "Uwe"}
    key(window, Qt.Key.Key_F8)
    press(window, "\n")
    assert state(window).stand_ins == {}


def test_a_double_click_on_the_last_hand_starts_no_rematch(archive, qtbot):
    window = open_table(qtbot, archive, first(sample("topf-four"), 26))
    press(window, "1t")
    enter = window.page.view.preview.enter
    QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=enter.mapTo(window, enter.rect().center()))
    assert (window.page.scope, state(window).finished) == (1, True)


def test_a_dragged_card_is_whole_and_the_sentence_follows_the_new_seats(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=[*FIVE, "Fritz"]))
    cards, left = window.page.view.view.cards, Qt.MouseButton.LeftButton
    card = cards.card_of("Bernd")
    goal = card.mapFrom(cards, cards.card_of("Emil").geometry().center())
    QTest.mousePress(card, left)
    QTest.mouseMove(card, goal)
    assert cards.findChild(QLabel).size() == card.size()
    QTest.mouseRelease(card, left, pos=goal)
    assert headline(window) == "Anna deals and sits out · Clara leads · Emil sits out"
    assert [one.face.name for one in cards.cards if one.face.resting] == ["Anna", "Emil"]


def test_one_who_sits_out_is_offered_as_a_stand_in(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=FIVE))
    key(window, Qt.Key.Key_F8)
    press(window, "2")
    click(window.page.view.panel.editor.rows["name"].chips["Anna"])
    press(window, "\n")
    assert state(window).stand_ins == {"Bernd": "Anna"}


@pytest.mark.parametrize(("most", "levels"), [(1, (1,) * 11), (2, (2, 2, 2, 2, 1, 1, 1)), (3, (3, 3, 3, 2))])
def test_one_more_bockrunde_overlaps_as_the_rules_say(archive, qtbot, most, levels):
    window = open_table(qtbot, archive, scored(BOCK, hand("Anna", "Bernd"), max_bock=most))
    click(window.page.view.view.gauges[1])
    press(window, "aa\n")
    assert state(window).bock_levels == levels


def test_a_table_that_calls_its_own_bock_does_so_with_the_hand(archive, qtbot):
    window = open_table(qtbot, archive, scored(preset="kneipe", bock_triggers=[], bock_per_trigger=True, max_bock=3))
    assert [tile.gauge.title for tile in window.page.view.view.gauges] == ["no Bock"]
    click(bock_chip(window))
    press(window, "12t.\n")
    assert state(window).bock_levels == (2, 2, 2, 2)


@pytest.mark.parametrize("preset", ["topf", "ddv", "kneipe"])
def test_any_other_table_sees_no_control_for_calling_bock(archive, qtbot, preset):
    window = open_table(qtbot, archive, scored(preset=preset))
    press(window, "12t")
    assert bock_chip(window) is None


def test_six_cards_name_the_solo_that_was_played(archive, qtbot):
    window = open_table(qtbot, archive, scored(players=[*FIVE, "Fritz"]))
    press(window, "2at\n")
    assert window.page.view.view.cards.card_of("Bernd").face.tags == (("Queens", True), ("Pflicht", False))


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize(
    ("entries", "rules"),
    [
        ([], {}),
        ([], {"preset": "kneipe", "bock_triggers": []}),
        ([{"type": "adjust", "pot": 0, "skip": ["kadamu"]}], {"pflichtsoli": 0}),
    ],
)
def test_no_word_is_cut_when_every_kind_of_solo_is_offered(archive, qtbot, monkeypatch, language, entries, rules):
    set_language(language)
    window = open_table(qtbot, archive, scored(*entries, **rules))
    press(window, "2")
    fitted, fit = [], painting.fit
    for _on_and_off in range(2):
        key(window, Qt.Key.Key_F6)
        qtbot.wait(20)
        with monkeypatch.context() as patch:
            patch.setattr(painting, "fit", lambda *asked: fitted.append((asked, fit(*asked))) or fitted[-1][1])
            window.page.view.panel.grab()
    assert "Ka-Da-Mu" in [asked[0] for asked, _found in fitted]
    assert [asked[0] for asked, (_size, _flags, shown) in fitted if shown.split() != asked[0].split()] == []


def test_the_last_hand_is_certain_once_time_is_up_though_the_topf_is_not_empty(archive, qtbot):
    up = {"type": "adjust", "hands_left": 0, "waive": FOUR[1:], "skip": ["kadamu", "schwarze_sau"]}
    window = open_table(qtbot, archive, scored(up, pflichtsoli=1))
    assert window.page.view.view.subline.text().startswith("Hand 1 · the last")
