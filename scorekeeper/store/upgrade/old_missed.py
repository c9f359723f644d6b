"""Up to format 6, a missed night that did not count was stored as "nothing", whether someone chose that or not."""

from typing import Any

from scorekeeper.season.nights import LOWEST


def open_settings(data: Any, fair: object) -> Any:
    """It was a choice only where the lowest total wins, and only once the season was `fair`."""
    if not isinstance(data, dict):
        return data
    tables = {
        key: _read_as(rule, "never" if fair and key.endswith(LOWEST) else "usual")
        for key, rule in data.get("tables", {}).items()
    }
    return _read_as(data, "usual") | {"tables": tables}


def closed_table(data: dict[str, Any]) -> dict[str, Any]:
    """A closed table never changes."""
    return data | {"rules": {key: _read_as(rule, "never") for key, rule in data["rules"].items()}}


def _read_as(rule: dict[str, Any], missed: str) -> dict[str, Any]:
    return rule | {"missed": missed} if rule.get("missed", "nothing") == "nothing" else rule
