"""Start, memory, keys and corrections, each beside its baseline: python -m tests.benchmarks.window

Needs Linux and a display; `xvfb-run -s "-screen 0 1366x768x24"` will do.
"""

import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from scorekeeper.demo import generate_season
from scorekeeper.store import Store
from tests.support import first, hand, sample, scored
from ui.desktop.shell.launch import open_window
from ui.desktop.table.review import Review

STARTS = 15
SAMPLES = 100
FRAME = 16


def start(*database):
    began = time.perf_counter()
    probe = [sys.executable, Path(__file__).with_name("start_probe.py"), *database]
    with subprocess.Popen(probe, stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        up = (time.perf_counter() - began) * 1000
        memory, idle = map(float, process.stdout.readline().split())
    return up, memory, idle * 1000


def timed(app, action):
    """Milliseconds until `action` has run and all that it changed is repainted."""
    began = time.perf_counter()
    action()
    app.processEvents()
    app.processEvents()
    return (time.perf_counter() - began) * 1000


def p95(times):
    return quantiles(times, n=20)[-1]


def bare_commit(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE t (body)")
    times = []
    for _sample in range(SAMPLES):
        began = time.perf_counter()
        database.execute("INSERT INTO t VALUES (?)", ["x" * 200])
        times.append((time.perf_counter() - began) * 1000)
    database.close()
    return p95(times)


def long_night(hands):
    pairs = [("Anna", "Bernd"), ("Anna", "Clara"), ("Bernd", "Dora"), ("Clara", "Dora"), ("Bernd", "Clara")]
    results = ["re", "kontra_90", "re_60", "kontra", "re_90", "split", "re"]
    return scored(*(hand(*pairs[at % 5], result=results[at % 7]) for at in range(hands)), preset="kneipe")


def keys_and_enter(app, window, around):
    """Twenty hands around that number, in five nights."""
    keys, enters = [], []
    for night in range(SAMPLES // 20):
        window.open_night(window.context.archive.store.nights.begin(long_night(around - 10 + night)).id)
        QTest.qWait(600)
        for at in range(20):
            typed = ("13rx", "24t", "12zc", "3at", "14ux")[(at + night) % 5]
            keys += [timed(app, lambda key=key: QTest.keyClick(window.page.view, key)) for key in typed]
            enters.append(timed(app, lambda: QTest.keyClick(window.page.view, Qt.Key.Key_Return)))
            QTest.qWait(20)
        assert window.page.table.score.state.played == around + 10 + night
    return p95(keys), p95(enters)


def correct_first(app, window):
    """From Enter to the preview of the differences, and from Apply to saved and repainted."""
    page = window.page
    previews, applies = [], []
    for at in range(SAMPLES // 5):
        page.view.correct(0)
        page.view.choose("band", ("split", "re")[at % 2])
        QTest.qWait(20)
        shown = []

        def preview(shown=shown):
            change = page.table.book()
            shown += [Review(page, change, print), change]
            shown[0].show()

        def apply(shown=shown):
            page.table.apply(shown[1], shown[0].amendment())
            shown[0].close()
            page.view.show_table(fresh=True)

        previews.append(timed(app, preview))
        applies.append(timed(app, apply))
        shown[0].deleteLater()
        QTest.qWait(5)
    return median(previews), median(applies)


def report(name, value, unit, limit, baseline=""):
    print(f"{name:44}{value:8.1f} {unit:3} limit {limit:6.1f}  {'ok  ' if value <= limit else 'OVER'}  {baseline}")
    return value <= limit


def main(folder):
    path = folder / "nights.db"
    with Store(path) as store:
        store.nights.add_all([generate_season(99)])
        store.preferences.set("open_night", store.nights.begin(first(sample("topf-four"), 9)).id)
    start(path)
    runs = [(*start(), *start(path)) for _run in range(STARTS)]
    empty_up, empty_memory, empty_idle, up, memory, idle = (median(column) for column in zip(*runs, strict=True))
    held = [
        report("Start with 100 nights", up, "ms", 2 * empty_up, f"empty window {empty_up:.0f} ms"),
        report("Memory at the table", memory, "MB", 2 * empty_memory, f"empty window {empty_memory:.0f} MB"),
        report("Processor time in 2 idle seconds", idle, "ms", empty_idle + 1, f"empty window {empty_idle:.1f} ms"),
    ]
    app, window = open_window(path)
    commit = bare_commit(folder / "bare.db")
    (key30, enter30), (key300, enter300) = (keys_and_enter(app, window, hands) for hands in (30, 300))
    preview, apply = correct_first(app, window)
    held += [
        report("Key to preview, hand 30", key30, "ms", FRAME),
        report("Key to preview, hand 300", key300, "ms", min(FRAME, 1.5 * key30)),
        report("Enter to repainted, hand 30", enter30, "ms", commit + FRAME, f"bare commit {commit:.1f} ms"),
        report("Enter to repainted, hand 300", enter300, "ms", min(commit + FRAME, 1.5 * enter30)),
        report("Correct hand 1 of 300: show the differences", preview, "ms", 100),
        report("Correct hand 1 of 300: save and repaint", apply, "ms", 100),
    ]
    window.context.archive.store.close()
    return not all(held)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
