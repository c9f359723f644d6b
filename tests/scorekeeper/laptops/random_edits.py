"""Every kind of edit, made at random. What is typed carries a mark of its own, so that its loss can be seen."""

import datetime
import json
from itertools import count

from msgspec.structs import replace

from scorekeeper.app import kasse, questions, seasons
from scorekeeper.app.desk import Desk
from scorekeeper.app.groups import Groups
from scorekeeper.app.moving import move_to_group
from scorekeeper.app.rematches import begin_rematch
from scorekeeper.app.reports import SettingsEditing, load_settings, save_settings
from scorekeeper.games import GAMES
from scorekeeper.games.correction import change_rules, delete_entry, insert_entry, replace_entry
from scorekeeper.games.decoding import decode_entry, decode_rules
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.games.seating import Join
from scorekeeper.records import ARCHIVE, StoredNight, StoredTournament
from scorekeeper.season.bookings import Booking
from scorekeeper.season.membership import MembershipDues, rescheduled
from scorekeeper.tournament.model import Award
from tests.scorekeeper.laptops.club import DAY, nights, take

DOPPELKOPF = GAMES["doppelkopf"]
RULES = decode_rules(DOPPELKOPF, {"preset": "ddv", "hands_per_player": 4, "pflichtsoli": 0})
NAMES = ["Anna", "Bernd", "Clara", "Dora", "Emil", "Frieda", "Gabi", "Hans", "Ida", "Jan"]


class NothingToDo(Exception):
    pass


class Edits:
    """Each method that `ADDING`, `CHANGING`, `CLUBS` or `STEPS` names is one thing done on `self.on`."""

    ADDING = [
        "begin",
        "paper",
        "file",
        "line",
        "hand",
        "join",
        "end",
        "rematch",
        "tournament",
        "book",
        "pay",
        "all_paid",
        "one_paid",
        "points",
        "result",
    ]
    ADDING += ["line", "hand", "table_hand", "table_hand", "sign_up", "begin_round", "begin_season"]
    CHANGING = [
        "correct",
        "delete_entry",
        "insert",
        "rules",
        "details",
        "move",
        "rank",
        "delete",
        "restore",
        "swap",
        "cancel",
        "rename",
        "merge",
    ]
    CHANGING += [
        "mark_player",
        "member_days",
        "membership",
        "rate",
        "method",
        "season_name",
        "close",
        "reopen",
        "remove_points",
        "saved_rules",
        "fee",
        "tick",
        "withdraw",
        "latecomer",
    ]
    CHANGING += ["strike_off", "swap_seats", "rounds", "correct"]
    CLUBS = ["team", "exclude", "award", "award", "change_award", "lot", "end_early", "evening_on_paper"]
    CHANGING += ["rate_since", "open_settings", "save_open_settings", "next_year", "to_other_group"]
    STEPS = ["undo", "undo", "redo", "answer"]

    def __init__(self, random, scratch):
        self.random, self.scratch, self.marks, self.on = random, scratch, count(1), None
        self.dialogs = {}

    def mark(self):
        return f"mark{next(self.marks)}x"

    def pick(self, some):
        if not (some := list(some)):
            raise NothingToDo
        return self.random.choice(some)

    def day(self):
        return DAY + datetime.timedelta(days=self.random.randrange(3))

    def night(self):
        return self.pick([one for one in nights(self.on) if isinstance(one, StoredNight)][-4:])

    def sheet(self):
        """A night, or a tournament's table."""
        tables = [own for one in self.tournaments() for row in one.tables for own in row]
        return (
            self.pick(tables)
            if tables and self.random.random() < (0.3 if len(nights(self.on)) > 1 else 1)
            else self.night()
        )

    def tournaments(self):
        return [one for one in nights(self.on) if isinstance(one, StoredTournament)]

    def season(self):
        return self.pick(self.on.seasons())

    def name(self):
        return self.pick(sorted(one.name for one in self.on.players()))

    def manual(self, players):
        """Some have no mark, so that two laptops can enter the same."""
        note = self.mark() if self.random.random() < 0.7 else ""
        return Manual(points={players[0]: self.random.choice((1, 2))}, note=note)

    def grow(self, stored, entry):
        self.on.apply(stored, stored.counted().with_entry(entry), lambda: "Entry")

    def amend(self, stored, proposal):
        self.on.apply(stored, proposal.recomputed, lambda: "Correction")

    # Nights

    def new_night(self):
        players = tuple(NAMES[(first := self.random.randrange(2)) : first + 4])
        return Night(game="doppelkopf", players=players, rules=RULES, date=self.day())

    def begin(self):
        self.on.begin_night(score(self.new_night()))

    def paper(self):
        night = self.new_night()
        entries = Manual(points=dict.fromkeys(night.players, self.random.choice((1, 2)))), End()
        self.on.add_paper_night(score(replace(night, entries=entries)), None)

    def file(self):
        number, length = self.random.randrange(2), self.random.randrange(1, 4)
        entries = [{"type": "manual", "points": {"Anna": at + 1}} for at in range(length)]
        night = {"format": 2, "game": "doppelkopf", "date": f"2025-02-0{number + 1}", "players": NAMES[:4]}
        night |= {"entries": entries} | ({"id": "00000000-0000-0000-0000-000000000001"} if number else {})
        (self.scratch / "night.json").write_text(json.dumps(night))
        take(self.on, self.scratch / "night.json")

    def line(self):
        self.grow(stored := self.night(), self.manual(stored.night.players))

    def hand(self, stored=None):
        stored = stored or self.night()
        re = self.random.sample(sorted(stored.counted().totals), 2)
        hand = {"type": "hand", "kind": "normal", "re": re, "result": "re", "note": self.mark()}
        self.grow(stored, decode_entry(DOPPELKOPF, hand))

    def join(self):
        self.grow(self.sheet(), Join(player=self.pick(NAMES), note=self.mark()))

    def end(self):
        self.grow(self.sheet(), End())

    def rematch(self):
        begin_rematch(self.on, self.night())

    def row(self, stored):
        return self.pick(range(len(stored.night.entries)))

    def correct(self):
        stored = self.sheet()
        self.amend(stored, replace_entry(stored.counted(), self.row(stored), self.manual(stored.night.players)))

    def delete_entry(self):
        self.amend(stored := self.sheet(), delete_entry(stored.counted(), self.row(stored)))

    def insert(self):
        stored = self.sheet()
        self.amend(stored, insert_entry(stored.counted(), self.row(stored), self.manual(stored.night.players)))

    def rules(self):
        stored = self.night()
        rules = replace(
            stored.night.rules, **self.pick([{"hands_per_player": 5}, {"hands_per_player": 6}, {"nines": False}])
        )
        self.amend(stored, change_rules(stored.counted(), rules))

    def details(self):
        self.on.set_details(self.night(), self.day(), self.mark())

    def move(self):
        self.on.move_nights([self.pick(nights(self.on)).id], self.pick(["Cup", "2025"]))

    def rank(self):
        stored = self.pick(nights(self.on))
        self.on.rank_nights([stored.id], not stored.ranked)

    def delete(self):
        self.on.delete_nights([self.pick(nights(self.on)).id])

    def restore(self):
        self.on.delete_nights([self.pick(self.on.deleted_nights()).id], deleted=False)

    def swap(self):
        one = self.night().id
        seasons.swap_nights(self.on, one, self.pick(own for own in self.on.store.nights.of_same_day(one) if own != one))

    # Players, seasons and the Kasse

    def rename(self):
        self.on.rename_player(self.name(), self.pick([self.mark(), self.pick(NAMES)]))

    def merge(self):
        name = self.name()
        self.on.merge_players(name, self.pick(sorted({one.name for one in self.on.players()} - {name})))

    def mark_player(self):
        self.on.mark_player(self.name(), guest=self.random.random() < 0.5, retired=self.random.random() < 0.3)

    def member_days(self):
        days = [self.pick([None, self.day()]), self.pick([None, DAY + datetime.timedelta(days=90)])]
        self.on.set_membership(self.name(), *days)

    def membership(self):
        new = MembershipDues(self.day(), self.pick([0, 500, 600]), self.pick(["month", "quarter", "year"]))
        self.settings(lambda old: replace(old, membership=rescheduled(old.membership, new)))

    def one_paid(self):
        kasse.has_paid(self.on, self.night(), self.name(), older=self.random.random() < 0.3)

    def book(self):
        kind = self.pick(["income", "spending", "opening"])
        booking = Booking(kind=kind, cents=1000 + next(self.marks), date=DAY, note=self.mark())
        kasse.book(self.on, self.season().id, [booking])

    def pay(self):
        kasse.book(self.on, self.season().id, [Booking(kind="payment", cents=1500, date=DAY, name=self.name())])

    def all_paid(self):
        stored = self.night()
        kasse.everyone_has_paid(self.on, stored.season_id, self.pick([stored.id, None]))

    def cancel(self):
        filed = self.pick(self.on.store.kasse.filed())
        kasse.cancel(self.on, filed.season_id, [filed.booking])

    def settings(self, changed):
        season_id = self.season().id
        save_settings(self.on, season_id, wanted := changed(load_settings(self.on, season_id)))
        stored = load_settings(self.on, season_id)
        for day in (None, *(DAY + datetime.timedelta(days=days) for days in range(3))):
            assert replace(stored.money.on(day), games=None) == replace(wanted.money.on(day), games=None)

    def rate(self):
        rates = [{"mode": "minus"}, {"mode": "gap"}, {"mode": "settle"}, {"cents": 10}, {"cents": 20}, {"dues": 100}]
        rates += [
            {"guests_free": True},
            {"absent_pay": True},
            *({"games": {key: True}} for key in ("doppelkopf", "domino")),
        ]
        money = self.pick(rates)
        self.settings(lambda old: replace(old, money=replace(old.money, **money)))

    def rate_since(self):
        part = self.pick([{"cents": 10}, {"cents": 30}, {"dues": 200}, {"cap": 500}, {"cap": None}, {"mode": "gap"}])
        part = self.pick([part, part, {"game_cents": {"domino": 2}}, {"games": {"domino": True}}])
        since = self.pick([None, self.day(), self.day()])
        self.settings(lambda old: replace(old, money=old.money.changed(replace(old.money.rate, **part), since)))

    def open_settings(self):
        self.dialogs[self.on] = SettingsEditing(self.on, self.season().id, ["doppelkopf"])

    def save_open_settings(self):
        if not (dialog := self.dialogs.pop(self.on, None)):
            raise NothingToDo
        dialog.save(dialog.name, replace(dialog.settings, rank_guests=not dialog.settings.rank_guests))

    def next_year(self):
        night = replace(self.new_night(), date=self.day().replace(year=self.pick([2026, 2027])))
        self.on.begin_night(score(night), self.on.season_for(night.date))

    def to_other_group(self):
        groups = Groups(self.on.path)
        group = groups.listed()[1] if groups.listed()[1:] else groups.add("Family")
        move_to_group(self.on, [self.pick(nights(self.on)).id], groups, group)

    def method(self):
        self.settings(
            lambda old: replace(old, method=self.pick(["total", "mean", "round", "places"]), fill=self.pick([0, 4]))
        )

    def season_name(self):
        season_id = self.season().id
        save_settings(self.on, season_id, load_settings(self.on, season_id), self.pick([self.mark(), "Cup"]))

    def begin_season(self):
        seasons.begin_season(self.on, self.pick(["Cup", "Winter"]), DAY)

    def close(self):
        seasons.close_season(self.on, self.season().id, DAY + datetime.timedelta(days=30))

    def reopen(self):
        seasons.reopen_season(self.on, self.pick(one for one in self.on.seasons() if one.closed).id)

    def points(self):
        points, note = self.pick([(5, ""), (100 + next(self.marks), self.mark())])
        seasons.give_points(self.on, self.season().id, "doppelkopf", self.name(), points, DAY, note)

    def remove_points(self):
        season_id = self.season().id
        seasons.remove_points(self.on, season_id, self.pick(self.on.store.seasons.record(season_id).bonuses))

    def saved_rules(self):
        if self.random.random() < 0.3:
            self.on.delete_rule_set(DOPPELKOPF, "Ours")
        else:
            self.on.save_rule_set(DOPPELKOPF, "Ours", replace(RULES, hands_per_player=self.pick([5, 6])))

    # The desk

    def tournament(self):
        if len(self.tournaments()) > 1:
            raise NothingToDo
        kind = self.pick([{"fee": 500}, {"fee": 500, "ranked": False}, {"evening": True}])
        desk = Desk.create(self.on, "doppelkopf", RULES, self.mark(), self.day(), "2025", seed=0, rounds=2, **kind)
        desk.people.sign_up(NAMES[:8])
        desk.close()

    def desk(self):
        desk = Desk(self.on, self.pick(self.tournaments()).id)
        desk.close()
        return desk

    def table(self, desk):
        return desk.round, self.pick(range(1, len(desk.tournament.rounds[-1]) + 1) if desk.round else ())

    def sign_up(self):
        self.desk().people.sign_up([self.pick([self.mark(), self.pick(NAMES)])])

    def strike_off(self):
        (desk := self.desk()).people.remove(self.pick(desk.tournament.players))

    def tick(self):
        desk = self.desk()
        name = self.pick(desk.tournament.players)
        desk.people.set_paid([name], name not in desk.register.paid)

    def fee(self):
        self.desk().configure(**self.pick([{"fee": 1000}, {"fee": 700}, {"prizes": [50, 30]}]))

    def team(self):
        desk = self.desk()
        desk.people.set_groups(
            self.pick(desk.tournament.players), *self.pick([("Reds", ""), ("reds", "LEER"), ("B/C", "Leer"), ("", "")])
        )

    def exclude(self):
        name = self.pick((desk := self.desk()).tournament.players)
        desk.people.exclude(name, name not in desk.settings.excluded)

    def award(self):
        among = self.pick([None, (self.pick((desk := self.desk()).tournament.players),)])
        what, at = self.pick(["Ham", self.mark(), self.mark()]), self.pick([None, None, desk.settings.rounds])
        desk.prizes.set_awards([*desk.settings.awards, Award(what=what, among=among, round=at)])

    def change_award(self):
        awards = list((desk := self.desk()).settings.awards)
        old = awards.pop(self.pick(range(len(awards))))
        desk.prizes.set_awards([*awards, *self.pick([[], [replace(old, donor=self.mark())]])])

    def end_early(self):
        self.desk().end_early()

    def evening_on_paper(self):
        head, made = (desk := self.desk()).tournament.head, desk.standings.made
        entries = Manual(points=dict(made), note=self.mark()), End()
        self.pick(made)
        self.on.add_paper_night(score(replace(head, players=tuple(made), title="", entries=entries)), None)

    def lot(self):
        players = (desk := self.desk()).tournament.players
        desk.prizes.draw_lot(self.random.sample(players, min(2, len(players))))

    def rounds(self):
        self.desk().configure(rounds=self.pick([1, 2, 3]))

    def begin_round(self):
        if not self.desk().rounds.plan:
            self.desk().rounds.draw(anew=self.random.random() < 0.3)
        self.desk().rounds.begin()

    def withdraw(self):
        (desk := self.desk()).people.withdraw([self.pick(desk.tournament.players)], now=self.random.random() < 0.5)

    def latecomer(self):
        (desk := self.desk()).people.sign_up([name := self.pick(NAMES)], here=False)
        desk.people.check_in([name], now=True)

    def swap_seats(self):
        desk = self.desk()
        desk.rounds.swap(desk.round, self.pick(desk.tournament.players), self.pick(desk.tournament.players))

    def result(self):
        at, table = self.table(desk := self.desk())
        if desk.table(at, table).rows:
            raise NothingToDo
        first = self.pick([3, 4])
        desk.results.enter(at, table, [first, -first, *[0] * (len(desk.table(at, table).totals) - 2)])

    def table_hand(self):
        self.hand((desk := self.desk()).night(*self.table(desk)))

    # Second thoughts

    def scope(self, which):
        scopes = [ARCHIVE, *(one.id for one in nights(self.on))]
        scopes += [own.id for one in self.tournaments() for row in one.tables for own in row]
        return self.pick(scope for scope in scopes if self.on.steps(scope)[which])

    def undo(self):
        self.on.undo(self.scope(0))

    def redo(self):
        self.on.redo(self.scope(1))

    def answer(self):
        question = self.pick(questions.open_questions(self.on))
        questions.answer(self.on, question, self.pick(question.answers))
