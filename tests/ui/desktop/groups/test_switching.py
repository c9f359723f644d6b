import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from scorekeeper.app import laptops
from scorekeeper.app.archive import Archive
from scorekeeper.app.groups import Groups
from scorekeeper.app.open_with_recovery import open_guarded
from tests.scorekeeper.app.desk.hall import begun
from tests.scorekeeper.app.treasurer import play
from tests.support import NIGHTS, ROOT, hand, scored
from tests.ui.desktop.driving import answer, choose, click, open_table, open_window, press
from tests.ui.phone.calling import LOOPBACK, post, state
from ui.desktop.groups.actions import move_nights
from ui.desktop.phones.hub import Hub
from ui.desktop.shell.window import MainWindow
from ui.desktop.tournament.projector_owner import ProjectorOwner


@pytest.fixture
def family(archive):
    return Groups(archive.path).add("Family", "Club")


def finish_events():
    for _turn in range(2):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def switch(window, name):
    window.go_home()
    finish_events()
    click(window.page.groups.chips[name])
    finish_events()


def confirm(dialog):
    click(next(one for one in dialog.findChildren(QPushButton) if one.isDefault()))


def file_menu(window):
    return window.menus.actions()[0].menu()


def test_one_group_sees_one_menu_item_which_adds_the_second(qtbot, archive):
    play(archive)
    window = open_window(qtbot, archive)
    assert (window.page.groups.isVisible(), window.windowTitle()) == (False, "Scorekeeper")

    def name_both(dialog):
        for field, name in zip(dialog.findChildren(QLineEdit), ["Family", "Club"], strict=True):
            field.setText(name)
        confirm(dialog)

    answer(name_both)
    choose(file_menu(window), "New group")
    finish_events()
    assert (list(window.page.groups.chips), window.page.nights) == (["Club", "Family"], [])
    assert window.windowTitle() == "Scorekeeper · Family"
    switch(window, "Club")
    assert len(window.page.nights) == 1


def test_the_demo_has_no_groups(qtbot, archive, family):
    window = open_window(qtbot, archive)
    window.context.demo_wanted.emit()
    demo = window.findChild(MainWindow)
    demo.go_home()
    assert not demo.page.groups.isVisible()
    assert "New group …" not in [action.text() for action in file_menu(demo).actions()]
    demo.close()


def test_a_half_entered_hand_waits(qtbot, archive, family):
    window = open_table(qtbot, archive, scored())
    press(window, "13")
    window.switch_group(family)
    finish_events()
    switch(window, "Club")
    window.open_night(1)
    assert window.page.table.draft.re == ("Anna", "Clara")


def test_language_and_looks_come_along(qtbot, archive, family):
    window = open_window(qtbot, archive)
    window.switch_language("de")
    window.switch_scheme("light")
    switch(window, "Family")
    assert [window.context.archive.preference(key) for key in ("language", "scheme")] == ["de", "light"]
    window.switch_language("en")


def test_phones_are_asked_about_and_return_with_their_group(qtbot, archive, family):
    archive.remember("phones.address", LOOPBACK)
    archive.remember("phones.port", 0)
    window = open_table(qtbot, archive, scored(preset="kneipe"))
    hub = Hub.of(window.context)
    hub.serve(archive.night(1))
    [url] = hub.links().tables.values()
    answer(lambda dialog: dialog.reject())
    switch(window, "Family")
    assert window.context.archive is archive and state(url)
    answer(confirm)
    switch(window, "Family")
    with pytest.raises(ConnectionRefusedError):
        state(url)
    switch(window, "Club")
    qtbot.waitUntil(window.header.phones.isVisible)
    assert post(url, hand("Anna", "Clara"), "one").status == 200


def test_the_projector_closes(qtbot, archive, family):
    window, desk = open_window(qtbot, archive), begun(archive, 8)
    window.open_night(desk.id)
    ProjectorOwner.of(window.context, desk.stored).open_projector()
    answer(confirm)
    switch(window, "Family")
    assert [one for one in QApplication.topLevelWidgets() if one.isVisible()] == [window]


def test_the_shared_folder_gets_the_last_change_and_nothing_of_the_next_group(qtbot, archive, family, tmp_path):
    (folder := tmp_path / "cloud").mkdir()
    laptops.share_through(archive, folder)
    play(archive)
    window = open_window(qtbot, archive)
    qtbot.waitUntil(lambda: any(folder.iterdir()))
    play(archive, date="2020-02-02")
    switch(window, "Family")
    play(window.context.archive, date="2020-03-03")
    window.close()
    with Archive(tmp_path / "laptop.db") as laptop:
        laptops.exchange(laptop, folder)
        assert [one.night.date.month for one in laptop.latest_nights(9)] == [2, 1]


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x" * 5000)])
def test_a_group_in_trouble_is_offered_its_backups_and_the_window_stays(qtbot, archive, family, harm):
    with open_guarded(Groups(archive.path).path_of(family)) as other:
        play(other)
    harm(other.path)
    window, said = open_window(qtbot, archive), []
    answer(lambda dialog: (said.extend(one.text() for one in dialog.findChildren(QLabel)), dialog.reject()))
    switch(window, "Family")
    assert any(other.path.name in text for text in said)
    assert window.context.archive is archive and window.page.groups.chips["Club"].chosen


def test_renaming_removing_and_bringing_back(qtbot, archive, family):
    window = open_window(qtbot, archive)
    switch(window, "Family")
    play(window.context.archive)
    answer(lambda dialog: (dialog.findChild(QLineEdit).setText("Home"), confirm(dialog)))
    choose(window.page.groups.menu, "Rename")
    assert window.windowTitle() == "Scorekeeper · Home"
    answer(confirm)
    choose(window.page.groups.menu, "Remove")
    finish_events()
    assert (window.context.archive.path, window.page.groups.isVisible()) == (archive.path, False)
    answer(lambda dialog: click(next(one for one in dialog.findChildren(QPushButton) if "Home" in one.text())))
    choose(file_menu(window), "New group")
    finish_events()
    assert len(window.page.nights) == 1


def test_moving_from_the_list_of_nights(qtbot, archive, family):
    play(archive)
    window = open_window(qtbot, archive)
    window.show_season()
    view = window.page.nights
    window.page.tabs.setCurrentIndex(3)
    qtbot.waitUntil(view.isVisible)
    view.figures.selectRow(0)
    answer(confirm)
    click(view.move_to_group)
    assert (archive.latest_nights(9), window.toast.text()) == ([], "Moved to “Family”. Undo brings it back.")
    window.undo()
    assert len(archive.latest_nights(9)) == 1


def test_a_tournament_can_be_moved_from_under_its_projector(qtbot, archive, family):
    window, desk = open_window(qtbot, archive), begun(archive, 8)
    window.open_night(desk.id)
    owner = ProjectorOwner.of(window.context, desk.stored)
    owner.open_projector()
    window.show_season()
    answer(confirm)
    move_nights(window.context, [desk.id])
    finish_events()
    assert archive.latest_nights(9) == [] and not owner.projector.isVisible()


def test_switching_while_the_season_is_being_worked_out(qtbot, archive, family, season_id):
    window = open_window(qtbot, archive)
    window.show_season()
    window.switch_group(family)
    finish_events()
    qtbot.wait(300)
    assert window.page.nights == []


def test_a_copy_says_that_it_holds_one_group(qtbot, archive, family):
    menu = file_menu(open_window(qtbot, archive))
    menu.aboutToShow.emit()
    assert "Save a copy of “Club” …" in [action.text() for action in menu.actions()]


STARTED = """
import subprocess, sys, time
from pathlib import Path
from ui.desktop.kit import dialogs
from ui.desktop.shell.launch import open_window

dialogs.Dialog.run = lambda dialog: False
app, window = open_window(Path(sys.argv.pop()) if sys.argv[-1].endswith(".db") else None)
print(window.windowTitle())
if sys.argv[1:]:
    window.switch_group(window.context.groups.listed()[1])
    second, end = subprocess.Popen([sys.executable, "-m", "ui.cli", sys.argv[1]]), time.monotonic() + 60
    while not window.context.archive.latest_nights(1) and time.monotonic() < end:
        app.processEvents()
    second.kill()
    print(window.windowTitle(), len(window.context.archive.latest_nights(9)))
"""


def test_the_next_start_a_dropped_file_and_a_start_with_a_damaged_group(tmp_path):
    def start(*files):
        return subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", STARTED, *files], cwd=ROOT, encoding="utf-8"
        )

    where = "from scorekeeper.app.open_with_recovery import locate; print(locate(None))"
    groups = Groups(tmp_path / subprocess.check_output([sys.executable, "-c", where], cwd=ROOT, text=True).strip())
    if not groups.folder.is_relative_to(tmp_path):
        pytest.skip("the data folder cannot be chosen on this system")
    family = groups.add("Family", "Club")
    assert start(NIGHTS / "topf-four.json").splitlines() == ["Scorekeeper · Club", "Scorekeeper · Family 1"]
    assert start() == "Scorekeeper · Family\n"
    assert start(groups.path_of(groups.listed()[0])) == "Scorekeeper · Club\n"
    groups.path_of(family).write_bytes(b"x" * 5000)
    assert start() == "Scorekeeper · Club\n"
