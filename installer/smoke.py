"""Make an installed Scorekeeper do the main job: `python -m installer.smoke PROGRAM`.

It runs in an empty folder on data of its own. On Linux the window opens on a virtual display and a hand is typed in.
Standard library only, since it also tries the Windows program from Linux.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from installer.contents import ROOT
from installer.display import virtual_display
from scorekeeper import __version__

FIXTURES = ROOT / "tests" / "fixtures"
NIGHT = "topf-four.json"
TOTALS = {"Anna": 60, "Bernd": -92, "Clara": 40, "Dora": -8}
# Anna and Clara are Re and win.
KEYS = ("1", "3", "w", "Return")
# Seconds. Only a failure waits this long.
PATIENCE = 120


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"Smoke test failed: {complaint}")


class SmokeRun:
    """`program` is the command line and `desktop` the program that has no console, each with what runs it."""

    def __init__(
        self, program: Sequence[str | Path], desktop: Sequence[str | Path], folder: Path, environment: dict[str, str]
    ) -> None:
        self.program, self.desktop, self.folder = program, desktop, folder
        self.environment = environment | {"LANGUAGE": "fr:de"}
        shutil.copy(FIXTURES / "nights" / NIGHT, folder)
        begun = json.loads((folder / NIGHT).read_bytes()) | {"entries": []}
        (folder / "begun.json").write_text(json.dumps(begun))

    def call(self, *command: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
            check=False,
        )

    def run(self, *arguments: object) -> str:
        done = self.call(*self.program, *arguments)
        require(done.returncode == 0, f"{arguments[0]} ended with status {done.returncode}\n{done.stderr}")
        return done.stdout

    def totals(self, *options: str) -> dict[str, int]:
        totals: dict[str, int] = json.loads(self.run("standings", "--json", *options))["totals"]
        return totals

    @contextmanager
    def running(self, *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdin=pipe, stdout=pipe, stderr=pipe)
        try:
            yield process
            require(process.poll() is None, "the program ended by itself")
        finally:
            process.kill()
            said = process.communicate(timeout=PATIENCE)[1].decode(errors="replace")
            sys.stderr.write(said)
        require("Traceback" not in said, "the program reported an error")

    def windows(self) -> list[str]:
        return self.call("xdotool", "search", "--onlyvisible", "--name", "Scorekeeper").stdout.split()


def try_commands(trial: SmokeRun) -> None:
    require(__version__ in trial.run("--version"), "wrong version")
    require("Januar 2026" in trial.run("score", NIGHT), "the sheet is not in German")
    trial.run("import", NIGHT, "--db", "season.db")
    require(trial.totals("--db", "season.db") == TOTALS, "wrong standings after the import")
    require("−92,00" in trial.run("standings", "--db", "season.db"), "the minus sign or the German comma is lost")

    trial.run("export", "season.xlsx", "--db", "season.db")
    with zipfile.ZipFile(trial.folder / "season.xlsx") as workbook:
        require(b"<v>-92</v>" in workbook.read("xl/worksheets/sheet1.xml"), "the workbook lacks the standings")

    trial.run("export", "season.html", "--db", "season.db")
    page = (trial.folder / "season.html").read_text("utf-8")
    require(all(part in page for part in ("<style", "Bernd", "−92")), "the web page lacks its style or the standings")

    for name, options in {"season.pdf": (), "night.pdf": ("--night", NIGHT)}.items():
        trial.run("print", name, *options, "--db", "season.db")
        require(b"/FontFile" in (trial.folder / name).read_bytes(), f"{name} holds no text")
        if shutil.which("pdftotext"):
            require("Bernd" in trial.call("pdftotext", name, "-").stdout, f"{name} lacks the players")


def try_syncing(trial: SmokeRun) -> None:
    """Through a shared folder, a second laptop gets the first one's night."""
    (trial.folder / "shared").mkdir()
    trial.run("import", NIGHT, "--db", "first.db")
    require(json.loads(trial.run("sync", "shared", "--json", "--db", "first.db"))["sent"], "sync sent nothing")
    require(json.loads(trial.run("sync", "shared", "--json", "--db", "second.db"))["received"], "sync got nothing")
    require(trial.totals("--db", "second.db") == TOTALS, "wrong standings on the second laptop")


def try_spreadsheets(trial: SmokeRun) -> None:
    """An old code page needs chardet's models, and a workbook calamine in a process of its own."""
    expected = json.loads((FIXTURES / "sheets" / "expected.json").read_bytes())
    for name in ("running-windows.csv", "five-players-two-tabs.xlsx"):
        shutil.copy(FIXTURES / "sheets" / name, trial.folder)
        trial.run("import", name, "--db", f"{name}.db")
        require(trial.totals("--db", f"{name}.db") == expected[name]["totals"], f"wrong standings from {name}")

    # A tie is listed by pyuca's table. By code points, Ö would come last.
    tie = ["Zoe", "Paul", "Özlem", "Anna"]
    night = {"format": 1, "game": "doppelkopf", "players": tie}
    night["entries"] = [{"type": "manual", "points": dict.fromkeys(tie, 1)}]
    (trial.folder / "tie.json").write_text(json.dumps(night))
    trial.run("import", "tie.json", "--db", "tie.db")
    require(list(trial.totals("--db", "tie.db")) == tie[::-1], "a tie is not in alphabetical order")


@contextmanager
def serving(trial: SmokeRun) -> Iterator[dict[str, Any]]:
    """The addresses of a server that listens."""
    trial.run("import", "begun.json", "--db", "phones.db")
    command = ("serve", "--host", "127.0.0.1", "--port", "0", "--json", "--db", "phones.db")
    with ThreadPoolExecutor() as reader, trial.running(*trial.program, *command) as server:
        line = reader.submit(server.stdout.readline).result(PATIENCE) if server.stdout else b""
        require(line, "serve named no address")
        yield json.loads(line)


def try_serving(trial: SmokeRun) -> None:
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with serving(trial) as links:
        for link in (links["watch"], *links["tables"].values()):
            require(urlsplit(link).hostname == "127.0.0.1", f"serve named {link}")
            page = fetch(link, timeout=PATIENCE).read().decode()
            with fetch(f"{link}/events", timeout=PATIENCE) as events:
                require(any(b"Bernd" in line for line in islice(events, 20)), "a phone's page gets no players")
            parts = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(/[^/"][^"]*)"', page)
            require(len(parts) >= 2, "a phone's page lacks its script or style")
            for part in parts:
                require(fetch(urljoin(link, part), timeout=PATIENCE).read(), f"{part} is empty")
        table = links["tables"]["1"]
        revision = json.load(fetch(f"{table}/state", timeout=PATIENCE))["revision"]
        entry = json.loads((trial.folder / NIGHT).read_bytes())["entries"][0]
        booking = json.dumps({"revision": revision, "key": "smoke", "entry": entry}).encode()
        request = urllib.request.Request(f"{table}/entries", booking, {"Content-Type": "application/json"})
        totals = json.load(fetch(request, timeout=PATIENCE))["totals"]
    require(any(totals.values()) and trial.totals("--db", "phones.db") == totals, "a phone's hand was not stored")


def wait_until(process: subprocess.Popen[bytes], what: str, done: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not done():
        require(process.poll() is None, f"the program ended with status {process.returncode} before {what}")
        require(time.monotonic() < deadline, f"{PATIENCE} s passed before {what}")
        time.sleep(0.2)


def try_typing_a_hand(trial: SmokeRun) -> None:
    trial.run("import", "begun.json", "--db", "table.db")

    def hand_is_booked() -> bool:
        # Keys that come before the window has the focus are lost, so each attempt starts afresh.
        keys = ("sleep", "0.5", "key", "Escape", *KEYS, "sleep", "0.5")
        trial.call("xdotool", "windowfocus", trial.windows()[0], *keys)
        return any(trial.totals("--db", "table.db").values())

    with trial.running(*trial.desktop, "--db", "table.db") as process:
        wait_until(process, "the window opened", trial.windows)
        wait_until(process, "the typed hand was stored", hand_is_booked)
    totals = trial.totals("--db", "table.db")
    require(totals["Anna"] == totals["Clara"] == -totals["Bernd"] > 0, f"the typed hand gave {totals}")
    with trial.running(*trial.desktop, "demo") as process:
        wait_until(process, "the demo opened", trial.windows)


def try_handing_over(trial: SmokeRun) -> None:
    """The first file opens the window. The second goes to that window, through QtNetwork."""
    shutil.copy(FIXTURES / "nights" / "bambuti.json", trial.folder)

    def is_stored(game: str) -> bool:
        done = trial.call(*trial.program, "standings", "--json", "--game", game, "--db", "opened.db")
        return done.returncode == 0 and json.loads(done.stdout)["nights"] == 1

    with trial.running(*trial.desktop, "--db", "opened.db", NIGHT) as process:
        wait_until(process, "the first file was stored", lambda: is_stored("doppelkopf"))
        time.sleep(2)
        second = trial.call(*trial.desktop, "--db", "opened.db", "bambuti.json")
        require(second.returncode == 0, f"the second start ended with status {second.returncode}")
        wait_until(process, "the second file was stored", lambda: is_stored("bambuti"))


def try_everything(trial: SmokeRun, typing: bool) -> None:
    try_commands(trial)
    try_spreadsheets(trial)
    print("Scored, imported, exported and printed.", flush=True)
    try_syncing(trial)
    print("Brought a night to a second database through a shared folder.", flush=True)
    try_serving(trial)
    print("Served the phones' pages and booked a phone's hand.", flush=True)
    try_handing_over(trial)
    print("Opened a file in a new window, and one in the running window.", flush=True)
    if typing:
        try_typing_a_hand(trial)
        print("Booked a typed hand and opened the demo.", flush=True)


def main(program: Path) -> None:
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "QT_"))}
    command = [program.absolute()]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        own = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        trial = SmokeRun(command, command, Path(folder), environment | dict.fromkeys(own, folder))
        if sys.platform == "linux" and shutil.which("Xvfb") and shutil.which("xdotool"):
            with virtual_display() as display:
                trial.environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
                try_everything(trial, typing=True)
        else:
            try_everything(trial, typing=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
