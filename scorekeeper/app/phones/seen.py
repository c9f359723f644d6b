"""What a phone had on show: which people, in which round, after which rows. Its taps are read against that."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.draft_stack import added_since, count_kinds
from scorekeeper.app.phones.served import Served, Sitting
from scorekeeper.errors import Refused
from scorekeeper.games.night import score
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import _
from scorekeeper.records import Place, StoredNight, StoredTable


class Seen(Struct, frozen=True):
    """`people` are all on the sheet, each with his number among the club's players, which outlives a new spelling.

    The first `founders` of them began the table, and `comings` are the rows in which someone came or left.
    """

    uid: str
    revision: int
    round: int
    people: dict[str, int]
    founders: int
    comings: tuple[Join | Leave, ...]
    kinds: dict[str, int]

    @classmethod
    def of(cls, served: Served, stored: StoredNight) -> "Seen":
        night = stored.night
        comings = tuple(entry for entry in night.entries if isinstance(entry, Join | Leave))
        people = {name: served.numbers.get(name, 0) for name in (*night.players, *(one.player for one in comings))}
        at = stored.place.round if stored.place else 0
        return cls(stored.uid, stored.revision, at, people, len(night.players), comings, count_kinds(night.entries))

    @property
    def rows(self) -> int:
        return sum(self.kinds.values())

    def is_still(self, stored: StoredNight) -> bool:
        return (self.uid, self.revision) == (stored.uid, stored.revision)

    def _names_at(self, served: Served, table: Sitting) -> tuple[str, ...]:
        spelled = {served.numbers.get(name): name for name in table.score.totals}
        return tuple(name if name in table.score.totals else spelled.get(id_, "") for name, id_ in self.people.items())

    def home(self, served: Served) -> Sitting | None:
        """The table that these people have in that round, as it is now. The desk may have given it another number."""
        if not served.desk:
            return served.sitting(1)
        return next((table for table in served.sittings(self.round) if all(self._names_at(served, table))), None)

    def reseated(self, served: Served, number: int) -> Sitting | None:
        """Table `number`, if some of these people have left it in that round, but at least half are still there."""
        table = served.playing(number)
        if not (served.desk and table and self.round == served.desk.round) or self.home(served):
            return None
        return table if 2 * sum(map(bool, self._names_at(served, table))) >= len(self.people) else None

    def night(self, served: Served, number: int) -> StoredNight:
        """As it was on show. Corrected rows are taken as they are now; of a table that is gone, its people remain."""
        if (home := self.home(served) or self.reseated(served, number)) is None:
            assert served.desk
            blank = replace(served.desk.tournament.table(tuple(self.people)[: self.founders]), entries=self.comings)
            season, place = served.desk.stored.season_id, Place(served.id, self.round, number)
            return StoredTable(0, blank, season, revision=self.revision, uid=self.uid, place=place)
        night, players = home.stored.night, home.stored.night.players
        if served.desk:
            names = [now or then for now, then in zip(self._names_at(served, home), self.people, strict=True)]
            gone = [name for name in names if name not in home.score.totals]
            come = [name for name in home.score.totals if name not in names]
            night, players = night.renamed(dict(zip(come, gone, strict=False))), tuple(names[: self.founders])
        added = added_since(self.kinds, night.entries)
        shown = tuple(entry for index, entry in enumerate(night.entries) if index not in added)
        try:
            night = score(replace(night, players=players, entries=shown)).night
        except Refused:
            night = replace(night, entries=night.entries[: self.rows])
        return replace(home.stored, night=night, revision=self.revision, uid=self.uid)

    def parted(self, served: Served, number: int) -> str:
        """Why the code of table `number` no longer leads to these people in that round; empty if it does."""
        if not served.desk:
            return ""
        if self.round < served.desk.round:
            return _("Round {round} has begun.").format(round=served.desk.round)
        if self.round > served.desk.round:
            return _("The desk has taken back round {round}.").format(round=self.round)
        if (home := self.home(served)) is None or home.stored.place is None:
            return _("The desk has changed who sits at table {table}.").format(table=number)
        if (new := home.stored.place.table) != number:
            return _("Table {old} is now table {new}.").format(old=number, new=new) + " " + _("Scan its code.")
        return ""
