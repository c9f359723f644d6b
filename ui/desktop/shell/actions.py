"""What the menus do whichever page is shown. Each loads its machinery when it is first used."""

from pathlib import Path

from PySide6.QtCore import QTimer

from scorekeeper import __version__
from scorekeeper.app.archive import Endangered, Event
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import tell

# Lets the program that is overwriting the database finish.
_SETTLE_MS = 700


def import_files(context: Context, paths: list[Path] | None = None) -> None:
    from ui.desktop.importing import actions

    actions.import_files(context, paths)


def print_season(context: Context) -> None:
    from ui.desktop.paper import actions

    actions.print_season(context, _latest_season(context))


def export_season(context: Context) -> None:
    from ui.desktop.exporting import actions as exporting

    exporting.export_season(context, _latest_season(context))


def _latest_season(context: Context) -> int | None:
    return next((season.id for season in context.archive.seasons()), None)


def guard(context: Context) -> None:
    """From now on, trouble with the database gets a dialog that offers a way out."""

    busy = False

    def deal_with(refusal: Refused) -> None:
        from ui.desktop.safety import actions

        nonlocal busy
        if not busy:
            busy = True
            try:
                actions.deal_with(context, refusal)
            finally:
                busy = False

    def hear(event: Event) -> None:
        if isinstance(event, Endangered):
            QTimer.singleShot(_SETTLE_MS, context, lambda: deal_with(event.refusal))

    context.endangered.connect(deal_with)
    context.changed.connect(hear)


def save_copy(context: Context) -> None:
    from ui.desktop.safety import actions

    actions.save_copy(context)


def restore_backup(context: Context) -> None:
    from ui.desktop.safety import actions

    actions.restore_backup(context)


def about(context: Context) -> None:
    text = _("Keeps score for Doppelkopf, Bambuti and Domino.\n\nYour nights are stored in this file:\n{path}")
    tell(context.window, f"Scorekeeper {__version__}", text.format(path=context.archive.path))
