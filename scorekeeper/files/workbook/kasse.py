"""The ledger: a cash book with a column for each player, and the statement that sums it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scorekeeper.files.workbook.cells import Formula, Streamed, Value, letter, quoted
from scorekeeper.files.workbook.money import MoneyTab
from scorekeeper.files.workbook.nights import NightsTab
from scorekeeper.files.workbook.worksheet import Format, Worksheet, column_sums, totals_row
from scorekeeper.i18n import _, pgettext
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.line import LedgerLine, LineKind
from scorekeeper.season.report import SeasonReport
from scorekeeper.season.statement import balance_groups, balances, charged_for, kind_name, remarks, who, who_pays_whom
from scorekeeper.text import DOT

_KIND, _WHAT, _NIGHT, _AMOUNT, _CASH = range(1, 6)


def kasse_worksheets(report: SeasonReport, nights: NightsTab) -> list[Worksheet]:
    money = MoneyTab(report.money, nights) if report.money else None
    worksheets = [money.worksheet] if money else []
    if ledger := report.ledger:
        book = CashBook(ledger, nights, money)
        worksheets[:0] = [_statement(report, ledger, book), book.worksheet]
    return worksheets


class CashBook:
    """A row for each line. A booking's amount is typed once, and cash and accounts follow from it."""

    def __init__(self, ledger: Ledger, nights: NightsTab, money: MoneyTab | None) -> None:
        self._ledger, self._nights, self._money = ledger, nights, money
        self._has_box = ledger.has_box
        self.worksheet = Worksheet(_("Cash book"), landscape=True)
        self.area = self.worksheet.ahead(len(ledger.lines))
        header = [_("Date"), pgettext("Kasse", "Kind"), _("What for"), _("Night"), _("Amount")]
        header += [_("In or out"), _("In the box")] if self._has_box else []
        self.columns = {name: at for at, name in enumerate(ledger.names, len(header))}
        header += ledger.names
        sums = {_CASH: ledger.cash / 100} if self._has_box else {}
        sums |= {at: ledger.balance(name) / 100 for name, at in self.columns.items()}
        rows, totals = Streamed(len(ledger.lines), self._rows), totals_row(self.area, sums, listing=True)
        self.worksheet.listing(header, rows, dict.fromkeys(range(_AMOUNT, len(header)), "money"), [totals])

    def summed(self, column: int, kinds: Iterable[LineKind]) -> str:
        which, amounts = self.area.whole(_KIND), self.area.whole(column)
        return "+".join(f"SUMIF({which},{quoted(kind_name(kind))},{amounts})" for kind in kinds)

    def _rows(self) -> Iterator[list[Value]]:
        here, cash = self.area.here, 0
        for at, line in enumerate(self._ledger.lines):
            number = self._nights.number(line.night) if line.night else None
            booked = line.booking.cents / 100 if line.booking else None
            row: list[Value] = [line.date, kind_name(line.kind), _purpose(line) or None, number, booked]
            if self._has_box:
                cash += line.cash
                held = Formula(f"SUM({letter(_CASH)}$1:{here.cell(at, _CASH)})", cash / 100)
                row += [self._share(line, at, line.cash), held] if line.cash or line.kind == "opening" else [None, None]
            shares = {name: self._share(line, at, line.of(name)) for name in (*line.kasse, *line.among)}
            if line.kind == "night" and self._money:
                night = here.cell(at, _NIGHT)
                shares = {name: Formula(self._money.amount(night, name), line.of(name) / 100) for name in shares}
            yield [*row, *map(shares.get, self.columns)]

    def _share(self, line: LedgerLine, at: int, cents: int) -> Value:
        if line.booking and abs(cents) == line.booking.cents:
            return Formula(("-" if cents < 0 else "") + self.area.here.cell(at, _AMOUNT), cents / 100)
        return cents / 100


def _purpose(line: LedgerLine) -> str:
    if line.booking:
        return DOT.join(filter(None, [who(line.booking), line.booking.note]))
    return charged_for(line)


def _statement(report: SeasonReport, ledger: Ledger, book: CashBook) -> Worksheet:
    worksheet = Worksheet(_("Kasse") if ledger.has_box else _("Money"))
    worksheet.heading(report.name + DOT + worksheet.name)
    worksheet.note(report.caveat)
    worksheet.note(remarks(ledger, report))
    everyone = _balances(worksheet, ledger, book) if ledger.names else ""
    if ledger.has_box:
        _cash(worksheet, ledger, book, everyone)
    if (open_payments := who_pays_whom(ledger)).rows:
        worksheet.figures(open_payments, {2: "money"})
    return worksheet


def _balances(worksheet: Worksheet, ledger: Ledger, book: CashBook) -> str:
    """Returns the cells of the balances."""
    table, groups = balances(ledger), balance_groups()
    sums = {row[0]: dict(zip(table.header, row, strict=True)) for row in table.rows}
    # There is always a place for payments, which a treasurer may add to the cash book.
    labels = [label for label, kinds in groups.items() if label in table.header[1:-1] or "payment" in kinds]
    worksheet.subheading(table.title, len(table.rows))
    area, rows = worksheet.ahead(len(table.rows)), []
    for at, (name, column) in enumerate(book.columns.items()):
        parts = [Formula(book.summed(column, groups[label]), float(sums[name].get(label) or 0)) for label in labels]
        balance = Formula(f"ROUND(SUM({area.here.across(at, 1, len(parts))}),2)", ledger.balance(name) / 100)
        row: list[Value] = [name, *parts, balance]
        rows.append(row)
    euros = range(1, len(labels) + 2)
    header = (_("Player"), *labels, pgettext("Kasse", "Balance"))
    formats: dict[int, Format] = {**dict.fromkeys(euros, "any money"), euros[-1]: "money"}
    worksheet.table(header, rows, formats, [totals_row(area, column_sums(rows, euros))])
    worksheet.note(table.note)
    worksheet.gap()
    return area.here.down(euros[-1])


def _cash(worksheet: Worksheet, ledger: Ledger, book: CashBook, everyone: str) -> None:
    moved, purposes = Counter[str](), Counter[tuple[LineKind, str]]()
    for line in ledger.lines:
        moved[line.kind] += line.cash
        if line.kind in ("income", "spending"):
            purposes[line.kind, _purpose(line)] += line.cash
    parts: dict[str, tuple[LineKind, ...]] = {_("In the box at the start"): ("carried", "opening")}
    usual: tuple[LineKind, ...] = ("payment", "fee_paid", "payout", "income", "spending")
    parts |= {kind_name(kind): (kind,) for kind in usual if moved[kind] or kind != "fee_paid"}
    rows: list[list[Value]] = [
        [label, Formula(book.summed(_CASH, kinds), sum(moved[kind] for kind in kinds) / 100)]
        for label, kinds in parts.items()
    ]
    worksheet.subheading(_("Kasse"), len(rows) + 3)
    here = worksheet.ahead(len(rows)).here
    totals: list[list[Value]] = [[_("In the box at the end"), Formula(f"SUM({here.down(1)})", ledger.cash / 100)]]
    if everyone:
        worth = Formula(f"{here.cell(len(rows), 1)}-SUM({everyone})", ledger.worth / 100)
        totals.append([_("Once everyone has paid"), worth])
    worksheet.table((_("What for"), _("Amount")), rows, {1: "money"}, totals)
    worksheet.gap()

    kinds, texts, cash = map(book.area.down, (_KIND, _WHAT, _CASH), [book.area.count + 1] * 3)
    for kind in usual[-2:]:
        if named := [(text, cents) for (own, text), cents in purposes.items() if own == kind]:
            worksheet.subheading(kind_name(kind), len(named))
            area, rows = worksheet.ahead(len(named)), []
            for at, (text, cents) in enumerate(sorted(named, key=lambda one: -abs(one[1]))):
                # SUMIF would read * and > in a user's text as a pattern.
                which = f"({kinds}={quoted(kind_name(kind))})*EXACT({texts},{area.here.cell(at, 0)})"
                rows.append([text or None, Formula(f"SUMPRODUCT({which},{cash})", cents / 100)])
            total = totals_row(area, column_sums(rows, [1]))
            worksheet.table((_("What for"), _("Amount")), rows, {1: "money"}, [total])
            worksheet.gap()
