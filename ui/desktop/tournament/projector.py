"""The window for the second screen. It has no controls: it follows the desk, and turns its own pages."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from scorekeeper.app.desk import Desk, DeskChanged
from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.awake import Awake
from ui.desktop import on_demand
from ui.desktop.kit.context import Context
from ui.desktop.kit.painting import Painter
from ui.desktop.tournament.projector_listing import Listing
from ui.desktop.tournament.projector_prizes import paint_notice, paint_prizes
from ui.desktop.tournament.projector_slides import Slide, calls_time, slides
from ui.desktop.tournament.projector_stage import SlideGeometry, paint_clock, paint_code, paint_frame

_WINDOW = 960, 540
_PAGE_MS, _PRIZE_MS = 9_000, 45_000
# More often than the second that it shows, so that none is skipped.
_TICK_MS = 250
# Nothing announces that the network, and with it the phones' address, has changed.
_LOOK_MS = 3_000


class Projector(QWidget):
    """A page is painted once and kept; each second repaints only the clock."""

    dismissed = Signal()

    def __init__(self, context: Context, desk: Desk) -> None:
        # With a parent it would lie on top of the desk, and be minimised with it.
        super().__init__()
        self._context, self.desk = context, desk
        self.slides: list[Slide] = []
        self.pages: list[tuple[Slide, Listing | None, int]] = []
        self.page = 0
        self._awake = Awake()
        self.watch_url = ""
        self._picture: QPixmap | None = None
        self._scene, self._clock = desk.room.scene(), desk.room.clock()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # The keys stay with the desk.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 300)
        self.resize(*_WINDOW)
        self.pager, self.ticker, self._soon = QTimer(self), QTimer(self), QTimer(self, singleShot=True)
        self.pager.timeout.connect(self.turn_page)
        self.ticker.timeout.connect(self.tick)
        self._soon.timeout.connect(self._follow)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._screens_changed, Qt.ConnectionType.QueuedConnection)
        self._looker = QTimer(self, interval=_LOOK_MS)
        self._looker.timeout.connect(self._follow_phones)
        self._looker.start()
        context.phones_changed.connect(self._follow_phones)
        context.destroyed.connect(self.close)
        desk.listeners.append(self._heard)
        self._follow()
        self._follow_phones()

    @property
    def slide(self) -> Slide:
        return self.pages[self.page][0]

    def take_screen(self) -> None:
        """All of a screen that the desk is not on. It never covers the only one."""
        own = self._context.window.screen()
        other = next((one for one in QGuiApplication.screens() if one != own), None)
        self.setScreen(other or own)
        self.move((other or own).availableGeometry().center() - self.rect().center())
        self._fill_screen(other is not None)

    def _screens_changed(self) -> None:
        if self.isVisible():
            self.hide()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(*_WINDOW)
            self.take_screen()

    def _fill_screen(self, full: bool) -> None:
        self.setCursor(Qt.CursorShape.BlankCursor if full else Qt.CursorShape.ArrowCursor)
        # `showFullScreen` would take the keys from the desk.
        self.setWindowState(Qt.WindowState.WindowFullScreen if full else Qt.WindowState.WindowNoState)
        self.show()

    # Following the desk

    def _heard(self, _event: DeskChanged) -> None:
        # The desk shows its own result first.
        self._soon.start(0)

    def _follow(self) -> None:
        if self.desk.gone:
            self.close()
            return
        self._scene, self._clock = self.desk.room.scene(), self.desk.room.clock()
        if self.desk.running and not self._clock.paused:
            self.ticker.start(_TICK_MS)
        else:
            self.ticker.stop()
        before, self.slides = self.slides, slides(self.desk)
        if self.slides != before:
            # Results arrive in bursts, and the later pages must still get their turn.
            same = [(one.title, one.prizes) for one in before] == [(one.title, one.prizes) for one in self.slides]
            self.setWindowTitle(_("Projector") + DOT + self.desk.title)
            self._arrange(anew=not same)
        self.update()

    def _follow_phones(self) -> None:
        url = "" if self._context.phones is None else on_demand.phones.watch_url(self._context, self.desk.id)
        if url != self.watch_url and self._looker.isActive():
            self.watch_url = url
            self._arrange(anew=False)
            self.update()

    def tick(self) -> None:
        clock = self.desk.room.clock()
        if clock == self._clock:
            return
        before, self._clock = self._clock, clock
        if self.desk.room.scene() != self._scene or calls_time(clock) != calls_time(before):
            self._follow()
        elif self.slide.timed:
            self.update(self._stage.clock(self.slide).toAlignedRect())

    # Pages

    @property
    def _stage(self) -> SlideGeometry:
        # The prize-giving has the wall to itself.
        return SlideGeometry(self.width(), self.height(), coded=bool(self.watch_url) and self._scene[0] != "prizes")

    def _arrange(self, anew: bool) -> None:
        self.pages, self._picture = [], None
        for slide in self.slides:
            listing = Listing(slide.lines, self._stage) if slide.lines else None
            self.pages += [(slide, listing, at) for at in range(len(listing.pages) if listing else 1)]
        self.page = 0 if anew else self.page % len(self.pages)
        if len(self.pages) == 1:
            self.pager.stop()
        elif anew or not self.pager.isActive():
            self._show_page(self.page)

    def turn_page(self) -> None:
        self._show_page((self.page + 1) % len(self.pages))

    def _show_page(self, page: int) -> None:
        self.page, self._picture = page, None
        self.pager.start(_PRIZE_MS if self.slide.prizes else _PAGE_MS)
        self.update()

    def _painted(self) -> QPixmap:
        (slide, listing, at), stage = self.pages[self.page], self._stage
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        with Painter(picture) as painter:
            paint_frame(painter, stage, slide, listing.page_words(at) if listing else "")
            if listing:
                listing.paint(painter, at)
            elif slide.prizes:
                paint_prizes(painter, stage, slide.prizes)
            elif slide.notice:
                paint_notice(painter, stage, slide.notice)
            # Last, so that no confetti lies on it.
            if stage.coded:
                paint_code(painter, stage, self.watch_url)
        return picture

    # Qt's events

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None:
            self._picture = self._painted()
        with Painter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self.slide.timed:
                paint_clock(painter, self._stage.clock(self.slide), self._clock)

    def showEvent(self, event: QShowEvent) -> None:
        self._awake.set(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(anew=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen(not self.isFullScreen())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F11, Qt.Key.Key_Escape):
            self._fill_screen(event.key() == Qt.Key.Key_F11 and not self.isFullScreen())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._awake.set(False)
        for timer in (self.pager, self.ticker, self._soon, self._looker):
            timer.stop()
        if self._heard in self.desk.listeners:
            self.desk.listeners.remove(self._heard)
        if event.spontaneous():
            self.dismissed.emit()
