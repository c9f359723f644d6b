"""What the window's menus and buttons call to print or copy something."""

import datetime
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from scorekeeper.app import publishing
from scorekeeper.app.reports import PreparedReport, caveat_of
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import Stored, StoredNight
from scorekeeper.report.kasse import debts_message
from scorekeeper.report.model import Report
from scorekeeper.report.night import score_sheet
from scorekeeper.report.player import review_report
from scorekeeper.report.season import rankings_of, season_message, season_report
from scorekeeper.report.text import chat_text
from scorekeeper.report.tournament import ranking_table, tournament_message
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.report import SeasonReport
from scorekeeper.tables import ReportTable, for_spreadsheet
from scorekeeper.tournament.standings import Standings
from ui.desktop.kit.background import run_long
from ui.desktop.kit.context import Context
from ui.desktop.kit.file_dialogs import choose_to_save
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.paper.blank import BlankSheet
from ui.desktop.paper.certificate import Certificates
from ui.desktop.paper.champions import certificates
from ui.desktop.paper.ink import require_font
from ui.desktop.paper.kasse import Statement
from ui.desktop.paper.layout import Printout
from ui.desktop.paper.output import picture, write_picture
from ui.desktop.paper.preview import PrintPreview, file_name
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.paper.rules import RulesPrintout


def print_night(context: Context, stored: StoredNight) -> None:
    def show() -> None:
        require_font()
        plain, explained = (
            ReportPrintout(publishing.sheet_of(context.archive, stored, arithmetic=wanted), money=True)
            for wanted in (False, True)
        )
        PrintPreview(context, plain, None if stored.night.from_paper else (_("With the arithmetic"), explained)).run()

    context.attempt(show)


def print_interim(context: Context, stored: StoredNight) -> None:
    _preview(context, lambda: ReportPrintout(publishing.standings_of(context.archive, stored), money=True))


def print_blank(context: Context, game: AnyGame, rules: Rules, players: Sequence[str]) -> None:
    _preview(context, lambda: BlankSheet(game, rules, players, context.archive.rules_name(game, rules)))


def print_rules(context: Context, game: AnyGame, rules: Rules) -> None:
    _preview(context, lambda: RulesPrintout(game, rules, context.archive.rules_name(game, rules)))


def print_season(context: Context, season_id: int | None, game_key: str | None = None) -> None:
    def show() -> None:
        require_font()
        if report := _report(context, season_id, game_key, statistics=True):
            longer = (_("With nights and statistics"), ReportPrintout(season_report(report, game_key, detailed=True)))
            PrintPreview(context, ReportPrintout(season_report(report, game_key)), longer).run()

    context.attempt(show)


def print_statement(context: Context, report: SeasonReport) -> None:
    def show() -> None:
        require_font()
        longer = (_("With every booking"), Statement(report, every_booking=True))
        PrintPreview(context, Statement(report), longer).run()

    context.attempt(show)


def print_champions(context: Context, season_id: int | None) -> None:
    def show() -> None:
        require_font()
        if (report := _report(context, season_id, None, statistics=False)) and (earned := certificates(report)):
            PrintPreview(context, Certificates(earned)).run()

    context.attempt(show)


def copy_night(context: Context, stored: Stored, as_picture: bool) -> None:
    """The message after a night: its result, the season's table and who owes what."""
    context.attempt(lambda: _copy(context, publishing.message_of(context.archive, stored), as_picture, money=True))


def add_night_copies(menu: QMenu, context: Context, stored: Stored) -> None:
    """The message after a night in each form, and without its money too."""

    def add() -> None:
        report = publishing.message_of(context.archive, stored)
        _add_copy(menu, context, report, _("As a picture"), _("As text"), money=True)
        if report.has_money:
            _add_copy(menu, context, report, _("As a picture, without money"), _("As text, without money"), money=False)

    context.attempt(add)


def add_tournament_copies(menu: QMenu, context: Context, standings: Standings) -> None:
    report = tournament_message(standings, caveat_of(context.archive))
    _add_copy(menu, context, report, _("Copy the standings as a picture"), _("Copy the standings as text"), money=False)
    if report.has_money:
        words = _("Copy as a picture, with prize money"), _("Copy as text, with prize money")
        _add_copy(menu, context, report, *words, money=True)


def _add_copy(menu: QMenu, context: Context, report: Report, picture_words: str, text_words: str, money: bool) -> None:
    for words, as_picture in ((picture_words, True), (text_words, False)):
        menu.addAction(words, partial(context.attempt, partial(_copy, context, report, as_picture, money)))


def copy_debts(context: Context, season: SeasonReport) -> None:
    _copy(context, debts_message(season, datetime.date.today()), as_picture=False, money=True)


def copy_sheet(context: Context, score: Score) -> None:
    _copy_table(context, score_sheet(score).table())


def copy_ranking(context: Context, standings: Standings) -> None:
    _copy_table(context, ranking_table(standings).without_money())


def _copy_table(context: Context, table: ReportTable) -> None:
    QGuiApplication.clipboard().setText(for_spreadsheet(table))
    context.say(key_hint(_("Copied. Paste it into a spreadsheet with Ctrl+V.")))


def copy_season(context: Context, season_id: int | None, game_key: str | None, as_picture: bool) -> None:
    def copy() -> None:
        if report := _report(context, season_id, game_key, statistics=False):
            _copy(context, season_message(report, game_key), as_picture)

    context.attempt(copy)


def print_review(context: Context, profile: Profile) -> None:
    _preview(context, lambda: ReportPrintout(review_report(profile)))


def copy_review(context: Context, profile: Profile) -> None:
    context.attempt(lambda: _copy(context, review_report(profile), as_picture=True))


def save_review(context: Context, profile: Profile) -> None:
    def save() -> None:
        review, title = ReportPrintout(review_report(profile)), _("Save as a picture …")
        if path := choose_to_save(
            context.window, context.archive, "pdf_folder", title, file_name(review), {".png": "PNG"}
        ):
            write_picture(review, path)
            context.say(_("Saved: {file}").format(file=path))

    context.attempt(save)


def _preview(context: Context, make: Callable[[], Printout]) -> None:
    def show() -> None:
        require_font()
        PrintPreview(context, make()).run()

    context.attempt(show)


def _copy(context: Context, report: Report, as_picture: bool, money: bool = False) -> None:
    if as_picture:
        QGuiApplication.clipboard().setImage(picture(ReportPrintout(report, money=money, coloured=True)))
    else:
        QGuiApplication.clipboard().setText(chat_text(report, money=money))
    context.say(key_hint(_("Copied. Paste it into your chat with Ctrl+V.")))


def _report(context: Context, season_id: int | None, game_key: str | None, statistics: bool) -> SeasonReport | None:
    """None if it was cancelled."""
    make = PreparedReport(context.archive, season_id)

    def work(progress: Callable[[int, int], None]) -> SeasonReport:
        report = make(progress)
        # The statistics are slow and are kept once asked for, so ask for them off the window's thread.
        for ranking in rankings_of(report, game_key) if statistics else ():
            _kept = ranking.statistics
        return report

    report = run_long(context.window, _("Counting the season …"), work)
    make.keep()
    return report
