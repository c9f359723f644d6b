"""Domino's settings and presets."""

from typing import Annotated, Literal

from msgspec import Meta, structs

from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.i18n import _

SETS = (6, 9, 12, 15, 18)
FEWEST, MOST = 2, 8
# All of the largest set.
MOST_TILES = 190
MOST_TARGET = 100_000
MOST_DOUBLE_BLANK = 1_000


class DominoRules(Rules, kw_only=True, frozen=True):
    set: Literal[6, 9, 12, 15, 18]
    scoring: Literal["winner", "penalty"]
    target: Annotated[int, Meta(ge=1, le=MOST_TARGET)] | None
    teams: bool
    award: Literal["opponents", "all"]
    blocked: Literal["difference", "sum"]
    fives: bool
    double_blank: Annotated[int, Meta(ge=0, le=MOST_DOUBLE_BLANK)]
    tiles: Annotated[int, Meta(ge=1, le=MOST_TILES)] | None = None
    rounds: Annotated[int, Meta(ge=1)] | None = None

    @property
    def penalty(self) -> bool:
        return self.scoring == "penalty"

    @property
    def goal(self) -> int | None:
        """The target where it counts: a penalty game ends with its last double, whatever the target."""
        return None if self.penalty else self.target

    @property
    def rounds_in_all(self) -> int | None:
        return (self.rounds or self.set + 1) if self.penalty else None


DRAW = DominoRules(
    preset="draw",
    set=6,
    scoring="winner",
    target=100,
    teams=False,
    award="opponents",
    blocked="difference",
    fives=False,
    double_blank=0,
)
BLOCK = structs.replace(DRAW, preset="block")
ALL_FIVES = structs.replace(DRAW, preset="all_fives", target=250, blocked="sum", fives=True)
MEXICAN_TRAIN = structs.replace(DRAW, preset="mexican_train", set=12, scoring="penalty", target=None)
CHICKEN_FOOT = structs.replace(MEXICAN_TRAIN, preset="chicken_foot", set=9, double_blank=50)

PRESETS = {rules.preset: rules for rules in (DRAW, BLOCK, ALL_FIVES, MEXICAN_TRAIN, CHICKEN_FOOT)}


def check_rules(rules: DominoRules) -> None:
    if rules.penalty and rules.teams:
        raise Refused(_("With penalty points everyone plays alone: teams are not possible."))
    if rules.penalty and rules.fives:
        raise Refused(_("With penalty points the open ends do not score: fives are not possible."))
    if rules.penalty and (rules.rounds or 0) > rules.set + 1:
        text = _("A double-{highest} set has doubles for {most} rounds, not for {rounds}.")
        raise Refused(text.format(highest=rules.set, most=rules.set + 1, rounds=rules.rounds))
    if not rules.penalty and rules.target is None:
        raise Refused(_("Where the round's winner scores, the game needs a target."))


def player_range(rules: DominoRules) -> tuple[int, int]:
    return (4, 4) if rules.teams else (FEWEST, MOST)


def preset_name(preset: str) -> str:
    names = {
        "draw": _("Draw Domino"),
        "block": _("Block Domino"),
        "all_fives": "Muggins / All Fives",
        "mexican_train": "Mexican Train",
        "chicken_foot": "Chicken Foot",
    }
    return names[preset]
