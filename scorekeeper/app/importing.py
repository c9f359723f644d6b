"""Bringing over what is missing, and never storing the same night twice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct, structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.database_import import DatabaseImport, import_database
from scorekeeper.app.file_import import FileImport
from scorekeeper.app.import_outcomes import Arrival, Choice, Unsettled
from scorekeeper.app.questions import Key, Question
from scorekeeper.app.sources import DatabaseReading
from scorekeeper.errors import Refused
from scorekeeper.files.found import Reading
from scorekeeper.files.importing import SheetReading
from scorekeeper.files.sheets.layout import Habits
from scorekeeper.i18n import _, plural
from scorekeeper.records import ARCHIVE
from scorekeeper.store.backups import back_up

_EARLIER_LAYOUTS, _LAYOUTS, _MOST_LAYOUTS = "import_layouts", "settled_layouts", 40


class _Settled(Struct, frozen=True):
    """It holds while one of the `nights` that came in by it counts, so undoing a wrong answer has it asked again."""

    nights: list[str]
    habits: Habits


class Decisions(Struct, frozen=True):
    """Chosen one by one: what counts for each conflict's key, and the number of each question's answer."""

    sides: Mapping[str, Choice] = {}
    answers: Mapping[Key, int] = {}


class Plan:
    """What an import would do. `questions` come from other databases, `notices` tell of things that count once."""

    def __init__(
        self,
        archive: Archive,
        readings: Sequence[Reading],
        season: str | None = None,
        prefer: Choice | Decisions | None = None,
        carry_out: bool = False,
    ) -> None:
        self._archive, self._season, self._prefer = archive, season, prefer
        self.notes: list[str] = []
        self.questions: list[Question] = []
        self.notices: list[Question] = []
        if any(isinstance(reading, DatabaseReading) for reading in readings):
            with archive.store.database.attempt(keep=carry_out):
                self._with_databases(readings, carry_out)
        else:
            self._files = FileImport(archive, readings, season, self._sides)
            self._sum_up(self._files.files, received=0)
            if carry_out:
                self.carry_out_files()

    @property
    def _sides(self) -> Choice | Mapping[str, Choice] | None:
        return self._prefer.sides if isinstance(self._prefer, Decisions) else self._prefer

    def _with_databases(self, readings: Sequence[Reading], carry_out: bool) -> None:
        """They come first, and the whole import is undone by forgetting it."""
        archive, prefer, taken = self._archive, self._prefer, dict[int, DatabaseImport]()
        before = archive.store.log.count()
        for at, reading in enumerate(readings):
            if isinstance(reading, DatabaseReading):
                given = prefer.answers if isinstance(prefer, Decisions) else None if prefer == "both" else prefer
                taken[at] = one = import_database(archive, reading, self._season, given)
                self.notes += one.notes
                self.questions += [question for question in one.open if not question.is_notice]
                self.notices += [question for question in one.open if question.is_notice]
        self._files = FileImport(archive, readings, self._season, self._sides)
        arrivals = [taken[at].arrivals if at in taken else own for at, own in enumerate(self._files.files)]
        self._sum_up(arrivals, received=archive.store.log.count() - before)
        if carry_out:
            self.check_settled()
            with archive.store.history.change(None, self._label) as change:
                self._files.write(change)
            archive.store.steps.add_import(before, self._label)

    def _sum_up(self, files: list[list[Arrival]], received: int) -> None:
        self.files = files
        self.arrivals = [arrival for arrivals in files for arrival in arrivals]
        self.count = len({arrival.target for arrival in self.arrivals if not arrival.skipped})
        self.changes_something = bool(self.count or received or self._files.remembered)
        self.notes += self._files.notes

    def check_settled(self) -> None:
        conflicts = [(at, one.conflict) for at, arrivals in enumerate(self.files) for one in arrivals if one.conflict]
        if conflicts or self.questions:
            raise Unsettled(conflicts, self.questions)

    def _label(self) -> str:
        return plural("Import {count} night", "Import {count} nights", self.count) if self.count else _("Import")

    def carry_out_files(self) -> None:
        self.check_settled()
        store = self._archive.store
        with store.history.change(ARCHIVE, self._label) as change:
            self._files.write(change)
        for target in (arrival.target for arrival in self.arrivals if not arrival.target.now.id):
            target.now = structs.replace(target.now, id=store.nights.id_of(target.now.uid))


def import_nights(
    archive: Archive, readings: Sequence[Reading], season: str | None = None, prefer: Choice | Decisions | None = None
) -> Plan:
    """All or none, as one undo step, between two backups."""
    database, log = archive.store.database, archive.store.log
    databases = [one for one in readings if isinstance(one, DatabaseReading)]
    version, plan = database.outside_version(), None
    # Trying out another database's changes is as much work as taking them.
    if all(log.holds(change.id) for one in databases for change in one.changes):
        plan = Plan(archive, readings, season, prefer)
        plan.check_settled()
    if plan is None or plan.changes_something:
        back_up(database, "import")
        with archive.changing(), database.writing():
            if plan and not databases and database.outside_version() == version:
                plan.carry_out_files()
            else:
                # It holds every night, and so will the next.
                del plan
                plan = Plan(archive, readings, season, prefer, carry_out=True)
        # The nights are stored, whether or not the disk has room for another copy.
        with suppress(Refused):
            back_up(database, "imported")
    if habits := {key: one for own in readings if isinstance(own, SheetReading) for key, one in own.habits.items()}:
        brought = [one for one in plan.arrivals if not one.skipped] or plan.arrivals
        settled = [*_settled(archive), _Settled([one.target.now.uid for one in brought[-20:]], habits)]
        archive.remember(_LAYOUTS, msgspec.to_builtins(settled[-_MOST_LAYOUTS:], str_keys=True))
    return plan


def _settled(archive: Archive) -> list[_Settled]:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(archive.store.preferences.get(_LAYOUTS, []), list[_Settled], str_keys=True)
    return []


def remembered_layouts(archive: Archive) -> Habits:
    habits: Habits = {}
    with suppress(msgspec.ValidationError):
        habits = msgspec.convert(archive.store.preferences.get(_EARLIER_LAYOUTS, {}), Habits, str_keys=True)
    counting = archive.store.nights.listed_uids() | archive.store.nights.aliases().keys()
    for one in _settled(archive):
        habits |= one.habits if counting.intersection(one.nights) else {}
    return habits
