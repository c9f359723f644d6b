"""How long the damage check makes the start, and how long a backup takes, as the database grows.

python tests/benchmarks/opening.py
"""

import tempfile
import time
from pathlib import Path

from msgspec import structs

from scorekeeper.files.night_file import read_night
from scorekeeper.games.night import score
from scorekeeper.store import Store
from scorekeeper.store.backups import back_up

NIGHT = read_night(Path(__file__).parent.parent / "fixtures" / "nights" / "topf-five.json").night


def best_ms(action, *arguments):
    times = []
    for _run in range(5):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return min(times) * 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path, stored = Path(folder) / "scorekeeper.db", 0
        for count in (50, 500, 2000):
            with Store(path) as store:
                store.nights.add_all([[score(structs.replace(NIGHT, title=str(at))) for at in range(stored, count)]])
                backup = best_ms(back_up, store.database, "night")
            stored, opening = count, best_ms(lambda: Store(path).close())
            print(f"{count} nights, {path.stat().st_size / 1e6:.1f} MB: open {opening:.0f} ms, backup {backup:.0f} ms")
