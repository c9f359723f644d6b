import json

import pytest

from scorekeeper.files.night_file import parse_file
from scorekeeper.files.tournament_file import TournamentFile, encode_tournament, tournament_of
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tables import table_texts
from scorekeeper.tournament.standings import standings
from tests.support import run


def paper(**totals):
    return {"players": list(totals), "entries": [{"type": "manual", "points": totals}, {"type": "end"}]}


def file(*rounds, game="doppelkopf", rules=None, players="ABCDEFGH", planned=2, **settings):
    return {
        "format": 2,
        "game": game,
        "rules": rules or {},
        "players": list(players),
        "tournament": {"rounds": planned, **settings},
        "rounds": [{"tables": tables} for tables in rounds],
    }


@pytest.fixture
def score(tmp_path):
    def score(data, *flags):
        (tmp_path / "cup.json").write_text(json.dumps(data))
        return run("score", tmp_path / "cup.json", *flags)

    return score


@pytest.fixture
def scored(score):
    return lambda data: json.loads(score(data, "--json").stdout)


TWO_ROUNDS = [paper(A=10, B=4, C=-6, D=-8)], [paper(A=-6, B=0, C=10, E=-4)]


@pytest.mark.parametrize(("missed", "d", "e"), [("worst", -14, -12), ("zero", -8, -4)])
def test_a_missed_round(scored, missed, d, e):
    assert scored(file(*TWO_ROUNDS, missed=missed))["totals"] == {"A": 4, "B": 4, "C": 4, "D": d, "E": e}


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [
        ([], [1, 1, 1]),
        (["best_round"], [1, 3, 1]),
        (["last_round"], [3, 2, 1]),
        (["table_wins", "last_round"], [2, 3, 1]),
    ],
)
def test_tie_breaks(scored, tie_breaks, ranks):
    assert [scored(file(*TWO_ROUNDS, tie_breaks=tie_breaks))["ranks"][name] for name in "ABC"] == ranks


def test_a_shared_place_splits_its_prizes_and_rounds_down(scored):
    prizes = scored(file(*TWO_ROUNDS, fee=333, prizes=[50, 25, 10]))["prizes"]
    assert prizes == {"A": 624, "C": 624, "B": 166, "D": 0, "E": 0}


def test_a_bye_wins_and_is_not_the_worst_total(scored):
    data = scored(file([paper(A=7, B=7), {"players": ["C"]}], [paper(A=3, D=9)], game="bambuti"))
    assert data["totals"] == {"A": 10, "B": 10, "C": 3, "D": 16}
    assert (data["place_points"], data["finished"]) == (dict.fromkeys("ABCD", 1), True)


def test_only_a_finished_table_gives_place_points_and_the_lowest_may_win(scored):
    running = {"players": ["A", "B"], "entries": [{"type": "manual", "points": {"A": 1, "B": 90}}]}
    data = scored(file([running, paper(C=50, D=40, E=40)], game="domino", rules={"preset": "mexican_train"}))
    assert data["place_points"] == {"A": 0, "B": 0, "C": 2, "D": 4, "E": 4}
    assert data["ranks"] == {"D": 1, "E": 1, "C": 3, "A": 4, "B": 5}


@pytest.mark.parametrize(("writing", "warnings"), [("plus_minus", ["sum_not_zero"]), ("plus", [])])
def test_a_sum_that_is_not_zero(scored, writing, warnings):
    data = scored(file([paper(A=1, B=2, C=3, D=4)], rules={"writing": writing}))
    assert data["rounds"][0][0]["warnings"] == warnings


def test_the_text_has_tables_and_ranking(score):
    lines = [" ".join(line.split()) for line in score(file(*TWO_ROUNDS)).stdout.splitlines()]
    assert {"Table 1 · done: 1. A +10, 2. B +4, 3. C −6, 4. D −8", "4 E (−8) −4 −12"} <= set(lines)
    assert lines[0].startswith("Final ranking")


FOUR = {"players": list("ABCD")}
JOINED = {"players": list("EFGH"), "entries": [{"type": "join", "player": "A", "after": "E"}]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (file([FOUR], [FOUR, JOINED]), "Round 2, table 2: A also sits at table 1"),
        (file([{"players": list("ABCZ")}]), "Round 1, table 1: “Z” has not signed up"),
        (file([FOUR | {"entries": [{"type": "end"}, {"type": "nap"}]}]), "Round 1, table 1: entry 2: “nap”"),
        (file([FOUR | {"seats": 4}]), "Round 1, table 1: The field “seats” is unknown"),
        (file([FOUR, {"players": list("EFG")}]), "Round 1, table 2: Doppelkopf needs 4"),
        (file([{"players": ["A"]}], game="domino"), "only games for two have byes"),
        (file([paper(A=1)], game="bambuti"), "a bye has no entries"),
        (file([FOUR], []), "Round 2 has no tables"),
        (file([FOUR], [FOUR], planned=1), "Round 2 has begun"),
        (file(planned=31), "at most 30"),
        (file(table_size=2), "Possible in Doppelkopf: 4"),
        (file(prizes=[60, 41]), "101 %"),
        (file(fixed={"Z": 1}), "fixed: “Z”"),
        (file(fixed={"A": 0}), "at least 1"),
        (file(away=["Z"]), "away: “Z”"),
        (file(players="ABCA"), "there twice"),
        (file(players=map(str, range(401))), "at most 400"),
        (file(game="domino", rules={"teams": True}), "no teams"),
        (file() | {"entries": []}, "“entries” is unknown"),
    ],
)
def test_the_impossible_is_refused_with_its_place_and_cause(score, data, message):
    result = score(data)
    assert (result.exit_code, message in result.stderr, "cup.json" in result.stderr) == (2, True, True)


def test_a_written_file_reads_the_same():
    data = file(*TWO_ROUNDS, apart=[["A", "B"]], fixed={"C": 1}, minutes=90) | {"title": 'The "Cup"', "season": "W"}
    read = tournament_of(data)
    assert tournament_of(parse_file(encode_tournament(read))) == TournamentFile(read.tournament, None, "W")


def test_a_name_in_another_form_is_the_player_who_signed_up(scored):
    table = paper(**{"Gu\u0308nter": 3, "b ": -1, "C": -1, "D": -1})
    data = file([table], players=["Günter", *"BCD"], fixed={"GÜNTER": 1}, apart=[["c", "D"]], away=["d"])
    assert scored(data)["totals"] == {"Günter": 3, "B": -1, "C": -1, "D": -1}


def test_a_spelling_never_merges_or_guesses(score, scored):
    assert scored(file([paper(Ab=3, AB=-1, C=-1, D=-1)], players=["Ab", "AB", *"CD"]))["totals"]["AB"] == -1
    assert "“ab” has not signed up" in score(file([paper(ab=3, E=-1, C=-1, D=-1)], players=["Ab", "AB", *"CDE"])).stderr
    twice = paper(A=3, a=1, B=-2, C=-1, D=-1) | {"players": list("ABCD")}
    assert "Round 1, table 1: The name “A” is there twice" in score(file([twice])).stderr


def test_a_sheet_that_is_out_is_no_zero_in_the_ranking():
    counted = standings(tournament_of(file([paper(A=1, B=0, C=0, D=-1), {"players": list("EFGH")}])).tournament)
    cells = {row[1]: row[2] for row in table_texts(ranking_table(counted))}
    assert (cells["B"], cells["E"]) == ("0", "…")
