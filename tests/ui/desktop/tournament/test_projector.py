import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from tests.tournaments import LONG, desk_of, enter_sheets, names
from ui.desktop.kit.painting import Painter, fit
from ui.desktop.paper.preview import PrintPreview
from ui.desktop.paper.tournament_menu import fill_print_menu
from ui.desktop.phones.hub import Hub
from ui.desktop.tournament.projector import Projector
from ui.desktop.tournament.projector_listing import SMALLEST, Listing
from ui.desktop.tournament.projector_slides import SlideLine
from ui.desktop.tournament.projector_stage import SlideGeometry

SCREENS = [(1024, 768), (1920, 1080)]


@pytest.fixture
def wait(monkeypatch):
    """Moves the time of day on."""
    now = [time.time()]
    monkeypatch.setattr("scorekeeper.app.desk.clock_and_display.time.time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@pytest.fixture
def room(context, qtbot):
    def room(players, game="doppelkopf", begun=True, **settings):
        desk = desk_of(context.archive, players, game, **settings)
        if begun:
            desk.rounds.draw()
            desk.rounds.begin()
        projector = Projector(context, desk)
        projector.take_screen()
        qtbot.addWidget(projector)
        return desk, projector

    return room


@pytest.fixture
def seen(qapp, monkeypatch):
    """Every text that the projector paints on its present page, as it is fitted to its box."""
    texts, paint = [], Painter.text

    def text(painter, rect, words, pixels, colour, *, bold=False, wrap=False, **others):
        texts.append(fit(words, int(rect.width()), int(rect.height()), round(pixels), bold, wrap)[2] if words else "")
        paint(painter, rect, words, pixels, colour, bold=bold, wrap=wrap, **others)

    monkeypatch.setattr(Painter, "text", text)

    def seen(projector):
        qapp.processEvents()
        projector.tick()
        texts.clear()
        projector._picture = None
        projector.grab()
        return [words.replace("\xa0", " ") for words in texts if words]

    return seen


@pytest.mark.parametrize("game", ["doppelkopf", "domino", "bambuti"])
def test_it_follows_a_tournament_from_the_door_to_the_winner(room, seen, game):
    desk, projector = room(names(9), game, begun=False, fee=1000, prizes=[50, 30])
    assert {"Welcome!", "9 players are here", *names(9)} <= set(seen(projector))
    desk.rounds.draw()
    texts = seen(projector)
    for seat in desk.rounds.seats(1):
        assert texts[texts.index(seat.name) - 1] == ("–" if seat.bye else str(seat.table))
    desk.rounds.begin()
    enter_sheets(desk, out=1)
    texts = seen(projector)
    assert [text for text in texts if text in names(9)] == [line.name for line in desk.standings.ranking]
    assert any(text.startswith("Waiting for table 1") for text in texts)
    enter_sheets(desk)
    assert "Round 2 · Who sits where?" in seen(projector)
    desk.rounds.begin()
    desk.room.hide_standings()
    enter_sheets(desk)
    assert "The prize-giving is about to begin" in seen(projector)
    first, second = (line.name for line in desk.standings.ranking[:2])
    for winners in (set(), {second}, {first, second}):
        assert len(projector.pages) == 1
        desk.room.reveal()
        assert set(seen(projector)) & set(names(9)) == winners
    assert any(text.endswith("€45.00") for text in seen(projector))
    projector.turn_page()
    assert "Final ranking" in seen(projector)


def test_the_clock_runs_pauses_and_calls_time(room, seen, wait):
    desk, projector = room(names(8), minutes=10)
    assert "Round 1 · Who sits where?" in seen(projector)
    wait(200)
    assert "".join(seen(projector)).endswith("Time left06:40")
    assert projector.slide.only_clock
    desk.room.pause()
    wait(50)
    assert "".join(seen(projector)).endswith("Clock stopped06:40")
    assert not projector.ticker.isActive()
    desk.room.resume()
    enter_sheets(desk, out=1)
    assert "Standings so far" in seen(projector)
    assert projector.ticker.isActive()
    wait(405)
    assert "".join(seen(projector)).endswith("Waiting for table 1Time is up!+00:05")
    assert projector.slide.only_clock
    wait(60)
    assert {"Standings so far", "Time is up!"} <= set(seen(projector))


def test_hidden_standings_show_no_name_on_any_page_not_even_in_a_break(room, seen):
    desk, projector = room(names(8), minutes=10)
    enter_sheets(desk, out=1)
    desk.room.hide_standings()
    for step, words in ((desk.room.pause, "Clock stopped"), (desk.room.take_break, "Time for a break")):
        step()
        texts = seen(projector)
        assert words in texts
        assert (len(projector.pages), set(texts) & set(names(8))) == (1, set())


def test_it_pages_through_everyone_and_a_result_does_not_send_it_back(room, seen):
    desk, projector = room(players := [LONG, *names(99)])
    enter_sheets(desk, out=2)
    shown = []
    seen(projector)
    assert projector.pager.isActive()
    for _page in projector.pages:
        shown += [text for text in seen(projector) if text in players]
        projector.pager.timeout.emit()
    assert shown == [line.name for line in desk.standings.ranking]
    projector.pager.timeout.emit()
    enter_sheets(desk, out=1)
    seen(projector)
    assert projector.page == 1


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("count", [1, 8, 37, 200, 400])
def test_the_type_is_never_too_small_and_grows_for_few(qapp, screen, count):
    stage, lines = SlideGeometry(*screen), [SlideLine(name, badge="100") for name in names(count)]
    listing = Listing(lines, stage)
    assert [line for page in listing.pages for line in page] == lines
    assert listing.size >= SMALLEST * stage.unit * (1.4 if count <= 8 else 1)
    assert len(listing.pages) <= 1 + count // 20


def test_it_follows_another_window_and_closes_with_its_tournament(room, seen, context, qtbot):
    desk, projector = room(names(8))
    with Archive(context.archive.path) as other:
        enter_sheets(Desk(other, desk.id), out=1)
    context.archive.look_outside()
    assert "Waiting for table 1" in seen(projector)
    context.archive.delete_nights([desk.id])
    qtbot.waitUntil(projector.isHidden)


def test_on_one_screen_it_is_one_ordinary_window_that_leaves_nothing_behind(room, context, qtbot):
    desk, projector = room(names(8))
    assert (projector.isVisible(), projector.isFullScreen()) == (True, False)
    for key, full in ((Qt.Key.Key_F11, True), (Qt.Key.Key_Escape, False)):
        qtbot.keyClick(projector, key)
        assert projector.isFullScreen() == full
    projector.close()
    assert (desk.listeners, projector.ticker.isActive()) == ([], False)


def test_the_watch_code_is_on_the_wall_while_this_tournament_is_served(room, seen, context):
    context.archive.remember("phones.address", "127.0.0.1")
    context.archive.remember("phones.port", 0)
    desk, projector = room(names(8), rounds=1)
    hub, words = Hub.of(context), "Follow on your phone"
    try:
        hub.serve(desk_of(context.archive, names(4)).stored)
        assert words not in seen(projector)
        hub.serve(desk.stored)
        assert {words, *names(8)} <= set(seen(projector))
        old = projector.watch_url
        hub.renew(0)
        projector._looker.timeout.emit()
        assert old != projector.watch_url == hub.links().watch
        enter_sheets(desk)
        desk.room.reveal()
        assert words not in seen(projector)
        desk.room.conceal()
        assert words in seen(projector)
    finally:
        hub.stop()
    assert words not in seen(projector)


def test_every_item_of_the_print_menu_opens_its_preview(context, monkeypatch):
    shown, menu = [], QMenu(context.window)
    monkeypatch.setattr(PrintPreview, "run", lambda preview: shown.append(preview.pages.printout.title))
    desk = desk_of(context.archive, [])
    fill_print_menu(menu, context, desk)
    assert [action.text() for action in menu.actions() if action.text()] == ["Sign-up list …"]
    desk.people.sign_up(names(9))
    desk.rounds.draw()
    desk.rounds.begin()
    fill_print_menu(menu, context, desk)
    for action in menu.actions():
        action.trigger()
    rounds = [f"Round {at} · {kind}" for at in (1, 2) for kind in ("Who sits where?", "The tables", "Table sheets")]
    assert shown == [*rounds, "Sign-up list", "Players' cards", "Standings so far", "Prize list", "Certificates"]


@pytest.mark.parametrize("line_end", ["\u2028", "\u2029", "\x85"])
def test_a_line_end_in_a_name_does_not_break_its_row(qapp, line_end):
    def picture(name):
        image = QImage(1024, 768, QImage.Format.Format_RGB32)
        image.fill(0)
        with Painter(image) as painter:
            Listing([SlideLine(name=name), SlideLine(name="Bernd")], SlideGeometry(1024, 768, coded=False)).paint(
                painter, 0
            )
        return image

    assert picture(f"Anna{line_end}Meier") == picture("Anna Meier") != picture("Anna")


def test_the_laptop_stays_awake_while_the_projector_is_open(is_kept_awake, room, qtbot):
    _desk, projector = room(names(8))
    projector._screens_changed()
    qtbot.waitUntil(is_kept_awake)
    projector.close()
    qtbot.waitUntil(lambda: not is_kept_awake())
