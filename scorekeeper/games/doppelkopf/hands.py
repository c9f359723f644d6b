"""What a hand does to the night: points, Topf, duties, Bock and the deal."""

from typing import Any

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.base import Outcome, Row
from scorekeeper.games.doppelkopf import bock, breaches, seats, value
from scorekeeper.games.doppelkopf.entries import SOLO_KINDS, Hand, check_hand
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.i18n import _


class Played(Struct, frozen=True, gc=False):
    hand: Hand
    dealer: str
    players: tuple[str, ...]
    leader: str
    bock: int
    worth: value.Worth
    triggers: tuple[str, ...]
    # The Bockrunden that the triggers started.
    rounds: int
    # What a Hochzeit's holder gets from each of the others, beside the value.
    premium: int


DokoOutcome = Outcome[DokoState, Played]
DokoRow = Row[DokoState, Played]


def line_up(state: DokoState, dealer: str | None, players: tuple[str, ...] | None) -> tuple[str, tuple[str, ...]]:
    """The dealer and the four, as given or else as due."""
    if not state.turn.players:
        raise Refused(_("A hand needs four to seven players at the table."))
    if dealer is None:
        dealer = state.turn.dealer
    state.check_present(dealer)
    if players is None:
        return dealer, state.turn.players if dealer == state.turn.dealer else seats.the_four(
            state.rules, state.present, dealer
        )
    if len(players) != 4 or len(set(players)) != 4:
        raise Refused(_("Four different people play a hand."))
    for name in players:
        state.check_present(name)
    return dealer, players


def leader(state: DokoState, kind: str, soloist: str | None, four: tuple[str, ...]) -> str:
    if kind == "kadamu":
        leads = four[state.rules.kadamu_must_seat - 1] == soloist
    else:
        leads = kind in state.rules.solo_leads and not kind == state.turn.phase == "nachspiel"
    return soloist if soloist and leads else four[0]


def play_hand(state: DokoState, hand: Hand) -> DokoOutcome:
    rules = state.rules
    check_hand(hand, rules)
    dealer, four = line_up(state, hand.dealer, hand.players)
    for name in hand.re:
        if name not in four:
            state.check_present(name)
            raise Refused(_("{name} sits this hand out and cannot be Re.").format(name=name))

    doublings = state.doublings_for(hand.sort) if hand.bock is None else hand.bock
    worth = value.worth(hand, rules, doublings)
    triggers = value.triggers(hand, rules, worth)
    queue, rounds = _bock(state, hand, len(triggers))
    due_dealer, redeals = _deal(state, hand, dealer)
    after = structs.replace(
        state,
        pot=_pot(state, hand, worth),
        bock=queue,
        due_dealer=due_dealer,
        redeals=redeals,
        hands_left=state.hands_left and state.hands_left - (state.turn.phase == "open"),
        **_duties(state, hand, worth),
    )
    premium = value.premium(hand, rules, doublings)
    sides = {name: "re" if name in hand.re else "kontra" for name in four}
    winners = tuple([name for name in state.present if worth.winner and sides.get(name) == worth.winner])
    leads = leader(state, hand.kind, hand.re[0], four)
    played = Played(hand, dealer, four, leads, doublings, worth, triggers, rounds, premium)
    points = value.written(hand, rules, four, worth.value, premium)
    return Outcome(after, points, played, breaches.warnings(state, hand, dealer, four), winners)


def _bock(state: DokoState, hand: Hand, triggers: int) -> tuple[bock.Queue, int]:
    rules = state.rules
    queue = state.bock if hand.sort in rules.bock_waits else state.bock[1:]
    if not triggers or (state.bock and rules.bock_in_bock == "ignore"):
        return queue, 0
    if rules.bock_in_bock == "restart":
        queue = ()
    rounds = triggers if rules.bock_per_trigger else 1
    for _round in range(rounds):
        queue = bock.with_round(queue, rules.bock_hands or len(state.present), rules.max_bock, state.played + 1)
    return queue, rounds


def _pot(state: DokoState, hand: Hand, worth: value.Worth) -> int | None:
    if not state.pot or hand.kind in SOLO_KINDS:
        return state.pot
    if state.rules.pot_takes == "winners":
        shares = 2 if len(hand.re) == 2 else state.rules.solo_times if worth.value > 0 else 3
        taken = shares * abs(worth.value)
    else:
        taken = abs(worth.value if state.rules.pot_takes == "value" else worth.sum)
    return max(0, state.pot - taken)


def _deal(state: DokoState, hand: Hand, dealer: str) -> tuple[str, int]:
    phase, limit = state.turn.phase, state.rules.max_redeals
    if hand.kind == phase == "nachspiel":
        return state.due_dealer, state.redeals
    if hand.kind in state.rules.redeal_after and phase == "open":
        redeals = state.redeals if dealer == state.due_dealer else 0
        if limit is None or redeals < limit:
            return dealer, redeals + 1
    return seats.clockwise(state.present, dealer), 0


def _duties(state: DokoState, hand: Hand, worth: value.Worth) -> dict[str, Any]:
    kind, player, solo = hand.kind, hand.re[0], hand.solo
    if kind == "pflichtsolo":
        played = state.pflichtsoli_played
        return {
            "owed": state.owed | {player: max(0, state.owed[player] - 1)},
            "pflichtsoli_played": played | {player: (*played.get(player, ()), solo)},
        }
    if kind == "lustsolo" and state.rules.replays and worth.winner == "re":
        others = [seats.clockwise(state.present, player, steps) for steps in range(1, len(state.present))]
        return {"debts": (*state.debts, *((name, solo) for name in others))}
    if kind == "nachspiel" and (at := state.debt_settled_by(player, solo)) is not None:
        return {"debts": state.debts[:at] + state.debts[at + 1 :]}
    if kind in ("kadamu", "schwarze_sau"):
        return {"closing_played": state.closing_played | {kind: state.closing_played.get(kind, 0) + 1}}
    return {}
