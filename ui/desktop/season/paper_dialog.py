"""Typing in an old night as totals alone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.season.paper_night import kinds, paper_night, read_points
from scorekeeper.text import signed
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import DateField, SeasonField, form

_FEWEST_LINES = 4


class PaperDialog(Dialog):
    """`stored` is the night, once it is saved."""

    def __init__(self, parent: QWidget, archive: Archive, season: str, ranking_key: str | None) -> None:
        super().__init__(parent, _("A night from paper"), 820, 520)
        self._archive, self._kinds = archive, kinds()
        self.stored: StoredNight | None = None
        self.kind = QComboBox()
        self.kind.addItems([kind.title for kind in self._kinds])
        self.kind.setCurrentIndex(next((at for at, kind in enumerate(self._kinds) if kind.key == ranking_key), 0))
        self.date = DateField()
        # Whoever types in a whole old season is asked about its year once.
        self.date.known_years |= {int(one.name) for one in archive.seasons() if one.name.isdecimal()}
        self.night_title = QLineEdit(maxLength=limits.TITLE_LETTERS, placeholderText=_("optional"))
        # Where seasons are years, the date says best where an old night belongs.
        self.season = SeasonField(archive, "" if season.isdigit() else season, _("the year of the date"))
        fields = form(
            (_("Game"), self.kind), (_("Date"), self.date), (_("Title"), self.night_title), (_("Season"), self.season)
        )
        hint = label(_("Type each player's final total. Leave it empty for those who were absent."), "muted")
        self.lines: list[tuple[QLineEdit, QLineEdit]] = []
        self._lines = column(spacing=6)
        self._sum = label(role="heading")
        self._sum.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._area = scrolling(holder(column(self._lines, None)))
        totals = card(column((self._area, 1), self._sum, margin=14))
        self.body.addLayout(row((column(fields, hint, None, spacing=14), 1), (totals, 1), spacing=16), 1)
        self.add_cancel()
        self.save = self.add_confirm(_("Save"), self._save)
        for name in [player.name for player in archive.players() if not player.retired][: limits.PLAYERS]:
            self._add_line(name)
        self._typed()
        self.date.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a total goes on to the next, since saving half a sheet is never meant."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        focus = self.focusWidget()
        stops: list[QWidget] = [self.date]
        for name, total in self.lines:
            stops += [total] if name.text() and name is not focus else [name, total]
        unnamed = any(focus is name and not name.text() for name, _total in self.lines)
        following = stops[stops.index(focus) + 1 :] if focus in stops else stops[1:]
        target = self.save if unnamed or not following else following[0]
        target.setFocus()
        if target is not self.save:
            self._area.ensureWidgetVisible(target)

    def _add_line(self, player: str = "") -> None:
        name = QLineEdit(player, maxLength=limits.NAME_LETTERS, placeholderText=_("Another name"))
        name.setCursorPosition(0)
        name.setAccessibleName(_("Player"))
        total = QLineEdit(placeholderText=_("absent"), alignment=Qt.AlignmentFlag.AlignRight)
        total.setAccessibleName(_("Total of {name}").format(name=player) if player else _("Total"))
        total.setFixedWidth(120)
        self._lines.addLayout(row((name, 1), total))
        self.setTabOrder(self.lines[-1][1] if self.lines else self.season, name)
        self.setTabOrder(name, total)
        self.lines.append((name, total))
        for field in (name, total):
            field.textChanged.connect(self._typed)
            # A layout shows it only later, and until then a quick Enter could not reach it.
            field.show()

    def _typed(self) -> None:
        while len(self.lines) < _FEWEST_LINES or (self.lines[-1][0].text() and len(self.lines) < limits.PLAYERS):
            self._add_line()
        whole = sum(read_points(total.text()) or 0 for _name, total in self.lines)
        self._sum.setText(_("Sum: {points}").format(points=signed(whole)))

    def _save(self) -> None:
        score = paper_night(
            self._kinds[self.kind.currentIndex()],
            self.date.day(),
            self.night_title.text().strip(),
            [(name.text(), total.text()) for name, total in self.lines],
        )
        self.stored = self._archive.add_paper_night(score, self.season.name() or None)
