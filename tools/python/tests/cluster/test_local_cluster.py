import os
from ipaddress import ip_address

import ray


def is_loopback(text):
    address = ip_address(text)
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def test_it_keeps_to_loopback_and_has_no_dashboard():
    import psutil  # Ray brings it.

    ray.get(ray.remote(lambda: None).remote())
    addresses, commands = set(), []
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        try:
            addresses |= {end.ip for each in process.net_connections() for end in (each.laddr, each.raddr) if end}
            commands += [os.path.basename(word) for word in process.cmdline()[:3]]
        except psutil.NoSuchProcess:
            pass
    assert addresses and all(map(is_loopback, addresses)), addresses
    # That process sends the usage reports, and asks for cloud metadata.
    assert "raylet" in commands and "dashboard.py" not in commands
    assert "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER" not in os.environ
