"""Processor time and memory of importing 5,000 nights: python -m tests.benchmarks.importing"""

import datetime
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

FOUR = ["Anna", "Bernd", "Clara", "Dora"]
DAYS = [datetime.date(2005, 1, 1) + datetime.timedelta(days) for days in range(5000)]


def write_files(folder, dice):
    for at, day in enumerate(DAYS):
        hands = [
            {"type": "hand", "kind": "normal", "re": dice.sample(FOUR, 2), "result": dice.choice(["re_90", "re_60"])}
            for _ in range(30)
        ]
        night = {"format": 2, "game": "doppelkopf", "date": str(day), "players": FOUR, "entries": hands}
        (folder / f"{at}.json").write_text(json.dumps(night))
    lines = [["Datum", *FOUR]]
    for day in DAYS:
        for value in dice.choices(range(1, 10), k=9):
            lines.append([day, *dice.sample([value, value, -value, -value], 4)])
    (folder / "sheet.csv").write_text("\n".join(";".join(map(str, line)) for line in lines))


def measure(what, folder, *arguments):
    command = [sys.executable, "-c", "from ui.cli import main; main()", "import", *arguments]
    environment = os.environ | {"XDG_DATA_HOME": str(folder)}
    child = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _pid, status, used = os.wait4(child.pid, 0)
    assert status == 0, what
    print(f"| {what} | {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss // 1024} MB |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        write_files(folder := Path(name), Random(1))
        measure("Night files of 30 hands", folder, *(f"{at}.json" for at in range(len(DAYS))), "--db", "files.db")
        measure("A database with those", folder, "files.db", "--db", "other.db")
        # In two nights the last hand happens to be the sum of the others, which is asked about.
        measure("A spreadsheet of 45,000 rows", folder, "sheet.csv", "--answer", "2", "--db", "sheet.db")
        measure("The same spreadsheet again", folder, "sheet.csv", "--answer", "2", "--db", "sheet.db")
