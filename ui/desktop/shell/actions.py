"""What the menus do whichever page is shown."""

from PySide6.QtCore import QTimer

from scorekeeper.app.archive import Endangered, Event
from scorekeeper.errors import Refused
from ui.desktop import on_demand
from ui.desktop.kit.context import Context

# Lets the program that is overwriting the database finish.
_SETTLE_MS = 700


def print_season(context: Context) -> None:
    on_demand.paper.print_season(context, _latest_season(context))


def export_season(context: Context) -> None:
    on_demand.exporting.export_season(context, _latest_season(context))


def _latest_season(context: Context) -> int | None:
    return next((season.id for season in context.archive.seasons()), None)


def guard(context: Context) -> None:
    """From now on, trouble with the database gets a dialog that offers a way out."""

    def deal_with(refusal: Refused) -> None:
        if not context.rescuing:
            context.rescuing = True
            try:
                context.rescue_begins.emit()
                on_demand.safety.deal_with(context, refusal)
            finally:
                context.rescuing = False

    def hear(event: Event) -> None:
        if isinstance(event, Endangered):
            QTimer.singleShot(_SETTLE_MS, context, lambda: deal_with(event.refusal))

    context.endangered.connect(deal_with)
    context.changed.connect(hear)


def about(context: Context) -> None:
    from ui.desktop.shell.about import About

    About(context.window, context.archive.path).run()
