"""Undo and redo. Each is a new change that puts values back; only undoing an import makes the database forget."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.history.changes import Change, decode_change, in_language, uid_of
from scorekeeper.i18n import _, in_every_language
from scorekeeper.records import ARCHIVE, Label
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.history import History
from scorekeeper.store.new_change import REMOVAL, NewChange
from scorekeeper.store.questions import Questions

if TYPE_CHECKING:
    from scorekeeper.store.steps import Reversal, Step

T = TypeVar("T")

# A step's part at a table is out of sight while the step itself is undone.
_HIDDEN = 2


class _Top(NamedTuple):
    id: int
    label: dict[str, str]

    @property
    def name(self) -> str:
        return in_language(self.label)


class _Outdated(Exception):
    pass


class Undo:
    """`set_aside` is given what is about to be forgotten."""

    def __init__(
        self, database: Database, history: History, questions: Questions, set_aside: Callable[[Sequence[Change]], None]
    ) -> None:
        self._database, self._history, self._log = database, history, history.log
        self._questions, self._set_aside = questions, set_aside

    def names(self, scope: int) -> tuple[str | None, str | None]:
        """Of what undo and redo would do."""
        undo, redo = self._top(scope, undone=False), self._top(scope, undone=True)
        return undo.name if undo else None, redo.name if redo else None

    def undo(self, scope: int) -> None:
        self._move(scope, undone=False)

    def redo(self, scope: int) -> None:
        self._move(scope, undone=True)

    def next_move(self, scope: int, undone: bool) -> "tuple[int, Step, str] | None":
        """The next step's id, body and name, if it is a move to another database."""
        from scorekeeper.store.steps import Step

        top = self._top(scope, undone)
        sql = "SELECT body FROM steps WHERE id = ? AND json_extract(body, '$.moved_to') NOT NULL"
        found = self._database.rows(sql, [top.id]) if top and scope == ARCHIVE else []
        return (top.id, self._decoded(found[0][0], Step), top.name) if top and found else None

    def add_import(self, before: int, label: Label) -> None:
        """The changes after that number were an import of another database."""
        from scorekeeper.store.steps import Step, push

        if ids := self._database.rows("SELECT id FROM changes WHERE number > ? ORDER BY number", [before]):
            push(self._database, ARCHIVE, in_every_language(label), Step(first=ids[0][0], last=ids[-1][0]))

    def _top(self, scope: int, undone: bool) -> _Top | None:
        sql = (
            f"SELECT id, label FROM steps WHERE scope = ? AND undone = ? ORDER BY id {'' if undone else 'DESC'} LIMIT 1"
        )
        for step, label in self._database.rows(sql, [scope, undone]):
            return _Top(step, self._decoded(label, dict[str, str]))
        return None

    def _decoded(self, text: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except (msgspec.DecodeError, TypeError) as error:
            raise self._database.damaged() from error

    def _move(self, scope: int, undone: bool) -> None:
        from scorekeeper.store.steps import Step

        database, top = self._database, None
        try:
            with database.writing():
                if top := self._top(scope, undone):
                    step = self._decoded(database.rows("SELECT body FROM steps WHERE id = ?", [top.id])[0][0], Step)
                    move = self._reverse if not step.first else self._import_again if undone else self._forget
                    body = as_json(move(top, step, undone))
                    database.conn.execute(
                        "UPDATE steps SET undone = ?, body = ? WHERE id = ?", [not undone, body, top.id]
                    )
                    sql = "UPDATE steps SET undone = ? WHERE part_of = ?"
                    database.conn.execute(sql, [0 if undone else _HIDDEN, top.id])
        except _Outdated as outdated:
            assert top
            # Left on its stack, the step would bar every step behind it for good.
            with database.writing():
                database.conn.execute("UPDATE changes SET step = 0 WHERE step = ? AND NOT ?", [top.id, undone])
                sql = "DELETE FROM steps WHERE id = ? OR (? AND scope = ? AND undone = 1)"
                database.conn.execute(sql, [top.id, undone, scope])
            text = _("“{change}” cannot be taken back or repeated: what it concerns has been changed since.")
            raise Refused(" ".join([text.format(change=top.name), *outdated.args])) from None

    def _reverse(self, top: _Top, step: "Step", undone: bool) -> "Step":
        from scorekeeper.history.night_fields import REMEMBERED
        from scorekeeper.store.steps import Step, note_change, reversal

        log, change, asked = self._log, NewChange(self._log), self._questions.asked()
        for one in step.reversals:
            shown = log.shown(one.record)
            disputed = {name for dispute in shown.disputes for side in dispute for name in side.fields}
            removed = any(shown.fields.get(name) and name not in one.fields for name in REMOVAL.values())
            removed = removed and not one.fields.keys() <= REMEMBERED
            if removed or self._is_built_on(top.id, one) or reversal(log, one.record, one.fields, one.made) != one:
                raise _Outdated
            if disputed & one.fields.keys() and not step.answers:
                raise _Outdated
            if shown.fields.get("deleted"):
                # A night that comes back brings its open question along.
                asked.add((one.record, "versions"))
            change.set(one.record, one.fields)

        def label() -> str:
            return (_("Redone: {change}") if undone else _("Undone: {change}")).format(change=top.name)

        try:
            self._history.commit(change, in_every_language(label), check=True)
        except Refused as refusal:
            if refusal.file:
                raise
            raise _Outdated(refusal.cause) from None
        except LookupError:
            raise _Outdated from None
        if self._questions.asked() - asked and not step.answers:
            raise _Outdated
        note_change(self._database, top.id)
        undo = change.undo
        return Step(
            [reversal(log, one.record, undo[one.record], one.made) for one in step.reversals if one.record in undo],
            step.answers,
        )

    def _is_built_on(self, step: int, one: "Reversal") -> bool:
        """By a change that is no step of this laptop's, even if it left the values as they were."""
        sql = """SELECT changes.id, step, step IN (?1, (SELECT part_of FROM steps WHERE id = ?1))
            FROM edits JOIN changes ON number = change WHERE record = ?2 ORDER BY number DESC"""
        edits = reversed(self._log.record(one.record).edits)
        for (_change, own_step, is_this), edit in zip(self._database.rows(sql, [step, one.record]), edits, strict=True):
            if is_this:
                break
            if not own_step and edit.parents and (one.made or not one.fields.keys().isdisjoint(edit.fields)):
                return True
        return one.made and self._questions.counts_with_another(uid_of(one.record))

    def _forget(self, top: _Top, step: "Step", _undone: bool) -> "Step":
        """Later changes go with it if they have all been undone."""
        log, rows = self._log, self._database.rows
        first, last = log.number(step.first), log.number(step.last)
        later = {one for (one,) in rows("SELECT DISTINCT step FROM changes WHERE number > ?", [last])}
        if not (first and last) or not all(later):
            raise _Outdated
        for step_id, label in rows("SELECT id, label FROM steps WHERE NOT undone ORDER BY id DESC"):
            if step_id in later:
                text = _("“{change}” cannot be taken back, because “{later}” builds on it.")
                raise Refused(text.format(change=top.name, later=_Top(0, self._decoded(label, dict[str, str])).name))
        changes = list(log.between(first - 1, log.count()))
        self._set_aside(changes)
        self._history.forget(first - 1)
        self._database.conn.executemany("DELETE FROM steps WHERE id = ?", [(one,) for one in later])
        forgotten = [(change.id, change.encoded().decode()) for change in changes[: last - first + 1]]
        return msgspec.structs.replace(step, forgotten=forgotten)

    def _import_again(self, _top: _Top, step: "Step", _undone: bool) -> "Step":
        taken = self._history.receive([decode_change(name, text.encode()) for name, text in step.forgotten]).taken
        if not taken:
            raise _Outdated
        return msgspec.structs.replace(step, first=taken[0].id, last=taken[-1].id, forgotten=[])
