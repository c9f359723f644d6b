"""What the history costs, beside a checkout of a release that had none: python -m tests.benchmarks.history CHECKOUT

Needs Linux and a display, as the window's benchmark does.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from scorekeeper.app import laptops
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.demo import generate_season
from tests.benchmarks.window import FRAME, long_night, report, timed
from tests.support import ROOT, first
from ui.desktop.shell.launch import open_window

RUNS, HANDS = 7, 20
# Runs in either checkout.
PROBE = """
import json, sys
from pathlib import Path
from tests.benchmarks import window
from scorekeeper.demo import generate_season
from tests.support import first, sample
from ui.desktop.safety.opening import open_guarded

folder, what = Path(sys.argv[1]), sys.argv[2]
if what == "size":
    with open_guarded(folder / "played.db") as archive:
        for night in generate_season(30):
            stored = archive.begin_night(first(night, 0))
            for entry in night.night.entries:
                stored = archive.apply(stored, stored.counted().with_entry(entry), lambda: "Hand 12")
    with open_guarded(folder / "nights.db") as archive:
        archive.store.nights.add_all([generate_season(99)])
        archive.remember("open_night", archive.begin_night(first(sample("topf-four"), 9)).id)
    print(json.dumps([(folder / name).stat().st_size / 1e6 for name in ("played.db", "nights.db")]))
else:
    app, shown = window.open_window(folder / "played.db")
    print(window.keys_and_enter(app, shown, 30)[1])
"""


def run(checkout, *arguments):
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return subprocess.check_output([sys.executable, *map(str, arguments)], cwd=checkout, env=environment, text=True)


def start(checkout, database):
    began, probe = time.perf_counter(), [sys.executable, "tests/benchmarks/start_probe.py", database]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    with subprocess.Popen(probe, cwd=checkout, env=environment, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        up = (time.perf_counter() - began) * 1000
        process.kill()
    return up


def beside(release, folder):
    places = [(release, folder / "release"), (ROOT, folder / "now")]
    old, new = (json.loads(run(checkout, "-c", PROBE, own, "size")) for checkout, own in places)
    starts = [[start(checkout, own / "nights.db") for checkout, own in places] for _run in range(3 * RUNS)]
    enters = [[float(run(checkout, "-c", PROBE, own, "enter")) for checkout, own in places] for _run in range(3)]
    (old_start, new_start), (old_enter, new_enter) = (map(median, zip(*runs, strict=True)) for runs in (starts, enters))
    return [
        report("Database, 30 nights played hand by hand", new[0], "MB", 2 * old[0], f"release {old[0]:.2f} MB"),
        report("Database, 100 nights imported", new[1], "MB", 2 * old[1], f"release {old[1]:.2f} MB"),
        report("Start with 100 nights", new_start, "ms", old_start),
        report("Enter to repainted, hand 30", new_enter, "ms", old_enter),
    ]


def command_ms(*arguments):
    began = time.perf_counter()
    run(ROOT, "-m", "ui.cli", *arguments)
    return (time.perf_counter() - began) * 1000


def at_5000_nights(folder):
    path, shared = folder / "large" / "a.db", folder / "shared"
    shared.mkdir()
    with open_guarded(path) as archive:
        nights = list(generate_season(5000))
        for at in range(0, len(nights), 50):
            archive.store.nights.add_all([nights[at : at + 50]], "One season")
    commands = [("standings", "--db", path), ("sync", shared, "--db", path)]
    times = [[command_ms(*command) for command in commands] for _run in range(1 + RUNS)][1:]
    standings, exchange = map(median, zip(*times, strict=True))
    held = [report("sync with nothing new, 5,000 nights", exchange, "ms", standings, "the limit is standings")]

    app, window = open_window(path)
    quiet = keys_while(app, window, lambda: None)
    with open_guarded(folder / "other" / "b.db") as other:
        laptops.exchange(other, shared)
        for played in generate_season(30, seed=4):
            stored = other.begin_night(first(played, 0))
            for entry in played.night.entries:
                stored = other.apply(stored, stored.counted().with_entry(entry), lambda: "Hand")
        other.store.nights.add_all([generate_season(200, seed=5)], "Imported")
        laptops.exchange(other, shared)
    before = window.context.archive.store.log.count()

    def share():
        from ui.desktop.laptops.actions import resume

        laptops.share_through(window.context.archive, shared)
        resume(window.context)

    busy = keys_while(app, window, share)
    arrived = window.context.archive.store.log.count() - before - HANDS - 1
    window.close()
    for name, at in (("key", 0), ("Enter", 1)):
        basis = f"{quiet[at]:.1f} ms without; {arrived} changes came in"
        held.append(report(f"Slowest {name} during an exchange", busy[at], "ms", quiet[at] + FRAME, basis))
    return held


def keys_while(app, window, begin):
    window.open_night(window.context.archive.begin_night(long_night(1)).id)
    QTest.qWait(600)
    begin()
    keys, enters = [], []
    for hand in range(HANDS):
        for key in "24t":
            keys.append(timed(app, lambda key=key: QTest.keyClick(window.page.view, key)))
            rest(app, 0.15)
        enters.append(timed(app, lambda: QTest.keyClick(window.page.view, Qt.Key.Key_Return)))
        # The exchange goes on in this pause, and the next hand begins in the middle of it.
        rest(app, 0.7 + hand % 5 / 50)
    return max(keys), max(enters)


def rest(app, seconds):
    """Unlike qWait, this lets other threads run."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        time.sleep(0.01)
        app.processEvents()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        held = beside(Path(sys.argv[1]), Path(scratch)) + at_5000_nights(Path(scratch))
    sys.exit(not all(held))
