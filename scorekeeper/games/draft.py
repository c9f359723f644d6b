"""An entry in the making, as data. A screen draws a draft's groups and hands back a choice; it decides nothing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyRow
from scorekeeper.games.entries import Entry, Named
from scorekeeper.games.game import AnyGame
from scorekeeper.games.series import Series
from scorekeeper.i18n import _

Tone = Literal["plain", "green", "red", "gold", "quiet"]
# The group that a click on a player's card chooses in.
PLAYER = "player"
SHIFT = "⇧"


class Incomplete(Exception):
    """The entry cannot be made yet. The message says what is missing, as the next thing to do."""


class DraftContext(Struct, frozen=True):
    """What a draft is made against: the night before its entry, the club's players, and the table's habits."""

    game: AnyGame
    state: Any
    known: tuple[str, ...] = ()
    retired: frozenset[str] = frozenset()
    habits: Mapping[str, Any] = {}
    # The rows that have led to `state`.
    rows: Sequence[AnyRow] = ()
    correcting: bool = False
    # A large random number, for drawing lots.
    chance: int = 0
    # The games of which this one is a rematch.
    series: Series = Series()
    # It is a tournament's table, for one round.
    in_round: bool = False

    @property
    def last(self) -> AnyRow | None:
        """None during a correction."""
        return self.rows[-1] if self.rows and not self.correcting else None

    @property
    def present(self) -> tuple[str, ...]:
        return Draft.people_at(self.state)

    def absent(self) -> list[str]:
        """Who might come in, the likeliest first."""
        likely = dict.fromkeys([*self.state.totals, *(name for name in self.known if name not in self.retired)])
        return [name for name in likely if name not in self.present]

    def seat_keys(self) -> dict[str, str]:
        """A player keeps his number all night. Only when they run out does a newcomer get that of one who left."""
        most = self.game.most_players
        own = {name: str(at) for at, name in enumerate(self.state.totals, 1) if at <= most and name in self.present}
        free = [str(at) for at in range(1, most + 1) if str(at) not in own.values()]
        return own | dict(
            zip([name for name in self.state.totals if name in self.present and name not in own], free, strict=False)
        )

    def players(self, picked: Collection[object], among: Iterable[str] | None = None) -> "tuple[Choice, ...]":
        keys = self.seat_keys()
        return tuple(Choice(name, name, keys.get(name, ""), name in picked) for name in among or self.present)


class Choice(Struct, frozen=True):
    """`key` is a capital, a digit, a sign, ⌫ or F4, with ⇧ before it for Shift.

    What is `against` the rules still counts. What is `closed` cannot be chosen now, and is there to keep its place.
    """

    value: str
    label: str
    key: str = ""
    picked: bool = False
    tone: Tone = "plain"
    against: bool = False
    spoken: str = ""
    closed: bool = False


class ChoiceGroup(Struct, frozen=True):
    """Choices, or with `text` a field to type in, whose value is the whole text. `hint` stands in for an empty row."""

    id: str
    label: str
    choices: tuple[Choice, ...] = ()
    text: str | None = None
    numeric: bool = False
    hint: str = ""

    def takes(self, value: str) -> bool:
        return self.text is not None or any(choice.value == value and not choice.closed for choice in self.choices)


class Draft(Named, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """Holds only what a person chose, and for whom, so it can be stored and outlives a change of the night."""

    note: str = ""
    # Those it was begun for.
    people: tuple[str, ...] = ()
    # It was on the sheet, and has made room for whatever was forgotten before it.
    taken_back: bool = False

    entry_type: ClassVar[type[Entry]]
    # Its title, not yet translated.
    called: ClassVar[str]
    # Opens it from any other draft.
    key: ClassVar[str] = ""
    # The fields that the program fills in while nobody has chosen them.
    filled_in: ClassVar[tuple[str, ...]] = ()
    # Whether booking it voids what was half entered for the same deal.
    ends_deal: ClassVar[bool] = False

    @classmethod
    def title(cls) -> str:
        return _(cls.called)

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return True

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        return isinstance(entry, cls.entry_type)

    @classmethod
    def of(cls, now: DraftContext, entry: Any) -> Self:
        """The draft that spells this entry out, apart from its note. The blank draft is `cls()`."""
        return cls()

    @classmethod
    def reopened(cls, now: DraftContext, entry: Any) -> Self:
        """The draft in which a person would have entered this: what the program fills in is left to it again."""
        draft = cls.of(now, entry)
        for field in cls.filled_in:
            plainer = replace(draft, **{field: getattr(cls(), field)})
            with suppress(Incomplete, Refused):
                draft = plainer if plainer.entry(now) == draft.entry(now) else draft
        return replace(draft, note=entry.note)

    @classmethod
    def people_at(cls, state: Any) -> tuple[str, ...]:
        """Whom such an entry would be about."""
        return tuple(getattr(state, "present", state.totals))

    def bound(self, state: Any) -> Self:
        return self if self.people else replace(self, people=self.people_at(state))

    def released(self) -> Self:
        """For whoever is at the table after a change that is made on this very screen."""
        return replace(self, people=())

    def fits(self, state: Any) -> bool:
        return not self.people or set(self.people) == set(self.people_at(state))

    @property
    def is_blank(self) -> bool:
        return self == type(self)(people=self.people, taken_back=self.taken_back)

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(super().renamed(names), people=tuple(names.get(name, name) for name in self.people))

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        """All that may be chosen now: enough to make any entry from these alone."""
        return []

    def choose(self, now: DraftContext, group: str, value: str) -> "Draft":
        """Gets only what `groups` offers. A draft of another class goes on top of this one; Refused is a remark.

        Unless overridden, the group is the field of its name, and a second choice of a value takes it back.
        """
        old = getattr(self, group)
        if isinstance(old, tuple):
            return replace(self, **{group: toggled(old, value)})
        return replace(self, **{group: getattr(type(self)(), group) if value == old else value})

    def pressed(self, groups: Iterable[ChoiceGroup], key: str) -> tuple[str, str] | None:
        """A key does what the choice does that shows it."""
        keys = {choice.key: (group.id, choice.value) for group in groups for choice in group.choices}
        return keys.get(key) or keys.get(key.removeprefix(SHIFT))

    def entry(self, now: DraftContext) -> Entry:
        """Raises Incomplete, or Refused for bad input. The blank draft that is due must be Incomplete."""
        raise NotImplementedError

    def doubts(self, now: DraftContext) -> list[str]:
        """What is more likely a slip of the finger than a result, even before the entry is complete."""
        return []

    def books_at_once(self) -> bool:
        """The last choice stood for Enter."""
        return False

    def amends_last(self) -> bool:
        """Its entry takes the place of the night's last one, at once."""
        return False

    def escaped(self) -> "Draft | None":
        """What calling it off leaves of it."""
        return None


def choices(
    labels: Iterable[str] | Mapping[str, str], picked: Collection[object], keys: bool = False
) -> tuple[Choice, ...]:
    """With `keys` they are numbered from 1."""
    named = labels if isinstance(labels, Mapping) else {label: label for label in labels}
    return tuple(
        Choice(value, label, str(number) if keys and number < 10 else "", value in picked)
        for number, (value, label) in enumerate(named.items(), 1)
    )


def toggled(values: tuple[Any, ...], value: str) -> tuple[Any, ...]:
    return tuple(other for other in values if other != value) if value in values else (*values, value)


def typed_number(text: str, field: str, low: int = -limits.POINTS, high: int = limits.POINTS) -> int | None:
    """None while the field is empty."""
    plain = text.replace("−", "-").replace(" ", "")
    if not plain.strip("+-"):
        return None
    try:
        number = int(plain)
    except ValueError:
        raise Refused(_("“{text}” is not a number.").format(text=text)) from None
    if number < low:
        raise Refused(_("“{field}” must be at least {0}.").format(low, field=field))
    if number > high:
        raise Refused(_("“{field}” can be at most {0}.").format(high, field=field))
    return number
