"""Kill a process at random moments while it books, imports, runs a desk and exchanges, and look at what is left.

    python tests/benchmarks/kill.py [KILLS [SEED]]

The child says what it begins and what the archive has confirmed. Each thing carries a serial number. It also
does to the file what file dialogs, people and sync folders do, and takes the way out that the window offers.
"""

import datetime
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from pathlib import Path
from unittest import mock

from scorekeeper.app import kasse, laptops, safety
from scorekeeper.app.desk import Desk
from scorekeeper.app.open_with_recovery import lacking, locate, open_guarded
from scorekeeper.errors import Damaged, Displaced, Missing, Refused
from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.night import Night, score
from scorekeeper.season.bookings import Booking
from scorekeeper.store import Store
from scorekeeper.store.backups import back_up

FOUR = ("Anna", "Bernd", "Clara", "Dora")
NIGHTS_AN_IMPORT = 4
HANDS_A_NIGHT = 12
KILLS_A_DATABASE = 20


def hand(serial):
    return Hand(kind="normal", re=FOUR[:2], value=1 + serial % 5, note=str(serial))


def night(title, entries=()):
    rules = GAMES["doppelkopf"].presets["kneipe"]
    return score(Night(game="doppelkopf", players=FOUR, rules=rules, title=title, entries=tuple(entries)))


def own_spares(folder):
    return mock.patch("platformdirs.user_data_path", lambda *args, **kwargs: folder / "spares")


def other_name(path):
    return path.with_name("b.db" if path.name == "a.db" else "a.db")


def overwrite(path):
    """With the state that it had when the child started."""
    path.write_bytes(path.with_name("old.db").read_bytes())


def bring_back(archive):
    lost = lacking(archive)
    safety.bring_back(archive, lost.own + lost.unrelated)


def persisting(archive, chance, action):
    try:
        archive.look_outside()
        archive.store.database.check_whole()
        action()
    except Displaced:
        if archive.path.exists():
            safety.carry_on_in(archive, archive.path)
        elif chance.random() < 0.5:
            safety.carry_on_in(archive, safety.find_moved(archive))
        else:
            safety.save_in_place(archive)
            other_name(archive.path).unlink()
        bring_back(archive)
        persisting(archive, chance, action)


def book(archive, uid, serial):
    stored = archive.store.nights.with_uid(uid)
    archive.apply(stored, score(stored.night).with_entry(hand(serial)), lambda: "Hand")


def pay(archive, serial):
    # No two amounts are equal, since equal bookings of two laptops count once.
    kill, step = divmod(serial, 1_000_000)
    booking = Booking(kind="income", cents=kill % 1_000 * 10_000 + step, date=datetime.date.today(), note=str(serial))
    kasse.book(archive, archive.seasons()[0].id, [booking])


def sign_up(archive, uid, serial):
    with closing(Desk(archive, archive.store.nights.id_of(uid))) as desk:
        desk.people.sign_up([str(serial)])


def exchange(archive, folder, serial):
    """The other laptop has a payment to bring."""
    with open_guarded(folder / "other" / "other.db") as other:
        laptops.exchange(other, folder / "shared", join=True)
        if other.seasons():
            pay(other, serial)
        laptops.exchange(other, folder / "shared", join=True)
        paid = bool(other.store.kasse.filed()) and other.store.kasse.filed()[-1].booking.note == str(serial)
    laptops.exchange(archive, folder / "shared", join=True)
    return paid


def work(folder, serial, overwriting, pipe):
    def say(word):
        pipe.send((word, serial))

    chance = random.Random(serial)
    own_spares(folder).start()
    archive = open_guarded(locate(folder / "a.db"))
    bring_back(archive)
    safety.save_copy(archive, folder / "old.db")
    uid = archive.begin_night(night("table")).uid
    with closing(Desk.create(archive, "doppelkopf", GAMES["doppelkopf"].presets["ddv"], "desk", rounds=2)) as desk:
        desk_uid = desk.stored.uid
    say("started")

    def importing():
        say("backing-up")
        back_up(archive.store.database, "import")
        say("importing")
        nights = [night(f"{serial} {at}", map(hand, range(HANDS_A_NIGHT))) for at in range(NIGHTS_AN_IMPORT)]
        archive.store.nights.add_all([nights])
        say("imported")

    def step(begun, confirmed, action):
        def act():
            say(begun)
            if action() is not False:
                say(confirmed)

        persisting(archive, chance, act)

    while True:
        serial += 1
        lot = chance.random()
        if lot < 0.08:
            persisting(archive, chance, importing)
        elif lot < 0.2:
            step("paying", "paid", lambda: pay(archive, serial))  # noqa: B023
        elif lot < 0.32:
            step("signing-up", "signed", lambda: sign_up(archive, desk_uid, serial))  # noqa: B023
        elif lot < 0.4:
            step("exchanging", "received", lambda: exchange(archive, folder, serial))  # noqa: B023
        elif lot < 0.46:
            say("moving")
            # Windows does not move a file that is open.
            with suppress(PermissionError):
                archive.path.rename(other_name(archive.path))
        elif lot < 0.54 and overwriting:
            say("overwriting")
            overwrite(archive.path)
        elif lot < 0.7:
            archive.path.open("rb").close()
        step("booking", "booked", lambda: book(archive, uid, serial))  # noqa: B023


def read_beside(folder):
    """What `scorekeeper standings` does to the file, again and again."""
    while True:
        for name in ("a.db", "b.db"):
            with suppress(Refused), Store(folder / name) as store:
                store.nights.latest(3)
        time.sleep(0.03)


def start_again(folder, overwritten):
    """With the answers that a player would give."""
    path = locate(folder / "a.db")
    if path.exists():
        other_name(path).unlink(missing_ok=True)
    try:
        archive = open_guarded(path)
    except Missing:
        other_name(path).rename(path)
        archive = open_guarded(path)
    except Damaged:
        if not overwritten:
            raise
        safety.recover(path, folder / "old.db")
        archive = open_guarded(path)
    bring_back(archive)
    return archive


def faults(archive, said):
    """Everything that is wrong with the database after a kill, in words."""
    with archive:
        store = archive.store
        if store.database.rows("PRAGMA integrity_check") != [("ok",)]:
            yield "the integrity check fails"
        if store.database.rows("PRAGMA foreign_key_check"):
            yield "a row points nowhere"
        stored = store.nights.of_season(None)
        nights = [one.night for one in stored if one.head.title != "desk"]
        signed_up = [int(name) for one in stored if one.head.title == "desk" for name in one.head.players]
        paid = [int(one.booking.note) for one in store.kasse.filed()]
        [(steps,)] = store.database.rows("SELECT count(*) FROM steps WHERE label LIKE '%Hand%'")
        if archive.question_count():
            yield "there is a question"
        with Store(archive.path.with_name("rebuilt.db")) as rebuilt:
            rebuilt.history.receive(store.log.checked())
            if [one.head for one in rebuilt.nights.of_season(None)] != [one.head for one in stored]:
                yield "the tables are not those of the history"
        rebuilt.path.unlink()
    for what, found, begun, confirmed in (
        ("bookings", paid, said["paying"] | said["exchanging"], said["paid"] | said["received"]),
        ("sign-ups", signed_up, said["signing-up"], said["signed"]),
    ):
        if confirmed - set(found) or len(found) != len(set(found)) or set(found) - begun:
            yield f"{what} are lost, there twice, or were never made"
    hands = [int(entry.note) for one in nights if one.title == "table" for entry in one.entries]
    imports = Counter()
    for one in nights:
        if one.title != "table":
            imports[int(one.title.split()[0])] += len(one.entries)
    if lost := said["booked"] - set(hands):
        yield f"confirmed hands lost: {len(lost)}, up to {max(lost)}"
    if len(hands) != len(set(hands)) or set(hands) - said["booking"]:
        yield "a hand is there twice, or was never booked"
    if steps != len(hands) and not said["overwriting"]:
        yield "hands and undo steps differ in number"
    if lost := said["imported"] - set(imports):
        yield f"confirmed imports lost: {len(lost)}, up to {max(lost)}"
    if half := [serial for serial, count in imports.items() if count != NIGHTS_AN_IMPORT * HANDS_A_NIGHT]:
        yield f"half imports: {half}"
    for backup in safety.backups_of(archive.path)[:1]:
        safety.look_into(backup.path)


def prepare(folder):
    for name in ("b.db", "a.db"):
        with Store(folder / name) as store:
            back_up(store.database, "night")
    (folder / "b.db").unlink()
    (folder / "shared").mkdir()


def run(scratch, kills=1000, seed=1, kills_a_database=KILLS_A_DATABASE):
    """The faults found, what the child was doing at each kill, and how often it began or confirmed each thing."""
    chance = random.Random(seed)
    processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    multiprocessing.set_forkserver_preload(["sqlite_utils", "scorekeeper.app.safety", "unittest.mock"])
    found, moments, counts = [], Counter(), Counter()
    for kill in range(kills):
        if kill % kills_a_database == 0:
            folder, said = scratch / str(kill), defaultdict(set)
            prepare(folder)
        overwriting = kill % kills_a_database >= kills_a_database // 2
        hear, pipe = processes.Pipe(duplex=False)
        child = processes.Process(target=work, args=(folder, (seed * kills + kill) * 1_000_000, overwriting, pipe))
        second = processes.Process(target=read_beside, args=(folder,))
        second.start()
        child.start()
        pipe.close()
        try:
            lines = [hear.recv()]
            time.sleep(chance.uniform(0.01, 0.3))
            if not child.is_alive():
                found.append(f"kill {kill}: the child had stopped by itself")
        finally:
            for process in (child, second):
                process.kill()
                process.join()
        with hear, suppress(EOFError):
            while True:
                lines.append(hear.recv())
        last = lines[-1][0]
        moments[last if "ing" in last else "between"] += 1
        with own_spares(folder):
            if overwriting and last == "booking" and chance.random() < 0.3 and locate(folder / "a.db").exists():
                overwrite(locate(folder / "a.db"))
                lines += [("overwriting", 0), ("overwritten-after-kill", 0)]
            for word, serial in lines:
                said[word].add(serial)
                counts[word] += 1
            archive = start_again(folder, any(word == "overwriting" for word, _serial in lines[-3:]))
            found += [f"kill {kill}: {fault}" for fault in faults(archive, said)]
    return found, moments, counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found, moments, counts = run(Path(scratch), *map(int, sys.argv[1:]))
    print(f"{moments.total()} kills: {dict(moments)}\nsteps: {dict(counts)}\nfaults: {len(found)}", *found, sep="\n")
    sys.exit(bool(found))
