from datetime import date

import pytest

from scorekeeper.app import seasons
from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.demo import generate_season
from scorekeeper.demo.tournament import fill_tournament
from scorekeeper.games.doppelkopf.tally import tallies
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.player.account import account, account_sums
from scorekeeper.season.player.company import Company
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.overview import main_facts, place_bars, seasons_table
from scorekeeper.season.player.profile import Profile, nights_table
from scorekeeper.season.player.records import records, role_tables
from scorekeeper.season.settings import Settings
from tests.scorekeeper.season.helpers import LOWEST, load_careers, paper, report_of
from tests.support import hand, scored


def values(facts):
    return {one.label: one.value for one in facts}


def profile_of(name, *scores, **options):
    report = report_of(*scores, **options)
    return Profile(name, report, report.nights[0].key)


def test_hands_with_and_against_and_records_by_hand():
    first = scored(hand("Bernd", "Clara", value=3), hand("Anna", "Bernd", value=2), hand("Anna", value=4, solo="damen"))
    second = scored(hand("Anna", "Bernd", value=1), hand("Anna", "Dora", value=-5))
    profile = profile_of("Anna", first, second, paper({"Anna": -7, "Bernd": 7}))
    company, found = Company(profile), {one.label: one for one in records(profile)}
    assert company.partners.table.rows == (("Bernd", 2, 2, 1, 3, 1.5), ("Dora", 2, 0, 0, -8, -4))
    assert company.opponents.table.rows[0] == ("Bernd", 3, 1, 2, 3, 1 / 3, 4)
    assert [found[one].value for one in ("Best night", "Worst night", "Best hand", "Worst hand")] == [
        "11",
        "−7",
        "12",
        "−5",
    ]
    streak = found["Hands won in a row"]
    assert (streak.value, [night.id for night in streak.behind.nights]) == ("3", [0, 1])


def test_where_the_lowest_total_wins_few_points_are_good():
    nights = [paper({"Anna": 5 + at % 3, "Bernd": 60 - at}, **LOWEST) for at in range(6)]
    anna, bernd = (profile_of(name, *nights) for name in ("Anna", "Bernd"))
    assert (values(records(anna))["Best night"], values(records(anna))["Nights won in a row"]) == ("5", "6")
    assert [(one.name, one.verdict) for one in Luck(anna).rivals] == [("Anna", "self"), ("Bernd", "better")]
    assert Luck(bernd).sentences == ["Bernd does worse than Anna, by more than chance explains."]
    assert values(Company(bernd).facts) == {"Toughest opponent": "Anna"}


def test_it_says_plainly_when_it_cannot_tell():
    nights = [paper({"Anna": points, "Bernd": -points}) for points in (30, -20, 12, -5, 9)]
    luck = Luck(profile_of("Anna", *nights))
    assert (luck.label, luck.headline) == ("Mean per night", "It could all be luck")
    assert luck.sentences == ["Anna cannot be told apart from Bernd: chance alone makes such gaps."]
    assert Luck(profile_of("Anna", *nights, left_out=(0, 1))).headline == "Too early to say"


@pytest.fixture
def club(archive, store):
    store.nights.add_all([list(generate_season(12))], "Winter")
    fill_tournament(archive, date(2025, 6, 1))
    archive.begin_night(paper({"Anna": 9, "Bernd": -9}, date="2019-01-01"), "Old")
    return archive


def test_every_figure_agrees_with_the_tables_and_with_its_nights(club):
    save_settings(club, None, Settings(method="hand"))
    careers = load_careers(club)
    assert any(night.is_tournament for night in careers.reports[None].nights)
    for ranking in careers.reports[None].rankings:
        for standing in ranking.standings:
            name, profile = standing.name, careers.profile(standing.name, None, ranking.key)
            assert (profile.points, len(profile.nights), len(profile.won)) == (
                standing.total,
                standing.nights,
                standing.wins,
            )
            luck = Luck(profile, by_hand=True)
            assert luck.own.value == pytest.approx(standing.value if standing.played else standing.mean)
            assert sum(len(one.outcomes) for one in profile.details.values()) == standing.played
            assert sum(len(one.nights) for one in place_bars(profile, most=3)) == sum(
                n.finished for n in profile.nights
            )
            second = next(row[4] for row in ranking.statistics.tables[0].rows if row[0] == name)
            assert len(place_bars(profile)[1].nights) == second
            company = Company(profile)
            for linked in (*role_tables(profile), company.partners):
                for row, behind in zip(linked.table.rows, linked.behind, strict=True):
                    columns = list(zip(*nights_table(name, behind, careers.names).rows, strict=True))
                    assert list(map(sum, columns[-3:])) == [row[1], row[2], row[4]]
            for fact in (*main_facts(profile), *records(profile), *company.facts):
                assert nights_table(name, fact.behind, careers.names).rows or fact.value == "0"


def test_doppelkopf_agrees_with_the_statistics_tab(club):
    careers = load_careers(club)
    scores = careers.reports[None].ranking("doppelkopf").scores()
    for name, tally in tallies(rows for score in scores for rows in score.sittings).items():
        profile = careers.profile(name, None, "doppelkopf")
        sides = {"As Re": tally.re, "As Kontra": tally.kontra, "As soloist": tally.alone}
        for rows, expected in ((role_tables(profile)[0], sides), (Company(profile).partners, tally.partners)):
            found = {row[0]: (row[1], row[2], row[4]) for row in rows.table.rows}
            assert found == {key: (one.hands, one.won, one.points) for key, one in expected.items() if one.hands}
        assert int(values(records(profile)).get("Hands won in a row", 1)) == max(tally.most_wins, 1)


def test_each_season_has_its_own_place_and_account(archive):
    for season, points in (("2024", 10), ("2025", -4)):
        night = archive.begin_night(paper({"Anna": points, "Bernd": -points}, date=f"{season}-03-01"), season)
        save_settings(archive, night.season_id, Settings(money=MoneySettings(mode="minus", cents=10, dues=100)))
    seasons.close_season(archive, 1, date(2024, 12, 31))
    archive.rename_player("Anna", "Änne")
    careers = load_careers(archive)
    rows = seasons_table(careers.seasons("Änne", "doppelkopf")).table.rows
    assert [row[:3] for row in rows] == [("2025", 2, -4), ("2024 · Champion", 1, 10)]
    ledger = careers.reports[2].ledger
    assert ledger.lines == load_report(archive, 2).ledger.lines
    assert account(ledger, "Änne")[0].rows[0][-1] == account_sums(ledger, "Änne").rows[-1][1] == -2.4
