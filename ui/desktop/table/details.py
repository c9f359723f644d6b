"""A night's date and title."""

import datetime

from msgspec import structs
from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.games.night import score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from ui.desktop.kit.basics import column, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog


class Details(QWidget):
    def __init__(self, day: datetime.date | None, title: str) -> None:
        super().__init__()
        day = day or datetime.date.today()
        self.day = QDateEdit(QDate(day.year, day.month, day.day))
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat(_("yyyy-MM-dd"))
        self.day.setAccessibleName(_("Date"))
        self.title = QLineEdit(title, maxLength=limits.TITLE_LETTERS, placeholderText=_("optional, such as the place"))
        self.title.setAccessibleName(_("Title"))
        date = column(label(_("Date"), "muted"), self.day, spacing=2)
        self.setLayout(row((date, 2), (column(label(_("Title"), "muted"), self.title, spacing=2), 3)))

    def date(self) -> datetime.date:
        chosen = self.day.date()
        return datetime.date(chosen.year(), chosen.month(), chosen.day())


def edit_details(context: Context, stored: StoredNight) -> None:
    dialog = Dialog(context.window, _("Date and title"))
    details = Details(stored.night.date, stored.night.title)
    dialog.body.addWidget(details)

    offered = details.date()

    def save() -> None:
        old, archive = stored.night, context.archive
        # An undated night is shown with today's date, but only gets one that was chosen.
        day = old.date if details.date() == offered else details.date()
        night = structs.replace(old, date=day, title=details.title.text().strip())
        with archive.changing(), archive.store.database.writing():
            archive.store.nights.save(stored, score(night), lambda: _("Date and title"))
            filed_by_year = archive.season(stored.season_id).name == str(offered.year)
            if day and day.year != offered.year and filed_by_year:
                archive.move_nights([stored.id], str(day.year))

    dialog.add_cancel()
    dialog.add_confirm(_("Apply"), save)
    dialog.run()
