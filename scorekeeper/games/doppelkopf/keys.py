"""Which key does what. Each row of the panel is a row of the keyboard, the same on German and US layouts."""

from scorekeeper.games.doppelkopf.bock import by_call_only
from scorekeeper.games.doppelkopf.entries import PAIR_KINDS, Band, Kind
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, SOLOS, DokoRules, Extra, Solo
from scorekeeper.games.doppelkopf.value import MARGINS
from scorekeeper.games.draft import SHIFT
from scorekeeper.i18n import _, language

# Y does what Z does, as the two layouts swap them.
BANDS: dict[Band, str] = dict(zip(MARGINS, "QWERT0ZUIOP", strict=True))
SOLO_KEYS: dict[Solo, str] = dict(zip(SOLOS, "ASDFGHJKL", strict=True))
PAIR_KEYS: dict[Kind, str] = dict(zip(PAIR_KINDS, "ASD", strict=True))
ALONE_KEYS: dict[Kind, str] = {"heimliche_hochzeit": "8", "hochzeit": "9"}
EXTRA_KEYS: dict[Extra, str] = dict(zip(MOST_EXTRAS, "CVBNM", strict=False))
CALL, NEXT_KIND, FREE, LAST_TRICK = "X", ",", ".", "-"
LINE_UP = "F7"


def shown(key: str) -> str:
    return "Y" if key == "Z" and language() != "de" else key


def of_solo(rules: DokoRules, solo: Solo) -> str:
    """A group's own solos are the same keys again, with Shift."""
    own = dict(zip(rules.own_solos, SOLO_KEYS.values(), strict=False))
    return SHIFT + own[solo] if solo in own else SOLO_KEYS.get(solo, "")


def own_extra_keys() -> list[str]:
    return [SHIFT + shown(key) for key in "QWERTZUIOP"]


def overview(rules: DokoRules) -> list[tuple[str, str]]:
    """A key that these rules have no use for is left out."""
    sau = "schwarze_sau" in rules.closing_rounds
    keys = [
        ("1 – 7", _("Re: two players, or one for a solo")),
        ("A S D", _("Normal game, Hochzeit, Armut")),
        ("A – L", _("The solo")),
        (_("Shift") + " A – L", _("Your own solos") if rules.own_solos else ""),
        (_("Comma"), _("A new Lustsolo instead of the Nachspiel") if rules.replays else _("A solo without naming it")),
        ("8, 9", _("Heimliche Hochzeit, Hochzeit without a partner")),
        ("Q W E R T", _("Re has more Augen: schwarz to over 120")),
        ("0", "120:120"),
        (f"{shown('Z')} U I O P", _("Kontra has more Augen: over 120 to schwarz")),
        (_("Space"), _("Type exact Augen or a counted value")),
        (CALL, _("Re's call; again for each Absage")),
        ("C V B N M", _("Re's Sonderpunkte") if rules.extras else ""),
        (_("Shift"), _("The same call and Sonderpunkte for Kontra")),
        (_("Shift") + " Q – P", _("Your own Sonderpunkte") if rules.own_extras else ""),
        (_("Period"), _("Starts a Bockrunde") if by_call_only(rules) else ""),
        (_("Period") + ", " + _("Minus"), _("Schwarze Sau: free players, last trick") if sau else ""),
        ("F4", _("Thrown in")),
        ("F6", _("Exception: offer what the rules forbid")),
        ("F7", _("Another dealer, other players, another Bock")),
    ]
    return [(key, meaning) for key, meaning in keys if meaning]
