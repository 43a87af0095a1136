"""The `serve` command."""

import os
import resource
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
from web.serving import PATIENCE, Process, eventually

from pigpig.web.addresses import clean_url, lan_addresses, qr_rows


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_it_opens_the_page_logs_no_token_and_stops_on_ctrl_c(monkeypatch, tmp_path):
    (opener := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(opener))
    server = Process(opens=True)
    try:
        assert f"Pig Pig is at http://127.0.0.1:{server.port}\n" in server.said
        opened = tmp_path / "opened"
        eventually(lambda: opened.exists() and opened.read_text().strip() == server.url)
        room = server.room()
        assert room.get("invitation")["reachable"] is False
        with room.feed(0):
            room.move("roll")
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 130
        assert server.process.stdout.read().strip() == ""
    finally:
        server.stop()


def test_lan_prints_the_address_and_a_qr_code_of_it(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    server = Process("--lan")
    try:
        invitation = server.room().get("invitation")
    finally:
        server.stop()
    if not lan_addresses():
        assert "no network" in server.said
        return
    link = f"http://{lan_addresses()[0]}:{server.port}"
    assert link in server.said
    assert invitation["link"].startswith(link)
    lines = [line for line in server.said.splitlines() if line.startswith("█")]
    halves = ("█▀", "█▄")
    drawn = [[int(char not in light) for char in line] for line in lines for light in halves]
    assert drawn[:-1] == qr_rows(link, border=3)


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    def adapter(name, *ips):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4", "10.1.2.3"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "10.1.2.3", "172.17.0.1"]
    assert clean_url(" HTTPS://Pig.Example:443/ ") == "https://pig.example"


def test_what_cannot_be_served_gets_one_clear_message(pigpig, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in pigpig("serve", "--no-open", "--port", port, status=1).stderr
    assert "--url" in pigpig("serve", "--url", "pig.example/game", status=2).stderr
    assert "--host" in pigpig("serve", "--lan", "--host", "localhost", status=2).stderr
    (home / "games.sqlite3").write_bytes(junk := os.urandom(500))
    assert "damaged" in pigpig("serve", "--no-open", "--port", 0, status=1).stderr
    assert (home / "games.sqlite3").read_bytes() == junk


def test_a_second_server_is_sent_to_the_first_and_a_killed_one_leaves_nothing_behind(pigpig):
    server = Process()
    try:
        assert server.url in pigpig("serve", "--no-open", "--port", 0, status=1).stderr
        server.room("Ann", bots=["hexa"], rules="two-dice", goal=500)
        workers = eventually(psutil.Process(server.process.pid).children)
        eventually(lambda: workers[0].num_threads() > 1)
    finally:
        server.stop()
    eventually(lambda: not workers[0].is_running() or workers[0].status() == psutil.STATUS_ZOMBIE)
    Process().stop()


def test_it_does_not_start_where_it_cannot_save(home):
    server = Process()
    server.room()
    server.stop()  # A crash, which leaves the write-ahead log behind.

    def forbid_writing():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    command = [sys.executable, "-B", "-m", "pigpig", "serve", "--no-open", "--port", "0"]
    done = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=forbid_writing, timeout=PATIENCE
    )
    assert (done.returncode, done.stdout, "PIGPIG_HOME" in done.stderr) == (1, "", True)
