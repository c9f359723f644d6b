"""What two laptops did at the same time and only a person can settle. An answer is a change, so it holds for all."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct, structs

from scorekeeper.app import answers
from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import booking_name, differences, night_name
from scorekeeper.app.versions_in_words import counted, nights_apart, season_tables, sentences, totals_line
from scorekeeper.errors import Stale
from scorekeeper.history.changes import GONE, MOVED, Fields, kind_of, uid_of
from scorekeeper.history.night_merging import MALFORMED
from scorekeeper.history.record import Dispute, Version
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.questions import NOTICES
from scorekeeper.store.questions import Key as Key
from scorekeeper.text import euros

Side = Literal["file", "stored"]
_MOST_LINES = 6
# In place of a version's number, for what counts meanwhile if it is no laptop's version.
_MIXED = -1
_SIDES: tuple[Side, Side] = ("stored", "file")


class Answer(Struct, frozen=True):
    """`side` and its `change` are set where the question is between two versions.

    The answer that `holds` is what counts until one is given.
    """

    title: str
    write: Callable[[NewChange], object]
    lines: tuple[str, ...] = ()
    totals: str = ""
    side: Side | None = None
    holds: bool = False
    change: str = ""


class Question(Struct, frozen=True):
    """A notice tells of two things that count once. It leaves no figure provisional."""

    key: Key
    about: str
    text: str
    answers: tuple[Answer, ...]

    @property
    def is_notice(self) -> bool:
        return self.key[1] in NOTICES

    def answer_like(self, other: "Question", chosen: Answer) -> Answer | None:
        """If the same is asked here as in `other`."""
        titled = [one for one in self.answers if one.title == chosen.title]
        return titled[0] if self.text == other.text and len(titled) == 1 else None

    def answer_for(self, side: Side) -> Answer | None:
        return next((one for one in reversed(self.answers) if one.side == side), None)


def open_keys(archive: Archive) -> list[Key]:
    return archive.store.questions.open()


def open_questions(archive: Archive) -> list[Question]:
    with archive.store.database.reading():
        return [question_about(archive, key) for key in open_keys(archive)]


def question_about(archive: Archive, key: Key) -> Question:
    return _Asking(archive, key).question()


def answer(archive: Archive, question: Question, chosen: Answer, scope: int | None = ARCHIVE) -> None:
    """A step of that scope's undo."""

    def label() -> str:
        return _("Answer about {what}").format(what=question.about)

    with archive.changing() as store, store.history.change(scope, label, check=True) as change:
        if question.key not in open_keys(archive):
            raise Stale(_("This question was answered or has changed in the meantime."))
        change.answers = True
        chosen.write(change)


def _setting(record: str, fields: Fields) -> Callable[[NewChange], object]:
    return lambda change: change.set(record, fields)


def _first(lines: list[str]) -> tuple[str, ...]:
    return *lines[:_MOST_LINES], *(["…"] if len(lines) > _MOST_LINES else [])


def _of_move(holds: bool) -> str:
    if holds:
        return _("It counts only in the other group, as it was when it was moved. Payments stay in this Kasse.")
    return _("It counts in both groups, until you move it again or delete it in the other.")


# What is asked, and the answers.
_Asked = tuple[str, list[Answer]]


class _Asking:
    def __init__(self, archive: Archive, key: Key) -> None:
        self._archive, store = archive, archive.store
        self._store, self._log, self._key = store, store.log, key
        self._record, self._kind = key[0], kind_of(key[0])
        self._other = f"{self._kind}:{key[2]}"
        self._fields = store.log.shown(key[0]).fields.copy()
        self._names, self._seasons = store.players.names_by_uid(), store.seasons.names_by_uid()

    def question(self) -> Question:
        kinds = {
            "versions": self._versions,
            "closed": self._closed,
            "similar": self._similar,
            "name": self._one_name,
            "together": self._together,
            "counts once": self._counts_once,
            "two openings": self._two_openings,
        }
        text, found = kinds[self._key[1]]()
        return Question(self._key, self._about(), text, tuple(found))

    def _about(self) -> str:
        fields = self._fields
        if self._kind == "night":
            return night_name(fields, self._names)
        if self._kind in ("booking", "points"):
            return booking_name(fields, self._names)
        if (
            self._kind == "player"
            and (first := self._log.record(self._record).edits[0].fields["name"]) != fields["name"]
        ):
            return _("{name}, at first {first}").format(name=fields["name"], first=first)
        words = {"season": _("Season {name}"), "rules": _("The rules “{name}”"), "settings": _("All time")}
        return words.get(self._kind, "{name}").format(name=fields.get("name"))

    # Two versions

    def _versions(self) -> _Asked:
        disputes = self._log.shown(self._record).disputes
        text = _("This was changed differently on two laptops. Which version counts?")
        if any(side.fields.get(name) for one in disputes for side in one for name in ("deleted", "cancelled")):
            text = _("This was deleted on one laptop, and changed or made again on another.")
        found = list(self._sides(disputes))
        if moves := [side.change for side in disputes[0] if side.fields.get("deleted") == MOVED]:
            text = _("This was moved to another group on one laptop, and changed or paid for on another.")
            found = [structs.replace(one, lines=(_of_move(one.change in moves), *one.lines[1:])) for one in found]
        return text, found

    def _sides(self, disputes: tuple[Dispute, ...]) -> Iterator[Answer]:
        """In the order in which they came to this laptop, so its own is first."""
        arrived = [sorted(one, key=lambda side: self._log.number(side.change)) for one in disputes]
        counting = [one[0] for one in disputes]
        sides: dict[int, list[Version]] = {}
        said = {}
        for at in range(max(map(len, arrived))):
            wanted = [one[min(at, len(one) - 1)] for one in arrived]
            if words := self._words(wanted):
                sides[at], said[at] = wanted, words
            elif (part := self._as_far_as_possible(wanted, counting)) not in (counting, *sides.values()):
                sides[at] = part
        if counting not in sides.values():
            sides[_MIXED if sides else 0] = counting
        possible = [(at, chosen, said.get(at) or self._words(chosen) or ([], "")) for at, chosen in sides.items()]
        common = set.intersection(*(set(words[0]) for _at, _chosen, words in possible))
        titles = self._titles(arrived[0][0].change)
        for at, chosen, (lines, totals) in possible:
            own = [line for line in lines if line not in common] or [_("Without what the other version has.")]
            yield Answer(
                _("Some of each") if at == _MIXED else titles[min(at, 1)],
                partial(answers.choose, self._record, disputes, chosen),
                _first(own),
                totals,
                None if at == _MIXED else _SIDES[min(at, 1)],
                holds=chosen == counting,
                change="" if at == _MIXED else chosen[0].change,
            )

    def _as_far_as_possible(self, wanted: list[Version], counting: list[Version]) -> list[Version]:
        """One version that no longer fits, such as fewer rounds than have begun since, must not hide the others."""
        chosen = counting
        for at, version in enumerate(wanted):
            if self._words(tried := [*chosen[:at], version, *chosen[at + 1 :]]):
                chosen = tried
        return chosen

    def _titles(self, first: str) -> tuple[str, str]:
        if self._log.is_own(first):
            return _("As it was here"), _("From the other laptop")
        return _("One version"), _("Another version")

    def _words(self, chosen: list[Version]) -> tuple[list[str], str] | None:
        """None where these versions are impossible together."""
        fields = self._fields | {name: value for side in chosen for name, value in side.fields.items()}
        try:
            played = self._kind == "night" and not fields.get("deleted")
            totals = totals_line(counted(fields, self._names)) if played else ""
            return sentences(self._kind, fields, self._names, self._seasons), totals
        except MALFORMED:
            return None

    def _closed(self) -> _Asked:
        gained, season = self._store.questions.gained_by(self._record), self._log.record(self._record)
        lines = differences(self._store, gained, lambda _name: {})
        closed = season.version(season.writers("closed")[0], "closed")
        dispute = Version(self._log.record(gained[0]).changes[-1], {"closed": None}), closed
        closed_here = self._log.number(closed.change) < self._log.number(dispute[0].change)
        tables = season_tables(self._archive, uid_of(self._record))
        stays_open = Answer(
            _("It stays open"),
            partial(answers.choose, self._record, (dispute,), [dispute[0]]),
            (_("This counts too. Close the season again when all is in."), *lines[:_MOST_LINES]),
            tables[0],
            side="file" if closed_here else "stored",
            change=dispute[0].change,
            holds=True,
        )
        stays_closed = Answer(
            _("It stays closed"),
            partial(answers.choose, self._record, (dispute,), [closed]),
            (_("Its tables stay as they were closed. Bookings count all the same."),),
            tables[1],
            side="stored" if closed_here else "file",
            change=closed.change,
        )
        return _("This season was closed on one laptop while another added to it."), [stays_open, stays_closed]

    # Two things that may be one

    def _as_they_came(self) -> list[str]:
        return sorted((self._record, self._other), key=lambda one: self._log.number(self._log.beginnings(one)[0]))

    def _similar(self) -> _Asked:
        records, found = self._as_they_came(), []
        both = [self._log.shown(one).fields for one in records]
        words = nights_apart(both, self._names, self._seasons)
        began = [self._log.beginnings(one)[0] for one in records]
        titles = _("Only the one from here"), _("Only the other laptop's")
        for at, title in enumerate(titles if self._log.is_own(began[0]) else (_("Only this one"),) * 2):
            keep = partial(answers.keep_only, self._store, records[at], records[1 - at])
            totals, side = totals_line(counted(both[at], self._names)), _SIDES[at]
            found.append(Answer(title, keep, _first(words[at]), totals, side, change=began[at]))
        apart = _setting(self._record, {f"other_than/{uid_of(self._other)}": True})
        text = _("Two laptops each have a night with this date and these players, but with other entries.")
        return text, [*found, Answer(_("These are two"), apart, (_("Both count."),), holds=True)]

    def _one_name(self) -> _Asked:
        store, uid, other = self._store, uid_of(self._record), self._key[2]
        shown = (self._names if self._kind == "player" else self._seasons)[uid]
        called = (_("One of them is called “{name}”.").format(name=shown),)
        two = Answer(_("These are two"), _setting(self._record, {"name": shown}), called, holds=True)
        together = _("Their nights and bookings come together.")
        if self._kind == "season":
            kept = _("Ranking and money are those of “{kept}”, and a closed table of “{gone}” is given up.")
            lines = together, kept.format(kept=self._seasons[other], gone=shown)
            one = Answer(_("They are one"), partial(answers.merge_seasons, store, uid, other), lines)
            return _("Two seasons have come to have this name."), [one, two]
        one = Answer(_("They are one"), _setting(self._record, {"into": other}), (together,))
        apart = store.players.sat_together(shown, self._names[other])
        return _("Two players have come to have this name."), [two] if apart else [one, two]

    def _together(self) -> _Asked:
        text = _("{name} was merged into {other} on one laptop, but on another they sat in the same night.")
        lines = (_("If they are one person, correct that night instead."),)
        two = Answer(_("These are two"), _setting(self._record, {"into": None}), lines, holds=True)
        return text.format(name=self._fields["name"], other=self._names[self._key[2]]), [two]

    def _counts_once(self) -> _Asked:
        record, other, text = self._record, self._key[2], _("This was entered on two laptops.")
        one, two = _setting(record, {"one_or_two": "one"}), _setting(record, {"one_or_two": "two"})
        once, twice = _("It counts once."), _("It counts twice.")
        if self._kind == "player":
            names = {"first": self._log.record(record).edits[0].fields["name"], "name": self._fields["name"]}
            text = _("Both laptops added a player called {first}, and one renamed that player to {name}.").format(
                **names
            )
            once = _("All their nights are {name}'s.").format(**names)
            twice = _("What was entered for {first} on the other laptop stays {first}'s.").format(**names)
            two = partial(answers.split_player, self._store, record)
        elif self._kind == "booking" and (cents := self._store.kasse.overlap(uid_of(record))):
            text = _("Of this, {amount} was also collected on another laptop.").format(amount=euros(cents))
        elif self._kind == "night" and other:
            one = _setting(record, {"deleted": GONE, "same_as": other, "one_or_two": "one"})
            two = _setting(record, {"deleted": None, "same_as": None, f"other_than/{other}": True})
        elif self._kind == "night":
            two = partial(answers.split_night, self._store, record)
        return text, [Answer(_("They are one"), one, (once,), holds=True), Answer(_("These are two"), two, (twice,))]

    def _two_openings(self) -> _Asked:
        records, found = self._as_they_came(), []
        for at, title in enumerate(self._titles(self._log.beginnings(records[0])[0])):
            lines = (booking_name(self._log.shown(records[at]).fields, self._names),)
            keep = partial(answers.keep_only, self._store, records[at], records[1 - at])
            found.append(Answer(title, keep, lines, holds=records[at] == self._record))
        return _("Two laptops each booked an opening balance, and only the later counts."), found
