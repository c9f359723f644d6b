import ctypes
import shutil
import sys

import pytest

from scorekeeper.errors import Refused
from scorekeeper.i18n import set_language
from ui.desktop.system import qt_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Qt brings all it needs on other systems")


@pytest.fixture
def system(monkeypatch):
    def pretend(without=(), manager="apt-get", answers=True, **variables):
        def load(file, **_options):
            if file in without:
                raise OSError(file)

        for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(ctypes, "CDLL", load)
        monkeypatch.setattr(shutil, "which", lambda name: name == manager)
        monkeypatch.setattr(qt_check, "_x_server_answers", lambda _display: answers)

    return pretend


def complaint(screen=True):
    try:
        qt_check.require_qt(screen)
    except Refused as refusal:
        return str(refusal)
    return ""


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install libxcb-cursor0 libxcb-icccm4"),
        ("dnf", "sudo dnf install 'libxcb-cursor.so.0()(64bit)' 'libxcb-icccm.so.4()(64bit)'"),
        ("pacman", "sudo pacman -S --needed xcb-util-cursor xcb-util-wm"),
        (None, "package manager"),
    ],
)
def test_missing_libraries_are_named_with_their_command(system, manager, advice):
    system(without=["libxcb-cursor.so.0", "libxcb-icccm.so.4"], manager=manager, DISPLAY=":7")
    assert "libxcb-cursor.so.0, libxcb-icccm.so.4" in complaint()
    assert advice in complaint()


def test_printing_needs_no_screen_but_the_drawing_libraries(system):
    system(without=["libxcb-cursor.so.0"])
    assert complaint(screen=False) == ""
    system(without=["libEGL.so.1"])
    assert "libegl1" in complaint(screen=False)


def test_a_display_must_be_there_and_answer(system):
    system(DISPLAY=":7")
    assert complaint() == ""
    system(DISPLAY=":7", answers=False)
    assert "no screen" in complaint()
    system()
    set_language("de")
    assert "keinen Bildschirm" in complaint()


def test_a_platform_without_a_screen_may_be_chosen(system):
    system(without=["libxcb-cursor.so.0"], QT_QPA_PLATFORM="offscreen")
    assert complaint() == ""


def test_wayland_needs_no_x11_libraries_and_can_fall_back_on_them(system, tmp_path):
    (tmp_path / "wayland-0").touch()
    desktop = {"WAYLAND_DISPLAY": "wayland-0", "XDG_RUNTIME_DIR": str(tmp_path)}
    system(without=["libxcb-cursor.so.0"], DISPLAY=":7", **desktop)
    assert complaint() == ""
    system(without=["libwayland-cursor.so.0"], DISPLAY=":7", **desktop)
    assert complaint() == ""
    system(without=["libwayland-cursor.so.0"], **desktop)
    assert "libwayland-cursor0" in complaint()
