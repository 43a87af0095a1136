"""The server with a school's worth of all-together rooms, all behind one address."""

import asyncio
import json
import random
import re
import tempfile
import time
from contextlib import suppress

import psutil
from server import Client, megabytes, report, serving

from pigpig.web.server import allow_many_files

ROOMS, PLAYERS = 30, 35
ROLLS, SECONDS_A_ROLL = 15, 2


class Class:
    """A host's screen, and players who each have a socket and a connection of their own."""

    @classmethod
    async def open(cls, port, players, on_page=True):
        room = cls()
        room.port, room.http, room.sockets = port, await Client.open(port), []
        room.bytes, room.due, room.delays = 0, {}, []
        body = {"name": "Host", "together": {"rounds": 20, "host_plays": False}}
        host = json.loads(await room.http.call("POST /api/rooms", body))
        room.code, room.host, room.path = host["code"], host["token"], f"/api/rooms/{host['code']}"
        room.tokens = []
        for number in range(players):
            seat = await room.http.call(f"POST {room.path}/seats", {"name": f"Pupil {number}"})
            room.tokens.append(json.loads(seat)["token"])
        for token in [room.host, *room.tokens] if on_page else ():
            await room.http.call(f"POST /page/rooms/{room.code}/claim", {"browser": token}, token)
        room.now = json.loads(await room.http.call(f"POST {room.path}/start", token=room.host))
        await room.roll()
        for token in [room.host, *room.tokens]:
            socket = await Client.open(port)
            await socket.follow(room.code, token)
            room.sockets.append((socket, asyncio.create_task(room.listen(socket, token))))
        return room

    async def connect(self):
        """Just before play, since the server closes a connection that has long been idle."""
        self.http = await Client.open(self.port)
        self.phones = [await Client.open(self.port) for _ in self.tokens]

    def close(self):
        for client in (self.http, *self.phones):
            client.writer.close()
        for socket, listening in self.sockets:
            listening.cancel()
            socket.writer.close()

    async def listen(self, socket, token):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while message := await socket.message():
                self.bytes += len(message)
                roll = int(re.search(rb'"roll":(\d+)', message)[1])
                if sent := self.due.get(roll, {}).pop(token, None):
                    self.delays.append((self.code, roll, time.perf_counter() - sent))

    async def roll(self, due=None):
        """Go on until there is a choice again: after a bust, that takes a second roll."""
        while True:
            roll = self.now["roll"]
            if due:
                self.due[roll + 1] = dict.fromkeys(self.tokens, due)
            body = {"move": "roll", "roll": roll}
            answer = await self.http.call(f"POST {self.path}/moves", body, self.host)
            self.bytes += len(answer)
            self.now = json.loads(answer)
            if self.now["turn"]:
                return
            due = due and time.perf_counter()

    async def choose(self, seat, move, at):
        await asyncio.sleep(at - time.perf_counter())
        body = {"move": move, "roll": self.now["roll"]}
        answer = await self.phones[seat].call(f"POST {self.path}/moves", body, self.tokens[seat])
        self.bytes += len(answer)

    async def play(self, start, rolls, chance):
        """Everyone stays. A delay counts from when the roll was due, not when it was sent."""
        for opened in (start + SECONDS_A_ROLL * number for number in range(rolls)):
            times = [opened + 0.9 * SECONDS_A_ROLL * chance.random() for _ in self.tokens]
            await asyncio.gather(*(self.choose(seat, "stay", at) for seat, at in enumerate(times)))
            await asyncio.sleep(opened + SECONDS_A_ROLL - time.perf_counter())
            await self.roll(opened + SECONDS_A_ROLL)


async def bytes_for_a_roll(port, players, on_page):
    """All that a room sends, by socket and in answers, for everyone's choice and the roll."""
    room = await Class.open(port, players, on_page)
    await room.connect()
    sizes = []
    while len(sizes) < 3:
        await asyncio.sleep(0.3)
        room.bytes, roll = 0, room.now["roll"]
        await room.play(time.perf_counter(), 1, random.Random(len(sizes)))
        await asyncio.sleep(0.3)
        if room.now["roll"] == roll + 1:
            sizes.append(room.bytes)
    room.close()
    return sum(sizes) / len(sizes)


async def under_load(port, server, at_start=lambda: None):
    """Returns each room's address, and the choices that were acknowledged before the kill."""
    rooms = [await Class.open(port, PLAYERS) for _ in range(ROOMS)]
    for room in rooms:
        await room.connect()
    start, chance = time.perf_counter() + 1, random.Random(1)
    starts = [start + SECONDS_A_ROLL * chance.random() for _ in rooms]
    process = psutil.Process(server.pid)
    idle = sum(process.cpu_times()[:2])
    at_start()
    await asyncio.gather(*map(Class.play, rooms, starts, [ROLLS] * ROOMS, [chance] * ROOMS))
    await asyncio.sleep(1)
    busy = (sum(process.cpu_times()[:2]) - idle) / (ROLLS * SECONDS_A_ROLL)
    slowest = {}
    for code, roll, delay in (each for room in rooms for each in room.delays):
        slowest[code, roll] = max(delay, slowest.get((code, roll), 0))
    delays = sorted(slowest.values())
    unseen = sum(len(waiting) for room in rooms for waiting in room.due.values())
    print(f"{ROOMS} rooms of {PLAYERS}: {ROOMS * PLAYERS * ROLLS:,} choices, {len(delays)} rolls")
    print(f"the server used {busy:.0%} of one core")
    median, slow = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    figure = f"99% of rolls reach every phone within {slow:.1f} ms (median {median:.1f})"
    report(f"{figure}, {unseen} unseen", "100", slow <= 100 and not unseen)
    memory = megabytes(server.pid)
    report(f"the server's memory: {memory:.0f} MB", "under 300", memory < 300)

    acknowledged = {room: set() for room in rooms}

    async def choose(room, seat):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            await room.choose(seat, "stay", start + chance.random())
            acknowledged[room].add(seat)
            if sum(map(len, acknowledged.values())) == ROOMS * PLAYERS // 2:
                server.kill()

    start = time.perf_counter()
    await asyncio.gather(*(choose(room, seat) for room in rooms for seat in range(PLAYERS)))
    for room in rooms:
        room.close()
    return {room.path: seats for room, seats in acknowledged.items()}


async def after_the_kill(port, acknowledged):
    http, lost = await Client.open(port), 0
    for path, seats in acknowledged.items():
        lost += len(seats - set(json.loads(await http.call(f"GET {path}"))["chosen"]))
    http.writer.close()
    made = sum(map(len, acknowledged.values()))
    report(f"kill -9 after {made} acknowledged choices: {lost} lost", "none", lost == 0)
    for who, on_page in (("phones", True), ("scripts, which are sent the whole room", False)):
        small, large = [await bytes_for_a_roll(port, players, on_page) for players in (10, 100)]
        figure = f"one roll, to {who}: {small / 1000:.1f} KB for 10, {large / 1000:.1f} KB for 100"
        if on_page:
            report(f"{figure}, {large / small:.1f} times", "10 times", large <= 10 * small)
        else:
            print(f"{figure}, {large / small:.1f} times")


def main():
    allow_many_files()
    with tempfile.TemporaryDirectory() as home:
        with serving(home) as (port, server):
            acknowledged = asyncio.run(asyncio.wait_for(under_load(port, server), 240))
        with serving(home) as (port, _):
            asyncio.run(asyncio.wait_for(after_the_kill(port, acknowledged), 240))


if __name__ == "__main__":
    main()
