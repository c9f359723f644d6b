"""The Kasse's reports. All that they hold is about money."""

import datetime

from scorekeeper.i18n import _
from scorekeeper.report.model import Block, Report, Section, Sentences
from scorekeeper.season import statement
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT, short_date

# More rows than these would need type too small to read on one page.
_MOST_PLAYERS = 36
_MOST_PAYMENTS = 12


def statement_report(season: SeasonReport, today: datetime.date) -> Report:
    ledger = season.ledger or Ledger(())
    cash = [statement.cash_account(ledger)] if ledger.has_box else []
    return Report(
        _("Statement of the Kasse: {season}").format(season=season.name),
        _("As of {day}").format(day=short_date(today)),
        (Section("", (*cash, *_accounts(season, ledger, one_page=True)), money=True),),
        season.caveat,
    )


def bookings_section(season: SeasonReport) -> Section:
    """For the auditor: every booking and charge with its date."""
    return Section("", (statement.journal(season.ledger or Ledger(())),), money=True, pages="new")


def money_section(season: SeasonReport, title: str = "", *, one_page: bool) -> Section:
    """The balances and the cash; empty where there is no money."""
    ledger = season.ledger
    blocks = (*_accounts(season, ledger, one_page), Sentences((_cash(ledger),))) if ledger else ()
    return Section(title, blocks, money=True, pages="unbroken" if one_page else "flowing")


def debts_message(season: SeasonReport, today: datetime.date) -> Report:
    blocks = (Section("", debts(season.ledger or Ledger(())), money=True),)
    return Report(_("Open balances"), season.name + DOT + short_date(today), blocks, season.caveat)


def debts(ledger: Ledger) -> tuple[Sentences, ...]:
    """Who owes what, and the cash."""
    owing = statement.open_sentences(ledger.open) or [statement.nothing_open(ledger)]
    return Sentences(tuple(owing)), *remarks(ledger)


def remarks(ledger: Ledger) -> tuple[Sentences, ...]:
    return Sentences((statement.paid_elsewhere(ledger),), "warning"), Sentences((_cash(ledger),))


def _cash(ledger: Ledger) -> str:
    return statement.cash_sentence(ledger) if ledger.has_box else ""


def _accounts(season: SeasonReport, ledger: Ledger, one_page: bool) -> list[Block]:
    blocks: list[Block] = []
    if ledger.names:
        blocks.append(statement.with_total(statement.balances(ledger, _MOST_PLAYERS if one_page else None)))
    blocks.append(Sentences((statement.remarks(ledger, season),), "note"))
    if not one_page or len(ledger.open.payments) <= _MOST_PAYMENTS:
        blocks.append(statement.who_pays_whom(ledger))
    return blocks
