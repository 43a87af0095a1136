"""`pigpig serve`: the game in a browser."""

import gc
import os
import signal
import sys
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING

import click

from pigpig.engine import BadInput
from pigpig.terminal.tty.output import say

if TYPE_CHECKING:
    from socket import socket

PLACE = ("Play", 4)

USUAL_PORT = 8000
_EVERYWHERE = ("0.0.0.0", "::")


@click.command()
@click.option(
    "--app",
    "folder",
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    help="Serve the app from ./build-app, which also installs and plays offline.",
)
@click.option("--lan", is_flag=True, help="Let phones on your network join.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Default: the first free one from {USUAL_PORT}.",
)
@click.option("--host", metavar="ADDRESS", help="The address to listen on. Default: 127.0.0.1.")
@click.option("--url", metavar="URL", help="The address that visitors use, behind a proxy.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(
    folder: Path | None,
    lan: bool,
    port: int | None,
    host: str | None,
    url: str | None,
    no_open: bool,
) -> None:
    """Play in the browser, on one screen or on everyone's phones.

    It needs no internet and no accounts. Ctrl-C stops it, and games go on when it is back.
    """
    from pigpig.web.addresses import Addresses, clean_url, is_loopback, lan_addresses
    from pigpig.web.build import own_build
    from pigpig.web.folder_lock import only_server
    from pigpig.web.server import create_server

    url = None if url is None else clean_url(url)
    host = (host or ("0.0.0.0" if lan else "127.0.0.1")).strip("[] ")
    if not host or (lan and is_loopback(host)):
        raise BadInput(f"Phones cannot reach --host {host!r:.40}. Leave --host out.")
    if folder:
        _check_installable(host, url)
    app = own_build(folder).with_rooms() if folder else None
    with only_server() as note_address, _listen(host, port) as listener:
        port = listener.getsockname()[1]
        here = _link({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
        addresses = lan_addresses() if host in _EVERYWHERE else [] if is_loopback(host) else [host]
        links = [_link(address, port) for address in addresses]
        server = create_server(Addresses(url, links[0] if links else None), app)
        note_address(url or here)
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        say(f"Pig Pig is at {here}")
        if url or links:
            _invite([url] if url else links)
        elif lan:
            say("This computer is on no network, so phones cannot join yet.")
        elif folder:
            say("To let phones join, give it an HTTPS address, as docs/hosting.md shows.")
        else:
            say("To let phones on your network join, use: pigpig serve --lan")
        _note_app(folder)
        say("Ctrl-C stops it. Every move is saved.")
        if not no_open:
            _open_browser(here)
        gc.freeze()  # Fewer and shorter pauses for the collector: every table would feel them.
        gc.set_threshold(2_000, 3, 250)  # Short looks at what is new, and rare ones at all.
        server.run([listener])


def _check_installable(host: str, url: str | None) -> None:
    from urllib.parse import urlsplit

    from pigpig.web.addresses import is_loopback

    visited = urlsplit(url or _link(host, 0))
    if visited.scheme != "https" and not is_loopback(visited.hostname or ""):
        raise BadInput(
            "Nothing installs over plain HTTP, so --app needs localhost or an HTTPS --url, as "
            "docs/hosting.md shows. For phones on a home network, leave --app out."
        )


def _note_app(folder: Path | None) -> None:
    """Remember that the app was served; or, the first time without it, say what that hides."""
    from pigpig.files.folders import data_folder

    note = data_folder() / "server.app"
    if folder:
        note.write_bytes(bytes(folder.resolve()))
    elif note.exists():
        say(
            "Games played on one device under --app are kept in each browser, not here. To see "
            f"them again, use: pigpig serve --app {quote(os.fsdecode(note.read_bytes()))}"
        )
        note.unlink()


def _listen(host: str, port: int | None) -> "socket":
    from pigpig.web.server import PortTaken, listen

    if port is not None:
        return listen(host, port)
    for usual in range(USUAL_PORT, USUAL_PORT + 20):
        try:
            return listen(host, usual)
        except PortTaken:
            continue
    return listen(host, 0)


def _link(host: str, port: int | None) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _invite(links: list[str]) -> None:
    from pigpig.web.addresses import qr_rows

    say(f"On a phone, scan this or open {' or '.join(links)}")
    rows = qr_rows(links[0], border=3)
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
        lines = ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    for line in lines:  # Light on black whatever the terminal's colours, or it would not scan.
        click.echo(line if os.environ.get("NO_COLOR") else click.style(line, "white", "black"))


def _open_browser(link: str) -> None:
    import threading
    import webbrowser

    # With no desktop, Python would start a text browser over our own output.
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")
    if sys.platform != "linux" or any(map(os.environ.get, desktop)):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
