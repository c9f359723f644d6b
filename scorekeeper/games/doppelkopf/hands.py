"""What a hand does to the night: points, Topf, duties, Bock and the deal."""

from typing import Any

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.base import Outcome, Row
from scorekeeper.games.doppelkopf import bock, breaches, seats, value
from scorekeeper.games.doppelkopf.entries import SOLO_KINDS, Hand, check_hand
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import check_known
from scorekeeper.i18n import _


class Played(Struct, frozen=True, gc=False):
    hand: Hand
    dealer: str
    players: tuple[str, ...]
    leader: str
    bock: int
    worth: value.Worth
    triggers: tuple[str, ...]


DokoOutcome = Outcome[DokoState, Played]
DokoRow = Row[DokoState, Played]


def check_present(name: str, state: DokoState) -> None:
    if name not in state.present:
        check_known(name, state.totals)
        raise Refused(_("{name} is not at the table.").format(name=name))


def line_up(state: DokoState, dealer: str | None, players: tuple[str, ...] | None) -> tuple[str, tuple[str, ...]]:
    """The dealer and the four, as given or else as due."""
    if not state.turn.players:
        raise Refused(_("A hand needs four to seven players at the table."))
    if dealer is None:
        dealer = state.turn.dealer
    check_present(dealer, state)
    if players is None:
        return dealer, state.turn.players if dealer == state.turn.dealer else seats.the_four(state.present, dealer)
    if len(players) != 4 or len(set(players)) != 4:
        raise Refused(_("Four different people play a hand."))
    for name in players:
        check_present(name, state)
    return dealer, players


def leader(state: DokoState, kind: str, soloist: str | None, four: tuple[str, ...]) -> str:
    must = kind == "kadamu" and four[state.rules.kadamu_must_seat - 1] == soloist
    return soloist if soloist and (kind == "pflichtsolo" or must) else four[0]


def play_hand(state: DokoState, hand: Hand) -> DokoOutcome:
    rules = state.rules
    check_hand(hand, rules)
    dealer, four = line_up(state, hand.dealer, hand.players)
    for name in hand.re:
        if name not in four:
            check_present(name, state)
            raise Refused(_("{name} sits this hand out and cannot be Re.").format(name=name))

    doublings = state.doublings if hand.bock is None else hand.bock
    worth = value.worth(hand, rules, doublings)
    for_re = worth.value * (3 if len(hand.re) == 1 else 1)
    points = {name: for_re if name in hand.re else -worth.value for name in four}

    triggers = value.triggers(hand, rules, worth)
    queue = state.bock[1:]
    for _trigger in triggers if rules.bock_per_trigger else triggers[:1]:
        queue = bock.with_round(queue, len(state.present), rules.max_bock, state.played + 1)

    due_dealer, redeals = _deal(state, hand, dealer)
    after = structs.replace(
        state,
        pot=_pot(state, hand, worth, points),
        bock=queue,
        due_dealer=due_dealer,
        redeals=redeals,
        **_duties(state, hand, worth),
    )
    if rules.writing != "plus_minus":
        clip = max if rules.writing == "plus" else min
        points = {name: clip(amount, 0) for name, amount in points.items()}
    sides = {name: "re" if name in hand.re else "kontra" for name in four}
    winners = tuple([name for name in state.present if worth.winner and sides.get(name) == worth.winner])
    played = Played(hand, dealer, four, leader(state, hand.kind, hand.re[0], four), doublings, worth, triggers)
    return Outcome(after, points, played, breaches.warnings(state, hand, dealer, four), winners)


def _pot(state: DokoState, hand: Hand, worth: value.Worth, points: dict[str, int]) -> int | None:
    if not state.pot or hand.kind in SOLO_KINDS:
        return state.pot
    if state.rules.pot_takes == "winners":
        taken = sum(amount for amount in points.values() if amount > 0)
    else:
        taken = abs(worth.value if state.rules.pot_takes == "value" else worth.sum)
    return max(0, state.pot - taken)


def _deal(state: DokoState, hand: Hand, dealer: str) -> tuple[str, int]:
    phase, limit = state.turn.phase, state.rules.max_redeals
    if hand.kind == phase == "nachspiel":
        return state.due_dealer, state.redeals
    if hand.kind == "pflichtsolo" and phase == "open":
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
    if kind == "nachspiel" and (player, solo) in state.debts:
        at = state.debts.index((player, solo))
        return {"debts": state.debts[:at] + state.debts[at + 1 :]}
    if kind in ("kadamu", "schwarze_sau"):
        return {"closing_played": state.closing_played | {kind: state.closing_played.get(kind, 0) + 1}}
    return {}
