import datetime
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QDate, Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMenu, QPushButton

from scorekeeper.app.kasse import cancel, night_account
from scorekeeper.app.reports import PreparedReport, load_report, save_settings
from scorekeeper.app.seasons import close_season
from scorekeeper.demo import generate_season
from scorekeeper.records import ARCHIVE
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from tests.scorekeeper.season.helpers import paper
from tests.ui.desktop.driving import answer
from ui.desktop.kit.figures import FiguresView
from ui.desktop.paper.certificate import Certificates
from ui.desktop.season.page import CHAMPIONS, MONEY, NIGHTS, PLAYERS, STANDINGS, STATISTICS, SeasonPage


@pytest.fixture
def page(qtbot, context):
    made = SeasonPage(context)
    qtbot.addWidget(made)
    context.changed.connect(made.refresh)
    made.refresh()
    made.resize(1366, 630)
    made.show()
    return made


@pytest.fixture
def two_nights(store, page):
    store.nights.begin(paper({"Anna": 10, "Jörg": -10}, date="2026-01-09"))
    store.nights.begin(paper({"Anna": -4, "Joerg": 4}, date="2026-01-16"))
    page.refresh()


def confirm(opener, fill):
    """Open a dialog, fill it in and press its main button. Gives the refusal it shows, if any."""
    shown = []

    def act():
        dialog = QApplication.activeModalWidget()
        try:
            fill(dialog)
            next(one for one in dialog.findChildren(QPushButton) if one.property("role") == "primary").click()
            shown.append(dialog.error.text())
        finally:
            if dialog.isVisible():
                dialog.reject()

    QTimer.singleShot(0, act)
    opener.click()
    return shown[0]


def choose(page, tab, row):
    page.tabs.setCurrentIndex(tab)
    page.view.figures.selectRow(row)
    return page.view


def test_every_tab_opens_on_an_empty_database(page):
    for tab in range(page.tabs.count()):
        page.tabs.setCurrentIndex(tab)
        assert page.view is not page.loader
    assert not page.print.isEnabled()
    assert not page.export.isEnabled()


def test_every_game_shows_its_own_standings_and_statistics(archive, store, page):
    store.nights.add_all([list(generate_season(8))], "Winter")
    page.refresh()
    rankings = load_report(archive, page.season_id).rankings
    assert len(rankings) == 4
    for ranking in rankings:
        page.tabs.setCurrentIndex(STANDINGS)
        page.games[ranking.key].click()
        assert {row[1]: int(row[2].replace("−", "-")) for row in page.view.figures.texts()} == ranking.totals
        assert {name: values[-1] for name, values in page.view.chart.series.items()} == ranking.totals
        page.tabs.setCurrentIndex(STATISTICS)
        assert len(page.view.findChildren(FiguresView)) == len(ranking.statistics.tables) + 1


def test_names_stay_as_typed(store, page):
    names = ["=1+1", "#N/A", "<b>Jörg</b>", "O'Neil & Co"]
    store.nights.begin(paper({name: -at for at, name in enumerate(names)}))
    page.refresh()
    assert [row[1] for row in page.view.figures.texts()] == names


def test_a_header_click_sorts_and_keeps_the_absent_last(page, two_nights):
    page.tabs.setCurrentIndex(STATISTICS)
    nights = next(one for one in page.view.findChildren(FiguresView) if one.accessibleName() == "Points of 2 nights")
    for column, expected in ((1, ["10", "−4"]), (1, ["−4", "10"]), (3, ["−10", ""]), (3, ["−10", ""])):
        nights.horizontalHeader().sectionClicked.emit(column)
        assert [row[column] for row in nights.texts()] == expected


def test_open_and_leave_out(qtbot, context, page, two_nights):
    nights = choose(page, NIGHTS, 0)
    with qtbot.waitSignal(context.night_wanted) as wanted:
        nights.open.click()
    assert wanted.args == [2]
    nights.leave_out.click()
    assert page.ranking.totals == {"Anna": 10, "Jörg": -10}
    assert "left out" in nights.figures.texts()[0][-1]
    nights.leave_out.click()
    assert page.ranking.totals["Anna"] == 6


def test_even_the_last_night_deleted_can_be_restored(page, two_nights):
    nights = choose(page, NIGHTS, 0)
    nights.figures.selectAll()
    nights.delete.click()
    assert page.ranking is None
    nights.show_deleted.click()
    nights.figures.selectAll()
    nights.delete.click()
    assert page.ranking.totals["Anna"] == 6
    assert len(nights.figures.texts()) == 2


def test_moving_a_night_starts_a_season(page, two_nights):
    nights = choose(page, NIGHTS, 1)
    assert confirm(nights.move_to, lambda dialog: None) == "A name is empty."
    assert not confirm(nights.move_to, lambda dialog: dialog.findChild(QComboBox).setEditText("Cup"))
    assert [page.seasons.itemText(at) for at in range(3)] == ["2026", "Cup", "All time"]
    assert page.ranking.totals["Anna"] == -4
    page.seasons.activated.emit(2)
    assert page.ranking.totals["Anna"] == 6


def test_merging_suggests_the_other_spelling_and_can_be_undone(store, page, two_nights):
    players = choose(page, PLAYERS, 0)
    assert "same night" in confirm(players.merge, lambda dialog: None)
    players.figures.selectRow(1)
    assert not confirm(players.merge, lambda dialog: None)
    assert page.ranking.totals == {"Anna": 6, "Jörg": -6}
    store.steps.undo(ARCHIVE)
    page.refresh()
    assert page.ranking.totals["Joerg"] == 4


def test_rename_guest_and_retire(page, two_nights):
    players = choose(page, PLAYERS, 0)
    assert not confirm(players.rename, lambda dialog: dialog.findChild(QLineEdit).setText("Hanna"))
    players.guest.click()
    players.retire.click()
    assert players.figures.texts()[-1][:2] == ["Hanna", "guest, retired"]
    assert page.ranking.ranks == {"Joerg": 1, "Jörg": 2}


def test_all_time_money_follows_each_season(archive, store, page):
    paid = store.nights.begin(paper({"Anna": 10, "Jörg": -10}, date="2025-01-09"), "2025")
    store.nights.begin(paper({"Anna": -4, "Jörg": 4}, date="2026-01-16"), "2026")
    page.show_season(None)
    assert not page.tabs.isTabVisible(MONEY)
    save_settings(archive, paid.season_id, Settings(money=MoneySettings(mode="settle", cents=10)))
    page.refresh()
    assert page.tabs.isTabVisible(MONEY)
    page.tabs.setCurrentIndex(MONEY)
    assert ["Anna", "€1.00", "€1.00"] in [
        row for figures in page.view.findChildren(FiguresView) for row in figures.texts()
    ]


def test_name_ranking_and_money_are_set_in_one_dialog(archive, context, page, two_nights):
    night = archive.night(page.report.nights[0].id)
    assert night_account(archive, night).sentences == ()

    def fill(dialog):
        dialog.name.setText("Winter")
        dialog.rules["doppelkopf"].method.setCurrentIndex(3)
        dialog.rules["doppelkopf"].place_points.setText("3 1")
        dialog.money.mode.button(1).click()
        dialog.money.capped.click()
        dialog.money.cap.setText("0.29")

    assert not confirm(page.settings, fill)
    assert page.seasons.currentText() == "Winter"
    assert page.view.figures.texts()[0][:3] == ["1", "Anna", "4"]
    assert night_account(archive, night).sentences == ("Jörg pays Anna €0.29.",)
    page.tabs.setCurrentIndex(MONEY)
    assert ["Anna", "€0.09", "€0.09"] in [
        row for figures in page.view.findChildren(FiguresView) for row in figures.texts()
    ]


def test_all_time_has_a_ranking_of_its_own(archive, page, two_nights):
    page.show_season(None)
    assert not confirm(page.settings, lambda dialog: dialog.rules["doppelkopf"].method.setCurrentIndex(1))
    assert page.ranking.ranks["Joerg"] == 1
    assert load_report(archive, 1).ranking().ranks["Anna"] == 1


def test_a_paper_night_is_typed_with_enter_between_the_totals(qtbot, page, two_nights):
    def fill(dialog):
        dialog.date.setDate(QDate(2019, 5, 3))
        for text in ("", "12", "", "-5", "Oma", "-7", ""):
            qtbot.keyClicks(dialog.focusWidget(), text)
            qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        assert dialog.focusWidget() is dialog.save

    page.tabs.setCurrentIndex(NIGHTS)
    assert not confirm(page.nights.paper, fill)
    assert page.seasons.currentText() == "2019"
    assert page.ranking.totals == {"Anna": 12, "Jörg": -5, "Oma": -7}
    assert page.report.nights[0].date == datetime.date(2019, 5, 3)


def test_a_large_season_is_counted_aside_and_can_be_cancelled(qtbot, monkeypatch, page, two_nights):
    monkeypatch.setattr("ui.desktop.season.loader.AT_ONCE_NIGHTS", -1)
    page.refresh()
    assert page.view is page.loader
    page.loader.cancel.click()
    qtbot.wait(60)
    assert page.report is None
    page.loader.again.click()
    qtbot.waitUntil(lambda: page.report is not None)
    assert page.view.figures.texts()[0][1] == "Anna"
    page.tabs.setCurrentIndex(STATISTICS)
    assert page.view is page.loader
    qtbot.waitUntil(lambda: page.view is not page.loader)
    assert page.view.findChildren(FiguresView)


def test_only_changed_nights_are_counted_again(archive, store, page, two_nights):
    store.players.rename("Joerg", "Georg")
    prepared = PreparedReport(archive, page.season_id)
    assert [one.id for one in prepared.uncounted] == [2]
    assert prepared().ranking().totals == {"Anna": 6, "Georg": 4, "Jörg": -10}


def test_what_a_group_does_not_use_is_out_of_sight(store, page, two_nights):
    assert [tab for tab in range(page.tabs.count()) if not page.tabs.isTabVisible(tab)] == [MONEY, CHAMPIONS]
    assert not page.games
    page.tabs.setCurrentIndex(NIGHTS)
    assert not {"Game", "Season"} & set(page.nights.figures.table.header)
    assert page.nights.show_deleted.isHidden()
    store.nights.begin(paper({"Oma": 77, "Opa": 3}, game="domino", date="2026-02-01"))
    page.show_season(None)
    assert {"Game", "Season"} <= set(page.nights.figures.table.header)
    page.tabs.setCurrentIndex(STANDINGS)
    assert list(page.games) == ["doppelkopf", "domino"]
    QApplication.processEvents()
    page.tabs.setFocus()
    page.focusNextChild()
    assert page.focusWidget() is page.games["doppelkopf"]


def test_a_kasse_is_begun_from_the_menu_and_its_tab_goes_with_it(archive, page, two_nights):
    def fill(dialog):
        dialog.amount.set_cents(2000)
        next(one for one in dialog.findChildren(QPushButton) if one.isDefault()).click()

    answer(fill)
    page.season_menu.kasse.trigger()
    assert (page.report.ledger.cash, page.tabs.isTabVisible(MONEY)) == (2000, True)
    assert not page.season_menu.kasse.isVisible()
    page.tabs.setCurrentIndex(MONEY)
    cancel(archive, 1, [line.booking for line in page.report.ledger.lines])
    assert (page.tabs.currentIndex(), page.tabs.isTabVisible(MONEY)) == (STANDINGS, False)


def test_tab_goes_from_the_tabs_into_what_they_show(page, two_nights):
    for tab, expected in ((PLAYERS, "Players"), (NIGHTS, "Nights")):
        page.tabs.setCurrentIndex(tab)
        QApplication.processEvents()
        page.tabs.setFocus()
        page.focusNextChild()
        assert (page.focusWidget().accessibleName() or page.focusWidget().text()) == expected


def test_the_game_on_show_is_copied(store, page, two_nights):
    store.nights.begin(paper({"Oma": 77, "Opa": 3}, game="domino", date="2026-02-01"))
    page.refresh()
    page.games["domino"].click()
    page.copy.findChild(QMenu).actions()[1].trigger()
    assert "Oma" in QApplication.clipboard().text()
    assert "Anna" not in QApplication.clipboard().text()


def test_the_page_opens_on_the_game_played_last(store, page):
    for date, game in (("2026-01-09", "doppelkopf"), ("2026-01-16", "doppelkopf"), ("2026-01-23", "bambuti")):
        store.nights.begin(paper({"Anna": 10, "Bernd": 4}, date=date, game=game))
    page.refresh()
    assert page.ranking.key == "bambuti"


def test_a_closed_dialog_stays_out_of_the_tab_order(two_nights, page, qtlog):
    page.tabs.setCurrentIndex(NIGHTS)
    page.nights.figures.selectRow(0)
    confirm(page.nights.move_to, lambda dialog: dialog.findChild(QComboBox).setEditText("Old"))
    assert len(page.report.nights) == 1
    assert [record.message for record in qtlog.records if "setTabOrder" in record.message] == []


def test_a_stored_double_is_offered_for_merging(store, page, two_nights):
    assert not choose(page, PLAYERS, 0).merge_double.isVisible()
    store.database.rows("UPDATE players SET name = 'jörg ' WHERE name = 'Joerg'")
    page.refresh()
    assert page.view.merge_double.isVisible()
    page.view.merge_double.click()
    assert ({player.name for player in store.players.all()}, page.view.merge_double.isVisible()) == (
        {"Anna", "Jörg"},
        False,
    )


def test_a_season_is_closed_with_a_certificate_and_reopened(archive, page, two_nights, monkeypatch):
    printed = []
    monkeypatch.setattr("ui.desktop.paper.preview.PrintPreview.run", lambda preview: None)
    monkeypatch.setattr(
        "ui.desktop.paper.actions.Certificates", lambda some: printed.extend(some) or Certificates(some)
    )
    menu = page.season_menu
    assert not page.tabs.isTabVisible(CHAMPIONS)
    assert not confirm(SimpleNamespace(click=menu.finish.trigger), lambda dialog: None)
    assert [(one.name, one.details[0]) for one in printed] == [("Anna", "Points: 6")]
    page.tabs.setCurrentIndex(CHAMPIONS)
    assert page.view.findChildren(FiguresView)[0].texts() == [["2026", "Anna", "Points: 6", "Joerg"]]
    menu.reopen.trigger()
    assert not page.tabs.isTabVisible(CHAMPIONS)
    assert page.tabs.currentIndex() != CHAMPIONS


def test_points_are_given_and_a_season_is_begun(page, two_nights):
    points, begin = (SimpleNamespace(click=one.trigger) for one in (page.season_menu.points, page.season_menu.begin))
    assert "other than 0" in confirm(points, lambda dialog: None)
    assert not confirm(points, lambda dialog: dialog.points.setValue(-3))
    assert page.ranking.totals["Anna"] == 3
    assert not confirm(begin, lambda dialog: dialog.findChild(QLineEdit).setText("Winter"))
    assert (page.seasons.currentText(), page.report.nights) == ("Winter", ())


def test_only_nights_of_one_day_offer_to_change_places(store, page, two_nights):
    assert not choose(page, NIGHTS, 0).down.isVisible()
    store.nights.begin(paper({"Anna": 1, "Emil": -1}, date="2026-01-16"))
    page.refresh()
    choose(page, NIGHTS, 0).down.click()
    assert [night.id for night in page.report.nights] == [1, 3, 2]


def test_the_chart_shows_everyone_and_the_table_grows_with_the_window(store, page):
    store.nights.begin(paper({f"Player {at}": at for at in range(12)}))
    page.refresh()
    QApplication.processEvents()
    assert len(page.view.chart.series) == 12
    small = page.view.figures.rowHeight(0)
    page.resize(1920, 1000)
    QApplication.processEvents()
    assert page.view.figures.rowHeight(0) > small * 1.3


def test_tabs_that_come_later_push_no_other_out_of_sight(archive, page, two_nights):
    def in_sight():
        QApplication.processEvents()
        tabs = page.tabs
        return [at for at in range(tabs.count()) if tabs.isTabVisible(at) and tabs.rect().contains(tabs.tabRect(at))]

    assert in_sight() == [STANDINGS, STATISTICS, NIGHTS, PLAYERS]
    save_settings(archive, 1, Settings(money=MoneySettings(mode="minus")))
    assert in_sight() == [STANDINGS, STATISTICS, MONEY, NIGHTS, PLAYERS]
    close_season(archive, 1, datetime.date(2026, 2, 1))
    assert in_sight() == [STANDINGS, STATISTICS, MONEY, NIGHTS, PLAYERS, CHAMPIONS]
    archive.undo(ARCHIVE)
    archive.undo(ARCHIVE)
    assert in_sight() == [STANDINGS, STATISTICS, NIGHTS, PLAYERS]
    assert page.tabs.width() == page.tabs.sizeHint().width()
