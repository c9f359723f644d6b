import datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from scorekeeper.app.archive import Archive
from scorekeeper.app.kept_page import KeptPage, keep_page, kept_page
from scorekeeper.app.publishing import latest_message, secret_tournaments
from scorekeeper.report.text import chat_text
from scorekeeper.tables import ReportTable
from tests.scorekeeper.app.treasurer import play, set_rate
from tests.support import hand, scored
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.desktop.driving import click, key, open_window
from ui.desktop.exporting import actions, page_keeper
from ui.desktop.exporting.page_dialog import PageDialog
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.figures import FiguresView
from ui.desktop.paper.certificate import Certificate, Certificates
from ui.desktop.paper.preview import PrintPreview
from ui.desktop.season.page_updates import keep_page_current
from ui.desktop.table.closing import ClosingView


@pytest.fixture
def page(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site" / "club.html"


@pytest.fixture
def save(archive, context, monkeypatch, page):
    play(archive)
    set_rate(archive, 1, mode="minus", cents=10)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(page), ""))
    monkeypatch.setattr(actions, "_offer_to_open", lambda *arguments: None)
    monkeypatch.setattr(page_keeper, "_PAUSE_MS", 0)
    keep_page_current(context)

    def press(*widgets):
        def run(dialog):
            for name in widgets:
                getattr(dialog, name).click()
            return not dialog.stopped

        monkeypatch.setattr(PageDialog, "run", run)
        actions.export_season_page(context, 1)
        return page.read_text("utf-8")

    return press


def test_money_is_there_only_if_it_is_ticked(save, archive):
    assert "€" not in save()
    assert "€3.00" in save("money")
    assert kept_page(archive) is None


def test_a_kept_page_follows_a_night_its_undo_and_the_new_year(save, archive, page, qtbot):
    save("keep")
    night = play(archive, {"Gabi": 5, "Anna": -5}, date="2020-02-01")
    qtbot.waitUntil(lambda: "Gabi" in page.read_text("utf-8"))
    archive.delete_nights([night.id])
    qtbot.waitUntil(lambda: "Gabi" not in page.read_text("utf-8"))
    archive.undo(0)
    qtbot.waitUntil(lambda: "Gabi" in page.read_text("utf-8"))
    play(archive, date="2021-01-08")
    qtbot.waitUntil(lambda: "Season 2021" in page.read_text("utf-8"))
    assert "€" not in page.read_text("utf-8")


def test_it_waits_for_the_end_of_tonights_game_or_of_the_window(save, archive, context, page, qtbot):
    before = save("keep")
    archive.begin_night(scored(hand("Anna", "Bernd"), date=str(datetime.date.today())))
    qtbot.wait(300)
    assert page.read_text("utf-8") == before
    context.closing.emit()
    assert "unfinished" in page.read_text("utf-8")


@pytest.mark.parametrize("pressed", [(), ("stop",)])
def test_saving_over_it_or_stopping_ends_the_updates(save, archive, context, page, pressed):
    save("keep", "money")
    last = save(*pressed)
    play(archive, {"Gabi": 5, "Anna": -5})
    context.closing.emit()
    assert page.read_text("utf-8") == last and kept_page(archive) is None


def test_a_failed_update_is_said(save, archive, context, page, qtbot):
    save("keep")
    page.parent.rename(page.parent.with_name("moved"))
    with qtbot.waitSignal(context.said) as heard:
        play(archive)
    assert "could not be updated" in heard.args[0] and "club.html" in heard.args[0]


def test_ctrl_c_copies_a_table_as_it_is_sorted(qtbot, qapp):
    view = FiguresView(sortable=True)
    qtbot.addWidget(view)
    view.show_table(ReportTable("", ("Player", "Balance"), (("Anna", -1.5), ("Bernd", 2.0)), euros=True))
    view.horizontalHeader().sectionClicked.emit(1)
    qtbot.keyClick(view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert qapp.clipboard().text() == "Player\tBalance\nBernd\t2.00\nAnna\t-1.50\n"
    qapp.clipboard().clear()


def test_ctrl_c_at_the_table_copies_the_sheet(qtbot, qapp, archive):
    window = open_window(qtbot, archive)
    window.open_night(archive.begin_night(scored(hand("Anna", "Bernd", value=3))).id)
    key(window, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    header, first, *_sums = qapp.clipboard().text().splitlines()
    assert header.endswith("Anna\tBernd\tClara\tDora") and first.endswith("3\t3\t-3\t-3")
    qapp.clipboard().clear()


def test_the_closing_page_copies_the_message_with_and_without_money(qtbot, qapp, archive):
    window, night = open_window(qtbot, archive), play(archive)
    set_rate(archive, 1, mode="minus", cents=10)
    window.open_night(night.id)
    closing = window.findChild(ClosingView)
    click(closing.copy)
    closing.copies.close()
    copies = {action.text(): action for action in closing.copies.actions()}
    for words, with_money in (("As text", True), ("As text, without money", False)):
        copies[words].trigger()
        assert "1. Anna: 30" in qapp.clipboard().text()
        assert ("Dora pays €3.00" in qapp.clipboard().text()) == with_money
    qapp.clipboard().clear()


def test_the_window_keeps_the_page(qtbot, archive, page, monkeypatch):
    monkeypatch.setattr(page_keeper, "_PAUSE_MS", 0)
    keep_page(archive, KeptPage(str(page), all_time=True, money=False))
    window = open_window(qtbot, archive)
    play(archive)
    qtbot.waitUntil(page.exists)
    window.close()
    assert "Dora" in page.read_text("utf-8")


def played_tournament(archive, date=None):
    desk = desk_of(archive, names(8), rounds=1, date=date)
    desk.rounds.draw()
    desk.rounds.begin()
    return desk


@pytest.mark.parametrize("hidden", [True, False])
def test_it_keeps_a_tournaments_secret_until_the_last_prize(save, archive, context, page, qtbot, hidden):
    save("keep")
    desk = played_tournament(archive)
    desk.room.hide_standings(hidden)
    enter_sheets(desk)
    winner = desk.standings.best_first[0]
    for _prize in desk.room.awards():
        desk.room.reveal()
        qtbot.wait(30)
        context.closing.emit()
        assert "will follow" in page.read_text("utf-8") and winner not in page.read_text("utf-8")
    desk.room.reveal()
    qtbot.waitUntil(lambda: winner in page.read_text("utf-8"))


def test_a_page_saved_by_hand_tells_the_secret_only_if_that_is_ticked(save, archive, context, page):
    desk = played_tournament(archive, datetime.date(2020, 3, 1))
    enter_sheets(desk)
    desk.room.hide_standings()
    winner = desk.standings.best_first[0]
    assert winner not in chat_text(latest_message(archive, 1), money=True)
    for ticked, told in (((), False), (("secrets",), True)):
        assert (winner in save("money", *ticked)) == told
        actions.export_night_page(context, desk.stored)
        assert ("The winner" in page.read_text("utf-8"), "Round 1" in page.read_text("utf-8")) == (told, told)


def test_a_secret_outlasts_a_game_beside_it_but_not_the_next_night(archive):
    desk = played_tournament(archive, datetime.date(2020, 3, 1))
    desk.room.hide_standings()
    later = play(archive, date="2020-03-08")
    assert secret_tournaments(archive) == {desk.id: "Herbstpokal"}
    enter_sheets(desk)
    assert secret_tournaments(archive) == {}
    archive.delete_nights([later.id])
    play(archive, date="2020-03-02")
    assert secret_tournaments(archive) == {desk.id: "Herbstpokal"}


def test_a_planned_tournament_neither_holds_it_up_nor_ends_its_season(save, archive, page, qtbot):
    save("keep")
    desk_of(archive, names(8), date=datetime.date.today() + datetime.timedelta(days=400))
    play(archive, {"Gabi": 5, "Anna": -5})
    qtbot.waitUntil(lambda: "Gabi" in page.read_text("utf-8"))


@pytest.mark.parametrize("provisional", [True, False])
def test_what_cannot_carry_the_provisional_line_has_it_in_its_dialog(context, monkeypatch, page, provisional):
    monkeypatch.setattr(Archive, "is_provisional", lambda archive: provisional)
    dialogs = [PrintPreview(context, Certificates([Certificate("Cup", "Anna", "1", "First place")]))]
    monkeypatch.setattr(Dialog, "run", lambda dialog: dialogs.append(dialog))
    actions._offer_to_open(context, page)
    warned = [any("are provisional" in one.text() for one in dialog.findChildren(QLabel)) for dialog in dialogs]
    assert warned == [provisional] * 2


def test_a_long_name_leaves_room_for_the_standings_on_the_closing_page(qtbot, archive):
    long = "Hans-Jürgen Müller-Lüdenscheidt"
    window, night = open_window(qtbot, archive), play(archive, {"Anna": 5, long: -5})
    set_rate(archive, 1, mode="minus", cents=10)
    window.open_night(night.id)
    tick = window.findChild(ClosingView).payers.ticks[long]
    assert tick.text().startswith("Hans-Jürgen") and len(tick.text()) < len(long) and long in tick.toolTip()


def test_ctrl_c_at_the_desk_copies_the_ranking_or_the_chosen_table(qtbot, qapp, archive):
    def copied():
        key(window, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
        return qapp.clipboard().text().partition("\n")[0]

    window, desk = open_window(qtbot, archive), played_tournament(archive)
    desk.configure(fee=500, prizes=[100])
    window.open_night(desk.id)
    assert copied() == "Place\tName\tRound 1\tTotal"
    enter_sheets(desk)
    qtbot.waitUntil(lambda: any(view.isVisible() for view in window.findChildren(FiguresView)))
    assert copied() == "Place\tName\tRound 1\tTotal"
    next(view for view in window.findChildren(FiguresView) if view.isVisible()).setFocus()
    assert copied().endswith("Prize")
    qapp.clipboard().clear()


def test_a_page_that_is_being_read_is_written_a_moment_later(save, archive, page, qtbot, monkeypatch):
    save("keep")
    replace, refusals = type(page).replace, [PermissionError(13, "in use")] * 2

    def in_use(scratch, target):
        if target == page and refusals:
            raise refusals.pop()
        return replace(scratch, target)

    monkeypatch.setattr(type(page), "replace", in_use)
    play(archive, {"Gabi": 5, "Anna": -5}, date="2020-02-01")
    qtbot.waitUntil(lambda: not refusals and "Gabi" in page.read_text("utf-8"), timeout=30_000)
