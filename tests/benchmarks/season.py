"""Standings, season page, player's page and export at 50, 500 and 5,000 nights: python -m tests.benchmarks.season

Every night has been counted once. Each figure is the median of five runs, every run in a process of its own.
The verdicts go by processor time, which a busy machine distorts less than the clock.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_report
from scorekeeper.demo import generate_season

SIZES = (50, 500, 5000)
RUNS = 5


def standings(database):
    def work():
        with Archive(database) as archive:
            return [ranking.table for ranking in load_report(archive, None).rankings]

    return work


def export(database):
    import scorekeeper.files.workbook.xlsx  # noqa: F401 - loading the library is timed on neither side
    from scorekeeper.files.workbook import write_season

    def work():
        with Archive(database) as archive:
            write_season(load_report(archive, None), database.with_suffix(".xlsx"))

    return work


def bare_openpyxl(database):
    """The exported workbook's cells, unstyled, in openpyxl's fastest mode."""
    import openpyxl
    from python_calamine import CalamineWorkbook

    exported = CalamineWorkbook.from_path(database.with_suffix(".xlsx"))
    tabs = {
        name: [
            [None if cell == "" else cell for cell in row]
            for row in exported.get_sheet_by_name(name, load_merged_cells=False).to_python()
        ]
        for name in exported.sheet_names
    }

    def work():
        book = openpyxl.Workbook(write_only=True)
        for name, rows in tabs.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(database.with_suffix(".bare.xlsx"))

    return work


def on_screen(database):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    from PySide6.QtWidgets import QApplication, QWidget

    from ui.desktop.kit import theme
    from ui.desktop.kit.context import Context

    app = QApplication([])
    theme.apply(app, "light")
    window = QWidget()

    def show(page):
        page.resize(1366, 630)
        page.refresh()
        page.show()
        while page.view is page.loader:
            app.processEvents()
            time.sleep(0.005)
        app.processEvents()
        return page.grab(), window

    return Context(Archive(database), window), show


def season_page(database):
    context, show = on_screen(database)
    from ui.desktop.season.page import SeasonPage

    return lambda: show(SeasonPage(context))


def player_page(database, tab=0):
    context, show = on_screen(database)
    from ui.desktop.season.player.page import PlayerPage, Visit

    return lambda: show(PlayerPage(context, Visit(1, None, tab=tab)))


def player_records(database):
    return player_page(database, 1)


def player_company(database):
    return player_page(database, 2)


def player_luck(database):
    return player_page(database, 3)


PLAYER = (player_page, player_records, player_company, player_luck)


JOBS = {job.__name__: job for job in (standings, export, bare_openpyxl, season_page, *PLAYER)}


def peak_megabytes():
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure_here(job, database):
    work = JOBS[job](Path(database))
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    print(json.dumps([time.process_time() - cpu, time.perf_counter() - wall, peak_megabytes()]))


def in_own_process(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.season", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def fill(nights, database):
    scores = list(generate_season(int(nights), games=[("doppelkopf", {})]))
    with Archive(Path(database)) as archive:
        archive.store.nights.add_all([scores], "Benchmark")
        started = time.process_time()
        load_report(archive, None)
    counting = time.process_time() - started
    print(f"{nights} nights, {sum(len(score.rows) for score in scores)} hands, first counted in {counting:.2f} s")


def main():
    cpu, memory = {}, 0
    with TemporaryDirectory() as folder:
        databases = {nights: Path(folder) / f"{nights}.db" for nights in SIZES}
        for nights, database in databases.items():
            print(in_own_process("fill", nights, database), end="")
        cases = [(job, nights) for job in JOBS for nights in SIZES[: 2 if job == "bare_openpyxl" else None]]
        # The cases take turns, so that a busy minute slows all of them.
        rounds = [[json.loads(in_own_process(job, databases[size])) for job, size in cases] for _run in range(RUNS)]
    for (job, nights), runs in zip(cases, zip(*rounds, strict=True), strict=True):
        cpu[job, nights], clock, peak = map(median, zip(*runs, strict=True))
        if job != "bare_openpyxl":
            memory = max(memory, peak)
        print(f"{job:14} {nights:4} {cpu[job, nights]:6.2f} s processor {clock:6.2f} s clock {peak:5.0f} MB")
    few, many, most = SIZES
    verdicts = [
        ("standings at 5,000, seconds", cpu["standings", most], 1),
        ("export, 500 nights against 50", cpu["export", many] / cpu["export", few], 11),
        ("export against bare openpyxl", cpu["export", many] / cpu["bare_openpyxl", many], 1),
        ("season page at 5,000, seconds", cpu["season_page", most], 1),
        ("player's slowest tab, seconds", max(cpu[job.__name__, most] for job in PLAYER), 1),
        ("memory, MB", memory, 250),
    ]
    for name, value, limit in verdicts:
        print(f"{name:34} {value:7.2f}  at most {limit:<4} {'ok' if value <= limit else 'MISSED'}")
    return any(value > limit for _name, value, limit in verdicts)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(main())
    elif sys.argv[1] == "fill":
        fill(*sys.argv[2:])
    else:
        measure_here(*sys.argv[1:])
