"""The ways a night leaves the screen. Each loads its machinery when it is first used, which keeps the start quick."""

from PySide6.QtWidgets import QMenu

from scorekeeper.i18n import _
from ui.desktop.kit.context import Context
from ui.desktop.table.session import Session


def print_sheet(context: Context, session: Session) -> None:
    from ui.desktop.paper.actions import print_night

    print_night(context, session.score, session.stored)


def export_season(context: Context, session: Session) -> None:
    from ui.desktop.exporting import actions as exporting

    exporting.export_season(context, session.stored.season_id)


def copy_standings(context: Context, session: Session, as_picture: bool) -> None:
    from ui.desktop.paper.actions import copy_night

    copy_night(context, session.score, session.stored, as_picture)


def save_file(context: Context, session: Session) -> None:
    from ui.desktop.importing.actions import save_night_file

    save_night_file(context, session.stored)


def add_output_items(menu: QMenu, context: Context, session: Session) -> None:
    from ui.desktop.exporting import actions as exporting
    from ui.desktop.paper import actions

    score = session.score
    night = score.night
    menu.addAction(_("Print the sheet …") + "\t" + _("Ctrl+P"), lambda: print_sheet(context, session))
    menu.addAction(_("Print the standings …"), lambda: actions.print_interim(context, score, session.stored))
    menu.addAction(
        _("Print a blank sheet …"), lambda: actions.print_blank(context, score.game, night.rules, night.players)
    )
    menu.addSeparator()
    menu.addAction(_("Copy the standings as a picture"), lambda: copy_standings(context, session, True))
    menu.addAction(_("Copy the standings as text"), lambda: copy_standings(context, session, False))
    menu.addSeparator()
    menu.addAction(_("Season to Excel …") + "\t" + _("Ctrl+E"), lambda: export_season(context, session))
    menu.addAction(_("This night to Excel …"), lambda: exporting.export_night(context, session.stored))
    menu.addAction(_("Save this night as a file …"), lambda: save_file(context, session))
