"""The state of the night in words: what happens now, and what is still owed."""

from collections import Counter

from scorekeeper import limits
from scorekeeper.games.doppelkopf import hands, names
from scorekeeper.games.doppelkopf.rules import Kind
from scorekeeper.games.doppelkopf.state import DokoState, fewest_hands_left
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import DOT, listed, short_names


def headline(
    state: DokoState, letters: int = limits.NAME_LETTERS, kind: Kind | None = None, soloist: str | None = None
) -> str:
    """Names are shortened to `letters`. `kind` and `soloist` are those of the hand being entered."""
    turn, short = state.turn, short_names(list(dict.fromkeys([*state.present, *state.stand_ins.values()])), letters)
    four = tuple(short[name] for name in turn.players)
    if state.finished:
        return _("The night is over")
    if not four:
        return _("Fewer than four at the table")
    leads = hands.leader(state, kind or turn.phase, soloist if soloist in turn.players else None, turn.players)
    leader = _("{name} leads").format(name=short[leads])
    again = state.redeals and turn.phase == "open"
    deals = _("{name} deals again") if again else _("{name} deals")
    if turn.dealer not in turn.players:
        deals = _("{name} deals again and sits out") if again else _("{name} deals and sits out")
    deals = deals.format(name=short[turn.dealer])
    if turn.soloist:
        what = names.full_solo(turn.solo) if turn.solo else names.kind("pflichtsolo")
        if turn.solo and not state.rules.replay_calls:
            what = _("{solo}, no calls").format(solo=what)
        parts = [_("{name} is vorgeführt: {what}").format(name=short[turn.soloist], what=what), deals]
    elif turn.phase == "kadamu":
        first, *may, must = four[: state.rules.kadamu_must_seat]
        text = ngettext("{first} can, {may} may, {must} must", "{first} can, {may} may, {must} must", len(may))
        parts = [_("Four into the Stock"), text.format(first=first, may=listed(may), must=must), deals]
        if soloist in turn.players:
            parts = (
                [_("{name} takes the Stock").format(name=short[soloist]), deals, leader]
                if kind == "kadamu"
                else [deals, leader]
            )
    else:
        parts = [deals, leader]
    if turn.phase == "schwarze_sau":
        parts.insert(0, names.kind(turn.phase))
    if out := [short[name] for name in state.present if name not in (*turn.players, turn.dealer)]:
        parts.append(ngettext("{names} sits out", "{names} sit out", len(out)).format(names=listed(out)))
    parts += [
        _("{name} for {player}").format(name=short[name], player=short[player])
        for player, name in state.stand_ins.items()
        if player in turn.players
    ]
    if state.hands_left and turn.phase == "open":
        parts.insert(0, _("Last hand") if state.hands_left == 1 else _("Last round"))
    return DOT.join(parts)


def progress(state: DokoState) -> str:
    text = _("Hand {number}").format(number=state.played + 1)
    left = fewest_hands_left(state)
    if left is None or state.finished:
        return text
    if left == 1:
        return text + DOT + (_("perhaps the last") if state.pot and state.turn.phase == "open" else _("the last"))
    unsure = state.turn.phase == "open" and (state.pot is not None or state.rules.replays)
    more = ngettext("{count} more hand after it", "{count} more hands after it", left - 1)
    if unsure:
        more = ngettext("at least {count} more hand after it", "at least {count} more hands after it", left - 1)
    return text + DOT + more.format(count=left - 1)


def reminder(state: DokoState) -> str:
    """The rule that the program cannot watch, in the phase where it matters."""
    turn = state.turn
    if turn.phase == "open":
        if state.rules.preset != "topf":
            return ""
        tips = (
            _("Vorbehalte in order: five kings, Pflichtsolo, Lustsolo, then Hochzeit and Armut"),
            _("The second Dolle beats the first, and so does the second Fuchs"),
            _("Schweinchen are announced before the first card"),
        )
        return tips[state.played % len(tips)]
    if turn.phase == "pflichtsolo":
        forced = listed(names.full_solo(solo) for solo in state.rules.forced_solos)
        leads = _("The soloist leads")
        if "pflichtsolo" not in state.rules.solo_leads and turn.players:
            leads = _("{name} leads").format(name=turn.players[0])
        return _("{leads}; also allowed now: {solos}").format(leads=leads, solos=forced) if forced else leads
    if turn.phase == "nachspiel" and turn.players:
        return _("{name} leads; the soloist sits in Mittelhand").format(name=turn.players[0])
    if turn.phase == "kadamu":
        return _("Whoever takes the Stock discards four and plays a solo")
    if turn.phase == "schwarze_sau":
        return _("Whoever takes the second Pik-Dame plays a solo; calls with the next card only")
    return ""


def debts_text(state: DokoState, player: str) -> str:
    counted = Counter(state.debts_of(player))
    return ", ".join(names.solo(solo) + (f" ×{times}" if times > 1 else "") for solo, times in counted.items())


def _duties(state: DokoState, player: str) -> str:
    owed = state.owed[player]
    parts = [plural("{count} Pflichtsolo", "{count} Pflichtsoli", owed)] if owed else []
    if debts := debts_text(state, player):
        parts.append(_("Nachspiel {solos}").format(solos=debts))
    return ", ".join(parts)


def open_duties(state: DokoState) -> list[str]:
    return [f"{name}: {duties}" for name in state.totals if (duties := _duties(state, name))]


def status(state: DokoState) -> dict[str, str]:
    found = {} if state.pot is None else {_("Topf"): str(state.pot)}
    if not state.finished:
        levels = state.bock_levels
        found[_("Bock hands to come")] = names.bock_queue(levels) if max(levels, default=1) > 1 else str(len(levels))
        if state.hands_left is not None and state.turn.phase == "open":
            found[_("Hands left in the last round")] = str(state.hands_left)
        found[_("Seats")] = ", ".join(state.present)
        if state.stand_ins:
            found[_("Stand-in")] = ", ".join(state.standing_in(state.totals))
        found[_("Phase")] = names.phase(state.turn.phase, state.pot is not None)
        found[_("Next dealer")] = state.turn.dealer
    return found | {_("Duties of {name}").format(name=name): _duties(state, name) or _("none") for name in state.totals}
