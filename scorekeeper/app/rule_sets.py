"""The sets of rules on offer: a group's own, and the presets."""

from itertools import count

from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _


class RuleSet(Struct, frozen=True):
    name: str
    rules: Rules
    saved: bool = False


def on_offer(archive: Archive, game: AnyGame) -> list[RuleSet]:
    """The group's own, with its default first, and then the presets."""
    default = archive.default_rules(game)
    saved = [RuleSet(name, rules, saved=True) for name, rules in archive.rule_sets(game).items()]
    saved.sort(key=lambda one: one.rules != default)
    return saved + [RuleSet(game.words.preset_name(key), rules) for key, rules in game.presets.items()]


def free_name(archive: Archive, game: AnyGame) -> str:
    taken, usual = archive.rule_sets(game), _("Our rules")
    names = (f"{usual} {number}" if number > 1 else usual for number in count(1))
    return next(name for name in names if name not in taken)


def save_set(archive: Archive, game: AnyGame, name: str, rules: Rules, replace: bool = False) -> None:
    if not replace and archive.rule_sets(game).get(name) not in (None, rules):
        raise Refused(_("Other rules are already saved as “{name}”. Choose another name.").format(name=name))
    archive.save_rule_set(game, name, rules)
