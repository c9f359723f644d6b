"""The list of nights: open, move, leave out, delete, restore."""

from collections.abc import Callable

from PySide6.QtCore import QItemSelectionModel
from PySide6.QtWidgets import QCheckBox, QWidget

from scorekeeper.app.seasons import swap_nights
from scorekeeper.i18n import _
from scorekeeper.season.lists import nights_list
from scorekeeper.season.nights import SeasonNight, summary
from ui.desktop import on_demand
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import SeasonField
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.key_hints import key_hint


class NightsView(QWidget):
    def __init__(self, context: Context, add_paper_night: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._kept: list[SeasonNight] = []
        self._listed: list[SeasonNight] = []
        self._season_id: int | None = None
        # To choose when the list is next filled.
        self.wanted: list[int] = []
        self.figures = FiguresView(pixels=15, grows=True)
        self.figures.setSelectionMode(FiguresView.SelectionMode.ExtendedSelection)
        self.figures.selectionModel().selectionChanged.connect(self._offer)
        self.figures.activated.connect(self._open)
        self._hint = label(role="muted")
        self._hint.setMinimumHeight(40)
        self.open = button(_("Open"), self._open, "primary")
        self.move_to = button(_("Move to season …"), self._move)
        self.move_to_group = button(
            _("Move to group …"), lambda: on_demand.groups.move_nights(context, self.chosen_ids())
        )
        self.leave_out = button("", self._toggle_ranked)
        self.delete = button("", self._toggle_deleted)
        self.up = button(_("Later that day"), lambda: self._swap(-1))
        self.down = button(_("Earlier that day"), lambda: self._swap(1))
        self.show_deleted = QCheckBox()
        self.show_deleted.toggled.connect(self._fill)
        self.paper = button(_("Night from paper …"), add_paper_night)
        actions = row(
            self.open,
            self.move_to,
            self.move_to_group,
            self.leave_out,
            self.delete,
            None,
            self.show_deleted,
            self.paper,
        )
        self.setLayout(
            column(card(column((self.figures, 1), row((self._hint, 1), self.down, self.up), actions, margin=14)))
        )

    def show_nights(self, nights: tuple[SeasonNight, ...], season_id: int | None) -> None:
        self._kept, self._season_id = list(reversed(nights)), season_id
        self._fill()

    def _chosen(self) -> list[SeasonNight]:
        return [self._listed[at] for at in self.figures.chosen_rows()]

    def _fill(self) -> None:
        archive, chosen = self._context.archive, {*self.wanted, *self.chosen_ids()}
        self.wanted = []
        self.move_to_group.setVisible(bool(self._context.groups.others(archive)))
        deleted = archive.deleted_nights()
        self.show_deleted.setText(_("Deleted nights ({count})").format(count=len(deleted)))
        self.show_deleted.setVisible(bool(deleted))
        if not deleted:
            self.show_deleted.setChecked(False)
        in_bin = self.show_deleted.isChecked()
        self.figures.clearSelection()
        self._listed = [summary(stored) for stored in deleted] if in_bin else self._kept
        seasons = {id_: archive.season(id_).name for id_ in {night.season_id for night in self._listed}}
        muted = [at for at, night in enumerate(self._listed) if in_bin or not night.ranked]
        self.figures.show_table(nights_list(self._listed, seasons, self._season_id), bold=(0,), muted=muted)
        flags = QItemSelectionModel.SelectionFlag
        for at, night in enumerate(self._listed):
            if night.id in chosen:
                index = self.figures.model().index(at, 0)
                self.figures.selectionModel().setCurrentIndex(index, flags.Select | flags.Rows)
        self._offer()

    def _offer(self) -> None:
        chosen, in_bin = self._chosen(), self.show_deleted.isChecked()
        self.open.setEnabled(len(chosen) == 1 and not in_bin)
        self.move_to.setEnabled(bool(chosen) and not in_bin)
        self.move_to_group.setEnabled(bool(chosen) and not in_bin)
        self.leave_out.setEnabled(bool(chosen) and not in_bin)
        self.delete.setEnabled(bool(chosen))
        self.up.setVisible(self._neighbour(-1) is not None)
        self.down.setVisible(self._neighbour(1) is not None)
        self.leave_out.setText(_("Count it again") if chosen and not chosen[0].ranked else _("Leave out of ranking"))
        self.delete.setText(_("Restore") if in_bin else _("Delete"))
        hint = key_hint(_("Click a night; hold Ctrl or Shift for several. A deleted night can always be restored."))
        self._hint.setText(hint if self._listed else _("No night yet. Play one, or type in an old one from paper."))

    def _neighbour(self, step: int) -> SeasonNight | None:
        """The night above or below the one chosen, if it is of the same day."""
        rows = self.figures.chosen_rows()
        if len(rows) != 1 or self.show_deleted.isChecked() or not 0 <= rows[0] + step < len(self._listed):
            return None
        other = self._listed[rows[0] + step]
        return other if other.date == self._listed[rows[0]].date else None

    def _swap(self, step: int) -> None:
        if other := self._neighbour(step):
            self.figures.setFocus()
            self._context.attempt(lambda: swap_nights(self._context.archive, self.chosen_ids()[0], other.id))

    def chosen_ids(self) -> list[int]:
        return [stored.id for stored in self._chosen()]

    def _open(self) -> None:
        if self.open.isEnabled():
            self._context.open_night(self._chosen()[0].id)

    def _move(self) -> None:
        archive, dialog = self._context.archive, Dialog(self, _("Move to another season"), 520, 250)
        field = SeasonField(archive, "")
        items = label(_("Choose a season, or type a name to start a new one."), "muted"), field, None
        if dialog.ask(
            *items, yes=_("Move"), action=lambda: archive.move_nights(self.chosen_ids(), field.name()), focus=field
        ):
            self._context.say(_("Moved to {season}.").format(season=field.name()))

    def _toggle_ranked(self) -> None:
        chosen, archive = self._chosen(), self._context.archive
        self._context.attempt(lambda: archive.rank_nights(self.chosen_ids(), not chosen[0].ranked))

    def _toggle_deleted(self) -> None:
        in_bin, archive = self.show_deleted.isChecked(), self._context.archive
        if self._context.attempt(lambda: archive.delete_nights(self.chosen_ids(), not in_bin)):
            self._context.say(_("Restored.") if in_bin else _("Deleted. Undo brings it back."))
