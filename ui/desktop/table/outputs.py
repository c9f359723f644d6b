"""The ways a night leaves the screen. Each loads its machinery when it is first used, which keeps the start quick."""

from PySide6.QtWidgets import QMenu

from scorekeeper.app.table import Table
from scorekeeper.i18n import _
from ui.desktop.kit.context import Context


def print_sheet(context: Context, table: Table) -> None:
    from ui.desktop.paper.actions import print_night

    print_night(context, table.score, table.stored)


def export_season(context: Context, table: Table) -> None:
    from ui.desktop.exporting import actions as exporting

    exporting.export_season(context, table.stored.season_id)


def copy_standings(context: Context, table: Table, as_picture: bool) -> None:
    from ui.desktop.paper.actions import copy_night

    copy_night(context, table.score, table.stored, as_picture)


def save_file(context: Context, table: Table) -> None:
    from ui.desktop.importing.actions import save_night_file

    save_night_file(context, table.stored)


def add_output_items(menu: QMenu, context: Context, table: Table) -> None:
    from ui.desktop.exporting import actions as exporting
    from ui.desktop.paper import actions

    score = table.score
    night = score.night
    menu.addAction(_("Print the sheet …") + "\t" + _("Ctrl+P"), lambda: print_sheet(context, table))
    menu.addAction(_("Print the standings …"), lambda: actions.print_interim(context, score, table.stored))
    menu.addAction(
        _("Print a blank sheet …"), lambda: actions.print_blank(context, score.game, night.rules, night.players)
    )
    menu.addSeparator()
    menu.addAction(_("Copy the standings as a picture"), lambda: copy_standings(context, table, True))
    menu.addAction(_("Copy the standings as text"), lambda: copy_standings(context, table, False))
    menu.addSeparator()
    menu.addAction(_("Season to Excel …") + "\t" + _("Ctrl+E"), lambda: export_season(context, table))
    menu.addAction(_("This night to Excel …"), lambda: exporting.export_night(context, table.stored))
    menu.addAction(_("Save this night as a file …"), lambda: save_file(context, table))
