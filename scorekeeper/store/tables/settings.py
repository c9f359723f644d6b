"""The group's saved rules, and how all time is ranked."""

from scorekeeper.games.decoding import convert
from scorekeeper.games.entries import check_name
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.history.fields import nested, under
from scorekeeper.store.database import as_json
from scorekeeper.store.reading import stored_rules
from scorekeeper.store.tables.update import Update


def write_rule_set(update: Update, record: str, fields: Fields) -> None:
    update.execute("DELETE FROM rule_sets WHERE uid = ?", [uid_of(record)])
    if fields.get("rules"):
        check_name(convert(fields["name"], str))
        stored_rules(fields["game"], rules := as_json(fields["rules"]))
        update.put("rule_sets", uid_of(record), {"game": fields["game"], "name": fields["name"], "rules": rules})


def write_all_time_settings(update: Update, _record: str, fields: Fields) -> None:
    settings = as_json(nested(under(fields, "settings/")))
    update.execute("REPLACE INTO preferences VALUES (?, ?)", ["all_time_settings", settings])
