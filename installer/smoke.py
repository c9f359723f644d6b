"""Make an installed Scorekeeper do the main job: `python -m installer.smoke PROGRAM`.

It runs in an empty folder on data of its own. On Linux the window opens on a virtual display and a hand is typed in.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from installer.contents import ROOT
from scorekeeper import __version__
from scorekeeper.games.doppelkopf.keys import BANDS

NIGHT = ROOT / "tests" / "fixtures" / "nights" / "topf-four.json"
TOTALS = {"Anna": 60, "Bernd": -92, "Clara": 40, "Dora": -8}
# Anna and Clara are Re and win.
KEYS = ("1", "3", BANDS["re"].lower(), "Return")
# Seconds. Only a failure waits this long.
PATIENCE = 120


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"Smoke test failed: {complaint}")


class Trial:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program = program
        self.folder = folder
        foreign = ("PYTHON", "QT_", "DISPLAY", "WAYLAND_", "XDG_SESSION_TYPE")
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith(foreign)}
        self.environment |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR"), str(folder))
        self.environment["LANGUAGE"] = "de"

    def call(self, *command: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=False,
        )

    def run(self, *arguments: object) -> str:
        done = self.call(self.program, *arguments)
        require(done.returncode == 0, f"{arguments[0]} ended with status {done.returncode}\n{done.stderr}")
        return done.stdout

    def totals(self, database: str) -> dict[str, int]:
        totals: dict[str, int] = json.loads(self.run("standings", "--json", "--db", database))["totals"]
        return totals

    @contextmanager
    def window(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        log = self.folder / "window.log"
        with log.open("wb") as file:
            process = subprocess.Popen([self.program, *arguments], cwd=self.folder, env=self.environment, stderr=file)
        try:
            yield process
            require(process.poll() is None, "the window closed by itself")
        finally:
            process.kill()
            process.wait()
            said = log.read_text(errors="replace")
            sys.stderr.write(said)
        require("Traceback" not in said, "the window reported an error")


def try_commands(trial: Trial) -> None:
    require(__version__ in trial.run("--version"), "wrong version")
    require("Januar 2026" in trial.run("score", NIGHT), "the sheet is not in German")
    trial.run("import", NIGHT, "--db", "season.db")
    require(trial.totals("season.db") == TOTALS, "wrong standings after the import")

    trial.run("export", "season.xlsx", "--db", "season.db")
    with zipfile.ZipFile(trial.folder / "season.xlsx") as workbook:
        require(b"<v>-92</v>" in workbook.read("xl/worksheets/sheet1.xml"), "the workbook lacks the standings")

    for name, options in {"season.pdf": (), "night.pdf": ("--night", NIGHT)}.items():
        trial.run("print", name, *options, "--db", "season.db")
        require(b"/FontFile" in (trial.folder / name).read_bytes(), f"{name} holds no text")
        if shutil.which("pdftotext"):
            require("Bernd" in trial.call("pdftotext", name, "-").stdout, f"{name} lacks the players")


def wait_until(process: subprocess.Popen[bytes], what: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done():
        require(process.poll() is None, f"the program ended with status {process.returncode} before {what}")
        require(time.monotonic() < deadline, f"{PATIENCE} s passed before {what}")
        time.sleep(0.2)


@contextmanager
def virtual_display() -> Iterator[str]:
    # The server picks a free display and names it once it accepts clients.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            require(number, "Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def try_typing_a_hand(trial: Trial) -> None:
    night = json.loads(NIGHT.read_text(encoding="utf-8")) | {"entries": []}
    (trial.folder / "begun.json").write_text(json.dumps(night))
    trial.run("import", "begun.json", "--db", "table.db")

    def windows() -> list[str]:
        return trial.call("xdotool", "search", "--onlyvisible", "--name", "Scorekeeper").stdout.split()

    def hand_is_booked() -> bool:
        # Keys that come before the window has the focus are lost, so each attempt starts afresh.
        trial.call("xdotool", "windowfocus", windows()[0], "sleep", "0.5", "key", "Escape", *KEYS, "sleep", "0.5")
        return any(trial.totals("table.db").values())

    with virtual_display() as trial.environment["DISPLAY"]:
        with trial.window("--db", "table.db") as process:
            wait_until(process, "the window opened", windows)
            wait_until(process, "the typed hand was stored", hand_is_booked)
        totals = trial.totals("table.db")
        require(totals["Anna"] == totals["Clara"] == -totals["Bernd"] > 0, f"the typed hand gave {totals}")
        with trial.window("demo") as process:
            wait_until(process, "the demo opened", windows)


def try_staying_open(trial: Trial) -> None:
    trial.environment |= {key: value for key, value in os.environ.items() if key in ("DISPLAY", "WAYLAND_DISPLAY")}
    with trial.window("--db", "season.db"):
        time.sleep(10)


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        trial = Trial(program.absolute(), Path(folder))
        try_commands(trial)
        print("Scored, imported, exported and printed.")
        if sys.platform == "linux" and shutil.which("Xvfb") and shutil.which("xdotool"):
            try_typing_a_hand(trial)
            print("Opened the window and the demo, and booked a typed hand.")
        else:
            try_staying_open(trial)
            print("The window stayed open.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
