"""A night's date and title."""

from msgspec import structs

from scorekeeper.games.night import score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import Details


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
