"""The players of all seasons: rename, guest, retire, merge."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from scorekeeper.app.kasse import load_members
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.records import Player
from scorekeeper.season.lists import players_list
from scorekeeper.season.members import Span
from scorekeeper.season.report import SeasonReport
from ui.desktop.kit.basics import Text, button, card, column, fill, label, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask_name
from ui.desktop.kit.figures import FiguresView
from ui.desktop.season.membership_fields import MembershipDialog
from ui.desktop.season.name_links import NameLinks


class PlayersView(QWidget):
    def __init__(self, context: Context, open_page: Callable[[str], object]) -> None:
        super().__init__()
        self._context = context
        self._players: list[Player] = []
        self._doubles: list[tuple[str, str]] = []
        self.figures = FiguresView(pixels=16, grows=True)
        self.figures.selectionModel().selectionChanged.connect(self._offer)
        self.figures.activated.connect(self._rename)
        self._name = Text("", 24, bold=True)
        self._links = NameLinks(self.figures, open_page, enter=False)
        self.page = button(
            _("Open the player's page"), lambda: (one := self._chosen()) and open_page(one.name), "primary"
        )
        self.rename = button(_("Rename …"), self._rename)
        self.guest = button("", self._toggle_guest)
        self._about_guests = label(role="muted")
        self.retire = button("", lambda: self._toggle(retired=True))
        self.merge = button(_("Merge with …"), self._merge)
        self._members: dict[str, Span] | None = None
        self.membership = button(_("Membership …"), self._edit_membership)
        side = column(self._name, self.page, self.membership, spacing=5, margin=14)
        for action, text in (
            (self.rename, label(_("The new name shows in every night."), "muted")),
            (self.guest, self._about_guests),
            (self.retire, label(_("No longer offered for a new night. All results stay."), "muted")),
            (self.merge, label(_("For one person who was entered under two spellings."), "muted")),
        ):
            side.addSpacing(10)
            fill(side, action, text)
        side.addStretch(1)
        listing = _("The players of all seasons, with their nights in the one chosen above.")
        note = label(listing + " " + _("A click on a name opens its page; one beside it chooses the player."), "muted")
        self._double = label()
        self.merge_double = button(_("Merge"), self._merge_double)
        self._notice = card(row((self._double, 1), self.merge_double, margin=10), "notice")
        self._notice.hide()
        table = column(self._notice, (card(column(self.figures, note, margin=14)), 1))
        self.setLayout(row((table, 2), (scrolling(card(side)), 1), spacing=12))

    def show_players(self, report: SeasonReport, season_id: int | None) -> None:
        self._members = load_members(self._context.archive, season_id)
        self.membership.setVisible(self._members is not None)
        self._about_guests.setText(
            _("Guests play along, but need not get a place in the season.")
            if self._members is None
            else _("A guest was never a member. For someone who leaves the club, set the last day under Membership.")
        )
        chosen = self._chosen()
        self.figures.clearSelection()
        self._players = sorted(report.players, key=lambda player: (player.retired, alphabetical(player.name)))
        self._links.know(player.name for player in self._players)
        muted = [at for at, player in enumerate(self._players) if player.retired]
        self.figures.show_table(players_list(self._players, report.nights, self._members), bold=(0,), muted=muted)
        ids = [player.id for player in self._players]
        self.figures.selectRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)
        self._offer()
        self._offer_double()

    def _offer_double(self) -> None:
        self._doubles = self._context.archive.doubles()[:1]
        self._notice.setVisible(bool(self._doubles))
        for name, into in self._doubles:
            text = _("“{name}” and “{other}” seem to be one person. Merge them as “{other}”?")
            self._double.setText(text.format(name=name, other=into))

    def _merge_double(self) -> None:
        self._context.attempt(partial(self._context.archive.merge_players, *self._doubles[0]))

    def _chosen(self) -> Player | None:
        return next((self._players[at] for at in self.figures.chosen_rows()), None)

    def _offer(self) -> None:
        player = self._chosen()
        nobody = _("Click a player") if self._players else _("Players appear with the first night.")
        self._name.set_text(player.name if player else nobody)
        for action in (self.page, self.rename, self.guest, self.retire):
            action.setEnabled(player is not None)
        self.membership.setEnabled(player is not None and not player.guest)
        self.merge.setEnabled(player is not None and len(self._players) > 1)
        self.guest.setText(_("No longer a guest") if player and player.guest else _("Mark as guest"))
        self.retire.setText(_("Plays again") if player and player.retired else _("No longer plays"))

    def _rename(self) -> None:
        if player := self._chosen():
            ask_name(self, _("Rename player"), player.name, partial(self._context.archive.rename_player, player.name))

    def _edit_membership(self) -> None:
        if player := self._chosen():
            MembershipDialog(self, self._context.archive, player, (self._members or {}).get(player.name)).run()

    def _toggle_guest(self) -> None:
        if (player := self._chosen()) and player.guest and self._members is not None:
            self._edit_membership()
        else:
            self._toggle(guest=True)

    def _toggle(self, guest: bool = False, retired: bool = False) -> None:
        if player := self._chosen():
            marks = {"guest": player.guest != guest, "retired": player.retired != retired}
            self._context.attempt(lambda: self._context.archive.mark_player(player.name, **marks))

    def _merge(self) -> None:
        player = self._chosen()
        if player is None:
            return
        dialog = Dialog(self, _("Merge players"), 560, 290)
        others = QComboBox()
        others.setAccessibleName(_("The name that stays"))
        names = [other.name for other in self._players if other != player]
        others.addItems(names)
        others.setCurrentText(get_close_matches(player.name, names, cutoff=0)[0])
        text = _("All nights of “{name}” go to the player chosen here, whose name stays. Undo parts them again.")
        items, merge = (label(text.format(name=player.name)), others, None), self._context.archive.merge_players
        dialog.ask(*items, yes=_("Merge"), action=lambda: merge(player.name, others.currentText()))
