"""Kill a process at random moments while it books hands and imports, and look at what is left.

    python tests/benchmarks/kill.py [KILLS]

The child says what it begins and what the store has confirmed. Every hand and night carries a serial number.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.night import Night, score
from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store
from scorekeeper.store.backups import back_up, backups_of
from scorekeeper.store.restoring import contents

FOUR = ("Anna", "Bernd", "Clara", "Dora")
NIGHTS_AN_IMPORT = 4
HANDS_A_NIGHT = 12
KILLS_A_DATABASE = 20


def hand(serial):
    return Hand(kind="normal", re=FOUR[:2], value=1 + serial % 5, note=str(serial))


def night(title, entries=()):
    rules = GAMES["doppelkopf"].presets["kneipe"]
    return score(Night(game="doppelkopf", players=FOUR, rules=rules, title=title, entries=tuple(entries)))


def work(path, serial):
    chance = random.Random(serial)
    store = Store(path)
    stored = store.nights.begin(night("table"))
    current = score(stored.night)
    print("ready 0", flush=True)
    while True:
        serial += 1
        if chance.random() < 0.85:
            current = current.with_entry(hand(serial))
            print("booking", serial, flush=True)
            stored = store.nights.save(stored, current, lambda: "Hand")
            print("booked", serial, flush=True)
        else:
            nights = [night(f"{serial} {at}", map(hand, range(HANDS_A_NIGHT))) for at in range(NIGHTS_AN_IMPORT)]
            print("backing-up", serial, flush=True)
            back_up(store.database, "import")
            print("importing", serial, flush=True)
            store.nights.add_all([nights])
            print("imported", serial, flush=True)


def faults(path, said):
    """Everything that is wrong with the database after a kill, in words."""
    with Store(path) as store:
        if store.database.rows("PRAGMA integrity_check") != [("ok",)]:
            yield "the integrity check fails"
        if store.database.rows("PRAGMA foreign_key_check"):
            yield "a row points nowhere"
        nights = [stored.night for stored in store.nights.of_season(None)]
        [(steps,)] = store.database.rows("SELECT count(*) FROM changes WHERE scope != ?", [ARCHIVE])
    hands = [int(entry.note) for one in nights if one.title == "table" for entry in one.entries]
    imports = Counter()
    for one in nights:
        if one.title != "table":
            imports[int(one.title.split()[0])] += len(one.entries)
    if lost := said["booked"] - set(hands):
        yield f"confirmed hands lost: {sorted(lost)}"
    if len(hands) != len(set(hands)) or set(hands) - said["booking"]:
        yield "a hand is there twice, or was never booked"
    if steps != len(hands):
        yield "hands and undo steps differ in number"
    if lost := said["imported"] - set(imports):
        yield f"confirmed imports lost: {sorted(lost)}"
    if half := [serial for serial, count in imports.items() if count != NIGHTS_AN_IMPORT * HANDS_A_NIGHT]:
        yield f"half imports: {half}"
    for backup in backups_of(path)[:1]:
        contents(backup.path)


def run(folder, kills, seed=1):
    """The faults found, what the child was doing at each kill, and how much it had confirmed."""
    chance = random.Random(seed)
    found, moments, confirmed = [], Counter(), Counter()
    for kill in range(kills):
        if kill % KILLS_A_DATABASE == 0:
            path = folder / f"{kill}.db"
            said = {word: set() for word in ("booking", "booked", "backing-up", "importing", "imported")}
        command = [sys.executable, __file__, "--child", str(path), str(kill * 1_000_000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
            try:
                if not child.stdout.readline():
                    raise RuntimeError("The child did not start.")
                time.sleep(chance.uniform(0.01, 0.3))
                if child.poll() is not None:
                    found.append(f"kill {kill}: the child had stopped by itself")
            finally:
                child.kill()
            lines = [line.split() for line in child.stdout if line.endswith("\n")]
        for word, serial in lines:
            said[word].add(int(serial))
        confirmed.update(word for word, _serial in lines if word.endswith("ed"))
        moments[lines[-1][0] if lines and not lines[-1][0].endswith("ed") else "between"] += 1
        found += [f"kill {kill}: {fault}" for fault in faults(path, said)]
    return found, moments, confirmed


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        work(Path(sys.argv[2]), int(sys.argv[3]))
    with tempfile.TemporaryDirectory() as scratch:
        found, moments, confirmed = run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200)
    print(
        f"{moments.total()} kills: {dict(moments)}\nconfirmed: {dict(confirmed)}\nfaults: {len(found)}",
        *found,
        sep="\n",
    )
    sys.exit(bool(found))
