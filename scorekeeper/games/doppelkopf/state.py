"""A Doppelkopf night between two entries, and what the table does next."""

from typing import Literal

from msgspec import Struct, structs

from scorekeeper.games.doppelkopf import seats
from scorekeeper.games.doppelkopf.bock import Queue
from scorekeeper.games.doppelkopf.rules import ClosingRound, DokoRules, Kind, Solo
from scorekeeper.games.seating import Seated

Phase = Literal["open", "pflichtsolo", "nachspiel", "kadamu", "schwarze_sau", "finished"]
Debt = tuple[str, Solo]


class Turn(Struct, frozen=True, gc=False):
    phase: Phase = "open"
    dealer: str = ""
    players: tuple[str, ...] = ()
    soloist: str | None = None
    solo: Solo | None = None


class DokoState(Seated, kw_only=True, frozen=True):
    rules: DokoRules
    # Where the rotation stands; a Vorführung can name another dealer in `turn`.
    due_dealer: str
    pot: int | None
    hands_in_all: int | None
    owed: dict[str, int]
    # Of the last round, once it has been called.
    hands_left: int | None = None
    redeals: int = 0
    pflichtsoli_played: dict[str, tuple[Solo | None, ...]] = {}
    debts: tuple[Debt, ...] = ()
    bock: Queue = ()
    closing_played: dict[str, int] = {}
    skipped: frozenset[ClosingRound] = frozenset()
    turn: Turn = Turn()

    @property
    def resting(self) -> tuple[str, ...]:
        return tuple(name for name in self.present if self.turn.players and name not in self.turn.players)

    @property
    def present_debts(self) -> list[Debt]:
        return [debt for debt in self.debts if debt[0] in self.present]

    @property
    def present_owed(self) -> int:
        return sum([self.owed[name] for name in self.present])

    @property
    def open_ended(self) -> bool:
        return self.pot is None and self.hands_in_all is None and self.hands_left is None

    @property
    def doublings(self) -> int:
        return len(self.bock[0]) if self.bock else 0

    def doublings_for(self, sort: Kind) -> int:
        return 0 if sort in self.rules.bock_skips else self.doublings

    @property
    def bock_levels(self) -> tuple[int, ...]:
        return tuple(map(len, self.bock))

    def debt_settled_by(self, player: str, solo: Solo | None) -> int | None:
        """The place in `debts` of the oldest one that this Nachspiel would settle."""
        same = self.rules.same_replay
        return next((at for at, (name, owed) in enumerate(self.debts) if name == player and same(owed, solo)), None)

    def debts_of(self, player: str) -> list[Solo]:
        return [solo for name, solo in self.debts if name == player]

    def closing_left(self, kind: ClosingRound) -> int:
        if kind not in self.rules.closing_rounds or kind in self.skipped:
            return 0
        return max(0, len(self.present) - self.closing_played.get(kind, 0))


def start(rules: DokoRules, players: tuple[str, ...]) -> DokoState:
    per_player = rules.hands_per_player if rules.pot is None else None
    return DokoState(
        totals=dict.fromkeys(players, 0),
        rules=rules,
        present=players,
        due_dealer=players[0],
        pot=rules.pot,
        hands_in_all=None if per_player is None else per_player * len(players),
        owed=dict.fromkeys(players, rules.pflichtsoli),
    )


def settle(state: DokoState) -> DokoState:
    turn = _turn(state, _phase(state))
    return structs.replace(state, turn=turn, finished=turn.phase == "finished")


def _phase(state: DokoState) -> Phase:
    if state.ended:
        return "finished"
    if state.hands_left != 0 and (
        state.pot
        or (
            state.pot is None and (state.hands_in_all is None or state.hands_in_all - state.played > state.present_owed)
        )
    ):
        return "open"
    if state.present_owed:
        return "pflichtsolo"
    if state.present_debts:
        return "nachspiel"
    for kind in state.rules.closing_rounds:
        if state.closing_left(kind):
            return kind
    return "finished"


def _turn(state: DokoState, phase: Phase) -> Turn:
    rules, present, dealer = state.rules, state.present, state.due_dealer
    four = seats.the_four(rules, present, dealer)
    if four and phase == "nachspiel":
        soloist, solo = state.present_debts[0]
        dealer = seats.dealer_for_mittelhand(rules, present, soloist)
        return Turn(phase, dealer, seats.the_four(rules, present, dealer), soloist, solo)
    if four and phase == "pflichtsolo":
        most = max([state.owed[name] for name in present])
        while not (due := [name for name in four if state.owed[name] == most]):
            dealer = seats.clockwise(present, dealer)
            four = seats.the_four(rules, present, dealer)
        return Turn(phase, dealer, four, due[0])
    return Turn(phase, dealer, four)


def phases_in_order(state: DokoState) -> list[Phase]:
    """The phases this night can pass through; none if it is open-ended."""
    rules = state.rules
    if state.open_ended:
        return []
    played: dict[Phase, object] = {"open": True, "pflichtsolo": rules.pflichtsoli, "nachspiel": rules.replays}
    for kind in rules.closing_rounds:
        played[kind] = kind not in state.skipped
    played["finished"] = state.finished
    return [phase for phase, applies in played.items() if applies]


def fewest_hands_left(state: DokoState) -> int | None:
    """How many hands the night still takes at the least; None if it is open-ended."""
    if state.open_ended:
        return None
    later = len(state.present_debts) + sum(state.closing_left(kind) for kind in set(state.rules.closing_rounds))
    owed = state.present_owed
    if state.turn.phase != "open":
        return later + owed
    if state.pot is not None:
        return later + (owed + 1 if state.hands_left is None else max(owed, min(owed + 1, state.hands_left)))
    limits = [state.hands_left, None if state.hands_in_all is None else state.hands_in_all - state.played]
    return later + max(owed, min(limit for limit in limits if limit is not None))
