"""The Linux libraries that Qt's wheels do not bring, and the packages that hold them.

Standard library only: the first-run script reads this before anything is installed.
"""

import ctypes
import os
from collections.abc import Iterable
from typing import NamedTuple


class Library(NamedTuple):
    file: str
    debian: str
    arch: str


# Needed whatever the screen, and most of them even to write a PDF.
DRAWING = (
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libbrotlidec.so.1", "libbrotli1", "brotli"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype2"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgssapi_krb5.so.2", "libgssapi-krb5-2", "krb5"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
)
X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb.so.1", "libxcb1", "libxcb"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)


def missing(libraries: Iterable[Library]) -> list[Library]:
    # Qt loads these a moment later anyway, so asking the loader costs next to nothing.
    absent = []
    for library in libraries:
        try:
            ctypes.CDLL(library.file, mode=getattr(os, "RTLD_LAZY", 0))
        except OSError:
            absent.append(library)
    return absent


def package_manager() -> str | None:
    from shutil import which

    return next((name for name in ("apt-get", "dnf", "zypper", "pacman") if which(name)), None)


def install_command(libraries: Iterable[Library]) -> list[str] | None:
    """The command, to be run as root, that installs them on this system; None on an unknown one."""
    manager = package_manager()
    if manager is None:
        return None
    if manager == "apt-get":
        return [manager, "install", *sorted({library.debian for library in libraries})]
    if manager == "pacman":
        return [manager, "-S", "--needed", *sorted({library.arch for library in libraries})]
    # RPM systems find a package by the library it provides.
    return [manager, "install", *(f"{library.file}()(64bit)" for library in libraries)]
