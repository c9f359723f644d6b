"""What the rules ask of a hand. A hand against them still counts, and carries a warning."""

from scorekeeper.games.doppelkopf.entries import Hand, Kind
from scorekeeper.games.doppelkopf.rules import FARBSOLI, Solo
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.doppelkopf.value import band_of


def warnings(state: DokoState, hand: Hand, dealer: str, four: tuple[str, ...]) -> tuple[str, ...]:
    turn, kind, player = state.turn, hand.kind, hand.re[0]
    found = choice_warnings(state, kind, player, hand.solo)
    if dealer != turn.dealer:
        found.append("wrong_dealer")
    if (kind == turn.phase and turn.soloist not in (None, player)) or (
        kind == "kadamu" and four.index(player) >= state.rules.kadamu_must_seat
    ):
        found.append("wrong_soloist")
    if (hand.re_call or hand.kontra_call) and not calls_allowed(state, kind, hand.last_trick):
        found.append("call_not_allowed")
    if (
        kind == "schwarze_sau"
        and hand.free != 3
        and hand.result
        and band_of(hand.result, state.rules.nines) == "re_schwarz"
    ):
        found.append("free_mismatch")
    return tuple(found)


def calls_allowed(state: DokoState, kind: Kind, last_trick: bool) -> bool:
    return not last_trick and (kind != "nachspiel" or state.rules.replay_calls)


def in_phase(state: DokoState, kind: Kind) -> bool:
    phase = state.turn.phase
    return kind not in ("kadamu", "schwarze_sau") if phase == "open" else phase in (kind, "finished")


def choice_warnings(state: DokoState, kind: Kind, player: str, solo: Solo | None) -> list[str]:
    rules, turn = state.rules, state.turn
    found = [] if in_phase(state, kind) else ["out_of_phase"]
    forced = kind == turn.phase == "pflichtsolo" and solo in rules.forced_solos
    allowed = solo is None or forced or solo in rules.solos or solo in rules.own_solos
    if not allowed or (kind == turn.phase == "nachspiel" and not rules.same_replay(solo, turn.solo)):
        found.append("wrong_solo")
    if kind == "pflichtsolo":
        used = state.pflichtsoli_played.get(player, ())
        if rules.distinct_pflichtsoli and (solo in used or (solo in FARBSOLI and not FARBSOLI.isdisjoint(used))):
            found.append("solo_repeated")
        if not state.owed[player]:
            found.append("nothing_owed")
    elif kind in ("lustsolo", "nachspiel"):
        if kind == "nachspiel" and state.debt_settled_by(player, solo) is None:
            found.append("nothing_owed")
        if state.owed[player]:
            found.append("pflichtsolo_first")
    return found


def allowed_solos(state: DokoState, kind: Kind, player: str) -> list[Solo]:
    return [solo for solo in state.rules.all_solos if not choice_warnings(state, kind, player, solo)]


def usual_kind(state: DokoState, player: str, solo: Solo | None) -> Kind:
    """What it is when this player plays this solo now, unless the table says otherwise."""
    phase = state.turn.phase
    if phase != "open" and phase != "finished":
        return phase
    if state.owed[player]:
        return "pflichtsolo"
    return "lustsolo" if state.debt_settled_by(player, solo) is None else "nachspiel"
