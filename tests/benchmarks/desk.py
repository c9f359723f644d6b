"""From a sheet's last Enter to the repainted ranking, at 400 players in round 10: python -m tests.benchmarks.desk

Needs a display; `xvfb-run -s "-screen 0 1366x768x24"` will do.
"""

import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from scorekeeper.records import Register
from scorekeeper.tournament.standings import standings
from tests.benchmarks.tournament import BUDGET_MS, ROUNDS, TRIES, tournament
from tests.benchmarks.window import timed
from ui.desktop.shell.launch import open_window


def shown(window):
    side = window.page.side
    return [one.text() for one in side.findChildren(QLabel) if one.isVisible()] if side.person else side.lines.lines


def sheet(app, window, table):
    *first, last = table, 900 + table, 2, -5, -897 - table
    for number in first:
        QTest.keyClicks(window.focusWidget(), str(number))
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Enter)
    QTest.keyClicks(window.focusWidget(), str(last))
    QTest.qWait(20)
    before = shown(window)
    began = time.thread_time()
    took = timed(app, partial(QTest.keyClick, window.focusWidget(), Qt.Key.Key_Enter))
    computed = (time.thread_time() - began) * 1000
    assert shown(window) != before
    return took, computed


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        app, window = open_window(Path(folder, "cup.db"))
        window.activateWindow()
        cup = window.context.archive.store.tournaments.begin(standings(tournament()), Register(), None)
        print(f"opening the desk: {timed(app, partial(window.open_night, cup)):.0f} ms")
        window.page.projector_owner.open_projector()
        QTest.qWait(500)
        ranking, person = [sheet(app, window, table) for table in range(1, TRIES + 1)], []
        for table in range(TRIES + 1, 2 * TRIES + 1):
            window.page.side.pick(window.page.desk.results.card(ROUNDS, table).players[0])
            person.append(sheet(app, window, table))
        window.context.archive.close()
    for name, both in (("the ranking", ranking), ("a person's place", person)):
        for clock, times in zip(("elapsed", "processor time"), zip(*both, strict=True), strict=True):
            print(f"Enter to {name} on screen, {clock}: median {median(times):.0f} ms, worst {max(times):.0f} ms")
    sys.exit(max(took for took, _computed in ranking + person) > BUDGET_MS)
