"""What the files come to as they are now read. All of this runs off the window's thread."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Arrival, some_nights
from scorekeeper.app.importing import Plan, remembered_layouts
from scorekeeper.files.found import Reading
from scorekeeper.files.import_session import ImportSession
from scorekeeper.files.importing import SheetReading, Source
from scorekeeper.files.questions import SheetQuestion
from scorekeeper.files.sheets.layout import Choices, SheetLayout
from scorekeeper.i18n import _, plural
from ui.desktop.kit.background import Progress


class Read(Struct, frozen=True):
    """One file. Only a spreadsheet has a `session`. `offers` are ways out of all its findings at once."""

    reading: Reading
    session: ImportSession | None = None
    question: SheetQuestion | None = None
    offers: list[tuple[str, SheetLayout]] = []


class ImportSummary(Struct, frozen=True):
    files: list[Read]
    arrivals: list[Arrival]
    count: int
    changes_something: bool
    notes: list[str]

    @property
    def blocked(self) -> bool:
        return any(file.question or file.reading.questions for file in self.files)

    @property
    def verdict(self) -> str:
        """What the button that imports says."""
        if any(file.question for file in self.files):
            return _("Settle the question first")
        if self.blocked:
            spots = [one.spot for file in self.files for one in file.reading.questions]
            return _("Settle what is red first") if self.arrivals or any(spots) else _("Nothing to import")
        if not self.changes_something:
            return _("Nothing new")
        if any(one.conflict for one in self.arrivals):
            return _("Compare and import …")
        return plural("Import {count} night", "Import {count} nights", self.count) if self.count else _("Import")


def work_out(
    database: Path,
    sources: Sequence[Source],
    sessions: dict[int, ImportSession],
    before: list[Read],
    progress: Progress,
) -> ImportSummary:
    """Of the files in `before`, only those are read again whose session is another."""
    with Archive(database) as archive:
        known = dict.fromkeys(player.name for player in archive.players())
        files = []
        for at, source in enumerate(sources):
            progress(at, len(sources))
            session = sessions.get(at)
            if before and before[at].session is session:
                file = before[at]
            else:
                if not session:
                    reading = source.read(Choices(), list(known), remembered_layouts(archive))
                    session = ImportSession.of(reading) if isinstance(reading, SheetReading) else None
                reading, question = session.read(list(known)) if session else (reading, None)
                file = Read(reading, session, question, session.wholesale(reading.findings) if session else [])
            files.append(file)
            known |= dict.fromkeys(file.reading.names.values())
        progress(len(sources), len(sources))
        plan = Plan(archive, [file.reading for file in files])
        return ImportSummary(files, plan.arrivals, plan.count, plan.changes_something, [*_changes(plan), *plan.notes])


def _changes(plan: Plan) -> Iterator[str]:
    """What happens to stored nights must not hide in a long list."""
    for fate, text in (
        ("differs", _("Different from what is stored: {nights}")),
        ("continued", _("Continued: {nights}")),
    ):
        if nights := [one.target.before.head for one in plan.arrivals if one.fate == fate]:
            yield text.format(nights=some_nights(nights))
