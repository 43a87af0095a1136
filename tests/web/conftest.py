from itertools import count

import pytest
from web.serving import Server

from pigpig.record import Dice
from pigpig.service import limits, live, rooms
from pigpig.service.kinds import turns

PATIENCES = (
    "SILENT_AFTER",
    "POLLING_AWAY_AFTER",
    "DAWDLE_TIME",
    "HOST_IDLE_AFTER_GAME",
    "HOST_IDLE_IN_LOBBY",
)


@pytest.fixture
def server(home, monkeypatch, caplog):
    """A server with hasty bots and repeatable dice. An unexpected error fails the test."""
    monkeypatch.setattr(turns, "BOT_PAUSE", dict.fromkeys(turns.BOT_PAUSE, 0))
    monkeypatch.setattr(live, "RETRY", 0.05)
    monkeypatch.setattr(rooms, "TICK", 0.02)
    for patience in PATIENCES:  # So that a slow machine makes nobody away.
        monkeypatch.setattr(limits, patience, limits.HOUR)
    seeds = count(1)
    monkeypatch.setattr(Dice, "fair", lambda: Dice.seeded(next(seeds))._replace(source="fair"))
    server = Server()
    yield server
    server.http.close()
    server.stop()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def dice(server, monkeypatch):
    """Script the first faces of every game started from now on."""
    return lambda *faces: monkeypatch.setattr(Dice, "fair", lambda: Dice.seeded(1).scripted(faces))
