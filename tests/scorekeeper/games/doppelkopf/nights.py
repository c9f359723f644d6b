"""Random rules, and entries that fit the state of a night."""

from typing import get_args

from hypothesis import strategies as st
from msgspec import structs

from scorekeeper.games.doppelkopf.entries import ABSAGEN, Adjust, Hand, Redeal, Seats
from scorekeeper.games.doppelkopf.rules import FARBSOLI, MOST_EXTRAS, PRESETS, OwnExtra, Trigger
from scorekeeper.games.entries import Manual, StandIn
from scorekeeper.games.night import Night, score
from scorekeeper.games.seating import Join, Leave

NAMES = ("Anna", "Bernd", "Clara", "Dora", "Emil", "Fritz", "Greta")
KINDS = (
    "normal",
    "armut",
    "hochzeit",
    "heimliche_hochzeit",
    "pflichtsolo",
    "lustsolo",
    "nachspiel",
    "kadamu",
    "schwarze_sau",
)
OWN_EXTRAS = (
    OwnExtra("Schwein", points=2),
    OwnExtra("Vorab", most=2, to="winner", solo=True),
    OwnExtra("Hyper", to="doubles"),
)

# One seed stands for a whole night; drawing each field through hypothesis would take fifty times as long.
dice = st.randoms(use_true_random=True)


def some(rng, items):
    return tuple(rng.sample(list(items), rng.randint(0, len(items))))


def begin(rng, **fixed):
    choices = {
        "pot": [None, 0, 8, 40],
        "pot_takes": ["value", "undoubled", "winners"],
        "hands_per_player": [None, 1, 3],
        "pflichtsoli": [0, 1, 2],
        "max_redeals": [None, 0, 3],
        "closing_rounds": [some(rng, ["kadamu", "schwarze_sau"])],
        "kadamu_must_seat": [3, 4],
        "calls": ["double", "add"],
        "extras": [some(rng, MOST_EXTRAS)],
        "bock_triggers": [some(rng, get_args(Trigger))],
        "max_bock": [1, 2, 3],
        "writing": ["plus_minus", "plus", "minus"],
        "call_points": [0, 1, 2],
        "absage_points": [0, 1, 2],
        "lost_absage": ["reached", "plain", "twice", "as_made"],
        "at_120": ["ddv", "kontra", "bare"],
        "solo_points": [{}, {"damen": (3, 4), "lustsolo": (2, 0), "any": (1, 1)}],
        "solo_times": [3, 1],
        "undoubled": [some(rng, ["extras", "alten", "solo"])],
        "own_extras": [some(rng, OWN_EXTRAS)],
        "own_solos": [(), ("Köhler",)],
        "feigheit": [None, None, 0, 2],
        "hochzeit_points": [0, 2],
        "bock_points": [None, None, 0, 2],
        "bock_hands": [None, 1, 3],
        "bock_in_bock": ["add", "ignore", "restart"],
        "bock_skips": [(), some(rng, KINDS)],
        "bock_waits": [(), some(rng, KINDS)],
        "redeal_after": [some(rng, KINDS[4:7])],
        "solo_leads": [some(rng, KINDS[4:7])],
        "sit_out": [{"6": (rng.randint(1, 5),), "7": tuple(rng.sample(range(1, 7), 2))}],
    }
    preset = rng.choice(list(PRESETS.values()))
    choices |= {key: [False, True] for key, value in structs.asdict(preset).items() if isinstance(value, bool)}
    rules = structs.replace(preset, **{key: rng.choice(values) for key, values in choices.items()} | fixed)
    return score(Night(game="doppelkopf", players=NAMES[: rng.randint(4, 7)], rules=rules))


def outcome(rng, rules, calls=True):
    extras = some(rng, rules.all_extras)
    return {
        "result": rng.choice([120, rng.randint(0, 240), rng.randint(80, 160)]),
        "re_call": rng.choice([None] * 6 + ["re", *ABSAGEN]) if calls else None,
        "kontra_call": rng.choice([None] * 6 + ["kontra", *ABSAGEN]) if calls else None,
        "re_extras": extras[::2],
        "kontra_extras": extras[1::2],
    }


def any_hand(rng, state):
    """A possible hand, whatever the rules say to it."""
    rules, four = state.rules, state.turn.players
    kind = rng.choice(KINDS + ("normal",) * 5)
    count = {"normal": 2, "armut": 2, "hochzeit": rng.randint(1, 2)}.get(kind, 1)
    fields = outcome(rng, rules) if rng.random() < 0.9 else {"value": rng.randint(-6, 6)}
    if kind == "schwarze_sau":
        fields |= {"free": rng.randint(0, 3), "last_trick": "result" in fields and rng.random() < 0.3}
    fields["triggers_bock"] = rng.choice([False] * 8 + [True, 2])
    solo = rng.choice(rules.all_solos) if kind in KINDS[4:] else None
    return Hand(kind=kind, re=tuple(rng.sample(four, count)), solo=solo, **fields)


def any_entry(rng, state):
    present = state.present
    if state.turn.players and rng.random() < 0.75:
        return any_hand(rng, state)
    name = rng.choice(present)
    entries = [Join(player=absent, after=name) for absent in NAMES if absent not in present][:1]
    if len(present) > 3:
        entries += [Leave(player=name), Redeal(), Manual(points={name: -3})]
        entries += [Adjust(bock=rng.randint(0, 5), dealer=name), Adjust(waive=(name,), skip=("kadamu",))]
        entries += [Seats(order=tuple(rng.sample(present, len(present)))), Adjust(hands_left=rng.randint(0, 6))]
        entries += [StandIn(player=name, name=rng.choice(["Uwe", None])), Adjust(bock=(1, state.rules.max_bock, 1))]
        entries += [] if state.pot is None else [Adjust(pot=rng.choice([0, 10]))]
    return rng.choice(entries)


def any_night(rng, length=30, **fixed):
    night = begin(rng, **fixed)
    for _step in range(length):
        night = night.with_entry(any_entry(rng, night.state))
    return night


def proper_hand(rng, night):
    """A hand by the rules, chosen from `next` and the entries alone, without asking the engine what is allowed."""
    rules, coming = night.night.rules, night.game.next_json(night.state)
    kind, four, solo = coming["phase"], coming["players"], coming["solo"]
    player = coming["soloist"] or rng.choice(four[: rules.kadamu_must_seat] if kind == "kadamu" else four)
    if kind == "open":
        if rng.random() < 0.7:
            return Hand(kind="normal", re=tuple(rng.sample(four, 2)), **outcome(rng, rules))
        debts = [owed for name, owed in coming["nachspiele"] if name == player]
        kind = "pflichtsolo" if coming["pflichtsoli"][player] else "nachspiel" if debts else "lustsolo"
        solo = rng.choice(debts) if kind == "nachspiel" else None
    used = set()
    if kind == "pflichtsolo" and rules.distinct_pflichtsoli:
        used = {entry.solo for entry in night.night.entries if (entry.kind, entry.re) == (kind, (player,))}
        used |= FARBSOLI if used & FARBSOLI else set()
    solo = solo or rng.choice([one for one in rules.solos + rules.own_solos if one not in used])
    fields = outcome(rng, rules, kind != "nachspiel" or rules.replay_calls)
    free = 3 if (kind, fields["result"]) == ("schwarze_sau", 240) else 0
    return Hand(kind=kind, re=(player,), solo=solo, free=free, **fields)
