"""The licences of all that a bundle holds, traced from each of its files. A file of unknown origin stops the build."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from importlib import metadata, resources
from pathlib import Path

import spdx

from installer.contents import PACKAGES, ROOT
from installer.third_party import INSIDE, LIBRARIES, MICROSOFT, NSIS, Credit
from scorekeeper import __version__, licences
from scorekeeper.licences import LicensedPackage

_COMMON = Path("/usr/share/common-licenses")
_MICROSOFT = re.compile(r"(?i)(api-ms-win-|ucrtbase|vcruntime|msvcp|concrt).*\.dll")


@cache
def _standard_texts() -> dict[str, str]:
    """From the SPDX License List, by identifier. For works whose wheel names a licence and does not hold it."""
    texts = {}
    for record in spdx.licenses():
        template = spdx.License(record).template
        plain = re.sub(r"<<var;.*?original=(.*?);match=.*?>>", r"\1", template, flags=re.DOTALL)
        texts[record["id"]] = re.sub(r"<<(begin|end)Optional.*?>>", "", plain).strip()
    # Younger than that list. Babel holds it for its own share of Unicode's data.
    texts["Unicode-3.0"] = (resources.files("babel") / "locale-data" / "LICENSE.unicode").read_text("utf-8")
    return texts


def _with_texts(text: str, expressions: Iterable[str]) -> str:
    known = _standard_texts()
    named = dict.fromkeys(word for line in expressions for word in re.findall(r"[\w.-]+", line) if word in known)
    return "\n\n\n".join([text, *(f"--- {name} ---\n\n{known[name]}" for name in named)]).strip()


def _of_credit(credit: Credit) -> LicensedPackage:
    return LicensedPackage(credit.name, "", credit.licence, _with_texts(credit.holder, [credit.licence]))


def _crates(wheel: metadata.Distribution) -> list[Credit]:
    """What a wheel written in Rust has compiled in, by its own bill of materials."""
    bills = [file for file in wheel.files or () if file.name.endswith(".cyclonedx.json")]
    return [
        Credit(f"{crate['name']} {crate['version']}", terms["expression"], crate.get("author", "Its authors"))
        for bill in bills
        for crate in json.loads(bill.read_binary())["components"]
        for terms in crate.get("licenses", ())
        if crate.get("scope") != "excluded"
    ]


def _completed(part: LicensedPackage, inside: list[Credit], lacking: Iterable[str] = ()) -> LicensedPackage:
    listed = "".join(f"\n\n{credit.name} ({credit.licence})\n{credit.holder}" for credit in inside)
    text = _with_texts(part.text, lacking) + (f"\n\n\n--- It contains ---{listed}" if inside else "")
    return part._replace(text=_with_texts(text, [credit.licence for credit in inside]))


def _of_wheel(wheel: metadata.Distribution) -> LicensedPackage:
    part = licences.of_wheel(wheel)
    if wheel.name == "pyinstaller":
        part = part._replace(licence="GPL-2.0-or-later WITH Bootloader-exception")
    lacking: tuple[str, ...] = ()
    if wheel.name in (licences.QT, "shiboken6"):
        lacking = ("LGPL-3.0", "GPL-3.0")
    elif not licences.licence_files(wheel):
        lacking = (part.licence.removesuffix(" License"),)
        if lacking[0] not in _standard_texts():
            raise SystemExit(f"The wheel of {wheel.name} holds no licence text, and names no standard one.")
    return _completed(part, [*INSIDE.get(wheel.name, ()), *_crates(wheel)], lacking)


def _of_debian(file: Path) -> LicensedPackage | None:
    # dpkg may know /usr/lib/x as /lib/x.
    names = [str(file), str(file).removeprefix("/usr")]
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    if not (package := found.partition(": ")[0]):
        return None
    name = package.partition(":")[0]
    shown = ["dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}", package]
    source, version = subprocess.check_output(shown, text=True).split()
    text = Path("/usr/share/doc", name, "copyright").read_text("utf-8", "replace")
    referred = sorted({_COMMON / found for found in re.findall(rf"{_COMMON}/([\w.-]*\w)", text)})
    texts = [one.read_text() for one in referred if one.is_file()]
    return LicensedPackage(
        name, version, "", "\n\n\n".join([f"Source code: apt-get source {source}={version}", text, *texts])
    )


def _of_loose_file(file: Path) -> LicensedPackage | None:
    """None for Python's own."""
    if _MICROSOFT.fullmatch(file.name):
        return _of_credit(MICROSOFT)
    base = Path(sys.base_prefix).resolve()
    if file.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve()) and "site-packages" not in file.parts:
        return None
    if file.is_relative_to(base) and re.match(r"(?i)(lib)?python[\d.]*(\.so.*|\.dll|\.dylib)?$|.*\.pyd$", file.name):
        return None
    # On macOS, PyInstaller takes this along with the library of a Python that is a framework.
    if file == base / "Resources" / "Info.plist":
        return None
    if shutil.which("dpkg-query") and (part := _of_debian(file)):
        return part
    for pattern, credit in LIBRARIES.items():
        if re.match(rf"(?i)(lib)?({pattern})[-.\d]", file.name):
            return _of_credit(credit)
    raise SystemExit(f"The licence of {file} is unknown. Add it to installer/third_party.py, or leave the file out.")


def collect(sources: Iterable[str]) -> list[LicensedPackage]:
    owners = {
        os.path.normcase(os.path.realpath(str(file.locate()))): wheel
        for wheel in metadata.distributions()
        for file in wheel.files or ()
        if file.suffix != ".pyc"
    }
    wheels = {}
    found = {_completed(licences.python(), [*INSIDE["Python"]])}
    for file in {Path(source).resolve() for source in sources}:
        if any(file.is_relative_to(ROOT / folder) for folder in (*PACKAGES, "installer")):
            continue
        if wheel := owners.get(os.path.normcase(file)):
            wheels[wheel.name] = wheel
        elif part := _of_loose_file(file):
            found.add(part)
    if sys.platform == "win32":
        found.add(_of_credit(NSIS))
    return licences.in_order([*found, *map(_of_wheel, wheels.values())])


def as_text(parts: list[LicensedPackage]) -> str:
    titles = [" ".join(filter(None, (part.name, part.version, part.licence and f"({part.licence})"))) for part in parts]
    notice = f"Scorekeeper {__version__} comes with the following works of others, each under its own licence.\n\n"
    sections = [f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{part.text}\n" for title, part in zip(titles, parts, strict=True)]
    return "\n\n".join([notice + "\n".join(titles), *sections])
