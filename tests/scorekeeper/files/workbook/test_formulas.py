"""LibreOffice finds the values that are stored with the formulas, and after an edit those of the corrected night."""

import datetime
from functools import partial
from random import Random

import openpyxl
import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import book, everyone_has_paid
from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.app.seasons import close_season, give_points
from scorekeeper.demo import generate_season
from scorekeeper.files.workbook import write_season, write_single_night
from scorekeeper.files.workbook.night import Costs
from scorekeeper.games.entries import End, Manual
from scorekeeper.i18n import set_language
from scorekeeper.season.bookings import Booking
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import SHORT, begun, hand_in, next_round, play
from tests.scorekeeper.app.desk.hall import book as book_at_table
from tests.scorekeeper.files.workbook.calc import figures, recalculated, stored_values
from tests.scorekeeper.season.helpers import LOWEST, money_of, paper
from tests.support import FIVE, hand, sample, scored

DAY = datetime.date(2026, 1, 20)
# Each would be a pattern, a comparison or a number to SUMIF.
ODD = ["A*", "Anna", ">0", "007", 'O"Neil', "=1+1"]


def season(archive, path):
    write_season(load_report(archive, 1), path)


def club(seed, archive, path):
    """Few different points, so that there are ties of every kind."""
    random = Random(seed)
    for day in range(1, 7):
        totals = {name: random.randint(-2, 3) for name in ODD[:2] + random.sample(ODD[2:], random.randint(1, 3))}
        archive.begin_night(paper(totals, date=f"2026-0{day}-09", **(LOWEST if seed % 3 == 0 else {})))
    archive.begin_night(scored(players=ODD[:4], date="2026-07-01", **(LOWEST if seed % 3 == 0 else {})))
    archive.store.nights.set_ranked([2], False)
    give_points(archive, 1, load_report(archive, 1).rankings[0].key, ODD[1], 2, DAY, "*")
    settings = Settings(
        method=("total", "mean", "places", "places")[seed % 4],
        place_points=random.choice([(3, 1), (1, 4, 2, 3, 5)]),
        missed=("never", "worst", "worst", "points", "worst")[seed % 5],
        missed_points=-1,
        tie_breaks=tuple(random.sample(["wins", "best", "nights"], random.randint(0, 3))),
        money=MoneySettings(mode=("minus", "gap", "settle")[seed // 2 % 3], cap=random.choice([None, 12]), dues=150),
        **random.choice([{}, {"best": 2}, {"drop": 1}]),
    )
    save_settings(archive, 1, settings)
    everyone_has_paid(archive, 1, 1)
    bookings = [("opening", 5000, "", ""), ("fine", 50, "A*", "Late"), ("income", 700, "", "")]
    bookings += [("spending", 100, "", "K*"), ("spending", 999, "", "Kegeln"), ("waived", 30, ">0", "")]
    book(archive, 1, [Booking(kind=a, cents=b, name=c, note=d, date=DAY) for a, b, c, d in bookings])
    season(archive, path)


def one_sided(settings, archive, path):
    """Two tables on one day, a missed round, and a name that was entered by mistake."""
    desk = begun(archive, 5, rules=SHORT | {"writing": "minus"}, rounds=2)
    leaver, *others = desk.table(1, 1).night.players
    book_at_table(desk, 1, Manual(points={leaver: -1, others[0]: -4}), End())
    desk.people.withdraw([leaver])
    book_at_table(next_round(desk), 1, Manual(points={others[1]: -9}), End())
    name = archive.season(1).name
    for totals in ({"Anna": -1, "Bernd": -2}, {"Clara": 0, "Dora": -7}, {"Anna": -3, "Clara": -4}):
        archive.begin_night(paper(totals, date="2020-01-09"), name)
    entries = {"type": "leave", "player": "Emil"}, hand("Anna", "Bernd"), hand("Clara", "Dora"), hand("Anna", "Dora")
    archive.begin_night(scored(*entries, {"type": "end"}, players=FIVE, writing="minus"), name)
    save_settings(archive, 1, Settings(money=MoneySettings(mode="gap", dues=100), tie_breaks=("best",), **settings))
    season(archive, path)


def every_game(language, archive, path):
    archive.store.nights.add_all([list(generate_season(8))], "Winter")
    save_settings(archive, 1, Settings(method="hand", money=MoneySettings(mode="settle", game_cents={"domino": 3})))
    set_language(language)
    season(archive, path)


def changed_after_closing(archive, path):
    for points in (3, -8):
        stored = archive.begin_night(paper({"Anna": points, "Bernd": -points}, date="2026-01-09"))
    close_season(archive, 1, DAY)
    archive.store.nights.set_deleted([stored.id], True)
    season(archive, path)


def tournament(archive, path, *, game="doppelkopf", in_season=False, **settings):
    desk = begun(archive, 9, game, fee=500, prizes=(50, 30, 15), **settings)
    if game == "bambuti":
        for card in desk.results.cards(1):
            if not card.score.finished:
                desk.results.enter(1, card.table, [20, 10 + 10 * (card.table % 2)])
    else:
        hand_in(desk)
    desk.people.withdraw(["Player 09"])
    next_round(desk)
    if game == "doppelkopf":
        play(desk, 1, hands=2)
    if in_season:
        season(archive, path)
    else:
        write_single_night(archive.latest_nights(1)[0].counted(), path)


def with_teams_and_prizes(archive, path, **settings):
    """A tie that the lot decides, someone disqualified, and a table that never played."""
    desk = begun(archive, 12, rounds=2, fee=500, prizes=(50, 30), tie_breaks=(), **settings)
    for table in (1, 2, 3):
        desk.results.enter(1, table, [9, 2, -4, -7])
    for at, name in enumerate(desk.tournament.players):
        desk.people.set_groups(name, ODD[at % 3], ODD[-1])
    next_round(desk).results.end(2, 1)
    for table in (2, 3):
        desk.results.enter(2, table, [1, 1, -1, -1])
    desk.people.exclude("Player 01")
    desk.prizes.set_awards([Award(what="=Ham", cents=1001, place=2), Award(cents=300, round=2, donor="Kruse")])
    desk.prizes.draw_lot(desk.tournament.players[:5:-1])
    write_single_night(desk.standings, path)


def byes_where_the_lowest_wins(archive, path):
    desk = begun(archive, 5, "domino", {"preset": "mexican_train"}, table_size=2)
    for table in (1, 2):
        desk.results.enter(1, table, [12, 20 * table])
    write_single_night(desk.standings, path)


def night(name, _archive, path):
    score = sample(name)
    write_single_night(score, path, Costs(money_of(score, MoneySettings(mode="gap", cap=500))))


def two_nights(first, archive, path):
    archive.begin_night(paper({"Anna": first, "Bernd": -4, "Clara": 2}, date="2026-01-09"))
    archive.begin_night(paper({"Anna": 1, "Bernd": 3, "Dora": -4}, date="2026-01-16"))
    save_settings(archive, 1, Settings(missed="worst", money=MoneySettings(mode="minus", cents=10)))
    book(archive, 1, [Booking(kind="payment", cents=abs(first) * 10, name="Bernd", date=DAY)])
    season(archive, path)


CASES = {
    **{f"club {seed}": partial(club, seed) for seed in range(12)},
    **{f"every game {language}": partial(every_game, language) for language in ("en", "de")},
    "one-sided": partial(one_sided, {}),
    "one-sided with a drop": partial(one_sided, {"drop": 1}),
    "one-sided by its mean": partial(one_sided, {"missed": "mean"}),
    "one-sided by places": partial(one_sided, {"method": "places", "missed": "worst"}),
    "one-sided by mean places": partial(one_sided, {"method": "places", "missed": "mean"}),
    "changed after closing": changed_after_closing,
    "tournament": tournament,
    "tournament by places": partial(tournament, ranking="places", tie_breaks=("table_wins", "last_round")),
    "tournament with byes": partial(tournament, game="bambuti"),
    "teams and prizes": with_teams_and_prizes,
    "teams by places": partial(with_teams_and_prizes, ranking="places"),
    "byes where the lowest wins": byes_where_the_lowest_wins,
    "tournament in a season": partial(tournament, in_season=True),
    "night": partial(night, "topf-five"),
    "before": partial(two_nights, 6),
    "corrected": partial(two_nights, -30),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formulas")
    for name, write in CASES.items():
        set_language("en")
        with Archive(folder / f"{name}.db") as archive:
            write(archive, folder / f"{name}.xlsx")
    edited = openpyxl.load_workbook(folder / "before.xlsx")
    edited["Entries"]["F2"] = -30
    edited["Cash book"]["E4"] = 3
    edited.save(folder / "edited.xlsx")
    edited = openpyxl.load_workbook(folder / "tournament.xlsx")
    edited["Entries"]["E2"].value += 1000
    edited.save(folder / "edited tournament.xlsx")
    return folder, recalculated(folder)


@pytest.mark.parametrize("name", CASES)
def test_the_stored_values_are_what_the_formulas_give(books, name):
    folder, anew = books
    assert any(cell.data_type == "f" for cell in openpyxl.load_workbook(folder / f"{name}.xlsx").active["A"])
    assert figures(anew[name]) == figures(stored_values(folder / f"{name}.xlsx"))


def test_standings_and_kasse_follow_an_edit(books):
    folder, anew = books
    edited, corrected = anew["edited"], stored_values(folder / "corrected.xlsx")
    for tab in ("Standings", "Kasse", "Cash book", "Money by night"):
        # The rows keep their order.
        assert set(edited[tab].values) == set(corrected[tab].values) != set(anew["before"][tab].values)
    assert (3, "Anna", -29) in [row[:3] for row in edited["Standings"].values]


def test_a_tournaments_places_and_prizes_follow_an_edit(books):
    before, edited = books[1]["tournament"], books[1]["edited tournament"]
    name = before["Tables"]["D2"].value
    old, new = (next(row for row in one.active.values if row[1] == name) for one in (before, edited))
    assert old[0] > 1
    assert (new[0], new[4], new[-1]) == (1, old[4] + 1000, 22.5)


def test_a_closed_table_keeps_a_night_that_is_gone(books):
    rows = list(books[1]["changed after closing"].active.values)
    assert (1, "Bernd", 5) in [row[:3] for row in rows]
    assert any("changed after the season was closed" in str(row[0]) for row in rows)
