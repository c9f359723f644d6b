import datetime

from msgspec import structs

from scorekeeper.app import kasse
from scorekeeper.app.reports import load_settings, save_settings
from scorekeeper.games.correction import replace_entry
from scorekeeper.games.entries import Manual
from scorekeeper.season.bookings import Booking
from scorekeeper.season.money_settings import MoneySettings
from tests.scorekeeper.season.helpers import paper

TOTALS = {"Anna": 30, "Bernd": 10, "Clara": -10, "Dora": -30}
DAY = datetime.date(2020, 3, 1)


def play(archive, totals=TOTALS, date="2020-01-10", season=None, **options):
    return archive.begin_night(paper(totals, date=date, **options), season)


def set_rate(archive, season_id, since=None, **rate):
    old = load_settings(archive, season_id)
    save_settings(archive, season_id, structs.replace(old, money=old.money.changed(MoneySettings(**rate), since)))


def note(archive, season_id, kind, cents, name="", **fields):
    kasse.book(archive, season_id, [Booking(kind=kind, cents=cents, name=name, date=DAY, **fields)])


def correct(archive, night_id, totals):
    stored = archive.night(night_id)
    archive.apply(stored, replace_entry(stored.counted(), 0, Manual(points=totals)).recomputed, lambda: "Correct")
