"""What nights cost. Amounts are whole cents; in the tables, every float is an amount in euros."""

from collections.abc import Collection, Sequence
from functools import cached_property

from msgspec import Struct

from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.payments import shared_out
from scorekeeper.tables import ReportTable
from scorekeeper.text import euros, listed, short_date


class NightMoney(Struct, frozen=True):
    """`balances` is what each player gets (plus) or pays (minus). With `kasse` they sum to zero."""

    settings: MoneySettings
    balances: dict[str, int]

    @property
    def kasse(self) -> int:
        return -sum(self.balances.values())


def night_money(night: SeasonNight, settings: MoneySettings) -> NightMoney | None:
    """None where the night's points cost nothing."""
    settings, totals = settings.on(night.date).for_game(night.game.key), night.played_for
    if not (night.points_cost and settings.applies_to(night.game.key) and totals):
        return None
    sign = -1 if night.lowest_wins else 1
    worth = {name: sign * total * settings.cents for name, total in totals.items()}
    if settings.mode == "settle":
        return NightMoney(settings, _settled(worth, settings.cap))
    free_from = max(worth.values()) if settings.mode == "gap" else 0
    return NightMoney(settings, {name: -_capped(max(0, free_from - own), settings.cap) for name, own in worth.items()})


def _capped(cents: int, cap: int | None) -> int:
    return cents if cap is None else min(cents, cap)


def _settled(worth: dict[str, int], cap: int | None) -> dict[str, int]:
    """Each player's distance from the table's mean, which is 0 in a game whose points sum to zero."""
    count, whole = len(worth), sum(worth.values())
    # Distances are kept `count` times too large, so that they are whole numbers.
    distances = {name: own * count - whole for name, own in worth.items()}
    paid = {name: _capped((count - 2 * far) // (2 * count), cap) for name, far in distances.items() if far < 0}
    won = shared_out(sum(paid.values()), {name: far for name, far in distances.items() if far > 0})
    return {name: won.get(name, 0) - paid.get(name, 0) for name in worth}


def describe(settings: MoneySettings, played: Collection[str] = ()) -> str:
    """It names the games that it holds for only if others are `played`."""
    if not settings.charges:
        return _("No money is played for.")
    sentences = [] if settings.mode == "off" else [_points(settings, played)]
    if settings.charges_the_absent:
        sentences.append(_("An absent member pays the mean of the others."))
    if settings.dues:
        dues = (
            _("Dues are {amount} a night, except for guests.")
            if settings.guests_free
            else _("Dues are {amount} a night.")
        )
        sentences.append(dues.format(amount=euros(settings.dues)))
    if free := [game.title for key, game in GAMES.items() if key in played and not settings.holds_for(key)]:
        sentences.append(_("Nothing is charged for {games}.").format(games=listed(free)))
    return " ".join(sentences)


def _points(settings: MoneySettings, played: Collection[str]) -> str:
    text = {
        "settle": _("{amount} a point, settled with each other."),
        "minus": _("{amount} for each minus point goes into the Kasse."),
        "gap": _("{amount} for each point behind the winner goes into the Kasse."),
    }[settings.mode].format(amount=euros(settings.cents))
    for key, game in GAMES.items():
        if cents := settings.game_cents.get(key):
            text += " " + _("In {game} it is {amount}.").format(game=game.title, amount=euros(cents))
        elif key in settings.free_games and key in played and settings.holds_for(key):
            text += " " + _("In {game} points cost nothing.").format(game=game.title)
    if settings.cap is not None:
        text += " " + _("Nobody pays more than {amount} a night.").format(amount=euros(settings.cap))
    return text


def describe_rates(settings: MoneySettings, played: Collection[str] = ()) -> list[str]:
    """A line for each rate, the latest last."""
    before, latest = _("Before {day}: {rate}"), describe(settings, played)
    lines = [before.format(day=short_date(end), rate=describe(rate, played)) for end, rate in settings.dated]
    return [*lines, _("Since then: {rate}").format(rate=latest)] if lines else [latest]


class SeasonMoney:
    """What the points of each night cost, oldest first. Guests and nights left out of the ranking count too."""

    def __init__(self, nights: Sequence[tuple[SeasonNight, NightMoney]]) -> None:
        self.nights = tuple(nights)
        self.names = sorted({name for _night, money in nights for name in money.balances}, key=alphabetical)
        self.has_box = any(money.settings.mode != "settle" for _night, money in nights)

    @cached_property
    def nights_table(self) -> ReportTable:
        """One row for each of `nights`: label, game, each player (None where absent), and the Kasse if used."""
        names, has_box = self.names, self.has_box
        rows = []
        for night, money in self.nights:
            amounts = [*map(money.balances.get, names), *([money.kasse] if has_box else [])]
            rows.append((night.label, night.game.title, *(None if cents is None else cents / 100 for cents in amounts)))
        header = (_("Night"), _("Game"), *names, *([_("Kasse")] if has_box else []))
        return ReportTable(_("Money by night"), header, tuple(rows), note=_("Only what the points cost."), euros=True)
