"""Laptops to try things on, and all that one of them shows."""

import datetime

from msgspec.structs import astuple, replace

from scorekeeper.app import laptops, questions
from scorekeeper.app.importing import import_nights
from scorekeeper.app.reports import load_ledger, load_settings
from scorekeeper.app.sources import open_source
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games import GAMES
from scorekeeper.games.entries import Manual
from scorekeeper.records import StoredNight

DAY = datetime.date(2025, 3, 7)


def take(archive, path, prefer=None, season=None):
    known = [player.name for player in archive.players()]
    return import_nights(archive, [open_source(path).read(Choices(), known)], season, prefer)


def import_both_ways(one, other):
    return take(one, other.path), take(other, one.path)


def level(folder, *archives):
    """Through the shared folder, which asks nothing."""
    folder.mkdir(exist_ok=True)
    for archive in (*archives, *archives[:-1]):
        laptops.exchange(archive, folder, join=True)


def asked(archive):
    return [one for one in questions.open_questions(archive) if not one.is_notice]


def notices(archive):
    return [one for one in questions.open_questions(archive) if one.is_notice]


def choose(archive, question, title):
    questions.answer(archive, question, next(one for one in question.answers if one.title == title))


def nights(archive):
    return archive.store.nights.of_season(None)


def line(archive, night, points, note=""):
    """One more entry, with these points for the first player."""
    stored = archive.same_night(night)
    entry = Manual(points={stored.night.players[0]: points}, note=note)
    return archive.apply(stored, stored.counted().with_entry(entry), lambda: "Line")


def points_of(archive, night):
    return [sum(entry.points.values()) for entry in archive.same_night(night).night.entries]


def season(archive, name=None):
    return archive.store.seasons.named(name).id


def cash(archive, name=None):
    return load_ledger(archive, season(archive, name)).cash


def shown(archive):
    """With uids and names in place of all that counts within one database."""
    store = archive.store
    uids = dict(store.database.rows("SELECT id, uid FROM night_ids"))

    def night(stored):
        filed = stored.uid, archive.season(stored.season_id).name, stored.ranked
        if isinstance(stored, StoredNight):
            return *filed, stored.night, stored.earlier, stored.by_phone, uids.get(stored.rematch_of)
        tables = [(one.uid, one.night, one.earlier) for row in stored.tables for one in row]
        return *filed, stored.tournament, stored.register, tables

    def whole_season(one):
        record, ledger = store.seasons.record(one.id), load_ledger(archive, one.id)
        closing = record.closing and replace(
            record.closing, nights=[replace(own, id=uids[own.id], season_id=0) for own in record.closing.nights]
        )
        return replace(one, id=0), record.bonuses, closing, ledger.cash, ledger.open.kasse, ledger.open.among

    return {
        "nights": [night(one) for one in nights(archive)],
        "deleted": [night(one) for one in archive.deleted_nights()],
        "players": sorted(astuple(one)[1:] for one in archive.players()),
        "seasons": [whole_season(one) for one in archive.seasons()],
        "bookings": [
            (replace(one.booking, night_id=uids.get(one.booking.night_id)), archive.season(one.season_id).name)
            for one in store.kasse.filed()
        ],
        "rules": [archive.rule_sets(game) for game in GAMES.values()],
        "all time": load_settings(archive, None),
        "questions": questions.open_keys(archive),
    }
