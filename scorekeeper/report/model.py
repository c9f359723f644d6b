"""What a report is made of. All text is already translated, and no renderer knows what it is about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct, structs

from scorekeeper.report.score_sheet import ScoreSheet
from scorekeeper.tables import Placing, ReportTable
from scorekeeper.text import DOT


class Sentences(Struct, frozen=True):
    """Each begins a line. `label` is a word in the margin."""

    lines: tuple[str, ...]
    tone: Literal["plain", "lead", "warning", "note"] = "plain"
    label: str = ""


class LineChart(Struct, frozen=True):
    """A line for each name; None is "not there". An `optional` one is not worth a page of its own."""

    title: str
    series: Mapping[str, Sequence[float | None]]
    labels: Sequence[str] = ()
    optional: bool = False


class KeyFigure(Struct, frozen=True):
    label: str
    value: str
    detail: str


class KeyFigures(Struct, frozen=True):
    items: tuple[KeyFigure, ...]


class Banner(Struct, frozen=True):
    """Honours one person. `mark` stands in a laurel above the `caption`; without a mark there is neither."""

    name: str
    above: str
    below: str
    mark: str
    caption: str


class TableResult(Struct, frozen=True):
    """How a table stands, at a glance."""

    placings: tuple[Placing, ...]
    title: str = ""
    status: str = ""


class TableResults(Struct, frozen=True):
    """Several tables side by side."""

    items: tuple[TableResult, ...]


class Section(Struct, frozen=True):
    """A `folded` one is opened by its reader where the medium can do that, and shows its `summary` until then."""

    title: str
    blocks: "tuple[Block, ...]"
    summary: str = ""
    money: bool = False
    folded: bool = False
    pages: Literal["flowing", "new", "unbroken"] = "flowing"


Block = Sentences | ReportTable | LineChart | KeyFigures | Banner | TableResult | TableResults | ScoreSheet | Section


class Report(Struct, frozen=True):
    """`caveat` stands above all else in every medium. A `large` one is read from afar, or in a chat.

    `player_numbers` count from 1, and give the players the colours that they have in the window.
    """

    title: str
    subtitle: str
    blocks: tuple[Block, ...]
    caveat: str = ""
    large: bool = False
    player_numbers: Mapping[str, int] = {}

    @property
    def name(self) -> str:
        return DOT.join(filter(None, [self.title, self.subtitle]))

    @property
    def has_money(self) -> bool:
        return any(
            (isinstance(block, Section) and block.money) or (isinstance(block, ReportTable) and block.private)
            for block in walk(self.shown(money=True).blocks)
        )

    def shown(self, money: bool) -> "Report":
        """What a renderer draws: nothing empty, the caveat first, and money only if it was asked for."""
        blocks = _shown([Sentences((self.caveat,), "warning"), *self.blocks], money)
        return structs.replace(self, blocks=blocks, caveat="")


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)


def _shown(blocks: Iterable[Block], money: bool) -> tuple[Block, ...]:
    return tuple(shown for block in blocks if (shown := _shown_of(block, money)) is not None)


def _shown_of(block: Block, money: bool) -> Block | None:
    match block:
        case Section():
            inner = _shown(block.blocks, money) if money or not block.money else ()
            return structs.replace(block, blocks=inner) if inner else None
        case Sentences():
            lines = tuple(filter(None, block.lines))
            return structs.replace(block, lines=lines) if lines else None
        case ReportTable() if not block.rows:
            return None
        case ReportTable() if block.private and not money:
            return block.without_money()
        case LineChart():
            return block if max(map(len, block.series.values()), default=0) > 1 else None
        case KeyFigures():
            return block if block.items else None
        case TableResult():
            return block if block.placings else None
    return block
