"""Keys in a window that serves 100 tables and 400 phones, on the loopback address. Needs a display.

xvfb-run -a -s "-screen 0 1366x768x24" python -m tests.benchmarks.phones_window
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from scorekeeper.app.archive import Archive
from tests.benchmarks.phones import TABLES, crowd, hall
from tests.support import ROOT
from tests.ui.phone.calling import LOOPBACK

KEYS, KEY_GAP_MS, FRAME = 300, 97, 16
# A hand takes about four minutes, so this is more than twice what 100 tables send.
ENTRY_GAP = 1.0
MOST_ENTRIES = 200


async def play(watch, tables, seating):
    async with crowd(watch, dict(enumerate(tables, 1)), seating) as people:
        print("connected", flush=True)
        for at in range(MOST_ENTRIES):
            table = at % (TABLES - 1) + 2
            await people.enter(table, seating[table - 1])
            await asyncio.sleep(ENTRY_GAP)


def typing(app, window, keys):
    """From the moment a key is due, whatever the window is busy with, to the end of its repaint."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtTest import QTest

    times, loop = [], QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    for at in range(KEYS):
        due = time.perf_counter() + KEY_GAP_MS / 1000
        timer.start(KEY_GAP_MS)
        loop.exec()
        QTest.keyClick(window.focusWidget(), keys[at % len(keys)])
        app.processEvents()
        times.append((time.perf_counter() - due) * 1000)
    return times


def say(what, times):
    late = quantiles(times, n=20)[-1]
    print(
        f"{what}: median {median(times):.1f} ms, 95th percentile {late:.1f} ms (limit {FRAME}), worst {max(times):.0f}"
    )
    return late <= FRAME


def main(folder):
    from PySide6.QtCore import Qt

    from ui.desktop.phones.hub import Hub
    from ui.desktop.shell.launch import open_window

    os.environ["XDG_DATA_HOME"] = folder
    with Archive(Path(folder, "cup.db")) as archive:
        desk = hall(archive)
        seating, own_table = desk.rounds.seating(1), desk.night_id(1, 1)
        archive.remember("phones.address", LOOPBACK)
        archive.remember("phones.port", 0)
    app, window = open_window(archive.path)
    hub = Hub.of(window.context)
    hub.serve(window.context.archive.night(desk.id))
    links = hub.links()
    command = [sys.executable, "-m", "tests.benchmarks.phones_window", "phones"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phones:
        try:
            print(json.dumps([links.watch, [links.tables[at + 1] for at in range(TABLES)], seating]), file=phones.stdin)
            phones.stdin.close()
            assert phones.stdout.readline() == "connected\n"
            window.page.tables.bar.choose(1)
            held = [say("a key at the desk", typing(app, window, ["1", "8", *[Qt.Key.Key_Backspace] * 2]))]
            window.open_night(own_table)
            held += [say("a key at a table", typing(app, window, ["1", "3", "t", "x", Qt.Key.Key_Escape]))]
            stored = window.context.archive.night(desk.id).tables[0]
            print(f"{len(hub.server.phones)} phones, {sum(len(table.by_phone) for table in stored)} entries from them")
        finally:
            phones.terminate()
    window.close()
    window.context.archive.close()
    return all(held)


if __name__ == "__main__":
    if sys.argv[1:] == ["phones"]:
        asyncio.run(play(*json.load(sys.stdin)))
    else:
        with TemporaryDirectory() as scratch:
            sys.exit(not main(scratch))
