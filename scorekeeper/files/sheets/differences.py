"""How two layouts differ, so that an answer can be applied to a layout that was changed since the question."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import structs

from scorekeeper.files.sheets.layout import SheetLayout, TableLayout

_UNSAID = {"columns": "ignore", "rows": "points"}


class LayoutChange(NamedTuple):
    """In a field of `table`, or else of the layout; with `key`, in that entry of it. `value` is the new one."""

    table: TableLayout | None
    field: str
    key: Any
    value: Any

    def concerns(self, table: TableLayout) -> bool:
        own = self.table
        if not own or (own.tab, own.turned) != (table.tab, table.turned):
            return False
        return own.covers(table.first, table.left) or table.covers(own.first, own.left)

    def meets(self, other: "LayoutChange") -> bool:
        same_place = self.concerns(other.table) if other.table else not self.table
        return same_place and (self.field, self.key) == (other.field, other.key)


def differences(old: SheetLayout, new: SheetLayout) -> list[LayoutChange]:
    """A tab whose tables were cut otherwise differs as a whole: in the field `tables`, under the tab's name."""
    found = list(_between(None, old, new))
    before, after = _by_tab(old), _by_tab(new)
    for tab in before | after:
        ours, theirs = before.get(tab, []), after.get(tab, [])
        if [_outline(one) for one in ours] != [_outline(one) for one in theirs]:
            found.append(LayoutChange(None, "tables", tab, theirs))
        else:
            found += [each for pair in zip(ours, theirs, strict=True) for each in _between(pair[0], *pair)]
    return found


def applied(layout: SheetLayout, changes: list[LayoutChange]) -> SheetLayout:
    tables = _by_tab(layout) | {one.key: one.value for one in changes if one.field == "tables"}
    changed = (
        _changed(table, [one for one in changes if one.concerns(table)]) for own in tables.values() for table in own
    )
    whole = [one for one in changes if not one.table and one.field != "tables"]
    result: SheetLayout = _changed(structs.replace(layout, tables=tuple(changed)), whole)
    return result


def _changed(target: Any, changes: list[LayoutChange]) -> Any:
    fields: dict[str, Any] = {}
    for _table, field, key, value in changes:
        if key is None:
            fields[field] = value
            continue
        if field not in fields:
            fields[field] = dict(getattr(target, field))
        fields[field][key] = value
        if value is None:
            del fields[field][key]
    return structs.replace(target, **fields)


def _between(
    table: TableLayout | None, old: SheetLayout | TableLayout, new: SheetLayout | TableLayout
) -> Iterator[LayoutChange]:
    for field in old.__struct_fields__ if old != new else ():
        ours, theirs, unsaid = getattr(old, field), getattr(new, field), _UNSAID.get(field)
        if isinstance(ours, dict):
            keys = (key for key in ours | theirs if ours.get(key, unsaid) != theirs.get(key, unsaid))
            yield from (LayoutChange(table, field, key, theirs.get(key)) for key in keys)
        elif field != "tables" and ours != theirs:
            yield LayoutChange(table, field, None, theirs)


def _by_tab(layout: SheetLayout) -> dict[str, list[TableLayout]]:
    tables: dict[str, list[TableLayout]] = {}
    for table in layout.tables:
        tables.setdefault(table.tab, []).append(table)
    return tables


def _outline(table: TableLayout) -> tuple[bool, int, int]:
    return table.turned, table.first, table.left
