"""The hand being entered: what has been chosen, what follows from it, and what is worth offering."""

from scorekeeper.games.doppelkopf import breaches, value
from scorekeeper.games.doppelkopf.entries import ABSAGEN, PAIR_KINDS, SOLO_KINDS, Band, Hand, Kind, Side, needs_solo
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, SOLOS, Extra, Solo
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.i18n import _
from ui.desktop.games.contract import Incomplete

HOCHZEIT_ALONE: tuple[Kind, ...] = ("heimliche_hochzeit", "hochzeit")


class Draft:
    def __init__(self, state: DokoState, hand: Hand | None = None) -> None:
        self.state = state
        turn = state.turn
        given = hand or Hand(kind="normal", re=(turn.soloist,) if turn.soloist else (), solo=turn.solo)
        self.re = list(given.re)
        self.chosen_kind = hand.kind if hand else None
        self.solo, self.result, self.value = given.solo, given.result, given.value
        self.calls: dict[Side, str | None] = {"re": given.re_call, "kontra": given.kontra_call}
        self.extras: dict[Side, list[Extra]] = {"re": list(given.re_extras), "kontra": list(given.kontra_extras)}
        self.free, self.last_trick, self.triggers_bock = given.free, given.last_trick, given.triggers_bock
        self.dealer, self.bock = given.dealer or turn.dealer, given.bock
        self.four = given.players or turn.players
        # "Trotzdem": also offer what the rules forbid.
        self.anyway = False

    @property
    def solos_only(self) -> bool:
        return self.state.turn.phase in SOLO_KINDS

    @property
    def kind(self) -> Kind:
        if len(self.re) == 2:
            return self.chosen_kind if self.chosen_kind in PAIR_KINDS else "normal"
        if self.chosen_kind in SOLO_KINDS + HOCHZEIT_ALONE and self.re:
            return self.chosen_kind
        if self.re or self.solos_only:
            return breaches.usual_kind(self.state, self._someone, self.solo)
        return self.chosen_kind if self.chosen_kind in PAIR_KINDS else "normal"

    @property
    def _someone(self) -> str:
        return self.re[0] if self.re else next(iter(self.state.totals))

    # Choosing

    def pick(self, name: str) -> None:
        if self.solos_only and not self.anyway and len(self.re) < 2:
            self.re = [name]
        elif name in self.re:
            self.re.remove(name)
        else:
            self.re = [*self.re[-1:], name]
        if len(self.re) == 2:
            self.solo = None

    def choose_kind(self, kind: Kind) -> None:
        self.chosen_kind = kind
        if kind not in SOLO_KINDS:
            self.solo = None

    def choose_solo(self, solo: Solo) -> None:
        self.solo = None if solo == self.solo != self.state.turn.solo else solo
        unowed = self.chosen_kind == "nachspiel" and solo not in self.state.debts_of(self._someone) and not self.anyway
        if self.chosen_kind not in SOLO_KINDS or unowed:
            self.chosen_kind = None

    def choose_call(self, side: Side, word: str) -> None:
        self.calls[side] = None if self.calls[side] == word else word

    def next_call(self, side: Side) -> str | None:
        ladder = [None, side, *ABSAGEN]
        return ladder[(ladder.index(self.calls[side]) + 1) % len(ladder)]

    def add_extra(self, side: Side, extra: Extra) -> None:
        """One more, and after the most a hand can hold, none."""
        if (self.extras["re"] + self.extras["kontra"]).count(extra) < MOST_EXTRAS[extra]:
            self.extras[side].append(extra)
        elif extra in self.extras[side]:
            self.extras[side] = [other for other in self.extras[side] if other != extra]
        else:
            self.extras["kontra" if side == "re" else "re"].remove(extra)
            self.extras[side].append(extra)

    def choose_result(self, result: int | Band | None) -> None:
        self.result, self.value = result, None

    def seat(self, dealer: str, four: tuple[str, ...]) -> None:
        self.dealer, self.four = dealer, four
        self.re = [name for name in self.re if name in four]

    # Offering. What has been chosen always stays in view.

    def kinds(self) -> list[Kind]:
        if len(self.re) == 2 or not (self.re or self.solos_only):
            return list(PAIR_KINDS)
        if self.anyway:
            return [*SOLO_KINDS, *HOCHZEIT_ALONE]
        usual = breaches.usual_kind(self.state, self._someone, self.solo)
        kinds = [usual]
        if not self.solos_only:
            kinds += ["lustsolo", *HOCHZEIT_ALONE] if usual == "nachspiel" else HOCHZEIT_ALONE
        return list(dict.fromkeys([*kinds, self.kind]))

    def solos(self) -> list[Solo]:
        if len(self.re) == 2 or not (self.re or self.solos_only):
            return []
        state, player = self.state, self._someone

        def allowed(solo: Solo) -> bool:
            return not breaches.choice_warnings(state, breaches.usual_kind(state, player, solo), player, solo)

        return [solo for solo in SOLOS if self.anyway or solo == self.solo or allowed(solo)]

    def owed_solos(self) -> list[Solo]:
        return self.state.debts_of(self.re[0]) if len(self.re) == 1 and self.kind != "pflichtsolo" else []

    def offers_calls(self) -> bool:
        allowed = breaches.calls_allowed(self.state, self.kind, self.last_trick and self.kind == "schwarze_sau")
        return self.value is None and (allowed or self.anyway or any(self.calls.values()))

    def offered_extras(self) -> list[Extra]:
        rules, kind = self.state.rules, self.kind
        paid = value.paid_extras(rules, kind, len(self.re) == 1 or kind in SOLO_KINDS, self.solo)
        wanted = {*paid, *rules.bock_triggers, *self.extras["re"], *self.extras["kontra"]}
        return [extra for extra in MOST_EXTRAS if self.value is None and (self.anyway or extra in wanted)]

    def hand(self) -> Hand:
        kind, counted = self.kind, self.value is not None
        if not self.four:
            raise Incomplete(_("Someone has to join before the next hand"))
        if not self.re:
            raise Incomplete(
                _("Who played the solo?") if self.solos_only else _("Who was Re? Choose two, or one for a solo")
            )
        if kind in SOLO_KINDS and self.solo is None:
            # A forgotten partner must never be booked as a solo.
            if not self.solos_only and self.chosen_kind != kind:
                raise Incomplete(_("Choose {name}'s partner, or the solo").format(name=self.re[0]))
            if needs_solo(kind, self.state.rules):
                raise Incomplete(_("Which solo did {name} play?").format(name=self.re[0]))
        if self.result is None and not counted:
            raise Incomplete(_("How did it end?"))
        sau = kind == "schwarze_sau"
        return Hand(
            kind=kind,
            re=tuple(sorted(self.re, key=list(self.state.totals).index)),
            solo=self.solo if kind in SOLO_KINDS else None,
            result=self.result,
            value=self.value,
            re_call=None if counted else self.calls["re"],  # type: ignore[arg-type]
            kontra_call=None if counted else self.calls["kontra"],  # type: ignore[arg-type]
            re_extras=() if counted else tuple(self.extras["re"]),
            kontra_extras=() if counted else tuple(self.extras["kontra"]),
            triggers_bock=self.triggers_bock,
            free=self.free if sau else 0,
            last_trick=self.last_trick and sau and not counted,
            dealer=self.dealer,
            players=self.four,
            bock=self.bock,
        )
