"""Importing another database: its changes come in as they would through the shared folder."""

from collections.abc import Mapping

from msgspec import Struct

from scorekeeper.app import questions
from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import changed_since, differences, fields_before
from scorekeeper.app.import_outcomes import Arrival, Fate
from scorekeeper.app.questions import Answer, Key, Question, Side
from scorekeeper.app.sameness import ImportTarget, TournamentTarget
from scorekeeper.app.sources import DatabaseReading
from scorekeeper.errors import Damaged
from scorekeeper.history.changes import kind_of, uid_of
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight

# For every question between two versions, or the number of each question's answer.
Answers = Side | Mapping[Key, int] | None


class DatabaseImport(Struct, frozen=True):
    """`open` are the questions that it has raised and that were not answered."""

    arrivals: list[Arrival]
    notes: list[str]
    open: list[Question]


def import_database(archive: Archive, reading: DatabaseReading, season: str | None, given: Answers) -> DatabaseImport:
    """Call it inside a transaction, which decides whether this is kept."""
    store = archive.store
    before, asked, listed = store.log.count(), set(questions.open_keys(archive)), store.nights.listed_uids()
    received = store.history.receive(reading.changes)
    if received.refused or received.waiting:
        raise Damaged(_("The database is damaged, or it is no database."), file=reading.path)
    left = _answer_questions(archive, reading, given, asked)
    arrivals, notes = [], changed_since(store, before, nights=False)
    for record in (name for name in store.log.edited_after(before) if kind_of(name) == "night"):
        stored, was_listed = store.nights.with_uid(uid_of(record)), uid_of(record) in listed
        changed = differences(store, [record], lambda name: fields_before(store, name, before)) if was_listed else []
        if stored and not stored.deleted:
            fate: Fate = "changed" if changed else "known" if was_listed else "new"
            target = ImportTarget(stored, None) if isinstance(stored, StoredNight) else TournamentTarget(stored, None)
            arrivals.append(
                Arrival(fate, target.tally if isinstance(target, ImportTarget) else target.standings, target)
            )
        else:
            notes += changed
    new = [one.target.now.id for one in arrivals if one.fate == "new"]
    if season and new:
        with store.history.change(None, lambda: _("Move night to {season}").format(season=season)) as change:
            store.nights.file(change, new, {"season": store.seasons.obtain(change, season)})
    return DatabaseImport(arrivals, notes, left)


def _answer_questions(archive: Archive, reading: DatabaseReading, given: Answers, asked: set[Key]) -> list[Question]:
    """A preferred side also answers those that were `asked` before, if the other database has a part in them."""
    order = {change.id: at for at, change in enumerate(reading.changes)}
    seen, left = set[Key]() if isinstance(given, str) else asked.copy(), []
    while key := next((key for key in questions.open_keys(archive) if key not in seen), None):
        seen.add(key)
        question = questions.question_about(archive, key)
        if chosen := _chosen(question, given, order, was_open=key in asked):
            questions.answer(archive, question, chosen, scope=None)
        elif key not in asked:
            left.append(question)
    return left


def _chosen(question: Question, given: Answers, order: Mapping[str, int], was_open: bool) -> Answer | None:
    """The other database's version is the one that came to it first."""
    if not isinstance(given, str):
        return question.answers[given[question.key]] if given and question.key in given else None
    theirs = sorted((one for one in question.answers if one.change in order), key=lambda one: order[one.change])
    if was_open and not theirs:
        return None
    return theirs[0] if was_open and given == "file" else question.answer_for(given)
