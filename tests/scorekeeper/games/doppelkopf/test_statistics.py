from scorekeeper.games import GAMES
from scorekeeper.games.wording import Statistics
from tests.support import FIVE, hand, sample, scored


def figures(*scores):
    return GAMES["doppelkopf"].words.statistics([score.rows for score in scores])


def table(statistics, title):
    [found] = [table for table in statistics.tables if table.title == title]
    return {row[0]: dict(zip(found.header[1:], row[1:], strict=True)) for row in found.rows}


def holders(statistics):
    return {title.name: title.holder for title in statistics.titles}


def test_no_hands_give_no_figures_and_no_titles():
    paper = scored({"type": "manual", "points": {"Anna": 50}}, {"type": "end"})
    assert figures() == figures(scored(), paper) == Statistics()


def test_win_rates_as_re_kontra_and_soloist():
    night = scored(
        hand("Anna", "Bernd"), hand("Anna", "Clara", result="kontra"), hand("Anna", solo="damen"), hand("Bernd", "Dora")
    )
    assert table(figures(night), "Win rates")["Anna"] == {
        "Hands": 4,
        "Won": 0.5,
        "As Re": 2,
        "Won as Re": 0.5,
        "As Kontra": 1,
        "Won as Kontra": 0,
    }
    solos = table(figures(night), "Solos")
    assert (solos["Anna"]["Won as soloist"], solos["Bernd"]["Won as soloist"]) == (1, None)
    assert table(figures(night), "Solos by trumps")["Queens solo"]["Most often"] == "Anna"
    assert table(figures(night), "Solos by kind")["Anna"] == {"Pflichtsolo": 1}


def test_sitting_out_is_no_hand_and_breaks_no_streak():
    night = scored(hand("Bernd", "Clara"), hand("Clara", "Dora"), hand("Bernd", "Dora"), players=FIVE)
    assert table(figures(night), "Win rates")["Bernd"]["Hands"] == 2
    assert table(figures(night), "Records and streaks")["Bernd"]["Wins in a row"] == 2
    assert "Anna" not in table(figures(scored(hand("Bernd", "Clara"), players=FIVE)), "Win rates")


def test_points_written_in_by_hand_stay_out():
    penalty = {"type": "manual", "points": {"Anna": -99}}
    assert figures(scored(hand("Anna", "Bernd"), penalty)) == figures(scored(hand("Anna", "Bernd")))


def test_points_without_bock():
    night = scored(hand("Anna", "Bernd", value=3, bock=2), hand("Anna", solo="buben", value=-2, bock=1))
    anna = table(figures(night), "Points by phase")["Anna"]
    assert (anna["Total"], anna["Without Bock"]) == (12 - 12, 3 - 6)


def test_phases_add_up_to_the_night():
    night = sample("topf-four")
    for name, row in table(figures(night), "Points by phase").items():
        *phases, total, _without_bock = row.values()
        assert sum(phases) == total == sum(row.points[name] for row in night.rows if row.detail)


def test_vorgefuehrt_is_only_who_had_to():
    night = scored(hand("Clara", solo="damen"), {"type": "adjust", "pot": 0})
    due = night.state.turn.soloist
    night = night.with_entry(scored(hand(due, solo="buben")).night.entries[0])
    counts = {name: row["Times vorgeführt"] for name, row in table(figures(night), "Solos").items()}
    assert counts == dict.fromkeys(night.totals, 0) | {due: 1}
    assert holders(figures(night))["Most often vorgeführt"] == due


def test_titles_go_to_a_sole_leader():
    night = scored(hand("Anna", "Bernd", value=9), hand("Anna", "Clara", value=2), hand("Anna", solo="damen"))
    assert holders(figures(night)) == {
        "Dearest hand": "Anna and Bernd",
        "Best pair": "Anna and Bernd",
        "Most solos won": "Anna",
        "Longest winning streak": "Anna",
        "Longest losing streak": "Dora",
    }
    assert table(figures(night), "Best partner")["Anna"]["Best partner"] == "Bernd"


def test_no_title_on_a_tie():
    night = scored(hand("Anna", "Bernd", value=4), hand("Clara", "Dora", value=4))
    assert holders(figures(night)) == {}
    level = scored(hand("Anna", "Bernd", value=4), hand("Anna", "Clara", value=4))
    assert table(figures(level), "Best partner")["Anna"]["Best partner"] is None


def test_a_hand_that_nobody_wins_ends_every_streak():
    won, void = hand("Anna", "Bernd"), hand("Anna", "Bernd", result=120, re_call="90", kontra_call="90")
    records = table(figures(scored(won, won, void, won)), "Records and streaks")
    assert (records["Anna"]["Wins in a row"], records["Dora"]["Losses in a row"]) == (2, 2)
