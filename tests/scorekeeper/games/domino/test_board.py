from scorekeeper.games.board import Gauge
from scorekeeper.games.domino.drafts import FivesDraft, RoundDraft
from scorekeeper.games.domino.entering import DominoEntering
from scorekeeper.games.draft import DraftContext
from tests.support import FOUR, scored

ROUND = {"type": "round", "out": "Bernd", "left": {"Anna": 20, "Clara": 5, "Dora": 0}}


def board(draft, *entries, **rules):
    score = scored(*entries, game="domino", players=FOUR, **rules)
    return DominoEntering().board(DraftContext(score.game, score.state), draft)


def test_at_the_start_the_highest_double_opens_and_nobody_has_a_place():
    told = board(RoundDraft(out="Clara"))
    assert (told.headline, told.own) == ("The highest double opens", 6)
    assert [(face.place, face.mark) for face in told.faces] == [("", ""), ("", ""), ("", "Domino!"), ("", "")]


def test_teams_share_their_way_to_the_target():
    told = board(FivesDraft(player="Anna", thief="Dora"), ROUND, teams=True, fives=True)
    assert (told.own, told.gauges) == (None, (Gauge("Target", "25 / 100", 0.25),))
    assert [(face.place, face.role, face.mark, face.progress, face.footer) for face in told.faces] == [
        ("Place 3", "", "laid", 0, "100 to go · with Clara"),
        ("Place 1", "opens", "", 0.25, "75 to go · with Dora"),
        ("Place 3", "", "", 0, "100 to go · with Anna"),
        ("Place 1", "", "Muggins!", 0.25, "75 to go · with Bernd"),
    ]


def test_with_penalty_points_the_lowest_total_leads():
    told = board(RoundDraft(), ROUND, preset="chicken_foot")
    assert (told.own, told.gauges) == (8, (Gauge("Rounds", "9 to go", 0.1),))
    assert [face.place for face in told.faces] == ["Place 4", "Place 1", "Place 3", "Place 1"]
    assert [face.footer for face in told.faces] == ["20 behind", "in the lead", "5 behind", "in the lead"]


def test_a_finished_game_names_its_winner_and_no_opening():
    told = board(RoundDraft(), ROUND, target=25)
    assert (told.headline, told.subline, told.own) == ("Bernd wins the game", "", None)
    assert (told.faces[1].role, told.faces[1].footer) == ("", "target reached")
