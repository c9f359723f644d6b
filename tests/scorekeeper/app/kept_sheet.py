"""A group that goes on keeping its spreadsheet, corrects it and the program at random, and imports it again and again.

`python -m tests.scorekeeper.app.kept_sheet FIRST LAST` runs those seeds, with one laptop and with two.
"""

import datetime
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Unsettled
from scorekeeper.app.importing import import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games.correction import delete_entry, insert_entry, replace_entry
from scorekeeper.games.entries import Manual
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.laptops.club import asked, level, nights, shown

NAMES = ["Anna", "Bernd", "Clara", "Dora", "Emil", "Frieda"]
# Whether nights have a date, and whether a row is a hand.
KINDS = [(True, True), (True, False), (False, False), (False, True)]


@dataclass
class Evening:
    """Points go by the names of the sheet."""

    date: datetime.date | None
    hands: list[dict[str, int]]
    deleted: bool = False


class Group:
    """`sheet` has the nights by a number of their own, and `due` what the program must hold of them."""

    def __init__(self, seed, place, laptops):
        self.random, self.place, self.laptops, self.done = Random(seed), place, laptops, Counter()
        self.dated, self.by_hand = KINDS[seed % len(KINDS)]
        self.is_one_list = self.by_hand and not self.dated
        self.sheet, self.due, self.imported, self.uids = {}, {}, {}, {}
        self.called, self.days = {name: name for name in NAMES}, 0
        for _ in range(1 if self.is_one_list else self.random.randint(4, 8)):
            self.add_night()

    def hand(self, players):
        while True:
            points = [self.random.randint(-60, 60) for _ in players[1:]]
            if all(points) and sum(points):
                return dict(zip(players, [*points, -sum(points)], strict=True))

    def day(self):
        self.days += self.random.randint(1, 20)
        return datetime.date(2024, 11, 1) + datetime.timedelta(self.days) if self.dated else None

    def mended(self, hand):
        one, other = self.random.sample(list(hand), 2)
        by = next(by for by in range(self.random.randint(1, 9), 20) if hand[one] + by and hand[other] - by)
        return hand | {one: hand[one] + by, other: hand[other] - by}

    # In the sheet

    def add_night(self):
        players = self.random.sample(NAMES, 4)
        hands = [self.hand(players) for _ in range(self.random.randint(4, 7) if self.by_hand else 1)]
        self.sheet[max([0, *self.sheet, *self.due]) + 1] = Evening(self.day(), hands)

    def edit_sheet(self):
        kinds = ["points", "player", *["hands", "hands", "insert", "strike"] * self.by_hand, *["date"] * self.dated]
        kinds += ["drop"] * (len(self.sheet) > 4)
        for number in self.random.sample(list(self.sheet), self.random.randint(0, max(1, len(self.sheet) // 4))):
            night, kind = self.sheet[number], self.random.choice(kinds)
            at, players = self.random.randrange(len(night.hands)), list(night.hands[0])
            self.done[kind] += 1
            if kind == "points":
                night.hands[at] = self.mended(night.hands[at])
            elif kind == "player":
                swap = {self.random.choice(players): self.random.choice([one for one in NAMES if one not in players])}
                night.hands = [{swap.get(name, name): own for name, own in hand.items()} for hand in night.hands]
            elif kind == "hands":
                night.hands += [self.hand(players) for _ in range(self.random.randint(1, 3))]
            elif kind == "insert":
                night.hands.insert(self.random.choice([0, at]), self.hand(players))
            elif kind == "strike":
                del night.hands[at : at + (len(night.hands) > 4)]
            elif kind == "date":
                night.date = self.day()
            else:
                del self.sheet[number]
                if not self.dated:
                    # One undated night less and one more is a night rewritten.
                    return
            if self.by_hand and self.random.random() < 0.4:
                self.done["two edits"] += 1
                night.hands.append(dict(self.random.choice([night.hands[-1], self.hand(list(night.hands[0]))])))
        if not self.is_one_list and self.random.random() < 0.5:
            self.add_night()

    def file(self):
        names = [name for name in NAMES if any(name in hand for night in self.sheet.values() for hand in night.hands)]
        lines = [["Datum"] * self.dated + names]
        for night in self.sheet.values():
            day = [f"{night.date:%d.%m.%Y}"] if self.dated else []
            lines += [day + [str(hand.get(name, "")) for name in names] for hand in night.hands]
        (path := self.place / "sheet.csv").write_text("\n".join(map(";".join, lines)), encoding="utf-8")
        return path

    # In the program

    def edit_program(self):
        archive, kind = (
            self.random.choice(self.laptops),
            self.random.choice(["correct", "redate", "delete", "rename", *["put in", "take out"] * self.by_hand]),
        )
        number = self.random.choice(list(self.due))
        due, stored = self.due[number], archive.store.nights.with_uid(self.uids[number])
        if due.deleted:
            return
        self.done[kind] += 1
        if kind == "correct":
            at = self.random.randrange(len(due.hands))
            due.hands[at] = self.mended(due.hands[at])
            entry = Manual(points={self.called[name]: own for name, own in due.hands[at].items()})
            archive.store.nights.amend(stored, replace_entry(stored.counted(), at, entry).recomputed, lambda: "Correct")
        elif kind in ("put in", "take out"):
            # Before the last two hands. Next to them, it could be the sheet's next hand, which is a question.
            at = self.random.randrange(len(due.hands) - 2)
            if kind == "take out" and len(due.hands) > 3:
                del due.hands[at]
                proposal = delete_entry(stored.counted(), at)
            else:
                due.hands.insert(at, hand := self.hand(list(due.hands[0])))
                entry = Manual(points={self.called[name]: own for name, own in hand.items()})
                proposal = insert_entry(stored.counted(), at, entry)
            archive.store.nights.amend(stored, proposal.recomputed, lambda: "Correct")
        elif kind == "redate":
            due.date = datetime.date(2023, 1, 1) + datetime.timedelta(self.random.randrange(300))
            archive.store.nights.set_details(stored, due.date, "")
        elif kind == "delete":
            due.deleted = True
            archive.delete_nights([stored.id])
        else:
            name = self.random.choice(list(due.hands[0]))
            archive.rename_player(self.called[name], new := f"{name} {self.done[kind]}")
            self.called[name] = new
        self.exchange()

    def move_hands(self):
        """Rows get the date of the night before, or one of their own. Whatever the answer, each hand counts once."""
        archive, numbers = self.laptops[0], list(self.sheet)
        night = self.sheet[number := self.random.choice(numbers)]
        if number == numbers[0] or self.random.random() < 0.5:
            cut = self.random.randrange(1, len(night.hands))
            self.sheet[max(numbers) + 1], night.hands = Evening(self.day(), night.hands[cut:]), night.hands[:cut]
        else:
            cut = self.random.choice([len(night.hands), self.random.randint(1, len(night.hands))])
            self.sheet[numbers[numbers.index(number) - 1]].hands += night.hands[:cut]
            night.hands = night.hands[cut:]
        self.sheet = {number: night for number, night in self.sheet.items() if night.hands}
        path, before, side = self.file(), stored_hands(archive), self.random.choice(["file", "stored"])
        assert self.questions(archive, path) == 1
        self.bring(archive, path, side)
        archive.undo(ARCHIVE)
        assert (stored_hands(archive), self.questions(archive, path)) == (before, 1)
        archive.redo(ARCHIVE)
        self.exchange()
        due = before if side == "stored" else {night.date: night.hands for night in self.sheet.values()}
        for archive in self.laptops:
            assert (self.bring(archive, path).changes_something, stored_hands(archive)) == (False, due)

    def exchange(self):
        if len(self.laptops) > 1:
            level(self.place / "shared", *self.laptops)
            assert [asked(one) for one in self.laptops] == [[], []]

    # Importing

    def expect(self, side):
        """Brings `due` up to date, and counts the nights that must be asked about."""
        questions = 0
        for number, night in self.sheet.items():
            before, due = self.imported.get(number), self.due.setdefault(number, deepcopy(night))
            if before and before != night:
                goes_on = night.hands[: len(before.hands)] == before.hands
                new = Evening(
                    due.date if night.date == before.date else night.date,
                    deepcopy(due.hands + night.hands[len(before.hands) :] if goes_on else night.hands),
                )
                same = (new.date, new.hands) == (due.date, due.hands)
                asks = not same and (due.deleted or not goes_on or night.date != before.date)
                questions += asks
                self.due[number] = due if same or (asks and side == "stored") else new
        self.imported = deepcopy(self.sheet)
        return questions

    def bring(self, archive, path, prefer=None):
        choices = Choices(rows="hands" if self.by_hand else "nights")
        reading = open_source(path).read(choices, [player.name for player in archive.players()])
        assert (reading.questions, len(reading.nights)) == ([], len(self.sheet))
        return import_nights(archive, [reading], None, prefer)

    def questions(self, archive, path):
        before = shown(archive)
        try:
            self.bring(archive, path)
        except Unsettled as unsettled:
            assert shown(archive) == before
            return len(unsettled.conflicts)
        return 0

    def import_again(self):
        side, path = self.random.choice(["file", "stored"]), self.file()
        questions = self.expect(side)
        self.done["question"] += questions
        for archive in self.random.sample(self.laptops, self.random.randint(1, len(self.laptops))):
            assert self.questions(archive, path) == questions
            plan = self.bring(archive, path, side if questions else None)
            for number, arrival in zip(self.sheet, plan.arrivals, strict=True):
                assert self.uids.setdefault(number, arrival.target.now.uid) == arrival.target.now.uid
            gone = [number for number, due in self.due.items() if number not in self.sheet and not due.deleted]
            assert bool(plan.notes) == bool(gone)
            if questions and self.random.random() < 0.5:
                archive.undo(ARCHIVE)
                assert self.questions(archive, path) == questions
                archive.redo(ARCHIVE)
            self.check(archive)
        self.exchange()
        for archive in self.laptops:
            assert not self.bring(archive, path).changes_something
            self.check(archive)

    def check(self, archive):
        stored = {
            one.uid: (one.night.date, [hand.points for hand in one.night.entries[:-1]]) for one in nights(archive)
        }
        assert stored == {
            self.uids[number]: (due.date, [{self.called[name]: own[name] for name in own} for own in due.hands])
            for number, due in self.due.items()
            if not due.deleted
        }


def stored_hands(archive):
    found = {one.night.date: [hand.points for hand in one.night.entries[:-1]] for one in nights(archive)}
    assert len(found) == len(nights(archive))
    return found


def move(seed, place, laptops):
    with ExitStack() as stack:
        opened = [stack.enter_context(Archive(place / name / "scorekeeper.db")) for name in "ab"[:laptops]]
        group = Group(seed * len(KINDS), place, opened)
        group.import_again()
        group.move_hands()


def play(seed, place, laptops):
    with ExitStack() as stack:
        opened = [stack.enter_context(Archive(place / name / "scorekeeper.db")) for name in "ab"[:laptops]]
        group = Group(seed, place, opened)
        group.import_again()
        for _round in range(5):
            group.edit_sheet()
            for _edit in range(group.random.randint(0, 2)):
                group.edit_program()
            group.import_again()
        return group.done


if __name__ == "__main__":
    done = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        for laptops in (1, 2):
            with tempfile.TemporaryDirectory() as folder:
                try:
                    done += play(seed, Path(folder), laptops)
                    move(seed, Path(folder) / "moved", laptops)
                except AssertionError as error:
                    error.add_note(f"Seed {seed}, laptops: {laptops}")
                    raise
    print(dict(done))
