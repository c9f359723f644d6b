"""What a night's summary keeps of each player's hands, for his own page."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct, field

from scorekeeper.games.night import Result

WON, LOST, DRAWN = "w", "l", "d"


class Share(Struct, array_like=True, gc=False):
    """Some of a player's hands: how many, how many he won, and his points in them."""

    count: int = 0
    won: int = 0
    points: int = 0

    def add(self, won: bool, points: int) -> None:
        self.count += 1
        self.won += won
        self.points += points


class Detail(Struct, array_like=True, gc=False):
    """`outcomes` has a letter for each hand. `highest` and `lowest` are the points of single hands."""

    outcomes: str = ""
    highest: int | None = None
    lowest: int | None = None
    roles: dict[str, Share] = field(default_factory=lambda: defaultdict(Share))
    partners: dict[str, Share] = field(default_factory=lambda: defaultdict(Share))
    opponents: dict[str, Share] = field(default_factory=lambda: defaultdict(Share))


_DECODER = msgspec.json.Decoder(Detail)


def details(result: Result) -> dict[str, Raw]:
    found: defaultdict[str, Detail] = defaultdict(Detail)
    for rows in result.sittings:
        for row, parts in result.game.parts(rows):
            for part in parts:
                own, points, won = found[part.name], row.points.get(part.name, 0), part.name in row.winners
                for role in part.roles:
                    own.roles[role].add(won, points)
                if not row.entry.is_numbered:
                    continue
                own.outcomes += WON if won else LOST if row.winners else DRAWN
                if own.highest is None or points > own.highest:
                    own.highest = points
                if own.lowest is None or points < own.lowest:
                    own.lowest = points
                mates = []
                for other in parts:
                    if other.side != part.side:
                        own.opponents[other.name].add(won, points)
                    elif other is not part:
                        mates.append(other.name)
                # Three against a soloist are no partners.
                if len(mates) == 1:
                    own.partners[mates[0]].add(won, points)
    return {name: Raw(msgspec.json.encode(own)) for name, own in found.items()}


def read_detail(kept: Raw | None) -> Detail:
    return _DECODER.decode(kept) if kept else Detail()


def summed(shares: Iterable[Share]) -> Share:
    whole = Share()
    for one in shares:
        whole.count += one.count
        whole.won += one.won
        whole.points += one.points
    return whole
