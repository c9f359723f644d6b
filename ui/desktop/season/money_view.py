"""The season's money tab."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _
from scorekeeper.season.money import SeasonMoney
from scorekeeper.text import euros
from ui.desktop.kit.basics import button, column, holder, row, scrolling
from ui.desktop.season.cards import empty_card, highlight, table_card


def money_view(money: SeasonMoney | None, set_up: Callable[[], object] | None) -> QWidget:
    """`set_up` is None for all time, which has no money settings of its own."""
    if money is None:
        if set_up is None:
            text = _("Money is set for each season. Choose a season above.")
            return empty_card(_("No night has been played for money."), text)
        text = _("Set a few cents a point, and each night ends with who pays whom or what goes into the Kasse.")
        return empty_card(_("No money is played for."), text, button(_("Set up money …"), set_up, "primary"))
    left = column(spacing=12)
    if money.dues:
        left.addWidget(highlight(_("Kasse"), euros(money.kasse), _("if everyone has paid"), leading=True))
    left.addWidget(table_card(money.table, money=True))
    if money.payments:
        left.addWidget(table_card(money.payments_table, money=True))
    left.addStretch(1)
    nights = table_card(money.nights_table, money=True, fit=False)
    return holder(row((scrolling(holder(left)), 1), (nights, 2), spacing=12))
