from scorekeeper.games import GAMES
from scorekeeper.games.bambuti.drafts import PlayDraft
from scorekeeper.games.bambuti.entering import BambutiEntering
from scorekeeper.games.bambuti.entries import Play
from tests.scorekeeper.games.bambuti.test_drafts import ANNAS_TURN, moment, play
from tests.support import sample, scored

GAME = GAMES["bambuti"]
CARD = play("Anna", "a4", 1, scoring_card=True)


def test_a_pass_and_a_wertungskarte_are_told():
    _layout, passed, laid = scored(*ANNAS_TURN, CARD, game="bambuti", players=["Anna", "Bernd"]).rows
    assert GAME.words.line(passed).caption == "Bernd passes"
    assert GAME.words.effects(laid) == ["Anna lays ●4 on place 1", "Wertungskarten left: 1"]


def test_a_players_card_shows_his_wertungskarten():
    anna, bernd = BambutiEntering().board(moment(*ANNAS_TURN, CARD), PlayDraft()).faces
    assert anna.tags == (("Wertungskarte", True), ("played", False))
    assert bernd.tags == (("Wertungskarte", True),) * 2


def test_masks_on_the_opponents_row_are_counted():
    night = sample("bambuti")
    laid = [one.player for one in night.night.entries if isinstance(one, Play) and one.owner != one.player]
    assert laid
    _duels, scorings = GAME.words.statistics([night.rows]).tables
    assert {row[0]: row[-1] for row in scorings.rows} == {name: laid.count(name) for name in night.totals}
