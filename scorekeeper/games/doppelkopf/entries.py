"""What is written down at a Doppelkopf table."""

from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf.rules import (
    MOST_DOUBLINGS,
    MOST_HANDS,
    MOST_TRIGGERS,
    ClosingRound,
    Count,
    DokoRules,
    Extra,
    Pot,
    Solo,
)
from scorekeeper.games.doppelkopf.rules import PAIR_KINDS as PAIR_KINDS
from scorekeeper.games.doppelkopf.rules import SOLO_KINDS as SOLO_KINDS
from scorekeeper.games.doppelkopf.rules import Kind as Kind
from scorekeeper.games.entries import Entry, Points
from scorekeeper.i18n import _

Band = Literal[
    "re_schwarz",
    "re_30",
    "re_60",
    "re_90",
    "re",
    "split",
    "kontra",
    "kontra_90",
    "kontra_60",
    "kontra_30",
    "kontra_schwarz",
]
Side = Literal["re", "kontra"]
Doublings = Annotated[int, Meta(ge=1, le=MOST_DOUBLINGS)]

ABSAGEN = ("90", "60", "30", "schwarz")


class Hand(Entry, tag="hand", frozen=True):
    kind: Kind
    re: tuple[str, ...]
    solo: Solo | None = None
    result: Annotated[int, Meta(ge=0, le=240)] | Band | None = None
    re_call: Literal["re", "90", "60", "30", "schwarz"] | None = None
    kontra_call: Literal["kontra", "90", "60", "30", "schwarz"] | None = None
    re_extras: tuple[Extra, ...] = ()
    kontra_extras: tuple[Extra, ...] = ()
    value: Points | None = None
    triggers_bock: bool | Annotated[int, Meta(ge=0, le=MOST_TRIGGERS)] = False
    free: Annotated[int, Meta(ge=0, le=3)] = 0
    last_trick: bool = False
    dealer: str | None = None
    players: tuple[str, ...] | None = None
    bock: Annotated[int, Meta(ge=0, le=MOST_DOUBLINGS)] | None = None

    name_fields = ("re", "dealer", "players")
    is_play = True
    is_numbered = True

    @property
    def sort(self) -> Kind:
        return sort_of(self.kind, len(self.re) == 1)

    def without(self, name: str) -> Self | None:
        return Entry.without(structs.replace(self, dealer=None) if self.dealer == name else self, name)


class Redeal(Entry, tag="redeal", frozen=True):
    pass


class Seats(Entry, tag="seats", frozen=True):
    order: tuple[str, ...]

    name_fields = ("order",)

    def without(self, name: str) -> Self:
        return structs.replace(self, order=tuple(other for other in self.order if other != name))


class Adjust(Entry, tag="adjust", frozen=True):
    pot: Pot | None = None
    bock: Count | Annotated[tuple[Doublings, ...], Meta(max_length=MOST_HANDS)] | None = None
    dealer: str | None = None
    waive: tuple[str, ...] = ()
    skip: tuple[ClosingRound, ...] = ()
    hands_left: Count | None = None

    name_fields = ("dealer", "waive")

    def without(self, name: str) -> Self | None:
        waive = tuple(other for other in self.waive if other != name)
        rest = structs.replace(self, dealer=None if self.dealer == name else self.dealer, waive=waive)
        return None if rest == Adjust(note=self.note) else rest


def sort_of(kind: Kind, alone: bool) -> Kind:
    return "heimliche_hochzeit" if alone and kind == "hochzeit" else kind


def needs_solo(kind: Kind, rules: DokoRules) -> bool:
    return rules.distinct_pflichtsoli if kind == "pflichtsolo" else kind in ("lustsolo", "nachspiel") and rules.replays


def check_hand(hand: Hand, rules: DokoRules) -> None:
    """Refuse what cannot have happened, whoever sits at the table."""
    kind, count = hand.kind, len(hand.re)
    if count != len(set(hand.re)):
        raise Refused(_("A Re player is named twice."))
    if kind == "hochzeit":
        if count not in (1, 2):
            raise Refused(_("A Hochzeit has one or two Re players, not {count}.").format(count=count))
    elif count != (2 if kind in PAIR_KINDS else 1):
        text = _("“{kind}” has one Re player, not {count}.")
        if kind in PAIR_KINDS:
            text = _("“{kind}” has two Re players, not {count}.")
        raise Refused(text.format(kind=kind, count=count))
    if hand.solo is None:
        if needs_solo(kind, rules):
            raise Refused(_("Under these rules “{kind}” needs its “solo”.").format(kind=kind))
    elif kind not in SOLO_KINDS:
        raise Refused(_("“{kind}” has no “solo”.").format(kind=kind))
    elif hand.solo not in rules.all_solos:
        raise _unknown(hand.solo, "solo")
    if kind != "schwarze_sau" and (hand.free or hand.last_trick):
        raise Refused(_("Free players and the last trick count in Schwarze Sau only."))
    extras = hand.re_extras + hand.kontra_extras
    if hand.value is None:
        if hand.result is None:
            raise Refused(_("The hand has neither a “result” nor a “value”."))
    elif hand.result is not None or hand.re_call or hand.kontra_call or extras or hand.last_trick:
        raise Refused(_("A counted “value” stands instead of result, calls, Sonderpunkte and last trick."))
    most = rules.all_extras if extras else {}
    for extra in dict.fromkeys(extras):
        if extra not in most:
            raise _unknown(extra, "re_extras" if extra in hand.re_extras else "kontra_extras")
        if extras.count(extra) > most[extra]:
            raise Refused(_("A hand has at most {most} × “{extra}”.").format(most=most[extra], extra=extra))


def _unknown(word: str, field: str) -> Refused:
    return Refused(_("“{0}” is not a possible value for “{field}”.").format(word[:60], field=field))
