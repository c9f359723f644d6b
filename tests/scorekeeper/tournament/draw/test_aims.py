"""The six aims in their order. The yardsticks here share no code with the draw."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from scorekeeper.tournament.draw import DrawInput, draw, table_sizes
from tests.tournaments import FOURS, PAIRS, UP_TO_FOUR


def names(count):
    return tuple(f"P{number:03}" for number in range(count))


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def every_seating(players, sizes):
    if not sizes:
        yield ()
        return
    for table in combinations(players, sizes[0]):
        for rest in every_seating([name for name in players if name not in table], sizes[1:]):
            yield (table, *rest)


def keeps_fixed(field, tables):
    return all(name in tables[table - 1] for name, table in field.fixed.items() if name in field.players)


def allowed(field):
    sizes = table_sizes(len(field.players), field.layout)
    return [tables for tables in every_seating(field.players, sizes) if keeps_fixed(field, tables)]


def together(field, rounds):
    apart = set(pairs(field.apart))
    return sum(pair in apart for tables in rounds for pair in pairs(tables))


def byes(rounds):
    return Counter(tables[-1][0] for tables in rounds if len(tables[-1]) == 1)


def mix_cost(field, rounds):
    everything = [*field.played, *rounds]
    met = Counter(pair for tables in everything for pair in pairs(tables))
    larger = Counter(name for tables in everything for t in tables if len(t) > min(map(len, tables)) for name in t)
    return (
        together(field, rounds),
        sum(count**2 for count in byes(everything).values()),
        sum(4 * times - 7 for times in met.values() if times > 1),
        0 if field.layout.has_byes else sum(count**2 for count in larger.values()),
    )


def standings_cost(field, tables):
    order = [*field.ranking, *(name for name in field.players if name not in field.ranking)]
    at = {name: number for number, table in enumerate(tables) for name in table}
    bye = tables[-1][0] if len(tables[-1]) == 1 else None
    return (
        together(field, [tables]),
        (byes(field.played)[bye], -order.index(bye)) if bye else (),
        sum(at[better] > at[worse] for better, worse in combinations([name for name in order if name in at], 2)),
    )


def some_field(random, layout, count, rounds, played):
    """With somebody who has gone home, a latecomer, groups to keep apart and fixed seats, each now and then."""
    players, sizes = names(count), table_sizes(count, layout)
    past = []
    for _round in range(played):
        pile = [*players[: count - random.randrange(2)], *["Gone"] * random.randrange(2)]
        random.shuffle(pile)
        past.append(tuple(tuple(pile.pop() for _seat in range(size)) for size in table_sizes(len(pile), layout)))
    seats = [table for table, size in enumerate(sizes, 1) for _seat in range(size)]
    fixed = dict(zip(random.sample(players, random.choice([0, 0, 1, 2, 3])), random.sample(seats, 3), strict=False))
    apart = tuple(tuple(random.sample(players, random.choice([2, 2, 3, 4]))) for _group in range(random.randrange(4)))
    return DrawInput(players, layout, rounds, tuple(past), apart, fixed)


def check_shape(field, rounds):
    for tables in rounds:
        assert tuple(map(len, tables)) == table_sizes(len(field.players), field.layout)
        assert sorted(name for table in tables for name in table) == sorted(field.players)
        assert keeps_fixed(field, tables)


SMALL = [
    (FOURS, 8, 2),
    (FOURS, 9, 2),
    (FOURS, 11, 1),
    (UP_TO_FOUR, 5, 4),
    (UP_TO_FOUR, 7, 2),
    (UP_TO_FOUR, 10, 1),
    (PAIRS, 5, 3),
    (PAIRS, 6, 2),
    (PAIRS, 7, 1),
]


@pytest.mark.parametrize(("seed", "case"), list(product(range(4), SMALL)))
def test_mix_is_as_good_as_trying_everything(seed, case):
    random = Random(f"{seed} {case}")
    field = some_field(random, *case, played=random.randrange(4))
    rounds = draw(field, seed)
    assert len(rounds) == field.rounds_left
    check_shape(field, rounds)
    plans = combinations_with_replacement(allowed(field), field.rounds_left)
    assert mix_cost(field, rounds) == min(mix_cost(field, plan) for plan in plans)


RANKED = [(FOURS, 9), (UP_TO_FOUR, 9), (PAIRS, 5), (PAIRS, 7), (PAIRS, 8)]


@pytest.mark.parametrize(("seed", "case"), list(product(range(8), RANKED)))
def test_standings_is_as_good_as_trying_everything(seed, case):
    random = Random(f"{seed} {case}")
    field = some_field(random, *case, rounds=3, played=random.randrange(1, 5))
    field = replace(field, ranking=tuple(random.sample([*field.players, "Gone"], len(field.players) - 1)))
    (tables,) = draw(field, seed)
    check_shape(field, [tables])
    assert standings_cost(field, tables) == min(standings_cost(field, other) for other in allowed(field))


def test_standings_fill_the_tables_from_the_top_and_the_unranked_come_last():
    field = DrawInput(tuple("ABCDEFGHI"), FOURS, 2, ((tuple("BCDE"), tuple("FGHX")),), ranking=tuple("HXGFEDCB"))
    assert draw(field) == ((tuple("HGFE"), tuple("DCBAI")),)
    assert draw(replace(field, apart=(("E", "H"),))) == ((tuple("HGFD"), tuple("ECBAI")),)


@pytest.mark.parametrize("couples", [0, 1])
def test_standings_close_up_around_those_who_are_fixed(couples):
    players = names(200)
    fixed = {**dict.fromkeys(players[:3], 50), **dict.fromkeys(players[-3:], 2)}
    apart = ((players[10], players[100]),) * couples
    (tables,) = draw(DrawInput(players, FOURS, 1, ((players[:4],),), apart, fixed, players))
    assert [name for table in tables for name in table if name not in fixed] == list(players[3:-3])


def test_standings_make_room_early_for_a_club_at_the_bottom():
    players = names(40)
    field = DrawInput(players, FOURS, 1, ((players[:4],),), apart=(players[-6:],), ranking=players)
    (tables,) = draw(field)
    assert [sum(name in players[-6:] for name in table) for table in tables] == [0] * 4 + [1] * 6
    assert [name for table in tables for name in table if name not in players[-6:]] == list(players[:-6])


def test_the_first_round_under_standings_is_drawn_by_lot_and_alone():
    field = DrawInput(names(12), FOURS, 3, ranking=())
    assert len(draw(field)) == 1
    assert set(pairs(draw(field, 1)[0])) != set(pairs(draw(field, 2)[0]))


@pytest.mark.parametrize("seed", range(12))
def test_nobody_has_a_second_bye_before_everyone_has_had_one(seed):
    random = Random(seed)
    count = random.choice([3, 5, 7, 11])
    field = DrawInput(names(count), PAIRS, random.randrange(1, count))
    field = replace(field, played=draw(field, seed + 100), rounds_left=count + 2)
    having = [tables[-1][0] for tables in (*field.played, *draw(field, seed))]
    assert all(len(set(having[at : at + count])) == len(having[at : at + count]) for at in range(0, 30, count))


FEWEST = {
    (12, 3): 9,
    (13, 3): 12,
    (16, 5): 0,
    (17, 3): 3,
    (20, 5): 0,
    (24, 5): 0,
    (28, 6): 0,
    (32, 7): 0,
    (40, 8): 0,
    (100, 6): 0,
    (28, 8): 0,
    (400, 10): 0,
}


def repeats(rounds):
    met = Counter(pair for tables in rounds for pair in pairs(tables))
    assert max(met.values()) <= 2
    return met.total() - len(met)


@pytest.mark.parametrize(("seed", "size"), list(product(range(2), FEWEST)))
def test_the_fewest_possible_repeats_are_reached(seed, size):
    field = DrawInput(names(size[0]), FOURS, size[1])
    rounds = draw(field, seed)
    check_shape(field, rounds)
    assert repeats(rounds) == FEWEST[size]


@pytest.mark.parametrize("size", [(16, 5), (20, 5), (24, 5), (28, 6), (32, 7), (40, 8)])
@pytest.mark.parametrize("seeds", [[0] * 8, range(8)], ids=["one seed", "new seeds"])
def test_drawing_again_before_every_round_costs_no_repeat(size, seeds):
    field = DrawInput(names(size[0]), FOURS, size[1])
    for seed in seeds[: size[1]]:
        field = replace(field, played=(*field.played, draw(field, seed)[0]), rounds_left=field.rounds_left - 1)
    assert repeats(field.played) == 0


@pytest.mark.parametrize("size", [(20, 5), (28, 6), (32, 7), (40, 8)])
def test_couples_and_fixed_seats_cost_no_repeat_where_there_is_room(size):
    players = names(size[0])
    couples = tuple(zip(players[:12:2], players[1:12:2], strict=True))
    field = DrawInput(players, FOURS, size[1], apart=couples, fixed={players[0]: 3, players[15]: 1})
    rounds = draw(field)
    check_shape(field, rounds)
    assert (together(field, rounds), repeats(rounds)) == (0, 0)


@pytest.mark.parametrize("count", [2, 8, 13, 30])
def test_pairs_play_a_whole_round_robin(count):
    assert repeats(draw(DrawInput(names(count), PAIRS, count - 1 + count % 2))) == 0


@pytest.mark.parametrize(("count", "rounds"), [(25, 3), (30, 6), (37, 3), (38, 4), (43, 4), (63, 5)])
def test_the_fives_go_round(count, rounds):
    drawn = draw(DrawInput(names(count), FOURS, rounds))
    at_five = Counter(name for tables in drawn for table in tables if len(table) == 5 for name in table)
    turns = [at_five[name] for name in names(count)]
    assert max(turns) - min(turns) <= 1
    assert repeats(drawn) == 0


@pytest.mark.parametrize("seed", range(12))
def test_nobody_has_a_seat_twice_in_four_rounds(seed):
    random = Random(seed)
    field = some_field(random, FOURS, 4 * random.randrange(1, 15), random.randrange(2, 7), played=0)
    rounds = draw(field, seed)
    check_shape(field, rounds)
    assert set(Counter(seat for tables in rounds[:4] for table in tables for seat in enumerate(table)).values()) == {1}
