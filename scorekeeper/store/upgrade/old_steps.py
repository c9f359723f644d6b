"""Undo steps of format 6, which edited rows, as steps that put fields back."""

from msgspec import Struct

from scorekeeper.history.changes import GONE, Fields, kind_of
from scorekeeper.history.night_fields import sheet_prefix, table_prefix
from scorekeeper.store.steps import Reversal, Step, expectation
from scorekeeper.store.upgrade.old_fields import OldFields, Records
from scorekeeper.store.upgrade.old_rows import OldStep, RowEdit, Unit

_ABSENT: dict[str, Fields] = {"night": {"deleted": GONE}, "booking": {"cancelled": True}, "points": {"cancelled": True}}


class Converted(Struct):
    id: int
    scope: int
    label: dict[str, str]
    undone: int
    step: Step
    part_of: int = 0


def convert_steps(old: OldFields, records: Records) -> list[Converted]:
    """Adds to `records`, as taken away, those that only a step would bring back."""
    player, converted = _Player(old, records), []
    for scope in {step.scope for step in old.rows.steps if step.undone}:
        played = []
        for step in (step for step in old.rows.steps if step.undone and step.scope == scope):
            if not (found := player.play(step, step.edits)):
                break
            converted += found[:1]
            played += step.edits
        player.apply([edit.reversed() for edit in reversed(played)])
    parts = {edit.key["id"] for step in old.rows.steps for edit in step.edits if edit.table == "changes"}
    for step in reversed(old.rows.steps):
        if not step.undone and step.id not in parts:
            converted += player.play(step, [edit.reversed() for edit in reversed(step.edits)])
    for name in old.withdrawn_points():
        records.setdefault(name, _ABSENT["points"])
    return sorted(converted, key=lambda one: one.id)


class _Player:
    """Plays steps on the old rows, and sees what that does to the fields."""

    def __init__(self, old: OldFields, records: Records) -> None:
        self._old, self._rows, self._records = old, old.rows, records
        self._steps = {step.id: step for step in old.rows.steps}
        self._known: dict[Unit, Records] = {}

    def _fields(self, units: set[Unit]) -> Records:
        for unit in units - self._known.keys():
            self._known[unit] = self._old.of(unit)
        return {name: fields for unit in sorted(units) for name, fields in self._known[unit].items()}

    def apply(self, edits: list[RowEdit]) -> None:
        for edit in edits:
            self._rows.apply(edit)
            self._known.pop(self._rows.unit(edit) or ("", 0), None)

    def play(self, step: OldStep, edits: list[RowEdit]) -> list[Converted]:
        """The step and its parts. Nothing, for one that could no longer have been undone."""
        units = {unit for edit in edits if (unit := self._rows.unit(edit))}
        now = self._fields(units)
        for done, edit in enumerate(edits):
            if not self._rows.fits(edit):
                self.apply([one.reversed() for one in reversed(edits[:done])])
                return []
            self.apply([edit])
        then = self._fields(units)
        found = [self._reversal(name, now.get(name), then.get(name)) for name in now | then]
        reversals = [one for one in found if one.fields]
        converted = [Converted(step.id, step.scope, step.label, step.undone, Step(reversals))]
        for part in (self._steps.get(edit.key["id"]) for edit in edits if edit.table == "changes"):
            if part and not part.undone:
                own = self._part(part.scope, reversals, now)
                converted += [Converted(part.id, part.scope, part.label, 0, Step(own), step.id)] if own else []
        return converted if reversals else []

    def _reversal(self, name: str, now: Fields | None, then: Fields | None) -> Reversal:
        if now is not None and then is not None:
            fields = {key: then.get(key) for key in now | then if now.get(key) != then.get(key)}
            return Reversal(name, fields, expectation(now, fields, made=False))
        absent = _ABSENT[kind_of(name)]
        if now is not None:
            return Reversal(name, absent, expectation(now, absent, made=True), made=True)
        now = self._records.setdefault(name, (then or {}) | absent)
        return Reversal(name, dict.fromkeys(absent), expectation(now, absent, made=True), made=True)

    def _part(self, night_id: int, reversals: list[Reversal], now: Records) -> list[Reversal]:
        row = self._rows.row("nights", night_id) or {}
        whole = self._rows.row("nights", row.get("part_of") or night_id) or {}
        prefix = table_prefix(row["round"], row["number"]) if row.get("part_of") else ""
        for one in reversals:
            fields = {
                name: value
                for name, value in one.fields.items()
                if sheet_prefix(name) == prefix or (not prefix and name != "deleted")
            }
            if one.record == f"night:{whole.get('uid')}" and fields and not one.made:
                return [Reversal(one.record, fields, expectation(now[one.record], fields, made=False))]
        return []
