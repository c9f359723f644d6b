"""One version of a record as sentences. A question shows those that its versions do not have in common."""

import datetime
from collections.abc import Iterator, Sequence

import msgspec

from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import Names, booking_name, day, player_marks
from scorekeeper.app.reports import PreparedReport
from scorekeeper.games import GAMES, game_named
from scorekeeper.games.base import Rules
from scorekeeper.games.decoding import decode_rules
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Result, Score, score
from scorekeeper.history.changes import Fields
from scorekeeper.history.fields import nested, under
from scorekeeper.history.night_fields import is_tournament, read_night, read_register, read_rules, read_tournament
from scorekeeper.i18n import _, plural
from scorekeeper.season.membership import describe_membership
from scorekeeper.season.money import describe_rates
from scorekeeper.season.nights import ranking_title
from scorekeeper.season.ranking import Ranking
from scorekeeper.season.record import Closing, SeasonExtras
from scorekeeper.season.report import closed_rankings
from scorekeeper.season.rule_words import rule_sentences
from scorekeeper.season.settings import Settings
from scorekeeper.text import DOT, listed, signed
from scorekeeper.tournament.model import Tournament, table_name
from scorekeeper.tournament.settings_in_words import settings_in_words
from scorekeeper.tournament.standings import standings

_MOST_TOTALS = 8


def counted(fields: Fields, names: Names) -> Result:
    """Raises one of `MALFORMED` for a version that is impossible."""
    if is_tournament(fields):
        return standings(read_tournament(fields).renamed(names))
    return score(read_night(fields).renamed(names))


def totals_line(result: Result) -> str:
    totals = [f"{name}\u00a0{signed(result.made[name])}" for name in result.best_first]
    count = plural("{count} entry", "{count} entries", sum(map(len, result.sittings)))
    return DOT.join([count, *totals[:_MOST_TOTALS], *(["…"] if len(totals) > _MOST_TOTALS else [])])


def season_tables(archive: Archive, season_uid: str) -> tuple[str, str]:
    """The top of its tables as they stand, and as they were closed."""
    seasons = archive.store.seasons
    season_id = seasons.id_of(season_uid)
    now = PreparedReport(archive, season_id)(None, archive.store.nights.each).rankings
    closed = closed_rankings(
        seasons.record(season_id, as_closed=True), datetime.date.today(), archive.store.nights.each
    )
    return "\n".join(map(_top, now)), "\n".join(map(_top, closed))


def _top(ranking: Ranking) -> str:
    first = [f"{one.name}\u00a0{signed(one.total)}" for one in ranking.standings[:_MOST_TOTALS]]
    return f"{ranking_title(ranking.key)}: {DOT.join(first)}"


def sentences(kind: str, fields: Fields, names: Names, seasons: Names) -> list[str]:
    if fields.get("one_or_two"):
        answered = [_("They are one.") if fields["one_or_two"] == "one" else _("These are two.")]
        return answered + sentences(kind, fields | {"one_or_two": None}, names, seasons)
    if kind == "night":
        return list(_night(fields, names, seasons))
    if kind == "player":
        merged = _("is the same person as {name}").format(name=names.get(fields.get("into") or "", ""))
        own = [_("Name: {name}").format(name=fields["name"]), *player_marks(fields)]
        return [merged] if fields.get("into") else [_("is a player of their own"), *own]
    if kind in ("season", "settings"):
        return list(_season(fields, names))
    if kind == "rules":
        game = game_named(fields["game"])
        return list(_rules(game, decode_rules(game, fields["rules"]))) if fields.get("rules") else [_("It is deleted.")]
    return [_("It is cancelled.")] if fields.get("cancelled") else [booking_name(fields, names)]


def nights_apart(both: Sequence[Fields], names: Names, seasons: Names) -> list[list[str]]:
    """What each of two nights has that the other has not. Rules and settings only if nothing else differs."""
    for words in (_played, _night):
        one, other = (list(words(fields, names, seasons)) for fields in both)
        if set(one) != set(other):
            break
    return [[line for line in own if line not in theirs] for own, theirs in ((one, other), (other, one))]


def _played(fields: Fields, names: Names, seasons: Names) -> Iterator[str]:
    result = counted(fields, names)
    yield _("It is deleted.") if fields.get("deleted") else _("It stays.")
    yield _("Date: {date}").format(date=day(fields))
    yield _("Title: {title}").format(title=fields.get("title") or "–")
    yield _("Season: {name}").format(name=seasons.get(fields["season"], ""))
    yield _("It is left out of the ranking.") if fields.get("left_out") else _("It counts for the season.")
    if fields.get("left_out") == "charged":
        yield _("Its points cost money all the same.")
    if isinstance(result, Score):
        yield from _sheet(result, "")
        return
    for at, tables in enumerate(standings(read_tournament(fields).renamed(names)).scores, 1):
        for number, table in enumerate(tables, 1):
            yield from _sheet(table, table_name(at, number) + DOT)


def _night(fields: Fields, names: Names, seasons: Names) -> Iterator[str]:
    """What was played comes first, since a question has room for only a few lines."""
    yield from _played(fields, names, seasons)
    if is_tournament(fields):
        tournament = read_tournament(fields)
        register = read_register(fields, tournament.players, len(tournament.rounds)).renamed(names)
        yield from _plan(tournament.renamed(names), register.paid)
        for at, seating in enumerate(register.plan, len(tournament.rounds) + 1):
            yield from (table_name(at, number) + DOT + listed(table) for number, table in enumerate(seating, 1))
    yield from _rules(game_named(fields["game"]), read_rules(fields))


def _sheet(sheet: Score, place: str) -> Iterator[str]:
    yield place + listed(sheet.night.players)
    for row in sheet.rows:
        points = ", ".join(f"{name}\u00a0{signed(own)}" for name, own in row.points.items() if own)
        verdict = "" if isinstance(row.entry, Manual | End) else sheet.game.words.verdict(row)
        name = _("Finished") if isinstance(row.entry, End) else sheet.game.words.row_name(row)
        words = DOT.join(dict.fromkeys(one for one in (verdict, points, row.entry.note) if one and one != name))
        yield place + ": ".join(filter(None, [name, words]))


def _rules(game: AnyGame, rules: Rules) -> Iterator[str]:
    for chapter in game.words.rules_page(rules):
        yield from (rule.text for rule in chapter.rules)


def _plan(tournament: Tournament, paid: tuple[str, ...]) -> Iterator[str]:
    settings = tournament.settings
    yield from settings_in_words(tournament)
    for name in tournament.players:
        yield (_("{name} is signed up, but not here.") if name in settings.away else _("{name} is here.")).format(
            name=name
        )
        if settings.fee:
            yield (_("{name} has paid.") if name in paid else _("{name} has not paid.")).format(name=name)


def _season(fields: Fields, names: Names) -> Iterator[str]:
    settings = Settings.read(nested(under(fields, "settings/")))
    if fields.get("name"):
        yield _("Name: {name}").format(name=fields["name"])
        yield _("Begun on {date}").format(date=day({"date": fields.get("begun")}))
    yield from rule_sentences(settings.rule(""), lowest_wins=False)
    yield _("Guests are ranked.") if settings.rank_guests else _("Guests are not ranked.")
    for key, rule in settings.tables.items():
        yield from (f"{ranking_title(key)}: {sentence}" for sentence in rule_sentences(rule, lowest_wins=False))
    yield from describe_rates(settings.money, GAMES)
    yield from describe_membership(settings.membership)
    if not fields.get("closed"):
        yield _("The season is open.")
        return
    closing = SeasonExtras(closing=msgspec.convert(fields["closed"]["table"], Closing)).renamed(names).closing
    nights = closing.nights if closing else ()
    yield plural("The season is closed with {count} night.", "The season is closed with {count} nights.", len(nights))
    for night in nights:
        yield DOT.join([night.label, *(f"{name}\u00a0{signed(total)}" for name, total in night.totals.items())])
