"""Other people's work that Scorekeeper runs on, and its licences. A bundle brings the list along; else it is read."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from resources import FOLDER

BUNDLED = FOLDER / "licences.json"
QT = "PySide6_Essentials"
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?!.*\.pyc?$)")


class LicensedPackage(NamedTuple):
    name: str
    version: str
    licence: str
    text: str


def parts() -> list[LicensedPackage]:
    if BUNDLED.is_file():
        return [LicensedPackage(*fields) for fields in json.loads(BUNDLED.read_bytes())]
    return in_order([python(), *map(of_wheel, _installed(_own_requirements(), {}))])


def in_order(found: Iterable[LicensedPackage]) -> list[LicensedPackage]:
    return sorted(found, key=lambda part: (not part.name.startswith("Qt"), part.name.casefold()))


def python() -> LicensedPackage:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    texts = [file.read_text("utf-8", "replace") for folder in folders for file in Path(folder).glob("LICENSE*.txt")]
    return LicensedPackage(
        "Python", platform.python_version(), "PSF-2.0", texts[0] if texts else "https://python.org/psf/license"
    )


def of_wheel(wheel: metadata.Distribution) -> LicensedPackage:
    if wheel.name == QT:
        return LicensedPackage("Qt, PySide6", wheel.version, "LGPL-3.0-only", _qt_notice(wheel.version))

    def every(*keys: str) -> list[str]:
        return [value for key in keys for value in wheel.metadata.get_all(key, [])]

    classified = [line.rpartition(":: ")[2] for line in every("Classifier") if line.startswith("License ::")]
    stated = [line for line in every("License") if "\n" not in line and len(line) < 80]
    licence = " / ".join(every("License-Expression") or classified or stated)
    head = "\n".join([*every("Author", "Author-email"), *every("Home-page", "Project-URL")[:1]])
    texts = [file.read_text("utf-8", "replace").strip() for file in licence_files(wheel)]
    return LicensedPackage(wheel.name, wheel.version, licence, "\n\n\n".join([head, *texts]).strip())


def licence_files(wheel: metadata.Distribution) -> list[Path]:
    named = [Path(str(file.locate())) for file in wheel.files or () if _LICENCE_FILE.match(file.name)]
    return [file for file in named if file.is_file()]


def _qt_notice(version: str) -> str:
    series = ".".join(version.split(".")[:2])
    return (
        "Copyright (C) The Qt Company Ltd. and other contributors.\n\n"
        "Scorekeeper uses Qt and Qt for Python (PySide6 and Shiboken), unmodified, under the GNU Lesser General Public "
        "License, version 3, which supplements the GNU General Public License, version 3. They come without any "
        "warranty.\nhttps://www.gnu.org/licenses/lgpl-3.0.html\nhttps://www.gnu.org/licenses/gpl-3.0.html\n\n"
        "They are loaded at run time from separate files, in and beside the folders PySide6 and shiboken6. You may "
        "replace those with compatible versions of your own, and reverse engineer Scorekeeper to debug such a change."
        "\n\nTheir source code:\n"
        f"https://download.qt.io/archive/qt/{series}/\n"
        f"https://download.qt.io/official_releases/QtForPython/pyside6/PySide6-{version}-src/\n\n"
        f"Other people's code within Qt:\nhttps://doc.qt.io/qt-{series}/licenses-used-in-qt.html"
    )


def _own_requirements() -> list[str]:
    project = FOLDER.parent / "pyproject.toml"
    if (FOLDER.parent / "installer").is_dir() and project.is_file():
        return list(tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"])
    return metadata.requires("doko-scorekeeper") or []


def _installed(requirements: list[str], seen: dict[str, metadata.Distribution]) -> list[metadata.Distribution]:
    for line in requirements:
        if "extra" not in line.partition(";")[2]:
            # One that is meant for another system is not found.
            wheel = next(iter(metadata.distributions(name=re.split(r"[^\w.-]", line)[0])), None)
            if wheel and wheel.name not in seen:
                seen[wheel.name] = wheel
                _installed(wheel.requires or [], seen)
    return list(seen.values())
