"""Money and dates, typed into the dialogs and pages that take them."""

import datetime

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from scorekeeper.app.reports import load_ledger, load_settings
from scorekeeper.games import GAMES
from scorekeeper.i18n import set_language
from scorekeeper.season.ledger import Ledger
from tests.scorekeeper.app.treasurer import play
from tests.support import FOUR
from tests.ui.desktop.driving import answer, click, key, open_window, press
from ui.desktop.home.new_night import NewNightPage
from ui.desktop.season.booking_dialog import BookingDialog
from ui.desktop.season.paper_dialog import PaperDialog
from ui.desktop.season.settings_dialog import SettingsDialog
from ui.desktop.tournament.setup import SetupPage

FAR = datetime.date.today().year + 36


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    return widget


def type_over(field, keys):
    field.setFocus()
    field.selectAll()
    press(field.window(), keys)


@pytest.fixture
def booking(qtbot, archive):
    play(archive)
    return lambda: shown(qtbot, BookingDialog(None, archive, 1, Ledger(()), "income"))


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize(("text", "cents"), [("1.480,00", 148_000), ("23.45", 2345), ("23,45", 2345)])
def test_an_amount_is_booked_as_typed_or_pasted(archive, booking, language, text, cents):
    set_language(language)
    type_over(booking().amount, text + "\n")
    QApplication.clipboard().setText(text)
    dialog = booking()
    dialog.amount.paste()
    key(dialog, Qt.Key.Key_Return)
    assert load_ledger(archive, 1).cash == 2 * cents


@pytest.mark.parametrize(
    ("text", "cause"), [("2.500", "no clear amount"), ("9999999", "from €0.01"), ("", "from €0.01")]
)
def test_an_unclear_amount_stays_with_a_message(archive, booking, text, cause):
    dialog = booking()
    type_over(dialog.amount, text + "\n")
    assert dialog.error.text().startswith("Amount: ")
    assert cause in dialog.error.text()
    assert (dialog.amount.text(), load_ledger(archive, 1).cash) == (text, 0)


def test_the_startgeld_is_read_alike_on_any_system(qtbot, archive):
    set_language("de")
    window = open_window(qtbot, archive)
    click(window.page.tournament)
    click(window.page.unfold)
    type_over(window.page.more.fee, "10,00\t")
    assert window.page.more.fee.text() == "10,00\u00a0€"
    press(window, "\n")
    assert window.page.desk.settings.fee == 1000


def test_a_rate_is_refused_only_while_it_is_in_use(qtbot, archive):
    play(archive)
    dialog = shown(qtbot, SettingsDialog(None, archive, 1))
    dialog.money.mode.button(2).click()
    dialog.money.with_dues.click()
    type_over(dialog.money.cents, "2,5")
    type_over(dialog.money.dues, "1,50\n")
    assert "Type whole cents" in dialog.error.text()
    dialog.money.mode.button(0).click()
    press(dialog, "\n")
    money = load_settings(archive, 1).money
    assert (money.mode, money.dues) == ("off", 150)


def reply(asked, yes):
    def act(dialog):
        asked.append(" ".join(one.text() for one in dialog.findChildren(QLabel)))
        if yes:
            next(one for one in dialog.findChildren(QPushButton) if one.text().startswith("Yes")).click()
        else:
            key(dialog, Qt.Key.Key_Return)

    answer(act)


def test_a_dialog_asks_about_a_far_date_and_enter_does_not_wave_it_through(archive, booking):
    dialog, asked = booking(), []
    dialog.day.setDate(QDate(FAR, 1, 9))
    reply(asked, yes=False)
    type_over(dialog.amount, "5\n")
    assert "That is in 36 years." in asked[0]
    assert (dialog.isVisible(), load_ledger(archive, 1).cash) == (True, 0)
    reply(asked, yes=True)
    type_over(dialog.amount, "5\n")
    assert [line.date.year for line in load_ledger(archive, 1).lines] == [FAR]


def test_a_new_night_and_a_new_tournament_ask_too(qtbot, archive, context):
    night, asked = shown(qtbot, NewNightPage(context, GAMES["doppelkopf"])), []
    for name in FOUR:
        night.toggle(name)
    tournament = shown(qtbot, SetupPage(context))
    tournament.unfold.click()
    for made, (page, field) in enumerate([(night, night.details.day), (tournament, tournament.day)]):
        field.setDate(QDate(1962, 1, 9))
        for yes in (False, True):
            reply(asked, yes)
            page.begin()
            assert len(archive.latest_nights(9)) == made + yes
    assert len(asked) == 4


def test_a_year_that_has_a_season_needs_no_question(qtbot, archive):
    play(archive, date="1998-01-09")
    dialog = shown(qtbot, PaperDialog(None, archive, "", None))
    dialog.date.setDate(QDate(1998, 2, 6))
    assert dialog.date.is_meant()
