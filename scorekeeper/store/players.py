"""Players keep their id through renaming and merging. Without a seat, booking or membership, one has no name."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from itertools import combinations, count

from scorekeeper.errors import Refused
from scorekeeper.games.entries import check_name
from scorekeeper.history.fields import player_id
from scorekeeper.i18n import _
from scorekeeper.names import name_key, respellings
from scorekeeper.records import ARCHIVE, Player
from scorekeeper.store.database import Database
from scorekeeper.store.history import History
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.reading import sat_together


def no_longer_there() -> Refused:
    return Refused(_("This is no longer there. It may have been changed in another window."))


class Players:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def all(self) -> list[Player]:
        """Everyone who sat in a night or was made a member, the most recent first."""
        rows = self._database.rows(
            """SELECT players.id, players.name, players.guest, players.retired, retired_on, member_since, member_until
            FROM players JOIN (
                SELECT root, max((SELECT max(night_id) FROM seats WHERE player_id = id)) AS latest
                FROM players GROUP BY root) AS seated ON seated.root = id
            WHERE latest OR member_since NOT NULL ORDER BY latest DESC, name"""
        )
        return [
            Player(id_, name, bool(guest), bool(retired), *(day and datetime.date.fromisoformat(day) for day in days))
            for id_, name, guest, retired, *days in rows
        ]

    def names(self) -> list[str]:
        """The oldest first."""
        return list(self.numbers())

    def numbers(self) -> dict[str, int]:
        return dict(self._database.rows("SELECT name, id FROM players WHERE used ORDER BY id"))

    def uids(self) -> dict[str, str]:
        return dict(self._database.rows("SELECT name, uid FROM players WHERE used ORDER BY id"))

    def names_by_uid(self) -> dict[str, str]:
        """Also of those who were merged or sit nowhere."""
        return dict(self._database.rows("SELECT uid, name FROM players"))

    def doubles(self) -> list[tuple[str, str]]:
        """Each name that is another spelling of a player with more nights, with that player."""
        sql = "SELECT name FROM players JOIN seats ON player_id = id GROUP BY root ORDER BY count(*) DESC, root"
        alike = defaultdict(list)
        for (name,) in self._database.rows(sql):
            alike[name_key(name)].append(name)
        pairs = [(name, kept) for names in alike.values() for kept, name in combinations(names, 2)]
        return [pair for pair in pairs if not self.sat_together(*pair)]

    def sat_together(self, name: str, other: str) -> bool:
        sql = "SELECT id FROM players WHERE root = ?"
        some, others = ([one for (one,) in self._database.rows(sql, [self.id_of(each)])] for each in (name, other))
        return sat_together(self._database, some, others)

    def id_of(self, name: str) -> int | None:
        return self.numbers().get(name)

    def known(self, change: NewChange) -> dict[str, str]:
        """Each one's id by his name, with those whom this change has added."""
        change.players = change.players or self.uids()
        return change.players

    def obtain(self, change: NewChange, name: str) -> str:
        """A new player's id follows from his name, so two laptops that add him have added one."""
        known = self.known(change)
        if name in known:
            return known[name]
        for uid in (player_id(name, number) for number in count()):
            old = change.fields(record := f"player:{uid}")
            if uid not in known.values() and not old.get("into") and name_key(old.get("name", name)) == name_key(name):
                (change.set if old else change.write)(record, {"name": name})
                known[name] = uid
                break
        return known[name]

    def in_night(self, change: NewChange, night_id: int | None, names: Collection[str]) -> dict[str, str]:
        """Each name's id in this night or tournament. A newcomer is the known player whose name it is."""
        sql, seated = "SELECT name, players.uid FROM players JOIN seats ON player_id = players.id", dict[str, str]()
        # Someone who has joined one of its tables need not be on a tournament's own list.
        for where in ("night_id = ?", "night_id IN (SELECT id FROM nights WHERE part_of = ?)") if night_id else ():
            seated = dict(self._database.rows(f"{sql} WHERE {where}", [night_id])) | seated
            if all(name in seated for name in names):
                return seated
        spelled = respellings(names, seated | self.known(change))
        return seated | {name: seated.get(player) or self.obtain(change, player) for name, player in spelled.items()}

    def _record(self, name: str) -> str:
        if uid := self.uids().get(name):
            return f"player:{uid}"
        raise no_longer_there()

    def rename(self, old: str, new: str, scope: int = ARCHIVE) -> None:
        check_name(new)
        with self._history.change(scope, lambda: _("Rename {old} to {new}").format(old=old, new=new)) as change:
            record = self._record(old)
            for name in [player.name for player in self.all() if player.name != old]:
                if name == new or (
                    name_key(name) == name_key(new) != name_key(old) and not self.sat_together(old, name)
                ):
                    text = _("“{name}” exists already. If it is one person, merge the two on the season page.")
                    raise Refused(text.format(name=name))
            if new != old and new in self.uids():
                # He sits nowhere, but has bookings.
                change.set(self._record(new), {"into": self.uids()[old]})
            change.set(record, {"name": new})

    def mark(self, name: str, *, guest: bool, retired: bool) -> None:
        with self._history.change(ARCHIVE, lambda: _("Change {name}").format(name=name)) as change:
            record = self._record(name)
            day = change.fields(record).get("retired") or datetime.date.today().isoformat()
            change.set(record, {"guest": guest or None, "retired": day if retired else None})

    def set_membership(self, name: str, since: datetime.date | None, until: datetime.date | None) -> None:
        """None leaves a day to his first night, or to when he no longer plays. A guest stops being one."""
        if since and until and until < since:
            raise Refused(_("A membership cannot end before it begins."))
        days = {"member_since": since and since.isoformat(), "member_until": until and until.isoformat()}
        with self._history.change(ARCHIVE, lambda: _("Membership of {name}").format(name=name)) as change:
            change.set(self._record(name), days | {"guest": None})

    def merge(self, name: str, into: str) -> None:
        with self._history.change(
            ARCHIVE, lambda: _("Merge {name} into {other}").format(name=name, other=into)
        ) as change:
            if into not in self.uids() or self.sat_together(name, into):
                text = _("{name} and {other} sat in the same night, so they cannot be one person.")
                raise Refused(text.format(name=name, other=into))
            change.set(self._record(name), {"into": self.uids()[into]})
