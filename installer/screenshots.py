"""The manual's screenshots, from the real window: `python -m installer.screenshots`."""

import datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.demo import generate_night, generate_season
from scorekeeper.files.importing import Source
from scorekeeper.files.night_file import read_night
from scorekeeper.games import GAMES
from scorekeeper.games.night import score
from ui.desktop.home.new_night import NewNightPage
from ui.desktop.importing.dialog import ImportDialog
from ui.desktop.kit import appearance
from ui.desktop.kit.context import Context
from ui.desktop.shell.window import MainWindow
from ui.desktop.tournament.projector import Projector

ROOT = Path(__file__).parent.parent
NIGHTS = ROOT / "tests" / "fixtures" / "nights"
_FIRST = (
    "Anna",
    "Bernd",
    "Clara",
    "Dora",
    "Emil",
    "Frieda",
    "Günter",
    "Hülya",
    "Ingo",
    "Jutta",
    "Karl",
    "Lena",
    "Otto",
)
_PLAYERS = [f"{first} {last}" for last in ("Albers", "Janßen", "Meyer") for first in _FIRST][:37]
_SHEET = """Doppelkopf bei Dora;;;;;
Datum;Anna;Bernd;Clara;Dora;Geber
20.3.2026;2;2;-2;-2;Anna
20.3.2026;3;-1;-1;-1;Bernd
20.3.2026;-4;4;4;-4;Clara
20.3.2026;1;-1;1;-1;Dora
20.3.2026;-2;-2;6;-2;Anna
Summe;0;2;8;-10;
17.4.2026;-3;3;-3;3;Bernd
17.4.2026;5;-5;-5;5;Clara
17.4.2026;2;2;-2;-2;Dora
17.4.2026;-1;-1;-1;3;Anna
Summe;3;-1;-11;9;
"""


def take(window: QWidget, name: str, keys: str = "") -> None:
    QTest.qWait(200)
    if keys:
        QTest.keyClicks(window.focusWidget(), keys)
    QTest.qWait(200)
    window.grab().save(str(ROOT / "docs" / "screenshots" / f"{name}.png"))


def second_round(archive: Archive) -> Desk:
    rules = GAMES["doppelkopf"].presets["ddv"]
    desk = Desk.create(archive, "doppelkopf", rules, "Preisdoppelkopf", seed=1, rounds=3, minutes=100)
    desk.people.sign_up(_PLAYERS)
    desk.rounds.draw()
    random = Random(1)
    for tables in (range(1, 10), (1, 2, 4, 6, 9)):
        desk.rounds.begin()
        for table in tables:
            totals = [random.randint(-25, 25) for _name in desk.results.card(desk.round, table).players[1:]]
            desk.results.enter(desk.round, table, [*totals, -sum(totals)])
    return desk


def take_projector(window: MainWindow, desk: Desk) -> None:
    projector = Projector(window.context, desk)
    projector.resize(1280, 720)
    projector.show()
    take(projector, "projector")
    projector.close()


def take_evening(window: MainWindow) -> None:
    window.new_night(GAMES["doppelkopf"])
    page = window.page
    assert isinstance(page, NewNightPage)
    for name in list(page.known)[:13]:
        page.toggle(name)
    take(window, "evening")


def take_import(window: MainWindow, archive: Archive) -> None:
    path = archive.path.with_name("Stammtisch.csv")
    path.write_text(_SHEET, encoding="utf-8")
    dialog = ImportDialog(Context(archive, window), [Source(path)])
    dialog.show()
    dialog.resize(1366, 660)
    dialog.page.open_settings()
    while dialog.busy:
        QTest.qWait(50)
    take(dialog, "import")


def main(archive: Archive) -> None:
    archive.store.nights.add_all([list(generate_season(24))], "2025")
    window = MainWindow(archive)
    window.show()
    window.show_season()
    take(window, "season")
    window.go_home()
    for name, file, entries, keys in (
        ("table", "topf-four", 9, "14drxx"),
        ("closing", "topf-four", None, ""),
        ("bambuti", "bambuti", 12, ""),
    ):
        night = read_night(NIGHTS / f"{file}.json").night
        window.open_night(archive.begin_night(score(structs.replace(night, entries=night.entries[:entries]))).id)
        take(window, name, keys)
    domino = generate_night(Random(2), "domino", ["Anna", "Bernd", "Clara"], None, datetime.date(2026, 3, 1), 5)
    window.open_night(archive.begin_night(domino).id)
    take(window, "domino", "1")
    desk = second_round(archive)
    window.open_night(desk.id)
    QTest.qWait(200)
    for number in ("5", "18", "12", "-4", "10"):
        QTest.keyClicks(window.focusWidget(), number)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Enter)
    take(window, "tournament")
    take_projector(window, desk)
    take_evening(window)
    take_import(window, archive)


if __name__ == "__main__":
    app = QApplication(["scorekeeper", "-style", "Fusion"])
    appearance.speak("de")
    appearance.dress("light")
    with TemporaryDirectory() as folder, Archive(Path(folder) / "screenshots.db") as opened:
        main(opened)
