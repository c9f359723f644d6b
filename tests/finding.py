"""Answer the rule finder as a group with given rules would."""

import random

from msgspec import structs

from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf import value
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.doppelkopf.finder_plain import ALSO
from scorekeeper.games.doppelkopf.rules import KNEIPE, LONE_SORTS, MOST_EXTRAS, PAIR_KINDS, SOLO_KINDS, SOLOS, OwnExtra

DOKO = GAMES["doppelkopf"]
FOUR = ("Anna", "Bernd", "Clara", "Dora")


def points(rules, hand):
    return DOKO.step(DOKO.settle(DOKO.start(rules, FOUR)), hand).points


def reply(finder, rules):
    """The next step. A hand is scored by the game, as a night would score it."""
    if finder.sample:
        written = points(rules, finder.sample.hand)
        return finder.write((written["Anna"], written["Dora"]))
    has = {
        "gegen_die_alten": rules.gegen_die_alten,
        "solo_extras": rules.solo_extras,
        "hochzeit": rules.hochzeit_points,
        "feigheit": rules.feigheit is not None,
        "solo_points": rules.solo_points.keys() - {"any"},
        "own": rules.own_extras or rules.own_solos,
        "bock_round": rules.max_bock > 1 or rules.bock_per_trigger or rules.bock_hands or rules.bock_points,
    }
    return finder.choose(
        {
            one.key: tuple(key for key, _label in one.options if has[key])
            if one.key == ALSO
            else getattr(rules, one.key)
            for one in finder.question.settings
        }
    )


def interview(rules):
    """Every step, the last with the rules found."""
    steps = [DOKO.words.finder()]
    while steps[-1].question:
        steps.append(reply(steps[-1], rules))
    return steps


def random_rules(dice: random.Random):
    """Drawn evenly from the space that docs/rules.md states."""
    pick = dice.choice

    def some(options):
        return tuple(option for option in options if dice.random() < 0.5)

    def price():
        return dice.randint(0, 4), dice.randint(0, 4)

    own_solos = pick([(), (), ("Null",)])
    own = [
        OwnExtra(word, pick([1, 2]), 2, pick(["side", "winner", "doubles"]), pick([True, False]))
        for word in ("Sau", "Vorab")
    ]
    return structs.replace(
        KNEIPE,
        writing=pick(["plus_minus", "plus", "minus"]),
        calls=pick(["double", "add"]),
        call_points=dice.randint(1, 4),
        absage_points=dice.randint(0, 2),
        lost_absage=pick(["reached", "plain", "twice", "as_made"]),
        at_120=pick(["ddv", "kontra", "bare"]),
        gegen_die_alten=pick([True, False]),
        extras=pick([some(MOST_EXTRAS), some(MOST_EXTRAS), some(MOST_EXTRAS), ()]),
        solo_extras=pick([True, False]),
        undoubled=some(["extras", "alten", "solo"]),
        solo_times=pick([1, 3]),
        solo_points=pick(
            [
                {},
                {"any": price()},
                {"any": price()},
                {key: price() for key in dice.sample([*SOLOS, *LONE_SORTS, *own_solos, "any"], 3)},
            ]
        ),
        feigheit=pick([None, 0, 1, 2, 3]),
        hochzeit_points=dice.randint(0, 3),
        own_extras=tuple(own[: pick([0, 0, 1, 2])]),
        own_solos=own_solos,
    )


def random_hand(dice: random.Random, rules, kinds=(*PAIR_KINDS, "normal", "normal", *LONE_SORTS), four=FOUR):
    kind = dice.choice(kinds)
    listed = [word for word in rules.all_extras if dice.random() < 0.25]
    cut = dice.randint(0, len(listed))
    return Hand(
        kind=kind,
        re=tuple(dice.sample(four, 2 if kind in PAIR_KINDS else 1)),
        solo=dice.choice(rules.all_solos) if kind in SOLO_KINDS else None,
        result=dice.choice([*value.MARGINS, 240]),
        re_call=dice.choice([None, None, None, "re", "re", "90", "60", "30", "schwarz"]),
        kontra_call=dice.choice([None, None, None, None, "kontra", "kontra", "90", "60"]),
        re_extras=tuple(listed[:cut]),
        kontra_extras=tuple(listed[cut:]),
    )
