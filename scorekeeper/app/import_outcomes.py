"""What an import makes of each night, and the words for it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.app.hands import Hand, differences
from scorekeeper.app.questions import Question, Side
from scorekeeper.app.sameness import AnyTarget
from scorekeeper.errors import Refused
from scorekeeper.files.report import night_heading
from scorekeeper.games.night import Night, Result
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, listed, long_date, short_date, signed

Fate = Literal[
    "new",
    "similar",
    "known",
    "outdated",
    "corrected",
    "deleted",
    "moved",
    "restored",
    "changed",
    "continued",
    "replaced",
    "kept",
    "differs",
]
# "both" says that a spreadsheet's night is another than the stored one that it was taken for.
Choice = Side | Literal["both"]
_MOST_ROWS, _MOST_NIGHTS = 5, 8


class Conflict(Struct, frozen=True):
    """Two versions of one night. `index` is the first entry that differs; None if it is the rules or the players.

    The choice between them goes by `key`.
    """

    key: str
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

    def summary(self, side: Side) -> str:
        one = self.file if side == "file" else self.stored
        return plural("{count} entry in all", "{count} entries in all", len(one.lines)) + "\n" + _totals(one)


class SheetConflict(Conflict, frozen=True):
    """A night has changed in its spreadsheet. `file` is what the stored night would become."""

    deleted: bool = False

    def question(self) -> str:
        if self.deleted:
            text = _("{night} was deleted here, and has changed in the sheet since.")
        elif self.stored.head.entries == self.file.head.entries and self.stored.head.date != self.file.head.date:
            text = _("{night} has another date in the sheet.")
        elif self.stored.made.keys() != self.file.made.keys():
            text = _("{night} has other players in the sheet.")
        else:
            text = _("{night} has other points in the sheet.")
        return text.format(night=night_heading(self.stored.head))

    def version(self, side: Side) -> str:
        """A line for the date, the players and each hand, as far as they differ."""
        if self.deleted and side == "stored":
            return _("Deleted")
        one, other = (self.file, self.stored) if side == "file" else (self.stored, self.file)
        lines = [long_date(one.head.date)] if one.head.date != other.head.date else []
        ours, theirs = ([line.points for line in each.lines if line.points] for each in (one, other))
        if len(ours) == len(theirs) == 1:
            lines += [_points({name: own for name, own in ours[0].items() if theirs[0].get(name) != own})]
            return "\n".join(filter(None, lines)) or _points(ours[0])
        if one.made.keys() != other.made.keys():
            lines.append(listed(one.made))
        same = self.renamed()
        apart = differences(_under(same, ours), _under(same, theirs))
        places = [at for own, _other in apart for at in own]
        hands = [_("Hand {number}").format(number=at + 1) + f": {_points(ours[at])}" for at in places]
        lines += hands[:_MOST_ROWS]
        if hands[_MOST_ROWS:]:
            lines.append(_("… and {count} more.").format(count=len(hands) - _MOST_ROWS))
        if len(ours) != len(theirs) or not lines:
            lines.append(plural("{count} hand", "{count} hands", len(ours)))
        return "\n".join(lines)

    def summary(self, side: Side) -> str:
        return _("Total") + "\n" + _totals(self.file if side == "file" else self.stored)

    def renamed(self) -> dict[str, str]:
        """Each name that only the sheet has, with the one that has the same points here."""
        ours, theirs = self.stored.made, self.file.made
        left = {points: name for name, points in ours.items() if name not in theirs}
        return {name: left[points] for name, points in theirs.items() if name not in ours and points in left}


class SeveralNightsConflict(SheetConflict, frozen=True, kw_only=True):
    """The same points are in these nights here, and in those of the sheet."""

    text: str
    nights: dict[Side, list[Result]]

    def question(self) -> str:
        return self.text

    def version(self, side: Side) -> str:
        nights = self.nights[side]
        lines = [f"{night_heading(one.head)}: {_totals(one)}" for one in nights[:_MOST_ROWS]]
        more = len(nights) - _MOST_ROWS
        return "\n".join(lines + [_("… and {count} more.").format(count=more)] * (more > 0))

    def summary(self, side: Side) -> str:
        return plural("{count} night", "{count} nights", len(self.nights[side]))

    def renamed(self) -> dict[str, str]:
        return {}


def _under(names: dict[str, str], hands: Sequence[dict[str, int]]) -> list[Hand]:
    return [frozenset((names.get(name, name), points) for name, points in hand.items()) for hand in hands]


def _totals(night: Result) -> str:
    return DOT.join(f"{name}\u00a0{signed(points)}" for name, points in night.made.items())


def some_nights(nights: Sequence[Night]) -> str:
    """The first few, by date or title."""
    names = [*dict.fromkeys(one.title if one.title and not one.date else short_date(one.date) for one in nights)]
    return listed(names) if len(names) <= _MOST_NIGHTS else ", ".join([*names[:_MOST_NIGHTS], "…"])


def _points(points: dict[str, int]) -> str:
    return ", ".join(f"{name} {signed(own)}" for name, own in points.items())


class Arrival(Struct, frozen=True):
    """What becomes of one night. "similar" is new, but its date and players are a stored night's."""

    fate: Fate
    score: Result
    target: AnyTarget
    conflict: Conflict | None = None

    @property
    def skipped(self) -> bool:
        return self.fate in ("known", "outdated", "corrected", "deleted", "moved", "kept")

    @property
    def remark(self) -> str:
        return {
            "known": _("already stored"),
            "outdated": _("an earlier version of the stored night, which stays"),
            "corrected": _("already stored, and corrected here"),
            "deleted": _("stays deleted"),
            "moved": _("was moved to another group"),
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
