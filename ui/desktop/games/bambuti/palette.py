"""What this group calls the five colours, and how they look."""

from msgspec import Struct, ValidationError, convert
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.masks import COLOURS, colour_of, value_of
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import N_, _

_KEY = "bambuti.colours"
TINTS = {
    "#c8372d": N_("Red"),
    "#1f6fc0": N_("Blue"),
    "#2b8444": N_("Green"),
    "#efb520": N_("Yellow"),
    "#8447b0": N_("Violet"),
    "#e8771c": N_("Orange"),
    "#1aa3a3": N_("Turquoise"),
    "#e878ac": N_("Pink"),
    "#80512c": N_("Brown"),
    "#8a9096": N_("Grey"),
    "#2a2a2e": N_("Black"),
    "#f4f1e8": N_("White"),
}


class Look(Struct, frozen=True):
    """Without a name of its own, a colour is called after its tint, in the language of the day."""

    tint: str
    name: str = ""

    @property
    def called(self) -> str:
        return self.name or _(TINTS[self.tint])


class Palette(QObject):
    changed = Signal()

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self._archive = archive
        try:
            stored = convert(archive.preference(_KEY, {}), dict[str, Look])
        except ValidationError:
            stored = {}
        self.looks = {
            colour: stored[colour] if colour in stored and stored[colour].tint in TINTS else Look(tint)
            for colour, tint in zip(COLOURS, TINTS, strict=False)
        }

    def tint(self, colour: str) -> QColor:
        return QColor(self.looks[colour].tint)

    def name(self, colour: str) -> str:
        return self.looks[colour].called

    def card_name(self, card: str) -> str:
        return f"{self.name(colour_of(card))} {value_of(card)}"

    def save(self, looks: dict[str, Look]) -> None:
        names = [look.called.casefold() for look in looks.values()]
        for look in looks.values():
            check_name(look.called)
            if names.count(look.called.casefold()) > 1:
                raise Refused(_("Two colours are called “{name}”.").format(name=look.called))
        self._archive.remember(_KEY, looks)
        self.looks = looks
        self.changed.emit()
