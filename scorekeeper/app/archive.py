"""Everything that is stored, and the only way to change it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec import Struct

from scorekeeper.errors import Displaced, Refused
from scorekeeper.games.correction import Amendment
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import Label, Stored, StoredNight, StoredTable
from scorekeeper.store import Store
from scorekeeper.store.preferences import SHARING
from scorekeeper.store.questions import NOTICES
from scorekeeper.tournament.table_play import check_was_played


class NightChanged(Struct, frozen=True):
    """A night that was opened here has another revision. None: it is no longer stored."""

    night_id: int
    revision: int | None
    outside: bool


class ArchiveChanged(Struct, frozen=True):
    """Comes last, once for each change of any kind. `outside`: another window or program made it."""

    outside: bool


class Endangered(Struct, frozen=True):
    """The file was moved or overwritten. Comes once; every change is refused until `safety` has settled it."""

    refusal: Displaced


Event = NightChanged | ArchiveChanged | Endangered
Kind = TypeVar("Kind", bound=Stored)


def preload() -> None:
    """Load what the first write needs. Safe in any thread, so the first hand need not wait for it."""
    import sqlite_utils  # noqa: F401

    import scorekeeper.store.night_writer
    import scorekeeper.store.steps
    import scorekeeper.store.tables  # noqa: F401


class Archive:
    """`store` is for `scorekeeper.app` alone, which writes to it inside `changing()`."""

    def __init__(self, path: Path | None = None) -> None:
        self.store = store = Store(path)
        self.listeners: list[Callable[[Event], object]] = []
        self._opened: dict[int, int | None] = {}
        self._seen = self.store.database.outside_version()
        self._changing = self.endangered = False

        # Reading is the store's own.
        self.latest_nights = store.nights.latest
        self.deleted_nights = store.nights.deleted
        self.seasons = store.seasons.all
        self.season = store.seasons.get
        self.season_for = store.seasons.for_new_night
        self.players = store.players.all
        self.doubles = store.players.doubles
        self.preference = store.preferences.get
        self.rule_sets = store.preferences.rule_sets
        self.rules_name = store.preferences.rules_name
        self.default_rules = store.preferences.default_rules

        announced = self.changing()
        self.save_rule_set = announced(store.preferences.save_rule_set)
        self.delete_rule_set = announced(store.preferences.delete_rule_set)
        self.set_details = announced(store.nights.set_details)
        self.move_nights = announced(store.nights.move)
        self.rank_nights = announced(store.nights.set_ranked)
        self.rename_player = announced(store.players.rename)
        self.mark_player = announced(store.players.mark)
        self.set_membership = announced(store.players.set_membership)
        self.merge_players = announced(store.players.merge)

    @property
    def path(self) -> Path:
        return self.store.path

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    # Events

    @contextmanager
    def changing(self) -> Iterator[Store]:
        """The listeners hear of what was committed in here when the outermost of these is left."""
        nested, self._changing = self._changing, True
        try:
            yield self.store
        finally:
            self._changing = nested
        if not nested:
            self._announce(outside=False)

    def look_outside(self) -> bool:
        """Announce what another window or program has written. True if there was something."""
        try:
            self.store.database.check_whole()
        except Displaced as refusal:
            if not self.endangered:
                self.endangered = True
                self._tell([Endangered(refusal)])
            return False
        self.endangered = False
        version = self.store.database.outside_version()
        arrived, self._seen = version != self._seen, version
        if arrived:
            self.store.expect_what_is_here()
            self._announce(outside=True)
        return arrived

    def _announce(self, outside: bool) -> None:
        before, self._opened = self._opened, self.store.nights.revisions(self._opened)
        changed = [NightChanged(id_, now, outside) for id_, now in self._opened.items() if now != before[id_]]
        if not outside:
            self.endangered = False
        self._tell([*changed, ArchiveChanged(outside)])

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            for listener in self.listeners.copy():
                listener(event)

    # Nights

    def night(self, night_id: int) -> Stored | None:
        stored = self.store.nights.get(night_id)
        if stored:
            self._opened.setdefault(night_id, stored.revision)
        return stored

    def whole(self, night_id: int) -> Stored | None:
        """That night or tournament; for a table, its tournament."""
        stored = self.night(night_id)
        return self.night(stored.place.tournament_id) if isinstance(stored, StoredTable) else stored

    def same_night(self, old: Kind) -> Kind | None:
        """`old` as it is now, also in a file that has taken the place of its own, or as the one it counts once with."""
        nights = self.store.nights
        stored = nights.table_in_place_of(old) if isinstance(old, StoredTable) else nights.in_place_of(old.uid)
        if not isinstance(stored, type(old)):
            return None
        self._opened.setdefault(stored.id, stored.revision)
        return stored

    def watch(self, revisions: Mapping[int, int | None]) -> None:
        """Announce these nights' changes from these revisions on."""
        self._opened = {**revisions, **self._opened}

    def begin_night(
        self, night: Score, season: str | None = None, rematch_of: StoredNight | None = None
    ) -> StoredNight:
        """Not an undo step, which its first hand would make impossible. A night is deleted instead."""
        with self.changing() as store:
            stored = store.nights.begin(night, season, rematch_of)
            self._opened[stored.id] = stored.revision
            return stored

    def apply(
        self,
        based_on: StoredNight,
        change: Score | Amendment,
        label: Label,
        also: Callable[[StoredNight], dict[str, Any]] | None = None,
    ) -> StoredNight:
        """Store a night that has grown or was corrected; Stale unless it is still at the revision it was `based_on`.

        The preferences that `also` gives are part of the same commit.
        """
        if based_on.place:
            check_was_played(based_on.night, (change.score if isinstance(change, Amendment) else change).night)
        with self.changing() as store, store.database.writing():
            if isinstance(change, Amendment):
                stored = store.nights.amend(based_on, change, label)
            else:
                stored = store.nights.save(based_on, change, label)
            for key, value in also(stored).items() if also else ():
                store.preferences.set(key, value)
            return stored

    def add_paper_night(self, night: Score, season: str | None) -> StoredNight:
        with self.changing() as store:
            stored = store.nights.add(night, season, lambda: _("Night from paper"))
            self._opened[stored.id] = None
            return stored

    def delete_nights(self, night_ids: Sequence[int], deleted: bool = True) -> None:
        with self.changing() as store:
            self._opened = store.nights.revisions(night_ids) | self._opened
            store.nights.set_deleted(night_ids, deleted)

    def player_numbers(self) -> dict[str, int]:
        """From 1, in the order in which they came. Renaming, and merging others, leave a number as it is."""
        return self.store.players.numbers()

    def undo(self, scope: int) -> None:
        self._step(scope, redo=False)

    def redo(self, scope: int) -> None:
        self._step(scope, redo=True)

    def _step(self, scope: int, redo: bool) -> None:
        with self.changing() as store:
            if move := store.steps.next_move(scope, redo):
                from scorekeeper.store.moving import reverse

                reverse(store, *move, redo)
            else:
                (store.steps.redo if redo else store.steps.undo)(scope)

    def steps(self, scope: int) -> tuple[str | None, str | None]:
        """The names of what undo and redo would do. `scope` is a night's id, or ARCHIVE."""
        return self.store.steps.names(scope)

    def question_count(self, notices: bool = False) -> int:
        """How many questions between laptops are open, or else how many notices. See `app.questions`."""
        return sum((key[1] in NOTICES) == notices for key in self.store.questions.open())

    def has_set_aside(self) -> bool:
        """Whether the second copy keeps changes that this database was made to forget."""
        return bool(self.store.second_copy and self.store.second_copy.set_aside())

    def safety_remark(self) -> str:
        """Says so while the second copy cannot be written, or forgetting has stopped the shared folder."""
        if self.sharing_stopped():
            return _(
                "The shared folder is switched off, since something was taken back here that it would bring again."
            )
        return self.store.second_copy.trouble if self.store.second_copy else ""

    def sharing_stopped(self) -> bool:
        return self.preference(SHARING) is False

    def is_sharing(self) -> bool:
        """Whether a shared folder is switched on. See `app.laptops`."""
        return bool(self.preference(SHARING))

    def is_provisional(self) -> bool:
        return bool(self.question_count())

    def remember(self, key: str, value: object) -> None:
        # A convenience only. If the disk is full, the next hand says so.
        with suppress(Refused):
            self.store.preferences.set(key, value)
