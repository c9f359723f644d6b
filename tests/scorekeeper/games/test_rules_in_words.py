"""What every game tells the rules editor and the rules page."""

from typing import get_args, get_type_hints

import pytest
from msgspec import structs, to_builtins

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.decoding import decode_rules
from scorekeeper.games.wording import Setting

KINDS = get_args(get_type_hints(Setting)["kind"])
pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def values(setting):
    options = [option for option, _label in setting.options]
    numbers = [setting.low, setting.high, *([None] if setting.none else [])]
    kinds = {"switch": [False, True], "choice": options, "several": [(), tuple(options)], "number": numbers}
    return kinds.get(setting.kind, [])


def changed(game, rules, key, value):
    """None where the value contradicts another setting."""
    try:
        return decode_rules(game, to_builtins(structs.replace(rules, **{key: value})))
    except Refused:
        return None


def test_every_setting_can_be_drawn(game):
    for setting in game.words.settings():
        assert setting.help
        for one in (setting, *setting.parts):
            assert one.group == setting.group
            assert all([one.group, one.label, *(label for _value, label in one.options)]), one.key
            assert one.kind in KINDS
            assert bool(one.options) == (one.kind in ("choice", "several"))
            assert (one.low < one.high) or one.kind != "number"


def test_every_value_on_offer_is_taken(game):
    for setting in game.words.settings():
        for value in values(setting):
            assert any(changed(game, rules, setting.key, value) for rules in game.presets.values()), setting.key


def test_the_page_is_whole_and_leads_to_the_setting_that_changes_it(game):
    keys = {setting.key for setting in game.words.settings()}
    variants = list(game.presets.values())
    for setting in game.words.settings():
        own = [changed(game, rules, setting.key, value) for rules in game.presets.values() for value in values(setting)]
        variants += filter(None, own)
    for rules in variants:
        chapters = game.words.rules_page(rules)
        sentences = [rule for chapter in chapters for rule in chapter.rules]
        assert {rule.setting for rule in sentences} <= keys | {""}
        for text in [
            game.words.rules_summary(rules),
            *(one.title for one in chapters),
            *(one.text for one in sentences),
        ]:
            assert text
            assert "None" not in text
            assert "{" not in text
