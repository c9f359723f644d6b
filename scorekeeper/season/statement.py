"""The ledger in words and tables, for window, paper, chat and workbook. In a table, every float is in euros."""

import datetime
from collections import Counter
from collections.abc import Mapping
from functools import cache

from msgspec import structs

from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.season.bookings import Booking
from scorekeeper.season.ledger import Ledger, Open
from scorekeeper.season.line import LedgerLine, LineKind
from scorekeeper.season.membership import describe_membership
from scorekeeper.season.money import describe_rates
from scorekeeper.season.report import SeasonReport
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, euros, listed, short_date

_NAMED = 3


def kind_name(kind: LineKind) -> str:
    return {
        "carried": _("Carried over"),
        "opening": _("Opening balance"),
        "night": pgettext("Kasse", "Night"),
        "dues": _("Dues"),
        "absent": _("Absent"),
        "membership": _("Membership dues"),
        "fee": _("Startgeld"),
        "fee_paid": _("Startgeld paid"),
        "prize": _("Prizes"),
        "fine": pgettext("Kasse", "Fine"),
        "debt": _("Old debt"),
        "waived": _("Waived"),
        "payment": _("Paid in"),
        "payout": _("Paid out"),
        "transfer": _("Paid to a player"),
        "income": _("Income"),
        "spending": _("Spending"),
    }[kind]


def who(booking: Booking) -> str:
    return " → ".join(filter(None, [booking.name, booking.other]))


def line_text(line: LedgerLine, *, own: bool = False) -> str:
    """'Fine · Anna · Late'. In a player's `own` account, a charge does not name the others."""
    parts = [kind_name(line.kind)]
    if booking := line.booking:
        parts = [pgettext("Kasse", "Paid")] if line.kind == "transfer" else parts
        parts += [who(booking), booking.note]
        parts += [_("for {night}").format(night=line.night.label)] if line.night else []
    else:
        parts.append(charged_for(line, own=own))
    return DOT.join(filter(None, parts))


def charged_for(line: LedgerLine, *, own: bool = False) -> str:
    """Of a line that is no booking: its night or its period, and whom it concerns unless that is everyone there."""
    night = line.night.title or line.night.game.title if line.night else ""
    what = " – ".join(map(short_date, line.period)) if line.period else night
    if own or line.kind not in ("absent", "membership"):
        return what
    count = len(line.kasse)
    return what + DOT + (listed(line.kasse) if count <= _NAMED else plural("{count} member", "{count} members", count))


def amount(line: LedgerLine) -> int:
    """What was booked, or what changes hands because of the line."""
    if line.booking:
        return line.booking.cents
    return abs(sum(line.kasse.values())) + sum(cents for cents in line.among.values() if cents > 0)


def journal(ledger: Ledger, newest_first: bool = False) -> ReportTable:
    """A row for each of `ledger.lines`. With a box, also what went in or out, and the cash after it."""
    rows: list[tuple[Cell, ...]] = []
    cash, width = 0, 5 if ledger.has_box else 3
    dated = cache(short_date)
    for line in ledger.lines:
        cash += line.cash
        day, whole = dated(line.date) if line.date else "", None if line.kind == "carried" else amount(line) / 100
        moved = (line.cash / 100, cash / 100) if line.cash else (None, None)
        rows.append((day, line_text(line), whole, *moved)[:width])
    header = (_("Date"), _("What for"), _("Amount"), _("In or out"), _("In the box"))[:width]
    return ReportTable(_("Cash book"), header, tuple(reversed(rows) if newest_first else rows), euros=True)


def balance_groups() -> dict[str, tuple[LineKind, ...]]:
    """The parts of a player's balance, by their labels."""
    return {
        _("Carried over"): ("carried", "debt"),
        pgettext("Kasse", "Nights"): ("night",),
        _("Absent"): ("absent",),
        _("Dues"): ("dues",),
        _("Membership"): ("membership",),
        _("Fines"): ("fine",),
        _("Tournaments"): ("fee", "prize"),
        _("Waived"): ("waived",),
        pgettext("Kasse", "Paid"): ("payment", "payout", "transfer", "fee_paid"),
    }


def _only_entered(ledger: Ledger, name: str) -> bool:
    return {line.kind for line in ledger.lines_of(name)} <= {"fee", "fee_paid", "prize", "payment", "payout"}


def balances(ledger: Ledger, most: int | None = None) -> ReportTable:
    """A row for each player, which adds up to the balance. Beyond `most` rows, the smallest balances share one."""
    groups = balance_groups()
    sums = {label: Counter[str]() for label in groups}
    by_kind = {kind: sums[label] for label, kinds in groups.items() for kind in kinds}
    for line in ledger.lines:
        for amounts in filter(None, (line.kasse, line.among)):
            by_kind[line.kind].update(amounts)
    sums = {label: amounts for label, amounts in sums.items() if amounts}
    people = [(name, [name]) for name in ledger.names]
    if most and len(people) > most:
        # A tournament's field, once it has paid, is not to crowd out the members.
        entrants = [name for name in ledger.names if not ledger.balance(name) and _only_entered(ledger, name)]
        others = sorted(
            (name for name in ledger.names if name not in entrants), key=lambda name: -abs(ledger.balance(name))
        )
        rest = others[most - 1 :] + entrants
        people = [one for one in people if one[0] not in rest] + [(_others(len(rest)), rest)]
    rows = tuple(
        (
            label,
            *(sum(amounts[name] for name in names) / 100 or None for amounts in sums.values()),
            sum(map(ledger.balance, names)) / 100,
        )
        for label, names in people
    )
    header = (_("Player"), *sums, pgettext("Kasse", "Balance"))
    return ReportTable(
        _("Balances"), header, rows, note=_("A balance below 0 is owed; one above 0 is due to the player."), euros=True
    )


def with_total(table: ReportTable) -> ReportTable:
    """Of `balances`, with a last row that adds up each column."""
    columns = list(zip(*table.rows, strict=True))[1:]
    sums = (sum(round(cell * 100) for cell in cells if isinstance(cell, float)) / 100 for cells in columns)
    return structs.replace(table, rows=(*table.rows, (_("Total"), *sums)), strong=(len(table.rows),))


def _others(count: int) -> str:
    return plural("{count} other", "{count} others", count)


def cash_account(ledger: Ledger, most: int = 10) -> ReportTable:
    """From the cash at the start to that at the end. Income and spending by purpose, in at most `most` rows each."""
    moved = Counter[str]()
    purposes = {"income": Counter[str](), "spending": Counter[str]()}
    for line in ledger.lines:
        moved[line.kind] += line.cash
        if line.booking and line.kind in purposes:
            purposes[line.kind][line.booking.note] += line.cash
    rows = [(_("In the box at the start"), moved["carried"] + moved["opening"])]
    rows += [(kind_name(kind), moved[kind]) for kind in ("payment", "fee_paid", "payout") if moved[kind]]
    rows += _by_purpose(kind_name("income"), purposes["income"], most)
    rows += _by_purpose(kind_name("spending"), purposes["spending"], most)
    sums = [len(rows)]
    rows.append((_("In the box at the end"), ledger.cash))
    owed = -sum(cents for cents in ledger.open.kasse.values() if cents < 0)
    due = -sum(cents for cents in ledger.open.kasse.values() if cents > 0)
    if ledger.open.kasse:
        rows += [row for row in ((_("Still owed to the Kasse"), owed), (_("Still owed by the Kasse"), due)) if row[1]]
        sums.append(len(rows))
        rows.append((_("Once everyone has paid"), ledger.worth))
    amounts = tuple((text, cents / 100) for text, cents in rows)
    return ReportTable(_("Kasse"), (_("What for"), _("Amount")), amounts, euros=True, strong=tuple(sums))


def _by_purpose(kind: str, sums: Mapping[str, int], most: int) -> list[tuple[str, int]]:
    rows = sorted(sums.items(), key=lambda row: -abs(row[1]))
    if len(rows) > most:
        rows[most - 1 :] = [(_others(len(rows) - most + 1), sum(cents for _note, cents in rows[most - 1 :]))]
    return [(DOT.join(filter(None, [kind, note])), cents) for note, cents in rows]


def who_pays_whom(ledger: Ledger) -> ReportTable:
    """What is open between players."""
    rows = tuple((one.payer, one.receiver, one.cents / 100) for one in ledger.open.payments)
    return ReportTable(_("Who pays whom"), (_("Who pays"), _("To whom"), _("Amount")), rows, euros=True)


def owing_text(booking: Booking) -> str:
    """One of `Open.settling`, before it is made."""
    text = {
        "payment": _("{name} pays {amount} into the Kasse."),
        "payout": _("{name} gets {amount} from the Kasse."),
        "transfer": _("{payer} pays {receiver} {amount}."),
    }[booking.kind]
    return text.format(name=booking.name, payer=booking.name, receiver=booking.other, amount=euros(booking.cents))


def open_sentences(left: Open) -> list[str]:
    return [owing_text(one) for one in left.settling(datetime.date.min)]


def nothing_open(ledger: Ledger) -> str:
    return _("Everything of this season is paid.") if ledger.waiting else _("Everything is paid.")


def carrying(ledger: Ledger) -> str:
    """Where the balances have gone, or why none have come."""
    if ledger.carried_to:
        return _("The season is closed. Its balances are carried over to {season}.").format(season=ledger.carried_to)
    if ledger.stays:
        return _("The season is closed. Its balances are carried over as soon as the next one begins.")
    text = _("The balances of {season} are carried over once that season is closed.")
    return text.format(season=ledger.waiting) if ledger.waiting else ""


def paid_elsewhere(ledger: Ledger) -> str:
    """Keeps the debts of a reopened season from being collected twice, or paid back in the next."""
    if ledger.waiting and any(cents > 0 for cents in ledger.open.kasse.values()):
        return _("What is open in {season} is not counted here until it is closed.").format(season=ledger.waiting)
    text = _("What was paid in {season} is not counted here. Close this season to set one against the other.")
    return text.format(season=ledger.paid_later) if ledger.paid_later and ledger.open else ""


def remarks(ledger: Ledger, season: SeasonReport) -> str:
    """The rates, if there are any, and what is `carrying`."""
    settings, played = season.settings.money, {night.game.key for night in season.nights}
    first = min(
        (line.night.date or datetime.date.min for line in ledger.lines if line.night), default=datetime.date.max
    )
    # A season takes over the rates of the one before, including those that it never used.
    settings = structs.replace(settings, earlier=tuple(one for one in settings.earlier if one[0] > first))
    rates = describe_rates(settings, played) if settings.charges or settings.earlier else []
    dues, start = (
        list(season.settings.membership),
        min(filter(None, (line.date for line in ledger.lines)), default=None),
    )
    while dues and (not dues[0].cents or (start and dues[1:] and dues[1].since <= start)):
        del dues[0]
    return " ".join([*rates, *describe_membership(dues), carrying(ledger)]).strip()


def cash_sentence(ledger: Ledger) -> str:
    text = (
        _("{cash} is in the box, and {worth} once everyone has paid.")
        if ledger.open.kasse
        else _("{cash} is in the box.")
    )
    return text.format(cash=euros(ledger.cash), worth=euros(ledger.worth))
