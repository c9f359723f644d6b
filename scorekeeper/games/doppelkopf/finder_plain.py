"""The rule finder's plain questions: what no single hand shows."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.settings import settings
from scorekeeper.games.finding import PlainQuestion
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import N_, _

# The key of the ticks that are no setting, but decide what is asked.
ALSO = "also"

# Each page's title, its settings, and those behind "More".
_PAGES: dict[str, tuple[str, tuple[str, ...], tuple[str, ...]]] = {
    "points": (N_("What earns points at your table?"), ("extras",), ()),
    "own": (N_("What are your own Sonderpunkte and solos called?"), ("own_extras", "own_solos"), ()),
    "solo_points": (N_("What does each solo bring?"), ("solo_points",), ()),
    "bock": (N_("Do you play Bock rounds?"), ("bock_triggers",), ()),
    "bock_round": (
        N_("And when Bock comes on top of Bock?"),
        ("max_bock", "bock_per_trigger", "bock_in_bock"),
        ("bock_hands", "bock_points", "bock_skips", "bock_waits"),
    ),
    "solos": (
        N_("Does everyone have to play a solo?"),
        ("pflichtsoli", "distinct_pflichtsoli", "solo_leads"),
        ("solos", "forced_solos", "redeal_after", "max_redeals", "replays", "replay_calls", "replay_any_suit"),
    ),
    "night": (
        N_("When is your night over?"),
        ("hands_per_player", "pot", "pot_takes"),
        ("closing_rounds", "kadamu_must_seat", "nines", "sit_out"),
    ),
}


def _ticks(page: str) -> Setting | None:
    if page == "points":
        options = (
            ("gegen_die_alten", _("Gegen die Alten")),
            ("solo_extras", _("Sonderpunkte in a solo too")),
            ("hochzeit", _("Premium for a Hochzeit")),
            ("feigheit", _("Feigheit is punished")),
            ("solo_points", _("Some solos count more than others")),
            ("own", _("Own Sonderpunkte or solos")),
        )
        hint = _("Tick what you have. What you have never heard of, you do not play.")
        return Setting(ALSO, "", _("And what else?"), hint, "several", options, common=True)
    if page == "bock":
        hint = _("At the table, a click on the Bock tile then starts a round.")
        return Setting(
            ALSO,
            "",
            _("And what else?"),
            hint,
            "several",
            (("bock_round", _("Whenever the table says so")),),
            common=True,
        )
    return None


def question(page: str, rules: DokoRules) -> PlainQuestion:
    title, first, more = _PAGES[page]
    known = {setting.key: setting for setting in settings()}
    asked = [structs.replace(known[key], common=key in first) for key in first + more]
    values: dict[str, Any] = {setting.key: getattr(rules, setting.key) for setting in asked}
    if page == "solo_points":
        # Its choices include the group's own solos.
        values |= {"own_solos": rules.own_solos, "solo_points": rules.solo_points or {"any": (0, 0)}}
    if ticks := _ticks(page):
        asked.append(ticks)
        values[ALSO] = ("gegen_die_alten",) if page == "points" else ()
    return PlainQuestion(_(title), tuple(asked), values)


def about_pflichtsoli() -> set[str]:
    """The options of other settings that a table without Pflichtsoli is not asked about."""
    return {f"{setting.key}/pflichtsolo" for setting in settings() if "pflichtsolo" in dict(setting.options)}


def following(page: str, rules: DokoRules, ticked: Collection[str]) -> tuple[str, ...]:
    """The pages that this one's answer calls for."""
    if page == "bock" and rules.bock_triggers:
        return ("bock_round",)
    return tuple(other for other in _PAGES if other in ticked)
