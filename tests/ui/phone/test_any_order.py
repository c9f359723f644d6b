"""Two phones, the window and the desk, in any order and over a bad network.

Every entry is booked once, for the people and the round that were on show, or it is still on its screen with a true
message. Each entry carries a note of its own, by which it is found again. Where both phones mean one hand, it is booked
twice only after a warning.
"""

import itertools
import os
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.phones.draft import PhoneDraft, Tap
from scorekeeper.app.phones.kept import unsealed
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.draft import Incomplete
from scorekeeper.games.seating import Join, Leave
from scorekeeper.tournament.sheets import sheet_totals
from tests.tournaments import enter_sheets, names
from tests.ui.phone.tapping import Tapper
from ui.phone.views import Views

SEEDS = int(os.environ.get("SEEDS", "8"))
FATES = ["answered"] * 3 + ["lost", "unanswered", "late"]
AT_THE_DESK = ["come", "go", "swap", "penalise", "round"] * 2 + ["come", "dissolve", "sheet"]


class Meant(msgspec.Struct):
    """`choices` make the entry; `holds` tells whether a row is that entry, for those people."""

    note: str
    round: int
    choices: list
    holds: object


def meant(table, note, lot):
    """An entry for the people whom a screen shows. None if it shows no entry that is simply due."""
    state, kind, at = table.now.state, type(table.draft).__name__, table.stored.place.round
    seated = state.turn.players if kind == "HandDraft" else table.now.present
    if len(seated) < 2 or table.score.finished:
        return None
    one, other = seated[lot % len(seated)], seated[(lot + 1) % len(seated)]
    if kind == "HandDraft":
        choices = [("player", one), ("player", other), ("band", "re")]
        return Meant(note, at, choices, lambda row: (set(row.winners), set(row.points)) == ({one, other}, set(seated)))
    if kind == "RoundDraft":
        left = {name: 3 + pips for pips, name in enumerate(seated) if name != one}
        choices = [("player", one), *((f"left:{name}", str(pips)) for name, pips in left.items())]
        return Meant(note, at, choices, lambda row: (row.entry.out, row.entry.left) == (one, left))
    if kind == "FivesDraft":
        return Meant(note, at, [("player", one), ("amount", "10")], lambda row: row.points == {one: 10})
    if kind in ("LayoutDraft", "PadDraft"):
        choices = [("option", "pad")] * (kind == "LayoutDraft") + [(f"markers:{one}", "5"), (f"markers:{other}", "0")]
        return Meant(note, at, choices, lambda row: row.points == {one: 5, other: 0})
    return None


class Phone(Tapper):
    """Its requests go straight to the server's views, so the test decides when they arrive."""

    def __init__(self, served, number):
        self.served, self.number, self.views = served, number, Views(served)
        self.taps, self.meant, self.totals = [], None, None
        super().__init__("")

    def ask(self, sealed, taps):
        self.served.archive.look_outside()
        return self.views.entering(self.number, sealed, msgspec.convert(taps, list[Tap]))

    def shown(self):
        """The table as the page on show has it, if one can enter there."""
        kept = unsealed(self.sealed, f"{self.served.uid} {self.number}")
        return PhoneDraft(self.served, self.number, kept).table if kept and not kept.stranded else None

    @property
    def booking(self):
        return any(tap["do"] in ("book", "take_back") or tap["group"] == "amount" for tap in self.taps)


class Hall:
    def __init__(self, archive, own, game, preset, lot, seen):
        self.archive, self.lot, self.seen, self.notes = archive, lot, seen, (f"#{at}#" for at in itertools.count())
        self.desk = Desk.create(archive, game, GAMES[game].presets[preset], seed=1, rounds=4)
        count = (6 if game == "bambuti" else 12) + lot.randrange(3)
        self.desk.people.sign_up(names(count))
        self.desk.people.sign_up(names(count + 3)[count:], here=False)
        self.desk.rounds.draw()
        self.desk.rounds.begin()
        self.served = Served(own, self.desk.id)
        self.phones = [Phone(self.served, 1), Phone(self.served, lot.choice([1, 1, 3]))]
        self.window, self.typed = Table(self.archive, self.desk.night(1, 1)), None
        self.sheets, self.pairs, self.warned = [], [], set()
        self.all, self.booked, self.ever, self.under_way = {}, set(), set(), []

    def step(self):
        lot = self.lot
        who, any_, fate = lot.randrange(2), lot.randrange(6), lot.choice(FATES)
        steps = {
            lambda: self.tap_an_entry(who, any_, lot.random() < 0.5, fate): 6,
            lambda: self.tap_enter(who, fate): 5,
            lambda: self.request(who, fate): 3,
            lambda: self.tap_totals(who, fate): 0.7,
            lambda: self.tap_take_back(who): 4,
            lambda: self.give_up(who): 4,
            lambda: self.an_old_request_arrives(any_): 2,
            lambda: self.type_in_the_window(any_): 1.5,
            self.enter_in_the_window: 1.5,
            lambda: self.at_the_desk(lot.choice(AT_THE_DESK), any_): 3,
        }
        lot.choices(list(steps), list(steps.values()))[0]()
        self.each_entry_is_booked_once_as_it_was_meant()

    def rows(self):
        self.archive.look_outside()
        return [
            (at, row) for at, tables in enumerate(self.desk.standings.scores, 1) for one in tables for row in one.rows
        ]

    def notes_booked(self):
        return [row.entry.note for _at, row in self.rows() if row.entry.note in self.all]

    def has_twin(self, entry):
        for at, row in self.rows():
            with suppress(AttributeError):
                if at == entry.round and entry.holds(row):
                    return True
        return False

    # The phones

    def tap_an_entry(self, who, lot, enter, fate):
        phone = self.phones[who]
        table = None if phone.taps or phone.meant or phone.totals else phone.shown()
        if table and not table.entered and (entry := meant(table, next(self.notes), lot)):
            other = self.phones[1 - who].meant
            if other and other.note not in self.ever and self.phones[0].number == self.phones[1].number:
                same = (meant(table, entry.note, seat) for seat in range(7))
                entry = next((one for one in same if (one.round, one.choices) == (other.round, other.choices)), entry)
                self.pairs += [{entry.note, other.note}] * (
                    entry.choices == other.choices and entry.round == other.round
                )
            phone.meant = self.all[entry.note] = entry
            phone.taps = [phone.tap("choose", *choice) for choice in entry.choices]
            phone.taps.insert(-1, phone.tap("note", "", entry.note))
        self.tap_enter(who, fate) if enter else self.request(who, fate)

    def tap_totals(self, who, fate):
        phone = self.phones[who]
        table = None if phone.taps or phone.meant or phone.totals else phone.shown()
        if table and not table.score.finished:
            first, second, *others = table.score.totals
            points = 100 + int(next(self.notes).strip("#"))
            phone.totals = table.stored.place.round, {first: points, second: -points} | dict.fromkeys(others, 0)
            phone.taps = [phone.tap("totals", name, str(own)) for name, own in phone.totals[1].items()]
        self.request(who, fate)

    def tap_enter(self, who, fate):
        phone = self.phones[who]
        if (phone.meant or phone.totals) and not phone.booking and not phone.offers("discard"):
            phone.taps += [phone.tap("book"), phone.tap("book")]
        self.request(who, fate)

    def tap_take_back(self, who):
        phone = self.phones[who]
        if phone.taps or phone.meant or phone.totals or not phone.offers("take_back"):
            return
        before, taps, page = self.rows(), [phone.tap("take_back"), phone.tap("take_back")], phone.sealed
        phone.ask(page, taps)
        phone.send(*taps)
        gone = [row for _at, row in before if row.entry not in [kept.entry for _at, kept in self.rows()]]
        assert ("Taken back" in phone.text) == (len(self.rows()) < len(before)) != ("Not taken back" in phone.text)
        assert not any(isinstance(row.entry, Join | Leave) or row.entry.note.startswith("desk") for row in gone)
        self.seen["taken back"] += len(self.rows()) < len(before)
        self.booked -= {row.entry.note for row in gone}
        phone.send(phone.tap("cancel"), phone.tap("cancel"))

    def give_up(self, who):
        phone = self.phones[who]
        if not phone.taps and (
            phone.offers("discard") or "That is not possible" in phone.text or "✕ clears it" in phone.text
        ):
            phone.send(phone.tap("discard"), phone.tap("cancel"), phone.tap("cancel"))
            phone.do("discard")
            phone.meant = phone.totals = None

    def request(self, who, fate):
        phone = self.phones[who]
        if fate in ("late", "unanswered"):
            self.under_way.append((phone, phone.sealed, list(phone.taps)))
        if fate == "unanswered":
            phone.ask(phone.sealed, phone.taps)
        if fate == "answered":
            booking, taps, phone.taps = phone.booking, phone.taps, []
            phone.send(*taps)
            self.check_message(phone, booking)

    def an_old_request_arrives(self, lot):
        if self.under_way:
            phone, *request = self.under_way[lot % len(self.under_way)]
            phone.ask(*request)

    def check_message(self, phone, booking):
        entry, text = phone.meant, phone.text
        if entry and "has just arrived" in text:
            self.warned.add(entry.note)
        if phone.totals:
            at, totals = phone.totals
            self.each_entry_is_booked_once_as_it_was_meant()
            if phone.totals in self.sheets:
                stand = totals in [sheet_totals(one) for one in self.desk.standings.scores[at - 1] if one.finished]
                assert booking and ("The totals are saved" in text or ("since The totals" in text and not stand))
                phone.totals = None
            else:
                assert phone.fields.items() >= {name: str(own) for name, own in totals.items()}.items()
                assert "are saved" not in text and ("Not saved" in text or not booking)
            self.seen["totals"] += phone.totals is None
        elif entry and entry.note in {*self.notes_booked(), *self.ever}:
            assert booking and "Not saved" not in text and ("is saved" in text or "Saved" in text), text
            self.seen["saved"] += 1
            phone.meant = None
        elif entry and "booked already" in text:
            assert self.has_twin(entry)
            self.seen["twin"] += 1
            phone.meant = None
        elif entry:
            assert phone.fields.get("") == entry.note, text
            assert "is saved" not in text, text
            assert "Not saved" in text or not booking, text
            self.seen["stranded" if phone.offers("discard") else "kept"] += booking

    # The window

    def window_is_open(self):
        """It leaves a table that is gone or done for table 1 of the current round. A bye has no screen."""
        self.archive.look_outside()
        self.window.catch_up()
        if not self.window.stored.deleted and (self.typed or not self.window.score.finished):
            return True
        stored, self.typed = self.desk.night(self.desk.round, 1), None
        if len(stored.night.players) > 1:
            self.window = Table(self.archive, stored)
        return len(stored.night.players) > 1

    def type_in_the_window(self, lot):
        if not self.window_is_open():
            return
        if not self.window.touched and (entry := meant(self.window, "desk" + next(self.notes), lot)):
            self.typed = self.all[entry.note] = entry
            for choice in entry.choices:
                self.window.choose(*choice)
            self.window.write_note(entry.note)

    def enter_in_the_window(self):
        if not self.window_is_open():
            return
        if self.typed and self.window.draft.note == self.typed.note and not self.window.score.finished:
            try:
                self.window.book()
            except (Incomplete, Refused):
                assert self.window.draft.note == self.typed.note
                self.window.cancel()
            else:
                assert self.typed.note in self.notes_booked()
                self.seen["window"] += 1
        elif self.typed and self.window.draft.note != self.typed.note:
            assert self.has_twin(self.typed) or self.typed.note in self.ever or self.twin_was_taken_back()
        self.typed = None

    def twin_was_taken_back(self):
        return any(self.all[note].choices == self.typed.choices for note in self.ever)

    # The desk

    def at_the_desk(self, step, lot):
        self.archive.look_outside()
        desk = self.desk
        seating = desk.rounds.seating(desk.round)
        first, away = seating[0], desk.settings.away
        with suppress(Refused):
            if step == "come" and away:
                desk.people.check_in([away[lot % len(away)]], now=True)
            elif step in ("go", "dissolve") and first:
                desk.people.withdraw(first if step == "dissolve" else [first[lot % len(first)]], now=True)
            elif step == "swap" and first and len(seating) > 1 and seating[1]:
                desk.rounds.swap(desk.round, first[lot % len(first)], seating[1][0])
                self.pairs.clear()
                # What is written stays with the seat, so this corrects it. What is half entered does not follow.
                for table in desk.standings.scores[-1][:2]:
                    for note in {row.entry.note for row in table.rows} & self.all.keys():
                        self.all[note].holds = lambda _row: True
            elif step == "penalise" and first:
                desk.results.penalise(desk.round, first[0], 2, "desk")
            elif step == "sheet":
                enter_sheets(desk, out=lot % 2)
            elif step == "round":
                desk.rounds.draw()
                desk.rounds.begin()

    def each_entry_is_booked_once_as_it_was_meant(self):
        notes = self.notes_booked()
        assert len(notes) == len(set(notes))
        assert self.booked <= set(notes)
        self.booked = set(notes)
        assert [pair for pair in self.pairs if pair <= self.booked and not pair & self.warned] == []
        self.ever = self.ever | self.booked
        for at, tables in enumerate(self.desk.standings.scores, 1):
            self.sheets += [(at, sheet_totals(one)) for one in tables if one.finished]
        for at, row in self.rows():
            if entry := self.all.get(row.entry.note):
                assert at == entry.round
                assert entry.holds(row), (entry.choices, row.entry)
            else:
                assert not row.entry.is_play, row.entry


@pytest.mark.parametrize(
    ("game", "preset"), [("doppelkopf", "ddv"), ("bambuti", ""), ("domino", "draw"), ("domino", "all_fives")]
)
def test_every_entry_is_booked_once_or_still_on_show(tmp_path, game, preset):
    seen = Counter()
    for seed in range(SEEDS):
        with Archive(tmp_path / f"{seed}.db") as archive, Archive(archive.path) as own:
            hall = Hall(archive, own, game, preset or next(iter(GAMES[game].presets)), Random(seed), seen)
            print("seed", seed)
            for _step in range(70):
                hall.step()
    assert set(+seen) >= {"saved", "kept", "stranded", "window", "taken back", "totals", "twin"}, seen
