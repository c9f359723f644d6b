"""Whatever a club does, its books balance and no payment changes."""

import datetime
import random
from collections import Counter, defaultdict, namedtuple
from contextlib import suppress

import pytest

from scorekeeper.app import kasse
from scorekeeper.app.reports import load_ledger, load_report, load_settings
from scorekeeper.app.seasons import close_season, reopen_season
from scorekeeper.errors import Refused
from scorekeeper.records import ARCHIVE
from scorekeeper.season.membership import MembershipDues
from tests.scorekeeper.app.evenings import at_tables, configure
from tests.scorekeeper.app.treasurer import DAY, correct, note, play, set_rate
from tests.scorekeeper.season.helpers import money_of, paper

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
MONTHS = {"month": 1, "quarter": 3, "year": 12}
DUES_FROM, DUES_UNTIL = datetime.date(2020, 1, 1), datetime.date(2023, 1, 1)
Played = namedtuple("Played", "day rate made ordinary costs extra")


def month(day):
    return day.year * 12 + day.month - 1


class Club:
    """`booked` is its own record of every booking, which only a merge or a new name may touch."""

    def __init__(self, archive, seed):
        self.archive, self.dice = archive, random.Random(seed)
        self.people, self.nights, self.booked = [f"P{at}" for at in range(12)], [], []
        self.tournaments = []
        # Later seasons take over the first one's dues.
        self.night(datetime.date(2020, 1, 1))
        self.rate()
        self.every = self.dice.choice(list(MONTHS))
        schedule = MembershipDues(DUES_FROM, 700, self.every), MembershipDues(DUES_UNTIL, 0, self.every)
        configure(archive, 1, membership=schedule)

    def season(self):
        return self.dice.choice(self.archive.store.kasse.books()).season_id

    def known(self):
        return self.dice.sample(sorted(player.name for player in self.archive.players()), 2)

    def totals(self, names):
        return {name: self.dice.randint(-40, 40) for name in names}

    def day(self):
        return datetime.date(self.dice.randint(2020, 2022), self.dice.choice([1, 1, 5]), self.dice.randint(1, 3))

    def night(self, day=None):
        totals, game = self.totals(self.dice.sample(self.people, 3)), self.dice.choice(["doppelkopf"] * 3 + ["domino"])
        self.nights.append(play(self.archive, totals, str(day or self.day()), game=game).id)

    def tournament(self):
        dice, here = self.dice, self.dice.sample(self.people, 5)
        rounds = [[self.totals(here)], [self.totals(here[:4])]]
        settings = {"evening": dice.random() < 0.6, "ranked": dice.random() < 0.7, "fee": dice.choice([0, 300])}
        settings |= {
            "excluded": here[: dice.randint(0, 1)],
            "awards": [{"cents": 250, "place": 1}][: dice.randint(0, 1)],
        }
        self.tournaments.append(at_tables(self.archive, str(self.day()), *rounds, prizes=[60], **settings).id)

    def mark(self):
        self.archive.mark_player(self.known()[0], guest=self.dice.random() < 0.6, retired=self.dice.random() < 0.3)

    def member_days(self):
        self.archive.set_membership(self.known()[0], *(self.dice.choice([None, self.day()]) for _day in range(2)))

    def one_pays(self):
        stored = self.archive.night(self.dice.choice(self.nights + self.tournaments))
        for payer in kasse.night_account(self.archive, stored).payers[:1]:
            older = self.dice.random() < 0.4
            made = kasse.has_paid(self.archive, stored, payer.name, older=older)
            assert [one.cents for one in made] == [one.cents for one in (payer.older if older else payer.owed)]
            self.booked += self.stored()[len(self.booked) :]

    def correction(self):
        stored = self.archive.night(self.dice.choice(self.nights))
        correct(self.archive, stored.id, self.totals(stored.night.players))

    def deletion(self):
        self.archive.delete_nights([self.dice.choice(self.nights[1:])] if self.nights[1:] else [])

    def rate(self):
        dice = self.dice
        rate = {"cents": dice.randint(1, 9), "cap": dice.choice([None, 77]), "dues": dice.choice([0, 150])}
        rate |= {"guests_free": dice.random() < 0.5, "absent_pay": dice.random() < 0.6, "games": {"doppelkopf": True}}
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
        stored = self.archive.night(self.dice.choice(self.nights + self.tournaments))
        kasse.everyone_has_paid(self.archive, stored.season_id, stored.id)
        assert not kasse.night_account(self.archive, stored).is_open
        self.booked += self.stored()[len(self.booked) :]

    def merge(self):
        tables = [set(self.archive.night(night).counted().made) for night in self.nights + self.tournaments]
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

    def members(self, nights):
        """Each one's first and last day."""
        spans = {}
        for one in self.archive.players():
            days = [night.day for night in nights if night.ordinary and one.name in night.made]
            if not one.guest and (first := one.member_since or min(days, default=None)):
                spans[one.name] = first, one.member_until or one.retired_on or datetime.date.max
        return {name: span for name, span in spans.items() if span[0] <= span[1]}

    def played(self):
        for stored in self.archive.store.nights.of_season(None):
            result, day = stored.counted(), stored.head.date
            rate = load_settings(self.archive, stored.season_id).money.on(day)
            plan = stored.tournament.settings if stored.id in self.tournaments else None
            ordinary = stored.head.game == "doppelkopf" and (not plan or plan.evening)
            by_points = ordinary or (plan and stored.ranked and not plan.fee)
            money = money_of(paper(result.made), rate) if by_points else None
            extra = Counter(result.from_kasse if plan else {})
            extra.subtract(dict.fromkeys(result.made, plan.fee if plan else 0))
            yield Played(day, rate, result.made, ordinary, money.balances if money else {}, extra)

    def last_month_charged(self):
        """Once the latest season is closed, later periods wait for the next one."""
        nights = list(self.archive.store.nights.of_season(None))
        latest = max(nights, key=lambda one: (one.head.date, self.archive.season(one.season_id).name))
        closed = self.archive.season(latest.season_id).closed
        # A season that has lost its nights runs until its last payment, which was made today.
        emptied = [
            book for book in self.archive.store.kasse.books() if all(one.season_id != book.season_id for one in nights)
        ]
        running = not closed or any(one.date > DUES_UNTIL for book in emptied for one in book.bookings)
        return month(DUES_UNTIL if running else max(latest.head.date, closed))

    def expected(self):
        """Cash and balances of all time, from the entries and without the ledger."""
        cash, balances, attended, nights = 0, Counter(), set(), list(self.played())
        players, members = {one.name: one for one in self.archive.players()}, self.members(nights)
        # The tables that played side by side, by day.
        together = defaultdict(list)
        for night in nights:
            balances.update(night.costs)
            balances.update(night.extra)
            for name in night.made if night.ordinary else ():
                one = players[name]
                inside = (one.member_since or night.day) <= night.day <= (one.member_until or night.day)
                if not night.rate.guests_free or (inside and not one.guest):
                    attended.add((name, night.day, night.rate.dues))
            if night.ordinary and night.costs and night.rate.absent_pay and night.rate.mode != "settle":
                groups = together[night.day]
                beside = next((one for one in groups if one.keys().isdisjoint(night.costs)), None)
                groups.append(dict(night.costs)) if beside is None else beside.update(night.costs)
        for name, _day, dues in attended:
            balances[name] -= dues
        step, horizon = MONTHS[self.every], self.last_month_charged()
        for name, (first, last) in members.items():
            for day, groups in together.items():
                if first <= day <= last and not any(name in night.made for night in nights if night.day == day):
                    balances[name] -= sum(int(-sum(costs.values()) / len(costs) + 0.5) for costs in groups)
            months = range(max(month(first), month(DUES_FROM)), min(month(last) + 1, month(DUES_UNTIL)))
            balances[name] -= 700 * len({period for one in months if (period := one // step) * step <= horizon})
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
    steps += [club.tournament, club.one_pays, club.mark, club.member_days] * 4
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
    assert {
        "night",
        "correction",
        "booking",
        "merge",
        "closing",
        "night_is_paid",
        "tournament",
        "one_pays",
        "mark",
    } <= done
