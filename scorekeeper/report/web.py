"""A report as one web page: no script, and nothing loaded from elsewhere."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, partial

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from resources import FOLDER
from scorekeeper import i18n, tables, text
from scorekeeper.report.model import Block, LineChart, Report, Section, walk
from scorekeeper.report.plot import plot

# The style sheet's classes for players.
_COLOURS = tuple(f"p{at}" for at in range(16))
_LONG_WORD = 10


def web_page(report: Report, *, money: bool = False) -> str:
    shown = report.shown(money)
    blocks = list(walk(shown.blocks))
    names = Counter(name for block in blocks if isinstance(block, LineChart) for name in block.series)
    stored = {name: _COLOURS[at - 1] for name, at in report.player_numbers.items() if at <= len(_COLOURS)}
    # The colours left over go to the regulars, who are in the most charts.
    regulars = [name for name, _charts in names.most_common()]
    colours = {name: colour for name, colour in _colours_among(stored, regulars).items() if colour}
    sections = [block for block in blocks if isinstance(block, Section) and block.title]
    chapters = [block for block in shown.blocks if isinstance(block, Section) and block.title]
    folded = [section for section in sections if section.folded and section.title in names]
    anchors = {id(section): f"s{at}" for at, section in enumerate([*chapters, *folded], 1)}
    return (
        _environment()
        .get_template("page.html")
        .render(
            report=shown,
            chapters=chapters,
            anchor=lambda section: anchors.get(id(section)),
            links={section.title: anchors[id(section)] for section in folded},
            colours=colours,
            colours_among=partial(_colours_among, colours),
        )
    )


def _colours_among(colours: Mapping[str, str], names: Collection[str]) -> dict[str, str]:
    """Whoever has no colour of his own borrows one that nobody else here has, or stays grey."""
    own = {name: colours[name] for name in names if name in colours}
    spare = (colour for colour in _COLOURS if colour not in own.values())
    return {name: own.get(name) or next(spare, "") for name in names}


def _kinds(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    return ((type(block).__name__, block) for block in blocks)


def _has_long_word(words: str) -> bool:
    """It would be cut in two in half of a phone's width."""
    return any(len(word) > _LONG_WORD for word in re.split("[ -]", words))


def _in_reading_order(value: object) -> object:
    return text.left_to_right(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_in_reading_order,
    )
    environment.tests["long_worded"] = _has_long_word
    helpers = [i18n._, i18n.language, tables.table_texts, tables.is_text_column, text.number, text.short_names, plot]
    environment.globals |= {helper.__name__: helper for helper in helpers} | {"kinds": _kinds, "DOT": text.DOT}
    return environment
