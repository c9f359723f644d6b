from types import SimpleNamespace

from ui.phone.addresses import addresses, links


def test_wifi_comes_before_cables_vpns_and_containers(monkeypatch):
    best_first = [
        ("Intel(R) Wi-Fi 6 AX201", "192.168.178.20"),
        ("enp3s0", "10.0.0.4"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        ("wlan1", "169.254.3.4"),
        ("lo", "127.0.0.1"),
    ]
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip=ip)])
        for name, ip in reversed(best_first)
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert [(one.interface, one.ip) for one in addresses()] == best_first


def test_an_ipv6_address_is_bracketed():
    assert links("::1", 80, {0: "w", 1: "t"}).tables == {1: "http://[::1]:80/t"}


def test_the_address_that_an_ipv6_hotspot_leaves_behind_is_not_offered(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("192.0.0.2", "192.168.0.2")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(nice_name="en0", ips=ips)])
    assert [one.ip for one in addresses()] == ["192.168.0.2"]
