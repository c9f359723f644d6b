"""Awards, the lot, disqualification, teams, evenings, byes and tables that never played."""

import json
from dataclasses import replace

import pytest

from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import TournamentFile, encode_tournament, tournament_of
from scorekeeper.files.tournament_report import as_data
from scorekeeper.tournament.draw import draw, field_of, quality
from scorekeeper.tournament.model import OPTIONAL_SETTINGS
from scorekeeper.tournament.standings import standings
from tests.scorekeeper.tournament.test_standings import file, paper

FIRST = [paper(A=30, B=10, C=-10, D=-30), paper(E=30, F=0, G=-5, H=-25)]
# D has gone home.
SECOND = [paper(A=0, E=0, B=5, C=-20, F=5, G=10, H=0)]
EVERYTHING = {
    "awards": [{"what": "Ham", "from": "Kruse", "cents": 500, "place": -1, "among": ["A", "B"], "round": 1}],
    "lot": ["A"],
    "excluded": ["A"],
    "teams": {"A": ["A", "B"]},
    "team_size": 1,
    "clubs": {"A": "A"},
    "seeded": True,
    "evening": True,
}


def counted(*rounds, **settings):
    return standings(tournament_of(file(*rounds, **settings)).tournament)


def winners(award, **settings):
    return "".join(counted(FIRST, SECOND, awards=[{"what": "Ham", **award}], **settings).awards[0])


@pytest.mark.parametrize(
    ("award", "settings", "expected"),
    [
        ({}, {}, "AE"),
        ({"place": 2}, {}, "AE"),
        ({"place": 2}, {"lot": ["E"]}, "A"),
        ({"place": 3}, {}, "B"),
        ({"place": 8}, {}, "D"),
        ({"place": 9}, {}, ""),
        ({"place": -1}, {}, "C"),
        ({"place": -8}, {}, ""),
        ({"place": -1, "round": 1}, {}, "D"),
        ({"place": 2, "round": 2}, {}, "BF"),
        ({"place": 2, "round": 2}, {"lot": ["F", "B"]}, "F"),
        ({"round": 3}, {"planned": 3}, ""),
        ({"among": ["H", "C"]}, {}, "H"),
        ({"among": []}, {}, ""),
        ({"round": 2}, {"excluded": ["G"]}, "BF"),
    ],
)
def test_who_wins_an_award(award, settings, expected):
    assert winners(award, **settings) == expected


def test_sums_are_split_and_a_donors_sum_is_not_the_kasses():
    awards = [{"cents": 1001}, {"cents": 700, "from": "Kruse", "place": 3}]
    cup = counted(FIRST, SECOND, fee=1000, prizes=[50], awards=awards)
    assert {line.name: line.prize for line in cup.ranking if line.prize} == {"A": 2500, "E": 2500, "B": 700}
    assert (cup.from_kasse, cup.left_for_kasse) == ({"A": 2500, "E": 2500}, 3000)


def test_the_excluded_keeps_his_results_and_pays_but_has_no_place():
    cup = counted(FIRST, excluded=["A"], fee=100, prizes=[100], teams={"one": ["A"], "two": ["B"]})
    data = as_data(cup)
    assert (data["totals"]["A"], data["place_points"]["A"], data["place_points"]["B"]) == (30, 4, 3)
    assert "A" not in data["ranks"] | data["prizes"]
    assert (data["prizes"]["E"], data["team_ranks"]) == (800, {"two": 1})
    assert "A" not in field_of(cup).players


def test_a_team_counts_its_best_and_what_a_missed_round_counts_for_each_it_lacks():
    teams = {"big": ["A", "B", "C"], "small": ["D", "E"]}
    assert [(one.name, one.results) for one in counted(FIRST, SECOND, teams=teams).teams] == [
        ("big", (40, 5)),
        ("small", (0, -20)),
    ]
    assert [one.total for one in counted(FIRST, SECOND, teams=teams, team_size=3, missed="zero").teams] == [15, 0]


def test_by_places_a_team_counts_place_points_first():
    tables = [paper(A=1, B=0, C=0, D=-1), paper(E=90, F=80, G=-80, H=-90)]
    cup = counted(tables, ranking="places", teams={"late": ["F"], "early": ["A", "G"], "level": ["E"]})
    assert [(one.name, one.rank, one.total) for one in cup.teams] == [
        ("level", 1, 90),
        ("early", 2, 1),
        ("late", 3, 80),
    ]


def test_a_bye_gets_the_worst_total_where_the_lowest_wins():
    train = {"game": "domino", "rules": {"preset": "mexican_train"}, "table_size": 2, "missed": "zero"}
    cup = counted([paper(A=12, B=40), {"players": ["C"]}], **train)
    assert (cup.totals, cup.ranks) == ({"A": 12, "C": 40, "B": 40}, {"A": 1, "C": 2, "B": 3})
    assert cup.scores[0][1].totals == {"C": 40}


def test_a_table_that_never_played_did_not_sit():
    idle = {"players": list("EFGH"), "entries": [{"type": "end"}]}
    assert counted([FIRST[0], idle], fee=100).prize_money == 400
    line = next(one for one in counted(FIRST, [paper(A=3, B=1, C=-1, D=-3), idle]).ranking if one.name == "E")
    assert (line.results, line.tables, line.place_points) == ((30, -3), (2, None), 4)


@pytest.mark.parametrize(
    ("settings", "missed"),
    [
        ({}, "zero"),
        ({"missed": "worst"}, "worst"),
        ({"rules": {"writing": "minus"}}, "worst"),
        ({"game": "domino", "rules": {"preset": "mexican_train"}}, "worst"),
    ],
)
def test_a_missed_round_at_an_evening(settings, missed):
    assert counted(evening=True, **settings).tournament.settings.missed == missed


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lot": ["A", "A"]}, "twice"),
        ({"teams": {"one": ["A"], "two": ["A"]}}, "in the team “one”"),
        ({"teams": {"one": []}}, "no members"),
        ({"team_size": 0}, "at least 1"),
        ({"awards": [{"from": "Kruse"}]}, "a thing or an amount"),
        ({"awards": [{"what": "Ham", "place": 0}]}, "no place 0"),
        ({"awards": [{"what": "Ham", "round": 3}]}, "round 3"),
        ({"awards": [{"what": "Ham", "among": ["Z"]}]}, "not signed up"),
        ({"excluded": ["Z"]}, "not signed up"),
        ({"clubs": {"Z": "Leer"}}, "not signed up"),
        ({"teams": {"one": ["Z"]}}, "not signed up"),
    ],
)
def test_refused(settings, cause):
    with pytest.raises(Refused, match=cause):
        counted(**settings)


def test_a_file_has_the_optional_settings_only_where_they_are_set():
    def written(**settings):
        return json.loads(encode_tournament(TournamentFile(counted(**settings).tournament)))["tournament"]

    assert written().keys().isdisjoint(OPTIONAL_SETTINGS)
    assert {key: written(**EVERYTHING)[key] for key in OPTIONAL_SETTINGS} == EVERYTHING


def test_renaming_reaches_every_player_and_no_team_or_club():
    settings = counted(**EVERYTHING).tournament.settings.renamed({"A": "Z"})
    assert not any("A" in names for names in settings.names().values())
    assert (settings.teams, settings.clubs, settings.awards[0].among) == ({"A": ("Z", "B")}, {"Z": "A"}, ("Z", "B"))


def test_a_seeded_first_round_is_in_order_and_the_seats_still_go_round():
    field = field_of(counted(players="ABCDEFGHIJKLMNOP", planned=4, seeded=True))
    rounds = draw(field, 3)
    assert ["".join(table) for table in rounds[0]] == ["ABCD", "EFGH", "IJKL", "MNOP"]
    assert quality(field, rounds).repeats == 0
    assert len({seat for tables in rounds for table in tables for seat in enumerate(table)}) == 64
    assert draw(replace(field, ranking=()), 3) == rounds[:1]


def test_teams_sit_apart_also_in_a_seeded_round():
    field = field_of(counted(seeded=True, teams={"one": ["C", "D"]}))
    rounds = draw(field)
    assert [set(table) for table in rounds[0]] == [set("ABCE"), set("DFGH")]
    assert not quality(field, rounds).together
