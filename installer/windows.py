"""Windows: the version resource and the NSIS installer."""

import os
import shutil
import subprocess
from pathlib import Path

from installer.contents import ROOT
from scorekeeper import __version__

PROGRAM = "scorekeeper/scorekeeper-cli.exe"


def write_version_info(folder: Path) -> Path:
    """What Explorer shows under Properties, in PyInstaller's notation."""
    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        "FileDescription": "Scorekeeper",
        "FileVersion": __version__,
        "ProductName": "Scorekeeper",
        "ProductVersion": __version__,
    }
    table = ", ".join(f"StringStruct({key!r}, {text!r})" for key, text in texts.items())
    path = folder / "version.txt"
    path.write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{table}])]), VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )
    return path


def pack(out: Path, work: Path) -> list[Path]:
    from installer import icons

    icons.write_ico(work / "icon.ico")
    return [compile_installer(out, work / "icon.ico")]


def compile_installer(out: Path, icon: Path, *options: str) -> Path:
    """Needs no Qt, and NSIS runs on Linux too."""
    usual_place = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    compiler = shutil.which("makensis") or shutil.which("makensis", path=usual_place)
    if compiler is None:
        raise SystemExit(f"The bundle is in {out}. Its installer needs NSIS: winget install NSIS.NSIS")
    setup = out / f"Scorekeeper-{__version__}-setup.exe"
    values = {"VERSION": __version__, "FILES": out / "scorekeeper" / "*", "ICON": icon, "SETUP": setup}
    defines = [f"-D{key}={value}" for key, value in values.items()]
    script = ROOT / "installer" / "scorekeeper.nsi"
    subprocess.run([compiler, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, *defines, script], check=True)
    return setup
