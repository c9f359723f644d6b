import shutil
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QPushButton

from scorekeeper.app import safety
from scorekeeper.app.desk import Desk
from scorekeeper.app.phones import codes
from scorekeeper.errors import Damaged
from scorekeeper.games import GAMES
from tests.support import ROOT, first, hand, sample, scored
from tests.ui.desktop.driving import answer, choose, click, open_table, open_window, press
from tests.ui.phone.calling import LOOPBACK, call, opened, post, state
from ui.desktop.paper.output import write_pdf
from ui.desktop.paper.phone_codes import PhoneCodes
from ui.desktop.paper.table_sheets import TableSheets
from ui.desktop.phones import actions
from ui.desktop.phones.hub import Hub
from ui.desktop.phones.panel import connected_words
from ui.desktop.table.closing import ClosingView
from ui.phone.streams import Phone


@pytest.fixture(autouse=True)
def loopback_only(archive):
    archive.remember("phones.address", LOOPBACK)
    archive.remember("phones.port", 0)


@pytest.fixture
def window(qtbot, archive):
    return open_table(qtbot, archive, scored(preset="kneipe"))


def in_panel(window, look=lambda panel: None):
    urls = []

    def reply(panel):
        urls.extend([panel.entering.code.url, panel.watching.code.url])
        look(panel)
        panel.accept()

    answer(reply)
    window.offer_phones()
    return urls


def desk_of(archive, players=8):
    desk = Desk.create(archive, "doppelkopf", GAMES["doppelkopf"].presets["ddv"], "Cup", seed=1, rounds=2)
    desk.people.sign_up([f"Player {at}" for at in range(players)])
    desk.rounds.draw()
    desk.rounds.begin()
    return desk


def test_a_first_night_shows_and_loads_nothing_of_phones(window, tmp_path):
    assert not window.header.phones.isVisible()
    probe = (
        "import sys, pathlib; from ui.desktop.shell.launch import open_window; open_window(pathlib.Path(sys.argv[1]));"
        "print([name for name in sys.modules if 'aiohttp' in name or '.phone.' in name or 'desktop.phones' in name])"
    )
    found = subprocess.run(
        [sys.executable, "-c", probe, tmp_path / "other.db"], cwd=ROOT, capture_output=True, text=True
    )
    assert found.stdout.strip() == "[]"


def test_a_phones_hand_arrives_and_what_is_being_typed_stays(window, qtbot, monkeypatch):
    monkeypatch.setattr("ui.desktop.table.screen.DOUBLE_PRESS_SECONDS", 0)
    answer(lambda panel: panel.accept())
    choose(window.table_menu, "On the phones")
    table_url, _watch = in_panel(window)
    press(window, "24")
    assert post(table_url, hand("Anna", "Clara"), "one").status == 200
    qtbot.waitUntil(lambda: window.toast.text().startswith("From a phone: Hand 1"))
    table = window.page.table
    assert (table.score.totals["Anna"], table.stored.by_phone) == (1, {0})
    press(window, "t\n")
    assert [entry.re for entry in table.score.night.entries] == [("Anna", "Clara"), ("Bernd", "Dora")]
    in_panel(window, lambda panel: qtbot.waitUntil(lambda: "Hand 1" in panel.arrived.text()))
    window.page.view.select(0)
    assert "Entered on a phone." in window.page.view.detail.words.text()


def test_header_and_panel_say_who_is_connected(window, qtbot):
    table_url, _watch = in_panel(window)
    assert window.header.phones.caption == "● 0 phones"
    with opened(table_url + "/events", User_Agent="Mozilla/5.0 (iPhone)"):
        qtbot.waitUntil(lambda: window.header.phones.caption == "● 1 phone")
        in_panel(window, lambda panel: qtbot.waitUntil(lambda: panel.connected.text() == "Keeping score: iPhone"))


def test_a_halls_phones_are_told_by_table():
    phones = [Phone(3, "", "iPhone"), Phone(0, "", "Android", "Anna"), Phone(3, "", "iPhone"), Phone(1, "", "")]
    assert connected_words(phones, True) == ["1 is watching: Anna", "Table 1: Phone", "Table 3: 2 × iPhone"]


def test_a_renewed_code_replaces_that_one_alone(window, qtbot):
    def renew(panel):
        old = panel.entering.code.url
        answer(lambda dialog: click({one.text(): one for one in dialog.findChildren(QPushButton)}["Keep score"]))
        click(panel.renew)
        qtbot.waitUntil(lambda: panel.entering.code.url != old)

    old_table, watch = in_panel(window, renew)
    new_table, same_watch = in_panel(window)
    assert [call(url + "/state").status for url in (old_table, new_table)] == [404, 200]
    assert same_watch == watch


def test_the_same_codes_work_after_a_restart_unless_switched_off(window, qtbot, archive):
    table_url, _watch = in_panel(window)
    window.close()
    with pytest.raises(ConnectionRefusedError):
        state(table_url)
    again = open_window(qtbot, archive)
    qtbot.waitUntil(again.header.phones.isVisible)
    assert post(table_url, hand("Anna", "Clara"), "one").status == 200
    in_panel(again, lambda panel: click(panel.switch_off))
    assert not again.header.phones.isVisible() and not archive.preference("phones.night")
    with pytest.raises(ConnectionRefusedError):
        state(table_url)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_the_phones_follow_a_moved_database(window, qtbot, archive, tmp_path):
    table_url, _watch = in_panel(window)
    hub, moved = Hub.of(window.context), tmp_path / "moved.db"
    shutil.move(archive.path, moved)
    safety.carry_on_in(archive, moved)
    qtbot.waitUntil(lambda: hub.server is not None and hub.server.database == moved)
    assert post(table_url, hand("Anna", "Clara"), "one").status == 200
    qtbot.waitUntil(lambda: len(window.page.table.score.rows) == 1)


def test_no_phone_writes_while_the_window_asks_about_a_damaged_database(window, qtbot, archive):
    table_url, _watch = in_panel(window)
    hub, serving = Hub.of(window.context), []

    def look(dialog):
        hub._follow_database()
        serving.append(hub.server)
        dialog.reject()

    answer(look)
    window.context.refused(Damaged("Broken.", file=archive.path))
    assert serving == [None]
    qtbot.waitUntil(lambda: hub.server is not None)
    assert state(table_url)["revision"]


def test_a_finished_night_is_not_served(qtbot, archive):
    window = open_table(qtbot, archive, sample("topf-four"))
    window.offer_phones()
    assert "only while it is running" in window.toast.text() and Hub.of(window.context).server is None


def test_another_night_takes_the_phones_only_when_asked(window, archive):
    in_panel(window)
    served = window.page.scope
    window.open_night(archive.begin_night(first(sample("topf-four"), 2)).id)
    answer(lambda dialog: dialog.reject())
    window.offer_phones()
    assert Hub.of(window.context).serves(served)
    assert window.header.phones.caption == "Phones"
    window.open_night(served)
    assert window.header.phones.caption == "● 0 phones"


def test_a_table_that_played_by_phone_is_shown_the_codes_of_its_rematch(window, qtbot):
    old, _watch = in_panel(window)
    assert post(old, {"type": "end"}, "one").status == 200
    qtbot.waitUntil(lambda: window.toast.text() == "From a phone: Night ended")
    shown = []
    answer(lambda panel: (shown.append(panel.entering.code.url), panel.accept()))
    click(window.findChild(ClosingView).rematch)
    assert post(shown[0], hand("Anna", "Clara"), "two").status == 200
    qtbot.waitUntil(lambda: len(window.page.table.score.rows) == 1)
    assert call(old).status == 404


def test_a_tournaments_table_is_marked_and_its_sheet_has_its_code(qtbot, archive, tmp_path, read_codes):
    desk = desk_of(archive)
    window = open_window(qtbot, archive)
    assert window.header.phones.isVisible() and actions.sheet_codes(window.context, desk.id) is None
    in_panel(window)
    links = Hub.of(window.context).links()
    assert post(links.tables[2], hand(*desk.results.card(1, 2).players[:2]), "one").status == 200
    qtbot.waitUntil(lambda: window.toast.text().startswith("From a phone: Table 2: "))
    assert [tile.face.by_phone for tile in window.page.tables.grid.tiles] == [False, True]

    code_of = actions.sheet_codes(window.context, desk.id)
    write_pdf(TableSheets(desk.tournament, 1, desk.rounds.seating(1), code_of), tmp_path / "sheets.pdf")
    assert read_codes(tmp_path / "sheets.pdf") == [[links.tables[1]], [links.tables[2]]]
    write_pdf(PhoneCodes("Cup", links.watch, {"Table 1": links.tables[1]}), tmp_path / "codes.pdf")
    assert read_codes(tmp_path / "codes.pdf") == [[links.watch], [links.tables[1]]]


def test_the_window_says_when_printed_codes_have_another_address(qtbot, archive):
    desk = desk_of(archive)
    codes.note_printed(archive, desk.stored.uid, "192.168.178.20", 1)
    window = open_window(qtbot, archive)
    in_panel(window)
    qtbot.waitUntil(lambda: "printed for the address 192.168.178.20" in window.toast.text())
    server, code_of = Hub.of(window.context).server, actions.sheet_codes(window.context, desk.id)
    assert server.misprint()
    code_of(1, 1)
    assert not server.misprint()


@pytest.fixture
def read_codes(tmp_path):
    """What a camera makes of each page."""
    if not (shutil.which("zbarimg") and shutil.which("pdftoppm")):
        pytest.skip("needs zbarimg (zbar-tools) and pdftoppm (poppler-utils)")

    def read(pdf):
        subprocess.run(["pdftoppm", "-r", "150", "-gray", pdf, tmp_path / pdf.stem], check=True)
        scan = ["zbarimg", "-q", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"]
        pages = sorted(tmp_path.glob(f"{pdf.stem}-*.pgm"))
        return [subprocess.run([*scan, page], capture_output=True, text=True).stdout.split() for page in pages]

    return read


@pytest.mark.parametrize("end", [lambda window: Hub.of(window.context).stop(), lambda window: window.close()])
def test_the_laptop_stays_awake_while_phones_are_served(is_kept_awake, window, qtbot, end):
    in_panel(window)
    qtbot.waitUntil(is_kept_awake)
    end(window)
    qtbot.waitUntil(lambda: not is_kept_awake())
