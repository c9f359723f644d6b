"""A Wine prefix with Python, poppler, fonts and a copy of the checkout. What is downloaded is kept."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

from installer.contents import ROOT
from installer.display import virtual_display
from installer.start import install_as_root

DEBIAN = (
    *("fonts-dejavu-core", "fonts-inter", "gcc-mingw-w64-x86-64-win32", "git", "nsis", "poppler-utils"),
    *("wine", "wine64", "xdotool", "xvfb"),
)
FONTS = ("truetype/dejavu", "opentype/inter")
# Apart, so that none of poppler's libraries gets into the bundle.
CONDA = {"Python": "python=3.11", "Poppler": "poppler"}
# As awkward as the folders that people really have.
CHECKOUT = "Jürgens Skat & Doko"


def provide_debian_packages() -> None:
    states = subprocess.run(["dpkg-query", "-Wf", "${db:Status-Status} ", *DEBIAN], capture_output=True, text=True)
    installed = states.stdout.split() == ["installed"] * len(DEBIAN)
    if not installed and not install_as_root(["apt-get", "install", "--no-install-recommends", *DEBIAN]):
        sys.exit(2)


class Machine:
    def __init__(self, work: Path, display: str) -> None:
        self.work = work
        self.drive = work / "prefix" / "drive_c"
        self.checkout = self.drive / CHECKOUT
        foreign = ("PYTHON", "QT_", "WINE", "XDG_", "WAYLAND_", "LANG", "LC_", "VIRTUAL_ENV")
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith(foreign)} | {
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            # No offer to download .NET or a browser, no entries in this computer's own menu, and our mscms.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;mscms=n",
            "WINEPREFIX": str(work / "prefix"),
            # Wine hides QT_* from Windows programs, and hands this on without its first four letters.
            "WINEQT_QPA_FONTDIR": r"C:\windows\Fonts",
        }
        for key in ("PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE"):
            if key in self.environment:
                self.environment[key] = self.windows_path(Path(self.environment[key]))

    def windows_path(self, path: Path) -> str:
        inside = path.is_relative_to(self.drive)
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)) if inside else PureWindowsPath("Z:/", path))

    def run(self, *command: object) -> bool:
        """Run a Windows program in the copy of the checkout."""
        words = [self.windows_path(word) if isinstance(word, Path) else str(word) for word in command]
        # Through pipes: Python under Wine cannot start on a Unix file or terminal.
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen(["wine", *words], cwd=self.checkout, env=self.environment, **pipes)
        assert process.stdin and process.stdout
        process.stdin.close()
        while said := os.read(process.stdout.fileno(), 4096):
            sys.stdout.buffer.write(said)
            sys.stdout.buffer.flush()
        return process.wait() == 0

    def start(self, *arguments: object) -> bool:
        # PyInstaller takes libraries from the PATH: it needs those of conda's Python, and must not get poppler's.
        tools = r"C:\Poppler\Library\bin" if arguments[0] == "test" else r"C:\Python;C:\Python\Library\bin"
        self.environment["WINEPATH"] = tools
        return self.run(self.drive / "Python" / "python.exe", "installer/start.py", *arguments)

    def set_up(self) -> None:
        # Wine's own services inherit the output of whatever starts them, and would hold a pipe open.
        (self.work / "prefix").mkdir(parents=True, exist_ok=True)
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")
        self._quietly("wine", "winecfg", "-v", "win10")
        self._leave_home_alone()
        for folder in FONTS:
            shutil.copytree(Path("/usr/share/fonts", folder), self.drive / "windows" / "Fonts", dirs_exist_ok=True)
        for source in Path(__file__).parent.glob("*.c"):
            library = self.drive / "windows" / "system32" / f"{source.stem}.dll"
            subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", "-s", "-o", library, source], check=True)
        for name, package in CONDA.items():
            self._provide(self.drive / name, package)
        self._copy_checkout()

    def _quietly(self, *command: str, check: bool = True) -> None:
        with (self.work / "wine.log").open("ab") as log:
            subprocess.run(command, env=self.environment, stdout=log, stderr=log, check=check)

    def _leave_home_alone(self) -> None:
        """Wine links Desktop and Documents to the real ones."""
        for link in self.drive.glob("users/*/*"):
            if link.is_symlink():
                link.unlink()
                link.mkdir()

    def _provide(self, folder: Path, package: str) -> None:
        stamp = folder / "complete"
        if stamp.is_file() and stamp.read_text() == package:
            return
        if not shutil.which("micromamba"):
            sys.exit("Windows' Python comes from conda-forge. Install micromamba and start again.")
        shutil.rmtree(folder, ignore_errors=True)
        options = ("--quiet", "--yes", "--platform=win-64", "--override-channels", "--channel=conda-forge")
        subprocess.run(["micromamba", "create", *options, "-r", self.work / "conda", "-p", folder, package], check=True)
        # Pure Python packages land where Linux has them, and to Windows `lib` is `Lib`.
        shutil.rmtree(folder / "lib", ignore_errors=True)
        stamp.write_text(package)

    def _copy_checkout(self) -> None:
        self.checkout.mkdir(exist_ok=True)
        for old in self.checkout.iterdir():
            if old.is_file():
                old.unlink()
            elif old.name not in (".venv", ".pytest_cache"):
                shutil.rmtree(old)
        listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
        for name in listed.split("\0"):
            if (ROOT / name).is_file():
                (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, self.checkout / name)

    def shut_down(self) -> None:
        """Ends the programs of this prefix alone."""
        self._quietly("wineserver", "--kill", check=False)
        self._quietly("wineserver", "--wait", check=False)


@contextmanager
def running(work: Path) -> Iterator[Machine]:
    provide_debian_packages()
    with virtual_display() as display:
        machine = Machine(work, display)
        try:
            machine.set_up()
            yield machine
        finally:
            machine.shut_down()
