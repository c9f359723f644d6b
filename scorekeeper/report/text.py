"""A report as text: in columns for a terminal, and without for a chat, which has no fixed-width type."""

from collections.abc import Callable, Iterable, Iterator

from scorekeeper.report.model import (
    Banner,
    Block,
    KeyFigures,
    LineChart,
    Report,
    Section,
    Sentences,
    TableResult,
    TableResults,
)
from scorekeeper.report.score_sheet import ScoreSheet
from scorekeeper.tables import ReportTable, is_text_column, table_texts
from scorekeeper.text import DOT, aligned, left_to_right

_TableLines = Callable[[ReportTable], list[str]]


def terminal_text(report: Report, *, money: bool = False) -> str:
    return _text(report, money, _in_columns)


def chat_text(report: Report, *, money: bool = False) -> str:
    return left_to_right(_text(report, money, _in_lines))


def _text(report: Report, money: bool, table_lines: _TableLines) -> str:
    paragraphs = [[report.name], *_paragraphs(report.shown(money).blocks, table_lines)]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines))


def _paragraphs(blocks: Iterable[Block], table_lines: _TableLines) -> Iterator[list[str]]:
    for block in blocks:
        match block:
            case Section():
                first, *others = list(_paragraphs(block.blocks, table_lines)) or [[]]
                if first:
                    yield from ([block.title, block.summary, *first], *others)
            case Sentences():
                yield [block.label and block.label + ":", *block.lines]
            case ReportTable():
                yield [block.title, *table_lines(block)]
                yield [block.note]
            case ScoreSheet():
                yield [*table_lines(block.table()), block.key(shaded=False)]
                yield table_lines(block.duties_table()) if block.duties else []
            case KeyFigures():
                yield [DOT.join(filter(None, [f"{one.label}: {one.value}", one.detail])) for one in block.items]
            case Banner():
                yield [block.name, block.above, block.below, block.caption if block.mark else ""]
            case TableResult():
                yield [_outcome(block)]
            case TableResults():
                yield list(map(_outcome, block.items))
            case LineChart():
                pass


def _outcome(outcome: TableResult) -> str:
    players = ", ".join(
        " ".join(filter(None, [f"{one.place}." if one.place else "", one.name, one.figure])) for one in outcome.placings
    )
    return ": ".join(filter(None, [DOT.join(filter(None, [outcome.title, outcome.status])), players]))


def _in_columns(table: ReportTable) -> list[str]:
    left = [at for at in range(len(table.header)) if is_text_column(table, at)]
    return aligned([table.header, *table_texts(table)], left)


def _in_lines(table: ReportTable) -> list[str]:
    """'1. Anna: 60'. Every further figure comes with its column's head."""

    def headed(cells: list[str], first: int) -> list[str]:
        heads = ["" if at in table.self_evident else head for at, head in enumerate(table.header)]
        return [f"{head} {cell}".strip() for head, cell in list(zip(heads, cells, strict=True))[first:] if cell]

    if not table.ranked_by:
        return [DOT.join(filter(None, [cells[0], *headed(cells, 1)])) for cells in table_texts(table)]
    single = table.ranked_by == (2,)
    return [
        f"{cells[0] + '.' if cells[0] else '–'} {cells[1]}: "
        + DOT.join([cells[2], *headed(cells, 3)] if single else headed(cells, 2))
        for cells in table_texts(table)
    ]
