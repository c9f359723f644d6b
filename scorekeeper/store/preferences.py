"""This laptop's small choices, and the group's saved rules. None of it is undone."""

from typing import Any

import msgspec

from scorekeeper.games.base import Rules
from scorekeeper.games.entries import check_name
from scorekeeper.games.game import AnyGame
from scorekeeper.history.changes import digest
from scorekeeper.history.fields import plain
from scorekeeper.i18n import _
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.history import History
from scorekeeper.store.reading import stored_rules

# The path of the shared folder, and whether it is in use: False where forgetting has switched it off.
SHARED_FOLDER, SHARING = "shared_folder", "sharing"
# See `store.moving`.
UNFINISHED_MOVE = "unfinished_move"


def rule_set_record(game: str, name: str) -> str:
    return f"rules:{digest(game, name)}"


class Preferences:
    def __init__(self, database: Database, history: History) -> None:
        self._database = database
        self._history = history

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._database.rows("SELECT value FROM preferences WHERE key = ?", [key])
        return msgspec.json.decode(rows[0][0]) if rows else default

    def set(self, key: str, value: object) -> None:
        if self.get(key) != value:
            with self._database.writing():
                self._database.utils.table("preferences").insert({"key": key, "value": as_json(value)}, replace=True)

    def rule_sets(self, game: AnyGame) -> dict[str, Rules]:
        rows = self._database.rows("SELECT name, rules FROM rule_sets WHERE game = ? ORDER BY name", [game.key])
        return {name: stored_rules(game.key, rules) for name, rules in rows}

    def rules_name(self, game: AnyGame, rules: Rules) -> str:
        """What the group calls these rules."""
        return next(
            (name for name, saved in self.rule_sets(game).items() if saved == rules), game.words.rules_name(rules)
        )

    def save_rule_set(self, game: AnyGame, name: str, rules: Rules) -> None:
        """The set saved last is the one that new nights get."""
        check_name(name)
        with self._history.change(None, lambda: _("Save the rules “{name}”").format(name=name)) as change:
            change.set(rule_set_record(game.key, name), {"game": game.key, "name": name, "rules": plain(rules)})
            self.set(f"rule_set.{game.key}", name)

    def delete_rule_set(self, game: AnyGame, name: str) -> None:
        with self._history.change(None, lambda: _("Delete the rules “{name}”").format(name=name)) as change:
            change.set(rule_set_record(game.key, name), {"rules": None})

    def default_rules(self, game: AnyGame) -> Rules | None:
        return self.rule_sets(game).get(self.get(f"rule_set.{game.key}"))
