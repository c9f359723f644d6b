"""What belongs in the wheel and in the bundle. `python -m installer.contents WHEEL` checks a wheel."""

import re
import sys
import zipfile
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("scorekeeper", "ui", "resources")
NOTICE = "LICENCES.txt"

# Found by optional imports of our dependencies, and never used.
UNUSED_MODULES = (
    *("IPython", "PIL", "defusedxml", "lxml", "numpy", "pandas", "pygments", "pytest", "rich", "setuptools"),
    *("aiodns", "brotli", "uvloop", "yaml"),
    *("_hashlib", "_ssl", "curses", "pydoc", "readline", "ssl", "tkinter", "unittest"),
)
# Our two locales, and those they inherit from.
_BABEL_LOCALES = ("root", "de", "de_DE", "en", "en_001", "en_GB")
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland(-generic)?|windows|cocoa|offscreen)\."
    r"|(iconengines|imageformats)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|wayland-shell-integration/libxdg-shell"
    r"|wayland-decoration-client/"
    r"|printsupport/|styles/"
)
# Qt libraries that no source file names but the plugins above need.
_QT_SUPPORT = {"QtCore", "QtGui", "QtDBus", "QtSvg", "QtXcbQpa", "QtWaylandClient"}


def files() -> list[str]:
    """Every source and resource file, relative to the checkout."""
    found = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file()]
    return sorted(
        path.as_posix() for path in found if not any(part == "__pycache__" or part[0] == "." for part in path.parts)
    )


def modules() -> list[str]:
    """All of them. The build imports each, since many load only when they are used."""
    return [file[:-3].removesuffix("/__init__").replace("/", ".") for file in files() if file.endswith(".py")]


def data_files() -> list[str]:
    return [file for file in files() if not file.endswith((".py", ".po"))]


def qt_modules() -> set[str]:
    sources = [(ROOT / file).read_text(encoding="utf-8") for file in files() if file.endswith(".py")]
    lines = re.findall(r"(?:from|import) PySide6.*", "\n".join(sources))
    return set(re.findall(r"\bQt[A-Z]\w+", "\n".join(lines)))


def is_wanted(destination: str, used_qt: set[str]) -> bool:
    """Whether a file that PyInstaller collected stays in the bundle."""
    path = destination.replace("\\", "/")
    name = PurePosixPath(path).name
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(_QT_PLUGINS.match(path.partition("/plugins/")[2]))
    if path.startswith("babel/locale-data/"):
        return name.removesuffix(".dat") in _BABEL_LOCALES
    if path.startswith("doko_scorekeeper-"):
        # It names the folder that the bundle was built in.
        return False
    if name.endswith(".qm"):
        return name in ("qtbase_de.qm", "qtbase_en.qm")
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path):
        return f"Qt{library[1]}" in used_qt | _QT_SUPPORT
    # PyInstaller brings OpenSSL for QtNetwork's TLS, which is not used.
    return name != "opengl32sw.dll" and not re.match(r"lib(ssl|crypto)[-.]", name)


def missing_from(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        return sorted(set(files()) - set(archive.namelist()))


if __name__ == "__main__":
    if absent := missing_from(Path(sys.argv[1])):
        sys.exit("The wheel lacks:\n" + "\n".join(absent))
    print(f"The wheel holds all {len(files())} source and resource files.")
