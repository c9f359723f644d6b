"""Whatever is done in whatever order is either refused or leaves a tournament that opens as it is shown."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.app.desk import Desk
from scorekeeper.errors import Refused
from scorekeeper.games.entries import Manual
from scorekeeper.games.seating import Join
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import begun, book, hand_in, next_round, table_of

KINDS = [
    ("doppelkopf", 13, {}),
    ("doppelkopf", 8, {"draw": "standings"}),
    ("doppelkopf", 10, {"evening": True, "seeded": True}),
    ("bambuti", 5, {}),
    ("domino", 7, {}),
    ("domino", 6, {"table_size": 2, "draw": "standings"}),
]


def act(desk, random):
    people, (name, other) = desk.people, random.sample(desk.tournament.players, 2)
    table = random.randint(1, len(desk.tournament.rounds[-1])) if desk.round else 1

    def first():
        return desk.table(desk.round, table).night.players[0]

    def at_table(*entries):
        if desk.results.card(desk.round, table).state != "bye":
            book(desk, table, *entries)

    random.choice(
        [
            lambda: people.sign_up([f"Late {random.randrange(6)}"], here=random.random() < 0.5),
            lambda: people.check_in([name], now=True),
            lambda: people.check_in([name, other], now=True, playing=[table]),
            lambda: people.withdraw([name], now=random.random() < 0.8),
            lambda: people.remove(name),
            lambda: people.mistook(name, other),
            lambda: people.fix(name, table),
            lambda: people.rename(name, f"Renamed {random.randrange(99)}"),
            lambda: desk.rounds.swap(desk.round + random.randrange(2), name, other),
            lambda: desk.rounds.swap(random.randint(1, max(desk.round, 1)), name, other),
            lambda: people.set_groups(name, random.choice(["", "Reds", "Blues"]), random.choice(["", "Leer"])),
            lambda: people.exclude(name, name not in desk.settings.excluded),
            lambda: desk.prizes.set_awards(
                [Award(what="Ham", among=(name, other)), Award(cents=99, place=-1, round=1)]
            ),
            lambda: desk.prizes.draw_lot([name, other]),
            lambda: desk.told.cards_printed(desk.rounds.seatings(), desk.tournament.present),
            lambda: desk.results.end(desk.round, table),
            lambda: desk.results.penalise(desk.round, name, 3),
            lambda: desk.results.pardon(desk.round, name),
            lambda: hand_in(desk, but=[table] * random.randrange(2)),
            lambda: next_round(desk),
            lambda: at_table(Manual(points={first(): 0})),
            lambda: at_table(Join(player=name, after=first())) if desk.tournament.game != "bambuti" else None,
            lambda: table_of(desk, table).undo(),
            lambda: table_of(desk, table).redo(),
            desk.undo,
            desk.undo,
            desk.redo,
        ]
    )()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "count", "settings"), KINDS)
def test_any_order(archive, game, count, settings, seed):
    desk, random = begun(archive, count, game, rounds=4, **settings), Random(seed)
    for _step in range(80):
        if len(desk.tournament.players) > 1:
            with suppress(Refused):
                act(desk, random)
        again = Desk(archive, desk.id)
        again.close()
        assert (again.standings, again.register) == (desk.standings, desk.register)
        assert (again.next_step(), again.people.all()) == (desk.next_step(), desk.people.all())
        assert again.rounds.wrong_cards() == desk.rounds.wrong_cards()
        for seating in desk.rounds.plan:
            assert sorted(name for table in seating for name in table) == sorted(desk.tournament.present)
        assert desk.stored.counted().totals.keys() == desk.standings.totals.keys()
