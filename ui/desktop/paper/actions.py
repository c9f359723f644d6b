"""What the window's menus and buttons call to print or copy something."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QGuiApplication

from scorekeeper.app.kasse import money_sentences
from scorekeeper.app.reports import PreparedReport
from scorekeeper.games.base import AnyGame, Rules
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.report import SeasonReport
from scorekeeper.text import left_to_right
from ui.desktop.kit.background import run_long
from ui.desktop.kit.context import Context
from ui.desktop.kit.file_dialogs import choose_to_save
from ui.desktop.paper.blank import BlankSheet
from ui.desktop.paper.certificate import Certificates
from ui.desktop.paper.ink import require_font
from ui.desktop.paper.kasse import Statement
from ui.desktop.paper.layout import Printout
from ui.desktop.paper.night import NightSheet, NightStandings
from ui.desktop.paper.output import picture, write_picture
from ui.desktop.paper.preview import Preview, file_name
from ui.desktop.paper.review import Review
from ui.desktop.paper.rules import RulesPrintout
from ui.desktop.paper.season import SeasonPrintout, SeasonStandings, certificates


def print_night(context: Context, score: Score, stored: StoredNight) -> None:
    _preview(context, lambda: NightSheet(score, money_sentences(context.archive, stored, score), stored.earlier))


def print_interim(context: Context, score: Score, stored: StoredNight) -> None:
    _preview(context, lambda: NightStandings(score, money_sentences(context.archive, stored, score)))


def print_blank(context: Context, game: AnyGame, rules: Rules, players: Sequence[str]) -> None:
    _preview(context, lambda: BlankSheet(game, rules, players))


def print_rules(context: Context, game: AnyGame, rules: Rules) -> None:
    _preview(context, lambda: RulesPrintout(game, rules, context.archive.rules_name(game, rules)))


def print_season(context: Context, season_id: int | None, game_key: str | None = None) -> None:
    def show() -> None:
        require_font()
        if report := _report(context, season_id, game_key, statistics=True):
            longer = (_("With nights and statistics"), SeasonPrintout(report, game_key, detailed=True))
            Preview(context, SeasonPrintout(report, game_key), longer).run()

    context.attempt(show)


def print_statement(context: Context, report: SeasonReport) -> None:
    _preview(context, lambda: Statement(report))


def print_champions(context: Context, season_id: int | None) -> None:
    def show() -> None:
        require_font()
        if (report := _report(context, season_id, None, statistics=False)) and (earned := certificates(report)):
            Preview(context, Certificates(earned)).run()

    context.attempt(show)


def copy_night(context: Context, score: Score, stored: StoredNight, as_picture: bool) -> None:
    def standings() -> NightStandings:
        return NightStandings(score, money_sentences(context.archive, stored, score), coloured=True)

    context.attempt(lambda: _copy(context, standings(), as_picture))


def copy_season(context: Context, season_id: int | None, game_key: str | None, as_picture: bool) -> None:
    def copy() -> None:
        if report := _report(context, season_id, game_key, statistics=False):
            _copy(context, SeasonStandings(report, game_key), as_picture)

    context.attempt(copy)


def print_review(context: Context, profile: Profile) -> None:
    _preview(context, lambda: Review(profile))


def copy_review(context: Context, profile: Profile) -> None:
    def copy() -> None:
        QGuiApplication.clipboard().setImage(picture(Review(profile)))
        context.say(_("Copied. Paste it into your chat with Ctrl+V."))

    context.attempt(copy)


def save_review(context: Context, profile: Profile) -> None:
    def save() -> None:
        review, title = Review(profile), _("Save as a picture …")
        if path := choose_to_save(
            context.window, context.archive, "pdf_folder", title, file_name(review), {".png": "PNG"}
        ):
            write_picture(review, path)
            context.say(_("Saved: {file}").format(file=path))

    context.attempt(save)


def _preview(context: Context, make: Callable[[], Printout]) -> None:
    def show() -> None:
        require_font()
        Preview(context, make()).run()

    context.attempt(show)


def _copy(context: Context, standings: NightStandings | SeasonStandings, as_picture: bool) -> None:
    if as_picture:
        QGuiApplication.clipboard().setImage(picture(standings))
    else:
        QGuiApplication.clipboard().setText(left_to_right(standings.as_text()))
    context.say(_("Copied. Paste it into your chat with Ctrl+V."))


def _report(context: Context, season_id: int | None, game_key: str | None, statistics: bool) -> SeasonReport | None:
    """None if it was cancelled."""
    make = PreparedReport(context.archive, season_id)

    def work(progress: Callable[[int, int], None]) -> SeasonReport:
        report = make(progress)
        # The statistics are slow and are kept once asked for, so ask for them off the window's thread.
        for ranking in SeasonPrintout(report, game_key).rankings if statistics else ():
            _kept = ranking.statistics
        return report

    report = run_long(context.window, _("Counting the season …"), work)
    make.keep()
    return report
