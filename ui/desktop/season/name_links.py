"""Makes the players' names in a table lead to their pages."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from scorekeeper.text import left_to_right
from ui.desktop.kit.figures import FiguresView, Index, Role
from ui.desktop.kit.painting import LEFT
from ui.desktop.kit.theme import colours

_PADDING, _MARK = 14, 26


class NameLinks(QStyledItemDelegate):
    """Only the name itself is a link: a click beside it chooses the row. With `enter`, that key follows the row's."""

    def __init__(self, view: FiguresView, follow: Callable[[str], object], enter: bool = True) -> None:
        super().__init__(view)
        self._view, self._follow = view, follow
        self._names: dict[str, str] = {}
        self._hovered = QModelIndex()
        view.setItemDelegate(self)
        view.setMouseTracking(True)
        view.viewport().installEventFilter(self)
        view.clicked.connect(self._clicked)
        if enter:
            view.activated.connect(self._activated)

    def know(self, names: Iterable[str]) -> None:
        self._names = {left_to_right(name): name for name in names}

    def _name(self, index: Index) -> str | None:
        is_text = index.isValid() and index.data(Role.TextAlignmentRole) == LEFT
        return self._names.get(index.data().lstrip("\N{EM SPACE}")) if is_text else None

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._name(index):
            if index.data(Role.ForegroundRole) is None:
                option.palette.setColor(QPalette.ColorRole.Text, colours().accent)
            font = QFont(option.font)
            font.setUnderline(index == self._hovered)
            option.font = font

    def _link_at(self, point: QPoint) -> QModelIndex:
        index = self._view.indexAt(point)
        if self._name(index):
            width = QFontMetrics(index.data(Role.FontRole)).horizontalAdvance(index.data()) + _PADDING
            width += _MARK * (index.data(Role.DecorationRole) is not None)
            if point.x() <= self._view.visualRect(index).left() + width:
                return index
        return QModelIndex()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._hover(self._link_at(event.position().toPoint()))
        elif event.type() == QEvent.Type.Leave:
            self._hover(QModelIndex())
        return False

    def _hover(self, index: QModelIndex) -> None:
        if index != self._hovered:
            self._hovered, viewport = index, self._view.viewport()
            viewport.setCursor(Qt.CursorShape.PointingHandCursor if index.isValid() else Qt.CursorShape.ArrowCursor)
            viewport.update()

    def _clicked(self, index: QModelIndex) -> None:
        if index == self._hovered and (name := self._name(index)):
            self._follow(name)

    def _activated(self, index: QModelIndex) -> None:
        cells = (index.siblingAtColumn(at) for at in range(len(self._view.table.header)))
        if self._view.isVisible() and (name := next(filter(None, map(self._name, cells)), None)):
            self._follow(name)
