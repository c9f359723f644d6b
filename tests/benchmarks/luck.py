"""Whether "Skill or luck?" keeps its word, on simulated seasons: python -m tests.benchmarks.luck

Among equal players it counts how often a margin takes in the true mean, and in how many seasons any two are told apart.
"""

import sys
from random import Random

from msgspec import structs

from scorekeeper.demo import generate_night
from scorekeeper.records import StoredNight
from scorekeeper.season.nights import Hands, SeasonNight, summary
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.report import SeasonReport
from scorekeeper.season.settings import Settings

NAMES = list("ABCDEF")
SEASONS = 1000


def club(lengths=(24,), mood=0, paper=False):
    """Four of six play two against two. `mood` is a night's own luck, which all its hands share; A has the `edge`."""

    def night(random, edge):
        four = random.sample(NAMES, 4)
        moods = [random.gauss(0, mood) for _name in four]
        leans = [own - sum(moods) / 4 for own in moods]
        leans = [
            own + ("A" in four) * (edge if name == "A" else -edge / 3) for name, own in zip(four, leans, strict=True)
        ]
        hands = []
        for _hand in range(random.choice(lengths)):
            value = random.choice((1, 1, 2, 2, 3, 4, 6, 12))
            hands.append(
                [side * value + own for side, own in zip(random.sample((1, 1, -1, -1), 4), leans, strict=True)]
            )
        own = dict(zip(four, zip(*hands, strict=True), strict=True))
        played = {name: Hands(len(one), sum(one), sum(points**2 for points in one)) for name, one in own.items()}
        return SeasonNight(
            **dict.fromkeys(("ranked", "finished", "has_points"), True),
            **{"id": 0, "season_id": 1, "key": "doppelkopf", "date": None, "title": "", "ranks": {}},
            totals={name: one.points for name, one in played.items()},
            hands={} if paper else played,
            played=len(hands),
            from_paper=paper,
            is_tournament=False,
        )

    return night


CLUBS = {
    "independent hands": club(),
    "good and bad nights": club(mood=1.5),
    "nights of 4 to 96 hands": club(lengths=(4, 8, 8, 24, 24, 96), mood=1),
    "nights from paper": club(paper=True),
}


def played(game, seats, rules):
    """Nights of the real rules, with the seats dealt out at random. Gives the true mean too."""
    random = Random(1)
    pool = [
        summary(StoredNight(0, generate_night(random, game, NAMES[:seats], rules).night, 1)) for _night in range(400)
    ]
    hands = sum(one.count for night in pool for one in night.hands.values())
    truth = sum(night.totals[name] for night in pool for name in night.hands) / hands

    def night(random, _edge):
        return random.choice(pool).renamed(dict(zip(NAMES, random.sample(NAMES, 6), strict=True)))

    return night, truth


def simulate(night, nights, seasons, edge=0, truth=0):
    """The share of margins that hold the truth, and of seasons in which two are told apart (with an edge: A)."""
    random, held, told_apart = Random(nights), [], 0
    for _season in range(seasons):
        some = [structs.replace(night(random, edge), id=at) for at in range(nights)]
        report = SeasonReport("", some, (), Settings(), read=None)
        profiles = [Profile(name, report, some[0].key) for name in ("A" if edge else NAMES)]
        lucks = [Luck(profile) for profile in profiles if profile.nights]
        held += [abs(luck.own.value - truth) <= luck.own.margin for luck in lucks if luck.own.margin is not None]
        told_apart += any(rival.verdict == "better" for luck in lucks for rival in luck.rivals)
    return sum(held) / len(held), told_apart / seasons


def main():
    cases = {name: (night, 0) for name, night in CLUBS.items()}
    cases |= {"Doppelkopf": played("doppelkopf", 5, {}), "Domino": played("domino", 4, {})}
    cases["Bambuti"] = played("bambuti", 2, {})
    missed = False
    for name, (night, truth) in cases.items():
        for nights in (8, 20, 50):
            covered, told_apart = simulate(night, nights, SEASONS, truth=truth)
            missed |= covered < 0.935 or told_apart > 0.065
            print(f"{name:24} {nights:3} nights: margin holds {covered:6.1%}, told apart {told_apart:5.1%}", flush=True)
    for nights in (20, 50, 150):
        found = simulate(CLUBS["independent hands"], nights, 200, edge=0.5)[1]
        print(f"Half a point a hand better, {nights:3} nights: found in {found:.0%}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
