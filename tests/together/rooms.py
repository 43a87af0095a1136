"""A script's view of an all-together room."""

from functools import cached_property

from web.serving import Room, bearer


class Together(Room):
    """`tokens` go by seat, and `host` is the host's."""

    host = None

    @classmethod
    def open(cls, server, *guests, start=True, rules="classic", **together):
        body = {"name": "Host", "rules": rules, "together": together}
        opened = server.post("/api/rooms", body, status=201)
        room = cls(server, opened["code"], [] if opened["seat"] is None else [opened["token"]])
        room.host = opened["token"]
        for name in guests:
            room.join(name)
        if start:
            server.post(f"/api/rooms/{room.code}/start", None, room.host)
        return room

    @classmethod
    def on_one_screen(cls, server, *names, **body):
        opened = server.post("/page/together/screen", {"names": names, **body}, "a browser")
        room = cls(server, opened["code"], [])
        room.host = opened["token"]
        return room

    @cached_property
    def screen(self):
        """The secret in the big screen's link."""
        path = f"/page/rooms/{self.code}/invitation"
        return self.server.http.get(path, headers=bearer(self.host)).json()["screen"].split("/")[2]

    def get(self):
        """As the big screen shows it."""
        response = self.server.http.get(f"/api/rooms/{self.code}", headers=bearer(self.screen))
        assert response.status_code == 200, response.text
        return response.json()

    def join(self, name):
        seat = self.post("seats", {"name": name}, status=201)
        self.tokens[seat["seat"] : seat["seat"] + 1] = [seat["token"]]
        return seat

    def choose(self, seat, move, roll=None, status=None):
        roll = self.get()["roll"] if roll is None else roll
        return self.post("moves", {"move": move, "roll": roll}, seat, status)

    def roll(self, roll=None, status=None):
        body = {"move": "roll", "roll": self.get()["roll"] if roll is None else roll}
        return self.server.post(f"/api/rooms/{self.code}/moves", body, self.host, status)

    def act(self, route, status=None, token=None, **body):
        """One of the page's routes, as the host."""
        if route in ("go", "tap", "undo"):
            body["roll"] = self.get()["roll"]
        path = f"/page/together/{self.code}/{route}"
        return self.server.post(path, body, token or self.host, status)


def classes(server, path="", browser="a browser", status=200):
    response = server.http.get(f"/page/classes{path}", headers=bearer(browser))
    assert response.status_code == status, response.text
    return response.json()
