from scorekeeper.app.careers import prepare_careers
from scorekeeper.records import Player, StoredNight
from scorekeeper.season.money import night_money
from scorekeeper.season.nights import summary
from scorekeeper.season.report import SeasonReport
from scorekeeper.season.settings import Settings
from tests.support import scored

LOWEST = {"game": "domino", "preset": "mexican_train"}


def paper(totals, **options):
    return scored({"type": "manual", "points": totals}, {"type": "end"}, players=list(totals), **options)


def money_of(score, settings):
    return night_money(summary(StoredNight(1, score.night, 1)), settings)


def load_careers(archive):
    _prepared, count = prepare_careers(archive)
    return count(None)


def report_of(*scores, guests=(), left_out=(), **settings):
    nights = [StoredNight(at, score.night, 1, ranked=at not in left_out) for at, score in enumerate(scores)]
    players = [Player(at, name, guest=True) for at, name in enumerate(guests)]
    return SeasonReport(
        "2026", list(map(summary, nights)), players, Settings(**settings), lambda ids: (nights[at] for at in ids)
    )
