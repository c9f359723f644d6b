import datetime

import pytest
from PySide6.QtCore import QDate
from PySide6.QtWidgets import QApplication, QPushButton

from scorekeeper.app.rate_trial import Trial
from scorekeeper.app.reports import load_ledger, load_settings
from scorekeeper.i18n import set_language
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.membership import MembershipDues
from scorekeeper.season.money_settings import MoneySettings
from tests.scorekeeper.app.treasurer import play, set_rate
from tests.scorekeeper.season.helpers import paper
from tests.ui.desktop.driving import answer, open_table
from ui.desktop.season.booking_dialog import BookingDialog
from ui.desktop.season.membership_fields import MembershipDialog, MembershipFields
from ui.desktop.season.money_card import MoneyCard
from ui.desktop.season.money_view import CASH_BOOK
from ui.desktop.season.page import MONEY, SeasonPage
from ui.desktop.season.settings_dialog import SettingsDialog


@pytest.fixture
def page(qtbot, context, archive):
    play(archive)
    set_rate(archive, 1, mode="minus")
    made = SeasonPage(context)
    qtbot.addWidget(made)
    context.changed.connect(made.refresh)
    made.refresh()
    made.tabs.setCurrentIndex(MONEY)
    made.show()
    return made


def confirm(dialog):
    next(one for one in dialog.findChildren(QPushButton) if one.isDefault()).click()
    return dialog.error.text()


def test_one_pays_then_all_and_a_mistake_is_cancelled(archive, page):
    page.view.paid[0].click()
    page.view.copy.click()
    assert QApplication.clipboard().text().splitlines()[2:4] == ["Clara pays €0.50 into the Kasse.", ""]
    page.view.everyone.click()
    assert load_ledger(archive, 1).cash == 200
    assert page.view.everyone.isHidden()
    page.view.chips[CASH_BOOK].click()
    page.view.figures.selectRow(2)
    assert not page.view.cancel.isEnabled()
    page.view.figures.selectRow(1)
    page.view.cancel.click()
    assert [row[1] for row in page.view.figures.texts()] == ["Paid in · Clara", "Night · Doppelkopf"]


def test_all_time_books_nothing(page):
    page.show_season(None)
    assert page.view.book.isHidden()
    assert page.view.everyone.isHidden()


def test_a_fine_goes_to_those_ticked(archive, page):
    dialog = BookingDialog(page, archive, 1, Ledger(()), "fine")
    assert confirm(dialog) == "Choose whom this concerns."
    for name in ("Anna", "Dora"):
        dialog.players[name].click()
    confirm(dialog)
    assert load_ledger(archive, 1).open.kasse == {"Anna": -100, "Clara": -50, "Dora": -250}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("typed", ["1.15", "1,15"])
def test_a_payment_proposes_what_is_open_and_takes_either_mark(qtbot, archive, page, language, typed):
    set_language(language)
    dialog = BookingDialog(page, archive, 1, load_ledger(archive, 1), "payment")
    assert (dialog.name.currentText(), dialog.amount.cents()) == ("Dora", 150)
    qtbot.keyClicks(dialog.amount, typed)
    confirm(dialog)
    assert load_ledger(archive, 1).balance("Dora") == -35


def test_a_changed_rate_asks_from_when_and_shows_the_last_night(qtbot, archive, page):
    old = load_settings(archive, 1).money
    card = MoneyCard(old, Trial(archive, 1))
    qtbot.addWidget(card)
    assert card.question.isHidden()
    assert card.settings() == old
    card.cents.setText("10")
    assert not card.question.isHidden()
    assert "Dora\xa0−€3.00" in card.example.text()
    assert card.settings().earlier == ((card.day.day(), old.set_for(["doppelkopf"])),)
    card.throughout.click()
    assert card.settings().earlier == ()


def test_games_get_their_own_rates_once_there_are_several(qtbot, archive, page):
    old = load_settings(archive, 1).money
    assert not MoneyCard(old, Trial(archive, 1)).games
    play(archive, {"Anna": 0, "Bernd": -200}, "2020-01-17", game="domino")
    card = MoneyCard(old, Trial(archive, 1))
    qtbot.addWidget(card)
    assert (list(card.games), card.settings()) == (["doppelkopf", "domino"], old)
    card.games["domino"].click()
    card.game_cents["domino"].setText("1")
    card.throughout.click()
    assert card.settings() == MoneySettings(mode="minus", cents=5).with_games({"doppelkopf": 5, "domino": 1})
    assert "Domino: Bernd\xa0−€2.00" in card.example.text()
    assert "Doppelkopf: Dora\xa0−€1.50" in card.example.text()


def test_the_closing_page_takes_the_money_where_there_is_any(qtbot, archive):
    window = open_table(qtbot, archive, paper({"Anna": 10, "Bernd": -10}))
    closing = window.page.view.closing
    payers = closing.payers
    assert not payers.isVisible()
    set_rate(archive, 1, mode="settle")
    closing.show_result()
    assert payers.ticks["Bernd"].text() == "Bernd · €0.50 to Anna"
    payers.paid.click()
    assert (payers.remark.text(), payers.paid.isVisible()) == ("This night is paid.", False)
    payers.unpaid.click()
    assert load_ledger(archive, 1).balance("Bernd") == -50


def test_a_tick_books_one_player_and_a_second_click_takes_it_back(qtbot, archive):
    play(archive)
    set_rate(archive, 1, mode="minus")
    window = open_table(qtbot, archive, paper({"Anna": 10, "Dora": -10}, date="2020-02-01"))
    payers = window.page.view.closing.payers
    tick, older = payers.ticks["Dora"], payers.older["Dora"]
    assert (list(payers.ticks), tick.text(), older.text()) == (["Dora"], "Dora · €0.50", "from before: €1.50")
    tick.click()
    assert payers.remark.text() == "This night is paid. Older debts are still open."
    for box, cash in ((older, 200), (tick, 150), (older, 0)):
        box.click()
        assert load_ledger(archive, 1).cash == cash
    assert not (tick.isChecked() or older.isChecked())


def test_money_that_is_turned_on_holds_for_the_game_on_show(qtbot, context, archive):
    play(archive, {"Anna": 1, "Bernd": -1})
    play(archive, {"Anna": 0, "Oma": -200}, "2020-01-17", game="domino")
    dialog = SettingsDialog(context.window, archive, 1, ["doppelkopf", "domino"], "doppelkopf")
    assert dialog.rules["doppelkopf"].method.findText("By mean per hand") == -1
    dialog.money.with_dues.click()
    confirm(dialog)
    assert load_ledger(archive, 1).open.kasse == {"Anna": -200, "Bernd": -200}


def test_other_membership_dues_begin_with_the_next_period(qtbot):
    old = (MembershipDues(datetime.date(2020, 1, 1), 500, "year"),)
    fields, next_year = MembershipFields(old), datetime.date(datetime.date.today().year + 1, 1, 1)
    qtbot.addWidget(fields)
    assert fields.schedule() == old
    fields.cents.setText("6")
    assert fields.schedule() == (*old, MembershipDues(next_year, 600, "year"))
    fields.used.click()
    assert fields.schedule() == (*old, MembershipDues(next_year, 0, "year"))


def test_a_members_days_are_changed(context, archive):
    play(archive)
    anna = next(one for one in archive.players() if one.name == "Anna")
    dialog = MembershipDialog(context.window, archive, anna, None)
    dialog.since.setDate(QDate.currentDate().addDays(-3))
    assert confirm(dialog) == ""
    anna = next(one for one in archive.players() if one.name == "Anna")
    assert (anna.member_since, anna.member_until) == (datetime.date.today() - datetime.timedelta(days=3), None)


def test_the_statements_preview_offers_every_booking(page):
    counts = []

    def tick(preview):
        counts.append(preview.count.text())
        preview.longer.click()
        counts.append(preview.count.text())
        preview.reject()

    answer(tick)
    page.view.print.click()
    assert counts == ["1 page, A4", "2 pages, A4"]
