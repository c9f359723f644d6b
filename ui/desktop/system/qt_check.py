"""Says in plain words why Qt cannot start on this Linux system, before Qt would abort."""

import ctypes
import os
import sys
from functools import cache
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.system.qt_libraries import DRAWING, WAYLAND, X11, Library, install_command, missing


def require_qt(screen: bool = True) -> None:
    """Call before the first import of Qt. `screen` is False for work that needs no display."""
    if sys.platform == "linux":
        _require_on_linux(screen)


def _require_on_linux(screen: bool) -> None:
    if not screen:
        return _require(DRAWING)
    chosen = [name.partition(":")[0] for name in os.environ.get("QT_QPA_PLATFORM", "").split(";") if name]
    platforms = chosen or ["wayland", "xcb"]
    if any(name != "xcb" and not name.startswith("wayland") for name in platforms):
        return _require(DRAWING)

    wayland = any(name.startswith("wayland") for name in platforms) and _wayland_is_running()
    display = os.environ.get("DISPLAY", "") if "xcb" in platforms else ""
    if wayland and not (display and missing(WAYLAND)):
        return _require(DRAWING + WAYLAND)
    if display:
        _require(DRAWING + X11)
        if _x_server_answers(display):
            return None
    raise Refused(
        _(
            "There is no screen to open the window on. Start Scorekeeper from your desktop; "
            "“scorekeeper --help” lists the commands that work without a screen."
        )
    )


def _require(libraries: tuple[Library, ...]) -> None:
    absent = missing(libraries)
    if not absent:
        return
    import shlex

    lines = [_("Scorekeeper needs these system libraries: {names}").format(names=", ".join(one.file for one in absent))]
    if command := install_command(absent):
        lines += [_("This command installs them:"), "    sudo " + shlex.join(command)]
    else:
        lines.append(_("Install them with your system's package manager."))
    raise Refused("\n".join(lines))


def _wayland_is_running() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name and os.environ.get("XDG_SESSION_TYPE") == "wayland":
        name = "wayland-0"
    return "WAYLAND_SOCKET" in os.environ or bool(name and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).exists())


@cache
def _x_server_answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server resets when its only client leaves, and would turn Qt away meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
    return not xcb.xcb_connection_has_error(connection)
