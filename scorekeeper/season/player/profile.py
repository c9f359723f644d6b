"""One player in one game, over a season or all time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from scorekeeper.games import GAMES
from scorekeeper.games.wording import HandWords
from scorekeeper.i18n import _
from scorekeeper.season.details import Detail, read_detail
from scorekeeper.season.nights import LOWEST, SeasonNight, ranking_title
from scorekeeper.season.player.facts import Behind
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import SeasonReport
from scorekeeper.season.standing import Standing
from scorekeeper.tables import Cell, ReportTable

FORM_NIGHTS = 10


def counts(night: SeasonNight) -> bool:
    return night.ranked and night.has_points


class Profile:
    """`everyones` are the nights of the table `key` that count, as they stand today, and `nights` his own.

    `ranking` gives the place. In a closed season that is the place at closing.
    """

    def __init__(self, name: str, report: SeasonReport, key: str) -> None:
        self.name, self.key, self.season, self.title = name, key, report.name, ranking_title(key)
        self.caveat = report.caveat
        self.sign = -1 if key.endswith(LOWEST) else 1
        self.everyones = [night for night in report.nights if night.key == key and counts(night)]
        self.nights = [night for night in self.everyones if name in night.totals]
        self.ranking: Ranking | None = next((one for one in report.rankings if one.key == key), None)
        self.given = sum(one.points for one in report.record.bonuses if (one.key, one.name) == (key, name))

    @cached_property
    def standing(self) -> Standing | None:
        return next((one for one in self.ranking.standings if one.name == self.name), None) if self.ranking else None

    @cached_property
    def details(self) -> dict[int, Detail]:
        """By the night's id."""
        return {night.id: read_detail(night.details.get(self.name)) for night in self.nights}

    @property
    def words(self) -> HandWords:
        return GAMES[self.key.removesuffix(LOWEST)].words.hand_words(())

    @cached_property
    def points(self) -> int:
        return sum(night.totals[self.name] for night in self.nights)

    @property
    def course(self) -> list[int]:
        """His points added up, from 0 before the first night."""
        return list(accumulate((night.totals[self.name] for night in self.nights), initial=0))

    @cached_property
    def won(self) -> list[SeasonNight]:
        return [night for night in self.nights if night.ranks[self.name] == 1 and self.name in night.winners]

    @cached_property
    def places(self) -> dict[int, list[SeasonNight]]:
        """The nights by the place taken, best first."""
        found = defaultdict(list)
        for night in self.nights:
            found[night.ranks[self.name]].append(night)
        return dict(sorted(found.items()))

    @property
    def mean_place(self) -> float:
        return sum(place * len(nights) for place, nights in self.places.items()) / len(self.nights)

    @property
    def form(self) -> Sequence[SeasonNight]:
        return self.nights[-FORM_NIGHTS:]

    def place_text(self, night: SeasonNight) -> str:
        return _("{place} of {count}").format(place=night.ranks[self.name], count=len(night.ranks))

    def behind(self, title: str, nights: Sequence[SeasonNight] | None = None) -> Behind:
        return Behind(title, self.nights if nights is None else nights)


def nights_table(name: str, behind: Behind, seasons: Mapping[int, str]) -> ReportTable:
    """The newest first."""
    several = len({night.season_id for night in behind.nights}) > 1
    columns = {
        _("Night"): lambda night: night.label + ("" if night.finished else " *"),
        **({_("Season"): lambda night: seasons.get(night.season_id)} if several else {}),
        _("Place"): lambda night: night.ranks.get(name),
        _("Players"): lambda night: len(night.ranks),
        _("Points of the night"): lambda night: night.totals.get(name),
        **behind.columns,
    }
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        tuple(cell(night) for cell in columns.values()) for night in reversed(behind.nights)
    )
    unfinished = "" if all(night.finished for night in behind.nights) else _("* is not finished.")
    return ReportTable(behind.title, tuple(columns), rows, note=" ".join(filter(None, [behind.note, unfinished])))
