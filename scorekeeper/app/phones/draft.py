"""What one phone has half entered.

A request is the page that was on show and every tap made on it. The taps are read against that page, and only then is
the draft brought to the table as it is now. So a tap that comes late or twice means what it meant, and costs no commit.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.app.draft_stack import added_since
from scorekeeper.app.phones.kept import Kept, Word, unsealed
from scorekeeper.app.phones.seen import Seen
from scorekeeper.app.phones.served import Served, Sitting
from scorekeeper.app.phones.table import PhoneTable
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.draft import Incomplete
from scorekeeper.i18n import _
from scorekeeper.records import Label, StoredNight
from scorekeeper.tournament.model import table_name
from scorekeeper.tournament.sheets import sheet_totals


class Tap(Struct, frozen=True):
    """`key` is the phone's own for this tap, in case it books."""

    do: Literal["choose", "open", "note", "cancel", "book", "take_back", "totals", "discard"]
    key: str
    group: str = ""
    value: str = ""


Taps = Annotated[list[Tap], Meta(max_length=300)]


class Brought(Struct, frozen=True):
    """What the phone had under the code that it used before this one."""

    table: int
    sealed: str
    taps: Taps


class PhoneDraft:
    """One table as one phone has it, for the length of a request."""

    def __init__(self, served: Served, number: int, kept: Kept) -> None:
        self._served, self.number = served, number
        self._open(kept)

    @classmethod
    def after(cls, served: Served, number: int, sealed: str, taps: Sequence[Tap]) -> "PhoneDraft | None":
        """None where the phone has no page yet, and nobody plays at its table."""
        answer = next(filter(None, (served.answer(number, f"tap {tap.key}") for tap in taps)), None)
        kept = unsealed(sealed if answer is None else answer.decode(), _secret(served, number))
        if kept is None:
            sitting = served.playing(number)
            return cls(served, number, _blank(served, sitting)) if sitting else None
        draft = cls(served, number, kept)
        if answer is None:
            draft._take(taps)
        draft._catch_up(answering=bool(taps))
        return draft

    @classmethod
    def renumbered(cls, served: Served, number: int, brought: Brought) -> "PhoneDraft | None":
        """What was half entered for this table while it had another number. Nothing is booked on the way."""
        kept = unsealed(brought.sealed, _secret(served, brought.table))
        if kept is None or brought.table == number or kept.seen.parted(served, number):
            return None
        draft = cls.after(served, brought.table, brought.sealed, brought.taps)
        if not (draft and draft.entered):
            return None
        draft.number = number
        draft._catch_up(answering=False)
        if draft.entered and not draft.stranded:
            moved = _("Table {old} is now table {new}.").format(old=brought.table, new=number)
            draft.word = Word("news", moved, _("What you entered is still here."))
        return draft

    def _open(self, kept: Kept, stored: StoredNight | None = None) -> None:
        served, sitting = self._served, self._served.playing(self.number)
        if stored is None:
            current = sitting and kept.seen.is_still(sitting.stored)
            stored = sitting.stored if sitting and current else kept.seen.night(served, self.number)
        self.table = PhoneTable(served, stored, kept.drafts, kept.habits)
        self.totals, self.word, self.stranded = kept.totals, kept.word, kept.stranded
        self._rows_seen = kept.seen.rows
        self._shelved, self._cautions_shown, self._outrun = kept.shelved, kept.cautions, False

    def _kept(self) -> Kept:
        table = self.table
        return Kept(
            Seen.of(self._served, table.stored),
            table.encoded_drafts(),
            table.own_habits,
            self.totals,
            self._shelved,
            self.word,
            self.cautions(),
            self.stranded,
        )

    def sealed(self) -> str:
        return self._kept().sealed(_secret(self._served, self.number))

    # What is shown

    @property
    def entered(self) -> bool:
        table = self.table
        return not table.score.finished and (table.entered or any((self.totals or {}).values()))

    @property
    def over(self) -> bool:
        return self._served.over

    @property
    def takes_totals(self) -> bool:
        return self._served.desk is not None and not self.table.score.finished

    @property
    def last_round(self) -> bool:
        """A single night is its own last round."""
        desk = self._served.desk
        return desk is None or (desk.round == desk.settings.rounds and not self._served.open_ended)

    def cautions(self) -> tuple[str, ...]:
        """What must have been on show before the entry is booked."""
        desk, table = self._served.desk, self.table
        if table.score.finished or self.stranded:
            return ()
        ending = _("This ends the round for this table.")
        if desk is None or (self.last_round and len(desk.rounds.missing()) == 1):
            ending = _("This is the very last entry. It can be taken back for ten minutes.")
        if self.totals is not None:
            return (ending,)
        shown = table.preview()
        return (*shown.warnings, ending) if shown.ends else shown.warnings

    def totals_fault(self) -> Incomplete | Refused | None:
        try:
            self.table.checked_totals(self.totals or {})
        except (Incomplete, Refused) as fault:
            return fault
        return None

    def last_entry(self) -> str:
        """What `take_back` would remove, in words; empty if that is the desk's to do."""
        served, table = self._served, self.table
        if self.stranded or not (count := table.rows_to_take_back()) or not served.may_take_back(table.stored):
            return ""
        if served.answer(self.number, self._taken_back()) is not None:
            return ""
        return _("The totals") if count > 1 else table.words.last()

    def _taken_back(self) -> str:
        """The key of the receipt which says that this revision came of taking an entry back."""
        return f"back {self.table.stored.uid} {self.table.stored.revision}"

    # Taps, on the page as it was

    def _take(self, taps: Sequence[Tap]) -> None:
        """A tap that books is the last of its page. It books only if each one before it did what it showed."""
        if self.stranded:
            if any(tap.do == "discard" for tap in taps):
                self._open(Kept(Seen.of(self._served, self.table.stored), habits=self.table.own_habits))
            return
        fault = ""
        for tap in taps:
            self.word = self.word if fault else None
            try:
                change = self._choose(tap)
            except Refused as refusal:
                fault, self.word = refusal.cause, Word("trouble", _("That is not possible"), refusal.cause)
                continue
            if change:
                self._commit(tap, change, fault)
                return

    def _choose(self, tap: Tap) -> Callable[[], Label] | None:
        """Gives the change of the sheet that the tap asks for, if any."""
        table = self.table
        if tap.do == "take_back":
            return self._take_back
        if tap.do == "book":
            return self._book if self.totals is None else self._hand_in
        if tap.do == "choose":
            if table.would_amend(tap.group, tap.value):
                return lambda: self._amend(tap)
            table.choose(tap.group, tap.value)
            return self._book if table.draft.books_at_once() else None
        if tap.do == "open" and (draft := table.other_entries().get(tap.value)):
            self._shelve_totals()
            table.open(draft)
        elif tap.do == "note":
            table.write_note(tap.value)
        elif tap.do == "totals" and self.takes_totals:
            typed = {tap.group: tap.value} if tap.group in table.score.totals else {}
            self.totals, self._shelved = (self.totals or self._shelved) | typed, {}
        elif tap.do == "cancel" and self.totals is not None:
            self.totals = None
        elif tap.do == "cancel":
            table.cancel()
        return None

    def _shelve_totals(self) -> None:
        self.totals, self._shelved = None, self.totals or self._shelved

    def _commit(self, tap: Tap, change: Callable[[], Label], fault: str) -> None:
        def with_answer(_sitting: Sitting) -> tuple[bytes, Label]:
            words = change()
            return self.sealed().encode(), words

        served, before = self._served, self._kept()
        sitting = served.playing(self.number)
        try:
            if not (sitting and before.seen.is_still(sitting.stored)):
                raise Stale(_("This night was changed elsewhere in the meantime."))
            if tap.do != "take_back":
                self._check_seen(before.cautions, tap, fault)
            served.once(self.number, before.seen.revision, f"tap {tap.key}", with_answer)
        except (Incomplete, Refused) as failure:
            self._open(before)
            title = _("Not taken back") if tap.do == "take_back" else _("Not saved")
            self.word = Word("trouble", title, failure.cause if isinstance(failure, Refused) else str(failure))
            self._outrun = isinstance(failure, Stale)

    def _check_seen(self, cautions: Sequence[str], tap: Tap, fault: str) -> None:
        if fault:
            raise Refused(fault)
        if set(cautions).difference(self._cautions_shown if tap.do == "book" else ()):
            raise Incomplete(_("Read this, then tap Enter."))

    def _saved(self) -> Label:
        row, words = self.table.booked, self.table.words
        assert row
        title = _("{row} is saved").format(row=words.name(row)) if row.number else _("Saved")
        self.word = Word("saved", title, words.verdict(row))
        return lambda: words.sentence(row)

    def _book(self) -> Label:
        if not self.table.settling:
            self._served.check_running(self.table.score)
        self.table.book()
        return self._saved()

    def _amend(self, tap: Tap) -> Label:
        self._served.check_running(self.table.score)
        self.table.amend(tap.group, tap.value)
        return self._saved()

    def _hand_in(self) -> Label:
        self._served.check_running(self.table.score)
        self.table.hand_in(self.totals or {})
        self.totals, self.word = None, Word("saved", _("The totals are saved"))
        return lambda: _("The totals are in")

    def _take_back(self) -> Label:
        if not (entry := self.last_entry()):
            raise Refused(_("This can only be corrected at the laptop."))
        old, handed_in = self.table.words, self.table.rows_to_take_back() > 1
        if handed_in:
            self.totals = {name: str(total) for name, total in self.table.take_back_totals().items()}
        else:
            self._shelve_totals()
            self.table.take_back()
        self._served.keep_answer(self.number, self._taken_back(), b"")
        self.word = Word("news", _("Taken back"), entry)
        return lambda: _("Taken back: {entry}").format(entry=_("The totals") if handed_in else old.last())

    # The table as it is now

    def _catch_up(self, answering: bool) -> None:
        """While `answering` a tap, what became of it is said first."""
        served, sitting = self._served, self._served.playing(self.number)
        if sitting and Seen.of(served, self.table.stored).is_still(sitting.stored) and not self.stranded:
            return
        kept, entered, outrun, rows_seen = self._kept(), self.entered, self._outrun, self._rows_seen
        outcome = self.word if answering and not self.stranded else None
        parted = kept.seen.parted(served, self.number)
        # The table can say what becomes of a draft whose people have changed, but not of their totals.
        stays = entered and not (kept.totals or kept.shelved) and kept.seen.reseated(served, self.number)
        if (parted and not stays) or sitting is None:
            if entered:
                self._strand(parted)
                return
            news = Word("news", parted)
            if sitting and (place := sitting.stored.place):
                self._open(replace(_blank(served, sitting), habits=kept.habits))
                news = Word("news", table_name(place.round, place.table), _("At another table now? Scan its code."))
            else:
                self.stranded = True
        else:
            news = self._meet(kept, sitting)
            news = Word("news", parted) if parted and not self.table.twin else news
            if entered and not self.entered and not self._is_booked(kept):
                self._open(kept)
                self._strand(_("This table has finished in the meantime."))
                return
            if entered and not self.entered:
                outcome, self.totals = None, None
            if outcome and outcome.tone == "saved" and self._is_gone(outcome, rows_seen):
                outcome = replace(outcome, tone="trouble", title=_("Saved, but removed since"))
                outcome = replace(outcome, text=outcome.text or _("The totals"))
        if outcome and not outrun:
            news = outcome if outcome.tone == "trouble" else replace(outcome, tone="news", text=news.sentence)
        self.word = replace(outcome, text=news.sentence) if outcome and outrun else news

    def _meet(self, kept: Kept, sitting: Sitting) -> Word:
        self._open(replace(kept, stranded=False), sitting.stored)
        table, added = self.table, added_since(kept.seen.kinds, sitting.stored.night.entries)
        if table.twin:
            booked = _("That is what was being entered here, so it is booked already.")
            return Word("news", booked, table.words.sentence(table.twin))
        if len(sitting.score.rows) <= kept.seen.rows:
            return Word("news", _("The sheet was changed elsewhere"))
        return Word("news", _("Entered elsewhere"), table.words.sentence(table.score.rows[added[-1]]))

    def _is_gone(self, saved: Word, rows_seen: int) -> bool:
        """The answer was lost, and what it confirms has been deleted before the phone asked again."""
        rows = self.table.score.rows
        return len(rows) < rows_seen and saved.text not in map(self.table.words.verdict, rows)

    def _is_booked(self, kept: Kept) -> bool:
        """What was entered here has arrived from elsewhere."""
        if kept.totals is None or not any(kept.totals.values()):
            return bool(self.table.twin)
        try:
            return self.table.checked_totals(kept.totals) == sheet_totals(self.table.score)
        except (Incomplete, Refused):
            return False

    def _strand(self, cause: str) -> None:
        self.stranded, self.word = True, Word("trouble", _("Not saved"), cause)


def _secret(served: Served, number: int) -> str:
    """No phone knows the uid, and a page of another night or another code does not open."""
    return f"{served.seal} {number}"


def _blank(served: Served, sitting: Sitting) -> Kept:
    return Kept(Seen.of(served, sitting.stored))
