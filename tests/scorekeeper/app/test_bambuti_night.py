import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.table import Table
from scorekeeper.games.bambuti.drafts import LayoutDraft, PadDraft
from tests.scorekeeper.app.playing import sit_down
from tests.support import ROOT, first, sample, scored

TWO = ["Anna", "Bernd"]


@pytest.fixture
def begin(archive):
    return lambda: Table(archive, archive.begin_night(scored(game="bambuti", players=TWO)))


def pick(table, card):
    table.choose("colour", card[0])
    table.choose("value", card[1:])


def place(table, name, slot):
    [value] = [one.value for one in table.groups["place"].choices if one.label == f"{name}, place {slot}"]
    table.choose("place", value)


def test_a_whole_night_with_late_wertungskarten_an_undo_and_a_correction(archive, begin):
    table, (layout, *plays) = begin(), sample("bambuti").night.entries
    for card in (*layout.rows["Anna"], *layout.rows["Bernd"]):
        pick(table, card)
    table.book()
    assert any(play.scoring_card for play in plays)
    for play in plays:
        pick(table, play.card)
        place(table, play.owner, play.slot)
        table.book()
        if play.scoring_card:
            without = table.score.night
            table.choose("option", "late")
            assert table.score.night.entries[-1] == play
            table.undo()
            assert table.score.night == without
            table.redo()
    assert archive.night(table.stored.id).night.entries == (layout, *plays)
    assert (table.score.totals, table.closed) == ({"Anna": 56, "Bernd": 11}, True)

    at = max(at for at, play in enumerate(plays, 1) if play.scoring_card)
    points = table.score.rows[at].points
    table.correct(at)
    table.choose("option", "card")
    change = table.book()
    table.apply(change, change.proposal.recomputed)
    assert table.score.totals == {"Anna": 56 - points["Anna"], "Bernd": 11 - points["Bernd"]}
    table.undo()
    assert archive.night(table.stored.id).night.entries == (layout, *plays)


def test_escape_and_a_slip_to_the_pad_keep_the_masks_entered(begin):
    table = begin()
    for key in "A3S7F":
        table.press(key)
    table.cancel()
    table.cancel()
    for key in "PPD0":
        table.press(key)
    assert table.draft == LayoutDraft(cards={"Q": "a3", "W": "b7", "E": "c10"}, people=tuple(TWO))


def test_a_night_on_the_pad_and_the_next_starts_the_way_the_last_was_kept(begin):
    table = begin()
    pick(table, "a3")
    table.choose("option", "pad")
    for _scoring in range(2):
        table.choose("points:Anna", "3+5")
        table.choose("markers:Bernd", "2")
        table.book()
    table.choose("option", "end")
    table.book()
    assert (table.score.totals, table.closed) == ({"Anna": 16, "Bernd": 4}, True)
    table = begin()
    assert table.draft == PadDraft()
    table.choose("option", "follow")
    assert begin().draft == LayoutDraft()


@pytest.mark.parametrize("players", [["Anna"], [*TWO, "Clara"]])
def test_a_night_from_paper_with_other_than_two_players_takes_free_lines(archive, players):
    night = scored({"type": "manual", "points": {"Anna": 3}}, {"type": "end"}, game="bambuti", players=players)
    table = Table(archive, archive.begin_night(night))
    table.insert(0)
    assert [group.label for group in table.groups.values()] == players
    assert table.board().own.pad


def test_the_first_releases_pad_and_colours_keep_their_effect(tmp_path):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "databases" / "version-1.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as conn, conn:
        rows = [("bambuti_pad", "true"), ("bambuti.colours", '{"a": {"tint": "#80512c", "name": "Holz"}}')]
        conn.executemany("INSERT INTO preferences VALUES (?, ?)", rows)
    with Archive(path) as archive:
        table = sit_down(archive, first(sample("bambuti"), 0))
        assert table.draft.title() == "Write down a scoring"
        table.adopt({"pad": False})
        assert "Holz" in [choice.label for group in table.groups.values() for choice in group.choices]
