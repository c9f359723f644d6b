"""Fields that several dialogs use."""

import datetime

from PySide6.QtCore import QDate, QEvent, QLocale, QObject
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDateEdit, QFormLayout, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.i18n import _, locale_name, plural
from scorekeeper.text import date_pattern, long_date
from ui.desktop.kit.basics import column, label, row
from ui.desktop.kit.dialogs import Dialog, Doubting

_DAY, _MONTH, _YEAR = QDateEdit.Section.DaySection, QDateEdit.Section.MonthSection, QDateEdit.Section.YearSection
# A German number pad has a comma.
_DATE_MARKS = frozenset(".,-/")
_YEARS_AHEAD, _YEARS_BACK = 2, 10


def date_is_meant(parent: QWidget, day: datetime.date) -> bool:
    """Asks about a day that is far off. Enter answers no, since it may be the second of two quick ones."""
    years = day.year - datetime.date.today().year
    if -_YEARS_BACK < years <= _YEARS_AHEAD:
        return True
    if years > 0:
        text = plural("That is in {count} year.", "That is in {count} years.", years)
    else:
        text = plural("That was {count} year ago.", "That was {count} years ago.", -years)
    dialog = Dialog(parent.window(), _("Is the date right?"))
    dialog.add(label(f"{long_date(day)}. {text}"))
    dialog.add_button(_("Yes, {year}").format(year=day.year), dialog.accept)
    dialog.add_button(_("Change the date"), dialog.reject, primary=True).setFocus()
    return dialog.run()


class DateField(QDateEdit, Doubting):
    """Shows today unless given a day. A date is typed as it is written: 9.1.26, 09.01.2026 or 090126."""

    def __init__(self, day: datetime.date | None = None) -> None:
        day = day or datetime.date.today()
        super().__init__(QDate(day.year, day.month, day.day))
        self.setCalendarPopup(True)
        self.setLocale(QLocale(locale_name()))
        self.setDisplayFormat(date_pattern())
        self.setAccessibleName(_("Date"))
        # What is typed in one go, from which section on, over which date; and where the last key left off.
        self._typed, self._first, self._before = "", 0, self.date()
        self._left: tuple[QDate, int] | None = None
        # The years that need no question.
        self.known_years = {day.year}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt moves on after "06" and again at the dot, so "06.11.2026" would keep the old month.
        key, at = event.text(), max(self.currentSectionIndex(), 0)
        if not (key.isdecimal() or key in _DATE_MARKS):
            self._left = None
            super().keyPressEvent(event)
            return
        if self._left != (self.date(), at):
            self._typed, self._first, self._before = "", at, self.date()
        self._typed += key
        sections = [self.sectionAt(one) for one in range(self.sectionCount())]
        # More marks than fit behind the section that was clicked: a whole date is meant.
        marks = sum(one in _DATE_MARKS for one in self._typed)
        parts = _parts(self._typed, sections[self._first if self._first + marks < len(sections) else 0 :])
        self.setDate(_dated(self._before, parts))
        self.setCurrentSection([*parts][-1])
        self.setSelectedSection([*parts][-1])
        self._left = (self.date(), self.currentSectionIndex())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._left = None
        super().focusInEvent(event)

    def day(self) -> datetime.date:
        chosen = self.date()
        return datetime.date(chosen.year(), chosen.month(), chosen.day())

    def is_meant(self) -> bool:
        day = self.day()
        if day.year in self.known_years or not self.isVisible():
            return True
        if not date_is_meant(self, day):
            self.setFocus()
            self.setSelectedSection(_YEAR)
            return False
        self.known_years.add(day.year)
        return True


def _parts(typed: str, sections: list[QDateEdit.Section]) -> dict[QDateEdit.Section, str]:
    """A section ends at a mark, or when it is full."""
    parts = [""]
    for key in typed:
        full = len(parts[-1]) == (4 if sections[len(parts) - 1] == _YEAR else 2)
        if full or (parts[-1] and key in _DATE_MARKS):
            if len(parts) == len(sections):
                break
            parts.append("")
        parts[-1] += key * key.isdecimal()
    return dict(zip(sections, parts, strict=False))


def _dated(before: QDate, typed: dict[QDateEdit.Section, str]) -> QDate:
    """What is not typed stays as it was. A year of two digits is at most ten years ahead."""
    year, digits = before.year(), typed.get(_YEAR, "")
    if len(digits) == 2:
        latest = datetime.date.today().year + 10
        year = latest - (latest - int(digits)) % 100
    elif int(digits or 0) >= 1900:
        year = int(digits)
    first = QDate(year, min(int(typed.get(_MONTH) or 0) or before.month(), 12), 1)
    return first.addDays(min(int(typed.get(_DAY) or 0) or before.day(), first.daysInMonth()) - 1)


class Details(QWidget):
    """A night's date and title."""

    def __init__(self, day: datetime.date | None, title: str) -> None:
        super().__init__()
        self.day = DateField(day)
        self.title = QLineEdit(title, maxLength=limits.TITLE_LETTERS, placeholderText=_("optional, such as the place"))
        self.title.setAccessibleName(_("Title"))
        date = column(label(_("Date"), "muted"), self.day, spacing=2)
        self.setLayout(row((date, 2), (column(label(_("Title"), "muted"), self.title, spacing=2), 3)))

    def date(self) -> datetime.date:
        return self.day.day()


class SeasonField(QComboBox):
    """One of the seasons, or the name of a new one."""

    def __init__(self, archive: Archive, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completion would turn a new "2025" into the known "2025/26".
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setAccessibleName(_("Season"))
        self.addItems([season.name for season in archive.seasons()])
        self.setEditText(name)
        if field := self.lineEdit():
            field.setMaxLength(limits.NAME_LETTERS)
            field.setPlaceholderText(placeholder)

    def name(self) -> str:
        return self.currentText().strip()


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    made = QFormLayout()
    made.setSpacing(8)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, field in rows:
        field.setAccessibleName(caption)
        text = label(caption, "muted", wrap=False)
        text.setMinimumHeight(32)
        made.addRow(text, field)
    return made


class _SelectOnClick(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease and isinstance(box := self.parent(), QAbstractSpinBox):
            box.selectAll()
        return False


def typed_over(*boxes: QAbstractSpinBox) -> None:
    """A click selects the number. Digits typed into a word or behind a unit would be dropped without a sign."""
    for box in boxes:
        box.lineEdit().installEventFilter(_SelectOnClick(box))
