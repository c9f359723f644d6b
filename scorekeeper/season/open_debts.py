"""Which debts a payment is for. Two laptops that each collect the same debt can then count it once."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.season.bookings import PAYMENTS
from scorekeeper.season.line import LedgerLine


class Debt(NamedTuple):
    """All that a night costs, its Startgeld (`what` is FEE), or what is charged on a day without a night."""

    night_id: int | None
    what: str = ""


# The cents that are owed; below 0 for what the Kasse owes.
Debts = dict[Debt, int]
FEE = "fee"


def open_debts(lines: Iterable[LedgerLine], name: str) -> Debts:
    """A player's account with the Kasse, oldest first. Payments for no night in particular go to the oldest."""
    debts, loose, balance = Counter[Debt](), 0, 0
    for line in (line for line in lines if name in line.kasse):
        cents, fee = line.kasse[name], Debt(line.night_id, FEE)
        if line.kind in (*PAYMENTS, "waived") and not line.night_id:
            loose += cents
        elif line.kind == "payment" and debts[fee] > 0:
            debts.subtract({fee: min(cents, debts[fee]), Debt(line.night_id): max(0, cents - debts[fee])})
        else:
            debts[_debt(line)] -= cents
        if not (balance := balance + cents):
            debts, loose = Counter(), 0
    debts.subtract(up_to(debts, loose))
    return {debt: cents for debt, cents in debts.items() if cents}


def open_nights(lines: Iterable[LedgerLine]) -> list[int]:
    """Those that were charged or paid between the players since they were last all level."""
    nights, balances = dict[int, None](), Counter[str]()
    for line in (line for line in lines if line.among):
        balances.update(line.among)
        if not any(balances.values()):
            nights.clear()
        elif line.night_id:
            nights[line.night_id] = None
    return list(nights)


def up_to(debts: Debts, cents: int) -> Debts:
    """As much of the first ones as these cents pay."""
    paid = {}
    for debt, owed in debts.items():
        if part := sorted((0, cents, owed))[1]:
            paid[debt], cents = part, cents - part
    return paid


def _debt(line: LedgerLine) -> Debt:
    if line.night_id:
        return Debt(line.night_id, FEE if line.kind in ("fee", "fee_paid") else "")
    return Debt(None, f"{line.kind} {line.date} {line.booking.cents if line.booking else ''}".strip())
