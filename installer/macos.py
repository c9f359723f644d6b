"""macOS: the disk image."""

import platform
import re
import shutil
import subprocess
from pathlib import Path

from installer.contents import NOTICE
from scorekeeper import __version__

PROGRAM = "Scorekeeper.app/Contents/MacOS/scorekeeper"


def oldest_system(wheel_file: str) -> str:
    """The macOS that a wheel needs, from the text of its WHEEL file."""
    [(major, minor), *_others] = re.findall(r"macosx_(\d+)_(\d+)_", wheel_file)
    return f"{major}.{minor}"


def pack(out: Path, work: Path) -> list[Path]:
    volume = work / "volume"
    shutil.copytree(out / "Scorekeeper.app", volume / "Scorekeeper.app", symlinks=True)
    shutil.copy(out / "scorekeeper" / NOTICE, volume)
    (volume / "Applications").symlink_to("/Applications")
    image = out / f"Scorekeeper-{__version__}-macos-{platform.machine()}.dmg"
    subprocess.run(
        ["hdiutil", "create", "-volname", "Scorekeeper", "-srcfolder", volume, "-format", "UDZO", "-ov", image],
        check=True,
    )
    return [image]
