"""A running server on loopback, and a script's view of its rooms."""

import json
import subprocess
import sys
import threading
import time

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from pigpig.web.addresses import Addresses
from pigpig.web.server import create_server, listen

PATIENCE = 90


def eventually(check):
    """The first true value of `check`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Server:
    """A server on a thread of this process, so that a test can set its limits and its dice."""

    def __init__(self):
        self.port = 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def start(self, site=None, app=None):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._server = create_server(site or Addresses(), app)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)

    def restart(self, site=None, app=None):
        self.stop()
        self.start(site, app)

    def post(self, path, body=None, token=None, status=None):
        response = self.http.post(path, json=body, headers=bearer(token))
        assert response.status_code in ([status] if status else [200, 201]), response.text
        if response.is_error:
            assert set(response.json()) == {"error", "message"}
        return response.json()

    def room(self, *names, bots=(), start=True, **options):
        host, *guests = names or ("Ann", "Ben")
        opened = self.post("/api/rooms", {"name": host, **options}, status=201)
        room = Room(self, opened["code"], [opened["token"]])
        for name in guests:
            room.tokens.append(room.post("seats", {"name": name}, status=201)["token"])
        for bot in bots:
            assert "token" not in room.post("seats", {"bot": bot}, 0, status=201)
            room.tokens.append(None)
        if start:
            room.post("start", None, 0, status=200)
        return room

    def players(self, browser="a browser"):
        return self.http.get("/page/players", headers=bearer(browser)).json()["players"]

    def games(self, browser="a browser", **body):
        return self.post("/page/games/list", body, browser)["games"]

    def private(self, path, body, browser="a browser"):
        opened = self.post(path, body, browser, status=201)
        return Room(self, opened["code"], [opened["token"]] * 10)


class Process(Server):
    """The real command, in a process that can be killed."""

    def __init__(self, *options, opens=False):
        self.options = options if opens else (*options, "--no-open")
        super().__init__()

    def start(self):
        command = [sys.executable, "-m", "pigpig", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self.options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.said
            self.said += line
        self.port = int(self.said.splitlines()[0].rsplit(":", 1)[1])

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Room:
    def __init__(self, server, code, tokens):
        self.server, self.code, self.tokens = server, code, tokens

    def get(self, route=None):
        path = f"/page/rooms/{self.code}/{route}" if route else f"/api/rooms/{self.code}"
        response = self.server.http.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, route, body=None, seat=None, status=None):
        family = "api" if route in ("seats", "start", "moves") else "page"
        token = None if seat is None else self.tokens[seat]
        return self.server.post(f"/{family}/rooms/{self.code}/{route}", body, token, status)

    def claim(self, *seats, **body):
        """Make these seats people's on the page, each in the browser "browser SEAT"."""
        for seat in seats:
            self.post("claim", {"browser": f"browser {seat}", **body}, seat)
        return self

    def move(self, move, now=None):
        now = now or self.get()
        return self.post("moves", {"move": move, "seq": now["seq"]}, now["seat"])

    def until(self, check):
        return eventually(lambda: check(now := self.get()) and now)

    def persons_turn(self):
        def ready(now):
            page, seat = now["page"], now["seat"]
            bot = page["seats"][seat]["bot"] or seat in page["stand_ins"]
            return now["status"] == "over" or not bot

        return self.until(ready)

    def finish(self, choose=lambda now: "roll" if now["turn"] < 20 else "hold"):
        for _ in range(5000):
            if (now := self.persons_turn())["status"] == "over":
                return now
            self.move(choose(now), now)
        raise AssertionError("the game never ends")

    def feed(self, seat=None, **options):
        """An open socket. A seat's is known to the server by the time this returns."""
        url = f"ws://127.0.0.1:{self.server.port}/api/rooms/{self.code}/feed"
        socket = connect(url, proxy=None, open_timeout=PATIENCE, **options).__enter__()
        if seat is not None:
            socket.send(json.dumps({"token": self.tokens[seat], "ping": True}))
            while "pong" not in hear(socket):
                pass
        return socket


def hear(socket):
    return json.loads(socket.recv(PATIENCE))


def close_code(socket):
    """The code with which the server closes this socket."""
    try:
        for _ in range(1000):
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd.code if closed.rcvd else None
    raise AssertionError("it stays open")
