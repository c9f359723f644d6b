"""Where phones can reach this computer. The interfaces are listed; nothing is connected to."""

import re
from collections.abc import Mapping
from ipaddress import IPv4Address, IPv4Network
from typing import Literal

import ifaddr
from msgspec import Struct

from scorekeeper.app.phones.codes import WATCH

EVERYWHERE = "0.0.0.0"
# What a computer gives itself on a network that has only IPv6. It is never seen on the network (RFC 7335).
_ONLY_WITHIN = IPv4Network("192.0.0.0/29")

Kind = Literal["wifi", "cable", "other", "virtual", "unconnected", "loopback"]

_BEST_FIRST: tuple[Kind, ...] = ("wifi", "cable", "other", "virtual", "unconnected", "loopback")
# An interface's name or, on Windows, its description. The first that fits counts.
_NAMES: dict[Kind, str] = {
    "wifi": r"^(wl|ap\d|en0$|bridge1\d\d)|wi-?fi|wlan|wireless|802\.11",
    "virtual": r"^(docker|br-|veth|virbr|vbox|vmnet|lx[cd]|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vpn|vmware|hyper-v|tailscale|wireguard|zerotier|wintun|tunnel|anyconnect|fortinet",
    "cable": r"^(eth|en|usb)|ethernet|gbe|\blan\b",
}


class Address(Struct, frozen=True):
    """A hotspot of this computer's own is 'wifi'. 'unconnected' is what a system makes up when no router answers."""

    ip: str
    interface: str
    kind: Kind


class Links(Struct, frozen=True):
    watch: str
    tables: dict[int, str]


def addresses() -> list[Address]:
    """The likeliest first. The last is this computer's own loopback, which no phone reaches."""
    found = [
        Address(one.ip, adapter.nice_name, kind_of(one.ip, adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str) and IPv4Address(one.ip) not in _ONLY_WITHIN
    ]
    return sorted(found, key=lambda one: (_BEST_FIRST.index(one.kind), not IPv4Address(one.ip).is_private))


def kind_of(ip: str, interface: str) -> Kind:
    address = IPv4Address(ip)
    if address.is_loopback or address.is_link_local:
        return "loopback" if address.is_loopback else "unconnected"
    return next((kind for kind, names in _NAMES.items() if re.search(names, interface, re.IGNORECASE)), "other")


def links(address: str, port: int, codes: Mapping[int, str]) -> Links:
    host = f"[{address}]" if ":" in address else address
    urls = {number: f"http://{host}:{port}/{code}" for number, code in codes.items()}
    return Links(urls.pop(WATCH), urls)
