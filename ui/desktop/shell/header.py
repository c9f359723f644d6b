"""The green bar: where you are, the night's phases, undo, and the night's menus."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu

from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import Text, row, tooltip
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.painting import CENTRE, Canvas, Painter, text_width
from ui.desktop.kit.theme import Colours, font

_TITLE_PIXELS, _SMALLEST_TITLE, _PHASE_PIXELS = 16, 14, 14
# What a long title may claim before the phases have all that they need.
_TITLE_WIDTH = 240
_GAP = 12


class _Title(Text):
    """A long one is cut, where another text would shrink until nobody can read it."""

    def shown(self, grown: float = 1) -> str:
        metrics = QFontMetrics(font(round(_SMALLEST_TITLE * grown), True))
        return metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() - _GAP)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        pixels = min(_TITLE_PIXELS * grown, rect.height() / 1.2)
        painter.text(rect.adjusted(0, 0, -_GAP, 0), self.shown(grown), pixels, c.on_felt, bold=True)


class _Phases(Canvas):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.phases: list[tuple[str, bool]] = []
        self.pills: list[QRectF] = []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at, pill in enumerate(self.pills):
            if pill.contains(event.position()):
                self.chosen.emit(at)

    def _widths(self, size: int) -> list[int]:
        return [text_width(name, size, now) + (24 if now else 14) for name, now in self.phases]

    def needed(self, size: int = _PHASE_PIXELS) -> int:
        return sum(self._widths(size)) + _GAP * len(self.phases)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        size = round(_PHASE_PIXELS * grown)
        widths, squeeze = self._widths(size), min(1, self.width() / max(1, self.needed(size)))
        left, self.pills = 0.0, []
        for (name, now), width in zip(self.phases, widths, strict=True):
            if left:
                gap = QRectF(left - _GAP * squeeze, 0, _GAP * squeeze, self.height())
                painter.text(gap, "›", size, c.felt_muted, align=CENTRE)
            pill = QRectF(left, self.height() / 2 - size, width * squeeze, size * 2)
            self.pills.append(pill)
            if now:
                painter.box(pill, c.on_felt, radius=size)
            painter.text(
                pill, name, size * min(1, squeeze * 1.15), c.felt if now else c.felt_muted, bold=now, align=CENTRE
            )
            left += (width + _GAP) * squeeze


class HeaderBar(QFrame):
    def __init__(
        self, home: Callable[[], None], undo: Callable[[], None], redo: Callable[[], None], phones: Callable[[], None]
    ) -> None:
        super().__init__()
        self.setProperty("role", "felt")
        self.home = ActionChip("‹ " + _("Start"), home, tone="felt")
        self.home.setShortcut("Alt+Left")
        self.title = _Title(pixels=_TITLE_PIXELS)
        self.phases = _Phases()
        self.undo = ActionChip("↶ " + _("Undo"), undo, tone="felt")
        self.redo = ActionChip("↷", redo, tone="felt", pixels=16)
        self.redo.setAccessibleName(_("Redo"))
        self.menus: dict[str, ActionChip] = {}
        self.phones = ActionChip("", phones, tone="felt")
        items = self.home, self.title, self.phases, self.undo, self.redo, self.phones
        self._row = row(*items, spacing=4, margin=(12, 0, 12, 4))
        self._row.insertSpacing(1, 8)
        self.setLayout(self._row)

    def add_menu(self, name: str, text: str, keys: str) -> QMenu:
        menu = QMenu(self)
        chip = ActionChip(text, lambda: menu.popup(chip.mapToGlobal(chip.rect().bottomLeft())), tone="felt")
        # The menu has the mouse while it leaves the chip, which would stay lit.
        menu.aboutToHide.connect(lambda: chip.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
        menu.aboutToHide.connect(chip.update)
        self.menus[name] = chip
        self._row.addWidget(chip)
        chip.setShortcut(keys)
        chip.setToolTip(key_hint(keys))
        return menu

    def show_page(self, title: str, phases: list[tuple[str, bool]], back: str, menus: Collection[str]) -> None:
        self.title.set_text(title)
        self.title.setToolTip(tooltip(title))
        self.home.set(text="‹ " + back, visible=bool(back))
        for name, chip in self.menus.items():
            chip.set(visible=name in menus)
        if phases != self.phases.phases:
            self.phases.phases = phases
            self.phases.setAccessibleName(next((name for name, now in phases if now), ""))
            self.phases.update()
        self._row.setStretchFactor(self.title, min(text_width(title, _TITLE_PIXELS, True) + _GAP, _TITLE_WIDTH))
        self._row.setStretchFactor(self.phases, self.phases.needed())
        # The strip may be painted before the next layout, at the width of a page that had no phases.
        self._row.activate()

    def show_phones(self, count: int | None, offered: bool) -> None:
        text = _("Phones") if count is None else "● " + plural("{count} phone", "{count} phones", count)
        self.phones.set(text=text, visible=offered or count is not None)

    def show_history(self, undo: str | None, redo: str | None) -> None:
        for chip, name in ((self.undo, undo), (self.redo, redo)):
            chip.setEnabled(name is not None)
            chip.setToolTip(tooltip(name or ""))
