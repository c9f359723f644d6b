"""The lists of nights, players and champions. A column that would tell nothing is left out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from scorekeeper.i18n import _, pgettext
from scorekeeper.records import Player, Season
from scorekeeper.season.members import EVER, FOR_GOOD, Span
from scorekeeper.season.nights import SeasonNight, ranking_title
from scorekeeper.season.ranking import Ranking
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, listed, number, short_date, signed

# A tournament has more players than a line has room.
_NAMED = 8


class Championship(Struct, frozen=True):
    season: Season
    ranking: Ranking


def nights_list(nights: Sequence[SeasonNight], seasons: Mapping[int, str], shown: int | None) -> ReportTable:
    """`seasons` has the names by id. They are given once a night is of another season than the one `shown`."""
    columns: dict[str, Sequence[Cell]] = {_("Night"): [night.label for night in nights]}
    if len({night.key for night in nights}) > 1:
        columns[_("Game")] = [ranking_title(night.key) for night in nights]
    columns[_("Result")] = list(map(result_words, nights))
    if any(night.season_id != shown for night in nights):
        columns[_("Season")] = [seasons[night.season_id] for night in nights]
    words = _("left out"), _("unfinished"), _("points only")
    remarks = [_remark(words, (not night.ranked, not night.finished, night.from_paper)) for night in nights]
    remarks = [
        DOT.join(filter(None, [one, *tournament_remarks(night)])) for one, night in zip(remarks, nights, strict=True)
    ]
    if any(remarks):
        columns[_("Remark")] = remarks
    return _table(_("Nights"), columns)


def tournament_remarks(night: SeasonNight) -> list[str]:
    """Where its final ranking and the season's figures differ."""
    worded = number if night.lowest_wins else signed
    both = _("{name}: {made} played, {final} in the final ranking")
    return [
        *(
            both.format(name=name, made=worded(night.totals[name]), final=worded(own))
            for name, own in night.final.items()
        ),
        *([_("disqualified: {names}").format(names=listed(night.excluded))] if night.excluded else []),
    ]


def players_list(
    players: Sequence[Player], nights: Sequence[SeasonNight], members: Mapping[str, Span] | None = None
) -> ReportTable:
    played = [night for night in nights if night.has_points]
    dates = [[night.date for night in played if player.name in night.totals] for player in players]
    columns: dict[str, Sequence[Cell]] = {_("Player"): [player.name for player in players]}
    remarks = [_remark((_("guest"), _("retired")), (player.guest, player.retired)) for player in players]
    if any(remarks):
        columns[_("Remark")] = remarks
    if members is not None:
        columns[_("Member")] = [_membership(members[one.name]) if one.name in members else "" for one in players]
    columns[_("Last night played")] = [short_date(own[-1]) if own else "" for own in dates]
    columns[_("Nights")] = [len(own) or None for own in dates]
    return _table(_("Players"), columns)


def _membership(span: Span) -> str:
    since, until = span
    if until == FOR_GOOD:
        return _("yes") if since == EVER else _("since {day}").format(day=short_date(since))
    return _("until {day}").format(day=short_date(until)) if since == EVER else " – ".join(map(short_date, span))


def roll_of_champions(roll: Sequence[Championship]) -> ReportTable:
    tables = [one.ranking for one in roll]
    columns: dict[str, Sequence[Cell]] = {_("Season"): [one.season.name for one in roll]}
    if len({table.key for table in tables}) > 1:
        columns[_("Game")] = [table.title for table in tables]
    columns[_("Champion")] = [listed(table.leaders) for table in tables]
    columns[_("Result")] = [table.winning_figure for table in tables]
    columns[_("Runner-up")] = [listed(name for name, place in table.ranks.items() if place == 2) for table in tables]
    return _table(_("Roll of champions"), columns)


def championships_won(roll: Sequence[Championship]) -> ReportTable:
    """`roll` has the latest first."""
    won: dict[str, list[str]] = {}
    for one in roll:
        for name in one.ranking.leaders:
            won.setdefault(name, []).append(one.season.name)
    rows = tuple((name, len(won[name]), won[name][0]) for name in sorted(won, key=lambda name: -len(won[name])))
    return ReportTable(_("Championships"), (_("Player"), pgettext("won", "Titles"), _("Most recently")), rows)


def _table(title: str, columns: Mapping[str, Sequence[Cell]]) -> ReportTable:
    return ReportTable(title, tuple(columns), tuple(zip(*columns.values(), strict=True)))


def result_words(night: SeasonNight) -> str:
    worded = number if night.lowest_wins else signed
    places = [f"{name} {worded(night.totals[name])}" for name in night.ranks]
    return DOT.join(places[:_NAMED] + ["…"] * (len(places) > _NAMED))


def _remark(words: Sequence[str], apply: Sequence[bool]) -> str:
    return ", ".join(word for word, applies in zip(words, apply, strict=True) if applies)
