"""Whole Domino nights, played by the choices on offer."""

import pytest

from scorekeeper.app.table import Table
from scorekeeper.games.domino.drafts import FivesDraft
from scorekeeper.games.domino.entries import Ends, Round
from tests.scorekeeper.app.playing import accept, sit_down
from tests.support import FOUR, first, sample, scored


def play(table, *steps):
    """A step is a key, Enter as ↵, or a group and a value joined by an equals sign."""
    for step in steps:
        if "=" in step:
            table.choose(*step.split("="))
        elif step != "↵":
            assert table.press(step)
        if step == "↵" or table.books_at_once:
            assert table.book() is None


def begin(archive, **rules):
    return sit_down(archive, scored(game="domino", players=FOUR, **rules))


def test_the_sample_night_by_taps_alone(archive):
    wanted = sample("domino-draw")
    table = sit_down(archive, first(wanted, 0))
    for entry in wanted.night.entries:
        play(table, f"player={entry.out}" if entry.out else "blocked=blocked")
        for held in entry.left.values():
            if isinstance(held, int):
                play(table, *(f"pad={digit}" for digit in str(held)), "pad=→")
            else:
                play(table, *(f"tile={high}-{low}" for high, low in held), "pad=→")
        play(table, "↵")
    assert archive.night(table.stored.id).night.entries == wanted.night.entries
    assert (table.score.totals, table.closed) == ({"Anna": 42, "Bernd": 51, "Clara": 104}, True)


def test_all_fives_in_teams_with_a_correction_and_an_undo(archive):
    table = begin(archive, preset="all_fives", teams=True, target=100)
    play(table, "amount:Anna=25", "2", "double=5-5", "end=3", "end=2", "↵", "thief=Dora", "amount:Clara=10")
    play(table, "2", "ends=5", "M", "↵", "R", "3", "left:Anna=12", "pad=→", "tile=6-6")
    assert table.preview().missing == "Tap or type what is left for Dora"
    play(table, "left:Dora=11", "↵")
    assert table.score.totals == {"Anna": 55, "Bernd": 25, "Clara": 55, "Dora": 25}
    assert (table.draft, table.board().headline) == (FivesDraft(), "Clara opens with any tile")

    table.correct(0)
    play(table, "amount:Anna=20")
    accept(table, table.book())
    play(table, "amount:Dora=35")
    assert table.score.totals == {"Anna": 50, "Bernd": 60, "Clara": 50, "Dora": 60}
    table.undo()

    play(table, "R", "B", "left:Anna=1", "left:Bernd=30", "left:Clara=2", "left:Dora=18", "↵")
    assert (table.score.totals, table.closed) == ({"Anna": 100, "Bernd": 25, "Clara": 100, "Dora": 25}, True)
    assert archive.night(table.stored.id).night == table.score.night


def test_a_full_mexican_train(archive):
    table = begin(archive, preset="mexican_train")
    for double in range(12, -1, -1):
        assert table.board().headline == f"The double {double}-{double} opens"
        play(table, "2", "suit=11", f"tile=11-{double}", "left:Clara=3+6+2", "left:Dora=0", "↵")
    assert (table.score.totals, table.closed) == ({"Anna": 221, "Bernd": 0, "Clara": 143, "Dora": 0}, True)


@pytest.mark.parametrize("restart", [False, True])
def test_a_half_entered_round_waits_for_forgotten_fives(archive, restart):
    table = begin(archive, preset="all_fives")
    play(table, "R", "1", "tile=6-4", "F", "amount:Anna=10")
    if restart:
        table = Table(archive, archive.night(table.stored.id))
    play(table, "left:Clara=8", "left:Dora=0", "↵")
    assert table.score.night.entries == (
        Ends(player="Anna", ends=10),
        Round(out="Anna", left={"Bernd": ((6, 4),), "Clara": 8, "Dora": 0}),
    )


def test_who_opens_is_said_only_until_a_round_of_fives_has_a_score(archive):
    table = begin(archive, preset="all_fives")
    assert table.board().headline == "The highest double opens"
    play(table, "player=Anna", "amount=10")
    assert (table.board().headline, "draws" in table.board().subline) == ("Round 1 is under way", False)
    play(table, "R", "player=Bernd", "left:Anna=3", "left:Clara=3", "left:Dora=3", "↵")
    assert table.board().headline == "Bernd opens with any tile"
