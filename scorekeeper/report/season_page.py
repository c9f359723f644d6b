"""A whole season, or all time, for the web page."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from scorekeeper.games.base import Rules
from scorekeeper.games.night import Result, Score
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.report import night, tournament
from scorekeeper.report.kasse import money_section
from scorekeeper.report.model import Block, KeyFigure, KeyFigures, Report, Section, Sentences
from scorekeeper.report.player import player_blocks
from scorekeeper.report.season import course, nothing_counts, period, results_by_night
from scorekeeper.season.lists import (
    Championship,
    championships_won,
    result_words,
    roll_of_champions,
    tournament_remarks,
)
from scorekeeper.season.nights import SeasonNight, ranking_title
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.text import DOT, listed
from scorekeeper.tournament.standings import Standings

# The rules that the group has saved, each with its name.
SavedRules = Sequence[tuple[str, Rules]]


def season_page(
    season: SeasonReport,
    roll: Sequence[Championship] = (),
    progress: Progress | None = None,
    saved: SavedRules = (),
    notes: Sequence[str] = (),
) -> Report:
    """`progress` is called after each night, and may raise to cancel."""
    nights: dict[int, Section] = {}

    def read(some: Sequence[SeasonNight]) -> Iterator[Result]:
        for summary, result in season.scores(some):
            nights[summary.id] = _night(summary, result, saved)
            if progress:
                progress(len(nights), len(season.nights))
            yield result

    tables = [_ranking(ranking, statistics) for ranking, statistics in season.statistics_reading(read)]
    leaders = KeyFigures(tuple(_leader(ranking) for ranking in season.rankings if ranking.leaders))
    changed = _("Nights have changed since the season was closed. The table is as it was then.")
    blocks: tuple[Block, ...] = (
        Sentences((changed,) if season.changed_since_closing else (), "warning"),
        Sentences(tuple(notes), "warning"),
        leaders,
        *tables,
        Sentences(()) if tables else nothing_counts(),
        Section(_("Champions"), (roll_of_champions(roll), championships_won(roll))),
        Section(_("Nights"), tuple(nights[one.id] for one in reversed(season.nights))),
        Section(_("Players"), _players(season)),
        money_section(season, _("Money"), one_page=False),
    )
    held = plural("{count} night", "{count} nights", len(season.nights))
    title = _("Season {year}").format(year=season.name) if season.name[:1].isdigit() else season.name
    return Report(title, DOT.join(filter(None, [held, period(season.rankings)])), blocks, season.caveat)


def _leader(ranking: Ranking) -> KeyFigure:
    honour = _("Champion") if ranking.closed else _("In the lead")
    return KeyFigure(ranking.title + DOT + honour, listed(ranking.leaders), ranking.winning_figure)


def _ranking(ranking: Ranking, statistics: Statistics) -> Section:
    titles = KeyFigures(tuple(KeyFigure(one.name, one.holder, one.detail) for one in statistics.titles))
    blocks: tuple[Block, ...] = (
        structs.replace(ranking.table, title=""),
        course(ranking),
        ranking.bonus_table,
        Section(_("Distinctions"), (titles,)),
        Section(_("Statistics"), statistics.tables, DOT.join(one.title for one in statistics.tables), folded=True),
        Section(
            _("Results by round") if ranking.by_round else _("Results by night"),
            (structs.replace(results_by_night(ranking), title=""),),
            folded=True,
        ),
    )
    return Section(ranking.title, blocks)


def _night(summary: SeasonNight, result: Result, saved: SavedRules) -> Section:
    blocks: tuple[Block, ...]
    if isinstance(result, Standings):
        differing = Sentences(tuple(tournament_remarks(summary)), "note")
        blocks = (*tournament.result_blocks(result), differing, *tournament.round_sections(result))
    else:
        assert isinstance(result, Score)
        sheet = night.sheet_blocks(result, arithmetic=True)
        rules_name = next((name for name, rules in saved if rules == result.night.rules), "")
        blocks = (night.verdict(result), night.course(result, optional=True), *sheet, *night.facts(result, rules_name))
    remarks = [_("left out")] * (not summary.ranked) + [_("unfinished")] * (not summary.finished)
    title = DOT.join([summary.label, ranking_title(summary.key), *remarks])
    return Section(title, blocks, result_words(summary), folded=True)


def _players(season: SeasonReport) -> tuple[Section, ...]:
    sections = []
    for name in sorted({name for ranking in season.rankings for name in ranking.names}, key=alphabetical):
        profiles = [one for ranking in season.rankings if (one := Profile(name, season, ranking.key)).nights]
        games = tuple(Section(one.title if len(season.rankings) > 1 else "", player_blocks(one)) for one in profiles)
        sections.append(Section(name, games, DOT.join(map(_standing, profiles)), folded=True))
    return tuple(sections)


def _standing(profile: Profile) -> str:
    place = profile.standing.place if profile.standing else None
    nights = plural("{count} night", "{count} nights", len(profile.nights))
    return profile.title + ": " + (_("Place {place}").format(place=place) if place else nights)
