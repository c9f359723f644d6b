"""The one night or tournament that phones are shown, kept counted, and the one way in which they change it."""

import hashlib
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.archive import Archive, ArchiveChanged, Event
from scorekeeper.app.desk import Desk, DeskChanged
from scorekeeper.app.open_with_recovery import lacking
from scorekeeper.app.phones import codes
from scorekeeper.app.phones.codes import WATCH
from scorekeeper.app.safety import back_up_night
from scorekeeper.app.table import booking_label
from scorekeeper.app.table_wording import Wording
from scorekeeper.errors import Refused, Stale
from scorekeeper.files import report, tournament_report
from scorekeeper.games.base import AnyRow
from scorekeeper.games.decoding import decode_entry
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _, in_every_language
from scorekeeper.records import Label, Player, Stored, StoredNight
from scorekeeper.tournament.reseating import seated
from scorekeeper.tournament.sheets import check_adds_up, is_penalty
from scorekeeper.tournament.table_play import is_bye

_LATEST = 20
# How long the entry that has ended a night or tournament can be taken back.
LAST_CHANCE_SECONDS = 600


class Barred(Refused):
    """The watch code may not write."""


class Sitting(Struct, frozen=True):
    """A table's current night."""

    stored: StoredNight
    score: Score


class PhoneChange(Struct, frozen=True):
    """A phone has changed the night `night_id`. `words` say how, by language.

    `no_backup` is why none was made, if this has ended the night or tournament.
    """

    table: int
    night_id: int
    words: Mapping[str, str]
    no_backup: str = ""


def latest_unfinished(archive: Archive) -> Stored | None:
    count, seen = _LATEST, 0
    while nights := archive.latest_nights(count)[seen:]:
        for stored in nights:
            if not stored.counted().finished:
                return stored
        count, seen = count * 4, count
    return None


class Served:
    """It has `archive` to itself: all that is entered through it counts as having come from a phone.

    `version` rises with whatever a phone may be shown. `changed` is then called, and `arrived` after a phone's commit.
    `layout` rises too, unless a tournament's running table has only got other points.
    """

    def __init__(self, archive: Archive, night_id: int) -> None:
        # A phone's next hand would take the place of a missing one.
        if lacking(archive).own:
            raise Refused(_("This database lacks hands that were entered. Open the window to bring them back."))
        stored = archive.whole(night_id)
        if stored is None or stored.deleted:
            raise Refused(_("This is no longer there. It may have been changed in another window."))
        self.archive, self.id, self.uid = archive, stored.id, stored.uid
        # What the phones' pages are sealed with, which outlasts a change of `uid`.
        self.seal = stored.uid
        self.version = self.layout = 0
        self._booked_at: dict[str, float] = {}
        self.changed: Callable[[], object] = lambda: None
        self.arrived: Callable[[PhoneChange], object] = lambda _arrival: None
        archive.store.nights.for_phones = True
        self.desk: Desk | None = None
        if isinstance(stored, StoredNight):
            self._own = Sitting(stored, stored.counted())
        else:
            self.desk = Desk(archive, stored.id)
        self._tables = self._count_tables()
        self._read_the_rest()
        self._sum_up()
        self._moved = self._rearranged = False
        if self.desk:
            self.desk.listeners.append(self._desk_changed)
        archive.listeners.append(self._heard)

    def close(self) -> None:
        """The codes of what is over end here."""
        if self.over:
            with suppress(Refused):
                self.archive.store.phones.forget(self.id)

    # Reading

    @property
    def gone(self) -> bool:
        """In a database that was restored, the id may be another night's."""
        stored = self.desk.stored if self.desk else self._own.stored
        return stored.deleted or (stored.id, stored.uid) != (self.id, self.uid)

    @property
    def open_ended(self) -> bool:
        """A club's evening is finished after each round, until the desk adds another."""
        return self.desk is not None and self.desk.settings.evening

    @property
    def over(self) -> bool:
        return self.finished and not self.open_ended

    @property
    def head(self) -> Night:
        """Game, rules, date and title."""
        return self.desk.tournament.head if self.desk else self._own.stored.night

    def _sum_up(self) -> None:
        """Once for a change, and not once for each phone."""
        desk = self.desk
        self.finished: bool = desk.standings.finished if desk else self._own.score.finished
        self.revision: int = desk.revision if desk else self._own.stored.revision
        tables = desk.standings.scores[-1] if desk and desk.round else ()
        self._shape = self.finished, [(table.finished, len(table.totals), seated(table)) for table in tables]

    def _read_the_rest(self) -> None:
        self.codes: dict[int, str] = codes.codes_of(self.archive, self.id, self._tables)
        self.players: list[Player] = self.archive.players()
        self.numbers = self.archive.player_numbers()

    def number_of(self, code: str) -> int | None:
        offered, found = code.encode(errors="replace"), None
        for number, own in self.codes.items():
            if secrets.compare_digest(offered, own.encode()):
                found = number
        return None if self.gone else found

    def sitting(self, table: int) -> Sitting | None:
        """None where the current round has no such table."""
        if not self.desk:
            return self._own
        stored = self.desk.stored
        if not (stored.tables and 1 <= table <= len(stored.tables[-1])):
            return None
        return _sitting(stored.tables[-1][table - 1], self.desk.standings.scores[-1][table - 1])

    def sittings(self, round_number: int) -> list[Sitting]:
        """Of a tournament; none if that round has not begun."""
        desk, at = self.desk, round_number - 1
        if not (desk and 0 <= at < desk.round):
            return []
        return list(map(_sitting, desk.stored.tables[at], desk.standings.scores[at]))

    def playing(self, table: int) -> Sitting | None:
        """None for a bye too, which has neither board nor sheet."""
        sitting = self.sitting(table)
        return None if sitting and self.desk and is_bye(sitting.score.night) else sitting

    def state(self, number: int) -> dict[str, Any]:
        """What `score --json` prints, with the revision."""
        if self.desk and number == WATCH:
            data = tournament_report.as_data(self.desk.standings)
            return (_without_points(data) if self.desk.room.secret else data) | {"revision": self.desk.revision}
        return _state(self._seated(number))

    def revision_at(self, table: int) -> int:
        """Of a tournament's table in the current round; 0 if there is none."""
        stored = self.desk and self.desk.stored
        tables = stored.tables[-1] if stored and stored.tables else ()
        return tables[table - 1].revision if 1 <= table <= len(tables) else 0

    def _seated(self, table: int) -> Sitting:
        if sitting := self.sitting(table):
            return sitting
        raise Refused(_("Nobody sits at table {table} just now.").format(table=table))

    # Writing

    def book(self, table: int, revision: int, key: str, entry: object) -> bytes:
        """Add an entry as the night file has it. Gives the new state as JSON."""

        def add(sitting: Sitting) -> tuple[bytes, Label]:
            self.check_running(sitting.score)
            grown = sitting.score.with_entry(decode_entry(sitting.score.game, entry))
            self.check_ending(sitting.stored, grown.rows[-1])
            stored = self.archive.apply(sitting.stored, grown, booking_label(grown))
            # A newcomer may have been seated under a known player's spelling.
            after = Sitting(stored, grown if stored.night is grown.night else score(stored.night))
            return msgspec.json.encode(_state(after)), Wording(grown, stored).last

        return self.once(table, revision, f"entry {key}", add)

    def check_running(self, table: Score) -> None:
        if self.over:
            raise Refused(_("It is over, so this code enters nothing more. Corrections are made at the laptop."))
        if table.finished:
            raise Refused(_("This table has finished. Take its last entry back, or ask at the desk."))

    def check_ending(self, stored: StoredNight, row: AnyRow) -> None:
        """Phones cannot finish a tournament's table at a sum that their own free lines have made wrong."""
        if self.desk and row.after.finished:
            own = [*(stored.night.entries[at] for at in stored.by_phone if at < len(stored.night.entries)), row.entry]
            lines = [entry for entry in own if isinstance(entry, Manual)]
            check_adds_up(stored.night, [one for one in lines if not is_penalty(one) or max(one.points.values()) > 0])

    def may_take_back(self, stored: StoredNight) -> bool:
        """When all is over, only for a short while, and not once the prize-giving has begun."""
        if not self.finished:
            return True
        at, celebrated = self._booked_at.get(stored.uid), self.desk and self.desk.room.revealed is not None
        return at is not None and time.time() - at < LAST_CHANCE_SECONDS and not celebrated

    def answer(self, table: int, key: str) -> bytes | None:
        return self.archive.store.phones.answer(self.id, table, _digest(key))

    def keep_answer(self, table: int, key: str, answer: bytes) -> None:
        self.archive.store.phones.keep_answer(self.id, table, _digest(key), answer)

    def once(self, table: int, revision: int, key: str, change: Callable[[Sitting], tuple[bytes, Label]]) -> bytes:
        """Make a change and keep its answer in one commit. The same key again gives that answer and does nothing."""
        check_may_write(table)
        if (answer := self.answer(table, key)) is not None:
            return answer
        sitting = self._seated(table)
        if revision != sitting.stored.revision:
            raise Stale(_("This night was changed elsewhere in the meantime."))
        if not self.playing(table):
            raise Refused(_("A table of one is a bye, and a bye has no entries."))
        try:
            with self.archive.changing() as store, store.database.writing():
                answer, words = change(sitting)
                self.keep_answer(table, key, answer)
        except Stale:
            self.archive.look_outside()
            raise
        self._booked_at[sitting.stored.uid] = time.time()
        self.arrived(PhoneChange(table, sitting.stored.id, in_every_language(words), self._back_up()))
        return answer

    def _back_up(self) -> str:
        """The entry is booked whatever becomes of this, so a failure is only told."""
        try:
            if self.finished:
                back_up_night(self.archive)
        except Refused as refusal:
            return str(refusal)
        return ""

    # Keeping up

    def _count_tables(self) -> int:
        if not (desk := self.desk):
            return 1
        return max(map(len, [desk.people.table_sizes(), *desk.tournament.rounds, *desk.rounds.plan]))

    def _desk_changed(self, event: DeskChanged) -> None:
        self._moved = True
        self._rearranged |= event.plan or event.room
        if event.plan:
            self._tables = self._count_tables()

    def _follow_equal_night(self) -> None:
        """Another laptop's night can take the place of this one, and has then got its codes."""
        stored = self.desk.stored if self.desk else self._own.stored
        if stored.uid != self.uid and (same := self.archive.store.nights.in_place_of(self.uid)):
            self.id, self.uid = same.id, same.uid

    def _heard(self, event: Event) -> None:
        if not isinstance(event, ArchiveChanged):
            return
        if not self.desk:
            old = self._own.stored
            if self.archive.store.nights.revisions([old.id]) != {old.id: old.revision}:
                stored = self.archive.same_night(old) or replace(old, deleted=True)
                self._own, self._moved, self._rearranged = Sitting(stored, score(stored.night)), True, True
        self._follow_equal_night()
        before, shape = self.codes, self._shape
        self._sum_up()
        self._rearranged |= self._shape != shape
        only_a_phones_hand = self._moved and not (self._rearranged or event.outside)
        if not (only_a_phones_hand or self.gone):
            self._read_the_rest()
        if self._moved or self.codes != before:
            self.layout += self._rearranged or self.codes != before
            self._moved = self._rearranged = False
            self.version += 1
            self.changed()


def check_may_write(number: int) -> None:
    if number == WATCH:
        raise Barred(_("This code is for watching. Entering takes the table's own code."))


def _sitting(stored: StoredNight, counted: Score) -> Sitting:
    return Sitting(stored, replace(counted, night=stored.night))


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


def _state(sitting: Sitting) -> dict[str, Any]:
    return report.as_data(sitting.score) | {"revision": sitting.stored.revision}


def _without_points(data: dict[str, Any]) -> dict[str, Any]:
    """The keys stay, but only what is named here keeps its content."""
    rounds = [[table | {"totals": {}} for table in tables] for tables in data["rounds"]]
    emptied = {key: type(value)() for key, value in data.items()}
    return emptied | {"finished": data["finished"], "rounds": rounds, "hidden": True}
