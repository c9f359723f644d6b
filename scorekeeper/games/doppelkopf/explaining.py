"""A hand's arithmetic in words."""

from collections import Counter

from msgspec import structs

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.bock import BY_THE_TABLE
from scorekeeper.games.doppelkopf.entries import Side
from scorekeeper.games.doppelkopf.hands import DokoRow, Played
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.value import STEPS, Term, Worth, written
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import listed, number, signed


def verdict(row: DokoRow, played: Played) -> str:
    if not played.premium:
        return _outcome(row, played)
    points = written(played.hand, row.before.rules, played.players, played.worth.value, 0)
    outcome = _outcome(structs.replace(row, points=points), played)
    return _("{outcome}, plus the Hochzeit for {name}").format(outcome=outcome, name=played.hand.re[0])


def _outcome(row: DokoRow, played: Played) -> str:
    worth, re = played.worth, played.hand.re
    kontra = [name for name in played.players if name not in re]
    if worth.winner is None:
        if worth.value == 0:
            return _("Nobody wins: zero game")
        ahead = re if worth.value > 0 else kontra
        return _("Nobody wins: {points} for {names}").format(names=listed(ahead), points=signed(row.points[ahead[0]]))
    subject = row.winners
    if len(re) == 1 and worth.winner == "kontra" and worth.value < 0 and row.points[re[0]]:
        return _("{name} loses {points}").format(name=re[0], points=-row.points[re[0]])
    gain = worth.value if worth.winner == "re" else -worth.value
    if gain > 0 and row.points[subject[0]]:
        text = ngettext("{names} wins {points}", "{names} win {points} each", len(subject))
        return text.format(names=listed(subject), points=row.points[subject[0]])
    if gain > 0:
        losers = [name for name in played.players if name not in subject]
        text = ngettext("{names} loses {points}", "{names} lose {points} each", len(losers))
        return text.format(names=listed(losers), points=-row.points[losers[0]])
    text = ngettext("{names} wins, but gets {points}", "{names} win, but get {points}", len(subject))
    return text.format(names=listed(subject), points=number(row.points[subject[0]]))


def arithmetic(row: DokoRow, played: Played) -> list[str]:
    worth, rules = played.worth, row.before.rules
    remarks = [_sum(played, rules), *_why(played, rules)]
    if played.premium:
        text = _("For the Hochzeit, {name} also gets {points} from each of the others.")
        if played.premium != rules.hochzeit_points:
            text = _("For the Hochzeit, {name} also gets {points} from each of the others, Bock included.")
        remarks.append(text.format(name=played.hand.re[0], points=played.premium))
    if worth.unpaid:
        unpaid = listed(names.extra(extra) for extra in dict.fromkeys(worth.unpaid))
        remarks.append(_("Not paid in this hand: {extras}.").format(extras=unpaid))
    writing = rules.writing
    if writing != "plus_minus":
        remarks.append(_("Only plus points are written.") if writing == "plus" else _("Only minus points are written."))
    return remarks + _bock_source(row, played)


def _sum(played: Played, rules: DokoRules) -> str:
    worth, free = played.worth, played.hand.free
    side = worth.winner or ("kontra" if worth.sum < 0 else "re")
    # Each step is a list of summands or one factor; a factor needs brackets around a sum before it.
    steps = [_summands(worth.terms, side) or ["0"]]
    steps += [[f"× {2**times} {word}"] for word, times in Counter(worth.doublers).items()]
    steps.append(_summands(worth.late, side))
    if played.bock and rules.bock_points is None:
        steps.append([f"× {2**played.bock} Bock"])
    elif played.bock and rules.bock_points and worth.winner:
        steps.append([f"+ {played.bock * rules.bock_points} Bock"])
    if free:
        why = plural("for {count} free player", "for {count} free players", free)
        steps.append([f"× {2**free} {why}"])
    text = " ".join(steps[0]).removeprefix("+ ")
    is_sum = len(steps[0]) > 1 or worth.winner is None or text.startswith("−")
    for step in filter(None, steps[1:]):
        is_factor = step[0].startswith("×")
        text = " ".join([f"({text})" if is_sum and is_factor else text, *step])
        is_sum = not is_factor
    value = worth.value if side == "re" else -worth.value
    text += f" = {number(value)}"
    if len(played.hand.re) == 2 or not value:
        return text
    if rules.solo_times == 1:
        return _("{sum}, written once for the soloist too").format(sum=text)
    alone = _("{sum}, alone three times") if side == "re" else _("For Kontra: {sum}, paid three times by the soloist")
    return alone.format(sum=text)


def _summands(terms: tuple[Term, ...], side: Side) -> list[str]:
    counted = Counter(sorted(terms, key=lambda term: term.side != side))
    return [
        f"{'+' if term.side == side else '−'} {term.points * times} {_reason(term)}" for term, times in counted.items()
    ]


def _reason(term: Term) -> str:
    match term.reason:
        case "won":
            return _("won")
        case "under":
            return names.under(term.step)
        case "as_made":
            return _("for {absage} as if made").format(absage=names.step(term.step))
        case "missed":
            return ngettext("for the missed Absage", "for the missed Absagen", term.step)
        case "feigheit":
            return _("Feigheit")
        case "solo":
            return _("Solo")
        case "absagen":
            return ngettext("Absage", "Absagen", term.step)
        case "re" | "kontra":
            return names.SIDES[term.reason]
        case "alten":
            return _("gegen die Alten")
        case "reached":
            return _("for {augen} against {absage}").format(augen=150 - 30 * term.step, absage=names.step(term.step))
        case "counted":
            return _("counted")
        case "extras" | "own":
            return names.extra(term.word)


def _why(played: Played, rules: DokoRules) -> list[str]:
    """The reason for a winner that the Augen alone would not give."""
    hand, worth = played.hand, played.worth
    if worth.margin is None:
        return []
    reasons = [_("Last trick: the sides swap their Augen.")] if hand.last_trick else []
    if coward := worth.feigheit:
        text = _(
            "Feigheit: {side} called too little for this result (steps reached: {reached}, called: {called}, "
            "free: {allowed}). So the other side wins."
        )
        side = names.SIDES[coward.side]
        return [text.format(side=side, reached=coward.reached, called=coward.called, allowed=rules.feigheit)]
    steps = {"re": STEPS[hand.re_call], "kontra": STEPS[hand.kontra_call]}
    missed = [side for side, count in steps.items() if count and side != worth.winner]
    if worth.winner is None:
        text = _("Re said {re}, Kontra said {kontra}, and both missed it. So nobody wins.")
        reasons.append(text.format(re=names.step(steps["re"]), kontra=names.step(steps["kontra"])))
    elif missed:
        text = _("{side} said {absage} and missed it.")
        reasons.append(text.format(side=names.SIDES[missed[0]], absage=names.step(steps[missed[0]])))
    elif worth.margin == 0:
        reasons.append(_split(worth))
    if worth.margin == 0 and worth.winner and rules.at_120 == "bare":
        reasons.append(_("At 120:120 there is no point for winning."))
    return reasons


def _split(worth: Worth) -> str:
    if worth.winner == "re":
        return _("Only Kontra was called, so 120 are enough for Re.")
    return _("At 120:120 Kontra wins.")


def _bock_source(row: DokoRow, played: Played) -> list[str]:
    before, sort = row.before, played.hand.sort
    found = []
    if played.bock != before.doublings_for(sort):
        found.append(_("Bock as the table played it.") if played.bock else _("Without Bock, as the table played it."))
    elif played.bock:
        if BY_THE_TABLE in before.bock[0]:
            found.append(_("Bock set by the table."))
        if causes := [str(cause) for cause in dict.fromkeys(before.bock[0]) if cause != BY_THE_TABLE]:
            text = ngettext("Bock from hand {numbers}.", "Bock from hands {numbers}.", len(causes))
            found.append(text.format(numbers=listed(causes)))
    elif before.bock:
        found.append(_("Bock does not count in this sort of hand."))
    if before.bock and sort in before.rules.bock_waits:
        found.append(_("This hand uses no Bock up."))
    return found


def warning(row: DokoRow, played: Played, code: str) -> str:
    hand, turn = played.hand, row.before.turn
    match code:
        case "out_of_phase" if turn.phase == "open":
            text = _("{kind} is not due yet.")
        case "out_of_phase":
            text = _("{due} is due now, not {kind}.")
        case "wrong_dealer":
            text = _("It was {dealer}'s deal.")
        case "wrong_soloist" if hand.kind == "kadamu":
            text = _("{name} sits behind the one who must, and is not asked.")
        case "wrong_soloist":
            text = _("It is {soloist}'s turn to be vorgeführt.")
        case "wrong_solo" if (
            hand.kind == "nachspiel" and turn.solo and not row.before.rules.same_replay(turn.solo, hand.solo)
        ):
            text = _("The Nachspiel that is due: {due_solo}.")
        case "wrong_solo":
            text = _("{solo} is not allowed here.")
        case "solo_repeated":
            text = _("{name} has already played this kind of Pflichtsolo; all Farbsoli count as one.")
        case "nothing_owed" if hand.kind == "pflichtsolo":
            text = _("{name} owes no Pflichtsolo.")
        case "nothing_owed":
            text = _("{name} does not owe this Nachspiel.")
        case "pflichtsolo_first":
            text = _("{name} still owes a Pflichtsolo, and that comes first.")
        case "free_mismatch":
            text = _("{name} took every trick, so all three others are free.")
        case _ if hand.last_trick:
            text = _("No calls are possible when the last trick decides. They count all the same.")
        case _:
            text = _("No calls are allowed in a Nachspiel. They count all the same.")
    return text.format(
        kind=names.kind(hand.kind),
        due="" if turn.phase in ("open", "finished") else names.kind(turn.phase),
        dealer=turn.dealer,
        name=hand.re[0],
        soloist=turn.soloist,
        solo=names.full_solo(hand.solo) if hand.solo else "",
        due_solo=names.full_solo(turn.solo) if turn.solo else "",
    )
