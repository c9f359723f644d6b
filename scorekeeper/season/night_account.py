"""What is to be paid at the end of a night, and by whom."""

import datetime
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.i18n import _, ngettext
from scorekeeper.names import alphabetical
from scorekeeper.season import statement
from scorekeeper.season.bookings import Book, Booking
from scorekeeper.season.charges import has_dues
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.money import night_money
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import SeasonNight
from scorekeeper.text import euros, listed


class Payer(Struct, frozen=True):
    """The payments that he has still to make for the night, those he has made, and those for his older debts."""

    name: str
    owed: tuple[Booking, ...]
    paid: tuple[Booking, ...]
    older: tuple[Booking, ...]
    # What his sum for the Kasse is made of, where that is more than his points.
    parts: str = ""
    # Then `older` is no debt from earlier nights.
    only_membership: bool = False


class NightAccount(Struct, frozen=True):
    """`payments` are those booked for it. `sentences` are for paper and chat, `remark` goes with the `payers`."""

    sentences: tuple[str, ...] = ()
    is_open: bool = False
    payments: tuple[Booking, ...] = ()
    payers: tuple[Payer, ...] = ()
    remark: str = ""
    newcomers: tuple[str, ...] = ()


def concerns_money(book: Book, night: SeasonNight) -> bool:
    """Asked first, so that a group without a Kasse works out no ledger."""
    rates, game = book.settings.rates, night.game.key
    charged = any(rate.holds_for(game) and (rate.charges or book.membership) for rate in rates)
    return charged or night.is_tournament or bool(book.bookings)


def account_of(ledger: Ledger, night: SeasonNight, money: MoneySettings, newcomers: tuple[str, ...]) -> NightAccount:
    lines = [line for line in ledger.lines if line.night_id == night.id]
    if not (lines or (night.is_ordinary and money.on(night.date).holds_for(night.game.key))):
        return NightAccount()
    paid = tuple(line.booking for line in lines if line.booking)
    owed = ledger.open_for(night.id).settling(datetime.date.min)
    older = ledger.open_before(night).settling(datetime.date.min)
    parts = {one.name: _parts(lines, one) for one in owed if one.kind != "transfer"}
    sentences = [_sentence(one, parts) for one in owed]
    remark = ""
    if lines and not owed:
        remark = _("This night is paid.")
    elif not lines and (has_dues(night, money) or night_money(night, money)):
        remark = _("Nobody pays anything for this night.")
    elif changed := dict.fromkeys(one.name for one in owed for other in paid if _same_account(one, other)):
        remark = _("Changed since it was paid, for {names}.").format(names=listed(changed))
    absent = _absent(ledger, night)
    sentences = list(filter(None, [remark, *sentences, absent]))
    if ledger.carried_to:
        closed = (*sentences, statement.carrying(ledger))
        return NightAccount(closed, remark=" ".join(closed))

    def own(bookings: Sequence[Booking], name: str) -> tuple[Booking, ...]:
        return tuple(one for one in bookings if one.name == name)

    names = {one.name for one in (*owed, *paid)} | ({one.name for one in older} & {*night.attended})
    payers = tuple(
        Payer(
            name,
            own(owed, name),
            own(paid, name),
            own(older, name),
            parts.get(name, ""),
            _owes_only_membership(ledger, night, name),
        )
        for name in sorted(names, key=alphabetical)
    )
    still_older = _("Older debts are still open.") if remark and not owed and any(one.older for one in payers) else ""
    remark = " ".join(filter(None, [remark, still_older, absent, statement.carrying(ledger) if ledger.waiting else ""]))
    return NightAccount(tuple(sentences), bool(owed), paid, payers, remark, newcomers)


def _absent(ledger: Ledger, night: SeasonNight) -> str:
    """They are not there to be ticked, and will find it among their older debts."""
    for line in ledger.lines:
        if line.kind == "absent" and line.night and line.night.id == night.id:
            text = ngettext(
                "{names} was absent and is charged {amount}.",
                "{names} were absent and are charged {amount} each.",
                len(line.kasse),
            )
            return text.format(
                names=listed(sorted(line.kasse, key=alphabetical)), amount=euros(-min(line.kasse.values()))
            )
    return ""


def _owes_only_membership(ledger: Ledger, night: SeasonNight, name: str) -> bool:
    """His earlier nights are paid, and nothing else was charged to him, as on a newcomer's first."""
    day = night.date or datetime.date.min
    sums = Counter[object]()
    for line in ledger.lines_of(name):
        if line.night_id != night.id and (line.booking or (line.date or day) <= day):
            sums[line.night_id or line.kind] += line.of(name)
    return [cause for cause, cents in sums.items() if cents < 0] == ["membership"]


def _same_account(owed: Booking, paid: Booking) -> bool:
    return (owed.kind == "transfer") == (paid.kind == "transfer") and owed.name in (paid.name, paid.other)


def _sentence(owed: Booking, parts: dict[str, str]) -> str:
    text = statement.owing_text(owed)
    return f"{text.removesuffix('.')} ({parts[owed.name]})." if owed.kind != "transfer" and parts[owed.name] else text


def _parts(lines: Sequence[LedgerLine], owed: Booking) -> str:
    """They add up to what he hands over, or gets."""
    words = {
        "night": _("points {amount}"),
        "dues": _("dues {amount}"),
        "fee": _("Startgeld {amount}"),
        "prize": _("prize {amount}"),
    }
    sign = -1 if owed.kind == "payment" else 1
    sums = {kind: sign * sum(line.kasse.get(owed.name, 0) for line in lines if line.kind == kind) for kind in words}
    sums = {kind: cents for kind, cents in sums.items() if cents}
    if sums.keys() <= {"night"}:
        return ""
    parts = [words[kind].format(amount=euros(cents)) for kind, cents in sums.items()]
    if list(sums.values()) == [owed.cents]:
        return words[next(iter(sums))].format(amount="").strip()
    if rest := owed.cents - sum(sums.values()):
        parts.append(_("already paid {amount}").format(amount=euros(rest)))
    return ", ".join(parts)


def amounts_text(bookings: Sequence[Booking]) -> str:
    """One player's payments, to stand beside his name."""
    texts = {"payment": "{amount}", "payout": _("gets {amount}"), "transfer": _("{amount} to {name}")}
    if any(one.kind == "transfer" for one in bookings):
        texts["payment"] = _("{amount} into the Kasse")
    return ", ".join(texts[one.kind].format(amount=euros(one.cents), name=one.other) for one in bookings)
