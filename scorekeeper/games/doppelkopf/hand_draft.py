"""The hand being entered: what has been chosen, and what follows from it."""

from contextlib import suppress
from typing import Any, Self

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import breaches, seats
from scorekeeper.games.doppelkopf.entries import PAIR_KINDS, SOLO_KINDS, Band, Hand, Kind, needs_solo
from scorekeeper.games.doppelkopf.rules import MOST_DOUBLINGS, Extra, Solo
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.doppelkopf.value import band_of
from scorekeeper.games.draft import PLAYER, Draft, DraftContext, Incomplete, typed_number
from scorekeeper.i18n import _

HOCHZEIT_ALONE: tuple[Kind, ...] = ("heimliche_hochzeit", "hochzeit")
_MOST_TRIGGERS = 4
# The fields in which a result can be typed.
RE_AUGEN, VALUE = "re_augen", "value"
FIELDS = (RE_AUGEN, "kontra_augen", VALUE)


class Chosen(Draft, frozen=True):
    """`re`, `free`, `dealer`, `four` and `bock` are None while they are as due. `typed` is the text in `field`."""

    re: tuple[str, ...] | None = None
    kind: Kind | None = None
    solo: Solo | None = None
    band: Band | None = None
    field: str = RE_AUGEN
    typed: str = ""
    calls: dict[str, Any] = {}
    extras: tuple[tuple[str, Extra], ...] = ()
    free: int | None = None
    last_trick: bool = False
    triggers_bock: int = 0
    dealer: str | None = None
    four: tuple[str, ...] | None = None
    bock: str | None = None
    # Also offer what the rules forbid.
    anyway: bool = False

    entry_type = Hand
    name_fields = ("re", "dealer", "four")
    filled_in = ("free", "kind", "four", "dealer")

    @classmethod
    def people_at(cls, state: DokoState) -> tuple[str, ...]:
        return state.turn.players

    @classmethod
    def of(cls, now: DraftContext, entry: Hand) -> Self:
        number = entry.value if entry.result is None else entry.result
        return cls(
            re=entry.re,
            kind=entry.kind,
            solo=entry.solo,
            band=entry.result if isinstance(entry.result, str) else None,
            field=RE_AUGEN if entry.value is None else VALUE,
            typed=str(number) if isinstance(number, int) else "",
            calls={"re": entry.re_call, "kontra": entry.kontra_call},
            extras=(*(("re", one) for one in entry.re_extras), *(("kontra", one) for one in entry.kontra_extras)),
            free=entry.free if entry.kind == "schwarze_sau" else None,
            last_trick=entry.last_trick,
            triggers_bock=int(entry.triggers_bock),
            dealer=entry.dealer,
            four=entry.players,
            bock=None if entry.bock is None else str(entry.bock),
        )

    def filled(self, state: DokoState) -> Self:
        """In a Vorführung, player and solo need no asking."""
        turn = state.turn
        return replace(self, re=(turn.soloist,), solo=turn.solo) if self.re is None and turn.soloist else self

    @property
    def side(self) -> tuple[str, ...]:
        return self.re or ()

    @property
    def counted(self) -> bool:
        return self.field == VALUE and bool(self.typed.strip(" -"))

    def playing(self, state: DokoState) -> tuple[str, ...]:
        if self.four is not None:
            return self.four
        if self.dealer in state.present and self.dealer != state.turn.dealer:
            return seats.the_four(state.rules, state.present, self.dealer)
        return state.turn.players

    def soloist(self, state: DokoState) -> str:
        """Before one is picked, anyone will do to say what the phase asks for."""
        return next((name for name in self.side if name in state.totals), next(iter(state.totals)))

    def alone(self, state: DokoState) -> bool:
        return len(self.side) == 1 or (not self.side and solos_only(state))

    def played_as(self, state: DokoState) -> Kind:
        if not self.alone(state):
            return self.kind if self.kind in PAIR_KINDS else "normal"
        if self.kind in SOLO_KINDS + HOCHZEIT_ALONE and self.side:
            return self.kind
        return breaches.usual_kind(state, self.soloist(state), self.solo)

    def undecided(self, state: DokoState) -> bool:
        """A forgotten partner must never be booked as a solo."""
        kind = self.played_as(state)
        return kind in SOLO_KINDS and not (self.solo or self.kind == kind or solos_only(state))

    def made(self, side: str) -> tuple[Extra, ...]:
        return tuple(extra for own, extra in self.extras if own == side)

    def result(self) -> int | Band | None:
        if self.field == VALUE or (augen := typed_number(self.typed, _("Augen"))) is None:
            return self.band
        if not 0 <= augen <= 240:
            raise Refused(_("A side has 0 to 240 Augen."))
        return augen if self.field == RE_AUGEN else 240 - augen

    def free_players(self, state: DokoState) -> int:
        """Where the soloist has every trick, all three others are free."""
        with suppress(Refused):
            if self.free is None and (result := self.result()) is not None and not self.last_trick:
                return 3 * (band_of(result, state.rules.nines) == "re_schwarz")
        return self.free or 0

    def choose(self, now: DraftContext, group: str, value: Any) -> Draft:
        draft, (side, _sign, what) = self.filled(now.state), group.partition(":")
        if group == PLAYER:
            return draft._pick(now.state, value)
        if group == "kind":
            return replace(draft, kind=value, solo=draft.solo if value in SOLO_KINDS else None)
        if group == "solo":
            return draft._choose_solo(now.state, value)
        if group == "band":
            return replace(draft, band=value, typed="")
        if group in FIELDS:
            return replace(draft, band=None, field=group, typed=value)
        if what == "call":
            return replace(draft, calls=draft.calls | {side: None if draft.calls.get(side) == value else value})
        if what == "extra":
            return draft._add_extra(now.state, side, value)
        if group == "own":
            return draft._add_extra(now.state, *value.split(":", 1))
        if value == "triggers_bock":
            most = _MOST_TRIGGERS if now.state.rules.bock_per_trigger else 1
            return replace(draft, triggers_bock=draft.triggers_bock + 1 if draft.triggers_bock < most else 0)
        if value == "free":
            return replace(draft, free=(draft.free_players(now.state) + 1) % 4)
        return replace(draft, **{value: not getattr(draft, value)})

    def _pick(self, state: DokoState, name: str) -> Self:
        if name not in (*self.playing(state), *self.side):
            text = _("{name} sits this hand out. If not: “Exception …”, then “Dealer, Bock …”.")
            raise Refused(text.format(name=name))
        if solos_only(state) and not self.anyway and len(self.side) < 2:
            return replace(self, re=(name,))
        if name in self.side:
            return replace(self, re=tuple(other for other in self.side if other != name))
        return replace(self, re=(*self.side[-1:], name), solo=None if self.side else self.solo)

    def _choose_solo(self, state: DokoState, solo: Solo) -> Self:
        unowed = self.kind == "nachspiel" and solo not in state.debts_of(self.soloist(state)) and not self.anyway
        kind = self.kind if self.kind in SOLO_KINDS and not unowed else None
        return replace(self, kind=kind, solo=None if solo == self.solo != state.turn.solo else solo)

    def _add_extra(self, state: DokoState, side: str, extra: Extra) -> Self:
        """One more; after the most a hand can hold, none. A side that has none takes one over."""
        same = [made for made in self.extras if made[1] == extra]
        if len(same) < state.rules.all_extras.get(extra, 0):
            return replace(self, extras=(*self.extras, (side, extra)))
        if (side, extra) in same or not same:
            return replace(self, extras=tuple(made for made in self.extras if made != (side, extra)))
        at = self.extras.index(same[0])
        return replace(self, extras=(*self.extras[:at], *self.extras[at + 1 :], (side, extra)))

    def entry(self, now: DraftContext) -> Hand:
        state: DokoState = now.state
        draft = self.filled(state)
        kind, result, counted = draft.played_as(state), draft.result(), draft.counted
        value = typed_number(draft.typed, _("Value")) if counted else None
        if not state.turn.players:
            raise Incomplete(_("Someone has to join before the next hand"))
        if not draft.side:
            raise Incomplete(
                _("Who played the solo?") if solos_only(state) else _("Who was Re? Choose two, or one for a solo")
            )
        if draft.undecided(state):
            raise Incomplete(_("Choose {name}'s partner, or the solo").format(name=draft.side[0]))
        if draft.solo is None and needs_solo(kind, state.rules):
            raise Incomplete(_("Which solo did {name} play?").format(name=draft.side[0]))
        if result is None and value is None:
            raise Incomplete(_("How did it end?"))
        sau, order = kind == "schwarze_sau", [*state.totals, *draft.side]
        return Hand(
            kind=kind,
            # In a Hochzeit the first is its holder.
            re=draft.side if kind == "hochzeit" else tuple(sorted(draft.side, key=order.index)),
            solo=draft.solo if kind in SOLO_KINDS else None,
            result=result,
            value=value,
            re_call=None if counted else draft.calls.get("re"),
            kontra_call=None if counted else draft.calls.get("kontra"),
            re_extras=() if counted else draft.made("re"),
            kontra_extras=() if counted else draft.made("kontra"),
            triggers_bock=draft.triggers_bock if draft.triggers_bock > 1 else bool(draft.triggers_bock),
            free=draft.free_players(state) if sau else 0,
            last_trick=draft.last_trick and sau and not counted,
            dealer=draft.dealer or state.turn.dealer,
            players=draft.playing(state),
            bock=typed_number(draft.bock or "", "Bock", 0, MOST_DOUBLINGS),
        )


def solos_only(state: DokoState) -> bool:
    return state.turn.phase in SOLO_KINDS
