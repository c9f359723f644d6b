"""Doppelkopf's settings and presets."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from scorekeeper.games.base import Rules

Solo = Literal["damen", "buben", "gemischt", "fleischlos", "karo", "herz", "pik", "kreuz", "koenig"]
Extra = Literal["fuchs", "dolle", "charlie", "herzstich", "doppelkopf"]
Trigger = Literal["re_kontra", "split", "zero", "herzstich", "lost_solo", "lost_call"]
ClosingRound = Literal["kadamu", "schwarze_sau"]

SOLOS: tuple[Solo, ...] = ("damen", "buben", "gemischt", "fleischlos", "karo", "herz", "pik", "kreuz", "koenig")
CLOSING_ROUNDS: tuple[ClosingRound, ...] = ("kadamu", "schwarze_sau")
FARBSOLI = frozenset({"karo", "herz", "pik", "kreuz"})
MOST_EXTRAS: dict[Extra, int] = {"fuchs": 2, "dolle": 2, "charlie": 1, "herzstich": 1, "doppelkopf": 4}

MOST_POT = 100_000
MOST_DOUBLINGS = 20
MOST_HANDS = 1_000
MOST_PFLICHTSOLI = 20

Pot = Annotated[int, Meta(ge=0, le=MOST_POT)]
Count = Annotated[int, Meta(ge=0, le=MOST_HANDS)]


class DokoRules(Rules, kw_only=True, frozen=True):
    pot: Pot | None
    pot_takes: Literal["value", "undoubled", "winners"]
    hands_per_player: Count | None
    pflichtsoli: Annotated[int, Meta(ge=0, le=MOST_PFLICHTSOLI)]
    distinct_pflichtsoli: bool
    max_redeals: Count | None
    replays: bool
    replay_calls: bool
    closing_rounds: Annotated[tuple[ClosingRound, ...], Meta(max_length=50)]
    kadamu_must_seat: Literal[3, 4]
    solos: Annotated[tuple[Solo, ...], Meta(max_length=50)]
    forced_solos: Annotated[tuple[Solo, ...], Meta(max_length=50)]
    calls: Literal["double", "add"]
    gegen_die_alten: bool
    extras: Annotated[tuple[Extra, ...], Meta(max_length=50)]
    solo_extras: bool
    bock_triggers: Annotated[tuple[Trigger, ...], Meta(max_length=50)]
    bock_per_trigger: bool
    max_bock: Annotated[int, Meta(ge=1, le=MOST_DOUBLINGS)]
    writing: Literal["plus_minus", "plus", "minus"]
    nines: bool


TOPF = DokoRules(
    preset="topf",
    pot=40,
    pot_takes="value",
    hands_per_player=None,
    pflichtsoli=2,
    distinct_pflichtsoli=True,
    max_redeals=3,
    replays=True,
    replay_calls=False,
    closing_rounds=("kadamu", "schwarze_sau"),
    kadamu_must_seat=3,
    solos=("damen", "buben", "gemischt", "fleischlos", "karo", "herz", "pik", "kreuz"),
    forced_solos=("koenig",),
    calls="double",
    gegen_die_alten=False,
    extras=("dolle", "fuchs", "herzstich", "charlie", "doppelkopf"),
    solo_extras=True,
    bock_triggers=("re_kontra", "split", "zero"),
    bock_per_trigger=False,
    max_bock=1,
    writing="plus_minus",
    nines=False,
)

DDV = structs.replace(
    TOPF,
    preset="ddv",
    pot=None,
    hands_per_player=6,
    pflichtsoli=1,
    distinct_pflichtsoli=False,
    max_redeals=None,
    replays=False,
    closing_rounds=(),
    solos=("damen", "buben", "fleischlos", "karo", "herz", "pik", "kreuz"),
    forced_solos=(),
    calls="add",
    gegen_die_alten=True,
    extras=("fuchs", "charlie", "doppelkopf"),
    solo_extras=False,
    bock_triggers=(),
    nines=True,
)

KNEIPE = structs.replace(
    DDV,
    preset="kneipe",
    hands_per_player=None,
    pflichtsoli=0,
    solos=SOLOS,
    calls="double",
    bock_triggers=(*TOPF.bock_triggers, "herzstich", "lost_solo"),
    max_bock=2,
    nines=False,
)

PRESETS = {rules.preset: rules for rules in (TOPF, DDV, KNEIPE)}
