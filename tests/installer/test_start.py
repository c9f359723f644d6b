import subprocess
import sys
from types import SimpleNamespace

import pytest

from installer import start
from tests.support import ROOT


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Records the commands that the script runs. Those with a word from `failing` fail."""
    machine = SimpleNamespace(commands=[], failing=set(), user=1000)

    def succeeds(*command, quiet=False):
        machine.commands.append(" ".join(map(str, command)))
        return not machine.failing.intersection(command)

    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "succeeds", succeeds)
    monkeypatch.setattr(start.venv, "create", lambda *_arguments, **_options: None)
    monkeypatch.setattr(start.os, "geteuid", lambda: machine.user, raising=False)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: False))
    machine.installs = lambda: sum("--editable" in command for command in machine.commands)
    return machine


def test_it_loads_with_the_standard_library_alone():
    code = "import installer.start, ui.desktop.system.qt_libraries"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=False).returncode == 0


def test_it_installs_once_and_again_when_the_requirements_change(machine):
    for extra in ("dev", "dev", None):
        start.provide_environment(extra)
    assert machine.installs() == 1
    (start.ROOT / "pyproject.toml").write_text("second")
    start.provide_environment(None)
    assert machine.installs() == 2


def test_a_failed_install_is_tried_again(machine, capsys):
    machine.failing = {"--editable"}
    with pytest.raises(SystemExit, match="2"):
        start.provide_environment(None)
    assert "internet" in capsys.readouterr().err
    machine.failing = set()
    start.provide_environment(None)
    assert machine.installs() == 2


def test_without_ensurepip_another_pip_stands_in(machine, monkeypatch):
    machine.failing = {"ensurepip"}
    monkeypatch.setattr(start, "find_spec", lambda _name: True)
    start.create_environment()
    assert "-m pip --python" in machine.commands[-1]


def test_without_any_pip_the_debian_package_is_named(machine, monkeypatch, capsys):
    machine.failing = {"ensurepip"}
    monkeypatch.setattr(start, "find_spec", lambda _name: None)
    monkeypatch.setattr(start.shutil, "which", lambda name: name)
    with pytest.raises(SystemExit, match="2"):
        start.create_environment()
    assert f"sudo apt-get install python3.{sys.version_info.minor}-venv" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="no package manager")
def test_root_installs_system_packages(machine):
    machine.user = 0
    assert start.install_as_root(["apt-get", "install", "libegl1"])
    assert machine.commands == ["apt-get update -qq", "apt-get install -y libegl1"]


def test_arguments_are_passed_on():
    assert start.command_for(["score", "a b.json"])[-3:] == ["ui.cli", "score", "a b.json"]
    assert start.command_for(["test", "-x"])[2:] == ["pytest", "-n", "auto", "-x"]


def test_a_checkout_with_an_umlaut_is_found_whatever_the_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Jürgens Runde"
    packages = root / ".venv" / "Lib" / "site-packages"
    packages.mkdir(parents=True)
    (root / "ours.py").touch()
    (packages / "_editable_impl_doko_scorekeeper.pth").write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start, "ENVIRONMENT", root / ".venv")
    start.spell_path_in_ascii()
    assert (packages / "_editable_impl_doko_scorekeeper.pth").read_bytes().isascii()
    code = "import site, sys; site.addsitedir(sys.argv[1]); import ours"
    assert subprocess.run([sys.executable, "-Ic", code, packages], check=False).returncode == 0
