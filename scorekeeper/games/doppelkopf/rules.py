"""Doppelkopf's settings and presets."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, field, structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import _

Kind = Literal[
    "normal",
    "hochzeit",
    "armut",
    "heimliche_hochzeit",
    "pflichtsolo",
    "lustsolo",
    "nachspiel",
    "kadamu",
    "schwarze_sau",
]
BuiltInSolo = Literal["damen", "buben", "gemischt", "fleischlos", "karo", "herz", "pik", "kreuz", "koenig"]
BuiltInExtra = Literal["fuchs", "dolle", "charlie", "herzstich", "doppelkopf", "charlie_caught", "fuchs_last"]
# A built-in word, or one of the group's own.
Solo = str
Extra = str
Trigger = Literal[
    "re_kontra", "split", "zero", "herzstich", "lost_solo", "lost_call", "lost_re", "lost_kontra", "schwarz"
]
ClosingRound = Literal["kadamu", "schwarze_sau"]
ChosenSolo = Literal["pflichtsolo", "lustsolo", "nachspiel"]
Part = Literal["extras", "alten", "solo"]

PAIR_KINDS: tuple[Kind, ...] = ("normal", "hochzeit", "armut")
SOLO_KINDS: tuple[Kind, ...] = ("pflichtsolo", "lustsolo", "nachspiel", "kadamu", "schwarze_sau")
LONE_SORTS: tuple[Kind, ...] = ("heimliche_hochzeit", *SOLO_KINDS)
SOLOS: tuple[BuiltInSolo, ...] = ("damen", "buben", "gemischt", "fleischlos", "karo", "herz", "pik", "kreuz", "koenig")
CLOSING_ROUNDS: tuple[ClosingRound, ...] = ("kadamu", "schwarze_sau")
FARBSOLI = frozenset({"karo", "herz", "pik", "kreuz"})
MOST_EXTRAS: dict[Extra, int] = {
    "fuchs": 2,
    "dolle": 2,
    "charlie": 1,
    "herzstich": 1,
    "doppelkopf": 4,
    "charlie_caught": 2,
    "fuchs_last": 1,
}

MOST_POT = 100_000
MOST_DOUBLINGS = 20
MOST_HANDS = 1_000
MOST_PFLICHTSOLI = 20
MOST_PRICE = 10_000
MOST_OWN_WORDS = 50
MOST_OF_A_WORD = 100
MOST_TRIGGERS = 10

Pot = Annotated[int, Meta(ge=0, le=MOST_POT)]
Count = Annotated[int, Meta(ge=0, le=MOST_HANDS)]
Price = Annotated[int, Meta(ge=0, le=MOST_PRICE)]


class OwnExtra(Struct, frozen=True, forbid_unknown_fields=True):
    word: str
    points: Annotated[int, Meta(ge=1, le=MOST_PRICE)] = 1
    most: Annotated[int, Meta(ge=1, le=MOST_OF_A_WORD)] = 1
    to: Literal["side", "winner", "doubles"] = "side"
    solo: bool = False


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
    solos: Annotated[tuple[BuiltInSolo, ...], Meta(max_length=50)]
    forced_solos: Annotated[tuple[BuiltInSolo, ...], Meta(max_length=50)]
    calls: Literal["double", "add"]
    gegen_die_alten: bool
    extras: Annotated[tuple[BuiltInExtra, ...], Meta(max_length=50)]
    solo_extras: bool
    bock_triggers: Annotated[tuple[Trigger, ...], Meta(max_length=50)]
    bock_per_trigger: bool
    max_bock: Annotated[int, Meta(ge=1, le=MOST_DOUBLINGS)]
    writing: Literal["plus_minus", "plus", "minus"]
    nines: bool
    # The defaults are how nights were counted before these could be set, so they must never change.
    call_points: Price = 2
    absage_points: Price = 1
    lost_absage: Literal["reached", "plain", "twice", "as_made"] = "reached"
    at_120: Literal["ddv", "kontra", "bare"] = "ddv"
    solo_points: dict[str, tuple[Price, Price]] = {}
    solo_times: Literal[1, 3] = 3
    undoubled: Annotated[tuple[Part, ...], Meta(max_length=50)] = ()
    own_extras: Annotated[tuple[OwnExtra, ...], Meta(max_length=MOST_OWN_WORDS)] = ()
    own_solos: Annotated[tuple[str, ...], Meta(max_length=MOST_OWN_WORDS)] = ()
    feigheit: Count | None = None
    hochzeit_points: Price = 0
    bock_points: Price | None = None
    bock_hands: Annotated[int, Meta(ge=1, le=MOST_HANDS)] | None = None
    bock_in_bock: Literal["add", "ignore", "restart"] = "add"
    bock_skips: Annotated[tuple[Kind, ...], Meta(max_length=50)] = ()
    bock_waits: Annotated[tuple[Kind, ...], Meta(max_length=50)] = ()
    redeal_after: Annotated[tuple[ChosenSolo, ...], Meta(max_length=50)] = ("pflichtsolo",)
    solo_leads: Annotated[tuple[ChosenSolo, ...], Meta(max_length=50)] = ("pflichtsolo",)
    replay_any_suit: bool = False
    sit_out: dict[str, tuple[int, ...]] = field(default_factory=lambda: {"6": (3,), "7": (2, 4)})

    @property
    def all_solos(self) -> tuple[Solo, ...]:
        """Every solo that a hand can name, allowed or not."""
        return (*SOLOS, *self.own_solos)

    @property
    def all_extras(self) -> dict[Extra, int]:
        """Every Sonderpunkt that a hand can list, paid or not, with the most it can hold."""
        return MOST_EXTRAS | {own.word: own.most for own in self.own_extras}

    def same_replay(self, one: Solo | None, other: Solo | None) -> bool:
        return one == other or (self.replay_any_suit and one in FARBSOLI and other in FARBSOLI)

    def played(self, kinds: Collection[str]) -> list[str]:
        """Those of these kinds of solo that open play has."""
        has = {"pflichtsolo": self.pflichtsoli, "lustsolo": True, "nachspiel": self.replays}
        return [kind for kind in has if has[kind] and kind in kinds]


def check_rules(rules: DokoRules) -> None:
    _check_own_words([own.word for own in rules.own_extras], MOST_EXTRAS, "own_extras")
    _check_own_words(rules.own_solos, SOLOS, "own_solos")
    for key in rules.solo_points:
        if key not in (*rules.all_solos, *LONE_SORTS, "any"):
            text = _("“{key}” in “solo_points” is no solo, no sort of hand with one Re player, and not “any”.")
            raise Refused(text.format(key=key[: limits.NAME_LETTERS]))
    if rules.sit_out.keys() != {"6", "7"}:
        raise Refused(_("“sit_out” needs the keys “6” and “7”, and no others."))
    for key, places in rules.sit_out.items():
        count = int(key)
        if len(places) != count - 5 or len(set(places).intersection(range(1, count))) != len(places):
            if count == 6:
                raise Refused(_("With six at the table, “sit_out” names one seat from 1 to 5."))
            raise Refused(_("With seven at the table, “sit_out” names two different seats from 1 to 6."))


def _check_own_words(words: Sequence[str], built_in: Collection[str], setting: str) -> None:
    for word in words:
        check_name(word)
        if word in built_in:
            raise Refused(_("“{word}” is built in and cannot be one of “{field}”.").format(word=word, field=setting))
        if words.count(word) > 1:
            raise Refused(_("The name “{name}” is there twice.").format(name=word))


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
