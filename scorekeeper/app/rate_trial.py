"""Trying a rate out before it is saved."""

import datetime
from collections import Counter

from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_nights
from scorekeeper.i18n import _
from scorekeeper.season.charges import night_charges
from scorekeeper.season.money import night_money
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import ranking_title, summary
from scorekeeper.text import DOT, euros

_TRIED = 8


class Trial:
    """The season's latest nights, to try a rate on. `games` are those played, the most played first."""

    def __init__(self, archive: Archive, season_id: int | None) -> None:
        nights = [] if season_id is None else load_nights(archive, season_id)
        self.has_nights = any(night.has_points for night in nights)
        # A season that has only begun borrows the last night of the one before.
        borrowed = [] if nights or season_id is None else list(map(summary, archive.latest_nights(1)))
        self.games = [key for key, _count in Counter(one.game.key for one in (*nights, *borrowed)).most_common()]
        played = [night for night in (*nights, *borrowed) if night.has_points and night.is_ordinary]
        # Of a game that is played both ways, the night in which the lowest total wins: its amounts surprise.
        self._latest = {night.game.key: night for night in sorted(played, key=lambda night: night.lowest_wins)}
        self._players = archive.players()
        over = [night.date + datetime.timedelta(days=1) for night in nights if night.date and night.finished]
        self.next_day = max([datetime.date.today(), *over])

    def lines(self, rate: MoneySettings) -> list[str]:
        """What the latest night of each game played for money would cost."""
        lines: list[str] = []
        for night in sorted(self._latest.values(), key=lambda night: night.lowest_wins):
            if money := night_money(night, rate):
                dues = [one for one in night_charges(rate, [night], self._players) if one.kind == "dues"]
                amounts = {name: cents + sum(one.of(name) for one in dues) for name, cents in money.balances.items()}
                each = [f"{name}\u00a0{euros(amounts[name])}" for name in sorted(amounts, key=amounts.__getitem__)]
                shown = each if len(each) <= _TRIED else [*each[: _TRIED // 2], "…", *each[-_TRIED // 2 :]]
                lines.append(f"{night.label}, {ranking_title(night.key)}: {DOT.join(shown)}")
                if night.lowest_wins and rate.mode == "minus":
                    lines.append(_("Where the lowest total wins, every point is a minus point: the winner pays too."))
        return lines
