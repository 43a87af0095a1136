"""The same dice give the same records and reviews in the app as on the server."""

from itertools import count

import pytest
from app.hosting import App, ask
from support import made_up

from pigpig.record import Dice

GAMES = [
    ("/page/challenges", {"name": "Zoë"}),
    ("/page/games", {"players": [{"name": "Ann"}, {"bot": "hexa"}], "rules": "big-pig"}),
    # Solved on the device, with wipes; and with four players, judged in another worker.
    (
        "/page/games",
        {
            "players": [{"name": "Ann"}, {"bot": "optimal"}, {"bot": "gobble"}, {"name": "Ben"}],
            "rules": "two-dice",
            "goal": 25,
            "fair": True,
        },
    ),
]


def played(server, monkeypatch):
    seeds, found = count(1), []
    monkeypatch.setattr(Dice, "fair", lambda: Dice.seeded(next(seeds))._replace(source="fair"))
    for path, body in GAMES:
        room = server.private(path, body)
        room.finish(lambda now: "roll" if now["turn"] < 17 else "hold")
        dice, review = room.get("dice"), room.get("review")
        assert dice["ok"]
        assert len(review["chart"]) > 1
        del dice["record"]["id"], dice["record"]["started"]
        figures = [player.pop(name) for player in review["players"] for name in ("luck", "lost")]
        found.append((dice, room.get("result"), review, figures))
    return found


def test_the_apps_python_reads_bodies_and_speaks_the_language_asked_for(host, device, home):
    made_up.install_in_app(home, host)
    page = device(service_workers="block")
    page.goto(f"{host.url}/")

    def refusal(tag):
        status, answer = ask(page, "POST", f"/page/challenges?lang={tag}", "me", {"name": 7})
        assert (status, answer["error"]) == (400, "bad_body")
        return answer["message"]

    assert refusal("en") == refusal("none") == '"name" must be text.'
    assert made_up.english_in(refusal(made_up.TAG)) == ["name"]
    code = ask(page, "POST", "/page/challenges", "me", {"name": "Ann"})[1]["code"]
    title = ask(page, "GET", f"/api/rooms/{code}?lang={made_up.TAG}", "me")[1]["page"]["title"]
    assert title and not made_up.english_in(title, "Wibble")


def test_records_and_reviews(real_server, built_app, device, monkeypatch):
    app = App(built_app)
    try:
        app.page = device(service_workers="block")
        app.page.goto(f"{app.url}/")
        in_app = played(app, monkeypatch)
    finally:
        app.stop()
    for here, there in zip(in_app, played(real_server, monkeypatch), strict=True):
        assert here[:3] == there[:3]
        assert here[3] == pytest.approx(there[3], abs=1e-9)
