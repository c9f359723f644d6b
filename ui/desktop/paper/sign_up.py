"""The list for the door, on which arrivals and the Startgeld are ticked off."""

from collections.abc import Collection

from scorekeeper.i18n import _, pgettext
from scorekeeper.report.tournament import tournament_heading
from scorekeeper.text import DOT, euros
from scorekeeper.tournament.door import door_list
from scorekeeper.tournament.model import Tournament
from ui.desktop.paper.ink import LABEL, SMALL, Style
from ui.desktop.paper.layout import HEIGHT, WIDTH, Printout, Strip
from ui.desktop.paper.parts import Box, row, under

_LINE = 76
_LATECOMERS = 4


class SignUpList(Printout):
    """With empty lines for those who come unannounced."""

    def __init__(self, tournament: Tournament, paid: Collection[str] = (), *, by_surname: bool = False) -> None:
        self.tournament, self._paid = tournament, paid
        self._names = door_list(tournament.players, by_surname)
        self.title = _("Sign-up list")
        self.subtitle = tournament_heading(tournament)

    def body(self) -> list[Strip]:
        settings = self.tournament.settings
        teams, fee = settings.team_of, bool(settings.fee)
        group = DOT.join([pgettext("tournament", "Team")] * bool(teams) + [_("Home club")] * bool(settings.clubs)) or _(
            "Note"
        )
        heads = [_("No."), _("Name"), group, _("Here"), *[_("{money} paid").format(money=euros(settings.fee))] * fee]
        ticks = [150, *[300] * fee]
        words = WIDTH - 110 - sum(ticks)
        widths = [110, words * 0.56, words * 0.44, *ticks]

        def line(number: int, name: str) -> Strip:
            own = DOT.join(filter(None, dict.fromkeys([teams.get(name), settings.clubs.get(name)])))
            boxes = [
                Box(str(number), SMALL),
                Box(self._names.get(name, ""), Style(38), "left"),
                Box(own, SMALL, "left"),
            ]
            paid = Box(_("paid") if name in self._paid else "", SMALL, "centre")
            return row([*boxes, Box(), *[paid] * fee], widths, height=_LINE, ruled=True)

        header = row([Box(head, LABEL, "left") for head in heads], widths, heavy=True, ruled=True)
        first_page = int((HEIGHT - self._masthead().height - header.height - 1) // _LINE)
        names = [*self._names, *[""] * max(_LATECOMERS, first_page - len(self._names))]
        return under(header, [line(number, name) for number, name in enumerate(names, 1)])
