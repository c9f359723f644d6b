"""Whatever a club does, its books balance and no payment changes."""

import datetime
import random
from collections import Counter
from contextlib import suppress

import pytest

from scorekeeper.app import kasse
from scorekeeper.app.reports import load_ledger, load_report, load_settings
from scorekeeper.app.seasons import close_season, reopen_season
from scorekeeper.errors import Refused
from scorekeeper.records import ARCHIVE
from scorekeeper.season.money import night_money
from tests.scorekeeper.app.treasurer import DAY, correct, note, play, set_rate

# What a booking of one cent adds to the cash, and to its player's balance.
EFFECTS = {
    "payment": (1, 1),
    "payout": (-1, -1),
    "transfer": (0, 1),
    "fine": (0, -1),
    "debt": (0, -1),
    "waived": (0, 1),
    "income": (1, 0),
    "spending": (-1, 0),
}


class Club:
    """`booked` is its own record of every booking, which only a merge or a new name may touch."""

    def __init__(self, archive, seed):
        self.archive, self.dice = archive, random.Random(seed)
        self.people, self.nights, self.booked = [f"P{at}" for at in range(12)], [], []
        self.night()
        self.rate()

    def season(self):
        return self.dice.choice(self.archive.store.kasse.books()).season_id

    def known(self):
        return self.dice.sample(sorted(player.name for player in self.archive.players()), 2)

    def totals(self, names):
        return {name: self.dice.randint(-40, 40) for name in names}

    def day(self):
        return datetime.date(self.dice.randint(2020, 2022), 1, self.dice.randint(1, 4))

    def night(self):
        self.nights.append(play(self.archive, self.totals(self.dice.sample(self.people, 3)), str(self.day())).id)

    def correction(self):
        stored = self.archive.night(self.dice.choice(self.nights))
        correct(self.archive, stored.id, self.totals(stored.night.players))

    def deletion(self):
        self.archive.delete_nights([self.dice.choice(self.nights[1:])] if self.nights[1:] else [])

    def rate(self):
        dice = self.dice
        rate = {"cents": dice.randint(1, 9), "cap": dice.choice([None, 77]), "dues": dice.choice([0, 150])}
        mode, since = dice.choice(["settle", "minus", "gap"]), dice.choice([None, self.day()])
        set_rate(self.archive, self.season(), since, mode=mode, **rate)

    def booking(self):
        kind, cents, (name, other) = self.dice.choice(list(EFFECTS)), self.dice.randint(1, 999), self.known()
        name, other = name if EFFECTS[kind][1] else "", other if kind == "transfer" else ""
        note(self.archive, self.season(), kind, cents, name, other=other)
        self.booked.append((kind, cents, name, other))

    def all_pay(self):
        kasse.everyone_has_paid(self.archive, season := self.season())
        assert not load_ledger(self.archive, season).open
        self.booked += self.stored()[len(self.booked) :]

    def night_is_paid(self):
        stored = self.archive.night(self.dice.choice(self.nights))
        kasse.everyone_has_paid(self.archive, stored.season_id, stored.id)
        assert not kasse.night_account(self.archive, stored).is_open
        self.booked += self.stored()[len(self.booked) :]

    def merge(self):
        tables = [set(self.archive.night(night).night.players) for night in self.nights]
        pairs = (self.known() for _attempt in range(20))
        name, into = next((pair for pair in pairs if not any(set(pair) <= table for table in tables)), self.known())
        self.archive.merge_players(name, into)
        self._call(name, into)

    def rename(self):
        name = self.known()[0]
        self.archive.rename_player(name, name + "x")
        self._call(name, name + "x")

    def _call(self, old, new):
        self.people = list(dict.fromkeys(new if name == old else name for name in self.people))
        self.booked = [tuple(new if part == old else part for part in one) for one in self.booked]

    def closing(self):
        season = self.season()
        reopen_season(self.archive, season) if self.archive.season(season).closed else close_season(
            self.archive, season, DAY
        )

    def undo_and_redo(self):
        self.archive.undo(ARCHIVE)
        self.archive.redo(ARCHIVE)

    def stored(self):
        bookings = [one.booking for one in self.archive.store.kasse.filed()]
        return [(one.kind, one.cents, one.name, one.other) for one in bookings]

    def expected(self):
        """Cash and balances of all time, from the entries and without the ledger."""
        cash, balances, attended = 0, Counter(), set()
        for stored in self.archive.store.nights.of_season(None):
            score, rate = stored.counted(), load_settings(self.archive, stored.season_id).money.on(stored.night.date)
            balances.update(money.balances if (money := night_money(score, rate)) else {})
            attended |= {(name, stored.night.date, rate.dues) for name in score.totals}
        for name, _day, dues in attended:
            balances[name] -= dues
        for kind, cents, name, other in self.booked:
            cash += EFFECTS[kind][0] * cents
            balances[name] += EFFECTS[kind][1] * cents
            balances[other] -= cents if other else 0
        return cash, {name: cents for name, cents in balances.items() if cents}


def summed(ledgers):
    balances = Counter()
    for ledger in ledgers:
        assert sum(ledger.open.among.values()) == 0
        balances.update({name: ledger.balance(name) for name in ledger.names})
    return sum(ledger.cash for ledger in ledgers), {name: cents for name, cents in balances.items() if cents}


@pytest.mark.parametrize("seed", range(12))
def test_the_ledger_balances_and_no_payment_changes(archive, seed):
    club, done = Club(archive, seed), set()
    steps = [club.night, club.correction, club.booking, club.merge, club.closing, club.night_is_paid] * 6
    steps += [club.all_pay, club.rate, club.rename, club.deletion, club.undo_and_redo] * 3
    club.dice.shuffle(steps)
    for step in steps:
        with suppress(Refused):
            step()
            done.add(step.__name__)
        assert club.stored() == club.booked
        seasons = [load_ledger(archive, book.season_id) for book in archive.store.kasse.books()]
        # Carrying over neither loses a cent nor counts one twice.
        assert summed([ledger for ledger in seasons if not ledger.carried_to]) == club.expected()
        assert summed(list(filter(None, [load_report(archive, None).ledger]))) == club.expected()
    assert {"night", "correction", "booking", "merge", "closing", "night_is_paid"} <= done
