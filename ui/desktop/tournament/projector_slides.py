"""What the projector says, as words. How many pages a listing takes is the screen's business."""

from dataclasses import dataclass

from scorekeeper.app.desk import Clock, Desk
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, ngettext, pgettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.report.prizes import team_table
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tables import ReportTable, placings
from scorekeeper.text import DOT, listed, shortened
from scorekeeper.tournament.announcements import seats_by_name
from scorekeeper.tournament.report import has_results, ranking_title, round_in_words
from scorekeeper.tournament.table_play import is_bye

# More tables than this are counted rather than named.
_NAMED_TABLES = 6
_CALLING_SECONDS = 60
# What a line of the wall's head holds at a size that the back row can read.
_TITLE_LETTERS = 56


@dataclass(frozen=True)
class SlideLine:
    """`badge` is a table's number. `aside` is the figure that matters less than `figure`."""

    name: str
    rank: int = 0
    figure: str = ""
    aside: str = ""
    badge: str = ""


@dataclass(frozen=True)
class Prize:
    rank: int
    place: str
    names: tuple[str, ...]
    result: str
    gift: str


@dataclass(frozen=True)
class Slide:
    """Its middle holds the `lines`, the last of the `prizes` or the `notice`, and otherwise the clock."""

    title: str
    subtitle: str
    foot: str = ""
    lines: tuple[SlideLine, ...] = ()
    prizes: tuple[Prize, ...] = ()
    notice: str = ""
    timed: bool = False

    @property
    def only_clock(self) -> bool:
        return not (self.lines or self.prizes or self.notice)


def slides(desk: Desk) -> list[Slide]:
    scene, at = desk.room.scene()
    if scene == "sign_up":
        return [_welcome(desk)]
    if scene == "prizes":
        return [_prize_giving(desk), *(_rankings(desk) if desk.room.all_revealed else [])]
    if scene == "break":
        pause = Slide(_title(desk), GAMES[desk.tournament.game].title, notice=_("Time for a break"))
        return [pause, *(_rankings(desk) if has_results(*desk.standings.scores) and not desk.room.hidden else [])]
    return [_seating(desk, at)] if scene == "seating" else _round(desk)


def calls_time(clock: Clock) -> bool:
    """For a while, the end of the round's time takes the whole wall."""
    return clock.left is not None and -_CALLING_SECONDS < clock.left <= 0 and not clock.paused


def _welcome(desk: Desk) -> Slide:
    names = sorted(desk.tournament.present, key=alphabetical)
    if not names:
        return Slide(_title(desk), GAMES[desk.tournament.game].title, notice=_("Welcome!"))
    foot = plural("{count} player is here", "{count} players are here", len(names))
    return Slide(_("Welcome!"), _title(desk), foot, tuple(map(SlideLine, names)))


def _seating(desk: Desk, at: int) -> Slide:
    seats = seats_by_name(desk.rounds.seating(at))
    lines = [SlideLine(seat.name, badge="–" if seat.bye else str(seat.table)) for seat in seats]
    foot = [_("The number is your table")]
    foot += [_("Bye: {name}").format(name=seat.name) for seat in seats if seat.bye]
    title = _("Round {number}").format(number=at) + DOT + _("Who sits where?")
    return Slide(title, _title(desk), DOT.join(foot), tuple(lines), timed=at == desk.round and desk.room.timed)


def _round(desk: Desk) -> list[Slide]:
    called = desk.room.timed and calls_time(desk.room.clock())
    if has_results(*desk.standings.scores) and not desk.room.hidden and not called:
        return _rankings(desk)
    if desk.room.timed:
        return [Slide(_round_of(desk), _title(desk), _progress(desk), timed=True)]
    if not has_results(*desk.standings.scores):
        return [_seating(desk, desk.round)]
    notice = _("The prize-giving is about to begin") if desk.standings.finished else _("The standings are a secret")
    return [Slide(_round_of(desk), _title(desk), _progress(desk), notice=notice)]


def _rankings(desk: Desk) -> list[Slide]:
    """The players', and in turn with it the teams'."""
    slides = [_standings(desk, ranking_table(desk.standings), ranking_title(desk.standings))]
    if desk.standings.teams:
        slides.append(
            _standings(
                desk, team_table(desk.standings), pgettext("tournament", "Teams") + DOT + ranking_title(desk.standings)
            )
        )
    return slides


def _standings(desk: Desk, table: ReportTable, title: str) -> Slide:
    lines = [SlideLine(one.name, one.place or 0, one.figure, one.aside) for one in placings(table)]
    over = desk.standings.finished
    foot = ["" if over else _progress(desk), _("Place points, then points") if len(table.ranked_by) > 1 else ""]
    subtitle = _title(desk) if over else _round_of(desk) + DOT + _title(desk)
    return Slide(title, subtitle, DOT.join(filter(None, foot)), tuple(lines), timed=desk.room.timed)


def _prize_giving(desk: Desk) -> Slide:
    prizes = [
        Prize(one.rank, one.heading, (one.team,), one.result, listed(one.winners))
        if one.team
        else Prize(
            one.rank, one.heading, one.winners, DOT.join(filter(None, [one.result, one.money])), DOT.join(one.gifts)
        )
        for one in desk.room.awards()[: desk.room.revealed]
    ]
    notice = "" if prizes else _("And the prizes\ngo to …")
    return Slide(_("Prize-giving"), _title(desk), prizes=tuple(prizes), notice=notice)


def _title(desk: Desk) -> str:
    return shortened(desk.title, _TITLE_LETTERS)


def _round_of(desk: Desk) -> str:
    return round_in_words(desk.tournament, desk.round)


def _progress(desk: Desk) -> str:
    out = [str(table) for at, table in desk.rounds.missing() if at == desk.round]
    count = sum(not is_bye(table.night) for table in desk.standings.scores[-1])
    if 0 < len(out) <= _NAMED_TABLES and len(out) < count:
        text = ngettext("Waiting for table {tables}", "Waiting for tables {tables}", len(out))
        return text.format(tables=listed(out))
    return desk.results.progress_in_words(desk.round)
