import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from scorekeeper.app.reports import save_settings
from scorekeeper.demo import generate_season
from scorekeeper.records import ARCHIVE
from scorekeeper.report.player import review_report
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from tests.scorekeeper.season.helpers import load_careers, paper
from ui.desktop.paper import actions
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.season.page import PLAYERS, SeasonPage
from ui.desktop.season.player.course_chart import CourseChart
from ui.desktop.season.player.page import ACCOUNT, LUCK, OVERVIEW, PlayerPage, Visit
from ui.desktop.season.player.widgets import Tile
from ui.desktop.shell.window import MainWindow

ODD = "<b>Jörg</b> & Co"


@pytest.fixture
def window(qtbot, archive):
    for day, points in ((9, 10), (16, -4), (23, 3)):
        archive.begin_night(paper({ODD: points, "Bernd": -points}, date=f"2026-01-{day:02}"))
    made = MainWindow(archive)
    qtbot.addWidget(made)
    made.show()
    made.show_season()
    QApplication.processEvents()
    return made


def click(qtbot, view, row, column, beside=False):
    box = view.visualRect(view.model().index(row, column))
    at = QPoint(box.right() - 3 if beside else box.left() + 12, box.center().y())
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)


def tile(page, label):
    return next(one for one in page.view.findChildren(Tile) if one.fact.label == label)


def test_from_a_name_to_a_figure_to_its_night_and_back(qtbot, window):
    click(qtbot, window.page.view.figures, 0, 1)
    assert (window.page.title(), tile(window.page, "Points").fact.value) == (ODD, "9")
    listed = []

    def choose():
        dialog = QApplication.activeModalWidget()
        listed.extend(row[0] for row in dialog.rows.texts())
        click(qtbot, dialog.rows, 0, 0)
        if dialog.isVisible():
            dialog.reject()

    QTimer.singleShot(0, choose)
    tile(window.page, "Nights won").click()
    assert (listed, window.page.scope) == (["2026-01-23", "2026-01-09"], 3)
    window.go_back()
    assert window.page.title() == ODD
    window.go_back()
    assert isinstance(window.page, SeasonPage)
    assert window.page.report.name == "2026"


def test_the_course_opens_a_night_but_not_for_the_rest_of_a_double_click(qtbot, window):
    window.page.open_player("Bernd")
    QApplication.processEvents()
    chart, left = window.page.view.findChild(CourseChart), Qt.MouseButton.LeftButton
    end = QPoint(chart.width() - 10, 40)
    qtbot.mouseDClick(chart, left, pos=end)
    qtbot.mouseRelease(chart, left, pos=end)
    assert (window.page.title(), chart.totals) == ("Bernd", [0, -10, -6, -9])
    qtbot.mouseClick(chart, left, pos=end)
    assert window.page.scope == 3


def test_in_the_players_list_a_click_beside_a_name_only_chooses_it(qtbot, window):
    window.page.tabs.setCurrentIndex(PLAYERS)
    QApplication.processEvents()
    figures = window.page.view.figures
    at = [row[0] for row in figures.texts()].index("Bernd")
    click(qtbot, figures, at, 0, beside=True)
    assert (window.page.title(), figures.chosen_rows()) == ("Season", [at])
    click(qtbot, figures, at, 0)
    assert window.page.title() == "Bernd"
    window.go_back()
    assert window.page.view is window.page.players


def test_the_page_follows_money_renaming_and_deleting(archive, window):
    window.page.open_player("Bernd")
    page = window.page
    assert not page.tabs.isTabVisible(ACCOUNT)
    save_settings(archive, 1, Settings(money=MoneySettings(mode="minus", cents=10)))
    assert tile(page, "Kasse").fact.value == "−€1.30"
    tile(page, "Kasse").click()
    assert page.tabs.currentIndex() == ACCOUNT
    archive.undo(ARCHIVE)
    archive.rename_player("Bernd", "Bernhard")
    assert (page.title(), page.tabs.currentIndex()) == ("Bernhard", OVERVIEW)
    archive.delete_nights([1, 2, 3])
    assert (page.profile, page.review.isEnabled()) == (None, False)


def test_every_tab_of_every_game_is_drawn_without_scrolling(qtbot, archive, store, window):
    store.nights.add_all([list(generate_season(8))], "Winter")
    window.resize(1366, 700)
    careers = load_careers(archive)
    for ranking in careers.reports[None].rankings:
        name = ranking.names[0]
        page = PlayerPage(window.context, Visit(store.players.id_of(name), None, ranking.key))
        window.context.page_wanted.emit(lambda page=page: page)
        for tab in range(ACCOUNT):
            page.tabs.setCurrentIndex(tab)
            QApplication.processEvents()
            page.grab()
            assert page.height() <= page.parentWidget().height()
        assert page.visit.tab == LUCK
        assert {row.rival.name for row in page.view.rows} <= set(ranking.names)
        assert len(ReportPrintout(review_report(page.profile)).pages) == 1


def test_the_review_is_copied_and_saved_as_a_picture(archive, window, tmp_path, monkeypatch):
    archive.begin_night(paper({ODD: 1, "Bernd": -1}, date="2026-02-01"))
    window.page.open_player(ODD)
    monkeypatch.setattr(actions, "choose_to_save", lambda *_arguments: tmp_path / "review.png")
    for action in window.page.share.menu().actions():
        action.trigger()
    saved = QImage(str(tmp_path / "review.png"))
    assert saved.width() == 1200
    assert saved == QApplication.clipboard().image()
