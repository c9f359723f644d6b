"""What the menus do about phones."""

from PySide6.QtGui import QImage

from scorekeeper.errors import Refused
from scorekeeper.files.report import night_heading
from scorekeeper.i18n import _
from scorekeeper.records import Stored
from ui.desktop.kit.appearance import long_date
from ui.desktop.kit.context import SERVED, Context
from ui.desktop.kit.dialogs import ask
from ui.desktop.kit.qr import qr_code
from ui.desktop.paper.table_sheets import Codes
from ui.desktop.phones.hub import Hub
from ui.desktop.phones.panel import PhonesDialog


def show(context: Context, night_id: int) -> None:
    """The codes of that night or tournament if it is running, and otherwise of what is being served."""
    hub, wanted = Hub.of(context), _unfinished(context, night_id)
    if wanted and not hub.serves(wanted.id):
        if not (_may_leave(context, hub) and context.attempt(lambda: hub.serve(wanted))):
            return
    elif hub.night is None:
        context.say(_("Phones can join a night or tournament only while it is running."))
        return
    PhonesDialog(context, hub).run()


def carry_on(context: Context, old_id: int, rematch_id: int) -> None:
    """Codes end with their night, so a table that played by phone is shown those of its rematch."""
    hub = Hub.of(context)
    if hub.serves(old_id) and hub.reached:
        show(context, rematch_id)


def resume(context: Context) -> None:
    """Serve again what was being served when the program ended."""
    hub, night = Hub.of(context), _unfinished(context, context.archive.preference(SERVED, 0))
    try:
        hub.serve(night) if night else hub.stop()
    except Refused as refusal:
        context.say(refusal.cause)


def sheet_codes(context: Context, tournament_id: int) -> Codes | None:
    hub = Hub.of(context)
    if not (hub.serves(tournament_id) and (links := hub.links())):
        return None

    def code(_round: int, table: int) -> QImage:
        hub.note_printed(links)
        return qr_code(links.tables[table])

    return code


def watch_url(context: Context, night_id: int) -> str:
    """Empty unless it is that night or tournament which is being served."""
    hub = Hub.of(context)
    links = hub.links() if hub.serves(night_id) else None
    return links.watch if links else ""


def _unfinished(context: Context, night_id: int) -> Stored | None:
    night = context.archive.whole(night_id)
    return night if night and not night.deleted and not night.counted().finished else None


def _may_leave(context: Context, hub: Hub) -> bool:
    served = _unfinished(context, hub.night.id) if hub.night else None
    if served is None:
        return True
    text = _("The phones are following “{title}”. They lose it if you switch.")
    return ask(context.window, _("Phones"), text.format(title=night_heading(served.head, long_date)), _("Switch"))
