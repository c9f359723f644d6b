"""The installer, from an update over earlier releases' data to its removal."""

import shutil
import subprocess
import time
from pathlib import Path

from installer import smoke
from installer.contents import NOTICE
from installer.smoke import SmokeRun, require
from installer.wine.machine import Machine

FIRST_RELEASE = smoke.FIXTURES / "databases" / "version-1.db"
# As the first release counts them.
TOTALS = {"Bernd": 55, "Anna": 35, "Emil": 5, "Dörte": -47, "Clara": -48}
VERSION_6 = smoke.FIXTURES / "databases" / "version-6.db"
# Its closed season: a night of each game, and 25 points that were given to Clara.
WINTER = {"Clara": 65, "Anna": 60, "Dora": -8, "Bernd": -92}
LISTED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Scorekeeper"


def contents(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def try_installer(machine: Machine, setup: Path) -> None:
    [local] = machine.drive.glob("users/*/AppData/Local")
    program, data, folder = local / "Programs" / "Scorekeeper", local / "scorekeeper", machine.drive / "Übung für 4"
    # An earlier run's spares would be missed in the new databases.
    for old in (program, data, local / "scorekeeper-spares", folder):
        shutil.rmtree(old, ignore_errors=True)
    folder.mkdir()
    # The program has to bring its libraries, and find the fonts by itself.
    helping = ("WINEPATH", "WINEQT_QPA_FONTDIR")
    environment = {key: value for key, value in machine.environment.items() if key not in helping}
    trial = SmokeRun(
        ["wine", program / "scorekeeper-cli.exe"], ["wine", program / "Scorekeeper.exe"], folder, environment
    )

    def shortcuts() -> list[Path]:
        return list(machine.drive.glob("users/**/Scorekeeper.lnk"))

    def is_listed() -> bool:
        return trial.call("wine", "reg", "query", LISTED).returncode == 0

    def installs() -> bool:
        # No pipe: Wine's desktop would inherit it, and hold it open while any other program runs.
        quiet = subprocess.DEVNULL
        command = ["wine", str(setup), "/S"]
        return subprocess.call(command, env=environment, stdout=quiet, stderr=quiet, timeout=smoke.PATIENCE) == 0

    require(installs(), "the installer failed")
    require(len(shortcuts()) == 2 and is_listed(), "a shortcut or the entry under Apps is missing")
    require("LESSER GENERAL PUBLIC" in (program / NOTICE).read_text("utf-8"), "the licences are missing")
    stand_ins = [f"{source.stem}.dll" for source in Path(__file__).parent.glob("*.c")]
    require(not any(file.name.lower() in stand_ins for file in program.rglob("*")), "a stand-in got into the bundle")
    print("Installed.", flush=True)
    smoke.try_everything(trial, typing=True)

    shutil.rmtree(data, ignore_errors=True)
    data.mkdir()
    shutil.copyfile(FIRST_RELEASE, data / "scorekeeper.db")
    (program / "_internal" / "outdated.dll").touch()
    require(installs(), "the update failed")
    require(not (program / "_internal" / "outdated.dll").exists(), "the update left an old file")
    with trial.running(*trial.desktop) as window:
        smoke.wait_until(window, "the window opened", trial.windows)
        require(not installs(), "the installer did not wait for the open program")
        require(trial.totals() == TOTALS, "the first release's standings changed")
    with smoke.serving(trial):
        require(not installs(), "the installer did not wait for the phones' server")
    trial.run("import", smoke.NIGHT, "--season", "Neu")
    require(trial.totals("--season", "Neu") == smoke.TOTALS, "the upgraded database took no new night")
    print("Updated, and went on with a database of the first release.", flush=True)

    for old in (data, local / "scorekeeper-spares"):
        shutil.rmtree(old)
    data.mkdir()
    shutil.copyfile(VERSION_6, data / "scorekeeper.db")
    with trial.running(*trial.desktop) as window:
        smoke.wait_until(window, "the window opened", trial.windows)
    winter = ("--season", "Winter", "--game", "doppelkopf")
    require(trial.totals(*winter) == WINTER, "the standings of a database of version 6 changed")
    (folder / "shared-later").mkdir()
    trial.run("sync", "shared-later")
    trial.run("sync", "shared-later", "--db", "later.db")
    require(trial.totals(*winter, "--db", "later.db") == WINTER, "the upgraded database did not reach another laptop")
    print("Went on with a database of version 6, and shared it.", flush=True)

    before = contents(data)
    require(machine.run(program / "Uninstall.exe", "/S"), "the uninstaller failed")
    # It goes on as a copy of itself.
    deadline = time.monotonic() + smoke.PATIENCE
    while program.exists() or shortcuts() or is_listed():
        require(time.monotonic() < deadline, "the uninstaller left something of the program")
        time.sleep(0.5)
    require(data / "scorekeeper.db" in before and contents(data) == before, "the uninstaller touched the data")
    print("Uninstalled. The data is as it was.", flush=True)
