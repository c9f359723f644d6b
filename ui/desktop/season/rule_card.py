"""How one table ranks, as fields and in a sentence."""

from typing import get_args

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, pgettext
from scorekeeper.season import settings
from scorekeeper.season.nights import LOWEST
from scorekeeper.season.rule_words import rule_sentences, tie_break_words
from scorekeeper.season.settings import Method, Missed, TableRule
from ui.desktop.kit.basics import column, holder, label, row
from ui.desktop.kit.fields import form, typed_over

_MISSED: tuple[Missed, ...] = get_args(Missed)
ALL, BEST, DROP = range(3)


class RuleCard(QWidget):
    """What the chosen method does not use is out of sight."""

    def __init__(self, key: str, old: TableRule, has_hands: bool = True) -> None:
        super().__init__()
        self._old, self._lowest_wins = old, key.endswith(LOWEST)
        methods: dict[Method, str] = {
            "total": _("By total points"),
            "mean": _("By mean per night"),
            "round": _("By mean per round"),
            "hand": _("By mean per hand"),
            "places": _("By place points"),
        }
        self._methods = [one for one in methods if has_hands or one != "hand" or one == old.method]
        self.method = _choice([methods[one] for one in self._methods], self._methods.index(old.method))
        self.place_points = QLineEdit(", ".join(map(str, old.place_points)))
        self.min_nights = QSpinBox(minimum=1, maximum=settings.MOST_NIGHTS, value=old.min_nights)
        counting = [_("All nights"), _("Only the best"), _("All but the worst")]
        self.counting = _choice(counting, BEST if old.best else DROP if old.drop else ALL)
        self.count = QSpinBox(minimum=1, maximum=settings.MOST_NIGHTS, value=old.best or old.drop or 2)
        self.count.setAccessibleName(_("Nights"))
        missed = [
            _("If staying away would win"),
            _("Not at all"),
            _("As its worst result"),
            _("As its mean"),
            _("As these points"),
        ]
        self.missed = _choice(missed, _MISSED.index(old.missed))
        most = settings.MOST_MISSED_POINTS
        self.missed_points = QSpinBox(minimum=-most, maximum=most, value=old.missed_points)
        self.missed_points.setAccessibleName(_("Points"))
        self.filled = QCheckBox(_("Fill up to"))
        self.filled.setChecked(bool(old.fill))
        self.fill = QSpinBox(minimum=2, maximum=settings.MOST_NIGHTS, value=old.fill or 10)
        self.fill.setAccessibleName(self.filled.text())
        self.fill.setSuffix(" " + pgettext("fill up to", "results"))
        typed_over(self.fill, self.min_nights, self.count, self.missed_points)
        words = tie_break_words()
        chosen = [[*words].index(one) + 1 for one in old.tie_breaks]
        self.ties = [_choice([_("nothing: the place is shared"), *words.values()], at) for at in [*chosen, 0, 0][:2]]
        self.without_guests = QCheckBox(_("Guests get no place"))
        self.without_guests.setChecked(not old.rank_guests)
        self.sentence = label(role="muted")

        self._counting, self._missed = (
            holder(row((self.counting, 1), self.count)),
            holder(row((self.missed, 1), self.missed_points)),
        )
        self._form = form(
            (_("Ranked"), self.method),
            (_("Points for 1st, 2nd, …"), self.place_points),
            (_("Fewest nights for a place"), self.min_nights),
            (_("Nights that count"), self._counting),
            (_("A missed night counts"), self._missed),
            (_("Ties go by"), self.ties[0]),
            (_("and then by"), self.ties[1]),
        )
        self._form.insertRow(4, self.filled, self.fill)
        self.filled.setMinimumHeight(32)
        self.filled.toggled.connect(self._follow)
        self.setLayout(column(self._form, self.without_guests, None, self.sentence))
        for box in (self.method, self.counting, self.missed, *self.ties):
            box.currentIndexChanged.connect(self._follow)
        for spin in (self.min_nights, self.count, self.missed_points, self.fill):
            spin.valueChanged.connect(self._follow)
        self.place_points.textChanged.connect(self._follow)
        self._follow()

    def rule(self) -> TableRule:
        method, counting = self._methods[self.method.currentIndex()], self.counting.currentIndex()
        typed = method == "places"
        first, second = (box.currentIndex() for box in self.ties)
        return TableRule(
            method=method,
            min_nights=self.min_nights.value(),
            place_points=settings.read_place_points(self.place_points.text()) if typed else self._old.place_points,
            rank_guests=not self.without_guests.isChecked(),
            best=self.count.value() if counting == BEST else 0,
            drop=self.count.value() if counting == DROP else 0,
            missed=_MISSED[self.missed.currentIndex()],
            missed_points=self.missed_points.value(),
            fill=self.fill.value() if self.filled.isChecked() else 0,
            tie_breaks=tuple([*tie_break_words()][at - 1] for at in dict.fromkeys((first, second)) if first and at),
        )

    def _follow(self) -> None:
        method = self._methods[self.method.currentIndex()]
        self._word(method == "round")
        usual = _("If staying away would win") if method == "total" else _("As usual: not at all")
        self.missed.setItemText(_MISSED.index("usual"), usual)
        for field, shown in (
            (self.place_points, method == "places"),
            (self.min_nights, method in ("mean", "round", "hand")),
            (self.fill, method in ("mean", "round")),
            (self._counting, method != "hand"),
            (self._missed, method != "hand"),
            (self.ties[1], self.ties[0].currentIndex() > 0),
        ):
            self._form.setRowVisible(field, shown)
        self.fill.setEnabled(self.filled.isChecked())
        self.count.setVisible(self.counting.currentIndex() != ALL)
        self.missed_points.setVisible(_MISSED[self.missed.currentIndex()] == "points")
        try:
            self.sentence.setText(" ".join(rule_sentences(self.rule(), self._lowest_wins)))
        except Refused as refusal:
            self.sentence.setText(str(refusal))

    def _word(self, rounds: bool) -> None:
        for place, field, text in (
            (
                self.min_nights,
                self.min_nights,
                _("Fewest rounds for a place") if rounds else _("Fewest nights for a place"),
            ),
            (self._counting, self.counting, _("Rounds that count") if rounds else _("Nights that count")),
            (self._missed, self.missed, _("A missed round counts") if rounds else _("A missed night counts")),
        ):
            self._form.labelForField(place).setProperty("text", text)
            field.setAccessibleName(text)
        self.counting.setItemText(ALL, _("All rounds") if rounds else _("All nights"))
        self.count.setAccessibleName(_("Rounds") if rounds else _("Nights"))


def _choice(captions: list[str], chosen: int) -> QComboBox:
    box = QComboBox()
    box.addItems(captions)
    box.setCurrentIndex(chosen)
    return box
