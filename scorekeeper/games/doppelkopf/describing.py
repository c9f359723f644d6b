"""Rows in words, apart from a hand's arithmetic: sheet lines, effects and workbook columns."""

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Adjust, Hand, Seats
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.value import Worth
from scorekeeper.games.seating import Join, Leave, caption
from scorekeeper.games.wording import SheetLine
from scorekeeper.i18n import _, ngettext
from scorekeeper.tables import Cell
from scorekeeper.text import DOT, listed


def line(row: DokoRow) -> SheetLine:
    played = row.detail
    if played is None:
        plain = isinstance(row.entry, Join | Leave | Seats | Adjust)
        return SheetLine(table_verdict(row) if plain else row.entry.note or _("Thrown in"))
    badge = "B" * played.bock if played.bock < 3 else f"{played.bock}B"
    section = names.phase(row.before.turn.phase, row.before.pot is not None)
    return SheetLine(
        _caption(played.hand, row.before.rules.pflichtsoli > 0),
        abs(played.worth.value),
        badge,
        section,
        bock_words(row.before.rules, played.bock) if badge else "",
    )


def bock_words(rules: DokoRules, level: int) -> str:
    return f"Bock ×{2**level}" if rules.bock_points is None else f"Bock +{level * rules.bock_points}"


def _caption(hand: Hand, with_duties: bool) -> str:
    if hand.solo is None:
        short = {"normal": _("Normal"), "heimliche_hochzeit": _("Heiml. Hochzeit")}
        return short.get(hand.kind) or names.kind(hand.kind)
    if hand.kind == "lustsolo" and not with_duties:
        return names.full_solo(hand.solo)
    prefixes = {"pflichtsolo": _("Pflicht"), "lustsolo": _("Lust"), "schwarze_sau": _("Sau")}
    return f"{prefixes.get(hand.kind) or names.kind(hand.kind)} {names.solo(hand.solo)}"


def table_verdict(row: DokoRow) -> str:
    match row.entry:
        case Join() | Leave():
            return caption(row.entry, row.before)
        case Seats():
            return _("New seats")
        case Adjust() as entry:
            return DOT.join(_rulings(entry)) or _("The table decides")
    return _("Thrown in")


def _rulings(entry: Adjust) -> list[str]:
    rulings = []
    if entry.pot is not None:
        rulings.append(_("Topf set to {pot}").format(pot=entry.pot) if entry.pot else _("Topf emptied"))
    if entry.bock in (0, ()):
        rulings.append(_("Bock cancelled"))
    elif isinstance(entry.bock, int):
        rulings.append(ngettext("{count} Bock hand", "{count} Bock hands", entry.bock).format(count=entry.bock))
    elif entry.bock:
        rulings.append(_("To come: {queue}").format(queue=names.bock_queue(entry.bock)))
    if entry.hands_left is not None:
        rulings.append(last_round(entry.hands_left) if entry.hands_left else _("Time is up"))
    if entry.dealer is not None:
        rulings.append(_("{name} deals").format(name=entry.dealer))
    if entry.waive:
        rulings.append(_("Duties waived for {names}").format(names=listed(entry.waive)))
    if entry.skip:
        rulings.append(_("No {rounds}").format(rounds=listed(names.kind(kind) for kind in entry.skip)))
    return rulings


def last_round(hands: int) -> str:
    text = ngettext("Last round: {count} hand to go", "Last round: {count} hands to go", hands)
    return text.format(count=hands)


def table_remarks(row: DokoRow) -> list[str]:
    match row.entry:
        case Join(player=name, after=after) if after is not None:
            seat = _("Sits to the left of {name}.").format(name=after)
            owed = row.after.owed[name]
            duty = ngettext("Owes {count} Pflichtsolo.", "Owes {count} Pflichtsoli.", owed).format(count=owed)
            return [seat, duty] if owed else [seat]
        case Leave():
            return [_("The total stays; open duties rest.")]
        case Seats(order=order):
            return [_("Clockwise: {names}.").format(names=", ".join(order))]
        case Adjust(hands_left=int()) if not row.after.finished and (row.after.present_owed or row.after.present_debts):
            return [_("Solos that are still owed then are vorgeführt.")]
        case Join() | Adjust():
            return []
    return [_("Nothing is counted, and the same dealer deals again.")]


def effects(row: DokoRow) -> list[str]:
    before, after, played = row.before, row.after, row.detail
    found = []
    if before.pot != after.pot:
        found.append(_("Topf {before} → {after}").format(before=before.pot, after=after.pot))
    if played and played.triggers:
        text = _("No new Bockrunde during Bock: {reasons}")
        if played.rounds and before.bock and before.rules.bock_in_bock == "restart":
            text = _("Bock starts afresh: {reasons}")
        elif played.rounds:
            text = ngettext("New Bockrunde: {reasons}", "{count} new Bockrunden: {reasons}", played.rounds)
        reasons = listed(names.trigger(trigger) for trigger in dict.fromkeys(played.triggers))
        found.append(text.format(reasons=reasons, count=played.rounds))
    if played and after.hands_left and after.turn.phase == "open":
        found.append(last_round(after.hands_left))
    if before.bock != after.bock and not after.finished:
        found.append(_("Bock left: {count}").format(count=len(after.bock)) if after.bock else _("Bock is over"))
    if played and played.hand.solo and len(after.debts) > len(before.debts):
        found.append(_("All others must replay: {solo}").format(solo=names.full_solo(played.hand.solo)))
    if after.turn.phase != before.turn.phase:
        following = _("Next: {phase}").format(phase=names.phase(after.turn.phase, after.pot is not None))
        found.append(_("This ends the night") if after.finished else following)
    return found


def columns(row: DokoRow) -> dict[str, Cell]:
    played = row.detail
    if played is None:
        return {}
    hand, worth = played.hand, played.worth
    stand_ins = row.before.standing_in(played.players)
    found: dict[str, Cell] = {
        _("Phase"): names.phase(row.before.turn.phase, row.before.pot is not None),
        _("Kind"): names.kind(hand.kind),
        _("Solo"): names.solo(hand.solo) if hand.solo else None,
        _("Dealer"): played.dealer,
        _("Re"): ", ".join(hand.re),
        _("Winner"): names.SIDES[worth.winner] if worth.winner else None,
        _("Result"): _result(worth),
        _("Re's Augen"): hand.result if isinstance(hand.result, int) else None,
        _("Re's call"): names.call(hand.re_call) or None,
        _("Kontra's call"): names.call(hand.kontra_call) or None,
        _("Re's Sonderpunkte"): _extras(hand.re_extras),
        _("Kontra's Sonderpunkte"): _extras(hand.kontra_extras),
        _("Value for Re"): worth.value,
        _("Bock"): played.bock,
        _("Topf"): row.after.pot,
    }
    if row.before.rules.feigheit is not None:
        found[_("Feigheit")] = names.SIDES[worth.feigheit.side] if worth.feigheit else None
    if row.before.rules.hochzeit_points:
        found[_("Hochzeit points")] = played.premium or None
    if stand_ins:
        found[_("Stand-in")] = ", ".join(stand_ins)
    return found


def _result(worth: Worth) -> str | None:
    if worth.margin is None:
        return None
    ahead = {1: "re", -1: "kontra"}.get(worth.margin)
    if ahead and ahead != worth.winner:
        return _("{side} has more Augen").format(side=names.SIDES[ahead])
    return names.margin(worth.margin)


def _extras(words: tuple[str, ...]) -> str | None:
    return ", ".join(map(names.extra, words)) or None
