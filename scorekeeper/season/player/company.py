"""How a player did with and against each of the others."""

from collections import defaultdict
from functools import cached_property

from scorekeeper.games.wording import sole_leader
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.details import summed
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.player.facts import Behind, Column, Fact, Linked
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.player.records import by_key, nights_of, share_cells, share_columns
from scorekeeper.tables import Cell, ReportTable

# One lucky hand should not make a partner the best.
HANDS_FOR_A_TITLE = 10


class Company:
    def __init__(self, profile: Profile) -> None:
        self._profile, name = profile, profile.name
        self._partners = by_key(profile, lambda detail: detail.partners)
        self._opponents = by_key(profile, lambda detail: detail.opponents)
        self._met: dict[str, list[SeasonNight]] = defaultdict(list)
        self._ahead: dict[str, int] = defaultdict(int)
        self._trailing: dict[str, int] = defaultdict(int)
        for night in profile.nights:
            own = night.ranks[name]
            for other, place in night.ranks.items():
                if other != name:
                    self._met[other].append(night)
                    self._ahead[other] += own < place
                    self._trailing[other] += own > place

    def _with(self, other: str) -> Behind:
        shares = self._partners[other]
        columns = share_columns(shares, self._profile.words.hands)
        return Behind(_("With {name}").format(name=other), nights_of(self._profile, shares), columns)

    def _against(self, other: str) -> Behind:
        columns: dict[str, Column] = {_("Place of {name}").format(name=other): lambda night: night.ranks[other]}
        if shares := self._opponents.get(other):
            columns |= share_columns(shares, self._profile.words.hands)
        return Behind(_("Against {name}").format(name=other), self._met[other], columns)

    @cached_property
    def partners(self) -> Linked:
        """No rows in a game without teams."""
        order = sorted(self._partners, key=lambda one: (-summed(self._partners[one].values()).count, alphabetical(one)))
        rows = [(other, *share_cells(self._partners[other])) for other in order]
        header = (_("Partner"), self._profile.words.hands, _("Won"), _("Share won"), _("Points"), _("Mean"))
        note = _("As a pair. The points are those of {name}.").format(name=self._profile.name)
        table = ReportTable(_("With each other"), header, tuple(rows), (3,), note)
        return Linked(table, list(map(self._with, order)))

    @cached_property
    def opponents(self) -> Linked:
        order = sorted(self._met, key=lambda other: (-len(self._met[other]), alphabetical(other)))
        header: tuple[str, ...] = (_("Opponent"), _("Nights"), _("Ahead"), _("Behind"))
        note = _("The nights on which {name} finished ahead and behind.").format(name=self._profile.name)
        if self._opponents:
            header += (self._profile.words.hands, _("Share won"), _("Points"))
            note += " " + _("The last three columns count play on opposite sides.")
        rows = []
        for other in order:
            cells: tuple[Cell, ...] = (other, len(self._met[other]), self._ahead[other], self._trailing[other])
            count, _won, share, points, _mean = (
                share_cells(self._opponents[other]) if other in self._opponents else (None,) * 5
            )
            rows.append((*cells, count, share, points)[: len(header)])
        table = ReportTable(_("Against each other"), header, tuple(rows), (5,) if self._opponents else (), note)
        return Linked(table, list(map(self._against, order)))

    @property
    def facts(self) -> list[Fact]:
        """As with every title, nobody on a tie."""
        facts = []
        wholes = {other: summed(shares.values()) for other, shares in self._partners.items()}
        rates = {other: one.won / one.count for other, one in wholes.items() if one.count >= HANDS_FOR_A_TITLE}
        for label, sign in ((_("Wins most with"), 1), (_("Wins least with"), -1)):
            if len(rates) > 1 and (other := sole_leader({one: sign * rate for one, rate in rates.items()}, -2)):
                won = _("{won} of {count} won").format(won=wholes[other].won, count=wholes[other].count)
                facts.append(Fact(label, other, won, self._with(other)))
        for label, sign in ((_("Favourite opponent"), 1), (_("Toughest opponent"), -1)):
            if other := sole_leader({one: sign * (self._ahead[one] - self._trailing[one]) for one in self._met}):
                text = _("{ahead} × ahead, {behind} × behind")
                record = text.format(ahead=self._ahead[other], behind=self._trailing[other])
                facts.append(Fact(label, other, record, self._against(other)))
        return facts
