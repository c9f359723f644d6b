"""The start page's row of groups."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from scorekeeper.i18n import _
from ui.desktop import on_demand
from ui.desktop.kit.basics import button, clear, fill, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.context import Context


class GroupSwitch(QWidget):
    """Hidden until there is another group."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.chips: dict[str, Chip] = {}
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(lambda: on_demand.groups.fill_menu(context, self.menu))
        self._chips, self._more = row(), button(_("Groups …"), self._show_menu, "quiet")
        self.setLayout(row(self._chips, None, self._more))

    def refresh(self) -> None:
        context = self._context
        own, others = context.groups.of(context.archive), context.groups.others(context.archive)
        clear(self._chips)
        self.chips = {}
        for group in [*context.groups.listed(), *([own] if own.removed else [])] if others else []:
            chip = self.chips[group.title] = Chip(group.title, partial(context.group_wanted.emit, group), pixels=16)
            chip.set(chosen=group == own)
            fill(self._chips, chip)
        self.setVisible(bool(others))

    def _show_menu(self) -> None:
        self.menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))
