"""The night on the table. Its score changes only after the store has made the change durable."""

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.games.base import AnyRow
from scorekeeper.games.correction import Revision
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import score
from scorekeeper.i18n import _
from scorekeeper.records import Label, StoredNight


class Session:
    def __init__(self, archive: Archive, stored: StoredNight) -> None:
        self._archive = archive
        self.stored = stored
        self.score = score(stored.night)

    def reload(self) -> bool:
        """True if the night is no longer the one on screen."""
        stored = self._archive.night(self.stored.id) or structs.replace(self.stored, deleted=True)
        same = (stored.night, stored.earlier) == (self.stored.night, self.stored.earlier)
        if not same:
            self.score = score(stored.night)
        self.stored = stored
        return not same

    def book(self, entry: Entry) -> AnyRow:
        grown = self.score.with_entry(entry)
        row = grown.rows[-1]

        def label() -> str:
            name = grown.game.row_name(row)
            return _("Enter {row}").format(row=name) if row.number else name

        self.stored = self._archive.store.nights.save(self.stored, grown, label)
        self.score = grown
        return row

    def revise(self, revision: Revision, label: Label) -> None:
        self.stored = self._archive.store.nights.revise(self.stored, revision, label)
        self.score = revision.score
