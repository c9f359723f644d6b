import json
import shutil
import sys
from pathlib import Path

import click
import PySide6
import pytest
import python_calamine
import pyuca

from installer import contents, macos, notices


@pytest.fixture(scope="module")
def parts():
    modules = (json, click, PySide6, python_calamine, pyuca, contents)
    return {part.name: part for part in notices.collect(module.__file__ for module in modules)}


def test_only_what_the_files_come_from_is_listed(parts):
    assert parts.keys() - {"NSIS"} == {"Qt, PySide6", "click", "Python", "python-calamine", "pyuca"}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Qt, PySide6", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("Qt, PySide6", "How to Apply These Terms to Your New Programs"),
        ("Qt, PySide6", f"PySide6-{PySide6.__version__}-src"),
        ("Qt, PySide6", "The FreeType Project LICENSE"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("click", "Copyright 2014 Pallets"),
        ("pyuca", "Permission is hereby granted"),
        ("pyuca", "UNICODE"),
    ],
)
def test_the_texts_are_there_even_where_the_wheel_has_none(parts, name, words):
    assert words in parts[name].text
    assert words in notices.as_text(list(parts.values()))
    assert "<<var" not in parts[name].text


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dpkg-query"), reason="needs dpkg")
def test_a_system_library_brings_its_debian_copyright():
    [part] = [
        part for part in notices.collect([str(next(Path("/usr/lib").glob("*/libz.so.1")))]) if part.name != "Python"
    ]
    assert part.name == "zlib1g" and "Mark Adler" in part.text


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    assert "libffi" in {part.name for part in notices.collect([str(tmp_path / "ffi-8.dll")])}
    with pytest.raises(SystemExit, match=r"Fancy\.ttf"):
        notices.collect([str(tmp_path / "Fancy.ttf")])


def test_the_files_of_a_python_framework_are_pythons_own(tmp_path, monkeypatch):
    base = tmp_path / "Python.framework" / "Versions" / "3.11"
    python = notices.licences.python()
    monkeypatch.setattr(notices.licences, "python", lambda: python)
    monkeypatch.setattr(sys, "base_prefix", str(base))
    parts = notices.collect([str(base / "Python"), str(base / "Resources" / "Info.plist")])
    assert {part.name for part in parts} - {"NSIS"} == {"Python"}
    with pytest.raises(SystemExit, match=r"Info\.plist"):
        notices.collect([str(tmp_path / "Other.framework" / "Versions" / "A" / "Resources" / "Info.plist")])


def test_the_mac_bundle_asks_for_the_system_that_qt_needs():
    assert macos.oldest_system("Wheel-Version: 1.0\nTag: cp310-abi3-macosx_14_0_universal2\n") == "14.0"
