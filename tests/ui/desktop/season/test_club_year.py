"""What a treasurer does over a year, in the whole window."""

import datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractSlider, QApplication, QLabel, QMenu

from scorekeeper.app.rate_trial import Trial
from scorekeeper.app.reports import load_ledger, load_settings
from scorekeeper.app.seasons import begin_season, close_season
from tests.scorekeeper.app.treasurer import note, set_rate
from tests.scorekeeper.season.helpers import paper
from ui.desktop.kit.basics import Text
from ui.desktop.season.booking_dialog import BookingDialog
from ui.desktop.season.cards import CardLink
from ui.desktop.season.money_card import MoneyCard
from ui.desktop.season.page import CHAMPIONS, MONEY, NIGHTS, STANDINGS, STATISTICS
from ui.desktop.shell.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot, archive):
    archive.begin_night(paper({"Anna": 9, "Bernd": 2, "Clara": 2, "Dora": -13}, date="2026-01-09"))
    made = MainWindow(archive)
    qtbot.addWidget(made)
    made.resize(1366, 700)
    made.show()
    made.show_season()
    return made


def turn(window, tab):
    window.page.tabs.setCurrentIndex(tab)
    QApplication.processEvents()
    return window.page.view


@pytest.mark.parametrize("tab", [STANDINGS, STATISTICS, CHAMPIONS])
def test_a_card_leads_to_its_player(qtbot, archive, window, tab):
    close_season(archive, 1, datetime.date(2026, 12, 1))
    link = turn(window, tab).findChildren(CardLink)[0]
    assert link.size() == link.parent().size()
    qtbot.mouseClick(link, LEFT)
    assert window.page.title() == "Anna"


def test_a_shared_place_asks_whose_page(window):
    link = turn(window, STANDINGS).findChildren(CardLink)[1]
    link.click()
    menu = link.parent().findChild(QMenu)
    assert menu.isVisible()
    menu.close()
    menu.actions()[1].trigger()
    assert window.page.title() == "Clara"


def test_the_way_back_from_a_night_ends_on_its_row(window):
    nights = turn(window, NIGHTS)
    nights.figures.selectRow(0)
    nights.open.click()
    window.go_back()
    assert (window.page.tabs.currentIndex(), window.page.nights.chosen_ids()) == (NIGHTS, [1])


def test_many_debts_scroll_by_themselves_and_stay_where_one_was_paid(qtbot, archive, window):
    for at in range(10):
        archive.begin_night(paper({f"Player {at}": 1, f"Guest {at}": -1}, date="2026-01-16"))
    set_rate(archive, 1, mode="minus", dues=200)
    view = turn(window, MONEY)
    QApplication.processEvents()
    assert view.everyone.mapTo(window, view.everyone.rect().bottomLeft()).y() < window.height()
    bar = view.owed.verticalScrollBar()
    bar.triggerAction(QAbstractSlider.SliderAction.SliderPageStepAdd)
    scrolled = bar.value()
    assert scrolled
    view.paid[10].setFocus()
    view.paid[10].click()
    qtbot.waitUntil(lambda: window.page.view.owed.verticalScrollBar().value() == scrolled)
    assert window.focusWidget() is window.page.tabs


def test_a_box_below_zero_says_so(archive, window):
    note(archive, 1, "spending", 500)
    assert "More went out than came in" in [one.accessibleName() for one in turn(window, MONEY).findChildren(Text)]


def test_an_opening_balance_is_of_the_first_day_and_its_dialog_has_room(qtbot, archive, window):
    dialog = BookingDialog(window, archive, 1, load_ledger(archive, 1), "opening")
    dialog.show()
    assert dialog.day.day() == datetime.date(2026, 1, 9)
    assert dialog.height() >= dialog.layout().totalHeightForWidth(dialog.width())


def test_a_rate_that_is_clicked_is_typed_over(qtbot, archive, window):
    set_rate(archive, 1, mode="minus", dues=200)
    card = MoneyCard(load_settings(archive, 1).money, Trial(archive, 1))
    qtbot.addWidget(card)
    with qtbot.waitActive(card):
        card.show()
        card.activateWindow()
    for field, typed in ((card.cents, "10"), (card.dues, "3")):
        qtbot.mouseClick(field, LEFT, pos=QPoint(field.width() - 5, 5))
        qtbot.keyClicks(field, typed)
    assert (card.settings().cents, card.settings().dues) == (10, 300)


def test_a_new_season_exports_what_was_carried_into_it(archive, window):
    set_rate(archive, 1, mode="minus")
    close_season(archive, 1, datetime.date(2026, 12, 1))
    window.show_season(begin_season(archive, "2027", datetime.date(2027, 1, 1)))
    assert window.page.export.isEnabled()


def test_a_large_window_enlarges_the_open_amounts_and_the_headers(archive, window):
    set_rate(archive, 1, mode="minus")
    sizes = []
    for size in ((1366, 700), (1920, 1050)):
        window.resize(*size)
        view = turn(window, MONEY)
        sizes.append([one.font().pixelSize() for one in (view.owed.findChild(QLabel), view.figures.horizontalHeader())])
    assert all(large > small for small, large in zip(*sizes, strict=True))
