"""Figures that know the nights behind them."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from scorekeeper.season.nights import SeasonNight
from scorekeeper.tables import Cell, ReportTable

Column = Callable[[SeasonNight], Cell]


class Behind(Struct, frozen=True):
    """`nights` are oldest first. `columns` say, by header, what each of them adds to the figure."""

    title: str
    nights: Sequence[SeasonNight]
    columns: Mapping[str, Column] = {}
    note: str = ""


class Fact(Struct, frozen=True):
    label: str
    value: str
    detail: str
    behind: Behind


class Linked(Struct, frozen=True):
    """A table, and what is behind each of its rows."""

    table: ReportTable
    behind: Sequence[Behind]
