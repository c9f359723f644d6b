"""The shapes in which a game describes itself to window, paper and workbook. All text is already translated."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from scorekeeper.i18n import _
from scorekeeper.tables import ReportTable

_READING = "◊"


class SheetLine(Struct, frozen=True):
    """A row as the sheet shows it. A change of `section` draws a line; `badge` is a short mark such as Bock.

    `party`, `calls` and `counter` fill the columns of a `SheetForm`; the counter is given where it changes.
    `counted` is what the table counted, where the arithmetic does not repeat it.
    """

    caption: str
    value: int | None = None
    badge: str = ""
    section: str = ""
    badge_words: str = ""
    party: tuple[str, ...] = ()
    calls: str = ""
    brief_calls: str = ""
    counter: int | None = None
    counted: str = ""


class SheetForm(Struct, frozen=True):
    """The heads of a game's own columns; one without a head is left out. `duties` label a blank sheet's grid."""

    party: str = ""
    party_mark: str = ""
    calls: str = ""
    counter: str = ""
    counter_start: int | None = None
    duties: tuple[str, ...] = ()


class Duty(Struct, frozen=True):
    """`set` marks the play that gave the others this duty. `number` is that of the play."""

    state: Literal["open", "done", "set"]
    text: str = ""
    number: int | None = None

    @property
    def words(self) -> str:
        if self.state == "open":
            return _("open")
        return f"{self.text} ({self.number})" if self.text else _("No. {number}").format(number=self.number)


class DutyRow(Struct, frozen=True):
    """A row of the grid of duties. A player without a cell does not have this duty."""

    label: str
    cells: dict[str, Duty]


class Title(Struct, frozen=True):
    """A distinction that one player or pair holds alone, such as the dearest hand."""

    name: str
    holder: str
    detail: str


class Statistics(Struct, frozen=True):
    tables: tuple[ReportTable, ...] = ()
    titles: tuple[Title, ...] = ()


class Part(Struct, frozen=True, gc=False):
    """A player's part in one row. Partners have the same `side`; `roles` are keys, such as "re"."""

    name: str
    side: int
    roles: tuple[str, ...] = ()


class HandWords(Struct, frozen=True):
    """What a game calls its hands on a player's page. `roles` has, by table and key, the label of each role."""

    hands: str
    mean: str
    best: str
    worst: str
    roles: dict[str, dict[str, str]]


class Setting(Struct, frozen=True):
    """One field of a game's rules. A number that may be null has a `none` label; `several` keeps its order.

    A `table` has `low` to `high` rows and one column for each of `parts`; only a column is of kind `text`.
    """

    key: str
    group: str
    label: str
    help: str
    kind: Literal["switch", "number", "choice", "several", "table", "text"]
    options: tuple[tuple[str | int, str], ...] = ()
    low: int = 0
    high: int = 0
    none: str = ""
    ordered: bool = False
    # Where a number starts when it stops being null, if no preset has one.
    usual: int = 0
    # Most groups look at it, so the editor opens with it.
    common: bool = False
    parts: "tuple[Setting, ...]" = ()
    # The caption of the button that adds a row.
    add: str = ""
    # A table's value as rows, and back. `from_rows` may refuse.
    to_rows: Callable[[Any], Sequence[tuple[Any, ...]]] = tuple
    from_rows: Callable[[Sequence[tuple[Any, ...]]], Any] = tuple
    # The key of the setting whose words are further options.
    options_from: str = ""


class Rule(Struct, frozen=True):
    """A sentence of the rules page. A `reading` decides what the sources leave open; `setting` is the key to change."""

    text: str
    reading: bool = False
    setting: str = ""

    @property
    def mark(self) -> str:
        return _READING if self.reading else "•"

    def remark(self, labels: Mapping[str, str]) -> str:
        """How to change a reading, given the settings' `labels`."""
        text = _("A reading. The setting “{setting}” changes it.")
        return text.format(setting=labels[self.setting]) if self.reading and self.setting in labels else ""


def reading_key() -> str:
    text = _("{mark} marks a reading: the written rules leave this open, and this is how it is counted here.")
    return text.format(mark=_READING)


class Chapter(Struct, frozen=True):
    """Part of the rules page. What is not `computed` is the table's to watch."""

    title: str
    rules: tuple[Rule, ...]
    computed: bool = True
    table: ReportTable | None = None


Key = TypeVar("Key")


def sole_leader(values: Mapping[Key, float], above: float = 0) -> Key | None:
    """Who earns a title: nobody on a tie, and nobody unless the best value is `above` that."""
    top = max(values.values(), default=above)
    leaders = [key for key, value in values.items() if value == top]
    return leaders[0] if top > above and len(leaders) == 1 else None
