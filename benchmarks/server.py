"""The server under load, on loopback: a school's worth of tables.

The load comes from this one process, so it speaks HTTP and WebSocket in the plainest way: a
general client would use more of the machine than the server does.
"""

import asyncio
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from pigpig.web.http.files import STATIC
from pigpig.web.server import allow_many_files

TABLES = 500
SECONDS = 30


class Client:
    """One kept-alive connection."""

    @classmethod
    async def open(cls, port):
        client = cls()
        client.reader, client.writer = await asyncio.open_connection("127.0.0.1", port)
        return client

    def send(self, line, headers="", body=""):
        head = f"{line} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {len(body)}"
        self.writer.write(f"{head}\r\n\r\n{body}".encode())

    async def call(self, line, body=None, token=None, headers=""):
        headers += f"Authorization: Bearer {token}\r\n" if token else ""
        self.send(line, headers, json.dumps(body) if body else "")
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(answer)
        return answer

    async def follow(self, code, token):
        """Turn into a seat's socket."""
        upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        key = "Sec-WebSocket-Key: cGlnIHBpZyBwaWcgcGlnIQ==\r\n"
        self.send(f"GET /api/rooms/{code}/feed", upgrade + key)
        await self.reader.readuntil(b"\r\n\r\n")
        self.frame(1, json.dumps({"token": token}).encode())

    def frame(self, opcode, data):
        self.writer.write(bytes([0x80 | opcode, 0x80 | len(data), 0, 0, 0, 0]) + data)

    async def message(self):
        while True:
            first, size = await self.reader.readexactly(2)
            if size == 126:
                size = int.from_bytes(await self.reader.readexactly(2))
            data = await self.reader.readexactly(size)
            if first & 15 != 9:
                return data
            self.frame(10, data)


class Table:
    """Two players who hold at 20, in a game too long to end."""

    @classmethod
    async def open(cls, port):
        table = cls()
        table.http = http = await Client.open(port)
        host = json.loads(await http.call("POST /api/rooms", {"name": "Ann", "goal": 10_000}))
        table.code, table.path = host["code"], f"/api/rooms/{host['code']}"
        guest = json.loads(await http.call(f"POST {table.path}/seats", {"name": "Ben"}))
        table.tokens = [host["token"], guest["token"]]
        table.room = json.loads(await http.call(f"POST {table.path}/start", token=host["token"]))
        table.sent, table.delays, table.sockets = {}, [], []
        for seat, token in enumerate(table.tokens):
            socket = await Client.open(port)
            await socket.follow(table.code, token)
            table.sockets.append((socket, asyncio.create_task(table.listen(socket, seat))))
        return table

    async def listen(self, socket, seat):
        while True:
            seq = int(re.search(rb'"seq":(\d+)', await socket.message())[1])
            if sent := self.sent.pop((seat, seq), None):
                self.delays.append(time.perf_counter() - sent)

    async def move(self, due):
        seat, seq = self.room["seat"], self.room["seq"]
        self.sent[1 - seat, seq + 1] = due
        body = {"move": "roll" if self.room["turn"] < 20 else "hold", "seq": seq}
        answer = await self.http.call(f"POST {self.path}/moves", body, self.tokens[seat])
        self.room = json.loads(answer)

    async def play(self, start):
        """A move a second. A delay counts from when the move was due, not when it was sent."""
        for second in range(SECONDS):
            await asyncio.sleep(start + second - time.perf_counter())
            await self.move(start + second)


async def measure(port, server, home, at_start=lambda: None):
    tables = [await Table.open(port) for _ in range(TABLES)]
    start, chance = time.perf_counter() + 1, random.Random(1)
    at_start()
    await asyncio.gather(*(table.play(start + chance.random()) for table in tables))
    await asyncio.sleep(1)
    delays = sorted(delay for table in tables for delay in table.delays)
    unseen = sum(len(table.sent) for table in tables)
    with closing(sqlite3.connect(home / "games.sqlite3")) as database:
        unsaved = TABLES * SECONDS - database.execute("SELECT count(*) FROM events").fetchone()[0]
    print(f"{TABLES} tables, {2 * TABLES:,} sockets, {TABLES * SECONDS:,} moves in {SECONDS} s")
    median, slow = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    report(f"99% seen by the rival within {slow:.1f} ms (median {median:.1f})", "100", slow <= 100)
    report(f"lost: {unseen} unseen, {unsaved} unsaved", "none", unseen == unsaved == 0)
    memory = megabytes(server.pid)
    report(f"the server's memory: {memory:.0f} MB", "under 300", memory < 300)


def megabytes(pid):
    """The peak of a process's memory; or its present size, where the system keeps no peak."""
    if (status := Path(f"/proc/{pid}/status")).exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def report(figure, target, met):
    print(f"{figure}; target {target}: {'met' if met else 'MISSED'}", flush=True)


@contextmanager
def serving(home, *options):
    """The real command, on this folder: its port and its process."""
    command = [sys.executable, "-m", "pigpig", "serve", "--port", "0", "--no-open", *options]
    env = os.environ | {"PIGPIG_HOME": home}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(server.stdout.readline().rsplit(":", 1)[1]), server
        finally:
            server.terminate()


def page_files():
    """All that the server's page can load, which leaves out what only the app has."""
    for path in STATIC.rglob("*.*"):
        only_in_app = re.match(r"app/|(css/)?workshop", path.relative_to(STATIC).as_posix())
        if path.suffix in (".html", ".css", ".js", ".svg") and not only_in_app:
            yield path


def main():
    allow_many_files()
    size = sum(path.stat().st_size for path in page_files()) / 1000
    report(f"the page: {size:.0f} KB before compression", "under 200", size < 200)
    with tempfile.TemporaryDirectory() as home, serving(home) as (port, server):
        asyncio.run(asyncio.wait_for(measure(port, server, Path(home)), 240))


if __name__ == "__main__":
    main()
