"""A season's web page against its workbook, at 50 and 500 nights of Doppelkopf: python -m tests.benchmarks.web_page

Each figure is the median of seven runs in processor time, every run in a process of its own. Loading the libraries is
timed on neither side; compiling the page's template is. The page is in German, which is the longer.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import scorekeeper.files.workbook.xlsx
import scorekeeper.report.web  # noqa: F401
from scorekeeper.app.archive import Archive
from scorekeeper.app.publishing import prepare_page
from scorekeeper.app.reports import load_report
from scorekeeper.demo import generate_season
from scorekeeper.files.report_file import write_report
from scorekeeper.files.workbook import write_season
from scorekeeper.i18n import set_language

FEW, MANY = 50, 500
RUNS = 7


def measure_here(target):
    set_language("de")
    started = time.process_time()
    with Archive(target.with_suffix(".db")) as archive:
        if target.suffix == ".html":
            write_report(prepare_page(archive, None)(None), target, money=True)
        else:
            write_season(load_report(archive, None), target)
    print(time.process_time() - started)


def measure(target):
    return float(subprocess.check_output([sys.executable, "-m", "tests.benchmarks.web_page", target]))


def main():
    with TemporaryDirectory() as folder:
        for nights in (FEW, MANY):
            with Archive(Path(folder, f"{nights}.db")) as archive:
                for night in generate_season(nights, games=[("doppelkopf", {})]):
                    archive.begin_night(night, "Benchmark")
                load_report(archive, None)
        targets = [Path(folder, name) for name in (f"{FEW}.html", f"{FEW}.xlsx", f"{MANY}.html")]
        # The cases take turns, so that a busy minute slows all of them.
        seconds = list(map(median, zip(*(list(map(measure, targets)) for _run in range(RUNS)), strict=True)))
        sizes = [target.stat().st_size / 10**6 for target in targets]
    for target, taken, size in zip(targets, seconds, sizes, strict=True):
        print(f"{target.name:10} {taken:6.2f} s {size:6.2f} MB")
    page, workbook, large_page = seconds
    verdicts = [
        ("page of 50 nights, MB", sizes[0], 1),
        ("page against workbook", page / workbook, 1),
        ("500 nights against 50", large_page / page, 11),
    ]
    for name, value, limit in verdicts:
        print(f"{name:24} {value:6.2f}  at most {limit:<3} {'ok' if value <= limit else 'MISSED'}")
    return any(value > limit for _name, value, limit in verdicts)


if __name__ == "__main__":
    sys.exit(measure_here(Path(sys.argv[1])) if sys.argv[1:] else main())
