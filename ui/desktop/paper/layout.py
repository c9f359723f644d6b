"""A printout is a list of strips across the page. This cuts it into A4 pages and paints them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.desktop.paper.ink import BLACK, QUIET, SMALL, TITLE, require_font, stroke

PAGE_WIDTH, PAGE_HEIGHT = 2100, 2970
LEFT, TOP = 180, 130
WIDTH, HEIGHT = 1780, 2640


@dataclass(frozen=True)
class Strip:
    """`paint` gets a painter whose origin is the strip's top left corner, and the strip's final height."""

    height: float
    paint: Callable[[QPainter, float], None] | None = None
    # Repeated above this strip when it opens a page.
    header: "Strip | None" = None
    keep_with_next: bool = False
    # How much more of a page's spare height the strip takes.
    stretch: float = 0
    # Left out rather than given a page of its own.
    optional: bool = False


Page = list[Strip]

NEW_PAGE = Strip(HEIGHT + 1)


def gap(height: float = 44) -> Strip:
    return Strip(height)


def kept(strips: Sequence[Strip]) -> list[Strip]:
    """The strips, never parted from the one that follows."""
    return [replace(strip, keep_with_next=True) for strip in strips]


def paginate(strips: Sequence[Strip]) -> list[Page]:
    pages: list[Page] = [[]]
    for group in _groups(strips):
        if sum(strip.height for strip in (*pages[-1], *group)) > HEIGHT:
            if group[-1].optional:
                continue
            pages.append([])
        for strip in group:
            if not pages[-1]:
                if strip.paint is None:
                    continue
                pages[-1] += [strip.header] if strip.header else []
            pages[-1].append(strip)
    return [_stretched(page) for page in pages if page]


def _groups(strips: Sequence[Strip]) -> list[list[Strip]]:
    groups: list[list[Strip]] = [[]]
    for strip in strips:
        if sum(member.height for member in groups[-1]) + strip.height > HEIGHT * 0.6:
            groups.append([])
        groups[-1].append(strip)
        if not strip.keep_with_next:
            groups.append([])
    return [group for group in groups if group]


def _stretched(page: Page) -> Page:
    wanted = sum(strip.stretch for strip in page)
    share = min(1, (HEIGHT - sum(strip.height for strip in page)) / wanted) if wanted else 0
    return [replace(strip, height=strip.height + strip.stretch * share) for strip in page]


def paint_strips(painter: QPainter, strips: Sequence[Strip]) -> None:
    top = 0.0
    for strip in strips:
        if strip.paint:
            painter.save()
            painter.translate(0, top)
            strip.paint(painter, strip.height)
            painter.restore()
        top += strip.height


def unbroken(strips: Sequence[Strip], room: float) -> Strip:
    """One strip, made smaller if it is higher than `room`."""
    whole = sum(strip.height for strip in strips)
    height = min(whole, room - 1)

    def paint(painter: QPainter, _height: float) -> None:
        painter.translate(WIDTH * (1 - height / whole) / 2, 0)
        painter.scale(height / whole, height / whole)
        paint_strips(painter, strips)

    return Strip(height, paint if whole else None)


class Printout(ABC):
    """Something to put on paper. A subclass gives its title and its strips."""

    title: str
    subtitle: str = ""
    # Off where every page is handed to someone else.
    has_masthead = True
    # Whether money is shown. None where there is nothing to choose.
    money: bool | None = None

    @abstractmethod
    def body(self) -> list[Strip]: ...

    def with_money(self, money: bool) -> "Printout":
        return self

    @property
    def name(self) -> str:
        return DOT.join(part for part in (self.title, self.subtitle) if part)

    def strips(self) -> list[Strip]:
        require_font()
        return [self._masthead(), *self.body()] if self.has_masthead else self.body()

    @cached_property
    def pages(self) -> list[Page]:
        return paginate(self.strips())

    def paint_page(self, painter: QPainter, index: int, paper: QRectF) -> None:
        """Paint a page as large as fits `paper`."""
        scale = min(paper.width() / PAGE_WIDTH, paper.height() / PAGE_HEIGHT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(paper.center().x() - PAGE_WIDTH * scale / 2, paper.top())
        painter.scale(scale, scale)
        painter.translate(LEFT, TOP)
        paint_strips(painter, self.pages[index])
        self.paint_foot(painter, index)
        painter.restore()

    def paint_foot(self, painter: QPainter, index: int) -> None:
        number = _("Page {page} of {pages}").format(page=index + 1, pages=len(self.pages))
        SMALL.draw(painter, 0, HEIGHT + 60, SMALL.elide(self.name, WIDTH - SMALL.width(number) - 60))
        SMALL.draw(painter, WIDTH, HEIGHT + 60, number, "right")

    def _masthead(self) -> Strip:
        lines = [(TITLE, line) for line in TITLE.wrap(self.title, WIDTH)]
        lines += [(QUIET, line) for line in QUIET.wrap(self.subtitle, WIDTH) if line]

        def paint(painter: QPainter, height: float) -> None:
            top = 0.0
            for style, line in lines:
                style.draw(painter, 0, top + style.leading / 2, line)
                top += style.leading
            stroke(painter, QLineF(0, top + 18, WIDTH, top + 18), 6, BLACK)

        return Strip(sum(style.leading for style, _line in lines) + 40, paint)
