"""The addresses under which the server is known."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno

from pigpig.engine import BadInput

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]{1,253}))(?::[0-9]{1,5})?")
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtual|tun|tap|wg|tailscale|zt", re.I)

# Endings that nobody can register, so no other site can point them at this server.
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")


class Addresses(NamedTuple):
    """`url` is the address given with --url, and `lan` this machine's on its network."""

    url: str | None = None
    lan: str | None = None

    def answers_to(self, host: str) -> bool:
        """Whether a Host header is ours. Refusing other names defeats DNS rebinding."""
        name = _name_in(host)
        if name is None:
            return False
        return (
            bool(re.fullmatch(r"[0-9.]+|[^.]+", name))
            or name.endswith(_LOCAL_NAMES)
            or name == socket.gethostname().lower()
            or name == urlsplit(self.url or "").hostname
        )

    def allows(self, origin: str, host: str) -> bool:
        """Whether an Origin header names our own page."""
        return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}", self.url)

    def home(self, scheme: str, host: str) -> tuple[str, bool]:
        """The address to pass on to others, and whether other devices can reach it."""
        if self.url:
            return self.url, True
        if not is_loopback(_name_in(host) or ""):
            return f"{scheme}://{host}", True
        return (self.lan, True) if self.lan else (f"{scheme}://{host}", False)


def clean_url(text: str) -> str:
    """An address as a browser would write it in Origin. Raises `BadInput`."""
    scheme, _, host = text.strip().lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or _name_in(host) is None:
        raise BadInput(f"--url must be like https://pig.example.org, with no path: {text!r:.60}.")
    return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}"


def is_loopback(name: str) -> bool:
    """Whether a host's name or address means this machine only."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces, the likeliest first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for _, _, address in sorted(found)]


def qr_rows(link: str, border: int = 0) -> list[list[int]]:
    """A link's QR code as rows of squares, 1 for dark."""
    return [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=border)]


def qr_drawing(link: str) -> dict[str, object]:
    """A link's QR code as an SVG path, on a square of side `size`."""
    rows = ["".join(map(str, row)) for row in qr_rows(link, border=3)]
    runs = [(y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row)]
    path = "".join(f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z" for y, run in runs)
    return {"size": len(rows), "path": path}


def _name_in(host: str) -> str | None:
    match = _HOST.fullmatch(host.lower())
    return (match[1] or match[2]) if match else None
