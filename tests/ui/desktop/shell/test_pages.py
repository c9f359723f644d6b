import datetime

import pytest
from PySide6.QtCore import QDate, QEvent, QMimeData, QObject, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel, QLineEdit

from scorekeeper.games import GAMES
from tests.support import FOUR, NIGHTS, hand, sample, scored
from tests.ui.desktop.driving import answer, choose, click, key, open_table, open_window, press
from ui.desktop.home.start import StartPage
from ui.desktop.kit.appearance import fitting_factor
from ui.desktop.kit.fields import Details
from ui.desktop.shell.window import MainWindow
from ui.desktop.table.page import NightPage


def test_a_first_night_by_keyboard(archive, qtbot, store):
    window = open_window(qtbot, archive)
    press(window, "\nAnna\nBernd\nanna\n")
    assert window.page.missing.text() == "2 more players, please."
    press(window, "\b\b\b\bClara\nDora\n\n13t\n")
    night = store.nights.get(1).night
    assert (list(night.players), night.date, len(night.entries)) == (FOUR, datetime.date.today(), 1)


def test_known_players_seat_order_and_first_dealer(archive, qtbot, store):
    store.nights.begin(sample("topf-five"))
    window = open_window(qtbot, archive)
    click(window.page.games["doppelkopf"])
    page = window.page
    for name in ("Emil", "Dora", "Clara", "Anna"):
        click(page.known[name])
    page.shift("Anna", -1)
    page.deal_first("Dora")
    click(page.start)
    assert window.page.table.score.night.players == ("Dora", "Anna", "Clara", "Emil")
    assert len(store.players.all()) == 5


def test_an_adjourned_night_is_continued(archive, qtbot, store):
    store.nights.begin(sample("topf-four"))
    window = open_table(qtbot, archive, scored(hand("Anna", "Bernd"), date="2026-03-01"))
    choose(window.table_menu, "Adjourn")
    assert [tile.running for tile in window.page.nights] == [True, False]
    press(window, "\n")
    assert window.page.scope == 2
    window.go_home()
    assert open_window(qtbot, archive).page.scope == 2


def test_a_finished_night_is_left_behind_once_the_window_is_closed(archive, qtbot):
    window = open_table(qtbot, archive, sample("topf-four"))
    assert window.page.view.closing.podium.accessibleName().startswith("Anna wins, 1. Anna 60, 2. Clara 40")
    window.close()
    assert isinstance(open_window(qtbot, archive).page, StartPage)


def test_a_rematch_is_one_click(archive, qtbot):
    window = open_table(qtbot, archive, scored({"type": "end"}, pot=60))
    click(window.page.view.closing.rematch)
    night = window.page.table.score.night
    assert (window.page.scope, night.entries, night.rules.pot, list(night.players)) == (2, (), 60, FOUR)


def test_the_language_is_switched_and_remembered(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    press(window, "12t\n")
    window.switch_language("de")
    qtbot.waitUntil(lambda: window.menus.undo.text() == "Rückgängig: Spiel 1 eintragen")
    assert window.page.view.view.headline.text() == "Bernd gibt · Clara kommt raus"
    assert store.preferences.get("language") == "de"
    window.switch_language("en")


def test_a_dropped_night_file_opens(archive, qtbot):
    window = open_window(qtbot, archive)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(NIGHTS / "topf-four.json"))])
    window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    )
    qtbot.waitUntil(lambda: isinstance(window.page, NightPage))
    assert window.page.table.score.totals["Anna"] == 60


def test_the_demo_leaves_the_players_own_data_alone(archive, qtbot, store):
    window = open_window(qtbot, archive)
    window.context.demo_wanted.emit()
    demo = window.findChild(MainWindow)
    assert not demo.page.table.score.finished
    path = demo.context.archive.store.path
    demo.close()
    assert (path.exists(), store.nights.latest(1)) == (False, [])


def test_the_demo_says_what_it_is_and_offers_the_way_out(archive, qtbot):
    window = open_window(qtbot, archive)
    window.context.demo_wanted.emit()
    demo = window.findChild(MainWindow)
    demo.go_home()
    assert demo.windowTitle().startswith("Scorekeeper · Demo")
    leave = demo.menus.cornerWidget()
    assert leave.isVisible() and "nothing here is kept" in leave.text()
    leave.click()
    assert (demo.isVisible(), window.isVisible(), window.menus.cornerWidget()) == (False, True, None)


def test_an_opened_file_does_not_stay_hidden_behind_the_demo(archive, qtbot):
    window = open_window(qtbot, archive)
    window.context.demo_wanted.emit()
    window.open_files([NIGHTS / "topf-four.json"])
    qtbot.waitUntil(lambda: isinstance(window.page, NightPage))
    assert not any(demo.isVisible() for demo in window.findChildren(MainWindow))


@pytest.mark.parametrize(
    ("game", "rules", "words", "listed"),
    [
        ("doppelkopf", {"preset": "topf"}, "Schwarze Sau", True),
        ("doppelkopf", {"preset": "ddv"}, "Schwarze Sau", False),
        ("doppelkopf", {"preset": "topf"}, "Nachspiel", True),
        ("doppelkopf", {"preset": "ddv"}, "Nachspiel", False),
        ("doppelkopf", {"preset": "ddv"}, "without naming", True),
        ("doppelkopf", {"preset": "topf"}, "own", False),
        ("doppelkopf", {"own_solos": ["Asse"]}, "own solos", True),
        ("doppelkopf", {"own_extras": [{"word": "Schwein"}]}, "own Sonderpunkte", True),
        ("doppelkopf", {"preset": "ddv"}, "Starts a Bockrunde", False),
        ("doppelkopf", {"preset": "ddv", "bock_hands": 4}, "Starts a Bockrunde", True),
        ("domino", {"fives": True}, "Muggins", True),
        ("domino", {"fives": False}, "fives", False),
        ("domino", {"fives": False}, "Muggins", False),
    ],
)
def test_f1_lists_what_the_tables_rules_use(archive, qtbot, game, rules, words, listed):
    [(_title, keys)] = open_table(qtbot, archive, scored(game=game, **rules)).page.keys()
    assert any(f" {words}" in f" {meaning}" for _key, meaning in keys) == listed


def test_the_word_about_an_undo_goes_when_the_hand_is_entered_again(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    press(window, "13t\n")
    window.undo()
    assert window.toast.isVisible()
    press(window, "12t\n")
    assert not window.toast.isVisible()


def test_f1_shows_the_games_keys(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    shown = []
    answer(lambda dialog: (shown.extend(label.text() for label in dialog.findChildren(QLabel)), dialog.accept()))
    key(window, Qt.Key.Key_F1)
    assert "Q W E R T" in shown


def test_every_control_has_an_accessible_name(archive, qtbot, store):
    window = open_window(qtbot, archive)
    pages = [lambda: window.new_night(GAMES["doppelkopf"]), window.go_home]
    for name in ("topf-four", "bambuti", "domino-draw"):
        night_id = store.nights.begin(sample(name)).id
        pages.append(lambda night_id=night_id: (window.open_night(night_id), window.page.view.correct(1)))
    for show in pages:
        show()
        controls = [*window.page.findChildren(QAbstractButton), *window.page.findChildren(QLineEdit)]
        named = [(one, one.accessibleName() or one.text() or one.parent().accessibleName()) for one in controls]
        assert [one for one, name in named if one.isVisibleTo(window) and not name] == []


def test_a_new_title_gives_an_undated_night_no_date_and_a_new_year_moves_it(archive, qtbot, store):
    window = open_table(qtbot, archive, scored())
    answer(lambda dialog: (dialog.findChild(Details).title.setText("Linde"), press(dialog, "\n")))
    choose(window.table_menu, "Date and title")
    assert (store.nights.get(1).night.title, store.nights.get(1).night.date) == ("Linde", None)
    answer(lambda dialog: (dialog.findChild(Details).day.setDate(QDate(2019, 5, 3)), press(dialog, "\n")))
    choose(window.table_menu, "Date and title")
    assert [season.name for season in store.seasons.all()] == ["2019"]


def test_a_night_deleted_at_the_table_comes_back_from_the_start_page(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    choose(window.table_menu, "Delete night")
    assert window.page.nights == []
    window.undo()
    assert len(window.page.nights) == 1


def test_strong_scaling_on_a_small_screen_is_eased():
    assert fitting_factor(QSize(960, 540), 2) == 960 / 1300
    assert fitting_factor(QSize(1280, 672), 1.5) == fitting_factor(QSize(1024, 600), 1) == 1


def test_no_part_of_a_page_flashes_up_as_a_window_of_its_own(archive, qtbot, qapp, store):
    shown = []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(watched)
            return False

    watch = Watch()
    qapp.installEventFilter(watch)
    try:
        window = open_table(qtbot, archive, scored(hand("Anna", "Bernd")))
        for name in ("topf-four", "bambuti", "domino-draw"):
            window.open_night(store.nights.begin(sample(name)).id)
        for game in GAMES.values():
            window.new_night(game)
        window.go_home()
    finally:
        qapp.removeEventFilter(watch)
    assert shown == [window]


def test_a_new_season_is_not_completed_to_a_known_one(archive, qtbot, store):
    store.nights.begin(sample("topf-four"), "2025/26")
    window = open_window(qtbot, archive)
    click(window.page.games["doppelkopf"])
    page = window.page
    for name in FOUR:
        click(page.known[name])
    page.season.setFocus()
    page.season.lineEdit().selectAll()
    press(window, "2025")
    click(page.start)
    assert store.seasons.get(window.page.table.stored.season_id).name == "2025"


def test_the_start_page_keeps_the_focus_when_its_nights_change(archive, qtbot):
    window = open_table(qtbot, archive, scored())
    window.go_home()
    qtbot.waitUntil(window.page.nights[0].hasFocus)
    dialog = QDialog(window)
    with qtbot.waitActive(dialog):
        dialog.open()
    archive.add_paper_night(sample("topf-four"), None)
    assert window.focusWidget() is window.page.nights[0]
