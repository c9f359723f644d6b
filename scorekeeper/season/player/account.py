"""A player's lines of the ledger, over all games."""

from scorekeeper.i18n import _, pgettext
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.player.facts import Behind, Fact
from scorekeeper.season.statement import balances, line_text
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import euros, short_date


def balance_fact(ledger: Ledger, name: str) -> Fact:
    cents = ledger.balance(name)
    state = _("still to pay") if cents < 0 else _("still to get") if cents else _("nothing open")
    label = _("Kasse") if ledger.has_box else _("Money")
    return Fact(label, euros(cents), state, Behind(label, ()))


def account(ledger: Ledger, name: str) -> tuple[ReportTable, list[LedgerLine]]:
    """The newest first, and the line of each row. Floats are euros."""
    rows: list[tuple[Cell, ...]] = []
    lines, balance = [line for line in ledger.lines_of(name) if line.of(name)], 0
    for line in lines:
        balance += line.of(name)
        rows.append(
            (short_date(line.date) if line.date else "", line_text(line, own=True), line.of(name) / 100, balance / 100)
        )
    header = (_("Date"), _("What for"), _("Amount"), pgettext("Kasse", "Balance"))
    note = _("A click on a line of a night opens that night.")
    return ReportTable(_("Account over all games"), header, tuple(reversed(rows)), note=note, euros=True), lines[::-1]


def account_sums(ledger: Ledger, name: str) -> ReportTable:
    """His row of the balances, turned upright."""
    table = balances(ledger)
    own = table.rows[ledger.names.index(name)]
    rows = tuple((label, euro) for label, euro in zip(table.header[1:], own[1:], strict=True) if euro is not None)
    return ReportTable(_("What it is made of"), (_("What for"), _("Amount")), rows, note=table.note, euros=True)
