"""A tournament's settings as fields. All but the number of rounds lie behind one click."""

import re
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.season.paper_night import read_points
from scorekeeper.tournament.model import MOST_FEE, MOST_MINUTES, TournamentSettings
from ui.desktop.kit.basics import row
from ui.desktop.kit.fields import form, typed_over
from ui.desktop.kit.money_field import MoneyField


def _choice(chosen: object, options: dict[Any, str]) -> QComboBox:
    box = QComboBox()
    for value, words in options.items():
        box.addItem(words, value)
    box.setCurrentIndex(list(options).index(chosen))
    return box


def _numbers(values: tuple[int, ...], example: str) -> QLineEdit:
    return QLineEdit(", ".join(map(str, values)), placeholderText=example, maxLength=2000)


def _read(field: QLineEdit) -> tuple[int, ...]:
    numbers = [read_points(word) for word in re.findall(r"[^\s,;%/]+", field.text())]
    if None in numbers:
        raise Refused(_("{field}: type whole numbers, with commas between them.").format(field=field.accessibleName()))
    return tuple(number for number in numbers if number is not None)


class MoreSettings(QWidget):
    def __init__(self, game: str, old: TournamentSettings) -> None:
        super().__init__()
        self._old = old
        self.minutes = QSpinBox(maximum=MOST_MINUTES, value=old.minutes or 0, singleStep=5, suffix=" " + _("minutes"))
        self.minutes.setSpecialValueText(_("no time limit"))
        self.fee = MoneyField(old.fee, MOST_FEE)
        typed_over(self.minutes)
        self.prizes = _numbers(old.prizes, _("such as 50, 30, 20"))
        self.draw = _choice(old.draw, {"mix": _("Always new opponents"), "standings": _("The leaders at table 1")})
        sizes = {size: _("{low} players").format(low=size) for size in GAMES[game].tournament_rules.table_sizes}
        self.table_size = _choice(old.table_size, sizes)
        self.ranking = _choice(old.ranking, {"points": _("By total points"), "places": _("By place points")})
        self.place_points = _numbers(old.place_points, "4, 3, 2, 1")
        self.missed = _choice(old.missed, {"worst": _("The round's worst result"), "zero": _("0 points")})
        breaks = {"best_round": _("Best round"), "last_round": _("Last round"), "table_wins": _("Table wins"), "": "–"}
        in_order = [*dict.fromkeys(old.tie_breaks), "", "", ""]
        self.tie_breaks = [_choice(kind, breaks) for kind in in_order[:3]]
        self.team_size = QSpinBox(maximum=limits.TOURNAMENT_PLAYERS, value=old.team_size or 0)
        self.team_size.setSpecialValueText(_("as many as the smallest has"))
        typed_over(self.team_size)
        firsts = {False: _("By lot"), True: _("In the order of signing up")}
        self.seeded = _choice(old.seeded, firsts | ({True: _("By the year's table")} if old.evening else {}))
        left = form(
            (_("Time for a round"), self.minutes),
            (_("Startgeld"), self.fee),
            (_("Prizes in percent"), self.prizes),
            (_("Who sits together"), self.draw),
            (_("A missed round counts"), self.missed),
            (_("At a table"), self.table_size),
        )
        left.setRowVisible(self.table_size, len(sizes) > 1)
        right = form(
            (_("Ranking"), self.ranking),
            (_("Place points"), self.place_points),
            *zip((_("If level"), _("then"), _("then")), self.tie_breaks, strict=True),
            (_("The first round"), self.seeded),
            (_("Count for a team"), self.team_size),
        )
        right.setRowVisible(self.team_size, bool(old.teams))
        self.setLayout(row((left, 1), (right, 1), spacing=24))

    def changes(self) -> dict[str, Any]:
        """Only what was changed, since a default may depend on another setting."""
        now = {
            "minutes": self.minutes.value() or None,
            "fee": self.fee.cents(),
            "prizes": _read(self.prizes),
            "draw": self.draw.currentData(),
            "seeded": self.seeded.currentData(),
            "team_size": self.team_size.value() or None,
            "missed": self.missed.currentData(),
            "table_size": self.table_size.currentData(),
            "ranking": self.ranking.currentData(),
            "place_points": _read(self.place_points),
            "tie_breaks": tuple(dict.fromkeys(box.currentData() for box in self.tie_breaks if box.currentData())),
        }
        return {name: value for name, value in now.items() if value != getattr(self._old, name)}
