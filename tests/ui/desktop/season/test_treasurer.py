"""A treasurer's slips and second thoughts, in the whole window."""

import datetime

import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea

from scorekeeper.app import publishing
from scorekeeper.app.reports import load_ledger, load_settings
from scorekeeper.games.night import score as count
from scorekeeper.season.membership import MembershipDues
from tests.scorekeeper.app.evenings import DAY, at_tables, configure
from tests.scorekeeper.app.treasurer import TOTALS, play, set_rate
from tests.scorekeeper.season.helpers import paper
from ui.desktop.kit.payers import Payers
from ui.desktop.paper import actions as paper_actions
from ui.desktop.paper.output import write_pdf
from ui.desktop.season.membership_fields import MembershipDialog
from ui.desktop.season.money_view import BY_NIGHT
from ui.desktop.season.page import MONEY, PLAYERS
from ui.desktop.season.settings_dialog import SettingsDialog
from ui.desktop.shell.window import MainWindow

ROUND = "A+10 B-10 C+3 D-3 | E+1 F-1 G+2 X-2"
FOR_2020 = MembershipDues(DAY("2020-01-01"), 6000, "year"), MembershipDues(DAY("2021-01-01"), 0, "year")


@pytest.fixture
def window(qtbot, archive):
    made = MainWindow(archive)
    qtbot.addWidget(made)
    made.resize(1366, 700)
    made.show()
    return made


def payers_of(window, stored):
    window.open_night(stored.id)
    QApplication.processEvents()
    return window.page.findChild(Payers)


def save(dialog):
    dialog.buttons.itemAt(dialog.buttons.count() - 1).widget().click()
    return True


@pytest.mark.parametrize("several", [False, True])
def test_undo_after_a_tick_takes_back_the_tick(archive, window, several):
    night = at_tables(archive, "2020-01-10", ROUND) if several else play(archive)
    set_rate(archive, 1, dues=200)
    payers, before = payers_of(window, night), archive.steps(night.id)
    for name in ("Anna", "Bernd", "Anna"):
        payers.ticks[name].click()
    for cash, ticked in ((400, True), (200, True), (0, False)):
        window.undo()
        assert (load_ledger(archive, 1).cash, payers.ticks["Anna"].isChecked()) == (cash, ticked)
    for step, cash in ((window.redo, 200), (window.redo, 400), (window.undo, 200), (window.undo, 0)):
        step()
        assert load_ledger(archive, 1).cash == cash
    assert archive.steps(night.id) == before and load_settings(archive, 1).money.dues == 200


def test_no_tick_moves_when_the_last_one_is_set(archive, window):
    night = play(archive)
    set_rate(archive, 1, dues=200)
    payers = payers_of(window, night)
    tick = payers.ticks["Anna"]
    before = tick.mapTo(window, tick.rect().topLeft()).y()
    payers.paid.click()
    QApplication.processEvents()
    assert payers.remark.isVisible() and tick.mapTo(window, tick.rect().topLeft()).y() == before


def test_a_newcomer_is_made_a_guest_where_his_money_is_collected(archive, window):
    first = play(archive)
    second = play(archive, {"Anna": 1, "Bernd": 1, "Clara": 1, "Otto": -3}, "2020-02-01")
    set_rate(archive, 1, mode="minus", dues=200, guests_free=True)
    configure(archive, 1, membership=FOR_2020)
    assert payers_of(window, first).as_guest.isHidden()
    payers = payers_of(window, second)
    [offer] = payers.as_guest.menu().actions()
    offer.trigger()
    assert load_ledger(archive, 1).balance("Otto") == -15 and payers.as_guest.isHidden()
    window.undo()
    assert load_ledger(archive, 1).balance("Otto") == -6215


def test_a_guest_who_joins_is_not_charged_for_his_visits(archive, window, monkeypatch):
    play(archive)
    set_rate(archive, 1, dues=200, guests_free=True)
    configure(archive, 1, membership=FOR_2020)
    archive.mark_player("Anna", guest=True, retired=False)
    monkeypatch.setattr(MembershipDialog, "run", save)
    window.show_season()
    window.page.tabs.setCurrentIndex(PLAYERS)
    window.page.players.guest.click()
    anna = next(one for one in archive.players() if one.name == "Anna")
    assert (anna.guest, anna.member_since) == (False, datetime.date.today())
    assert load_ledger(archive, 1).balance("Anna") == 0


def test_money_is_set_before_the_first_night(archive, window, monkeypatch):
    window.show_season()
    monkeypatch.setattr(SettingsDialog, "run", lambda _dialog: False)
    window.page.settings.click()
    assert archive.seasons() == []
    monkeypatch.setattr(SettingsDialog, "run", lambda dialog: dialog.money.with_dues.click() or save(dialog))
    window.page.settings.click()
    night = play(archive, date=str(datetime.date.today()))
    assert load_ledger(archive, night.season_id).balance("Anna") == -200
    window.page.show_season(None)
    assert window.page.settings.text() == "Ranking …"


def test_a_clubs_settings_fit_without_scrolling(archive, window):
    at_tables(archive, "2020-01-10", ROUND)
    dialog = SettingsDialog(window, archive, 1, ["doppelkopf"], "doppelkopf")
    dialog.resize(1180, 690)
    dialog.show()
    money, rule = dialog.money, dialog.rules["doppelkopf"]
    rule.method.setCurrentIndex(2)
    for box in (money.mode.button(2), money.with_dues, money.membership.used, rule.filled):
        box.click()
    QApplication.processEvents()
    assert money.question.isVisible() and dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    assert rule.missed.currentText() == "As usual: not at all"


def test_the_money_by_night_says_that_it_lacks_the_dues(archive, window):
    play(archive)
    set_rate(archive, 1, mode="minus", dues=200)
    window.show_season()
    window.page.tabs.setCurrentIndex(MONEY)
    window.page.view.show_table(BY_NIGHT)
    assert window.page.view.figures.model().columnCount() == 1 + len(TOTALS) + 1
    assert window.page.report.money.nights_table.note == "Only what the points cost."


def test_reports_call_rules_by_the_name_they_were_saved_under(archive, window, monkeypatch, tmp_path, read_pdf):
    score = paper(TOTALS, preset="topf")
    rules = structs.replace(score.night.rules, pot=77)
    night = archive.begin_night(count(structs.replace(score.night, rules=rules)))
    archive.save_rule_set(score.game, "Stammtisch", rules)
    for make in (publishing.sheet_of, publishing.standings_of, publishing.page_of):
        assert "Stammtisch · Topf of 77" in repr(make(archive, night))
    assert "Stammtisch · Topf of 77" in repr(publishing.prepare_page(archive, 1)(None))
    shown = []
    monkeypatch.setattr(paper_actions, "_preview", lambda _context, make: shown.append(make()))
    paper_actions.print_blank(window.context, score.game, rules, list(TOTALS))
    paper_actions.print_rules(window.context, score.game, rules)
    assert len(shown) == 2
    for one in shown:
        write_pdf(one, tmp_path / "printed.pdf")
        assert any("Stammtisch · Topf of 77" in line for line in read_pdf(tmp_path / "printed.pdf")[0])


def test_a_later_tournaments_startgeld_is_not_from_before(archive, window):
    at_tables(archive, "2020-01-03", "A+1 B-1 C+3 D-3", evening=False, fee=300)
    evening = at_tables(archive, "2020-01-10", ROUND)
    at_tables(archive, "2020-01-10", ROUND, evening=False, fee=1000)
    payers = payers_of(window, evening)
    assert {name: box.text() for name, box in payers.older.items()} == dict.fromkeys(TOTALS, "from before: €3.00")
    assert payers.ticks["Anna"].text() == "Anna · nothing to pay"
    result = window.page.result
    assert result.year.model().headerData(1, Qt.Orientation.Horizontal) == "Name"
    assert result.year.model().index(0, 2).data().startswith("+")
