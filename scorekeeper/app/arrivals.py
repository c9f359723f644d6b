"""What an import makes of each night, and the words for it."""

from typing import Literal

from msgspec import Struct

from scorekeeper.app.questions import Question, Side
from scorekeeper.app.sameness import AnyHeld
from scorekeeper.errors import Refused
from scorekeeper.files.report import night_heading
from scorekeeper.games.night import Result
from scorekeeper.i18n import _
from scorekeeper.text import DOT, listed, signed

Fate = Literal["new", "similar", "known", "outdated", "restored", "changed", "continued", "replaced", "kept", "differs"]


class Conflict(Struct, frozen=True):
    """Two versions of one night. `index` is the first entry that differs; None if it is the rules or the players."""

    uid: str
    stored: Result
    file: Result
    index: int | None

    def question(self) -> str:
        heading = night_heading(self.stored.head)
        if self.index is None:
            return _("{night} is stored with other rules or players.").format(night=heading)
        row = self.stored.game.words.row_name(self.stored.sittings[0][self.index])
        return _("{night} is stored, but “{row}” is different there.").format(night=heading, row=row)

    def version(self, side: Side) -> str:
        """What one side says where the two part."""
        one = self.file if side == "file" else self.stored
        if self.index is None:
            return DOT.join([listed(one.head.players), *map(signed, one.made.values())])
        row = one.sittings[0][self.index]
        return " ".join(filter(None, [one.game.words.explanation(row), row.entry.note]))


class Arrival(Struct, frozen=True):
    """What becomes of one night. "similar" is new, but its date and players are a stored night's."""

    fate: Fate
    score: Result
    held: AnyHeld
    conflict: Conflict | None = None

    @property
    def skipped(self) -> bool:
        return self.fate in ("known", "outdated", "kept")

    @property
    def remark(self) -> str:
        return {
            "known": _("already stored"),
            "outdated": _("an earlier version of the stored night, which stays"),
            "changed": _("changes the stored night"),
            "restored": _("restored from the deleted nights"),
            "continued": _("continues the stored night"),
            "replaced": _("replaces the stored night"),
            "kept": _("the stored night stays"),
            "differs": _("differs from the stored night"),
        }.get(self.fate, "")


class Unsettled(Refused):
    """Nothing was stored. `conflicts` has each night that differs from its stored self, with its file's index."""

    def __init__(self, conflicts: list[tuple[int, Conflict]], questions: list[Question]) -> None:
        super().__init__(conflicts[0][1].question() if conflicts else f"{questions[0].about}: {questions[0].text}")
        self.conflicts, self.questions = conflicts, questions
