"""The main window: one page at a time under the header."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QFileSystemWatcher, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from scorekeeper.app.archive import Archive, ArchiveChanged, Event
from scorekeeper.app.groups import Group, Groups
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, StoredTournament
from scorekeeper.text import short_names
from ui.desktop import on_demand
from ui.desktop.kit import appearance, player_colours
from ui.desktop.kit.basics import column, holder, scrolling
from ui.desktop.kit.context import SERVED, Context
from ui.desktop.kit.page import Page
from ui.desktop.kit.theme import scale
from ui.desktop.season.page_updates import keep_page_current
from ui.desktop.shell import actions
from ui.desktop.shell.header import HeaderBar
from ui.desktop.shell.menus import Menus
from ui.desktop.shell.page_undo import PageUndo, Step
from ui.desktop.shell.toast import Toast
from ui.desktop.table.page import NightPage

if TYPE_CHECKING:
    from ui.desktop.shell.banner import LaptopsBanner

# The phones' server and the shared folder start after the window is first drawn.
_SERVE_AFTER_MS = 300


class MainWindow(QMainWindow):
    closed = Signal()
    # The window has a new `context`.
    group_opened = Signal()

    def __init__(
        self, archive: Archive, parent: QWidget | None = None, demo: bool = False, groups: Groups | None = None
    ) -> None:
        super().__init__(parent)
        self.demo = demo
        self.setAcceptDrops(True)
        self.resize(1366, 720)
        self.scheme: str = archive.preference("scheme", "system")
        self.toast = Toast(self)
        self.page = Page()
        self._undo = PageUndo(archive, self.page)
        self._steps: tuple[str | None, str | None] = (None, None)
        self._said_of_step = ""
        # The pages on the way back, with their titles.
        self._trail: list[tuple[str, Callable[[], Page]]] = []
        self._reopen: Callable[[], None] = self._resume
        self._use(archive, groups)

    def _use(self, archive: Archive, groups: Groups | None) -> None:
        """All that belongs to one group hangs on its context, and ends with it."""
        self.context = context = Context(archive, self, groups)
        context.changed.connect(self._hear)
        context.demo_wanted.connect(self._open_demo)
        context.night_wanted.connect(self.open_night)
        context.home_wanted.connect(self.go_home)
        context.season_wanted.connect(self.show_season)
        context.page_wanted.connect(self._visit)
        # Queued, so that the dialog or menu that asks for it closes first.
        context.group_wanted.connect(self.switch_group, Qt.ConnectionType.QueuedConnection)
        context.groups_changed.connect(self._show_groups)
        context.said.connect(self._say)
        context.booked.connect(self._note_booking)
        context.phones_changed.connect(self._show_phones)
        context.sharing_changed.connect(self._show_banner)
        actions.guard(context)
        keep_page_current(context)
        self._watcher = QFileSystemWatcher(context)
        self._watcher.fileChanged.connect(self._catch_up)
        self._watcher.directoryChanged.connect(self._catch_up)
        self._know_players()
        self._build()
        if archive.preference(SERVED):
            QTimer.singleShot(_SERVE_AFTER_MS, context, lambda: on_demand.phones.resume(context))
        if archive.is_sharing():
            QTimer.singleShot(_SERVE_AFTER_MS, context, lambda: on_demand.laptops.resume(context))

    def _build(self) -> None:
        self._show_title()
        self.menus = Menus(self)
        self.setMenuBar(self.menus)
        self.header = HeaderBar(self.go_back, self.undo, self.redo, self.offer_phones)
        self.header.phases.chosen.connect(lambda at: self.page.choose_phase(at))
        self.table_menu = self._page_menu("table", _("Table"), "Alt+T")
        self.tournament_menu = self._page_menu("tournament", _("Tournament"), "Alt+T")
        self.projector_menu = self._page_menu("projector", _("Projector"), "Alt+M")
        self.rules_menu = self._page_menu("rules", _("Rules"), "Alt+R")
        self.output_menu = self._page_menu("print", _("Print"), "Alt+P")
        self.header.setFixedHeight(round(40 * scale(self)))
        self._area = scrolling(QWidget())
        self.banner: LaptopsBanner | None = None
        self._rows = column(self.header, (self._area, 1), spacing=0)
        self.setCentralWidget(holder(self._rows))
        self._reopen()

    def _show_title(self) -> None:
        archive, groups = self.context.archive, self.context.groups
        group = groups.of(archive).title if groups.others(archive) else ""
        what = _("Demo: nothing here is kept") if self.demo else group
        self.setWindowTitle(f"Scorekeeper · {what}" if what else "Scorekeeper")

    def _show_groups(self) -> None:
        self._show_title()
        self.page.refresh()

    def _page_menu(self, name: str, title: str, keys: str) -> QMenu:
        menu = self.header.add_menu(name, title, keys)

        def refill() -> None:
            menu.clear()
            if fill := self.page.menus().get(name):
                fill(menu)

        menu.aboutToShow.connect(refill)
        return menu

    def _resume(self) -> None:
        """The night that was on screen when the program was cut off, or else the latest if it is unfinished."""
        archive = self.context.archive
        shown = archive.night(archive.preference("open_night", 0))
        if shown and not shown.deleted:
            self.open_night(shown.id)
        elif (latest := archive.latest_nights(1)) and not latest[0].counted().finished:
            self.open_night(latest[0].id)
        else:
            self.go_home()

    # Pages

    def go_home(self) -> None:
        from ui.desktop.home.start import StartPage

        self._trail.clear()
        page = StartPage(self.context)
        page.game_chosen.connect(self.new_night)
        page.tournament_wanted.connect(self.new_tournament)
        self._show(page, self.go_home)

    def go_back(self) -> None:
        tournament = self.page.part_of()
        if tournament is not None:
            self.open_night(tournament)
        elif self._trail:
            self._make(self._trail.pop()[1])
        else:
            self.go_home()

    def _visit(self, make: Callable[[], Page]) -> None:
        self._mark_way_back()
        self._make(make)

    def _mark_way_back(self) -> None:
        if again := self.page.again():
            [title] = short_names([self.page.title()], 14).values()
            self._trail.append((title, again))

    def _make(self, make: Callable[[], Page]) -> None:
        self._show(make(), partial(self._make, make))

    def new_night(self, game: AnyGame) -> None:
        from ui.desktop.home.new_night import NewNightPage

        self._show(NewNightPage(self.context, game), partial(self.new_night, game))

    def new_tournament(self) -> None:
        from ui.desktop.tournament.setup import SetupPage

        self._show(SetupPage(self.context), self.new_tournament)

    def show_season(self, season_id: int | None = None) -> None:
        """Without an id, the season of the latest night."""
        from ui.desktop.season.page import SeasonPage

        self._trail.clear()
        page = SeasonPage(self.context)
        page.season_id = season_id
        self._show(page, partial(self.show_season, season_id))

    def open_night(self, night_id: int) -> None:
        self.toast.hide()
        # The new page must find what is half entered on the old one, and a hidden page stores that.
        self.page.hide()
        self._mark_way_back()
        stored = self.context.archive.night(night_id)
        if stored is None or stored.deleted:
            self.go_home()
        elif isinstance(stored, StoredTournament):
            from ui.desktop.tournament.page import DeskPage

            left = self.page.table.stored.place if isinstance(self.page, NightPage) else None
            shown = left.round if left and left.tournament_id == night_id else None
            self._show(DeskPage(self.context, stored, shown), partial(self.open_night, night_id))
        else:
            self._show(NightPage(self.context, stored), partial(self.open_night, night_id))

    def _show(self, page: Page, reopen: Callable[[], None]) -> None:
        self.page, self._reopen, self._undo = page, reopen, PageUndo(self.context.archive, page)
        page.setProperty("role", "clear")
        page.turned.connect(self._show_header)
        page.print_wanted.connect(partial(actions.print_season, self.context))
        page.export_wanted.connect(partial(actions.export_season, self.context))
        # The old page may be the caller, so it must outlive this call.
        if old := self._area.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()
        self._area.setWidget(page)
        self.context.archive.remember("open_night", page.scope)
        self.context.scope = page.scope
        self._refresh()
        page.take_focus()

    def _catch_up(self) -> bool:
        """Show what another window or command has changed. True if undo would now do something else."""
        before = self._steps
        if self.isVisible():
            self.context.archive.look_outside()
            self._watch()
        return self._steps != before

    def _watch(self) -> None:
        # A file that was replaced drops out of the watch, and the archive may have moved on to another.
        path, watcher = self.context.archive.path, self._watcher
        for name in {str(path), str(path.parent)}.difference(watcher.files(), watcher.directories()):
            watcher.addPath(name)

    def _hear(self, event: Event) -> None:
        if isinstance(event, ArchiveChanged):
            before = self._steps
            self._refresh()
            # “Undone: hand 3” must not stand above a new hand 3.
            if self._steps != before and self.toast.text() == self._said_of_step:
                self.toast.hide()
            # While phones are served, the change is probably theirs, and the hub announces it.
            if event.outside and self._steps != before and self.context.phones is None:
                self._say(self.page.news() or _("Another window has made changes. This is the latest state."))

    def _know_players(self) -> None:
        self._numbers = self.context.archive.player_numbers()
        player_colours.know(self._numbers)

    def _refresh(self) -> None:
        self._know_players()
        self.page.refresh()
        self._show_header()
        self._show_banner()
        self._watch()

    def _show_banner(self) -> None:
        archive = self.context.archive
        counts = archive.question_count(), archive.question_count(notices=True)
        needed = any(counts) or bool(self.context.sharing_trouble or archive.safety_remark())
        if needed and not self.banner:
            from ui.desktop.shell.banner import LaptopsBanner

            self.banner = LaptopsBanner(self.context)
            self._rows.insertWidget(1, self.banner)
        if self.banner:
            self.banner.show_state(*counts)
            self.banner.setVisible(needed)

    def _show_header(self) -> None:
        page = self.page
        occasion = self.header.menus["tournament"]
        if "tournament" in page.menus():
            occasion.set(text=page.occasion())
        before = self._trail[-1][0] if self._trail else _("Start")
        back = "" if self._reopen == self.go_home else before if page.part_of() is None else occasion.caption
        self._steps = self.context.archive.steps(page.scope)
        undo, redo = (step.name for step in self._undo.steps())
        self.header.show_page(page.title(), page.phases(), back, page.menus())
        self.header.show_history(undo, redo)
        self.menus.show_page(page.scope != ARCHIVE, undo, redo)
        self._show_phones()

    def _show_phones(self) -> None:
        count, page = self.context.phones, self.page
        if count is None or page.scope == ARCHIVE or self.context.served in (page.scope, page.part_of()):
            self.header.show_phones(count, offered="tournament" in page.menus())
        else:
            # They follow another night than the one on show.
            self.header.show_phones(None, offered=True)

    # Commands

    def offer_phones(self) -> None:
        on_demand.phones.show(self.context, self.page.scope)

    def undo(self) -> None:
        # If another window has just changed something, show it first: undo would take back what nobody here has seen.
        if not (self._catch_up() or self.page.discard_input()):
            self._step(self._undo.steps()[0], _("Undone: {change}"))

    def redo(self) -> None:
        if not self._catch_up():
            self._step(self._undo.steps()[1], _("Redone: {change}"))

    def _note_booking(self) -> None:
        self._undo.note_booking()
        self._show_header()

    def _step(self, step: Step, done: str) -> None:
        if step.name and self.context.attempt(step.take):
            self._said_of_step = done.format(change=step.name)
            self._say(self._said_of_step)
        self._show_header()

    def switch_language(self, code: str) -> None:
        self.context.archive.remember("language", code)
        appearance.speak(code)
        QTimer.singleShot(0, self, self._build)

    def switch_scheme(self, scheme: str) -> None:
        self.scheme = scheme
        self.context.archive.remember("scheme", scheme)
        appearance.dress(scheme)
        QTimer.singleShot(0, self, self._build)

    def switch_group(self, group: Group) -> None:
        from ui.desktop.shell import switching

        old = self.context
        if group.file == old.groups.of(old.archive).file:
            return
        if archive := switching.open_other(old, group, self.scheme):
            # A hidden page stores what is half entered on it.
            self.page.hide()
            self.toast.hide()
            self._area.deleteLater()
            switching.leave(old)
            self._reopen = self.go_home
            self._use(archive, old.groups)
            self.group_opened.emit()

    def _open_demo(self) -> None:
        from scorekeeper.demo import demo_archive

        with ExitStack() as stack:
            demo = MainWindow(stack.enter_context(demo_archive()), self, demo=True)
            kept = stack.pop_all()
        demo.closed.connect(lambda: kept.close())
        demo.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        demo.resize(self.size())
        demo.show()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _say(self, text: str) -> None:
        self.toast.say(text, self.header.height())

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.setFixedHeight(round(40 * scale(self)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._catch_up()
            # Players' colours are global, and the demo's window may have set its own.
            if player_colours.know(self._numbers):
                self.update()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def open_files(self, paths: list[Path]) -> None:
        """Imports them after returning, since the program they were dragged from waits, and after any open dialog."""

        def import_them() -> None:
            if QApplication.activeModalWidget():
                QTimer.singleShot(200, self, import_them)
                return
            # A demo lies above this window: it would hide the file, while the keys went to it.
            for demo in self.findChildren(MainWindow):
                demo.close()
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            self.activateWindow()
            on_demand.importing.import_files(self.context, paths)

        if paths:
            QTimer.singleShot(0, self, import_them)

    def closeEvent(self, event: QCloseEvent) -> None:
        if isinstance(self.page, NightPage) and self.page.table.score.finished:
            self.context.archive.remember("open_night", 0)
        self.context.closing.emit()
        self.closed.emit()
