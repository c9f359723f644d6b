"""What a season holds besides its nights: points given between them, and the table as it was closed."""

import datetime
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.settings import TableRule


class Bonus(Struct, frozen=True):
    """Points given or taken in the ranking `key`. `uid` goes with it into every database."""

    uid: str
    key: str
    name: str
    points: int
    date: datetime.date
    note: str = ""


class Closing(Struct, frozen=True):
    """All that the tables were worked out from. It is stored for good, so a new field of a night needs a default."""

    nights: tuple[SeasonNight, ...]
    guests: tuple[str, ...]
    rules: dict[str, TableRule]


class SeasonExtras(Struct, frozen=True):
    bonuses: tuple[Bonus, ...] = ()
    closing: Closing | None = None

    @property
    def names(self) -> set[str]:
        nights = self.closing.nights if self.closing else ()
        return {bonus.name for bonus in self.bonuses}.union(*(night.written for night in nights))

    def renamed(self, names: Mapping[str, str]) -> "SeasonExtras":
        closing = self.closing
        if closing and names:
            nights = tuple(night.renamed(names) for night in closing.nights)
            # A guest who is merged into a member does not cost him his place.
            members = {names.get(one, one) for one in self.names - set(closing.guests)}
            guests = tuple(name for one in closing.guests if (name := names.get(one, one)) not in members)
            closing = replace(closing, nights=nights, guests=guests)
        bonuses = tuple(replace(one, name=names.get(one.name, one.name)) for one in self.bonuses)
        return replace(self, bonuses=bonuses, closing=closing)
