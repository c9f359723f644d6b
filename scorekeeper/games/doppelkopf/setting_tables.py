"""The settings that are edited as rows: a group's own words, the points for solos, and who sits out."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.rules import (
    LONE_SORTS,
    MOST_EXTRAS,
    MOST_OF_A_WORD,
    MOST_OWN_WORDS,
    MOST_PRICE,
    SOLOS,
    OwnExtra,
)
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _
from scorekeeper.text import listed

Rows = Sequence[tuple[Any, ...]]


def _named(rows: Rows, built_in: Collection[str]) -> Rows:
    """A row counts once it has a name."""
    named = [(word.strip(), *rest) for word, *rest in rows if word.strip()]
    for word, *_rest in named:
        if word in built_in:
            raise Refused(_("“{word}” is built in. Tick it above, or choose another name.").format(word=word))
    return named


def own_extras(group: str) -> Setting:
    goes_to = (("side", _("For who made it")), ("winner", _("For the winner")), ("doubles", _("Doubles the hand")))
    return Setting(
        "own_extras",
        group,
        _("Your own Sonderpunkte"),
        _("Whatever else counts at your table, such as Schweinchen or a call before the first card."),
        "table",
        high=MOST_OWN_WORDS,
        parts=(
            Setting("word", group, _("Name"), "", "text"),
            Setting("points", group, _("Points"), "", "number", low=1, high=MOST_PRICE),
            Setting("most", group, _("Most in a hand"), "", "number", low=1, high=MOST_OF_A_WORD),
            Setting("to", group, _("How it counts"), "", "choice", goes_to),
            Setting("solo", group, _("In a solo"), "", "switch"),
        ),
        add=_("Add a Sonderpunkt"),
        to_rows=lambda extras: [structs.astuple(extra) for extra in extras],
        from_rows=lambda rows: tuple(OwnExtra(*row) for row in _named(rows, MOST_EXTRAS)),
    )


def own_solos(group: str) -> Setting:
    return Setting(
        "own_solos",
        group,
        _("Your own solos"),
        _("Further solos that your table plays, such as a Null."),
        "table",
        high=MOST_OWN_WORDS,
        parts=(Setting("name", group, _("Name"), "", "text"),),
        add=_("Add a solo"),
        to_rows=lambda solos: [(solo,) for solo in solos],
        from_rows=lambda rows: tuple(row[0] for row in _named(rows, SOLOS)),
    )


def solo_points(group: str) -> Setting:
    which: dict[str | int, str] = {
        "any": _("Any other solo"),
        **{key: names.full_solo(key) for key in SOLOS},
        **{key: names.kind(key) for key in LONE_SORTS},
    }

    def from_rows(rows: Rows) -> dict[str, tuple[int, int]]:
        table = {}
        for key, won, lost in rows:
            if key in table:
                raise Refused(_("“{solo}” has two lines. Keep one of them.").format(solo=which.get(key, key)))
            table[key] = (won, lost)
        return table

    return Setting(
        "solo_points",
        group,
        _("Extra points for a solo"),
        _("The winning side gets them on top. A solo's own line goes before Pflichtsolo or Lustsolo."),
        "table",
        high=len(which) + MOST_OWN_WORDS,
        parts=(
            Setting("solo", group, _("Solo"), "", "choice", tuple(which.items()), options_from="own_solos"),
            Setting("won", group, _("Soloist wins"), "", "number", high=MOST_PRICE),
            Setting("lost", group, _("Soloist loses"), "", "number", high=MOST_PRICE),
        ),
        add=_("Add points for a solo"),
        to_rows=lambda table: [(key, *points) for key, points in table.items()],
        from_rows=from_rows,
    )


def sit_out(group: str) -> Setting:
    def seats(title: str, present: int) -> Setting:
        choices = combinations(range(1, present), present - 5)
        options = tuple(
            (_digits(places), _("No. {places}").format(places=listed(map(str, places)))) for places in choices
        )
        return Setting(str(present), group, title, "", "choice", options)

    return Setting(
        "sit_out",
        group,
        _("Who sits out besides the dealer"),
        _("Counted clockwise: no. 1 sits to the dealer's left."),
        "table",
        low=1,
        high=1,
        parts=(seats(_("With six at the table"), 6), seats(_("With seven at the table"), 7)),
        to_rows=lambda table: [(_digits(table["6"]), _digits(table["7"]))],
        from_rows=lambda rows: {key: tuple(map(int, digits)) for key, digits in zip("67", rows[0], strict=True)},
    )


def _digits(places: Sequence[int]) -> str:
    return "".join(map(str, sorted(places)))
