"""What a season's nights charge, as lines of the ledger."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.records import Player
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.members import EVER, Span, is_guest
from scorekeeper.season.missed import occasions, rounded_mean
from scorekeeper.season.money import night_money
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import SeasonNight


def night_charges(
    settings: MoneySettings, nights: Sequence[SeasonNight], players: Sequence[Player]
) -> Iterator[LedgerLine]:
    # A rematch is another night of the same evening, and costs no dues again.
    charged: dict[object, set[str]] = defaultdict(set)
    for night in nights:
        if (money := night_money(night, settings)) and any(money.balances.values()):
            if money.settings.mode == "settle":
                yield LedgerLine("night", night.date, among=money.balances, night=night)
            else:
                yield LedgerLine("night", night.date, money.balances, night=night)
        yield from _stakes(night)
        if night.has_points and has_dues(night, settings):
            rate = settings.on(night.day)
            there = charged[night.day or night.id]
            there.update(night.sat_before)
            if rate.guests_free:
                there.update(one.name for one in players if is_guest(one, night.day))
            if dues := {name: -rate.dues for name in night.attended if name not in there}:
                yield LedgerLine("dues", night.date, dues, night=night)
            there.update(dues)


def has_dues(night: SeasonNight, settings: MoneySettings) -> bool:
    rate = settings.on(night.day)
    return bool(rate.dues) and night.is_ordinary and rate.holds_for(night.game.key)


def _stakes(night: SeasonNight) -> Iterator[LedgerLine]:
    if not (stakes := night.stakes):
        return
    if stakes.fee and (owing := [*night.written, *(() if night.finished else stakes.paid)]):
        yield LedgerLine("fee", night.date, dict.fromkeys(owing, -stakes.fee), night=night)
    if stakes.fee and (paid := dict.fromkeys(stakes.paid, stakes.fee)):
        yield LedgerLine("fee_paid", night.date, paid, cash=sum(paid.values()), night=night)
    if night.finished and stakes.prizes:
        yield LedgerLine("prize", night.date, stakes.prizes, night=night)


def absence_charges(
    settings: MoneySettings, nights: Sequence[SeasonNight], members: Mapping[str, Span]
) -> Iterator[LedgerLine]:
    """Tables that played side by side are missed once. Whoever played at all that day was not absent."""
    there: dict[object, set[str]] = defaultdict(set)
    paid = []
    for night in nights:
        if night.has_points:
            there[night.day or night.id].update(night.attended, night.sat_before)
            if night.is_ordinary and (money := night_money(night, settings)) and money.settings.charges_the_absent:
                paid.append((night, money.balances))
    for first, occasion in occasions([night for night, _balances in paid]).items():
        night, tables = paid[first][0], [paid[at] for at in occasion.nights]
        costs = [balances[name] for table, balances in tables for name in table.attended]
        # A name on the sheet that played no hand may have been charged by it already.
        excused = there[night.day or night.id] | {name for _table, own in tables for name in own if own[name]}
        absent = [name for name, span in members.items() if span[0] <= (night.day or EVER) <= span[1]]
        if costs and (mean := rounded_mean(costs)) and (owing := [name for name in absent if name not in excused]):
            yield LedgerLine("absent", night.date, dict.fromkeys(owing, mean), night=night)
