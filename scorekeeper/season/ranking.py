"""One game's season table."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from msgspec import structs

from scorekeeper.games.night import Score, ranks
from scorekeeper.games.wording import Cell, Figures, Statistics
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.records import StoredNight
from scorekeeper.season.nights import SeasonNight, ranking_title
from scorekeeper.season.settings import Settings
from scorekeeper.season.standing import Standing
from scorekeeper.season.statistics import wins_and_places
from scorekeeper.text import listed
from scorekeeper.tournament.as_night import played_rows

# Reads these nights one at a time; None for one that is gone.
Reader = Callable[[Sequence[int]], Iterator[StoredNight | None]]


class Ranking:
    """The nights of one game that count, oldest first; never empty. Every figure is worked out when first asked for."""

    def __init__(
        self, nights: Sequence[SeasonNight], settings: Settings, read: Reader, guests: Collection[str] = ()
    ) -> None:
        self.nights = tuple(nights)
        self.settings = settings
        self.guests = frozenset(guests)
        self._read = read
        first = self.nights[0]
        self.game, self.lowest_wins, self.key = first.game, first.lowest_wins, first.key
        self.title = ranking_title(self.key)

    def scores(self) -> Iterator[Score]:
        """Its nights with their rows, as they are stored now."""
        return (stored.counted() for stored in self._read([night.id for night in self.nights]) if stored)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The best first; those without a place last."""
        tallies: dict[str, Standing] = {}
        for night in self.nights:
            self._count(night, tallies)
            for name, hands in night.hands.items():
                tallies[name].played += hands.count
        values = {name: self._value(tally) for name, tally in tallies.items()}
        ascending = self.lowest_wins and self.settings.method != "places"
        places = ranks({name: values[name] for name in values if self._has_place(tallies[name])}, ascending)
        order = sorted(
            values, key=lambda name: (name not in places, values[name] * (1 if ascending else -1), alphabetical(name))
        )
        return tuple(structs.replace(tallies[name], place=places.get(name)) for name in order)

    @property
    def names(self) -> list[str]:
        """Everyone, in the order of the standings."""
        return [standing.name for standing in self.standings]

    @property
    def totals(self) -> dict[str, int]:
        return {standing.name: standing.total for standing in self.standings}

    @property
    def ranks(self) -> dict[str, int]:
        """Only those who have a place."""
        return {standing.name: standing.place for standing in self.standings if standing.place is not None}

    @property
    def value_label(self) -> str:
        """What the ranking goes by, and so what `course` shows."""
        return {"total": _("Points"), "mean": _("Mean per night"), "places": _("Place points")}[self.settings.method]

    @cached_property
    def description(self) -> str:
        """How the table is ranked, in a few sentences."""
        settings, count = self.settings, len(self.nights)
        sentences = [
            {
                "total": _("Ranked by total points."),
                "mean": _("Ranked by mean points per night."),
                "places": _("Ranked by place points: {points}."),
            }[settings.method].format(points=", ".join(map(str, settings.place_points)))
        ]
        if self.lowest_wins:
            sentences.append(_("The fewest points win."))
        if settings.method == "mean" and settings.min_nights > 1:
            sentences.append(_("A place takes at least {count} nights.").format(count=settings.min_nights))
        if not settings.rank_guests and (guests := [s.name for s in self.standings if s.guest]):
            sentences.append(_("Guests have no place: {names}.").format(names=listed(guests)))
        sentences.append(plural("{count} night counts.", "{count} nights count.", count))
        return " ".join(sentences)

    @cached_property
    def table(self) -> Figures:
        """The standings: place (None if there is none), player, the figure that ranks, then the others."""
        header = [_("Points"), _("Mean per night"), _("Place points"), _("Nights"), _("Wins")]
        order = {"total": (0, 1, 3, 4), "mean": (1, 0, 3, 4), "places": (2, 0, 1, 3, 4)}[self.settings.method]
        rows = []
        for one in self.standings:
            figures = (one.total, round(one.mean, 2), one.place_points, one.nights, one.wins)
            rows.append((one.place, one.name, *(figures[at] for at in order)))
        columns = (_("Place"), _("Player"), *(header[at] for at in order))
        return Figures(self.title, columns, tuple(rows), note=self.description)

    @cached_property
    def nights_table(self) -> Figures:
        """One row for each of `nights`: its label, then the points of each of `names`; None where absent."""
        names = self.names
        rows: list[tuple[Cell, ...]] = [(night.label, *map(night.totals.get, names)) for night in self.nights]
        return Figures(self.title, (_("Night"), *names), tuple(rows))

    @cached_property
    def course(self) -> dict[str, list[float | None]]:
        """For each of `names`, the figure that ranks after each of `nights`; None before the player's first night."""
        course: dict[str, list[float | None]] = {name: [] for name in self.names}
        tallies: dict[str, Standing] = {}
        for night in self.nights:
            self._count(night, tallies)
            for name, values in course.items():
                values.append(round(self._value(tallies[name]), 2) if name in tallies else None)
        return course

    @cached_property
    def statistics(self) -> Statistics:
        """Wins and places, then the game's own figures."""
        common = wins_and_places(self.nights, self.standings, self.lowest_wins)
        own = self.game.statistics([rows for score in self.scores() for rows in played_rows(score)])
        tables = tuple(table for table in (*common.tables, *own.tables) if table.rows)
        return Statistics(tables, (*common.titles, *own.titles))

    def _count(self, night: SeasonNight, tallies: dict[str, Standing]) -> None:
        # A rematch that was opened and never played must not halve anyone's mean.
        attended = night.has_points
        awards = self.settings.place_points if attended else ()
        for name, place in night.ranks.items():
            tally = tallies.setdefault(name, Standing(name, name in self.guests))
            tally.total += night.totals[name]
            tally.nights += attended
            tally.place_points += awards[place - 1] if place <= len(awards) else 0
        for name in night.winners:
            tallies[name].wins += 1

    def _value(self, tally: Standing) -> float:
        if self.settings.method == "mean":
            return tally.mean
        return tally.place_points if self.settings.method == "places" else tally.total

    def _has_place(self, tally: Standing) -> bool:
        if tally.guest and not self.settings.rank_guests:
            return False
        return self.settings.method != "mean" or tally.nights >= self.settings.min_nights
