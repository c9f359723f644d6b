"""Starting the window."""

import gc
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.i18n import language, set_language
from scorekeeper.text import listed
from ui.desktop.system.qt_check import require_qt

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from ui.desktop.shell.window import MainWindow


def run_window(db: Path | None, language_given: bool = False, files: Sequence[Path] = (), demo: bool = False) -> int:
    if files and _handed_over(db, files):
        return 0
    opened = open_window(db, language_given, demo)
    if opened is None:
        return 2
    app, window = opened
    window.open_files(list(files))
    status = app.exec()
    window.context.archive.close()
    return status


def _handed_over(db: Path | None, files: Sequence[Path]) -> bool:
    require_qt()
    from scorekeeper.app.groups import Groups
    from scorekeeper.app.open_with_recovery import locate
    from ui.desktop.shell.handover import hand_over

    return any(hand_over(path, files) for path in ([locate(db)] if db else Groups().paths_to_open()))


def _receive_files(window: "MainWindow") -> None:
    from ui.desktop.shell.handover import Receiver

    Receiver(window.context, window.context.archive.path, window.open_files)


def open_window(
    db: Path | None, language_given: bool = False, demo: bool = False
) -> "tuple[QApplication, MainWindow] | None":
    require_qt()
    # What is loaded here stays to the end. Collecting among it would slow the start, and later stall a key.
    gc.disable()
    # The library comes first: PySide reads the source of every module that is imported after it.
    import scorekeeper.app.groups
    import scorekeeper.app.kept_page
    import scorekeeper.app.open_with_recovery
    import scorekeeper.app.table
    import scorekeeper.files.report
    import scorekeeper.games.sheet  # noqa: F401
    from scorekeeper.app.archive import Archive, preload
    from scorekeeper.app.groups import Groups

    # isort: split
    from PySide6.QtCore import QTimer

    from ui.desktop.kit import appearance, theme
    from ui.desktop.safety.errors import install_error_hook
    from ui.desktop.safety.opening import open_safely
    from ui.desktop.shell.window import MainWindow

    app = appearance.application()
    app.setApplicationName("Scorekeeper")
    app.setDesktopFileName("scorekeeper")
    # A program started from the macOS Finder has no LANG.
    if sys.platform == "darwin" and not language_given:
        set_language(appearance.system_language())

    groups = Groups(db)

    def build(archive: Archive) -> MainWindow:
        if not language_given:
            set_language(archive.preference("language", language()))
        theme.set_colours_and_font(app, archive.preference("scheme", "system"))
        window = MainWindow(archive, demo=demo, groups=groups)
        # Only now: a style sheet is worked out anew each time a widget is put into a layout.
        theme.set_style_sheet(app)
        return window

    # One group that cannot be opened must not lock the player out of the others.
    window = next(filter(None, (open_safely(path, build) for path in ([db] if db else groups.paths_to_open()))), None)
    gc.freeze()
    gc.enable()
    if window is None:
        return None
    install_error_hook(window.context)
    window.group_opened.connect(lambda: install_error_hook(window.context))
    window.group_opened.connect(lambda: _receive_files(window))
    app.styleHints().colorSchemeChanged.connect(lambda: appearance.dress(window.scheme))
    room = window.screen().availableSize()
    window.resize(window.size().boundedTo(room))
    if room.width() <= 1440 or room.height() <= 800:
        window.showMaximized()
    else:
        window.show()
    app.send_files_to(window.open_files)
    QTimer.singleShot(200, appearance.finish)
    QTimer.singleShot(250, window, lambda: _receive_files(window))
    # What the first hand needs and the first picture does not: the store's writer, and Babel's words.
    for load in (preload, lambda: listed(["Re", "Kontra"])):
        QTimer.singleShot(300, threading.Thread(target=load).start)
    return app, window
