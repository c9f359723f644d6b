"""Fields that several dialogs use."""

import datetime

from PySide6.QtCore import QDate, QEvent, QLocale, QObject
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDateEdit, QFormLayout, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.i18n import _, locale_name
from scorekeeper.text import date_pattern
from ui.desktop.kit.basics import column, label, row


class DateField(QDateEdit):
    """Shows today unless given a day."""

    def __init__(self, day: datetime.date | None = None) -> None:
        day = day or datetime.date.today()
        super().__init__(QDate(day.year, day.month, day.day))
        self.setCalendarPopup(True)
        self.setLocale(QLocale(locale_name()))
        self.setDisplayFormat(date_pattern())
        self.setAccessibleName(_("Date"))

    def day(self) -> datetime.date:
        chosen = self.date()
        return datetime.date(chosen.year(), chosen.month(), chosen.day())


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
