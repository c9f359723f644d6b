"""Players keep their identity through renaming: a night's entries use labels, and `seats` ties each to a player."""

from collections import defaultdict
from itertools import combinations

from scorekeeper.errors import Refused
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import _
from scorekeeper.names import name_key
from scorekeeper.records import ARCHIVE, Player
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change, History


class Players:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def all(self) -> list[Player]:
        """Everyone who sat in a night, the most recent first."""
        rows = self._database.rows(
            """SELECT players.id, name, guest, retired FROM players JOIN seats ON player_id = players.id
            GROUP BY players.id ORDER BY max(night_id) DESC, name"""
        )
        return [Player(id_, name, bool(guest), bool(retired)) for id_, name, guest, retired in rows]

    def names(self) -> list[str]:
        """The oldest first."""
        return [name for (name,) in self._database.rows("SELECT name FROM players ORDER BY id")]

    def numbers(self) -> dict[str, int]:
        return {name: id_ for id_, name in self._database.rows("SELECT id, name FROM players")}

    def doubles(self) -> list[tuple[str, str]]:
        """Each name that is another spelling of a player with more nights, with that player."""
        sql = "SELECT name FROM players JOIN seats ON player_id = id GROUP BY id ORDER BY count(*) DESC, id"
        alike = defaultdict(list)
        for (name,) in self._database.rows(sql):
            alike[name_key(name)].append(name)
        pairs = [(name, kept) for names in alike.values() for kept, name in combinations(names, 2)]
        return [pair for pair in pairs if not self._sat_together(*pair)]

    def _sat_together(self, name: str, other: str) -> bool:
        sql = "SELECT 1 FROM seats a JOIN seats b USING (night_id) WHERE a.player_id = ? AND b.player_id = ? LIMIT 1"
        return bool(self._database.rows(sql, [self.id_of(name), self.id_of(other)]))

    def id_of(self, name: str) -> int | None:
        return next((id_ for (id_,) in self._database.rows("SELECT id FROM players WHERE name = ?", [name])), None)

    def obtain(self, change: Change, name: str) -> int:
        return self.id_of(name) or change.create("players", {"name": name})

    def rename(self, old: str, new: str, scope: int = ARCHIVE) -> None:
        check_name(new)
        with self._history.change(scope, lambda: _("Rename {old} to {new}").format(old=old, new=new)) as change:
            for name in [player.name for player in self.all() if player.name != old]:
                if name == new or (
                    name_key(name) == name_key(new) != name_key(old) and not self._sat_together(old, name)
                ):
                    text = _("“{name}” exists already. If it is one person, merge the two on the season page.")
                    raise Refused(text.format(name=name))
            if new != old and (unseated := self.id_of(new)):
                self._hand_over_bookings(change, unseated, self.id_of(old))
                change.delete("players", {"id": unseated})
            change.update("players", {"id": self.id_of(old)}, {"name": new})

    def mark(self, name: str, *, guest: bool, retired: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Change {name}").format(name=name)) as change:
            change.update("players", {"id": self.id_of(name)}, {"guest": int(guest), "retired": int(retired)})

    def merge(self, name: str, into: str) -> None:
        with self._history.change(
            ARCHIVE, lambda: _("Merge {name} into {other}").format(name=name, other=into)
        ) as change:
            gone, kept = self.id_of(name), self.id_of(into)
            if kept is None or self._sat_together(name, into):
                text = _("{name} and {other} sat in the same night, so they cannot be one person.")
                raise Refused(text.format(name=name, other=into))
            for night_id, label in self._database.rows("SELECT night_id, label FROM seats WHERE player_id = ?", [gone]):
                change.update("seats", {"night_id": night_id, "label": label}, {"player_id": kept})
            self._hand_over_bookings(change, gone, kept)
            sql = "SELECT season_id, label FROM season_seats WHERE player_id = ?"
            for season_id, label in self._database.rows(sql, [gone]):
                change.update("season_seats", {"season_id": season_id, "label": label}, {"player_id": kept})
            change.delete("players", {"id": gone})

    def _hand_over_bookings(self, change: Change, gone: int | None, kept: int | None) -> None:
        for column in ("player_id", "other_id"):
            for (booking,) in self._database.rows(f"SELECT id FROM bookings WHERE {column} = ?", [gone]):
                change.update("bookings", {"id": booking}, {column: kept})
