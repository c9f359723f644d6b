"""What one phone has half entered. The phone keeps it, sealed, and sends it with its taps: a tap costs no commit."""

import hmac
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from scorekeeper.app.phones.served import Served, Sitting, check_running, told
from scorekeeper.app.phones.table import PhoneTable
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.draft import Draft, Incomplete
from scorekeeper.i18n import _
from scorekeeper.records import Label
from scorekeeper.tournament.model import table_name


class Tap(Struct, frozen=True):
    """`revision` is the one that was on show. `key` is the phone's own for this tap, in case it books."""

    do: Literal["choose", "open", "note", "cancel", "book", "take_back", "totals"]
    key: str
    revision: int
    group: str = ""
    value: str = ""


class Word(Struct, frozen=True):
    """What the phone was told last."""

    tone: Literal["saved", "news", "trouble"]
    title: str
    text: str = ""


class Kept(Struct, frozen=True, omit_defaults=True):
    """`since` is the first row that arrived from elsewhere while this was entered. `totals` are being handed in."""

    stack: Any = None
    habits: dict[str, Any] = {}
    revision: int = 0
    rows: int = 0
    since: int | None = None
    totals: dict[str, str] | None = None
    word: Word | None = None


class Slip:
    """One table as one phone has it, for the length of a request."""

    def __init__(self, served: Served, number: int, sitting: Sitting, sealed: str = "") -> None:
        self._served, self.number, self._sitting = served, number, sitting
        self._open(sealed)

    def _open(self, sealed: str) -> None:
        seal, _space, text = sealed.partition(" ")
        kept = Kept()
        if hmac.compare_digest(seal.encode(), self._seal(text).encode()):
            with suppress(msgspec.DecodeError):
                kept = msgspec.json.decode(text, type=Kept)
        elif sealed and (place := self._sitting.stored.place):
            # The code stays with the table, and whoever holds the phone has probably moved on.
            title = table_name(place.round, place.table)
            kept = Kept(word=Word("news", title, _("At another table now? Scan its code.")))
        self.table = table = PhoneTable(self._served, self._sitting.stored, kept.stack, kept.habits)
        self.totals, self.word, self._since = None if table.score.finished else kept.totals, kept.word, kept.since
        self._unseen = kept.revision not in (0, table.stored.revision)
        if self._unseen:
            self.word, self._since = Word("news", _("The sheet was changed elsewhere")), None
            if len(table.score.rows) > kept.rows:
                self._since = kept.rows if kept.since is None else kept.since
                twin = table.notice.partition("\n")[2]
                self.word = Word("news", twin or _("Entered elsewhere"), told(table.score, table.stored))
        table.warn_of_twins(self._since)

    def _seal(self, text: str) -> str:
        # No phone knows the night's uid. A slip of another night, or the last round, does not open.
        return hmac.new(self._sitting.stored.uid.encode(), text.encode(), "sha256").hexdigest()[:32]

    def sealed(self) -> str:
        table, revision = self.table, self.table.stored.revision
        drafts = table.encoded_drafts()
        since = self._since if table.stack.entered else None
        kept = Kept(drafts, table.own_habits, revision, len(table.score.rows), since, self.totals, self.word)
        text = msgspec.json.encode(kept).decode()
        return f"{self._seal(text)} {text}"

    # What is shown

    @property
    def over(self) -> bool:
        return self._served.finished

    @property
    def takes_totals(self) -> bool:
        return self._served.desk is not None and not self.table.score.finished

    @property
    def last_round(self) -> bool:
        """A single night is its own last round."""
        desk = self._served.desk
        return desk is None or desk.round == desk.settings.rounds

    @property
    def last_to_finish(self) -> bool:
        """When this table is done the codes end, so its last entry cannot be taken back."""
        desk = self._served.desk
        return desk is None or (self.last_round and len(desk.rounds.missing()) == 1)

    def offers(self) -> dict[str, Draft]:
        """What else can be entered, by title."""
        if self.table.score.finished:
            return {}
        gauges = [(gauge.opens.title(), gauge.opens) for gauge in self.table.board().gauges if gauge.opens]
        shown = type(self.table.draft)()
        return {title: draft for title, draft in [*self.table.offers(), *gauges] if draft != shown}

    def checked_totals(self) -> dict[str, int]:
        """Raises Incomplete or Refused. Only the desk can accept a sum that is wrong."""
        desk, place = self._served.desk, self.table.stored.place
        assert desk and place
        typed = {name: (self.totals or {}).get(name, "") for name in self.table.score.totals}
        for name, text in typed.items():
            if not text.strip(" +-−"):
                raise Incomplete(_("The total of {name}?").format(name=name))
        sheet = desk.results.check(place.round, place.table, list(typed.values()))
        if sheet.sum:
            raise Refused(sheet.message)
        return sheet.totals

    def totals_fault(self) -> Incomplete | Refused | None:
        try:
            self.checked_totals()
        except (Incomplete, Refused) as fault:
            return fault
        return None

    def last_entry(self) -> str:
        """What `take_back` would remove, in words; empty if that is the desk's to do."""
        table = self.table
        count = 0 if self.over else table.rows_to_take_back()
        if not count or self._served.answer(self.number, self._taken_back()) is not None:
            return ""
        return _("The totals") if count > 1 else told(table.score, table.stored)

    def _taken_back(self) -> str:
        """The key of the receipt which says that this revision came of taking an entry back."""
        return f"back {self.table.stored.id} {self.table.stored.revision}"

    # Taps

    def take(self, taps: Sequence[Tap]) -> None:
        """Taps whose answer was lost come again. All up to the last one that booked are then skipped."""
        for at in reversed(range(len(taps))):
            if (answer := self._served.answer(self.number, f"tap {taps[at].key}")) is not None:
                self._open(answer.decode())
                if self.word and self.word.tone == "news":
                    self.word = Word("saved", _("Your entry is saved"), _("More has happened since. See the sheet."))
                taps = taps[at + 1 :]
                break
        for tap in taps:
            before = self.sealed()
            try:
                self._take(tap)
            except Incomplete:
                pass
            except Refused as refusal:
                chosen = self.sealed() if isinstance(refusal, Stale) else before
                self._sitting = self._served.sitting(self.number) or self._sitting
                arrived = self.word
                self._open(chosen)
                self.word = self._trouble(tap, refusal, self.word or arrived)

    def _trouble(self, tap: Tap, refusal: Refused, news: Word | None) -> Word:
        if isinstance(refusal, Stale):
            if news and news.tone == "news" and not self.table.touched:
                return news
            night, stored = self.table.score, self.table.stored
            happened = _("The last entry is now: {entry}").format(entry=told(night, stored)) if night.rows else ""
            title = _("Not taken back") if tap.do == "take_back" else _("Not saved")
            return Word("trouble", title, f"{refusal.cause} {happened}".strip())
        failed = tap.do == "book" or refusal.file
        return Word("trouble", _("Not saved") if failed else _("That is not possible"), refusal.cause)

    def _take(self, tap: Tap) -> None:
        table = self.table
        if tap.do in ("book", "take_back"):
            hand_in = self.totals is not None
            self._commit(tap, self._take_back if tap.do == "take_back" else self._hand_in if hand_in else self._book)
            return
        self.word = self.word if self._unseen else None
        if tap.do == "choose" and table.would_amend(tap.group, tap.value):
            self._commit(tap, lambda: self._amend(tap))
        elif tap.do == "choose":
            table.choose(tap.group, tap.value)
            if table.books_at_once:
                self._commit(tap, self._book)
        elif tap.do == "open" and (draft := self.offers().get(tap.value)):
            self.totals = None
            table.open(draft)
        elif tap.do == "note":
            table.write_note(tap.value)
        elif tap.do == "totals" and self.takes_totals:
            self.totals = (self.totals or {}) | ({tap.group: tap.value} if tap.group in table.score.totals else {})
        elif tap.do == "cancel" and self.totals is not None:
            self.totals = None
        elif tap.do == "cancel":
            table.cancel()

    def _commit(self, tap: Tap, change: Callable[[], Label]) -> None:
        def with_answer(_sitting: Sitting) -> tuple[bytes, Label]:
            words, self._since, self._unseen = change(), None, False
            return self.sealed().encode(), words

        self._served.once(self.number, tap.revision, f"tap {tap.key}", with_answer)
        self._sitting = Sitting(self.table.stored, self.table.score)

    def _saved(self) -> Label:
        night = self.table.score
        row = night.rows[-1]
        title = _("{row} is saved").format(row=night.game.words.row_name(row)) if row.number else _("Saved")
        self.word = Word("saved", title, night.game.words.verdict(row))
        return lambda: told(night, self.table.stored)

    def _book(self) -> Label:
        check_running(self._sitting)
        self.table.book()
        return self._saved()

    def _amend(self, tap: Tap) -> Label:
        self.table.choose(tap.group, tap.value)
        return self._saved()

    def _hand_in(self) -> Label:
        self.table.hand_in(self.checked_totals())
        self.totals, self.word = None, Word("saved", _("The totals are saved"))
        return lambda: _("The totals are in")

    def _take_back(self) -> Label:
        if not (entry := self.last_entry()):
            raise Refused(_("Only the last entry can be taken back here. Older ones are corrected at the laptop."))
        table, old = self.table, self.table.score
        if totals := table.take_back_totals():
            self.totals = {name: str(total) for name, total in totals.items()}
        self._served.keep_answer(self.number, self._taken_back(), b"")
        self.word = Word("news", _("Taken back"), entry)
        return lambda: _("Taken back: {entry}").format(entry=_("The totals") if totals else told(old, table.stored))
