"""Pasting a list of players or of prizes, with what is read of it beside it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from scorekeeper.app.desk import Entrant, read_awards, read_entrants
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.report.prizes import awards_table
from scorekeeper.tables import ReportTable
from scorekeeper.text import DOT, listed
from scorekeeper.tournament.model import Award, TournamentSettings
from ui.desktop.kit.basics import card, column, holder, label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.figures import FiguresView

_NAMED = 6


class _PasteDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, example: str, add: Callable[[], object]) -> None:
        super().__init__(parent, title, 1000, 580)
        self.field = QPlainTextEdit(placeholderText=example)
        self.field.setAccessibleName(title)
        self.field.setTabChangesFocus(True)
        self.field.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.field.setTabStopDistance(200)
        self.read, self.count, self.remark = FiguresView(pixels=13), label(role="muted"), label(role="warning")
        self.below = column()
        left, right = column((self.field, 1), self.below), column((card(column(self.read, margin=6)), 1), self.count)
        self.add((row((left, 2), (right, 3), spacing=14), 1), self.remark)
        self.add_cancel()
        self.confirm = self.add_confirm(_("Add"), add)

    def _tell(self, count: str, remark: str) -> None:
        self.count.setText(count)
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))


class PastePlayers(_PasteDialog):
    def __init__(
        self, parent: QWidget, text: str, clubs: Mapping[str, str], sign_up: Callable[[Sequence[Entrant]], object]
    ) -> None:
        example = _("One name a line. A spreadsheet's columns Name, First name, Team and Club are taken too.")
        super().__init__(parent, _("Paste a list"), example, lambda: sign_up(self.entrants))
        self.entrants: Sequence[Entrant] = ()
        self.reading = QComboBox()
        readings = {"names": _("further players"), "name": _("the rest of the name")}
        for reading, words in (readings | {"team": _("the team"), "club": _("the home club")}).items():
            self.reading.addItem(words, reading)
        self.reading.setAccessibleName(question := _("After the name comes"))
        self._choice = holder(row(label(question, "muted", wrap=False), (self.reading, 1)))
        self.below.addWidget(self._choice)
        self._chosen, self._clubs = False, clubs
        self.reading.activated.connect(self._choose)
        self.field.textChanged.connect(self._show)
        self.field.setPlainText(text)
        (self.confirm if text else self.field).setFocus()

    def _choose(self) -> None:
        self._chosen = True
        self._show()

    def _show(self) -> None:
        reading = self.reading.currentData() if self._chosen else None
        pasted = read_entrants(self.field.toPlainText(), reading, self._clubs)
        self.entrants = entrants = pasted.entrants
        self._choice.setVisible(pasted.reading is not None)
        self.reading.setCurrentIndex(max(0, self.reading.findData(pasted.reading)))
        columns = {
            pgettext("tournament", "Team"): [one.team for one in entrants],
            _("Home club"): [one.club for one in entrants],
        }
        columns = {_("Name"): [one.name for one in entrants]} | {key: own for key, own in columns.items() if any(own)}
        table = ReportTable(_("Players"), tuple(columns), tuple(zip(*columns.values(), strict=True)))
        self.read.show_table(table, texts=range(len(columns)))
        counts = [plural("{count} player", "{count} players", len(entrants))]
        if teams := {one.team for one in entrants if one.team}:
            counts.append(plural("{count} team", "{count} teams", len(teams)))
        if pasted.passed_over:
            counts.append(_("Passed over: {lines}").format(lines=listed(pasted.passed_over)))
        twice = [one.name for one in entrants if one.typed]
        remark = _("A name stands twice, so these get an addition: {names}. If it is the same person, delete his line.")
        named = listed([*twice[:_NAMED], *["…"] * (len(twice) > _NAMED)])
        self._tell(DOT.join(counts), remark.format(names=named) if twice else "")


class PasteAwards(_PasteDialog):
    def __init__(self, parent: QWidget, settings: TournamentSettings, add: Callable[[Sequence[Award]], object]) -> None:
        example = _(
            "One prize a line, such as:\n\n1. €50\n2. Ham – Kruse the butcher\n3.-10. Sausage\n"
            "Round 1: Sparkling wine\nTrostpreis: Pack of cards"
        )
        super().__init__(parent, _("Paste a list of prizes"), example, lambda: add(self._awards()))
        self._settings = settings
        self.field.textChanged.connect(self._show)
        self._show()
        self.field.setFocus()

    def _awards(self) -> list[Award]:
        return read_awards(self.field.toPlainText(), self._settings.awards)

    def _show(self) -> None:
        try:
            awards, remark = self._awards(), ""
        except Refused as refusal:
            awards, remark = [], str(refusal)
        self.read.show_table(awards_table(self._settings, awards), texts=(0, 1, 2))
        self._tell(plural("{count} prize", "{count} prizes", len(awards)), remark)
