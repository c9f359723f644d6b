import threading
import time

import openpyxl
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QProgressBar

from scorekeeper.app.reports import save_settings
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from tests.support import sample
from ui.desktop.exporting import actions as exporting


class Player:
    """Picks a file, then answers every dialog and remembers what it said."""

    def __init__(self, context):
        self.context = context
        self.file, self.kind = "", 0
        self.accepts, self.cancels = True, False
        self.suggested, self.read, self.opened, self.said = [], [], [], []
        context.said.connect(self.said.append)
        self.timer = QTimer(context, interval=5)
        self.timer.timeout.connect(self.answer)
        self.timer.start()

    def choose(self, _parent, _title, suggestion, kinds):
        self.suggested.append(suggestion)
        return str(self.file), kinds.split(";;")[self.kind]

    def open(self, url):
        self.opened.append(url.toLocalFile())
        return True

    def answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog and not dialog.findChild(QProgressBar):
            self.read.append(" ".join(label.text() for label in dialog.findChildren(QLabel)))
            dialog.done(self.accepts)
        elif dialog and self.cancels:
            dialog.reject()


@pytest.fixture
def player(context, store, monkeypatch):
    made = Player(context)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", made.choose)
    monkeypatch.setattr(exporting.QDesktopServices, "openUrl", made.open)
    made.night = store.nights.begin(sample("topf-four"), "2025/26")
    yield made
    made.timer.stop()


def test_a_season_is_saved_offered_and_its_folder_remembered(player, tmp_path):
    player.file = tmp_path / "season 1.5"
    exporting.export_season(player.context, player.night.season_id)
    path = tmp_path / "season 1.5.xlsx"
    assert openpyxl.load_workbook(path, data_only=True).active["C4"].value == 60
    assert player.opened == [path.as_posix()]
    player.file = ""
    exporting.export_season(player.context, player.night.season_id)
    assert player.suggested[1] == str(tmp_path / "Scorekeeper 2025-26.xlsx")
    assert len(player.read) == 1


def test_a_nights_workbook_has_its_dues(player, tmp_path):
    money = MoneySettings(mode="minus", cents=10, dues=200)
    save_settings(player.context.archive, player.night.season_id, Settings(money=money))
    player.file, player.accepts = tmp_path / "night.xlsx", False
    exporting.export_night(player.context, player.night)
    rows = list(openpyxl.load_workbook(player.file, data_only=True)["Money"].values)
    assert {("Anna", 0, -2, -2), ("Bernd", -9.2, -2, -11.2), ("Total", -10, -8, -18)} <= set(rows)
    assert "Bernd pays €11.20 into the Kasse (points €9.20, dues €2.00)." in [row[0] for row in rows]


def test_a_night_as_csv(player, tmp_path):
    player.file, player.kind, player.accepts = tmp_path / "night.xlsx", 1, False
    exporting.export_night(player.context, player.night)
    assert ";Anna;Bernd;Clara;Dora;" in (tmp_path / "night.csv").read_text(encoding="utf-8")
    assert player.opened == []


def test_csv_with_commas_is_a_kind_of_its_own(player, tmp_path):
    player.file, player.kind, player.accepts = tmp_path / "season", 2, False
    exporting.export_season(player.context, player.night.season_id)
    assert ",Anna,Bernd,Clara,Dora," in (tmp_path / "season.csv").read_text(encoding="utf-8")


def test_an_added_ending_replaces_no_file_unasked(player, tmp_path):
    (tmp_path / "mine.xlsx").write_text("old")
    player.file, player.accepts = tmp_path / "mine", False
    exporting.export_season(player.context, None)
    assert (tmp_path / "mine.xlsx").read_text() == "old"


def test_a_failure_is_said(player, tmp_path):
    player.file = tmp_path / "gone" / "season.xlsx"
    exporting.export_season(player.context, None)
    [message] = player.read
    assert "does not exist" in message


def test_long_work_runs_beside_the_window_and_can_be_cancelled(player, tmp_path, monkeypatch):
    threads = []

    def endless(_title, _tabs, progress):
        threads.append(threading.current_thread())
        for _step in range(2000):
            progress(1, 2)
            time.sleep(0.01)

    monkeypatch.setattr("scorekeeper.files.workbook.xlsx.workbook_bytes", endless)
    player.file, player.cancels = tmp_path / "season.xlsx", True
    exporting.export_season(player.context, None)
    assert threading.main_thread() not in threads
    assert player.said == ["The export was cancelled."]
    assert not list(tmp_path.glob("*season*"))
