"""What the table calls things. A group's own solos and Sonderpunkte are their own names."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.i18n import N_, _

_KINDS = {
    "normal": N_("Normal game"),
    "hochzeit": N_("Hochzeit"),
    "armut": N_("Armut"),
    "heimliche_hochzeit": N_("Heimliche Hochzeit"),
    "pflichtsolo": N_("Pflichtsolo"),
    "lustsolo": N_("Lustsolo"),
    "nachspiel": N_("Nachspiel"),
    "kadamu": N_("Ka-Da-Mu"),
    "schwarze_sau": N_("Schwarze Sau"),
}
_SOLOS = {
    "damen": (N_("Queens"), N_("Queens solo")),
    "buben": (N_("Jacks"), N_("Jacks solo")),
    "gemischt": (N_("Mixed"), N_("Mixed solo")),
    "fleischlos": (N_("Fleischlos"), N_("Fleischloser")),
    "karo": (N_("Diamonds"), N_("Diamonds solo")),
    "herz": (N_("Hearts"), N_("Hearts solo")),
    "pik": (N_("Spades"), N_("Spades solo")),
    "kreuz": (N_("Clubs"), N_("Clubs solo")),
    "koenig": (N_("Kings"), N_("Kings solo")),
}
_EXTRAS = {
    "fuchs": N_("Fuchs"),
    "dolle": N_("Dolle"),
    "charlie": N_("Charlie"),
    "herzstich": N_("Herzstich"),
    "doppelkopf": N_("Doppelkopf"),
    "charlie_caught": N_("Charlie caught"),
    "fuchs_last": N_("Fuchs in the last trick"),
}
_PHASES = {
    "open": N_("Open play"),
    "pflichtsolo": N_("Pflichtsoli"),
    "nachspiel": N_("Nachspiele"),
    "kadamu": N_("Ka-Da-Mu"),
    "schwarze_sau": N_("Schwarze Sau"),
    "finished": N_("After the end"),
}
TRIGGERS = {
    "re_kontra": N_("Re and Kontra"),
    "split": N_("120:120"),
    "zero": N_("zero game"),
    "herzstich": N_("Herzstich"),
    "lost_solo": N_("lost solo"),
    "lost_call": N_("lost call"),
    "lost_re": N_("lost Re"),
    "lost_kontra": N_("lost Kontra"),
    "schwarz": N_("schwarz"),
}
_PRESETS = {"topf": N_("House rules with Topf"), "ddv": N_("DDV tournament"), "kneipe": N_("Pub night")}
SIDES = {"re": "Re", "kontra": "Kontra"}


def kind(key: str) -> str:
    return _(_KINDS[key])


def solo(key: str) -> str:
    return _(_SOLOS[key][0]) if key in _SOLOS else key


def full_solo(key: str) -> str:
    return _(_SOLOS[key][1]) if key in _SOLOS else key


def extra(key: str) -> str:
    return _(_EXTRAS[key]) if key in _EXTRAS else key


def phase(key: str, has_pot: bool = False) -> str:
    return _("Topf") if key == "open" and has_pot else _(_PHASES[key])


def trigger(key: str) -> str:
    return _("the table's call") if key == "table" else _(TRIGGERS[key])


def preset(key: str) -> str:
    return _(_PRESETS[key])


def step(number: int) -> str:
    """0 to 4: keine 120 to schwarz."""
    return _("schwarz") if number == 4 else _("no {augen}").format(augen=120 - 30 * number)


def margin(steps: int) -> str:
    """How the Augen fell, from Re's margin: 'Kontra under 90'."""
    if not steps:
        return "120:120"
    ahead, behind = ("Re", "Kontra") if steps > 0 else ("Kontra", "Re")
    if abs(steps) == 1:
        return _("{side} wins").format(side=ahead)
    return f"{behind} {under(abs(steps) - 1)}"


def under(number: int) -> str:
    """1 to 4: unter 90 to schwarz, as a result and not as an Absage."""
    return _("schwarz") if number == 4 else _("under {augen}").format(augen=120 - 30 * number)


def bock_queue(levels: Sequence[int]) -> str:
    """'1 × Doppelbock, 3 × Bock'"""
    runs = [(level, len(list(run))) for level, run in groupby(levels)]
    return ", ".join(f"{count} × {bock_level(level)}" for level, count in runs)


def bock_level(level: int) -> str:
    return _("Bock") if level == 1 else _("Doppelbock") if level == 2 else _("{level}-fold Bock").format(level=level)


def call(word: str | None) -> str:
    if word is None or word in SIDES:
        return SIDES.get(word or "", "")
    return step(4 if word == "schwarz" else (120 - int(word)) // 30)
