"""What two laptops did at the same time and only a person can settle. An answer is a change, so it holds for all."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct

from scorekeeper.app import answers
from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import booking_name, differences, night_name
from scorekeeper.app.versions_in_words import counted, sentences, totals_line
from scorekeeper.errors import Stale
from scorekeeper.history.changes import Fields, kind_of, uid_of
from scorekeeper.history.night_fields import GONE, TRASH
from scorekeeper.history.night_merging import MALFORMED
from scorekeeper.history.record import Dispute, Version
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store
from scorekeeper.store.new_change import NewChange

Side = Literal["file", "stored"]
# A record, the kind of question, and what else tells it from an earlier question of that kind.
Key = tuple[str, str, str]
_MOST_LINES = 6


class Answer(Struct, frozen=True):
    """`side` is set where the question is between two versions. One that `holds` is what counts until then."""

    title: str
    write: Callable[[NewChange], object]
    lines: tuple[str, ...] = ()
    totals: str = ""
    side: Side | None = None
    holds: bool = False


class Question(Struct, frozen=True):
    """A notice tells of two things that count once. It leaves no figure provisional."""

    key: Key
    about: str
    text: str
    answers: tuple[Answer, ...]

    @property
    def is_notice(self) -> bool:
        return self.key[1] == "twin"

    def answer_for(self, side: Side) -> Answer | None:
        return next((one for one in reversed(self.answers) if one.side == side), None)


def open_keys(archive: Archive) -> list[Key]:
    """At most one for a record, and the notices last."""
    sql = "SELECT * FROM questions ORDER BY kind = 'twin', kind != 'versions', record, kind, other"
    first: dict[str, Key] = {}
    for key in archive.store.database.rows(sql):
        first.setdefault(key[0], key)
    return list(first.values())


def open_questions(archive: Archive) -> list[Question]:
    with archive.store.database.reading():
        return [question_about(archive, key) for key in open_keys(archive)]


def question_about(archive: Archive, key: Key) -> Question:
    return _Asking(archive.store, key).question()


def answer(archive: Archive, question: Question, chosen: Answer, undoable: bool = True) -> None:
    def label() -> str:
        return _("Answer about {what}").format(what=question.about)

    with archive.changing() as store, store.history.change(ARCHIVE if undoable else None, label, check=True) as change:
        if question.key not in open_keys(archive):
            raise Stale(_("This question was answered or has changed in the meantime."))
        change.answers = True
        chosen.write(change)


def _setting(record: str, fields: Fields) -> Callable[[NewChange], object]:
    return lambda change: change.set(record, fields)


class _Asking:
    def __init__(self, store: Store, key: Key) -> None:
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
            "twin": self._twin,
        }
        text, *found = kinds[self._key[1]]()
        return Question(self._key, self._about(), str(text), tuple(one for one in found if isinstance(one, Answer)))

    def _about(self) -> str:
        fields = self._fields
        if self._kind == "night":
            return night_name(fields, self._names)
        if self._kind in ("booking", "points"):
            return booking_name(fields, self._names)
        words = {"season": _("Season {name}"), "rules": _("The rules “{name}”"), "settings": _("All time")}
        return words.get(self._kind, "{name}").format(name=fields.get("name"))

    # Two versions

    def _versions(self) -> Iterator[str | Answer]:
        disputes = self._log.shown(self._record).disputes
        removed = any(side.fields.get(name) for one in disputes for side in one for name in ("deleted", "cancelled"))
        if removed:
            yield _("This was deleted on one laptop, and changed or made again on another.")
        else:
            yield _("This was changed differently on two laptops. Which version counts?")
        yield from self._sides(disputes)

    def _sides(self, disputes: tuple[Dispute, ...]) -> Iterator[Answer]:
        """The version that came to this laptop first is the one that it was showing."""
        arrived = [sorted(one, key=lambda side: self._log.number(side.change)) for one in disputes]
        sides = []
        for at in range(max(map(len, arrived))):
            chosen = [one[min(at, len(one) - 1)] for one in arrived]
            sides.append((at, chosen, self._words(chosen)))
        if not any(words for _at, _chosen, words in sides):
            counting = [one[0] for one in disputes]
            sides = [(0, counting, self._words(counting))]
        possible = [(at, chosen, words) for at, chosen, words in sides if words]
        common = set.intersection(*(set(words[0]) for _at, _chosen, words in possible))
        for at, chosen, (lines, totals) in possible:
            own = [line for line in lines if line not in common] or [_("Without what the other version has.")]
            yield Answer(
                _("From the other laptop") if at else _("As it was here"),
                partial(answers.choose, self._record, disputes, chosen),
                (*own[:_MOST_LINES], *(["…"] if len(own) > _MOST_LINES else [])),
                totals,
                "file" if at else "stored",
                holds=chosen == [one[0] for one in disputes],
            )

    def _words(self, chosen: list[Version]) -> tuple[list[str], str] | None:
        """None where these versions are impossible together."""
        fields = self._fields | {name: value for side in chosen for name, value in side.fields.items()}
        try:
            played = self._kind == "night" and not fields.get("deleted")
            totals = totals_line(counted(fields, self._names)) if played else ""
            return sentences(self._kind, fields, self._names, self._seasons), totals
        except MALFORMED:
            return None

    def _closed(self) -> Iterator[str | Answer]:
        sql = "SELECT other FROM questions WHERE record = ? AND kind = 'closed' ORDER BY other"
        gained = [one for (one,) in self._store.database.rows(sql, [self._record])]
        lines = differences(self._store, gained, lambda _name: {})
        season = self._log.record(self._record)
        closed = season.version(season.writers("closed")[0], "closed")
        dispute = Version(self._log.record(gained[0]).changes[-1], {"closed": None}), closed
        closed_here = self._log.number(closed.change) < self._log.number(dispute[0].change)
        yield _("This season was closed on one laptop while another added to it.")
        yield Answer(
            _("It stays open"),
            partial(answers.choose, self._record, (dispute,), [dispute[0]]),
            (_("This counts too. Close the season again when all is in."), *lines[:_MOST_LINES]),
            side="file" if closed_here else "stored",
            holds=True,
        )
        yield Answer(
            _("It stays closed"),
            partial(answers.choose, self._record, (dispute,), [closed]),
            (_("Its tables stay as they were closed. Bookings count all the same."),),
            side="stored" if closed_here else "file",
        )

    # Two things that may be one

    def _similar(self) -> Iterator[str | Answer]:
        yield _("Two laptops each have a night with this date and these players, but with other entries.")
        records = sorted((self._record, self._other), key=lambda one: self._log.number(self._log.beginnings(one)[0]))
        both = [self._log.shown(one).fields for one in records]
        words = [sentences("night", fields, self._names, self._seasons) for fields in both]
        for at, title in enumerate((_("Only the one from here"), _("Only the other laptop's"))):
            own = [line for line in words[at] if line not in words[1 - at]]
            totals = totals_line(counted(both[at], self._names))
            yield Answer(title, _setting(records[1 - at], {"deleted": TRASH}), tuple(own[:_MOST_LINES]), totals)
        apart = _setting(self._record, {f"other_than/{uid_of(self._other)}": True})
        yield Answer(_("These are two"), apart, (_("Both count."),), holds=True)

    def _one_name(self) -> Iterator[str | Answer]:
        store, uid = self._store, uid_of(self._record)
        shown = (self._names if self._kind == "player" else self._seasons)[uid]
        renamed = _setting(self._record, {"name": shown})
        two = Answer(
            _("These are two"), renamed, (_("One of them is called “{name}”.").format(name=shown),), holds=True
        )
        if self._kind == "season":
            yield _("Two seasons have come to have this name.")
            yield Answer(
                _("They are one"),
                partial(answers.merge_seasons, store, uid, self._key[2]),
                (_("Their nights and bookings come together."),),
            )
        else:
            yield _("Two players have come to have this name.")
            if not store.players.sat_together(shown, self._names[self._key[2]]):
                yield Answer(
                    _("They are one"),
                    _setting(self._record, {"into": self._key[2]}),
                    (_("Their nights and bookings come together."),),
                )
        yield two

    def _together(self) -> Iterator[str | Answer]:
        text = _("{name} was merged into {other} on one laptop, but on another they sat in the same night.")
        yield text.format(name=self._fields["name"], other=self._names[self._key[2]])
        lines = (_("If they are one person, correct that night instead."),)
        yield Answer(_("These are two"), _setting(self._record, {"into": None}), lines, holds=True)

    def _twin(self) -> Iterator[str | Answer]:
        record, other = self._record, self._key[2]
        one, two = _setting(record, {"twin": "one"}), _setting(record, {"twin": "two"})
        once, twice = _("It counts once."), _("It counts twice.")
        if self._kind == "player":
            first = self._log.record(record).edits[0].fields["name"]
            text = _("Both laptops added a player called {first}, and one renamed that player to {name}.")
            yield text.format(first=first, name=self._fields["name"])
            once = _("All their nights are {name}'s.").format(name=self._fields["name"])
            twice = _("What was entered for {first} on the other laptop stays {first}'s.").format(first=first)
            two = partial(answers.split_player, self._store, record)
        else:
            yield _("This was entered on two laptops.")
        if self._kind == "night" and other:
            one = _setting(record, {"deleted": GONE, "same_as": other})
            two = _setting(record, {f"other_than/{other}": True})
        elif self._kind == "night":
            two = partial(answers.split_night, self._store, record)
        yield Answer(_("They are one"), one, (once,), holds=True)
        yield Answer(_("These are two"), two, (twice,))
