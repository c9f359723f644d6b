"""A night's reports: its whole sheet, or just how it stands. `owed` are the sentences of its closing page."""

from collections.abc import Collection, Sequence

from scorekeeper.games.base import AnyRow
from scorekeeper.games.night import Score
from scorekeeper.games.sheet import duties_of, form_of
from scorekeeper.i18n import _, ngettext
from scorekeeper.report.model import Block, LineChart, Report, Section, Sentences, TableResult
from scorekeeper.report.score_sheet import CORRECTED, WARNED, ScoreSheet, SheetEntry
from scorekeeper.tables import ReportTable, leading_rows, placings
from scorekeeper.text import DOT, listed, long_date, number

# A caption longer than this may be cut short on paper.
_CAPTION_LETTERS = 50


def sheet_report(
    score: Score,
    owed: Sequence[str] = (),
    corrected: Collection[int] = (),
    caveat: str = "",
    *,
    arithmetic: bool = False,
    rules_name: str = "",
) -> Report:
    """Every entry with the running totals. `corrected` holds the indexes of the entries that were corrected."""
    result = TableResult(tuple(placings(result_table(score))) if _has_points(score) else ())
    sheet = sheet_blocks(score, corrected, arithmetic=arithmetic)
    blocks: tuple[Block, ...] = (
        verdict(score),
        result,
        _money(owed),
        *sheet,
        *facts(score, rules_name),
        course(score, optional=True),
    )
    return Report(*heading(score), blocks, caveat)


def standings_report(score: Score, owed: Sequence[str] = (), caveat: str = "", rules_name: str = "") -> Report:
    blocks: tuple[Block, ...] = (
        verdict(score),
        result_table(score),
        course(score),
        _money(owed),
        *facts(score, rules_name),
    )
    return Report(*heading(score), blocks, caveat, large=True)


def heading(score: Score) -> tuple[str, str]:
    """Title and subtitle."""
    night, game = score.night, score.game
    stage = _("Final standings") if score.finished else _("Interim standings")
    if score.state.played and not score.finished:
        stage = _("Standings after {play}").format(play=game.words.play_name(score.state.played))
    parts = [game.title if night.title.strip() else "", long_date(night.date) if night.date else "", stage]
    return night.title.strip() or game.title, DOT.join(filter(None, parts))


def result_table(score: Score) -> ReportTable:
    places = score.places
    names = [name for name in score.best_first if name in places]
    return ReportTable(
        "",
        (_("Place"), _("Player"), _("Points")),
        tuple((places[name], name, score.totals[name]) for name in names),
        note=_("The lowest total wins.") if score.lowest_wins else "",
        strong=leading_rows([places[name] for name in names]),
        ranked_by=(2,),
    )


def verdict(score: Score) -> Sentences:
    if not _has_points(score):
        return Sentences(())
    leaders = score.leaders
    if score.finished and not score.winners:
        return Sentences((_("A draw"),), "lead")
    if score.finished:
        text = ngettext("{names} wins with {total}", "{names} win with {total}", len(leaders))
    else:
        text = ngettext("{names} leads with {total}", "{names} lead with {total}", len(leaders))
    return Sentences((text.format(names=listed(leaders), total=number(score.totals[leaders[0]])),), "lead")


def course(score: Score, *, optional: bool = False) -> LineChart:
    labels = ["0", *(str(row.number or "") for row in score.rows if row.points)]
    return LineChart(_("Course of the night"), {} if score.night.from_paper else score.course(), labels, optional)


def facts(score: Score, rules_name: str) -> tuple[Sentences, ...]:
    return (
        Sentences(() if score.finished else (score.game.words.headline(score.state),), label=_("Up next")),
        Sentences(("; ".join(_open_duties(score)),), label=_("Still open")),
        Sentences((score.game.words.rules_summary(score.night.rules, rules_name),), label=_("Rules")),
    )


def sheet_blocks(score: Score, corrected: Collection[int] = (), *, arithmetic: bool = False) -> tuple[Block, ...]:
    """The sheet and its notes."""
    sheet = score_sheet(score, corrected, arithmetic=arithmetic)
    notes = (_note(score, row, one.line.caption) for row, one in zip(score.rows, sheet.entries, strict=True))
    return (
        sheet,
        Sentences(tuple(filter(None, notes)), label=_("Notes")),
    )


def score_sheet(score: Score, corrected: Collection[int] = (), *, arithmetic: bool = False) -> ScoreSheet:
    game, entries = score.game, []
    explained = arithmetic and not score.night.from_paper
    for at, row in enumerate(score.rows):
        line = game.words.sheet_line(row)
        marks = " ".join([WARNED] * bool(row.warnings) + [CORRECTED] * (at in corrected))
        words = ""
        if explained and (row.points or row.number):
            words = " ".join([line.counted, game.words.explanation(row, _("Arithmetic"))]).strip()
        totals = row.after.totals if row.points else {}
        entries.append(SheetEntry(row.number, line, totals, tuple(row.points), row.winners, marks, words))
    places = score.places if _has_points(score) else {}
    return ScoreSheet(form_of(score), tuple(entries), score.totals, places, duties_of(score), score.lowest_wins)


def _money(owed: Sequence[str]) -> Section:
    return Section("", (Sentences(tuple(owed), label=_("Money")),), money=True)


def _has_points(score: Score) -> bool:
    return any(row.points for row in score.rows)


def _open_duties(score: Score) -> list[str]:
    """A night ended early shows what was open at that moment."""
    if score.night.from_paper:
        return []
    ending = next((row for row in score.rows if row.after.ended), None)
    return score.game.words.open_duties(score.state) or (score.game.words.open_duties(ending.before) if ending else [])


def _note(score: Score, row: AnyRow, caption: str) -> str:
    note, texts = row.entry.note, [f"{WARNED} {text}" for text in score.game.words.warning_texts(row)]
    if note and (note != caption or len(note) > _CAPTION_LETTERS):
        texts.append(note)
    if not texts:
        return ""
    if not row.after.played:
        where = _("At the start")
    else:
        play = score.game.words.play_name(row.after.played)
        where = play if row.number else _("After {play}").format(play=play)
    return f"{where}: {' '.join(texts)}"
