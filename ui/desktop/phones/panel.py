"""The codes to scan, who is connected, and what has arrived."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtWidgets import QSpinBox, QStackedLayout

from scorekeeper.app.phones.codes import WATCH
from scorekeeper.files.report import night_heading
from scorekeeper.i18n import _, plural
from ui.desktop.kit.appearance import long_date
from ui.desktop.kit.basics import Card, Item, button, card, column, holder, label, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.painting import Canvas, Painter
from ui.desktop.kit.qr import paint_qr
from ui.desktop.kit.theme import Colours
from ui.desktop.paper.ink import require_font
from ui.desktop.paper.phone_codes import PhoneCodes
from ui.desktop.paper.preview import PrintPreview
from ui.desktop.phones.help import Help
from ui.desktop.phones.hub import Hub
from ui.phone.streams import Phone

# The network can change while this is open: a hotspot is joined, a cable pulled.
_LOOK_MS = 2000
_PATIENCE_MS = 45_000


class _Code(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.url = ""
        self.setAccessibleName(_("QR code"))
        self.setMinimumSize(180, 180)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        if self.url:
            paint_qr(painter, rect, self.url)


class CodeCard(Card):
    def __init__(self, title: str, text: str, *beside: Item) -> None:
        super().__init__()
        self.code, self._address, words = _Code(), label(role="muted"), label(text)
        self._address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._address.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._address.setStyleSheet("font-size: 11px")
        words.setAlignment(Qt.AlignmentFlag.AlignTop)
        words.setFixedHeight(3 * words.fontMetrics().lineSpacing() + 2)
        head = holder(row(label(title, "heading", wrap=False), None, *beside))
        head.setFixedHeight(38)
        self.setLayout(column(head, words, (self.code, 1), self._address, spacing=6, margin=14))

    def show_url(self, url: str) -> None:
        if url != self.code.url:
            self.code.url = url
            self._address.setText(url)
            self.code.update()


def connected_words(phones: Sequence[Phone], at_tables: bool) -> list[str]:
    devices: dict[int, Counter[str]] = defaultdict(Counter)
    for phone in phones:
        devices[phone.table][phone.name or phone.device or _("Phone")] += 1

    def named(table: int) -> str:
        return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in devices[table].items())

    tables = sorted(devices.keys() - {WATCH})
    lines = [f"{_table_name(table, at_tables)}: {named(table)}" for table in tables]
    if WATCH in devices:
        watching = plural("{count} is watching", "{count} are watching", devices[WATCH].total())
        lines.insert(0, watching + (f": {named(WATCH)}" if len(devices[WATCH]) <= 8 else ""))
    return lines


def _table_name(table: int, at_tables: bool) -> str:
    return _("Table {number}").format(number=table) if at_tables else _("Keeping score")


def _code_name(table: int, at_tables: bool) -> str:
    return _table_name(table, at_tables) if at_tables else _("Keep score")


class PhonesDialog(Dialog):
    def __init__(self, context: Context, hub: Hub) -> None:
        assert hub.night
        self._title = night_heading(hub.night.head, long_date)
        super().__init__(context.window, _("Phones: {title}").format(title=self._title), 1060, 640)
        self._context, self._hub, self._at_tables = context, hub, hub.at_tables
        self._waited = False
        self.table = QSpinBox(prefix=_("Table") + " ", minimum=1)
        self.table.setAccessibleName(_("Table"))
        self.table.valueChanged.connect(self._show)
        enter_words = (
            _("Each table has its own code for hands or totals. From now on it is also on the table sheets.")
            if self._at_tables
            else _("Whoever scans this can enter hands, and take back the last one.")
        )
        self.entering = CodeCard(_("Keep score"), enter_words, *[self.table] * self._at_tables)
        self.watching = CodeCard(_("Follow along"), _("For everyone: the score as it stands. Nothing can be changed."))
        self.connected, self.arrived, self.notice = label(), label(), label()
        lists = [
            (column(label(title, "heading"), (scrolling(holder(column(lines, None))), 1), spacing=4), share)
            for title, lines, share in ((_("Connected"), self.connected, 2), (_("Latest entries"), self.arrived, 3))
        ]
        # The lists keep the codes apart, or a camera would see both.
        codes = row((self.entering, 6), (card(column(*lists, margin=14)), 5), (self.watching, 6), spacing=10)
        self.help, self._pages = Help(context, hub), QStackedLayout()
        self._notice = card(column(self.notice, margin=10), "notice")
        self._how = label(_("Phone on the same Wi-Fi as this computer, open the camera, scan. No app, no internet."))
        self.add(self._how, self._notice, (self._pages, 1))
        self._pages.addWidget(holder(codes))
        self._pages.addWidget(self.help)

        self.turn = button("", self._turn)
        self.buttons.insertWidget(0, self.turn)
        self.add_button(_("Print the codes …"), lambda: context.attempt(self._print))
        self.renew = self.add_button(_("New codes …"), self._renew)
        self.switch_off = self.add_button(_("Switch off"), self._switch_off)
        self.add_button(_("Back to the game"), self.accept, primary=True).setFocus()

        hub.changed.connect(self._show)
        looking = QTimer(self, interval=_LOOK_MS)
        looking.timeout.connect(self._show)
        looking.start()
        QTimer.singleShot(_PATIENCE_MS, self, self._lose_patience)
        self._show()

    def _show(self) -> None:
        hub, helping = self._hub, self._pages.currentWidget() is self.help
        links = hub.links()
        self.table.setMaximum(max(links.tables, default=1) if links else 1)
        self.entering.show_url(links.tables.get(self.table.value(), "") if links else "")
        self.watching.show_url(links.watch if links else "")
        lines = connected_words(hub.server.phones if hub.server else (), self._at_tables)
        self.connected.setText("\n".join(lines) or _("No phone yet."))
        self.arrived.setText("\n".join(f"{at}  {words}" for at, words in hub.arrivals) or _("Nothing yet."))
        self.notice.setText(self._trouble())
        self._notice.setVisible(bool(self.notice.text()))
        self._how.setVisible(not self.notice.text() and not helping)
        self.turn.setText("‹ " + _("Back to the codes") if helping else _("No phone gets through?"))
        if helping:
            self.help.show_addresses()

    def _trouble(self) -> str:
        hub = self._hub
        if hub.server is None:
            return _("The phones are waiting until the database is in order again.")
        if hub.address().kind in ("loopback", "unconnected"):
            return _("No phone can reach this address. Connect this computer to the Wi-Fi or to a phone's hotspot.")
        if misprint := hub.server.misprint():
            return misprint
        if self._waited and not hub.reached:
            return _("No phone has got through so far. The usual causes are under “No phone gets through?”.")
        return ""

    def _lose_patience(self) -> None:
        self._waited = True
        self._show()

    def _turn(self) -> None:
        self._pages.setCurrentIndex(1 - self._pages.currentIndex())
        self._show()

    def _print(self) -> None:
        require_font()
        if links := self._hub.links():
            self._hub.note_printed(links)
            tables = {_code_name(table, self._at_tables): url for table, url in links.tables.items()}
            PrintPreview(self._context, PhoneCodes(self._title, links.watch, tables)).run()

    def _renew(self) -> None:
        table = self.table.value()
        ways = {_code_name(table, self._at_tables): table, _("Follow along"): WATCH, _("All"): None}
        dialog = Dialog(self, _("New codes"), 560)
        dialog.add(label(_("Which code shall be replaced? Phones and paper with the old one stop working at once.")))
        dialog.add_cancel().setFocus()
        for words, number in ways.items():
            dialog.add_button(words, partial(dialog.accept_after, partial(self._hub.renew, number)))
        dialog.run()

    def _switch_off(self) -> None:
        self._hub.stop()
        self.accept()
