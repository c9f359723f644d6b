"""What a person can settle about a spreadsheet, and what the reader has to say about one."""

import datetime
from typing import Literal

from msgspec import Struct

from scorekeeper.games.night import Score

RowKind = Literal["hands", "running", "nights"]
Role = Literal["player", "date", "ignore"]
Topic = Literal["rows", "columns", "names", "last_row", "penalty", "date_order", "date", "tabs"]


class Choices(Struct, frozen=True, kw_only=True):
    """Whatever is left open is worked out from the file.

    Columns go by header or letter. `players` names all the players' columns; `roles` overrules single ones.
    """

    rows: RowKind | None = None
    players: tuple[str, ...] = ()
    roles: dict[str, Role] = {}
    names: dict[str, str] = {}
    penalty: bool = False
    last_row: Literal["sum", "points"] | None = None
    month_first: bool | None = None
    date: datetime.date | None = None
    game: str | None = None
    skipped_tabs: tuple[str, ...] = ()


class Finding(Struct, frozen=True):
    """`topic` is the choice that bears on it. While a `blocking` finding stands, nothing is imported."""

    text: str
    topic: Topic | None = None
    blocking: bool = False


class Column(Struct, frozen=True):
    label: str
    role: Role
    sample: tuple[str, ...]


class Found(Struct, frozen=True):
    """A night to be imported. A date taken from the file's name does not tell two nights apart."""

    score: Score
    tab: str = ""
    from_sheet: bool = False
    dated_by_name: bool = False
    uid: str | None = None
    season: str | None = None


class Reading(Struct):
    """What one file holds. `names` maps each name as written to the one it is stored under."""

    nights: list[Found] = []
    findings: list[Finding] = []
    columns: dict[str, Column] = {}
    names: dict[str, str] = {}
    row_kinds: set[RowKind] = set()

    @property
    def questions(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.blocking]
