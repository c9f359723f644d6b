"""Linux: which libraries the bundle leaves to the system, the archive and the .deb."""

import platform
import re
import shutil
import subprocess
import tarfile
from collections.abc import Iterable
from pathlib import Path

from installer.contents import NOTICE, ROOT
from scorekeeper import __version__
from ui.desktop.system.qt_libraries import DRAWING, WAYLAND, X11

PROGRAM = "scorekeeper/scorekeeper"
PACKAGE = "doko-scorekeeper"

# Small, and absent from many desktops.
_CARRIED = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_GLIBC = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|util|resolv)\.so")
# These must match the system's drivers, fonts and services. File to Debian package.
FROM_THE_SYSTEM = {
    **{library.file: library.debian for library in DRAWING + X11 + WAYLAND if not _CARRIED.match(library.file)},
    "libbrotlicommon.so.1": "libbrotli1",
    "libcups.so.2": "libcups2",
    "libexpat.so.1": "libexpat1",
    "libgcc_s.so.1": "libgcc-s1",
    "libstdc++.so.6": "libstdc++6",
    "libz.so.1": "zlib1g",
}

# Where in the bundle, from where, and PyInstaller's type code.
Binary = tuple[str, str, str]


def _headers(file: str | Path) -> str:
    return subprocess.run(["objdump", "-p", file], capture_output=True, text=True, check=False).stdout


def _needed(headers: str) -> set[str]:
    return set(re.findall(r"NEEDED\s+(\S+)", headers))


def without_system_libraries(binaries: list[Binary]) -> list[Binary]:
    """Keep Python, its extensions and Qt's plugins, and what they need short of the system's own libraries."""
    sources = {Path(name).name: source for name, source, kind in binaries if kind != "SYMLINK"}
    todo = [
        Path(name).name
        for name, _source, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in name or name.startswith("libpython")
    ]
    kept = set()
    while todo:
        name = todo.pop()
        if name in sources and name not in kept and name not in FROM_THE_SYSTEM:
            kept.add(name)
            todo += _needed(_headers(sources[name]))
    return [binary for binary in binaries if Path(binary[0]).name in kept]


def dependencies(files: Iterable[Path]) -> list[str]:
    """The Debian packages that hold whatever these files link to and do not bring along."""
    files = list(files)
    headers = "".join(_headers(file) for file in files if ".so" in file.name or not file.suffix)
    outside = {name for name in _needed(headers) - {file.name for file in files} if not _GLIBC.match(name)}
    if unknown := outside - FROM_THE_SYSTEM.keys():
        raise SystemExit(f"The bundle needs libraries that no dependency provides: {', '.join(sorted(unknown))}")
    glibc = max(int(minor) for minor in re.findall(r"\bGLIBC_2\.(\d+)", headers))
    packages = sorted({FROM_THE_SYSTEM[name] for name in outside})
    return [f"libc6 (>= 2.{glibc})", *packages, "fonts-dejavu-core"]


def pack(out: Path, work: Path) -> list[Path]:
    bundle = out / "scorekeeper"
    archive = out / f"Scorekeeper-{__version__}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(bundle, bundle.name)
    return [archive, deb(bundle, out, work)] if shutil.which("dpkg-deb") else [archive]


def deb(bundle: Path, out: Path, work: Path) -> Path:
    tree = work / "deb"
    shutil.copytree(bundle, tree / "opt" / PACKAGE, symlinks=True)
    for source, target in {
        bundle / NOTICE: f"doc/{PACKAGE}/copyright",
        ROOT / "installer/scorekeeper.desktop": "applications/scorekeeper.desktop",
        ROOT / "resources/icon.svg": "icons/hicolor/scalable/apps/scorekeeper.svg",
        ROOT / "resources/icon.png": "icons/hicolor/256x256/apps/scorekeeper.png",
    }.items():
        path = tree / "usr" / "share" / target
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "scorekeeper").symlink_to(f"../../opt/{PACKAGE}/scorekeeper")

    files = [path for path in tree.rglob("*") if path.is_file() and not path.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": PACKAGE,
        "Version": __version__,
        "Architecture": architecture,
        "Maintainer": "The Scorekeeper developers",
        "Installed-Size": sum(path.stat().st_size for path in files) // 1024,
        "Depends": ", ".join(dependencies(files)),
        "Recommends": "fonts-inter",
        "Section": "games",
        "Priority": "optional",
        "Description": "keeps score at the card table\n"
        " Scores nights of Doppelkopf, Bambuti and Domino, keeps the season's\n"
        " standings, prints them and exports them to Excel.",
    }
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN" / "control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    # Whatever the builder's umask, every user must be able to read the installed program.
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    package = out / f"{PACKAGE}_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, package], check=True)
    return package
