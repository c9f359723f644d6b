"""What to try when no phone gets through, the likeliest cause first."""

import sys

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from scorekeeper.i18n import N_, _
from scorekeeper.text import DOT
from ui.desktop.kit.basics import Item, card, column, holder, label, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.phones.hub import Hub
from ui.phone.addresses import Address, Kind, addresses

_KINDS: dict[Kind, str] = {
    "wifi": N_("Wi-Fi"),
    "cable": N_("Network cable"),
    "other": N_("Network"),
    "virtual": N_("VPN or virtual network"),
    "unconnected": N_("Not connected"),
    "loopback": N_("This computer only"),
}


def _firewall(port: int) -> str:
    if sys.platform == "win32":
        return _(
            "Windows asks once whether Scorekeeper may use the network. If that was declined: Windows Security › "
            "Firewall & network protection › Allow an app through firewall. Tick both Private and Public."
        )
    if sys.platform == "darwin":
        return _("In System Settings › Network › Firewall › Options, allow incoming connections for Scorekeeper.")
    return _("If a firewall is on, open TCP port {port}, for example with: sudo ufw allow {port}/tcp").format(port=port)


class Help(QWidget):
    def __init__(self, context: Context, hub: Hub) -> None:
        super().__init__()
        self._context, self._hub = context, hub
        self._known: list[Address] = []
        self.address = QComboBox()
        self.address.setAccessibleName(_("This computer's address"))
        self.address.activated.connect(self._choose)
        same = _(
            "The phone must be on the same Wi-Fi as this computer, not on mobile data, and without a VPN. "
            "If it warns that the Wi-Fi has no internet, choose to stay connected."
        )
        several = _("A computer can have several addresses. Choose that of the Wi-Fi, then scan again.")
        guests = _(
            "The guest Wi-Fi of a pub, hotel or router often keeps its devices apart. Then use a hotspot: switch it "
            "on in one phone's settings, connect this computer and the other phones to it, and scan again."
        )
        steps: list[tuple[str, list[Item]]] = [
            (_("The same Wi-Fi?"), [label(same)]),
            (_("The right address?"), [label(several), self.address]),
            (_("Does the firewall let it in?"), [label(_firewall(hub.server.port if hub.server else 0))]),
            (_("A guest network? Use a hotspot"), [label(guests)]),
        ]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for at, (title, items) in enumerate(steps):
            grid.addWidget(
                card(column(label(f"{at + 1}. {title}", "heading"), *items, None, margin=18)), *divmod(at, 2)
            )
            grid.setColumnStretch(at % 2, 1)
        self.setStyleSheet("QLabel { font-size: 17px } QLabel[role='heading'] { font-size: 21px }")
        self.setLayout(column(scrolling(holder(grid))))

    def show_addresses(self) -> None:
        if (known := addresses()) != self._known:
            self._known = known
            self.address.clear()
            self.address.addItems([DOT.join([_(_KINDS[one.kind]), one.ip, one.interface]) for one in known])
        ips, ip = [one.ip for one in known], self._hub.address().ip
        if ip in ips and not self.address.view().isVisible():
            self.address.setCurrentIndex(ips.index(ip))

    def _choose(self, at: int) -> None:
        self._context.attempt(lambda: self._hub.choose_address(self._known[at].ip))
