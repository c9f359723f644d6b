"""Two screens at one night, each choosing at random, while people come and go."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games.seating import Join, Leave
from tests.scorekeeper.app.playing import accept, sit_down
from tests.support import FIVE, first, sample, scored

NIGHTS = {
    "topf": lambda: scored(players=FIVE),
    "losers only": lambda: scored(players=FIVE, preset="kneipe", writing="minus"),
    "fives": lambda: scored(game="domino", players=FIVE[:3], preset="all_fives"),
    "bambuti": lambda: first(sample("bambuti"), 3),
}


def choose(random, table):
    for _choice in range(6):
        if groups := [group for group in table.groups.values() if group.choices or group.text is not None]:
            group = random.choice([*groups, *[one for one in groups if one.id in ("player", "band")] * 5])
            table.choose(group.id, random.choice([one.value for one in group.choices] or ["7"]))


def book(random, table):
    shown, people, correcting = table.preview(), table.draft.people, table.target is not None
    if getattr(table.draft, "four", None) or getattr(table.draft, "dealer", None):
        people = ()
    if shown.row and (change := table.book()):
        accept(table, change)
    elif shown.row and not correcting:
        assert table.booked.points == shown.row.points
        assert table.booked in table.score.rows
        if people and table.booked.entry.is_numbered and table.booked.points and table.game.key != "bambuti":
            assert set(table.booked.points) == set(people)


def some_row(random, table):
    return random.randrange(len(table.score.rows))


def some_name(random, table):
    return random.choice(list(table.score.totals))


STEPS = [
    *[choose, book] * 8,
    lambda random, table: table.open(random.choice([one for title, one in table.offers() if "End the" not in title])),
    lambda random, table: table.cancel(),
    lambda random, table: (table.clear_for_undo(), table.undo()),
    lambda random, table: table.redo(),
    lambda random, table: table.score.rows and table.take_back(),
    lambda random, table: table.score.rows and table.correct(some_row(random, table)),
    lambda random, table: accept(table, table.replacement(some_name(random, table), f"Uwe {random.randrange(9)}")),
    lambda random, table: accept(table, table.removal(some_name(random, table))),
]


@pytest.mark.parametrize("seed", [1, 22])
@pytest.mark.parametrize("night", NIGHTS)
def test_each_entry_is_booked_as_shown_and_every_draft_can_be_drawn_and_stored(archive, night, seed):
    random, table = Random(seed), sit_down(archive, NIGHTS[night]())
    screens, booked = [table, Table(archive, table.stored)], set()
    for _step in range(250):
        table = random.choice(screens)
        with suppress(Refused):
            if random.random() < 0.07 and Join in table.game.entry_types:
                name = random.choice([*table.score.totals, "Fritz"])
                present = table.score.state.present
                news = Leave(player=name) if name in present else Join(player=name, after=next(iter(present), None))
                archive.apply(table.stored, table.score.with_entry(news), lambda: "Desk")
            else:
                random.choice(STEPS)(random, table)
        booked.add(table.booked and repr(table.booked.entry))
        for screen in screens:
            screen.catch_up()
            screen.board(), screen.preview(), screen.offers()
            screen.encoded_drafts()
    assert len(booked) > 1
