"""What holds for every row of any night of any game."""

import re
from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec import structs

from scorekeeper.demo import generate_night
from scorekeeper.games import GAMES
from scorekeeper.games.draft import DraftContext, Tone
from scorekeeper.games.enterings import entering_of
from tests.support import FOUR

pytestmark = pytest.mark.parametrize(
    ("key", "preset"), [(key, preset) for key, game in GAMES.items() for preset in game.presets]
)


@cache
def night_of(key, preset):
    players = FOUR[: GAMES[key].player_range(GAMES[key].presets[preset])[1]]
    return generate_night(Random(1), key, players, {"preset": preset}, None, 50)


def assert_whole(texts):
    assert [text for text in texts if not text or re.search(r"\bNone\b|[{}]", text)] == []


def fields(entry):
    """A draft puts a Re pair in the order of the seats."""
    found = structs.asdict(entry)
    return found | {"re": set(found["re"])} if found.get("kind") in ("normal", "armut") else found


def corrections(night):
    """Each entry, with the draft in which it is corrected."""
    for row in night.rows:
        entry, now = night.game.pinned(row), DraftContext(night.game, row.before)
        kind = next(kind for kind in entering_of(night.game).drafts if kind.edits(entry))
        yield row, now, structs.replace(kind.of(now, entry), note=entry.note)


def test_every_row_is_told_in_whole_words(key, preset):
    game, night = GAMES[key], night_of(key, preset)
    for row in night.rows:
        status = game.words.status(row.after)
        assert_whole(
            [
                game.words.sheet_line(row).caption,
                game.words.explanation(row),
                *game.words.effects(row),
                *game.words.columns(row),
            ]
        )
        assert_whole([game.words.headline(row.after), *status, *status.values(), *game.words.warning_texts(row)])


def test_a_draft_made_from_an_entry_gives_that_entry_back(key, preset):
    game = GAMES[key]
    for row, now, draft in corrections(night_of(key, preset)):
        again = game.step(row.before, structs.replace(draft.entry(now), note=draft.note))
        assert (fields(game.pinned(again)), again.after) == (fields(game.pinned(row)), row.after)


def test_every_choice_and_gauge_can_be_drawn(key, preset):
    entering = entering_of(GAMES[key])
    for _row, now, own in list(corrections(night_of(key, preset)))[::5]:
        assert_whole(text for pair in entering.keys(now) for text in pair)
        board = entering.board(now, own)
        assert_whole([board.headline, *(one.title for one in board.gauges), *dict(entering.phases(now))])
        for draft in [own, *(kind() for kind in entering.drafts if kind.offered(now))]:
            groups = draft.groups(now)
            choices = [choice for group in groups for choice in group.choices]
            assert_whole(group.label for group in groups if group.numeric)
            assert_whole(choice.label for choice in choices)
            assert {choice.tone for choice in choices} <= set(get_args(Tone))


def test_statistics_are_labelled_and_shares_are_shares(key, preset):
    statistics = GAMES[key].words.statistics([night_of(key, preset).rows])
    assert statistics.tables
    assert_whole(text for title in statistics.titles for text in structs.astuple(title))
    for table in statistics.tables:
        assert_whole([table.title, *table.header])
        assert {len(row) for row in table.rows} <= {len(table.header)}
        assert all(0 <= (row[at] or 0) <= 1 for row in table.rows for at in table.percent)
