"""Importing another database: its changes come in as they would through the shared folder."""

from collections.abc import Mapping

from scorekeeper.app import questions
from scorekeeper.app.archive import Archive
from scorekeeper.app.arrivals import Arrival, Fate
from scorekeeper.app.changes_in_words import changed_since, night_name
from scorekeeper.app.questions import Key, Question, Side
from scorekeeper.app.sameness import Held, HeldTournament
from scorekeeper.app.sources import DatabaseReading
from scorekeeper.errors import Damaged
from scorekeeper.history.changes import kind_of, uid_of
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight

# For every question between two versions, or the number of each question's answer.
Answers = Side | Mapping[Key, int] | None


class DatabaseImport:
    """Writes, so it belongs into a transaction. `open` are the questions that it has raised and `given` leaves open."""

    def __init__(self, archive: Archive, reading: DatabaseReading, season: str | None, given: Answers) -> None:
        store = archive.store
        before, asked = store.log.count(), set(questions.open_keys(archive))
        listed = {uid for (uid,) in store.database.rows("SELECT uid FROM nights WHERE NOT deleted")}
        revisions = _revisions(archive)
        received = store.history.receive(reading.changes)
        if received.refused or received.waiting:
            raise Damaged(_("The database is damaged, or it is no database."), file=reading.path)
        self.count = len(received.taken)
        self.open: list[Question] = []
        while key := next((key for key in questions.open_keys(archive) if key not in asked), None):
            asked.add(key)
            question = questions.question_about(archive, key)
            if isinstance(given, Mapping):
                chosen = question.answers[given[key]] if key in given else None
            else:
                chosen = question.answer_for(given) if given else None
            if chosen:
                questions.answer(archive, question, chosen, undoable=False)
            else:
                self.open.append(question)
        self.arrivals: list[Arrival] = []
        self.notes = changed_since(store, before, nights=False)
        now = _revisions(archive)
        for uid in (uid_of(name) for name in store.log.edited_after(before) if kind_of(name) == "night"):
            stored = store.nights.with_uid(uid)
            if stored and not stored.deleted:
                fate: Fate = "new" if uid not in listed else "known" if now[uid] == revisions[uid] else "changed"
                held = Held(stored, None) if isinstance(stored, StoredNight) else HeldTournament(stored, None)
                self.arrivals.append(Arrival(fate, stored.counted(), held))
            elif uid in listed:
                self.notes += _deleted(archive, uid)
        new = [one.held.now.id for one in self.arrivals if one.fate == "new"]
        if season and new:
            with store.history.change(None, lambda: _("Move night to {season}").format(season=season)) as change:
                store.nights.file(change, new, {"season": store.seasons.obtain(change, season)})


def _revisions(archive: Archive) -> dict[str, object]:
    """Of each night, and of each tournament with its tables."""
    sql = """SELECT uid, sum FROM night_ids JOIN (SELECT coalesce(part_of, id) AS whole, sum(revision) AS sum
        FROM nights JOIN revisions ON night_id = id GROUP BY whole) ON whole = id"""
    return dict(archive.store.database.rows(sql))


def _deleted(archive: Archive, uid: str) -> list[str]:
    fields = archive.store.log.shown(f"night:{uid}").fields
    name = night_name(fields, archive.store.players.names_by_uid())
    return [_("Deleted: {what}").format(what=name)] if fields.get("deleted") and not fields.get("same_as") else []
