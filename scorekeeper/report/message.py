"""The one message after a night: its result, the season's table, and who owes what."""

from collections.abc import Sequence

from msgspec import structs

from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.report import kasse, night
from scorekeeper.report.model import Block, Report, Section, Sentences
from scorekeeper.report.season import brief_table
from scorekeeper.report.tournament import tournament_message
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.nights import ranking_key
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import DOT
from scorekeeper.tournament.standings import Standings


def result_message(result: Score | Standings, caveat: str = "") -> Report:
    """For a night or tournament that belongs to no season."""
    if isinstance(result, Standings):
        return tournament_message(result, caveat)
    blocks: tuple[Block, ...] = (night.verdict(result), night.result_table(result), night.course(result))
    return Report(*night.heading(result), blocks, caveat, large=True)


def night_message(result: Score | Standings, night_id: int, season: SeasonReport, owed: Sequence[str] = ()) -> Report:
    """`owed` are the sentences of the night's closing page."""
    report = result_message(result, season.caveat)
    key, blocks = ranking_key(result.game, result.lowest_wins), list(report.blocks)
    for ranking in season.rankings:
        # After a season's first night, its table would only say the same again.
        if ranking.key == key and ([one.id for one in ranking.nights] != [night_id] or ranking.bonuses):
            blocks.append(brief_table(ranking, season.name + DOT + ranking.title))
    if season.ledger:
        blocks.append(Section("", _money(season.ledger, night_id, owed), money=True))
    return structs.replace(report, blocks=tuple(blocks))


def _money(ledger: Ledger, night_id: int, owed: Sequence[str]) -> tuple[Block, ...]:
    if owed and ledger.open == ledger.open_for(night_id):
        return (Section(_("Money"), (Sentences(tuple(owed)), *kasse.remarks(ledger))),)
    return Section(_("For this night"), (Sentences(tuple(owed)),)), Section(_("Open in all"), kasse.debts(ledger))
