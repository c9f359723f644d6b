"""What the program remembers besides nights: small choices, and a group's own rules. None of it is undone."""

from typing import Any

import msgspec

from scorekeeper.games.base import Rules
from scorekeeper.games.entries import check_name
from scorekeeper.games.game import AnyGame
from scorekeeper.store.database import Database
from scorekeeper.store.history import as_json
from scorekeeper.store.reading import stored_rules


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        with self._database.writing():
            row = {"game": game.key, "name": name, "rules": as_json(rules)}
            self._database.utils.table("rule_sets").insert(row, replace=True)
            self.set(f"rule_set.{game.key}", name)

    def delete_rule_set(self, game: AnyGame, name: str) -> None:
        with self._database.writing():
            self._database.utils.table("rule_sets").delete_where("game = ? AND name = ?", [game.key, name])

    def default_rules(self, game: AnyGame) -> Rules | None:
        return self.rule_sets(game).get(self.get(f"rule_set.{game.key}"))
