"""The draw's repeats and speed over many seeds: python -m tests.benchmarks.draw [SEEDS]

The verdicts go by processor time, which a busy machine distorts less than the clock.
"""

import sys
import time
from dataclasses import replace
from statistics import median

from scorekeeper.tournament.draw import DrawInput, draw, quality
from tests.tournaments import FOURS, PAIRS

# Players, rounds and the fewest possible repeats.
KNOWN = [(12, 3, 9), (13, 3, 12), (16, 5, 0), (17, 3, 3), (20, 5, 0), (24, 5, 0), (28, 6, 0), (32, 7, 0), (40, 8, 0)]
KNOWN += [(100, 6, 0), (24, 6, 0), (28, 8, 0), (36, 8, 0), (21, 4, 0), (25, 5, 0), (37, 3, 0), (60, 12, 0)]
OPEN = [(14, 4), (18, 4), (22, 5), (20, 8)]


def field(players, rounds, layout=FOURS):
    return DrawInput(tuple(f"P{number}" for number in range(players)), layout, rounds)


def with_wishes(plain):
    """A quarter of the players are couples, there are three clubs, and three players cannot move."""
    names = plain.players
    couples = zip(names[: len(names) // 4 : 2], names[1::2], strict=False)
    clubs = (names[at :: len(names) // 6] for at in range(3))
    return replace(plain, apart=(*couples, *clubs), fixed={names[-1]: 1, names[-2]: 2, names[-3]: 3})


def in_teams(plain, size):
    return replace(plain, apart=tuple(plain.players[at : at + size] for at in range(0, len(plain.players), size)))


def cases():
    """A title, the field, the seconds allowed, and the repeats to reach where they are known."""
    for players, rounds, fewest in KNOWN:
        yield f"{players}, {rounds}", field(players, rounds), 2, fewest
    for players, rounds in OPEN:
        yield f"{players}, {rounds}", field(players, rounds), 2, None
    yield "31, 30 in pairs", field(31, 30, PAIRS), 2, 0
    yield "38, 4 with wishes", with_wishes(field(38, 4)), 2, 0
    yield "16 teams of four, 4", in_teams(field(64, 4), 4), 2, 0
    yield "16 teams of four, 4, seeded", replace(in_teams(field(64, 4), 4), seeded=True), 2, 0
    yield "4 teams of four, 4", in_teams(field(16, 4), 4), 2, 0
    yield "16, 5, seeded", replace(field(16, 5), seeded=True), 2, 0
    yield "400, 10", field(400, 10), 10, 0
    yield "399, 10 with wishes", with_wishes(field(399, 10)), 10, 0
    yield "400, 30", field(400, 30), 10, 0
    large = with_wishes(field(400, 1))
    yield "400 by standings, with wishes", replace(large, played=draw(large), ranking=large.players), 10, None


def main(seeds):
    failed = False
    print(f"{'players, rounds':30} {'fewest':>6} {'repeats':>9} {'meetings':>8} {'median':>8} {'slowest':>8}")
    for title, drawn, seconds, fewest in cases():
        times, found = [], []
        for seed in range(seeds):
            start = time.process_time()
            rounds = draw(drawn, seed)
            times.append(time.process_time() - start)
            found.append(quality(drawn, rounds))
        repeats = sorted(one.repeats for one in found)
        meetings = max(one.most_meetings for one in found)
        good = max(times) < seconds and not any(one.together for one in found)
        good &= fewest is None or (repeats[-1] == fewest and meetings <= 2)
        failed |= not good
        print(
            f"{title:30} {'?' if fewest is None else fewest:>6} {f'{repeats[0]}-{repeats[-1]}':>9} {meetings:8}"
            f" {median(times):6.2f} s {max(times):6.2f} s  {'ok' if good else 'FAILED'}",
            flush=True,
        )
    return failed


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 20))
