"""Three laptops that edit at random, and a sync program that is late, doubles files and stops half way.

`python -m tests.scorekeeper.laptops.three_laptops FIRST LAST` runs those seeds.
"""

import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

import msgspec

from scorekeeper.app import laptops, questions
from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.errors import Refused
from scorekeeper.records import StoredNight
from tests.scorekeeper.laptops.club import asked, nights, shown, take
from tests.scorekeeper.laptops.random_edits import Edits, NothingToDo

EVERYTHING = " ".join(Edits.ADDING + Edits.CHANGING + Edits.CLUBS + Edits.STEPS)
_SHEET = "line line hand hand join end correct delete_entry insert undo undo redo answer"
_CLUBS = " ".join(Edits.CLUBS)
_DESK = "table_hand table_hand result result begin_round begin_round sign_up tick withdraw latecomer swap_seats"
# What all laptops have at the start, and what they then do. The narrow mixes meet on one thing more often.
MIXES = [
    ("paper", EVERYTHING),
    ("begin hand hand paper tournament begin_round", EVERYTHING),
    ("begin hand hand", f"{_SHEET} {_SHEET} rules details delete restore rename merge"),
    (
        "tournament begin_round",
        f"{_DESK} {_DESK} strike_off rounds fee {_CLUBS} join correct delete_entry undo undo redo answer",
    ),
    (
        "",
        "paper paper file begin line end pay all_paid cancel points rate close rename merge move undo redo answer "
        "one_paid membership member_days mark_player",
    ),
    (
        "paper rate",
        "rate rate_since rate_since method membership next_year next_year begin_season move season_name close paper "
        "open_settings save_open_settings to_other_group correct one_paid undo redo answer",
    ),
]


def marks(archive):
    """Those that are on show, or in a version that a question offers."""
    store = archive.store
    entries = [getattr(one, "night", None) or one.tournament for one in nights(archive)]
    points = [store.seasons.record(one.id).bonuses for one in archive.seasons()]
    disputes = [one for record, *_kind in questions.open_keys(archive) for one in store.log.shown(record).disputes]
    offered = [one for one in disputes if "name" not in one[0].fields]
    text = msgspec.json.encode([entries, points, store.kasse.filed(), offered]).decode()
    # A name is checked as a change of its own: it is out of sight whenever its owner sits nowhere.
    names = repr(archive.store.database.rows("SELECT own_name FROM players UNION SELECT own_name FROM seasons"))
    return set(re.findall(r"mark\d+x", text)) - set(re.findall(r"mark\d+x", names))


class Run:
    def __init__(self, seed, place, stack):
        self.random, self.place, self.done = Random(seed), place, Counter()
        chance = Random(seed)
        # The ids are part of the seed, and no clock is right.
        stack.enter_context(mock.patch("os.urandom", chance.randbytes))
        clock = SimpleNamespace(time_ns=lambda: (1_800_000_000 + chance.randrange(60)) * 10**9)
        stack.enter_context(mock.patch("scorekeeper.store.new_change.time", clock))
        self.story = []
        self.edits, self.kinds = Edits(self.random, place), MIXES[seed % len(MIXES)][1].split()
        self.laptops = [stack.enter_context(open_guarded(place / name / "scorekeeper.db")) for name in "abc"]
        self.folders = [place / name / "shared" for name in "abc"]
        for folder in self.folders:
            folder.mkdir()
        self.owners, self.confirmed, self.withdrawn = {}, set(), set()

    def edit(self, archive, kinds=None):
        kind, self.edits.on, before = self.random.choice(kinds or self.kinds), archive, marks(archive)
        count = archive.store.log.count()
        with suppress(Refused, NothingToDo):
            getattr(self.edits, kind)()
        if archive.store.log.count() == count:
            return False
        after = marks(archive)
        self.done[kind] += 1
        self.story.append(f"{archive.path.parent.name}: {kind} +{sorted(after - before)} -{sorted(before - after)}")
        self.confirmed |= after
        self.withdrawn |= before - after
        assert kind not in Edits.ADDING or before <= after, f"{kind} took away {before - after}"
        return True

    # The sync program

    def exchange(self, at):
        before = {path.name for path in self.folders[at].iterdir()}
        done = laptops.exchange(self.laptops[at], self.folders[at], join=True)
        assert not any("damaged" in remark for remark in done.remarks), done.remarks
        self.owners |= dict.fromkeys(sorted({path.name for path in self.folders[at].iterdir()} - before), at)

    def carry(self, name, to, whole=False):
        data, target = (self.folders[self.owners[name]] / name).read_bytes(), self.folders[to] / name
        if to != self.owners[name] and not (target.exists() and target.read_bytes() == data):
            target.write_bytes(
                data if whole or self.random.random() < 0.7 else data[: self.random.randrange(len(data))]
            )
            if not whole and self.random.random() < 0.2:
                target.with_name(f"copy {self.random.random()} of {name}.bak").write_bytes(data)

    def deliver_some(self):
        at, other = self.random.sample(range(3), 2)
        if self.random.random() < 0.15:
            with suppress(Refused):
                plan = take(self.laptops[at], self.laptops[other].path)
                self.done["database import"] += plan.changes_something
            return
        self.exchange(other)
        for name in self.owners:
            if self.random.random() < 0.6:
                self.carry(name, at)
        self.exchange(at)

    def deliver_all(self):
        for at in range(3):
            self.exchange(at)
        for at in range(3):
            for name in self.owners:
                self.carry(name, at, whole=True)
        for at in range(3):
            self.exchange(at)
        first, *others = map(shown, self.laptops)
        for other in others:
            for key in first:
                assert first[key] == other[key], f"the same changes show other {key}"
        return first

    # The promises

    def edit_apart(self, steps):
        """Nothing that was confirmed is dropped without a word, and the same changes show the same."""
        for _step in range(steps):
            if self.random.random() < 0.15:
                self.deliver_some()
            else:
                self.edit(self.random.choice(self.laptops))
        self.deliver_all()
        lost = self.confirmed - self.withdrawn - marks(self.laptops[0])
        assert not lost, "\n".join([f"dropped without a word: {lost}", *self.story])

    def answer_all(self):
        archive = self.random.choice(self.laptops)
        for _turn in range(100):
            if not (found := asked(archive)):
                break
            self.done[f"question: {found[0].key[1]}"] += 1
            with suppress(Refused):
                questions.answer(archive, found[0], self.random.choice(found[0].answers))
        self.deliver_all()
        assert not any(map(asked, self.laptops)), "an answer holds for all laptops"

    def edit_on_one(self, steps):
        """What was changed on one side alone arrives without a question."""
        archive = self.random.choice(self.laptops)
        for _step in range(steps):
            self.edit(archive)
        wanted = shown(archive)
        assert self.deliver_all() == wanted

    def is_open_and_settled(self):
        closed = any(one.closed for one in self.laptops[0].seasons())
        return not closed and not any(map(questions.open_keys, self.laptops))

    def check_all_arrive_unasked(self, wanted):
        self.deliver_all()
        assert not any(key[1] == "versions" for key in questions.open_keys(self.laptops[0]))
        assert wanted <= marks(self.laptops[0])

    def edit_different_things(self):
        """Changes to different things both count."""
        some = [one for one in nights(self.laptops[0]) if isinstance(one, StoredNight) and one.night.entries]
        if not some or not self.is_open_and_settled():
            return
        night, wanted = self.random.choice(some), set()
        self.edits.night = lambda: self.edits.on.same_night(night)
        self.edits.day = lambda: night.night.date
        for archive, kind in zip(
            self.laptops, self.random.sample(["line", "details", "book", "points"], 3), strict=True
        ):
            before = marks(archive)
            self.edit(archive, [kind])
            wanted |= marks(archive) - before
        del self.edits.night, self.edits.day
        self.check_all_arrive_unasked(wanted)
        self.done["different things"] += 1

    def edit_different_things_at_the_desk(self):
        """So do prizes that each laptop adds, beside a hand at one table and other seats at the others."""
        self.edits.on = self.laptops[0]
        some = [one for one in self.edits.tournaments() if one.tables and len(one.tables[-1]) > 1]
        if not some or not self.is_open_and_settled():
            return
        whole, wanted = self.random.choice(some), set()
        at, seats = len(whole.tables), whole.tables[-1][1].night.players
        self.edits.tournaments = lambda: [self.edits.on.same_night(whole)]
        self.edits.table = lambda _desk: (at, 1)
        self.edits.swap_seats = lambda: self.edits.desk().rounds.swap(at, *seats[:2])
        for archive, kind in zip(self.laptops, ["table_hand", "swap_seats", "award"], strict=True):
            before = marks(archive)
            self.edit(archive, [kind]), self.edit(archive, ["award"])
            wanted |= marks(archive) - before
        del self.edits.tournaments, self.edits.table, self.edits.swap_seats
        self.check_all_arrive_unasked(wanted)
        self.done["different things at the desk"] += 1

    def rebuild(self):
        """The tables equal their rebuild, and the folder alone makes a database."""
        archive = self.random.choice(self.laptops)
        before = shown(archive)
        with Archive(self.place / "fresh.db") as fresh:
            laptops.exchange(fresh, self.random.choice(self.folders))
            assert shown(fresh) == before
        archive.store.history.rebuild()
        assert shown(archive) == before
        assert archive.store.database.rows("PRAGMA foreign_key_check") == []


def run_seed(seed, place):
    with ExitStack() as stack:
        run = Run(seed, place, stack)
        run.edits.on = run.laptops[0]
        for kind in MIXES[seed % len(MIXES)][0].split():
            getattr(run.edits, kind)()
        run.deliver_all()
        run.edit_apart(45)
        run.edit_apart(15)
        run.answer_all()
        run.edit_different_things()
        run.edit_different_things_at_the_desk()
        run.edit_on_one(8)
        run.rebuild()
        return run.done


if __name__ == "__main__":
    done, failed = Counter(), []
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_DATA_HOME"] = scratch
            try:
                done += run_seed(seed, Path(scratch))
            except Exception as error:
                if sys.argv[1] == sys.argv[2]:
                    raise
                failed.append(seed)
                print(f"seed {seed}: {type(error).__name__} {str(error)[:200].splitlines()[:1]}", flush=True)
    print(dict(sorted(done.items())))
    print(f"{len(failed)} seeds failed")
    sys.exit(bool(failed))
