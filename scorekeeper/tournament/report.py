"""A tournament's ranking and tables in words, for the terminal, the screen and paper alike."""

from collections.abc import Callable, Iterable
from itertools import chain

from scorekeeper.games import GAMES
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.text import euros, number, signed
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings
from scorekeeper.tournament.table_play import play_of


def points_format(tournament: Tournament) -> Callable[[int], str]:
    """A plus is written only where there are as many minuses."""
    return signed if GAMES[tournament.game].tournament_rules.sums_to_zero(tournament.rules) else number


def ranking_title(standings: Standings) -> str:
    if not standings.finished:
        return _("Standings so far")
    return _("The evening's result") if standings.tournament.settings.evening else _("Final ranking")


def round_in_words(tournament: Tournament, number: int) -> str:
    """'Round 2 of 3'. An evening does not know how many it will have."""
    text = _("Round {number}") if tournament.settings.evening else _("Round {number} of {count}")
    return text.format(number=number, count=tournament.settings.rounds)


def table_status(table: Score, off: int) -> str:
    """'done', 'Hand 9 of 16', 'sheet missing', or 'Sum +36' for a finished table whose sum is `off`."""
    match play_of(table):
        case "bye":
            return _("bye")
        case "not_played":
            return _("not played")
        case "played":
            return _("Sum {sum}").format(sum=signed(off)) if off else _("done")
        case "waiting":
            return _("sheet missing")
    play, in_all = (
        table.game.words.play_name(table.state.played + 1),
        table.game.tournament_rules.plays_in_all(table.state),
    )
    return _("{play} of {count}").format(play=play, count=in_all) if in_all else play


def has_results(*rounds: Iterable[Score]) -> bool:
    return any(play_of(one) in ("playing", "played") for one in chain(*rounds))


def money_in_words(standings: Standings) -> str:
    """Empty without a Startgeld."""
    if not standings.prize_money:
        return ""
    text = _("Startgeld {money}, of which {rest} stays in the Kasse.")
    if standings.left_for_kasse < 0:
        text = _("Startgeld {money}, to which the Kasse adds {rest}.")
    return text.format(money=euros(standings.prize_money), rest=euros(abs(standings.left_for_kasse)))
