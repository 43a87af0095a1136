"""An all-together room as JSON data, with no token, key, secret or other player's choice.

A script gets the documented fields. A screen also gets `page`. A player's phone gets only what
it shows, which does not grow with the room. Whoever has only the code gets no names.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pigpig.engine import PRESETS
from pigpig.messages import Message, _
from pigpig.presenter.room_json import Json, View, house_of
from pigpig.presenter.together import words
from pigpig.presenter.together.round import Round
from pigpig.presenter.words import button
from pigpig.record.room import SCREEN, Key
from pigpig.record.together.position import Step
from pigpig.record.together.record import sole_winner
from pigpig.room.together import AllTogether
from pigpig.wardrobe import PIGS

LATEST_EVENTS = 4
LEADERS = 5
PIGS_ON_A_PHONE = 6


class TogetherView(View[AllTogether]):
    """The parts that everyone shares are made once."""

    def __init__(self, state: AllTogether) -> None:
        super().__init__(state)
        room, record, options = state.room, state.record, state.room.options
        game = record.game if record else None
        self._round = Round(record) if record else None
        self._seats = {member.key: seat for seat, member in enumerate(room.members) if member.key}
        self._on_page = {member.key for member in room.people if member.browser}
        self._trusted = {SCREEN, *(member.key for member in room.people if member.key)}
        self._nameless: TogetherView | None = None
        self._said: dict[Message, Message] = {}  # One of each, so that it is rendered once.
        self._pigs = [n % PIGS if m.pig is None else m.pig for n, m in enumerate(room.members)]
        self._places = game.places if game else {}
        played = game.scores if game else ()
        self._scores = [*played, *[0] * (len(room.members) - len(played))]
        self._brief = {
            "code": room.code,
            "kind": "together",
            "status": state.status,
            "seq": room.changes,
            "roll": options.roll,
            "round": game.round if game else 0,
            "rounds": game.rounds if game else options.rounds,
            "turn": game.turn if game else 0,
            "seconds": options.seconds,
            "paused": options.paused,
        }
        steps = islice(record.position.steps_back(), LATEST_EVENTS) if record else ()
        self._public = self._brief | {
            "players": room.names,
            "scores": self._scores,
            "still_in": game.still_in if game else (),
            "seat": None,
            "winner": sole_winner(game.winners) if game else None,
            "winners": game.winners if game else (),
            "rules": (game or room).rules.name,
            "goal": (game or room).rules.goal,
            "safe_start": (game or options).safe_start,
            "locked": room.locked,
            "fingerprint": record.setup.dice.fingerprint if record else None,
            "events": [_event(step) for step in steps][::-1],
        }
        self._page = {
            "title": words.title(room.rules, options.rounds),
            "players": sum(not member.left for member in room.members),
            "game": self._game(self._round) if self._round else None,
        }

    def is_phone(self, key: Key) -> bool:
        """Whether this key's holder needs only the brief view."""
        return key in self._on_page and key != self.state.attendance.host

    def is_script(self, key: Key) -> bool:
        """Whether this key holds a seat, and has not come by the page."""
        return key in self._seats and key not in self._on_page

    def audience(self, key: Key) -> Hashable:
        if key in self._on_page or key in (None, SCREEN):
            return key
        return key in self._seats, key in self._trusted

    def of(self, key: Key = None, *, whole: bool = True) -> Json:
        if key in self._trusted:
            return self._of(key, whole)
        view = self._nameless = self._nameless or TogetherView(_nameless(self.state))
        view.state = replace(self.state, room=view.state.room, record=view.state.record)
        room = view._of(key, whole)
        room["page"]["nameless"] = True
        return room

    def _of(self, key: Key, whole: bool) -> Json:
        if not whole and self.is_phone(key):
            return self._brief | {"page": self._page | {"you": self._you(key)}}
        room, choices, shown = self.state.room, self.state.choices, self._round
        # On one screen, a tap that is taken back leaves nothing chosen.
        chosen = [seat for seat in sorted(choices) if room.shared or choices[seat] == "hold"]
        host = self._seats.get(self.state.attendance.host or "")
        public = self._public | {"chosen": chosen, "host": host}
        if self.is_script(key):
            return public
        page = self._page | {
            "shared": room.shared,
            "house": None if room.rules.name in PRESETS else house_of(room.rules),
            "ids": [member.id for member in room.members],
            "pigs": self._pigs,
            "stances": [
                "empty" if member.left else shown.stance(seat) if shown else "in"
                for seat, member in enumerate(room.members)
            ],
        }
        if key not in (None, SCREEN):
            page["you"] = self._you(key)
        return public | {"page": page}

    def _you(self, key: Key) -> Json | None:
        if key not in self._on_page:
            return None
        state, shown, seat = self.state, self._round, self._seats.get(key or "")
        class_id = state.room.options.class_id if key == state.room.people[0].key else None
        you = {"host": key == state.attendance.host, "class": class_id}
        if seat is None:
            return you | {"player": None}
        place, choice = self._places.get(seat), state.choices.get(seat)
        text = words.own_news(shown, seat, choice) if shown else None
        return you | {
            "player": {
                "seat": seat,
                "name": state.room.members[seat].name,
                "pig": self._pigs[seat],
                "score": self._scores[seat],
                "place": place and words.standing(place, len(self._places)),
                "won": place == 1 and not state.going,
                "won_before": state.room.members[seat].id in state.room.options.won,
                "stance": shown.stance(seat) if shown else "in",
                "due": seat in state.choosers,
                "choice": choice,
                "text": text and self._said.setdefault(text, text),
            }
        }

    def _game(self, shown: Round) -> Json:
        record, game, roll = shown.record, shown.game, shown.roll
        rolled = bool(roll and roll is shown.steps[0])
        leaders = self._leaders(game.winners) if shown.ended and record.setup.scored else []
        last = self._places[leaders[-1]] if leaders else 0
        tied = sum(place <= last for place in self._places.values()) - len(leaders)
        standing = shown.lost or (() if shown.ended else game.still_in)
        return {
            "id": record.id,
            "banner": words.banner(shown),
            "reveal": words.reveal(shown),
            "news": words.news(shown),
            "result": words.result(record) if game.over else None,
            "dice": roll.event.dice if roll else [0] * game.rules.dice,
            "outcome": roll.outcome if roll and rolled else None,
            "staked": shown.steps[0].before.turn if shown.steps else 0,
            "sides": game.rules.sides,
            "coin": game.rules.coin,
            "verb": button(game.rules),
            "real": record.setup.dice.source == "real",
            "scored": record.setup.scored,
            "ended": shown.ended,
            "can_hold": game.can_hold,
            "can_undo": self.state.can_undo,
            "standing": len(standing),
            "pigs": [self._pigs[seat] for seat in standing[:PIGS_ON_A_PHONE]],
            "leaders": [
                {"name": record.names[seat], "pig": self._pigs[seat]}
                | {"score": self._scores[seat], "place": words.ordinal(self._places[seat])}
                for seat in leaders
            ],
            "tied": words.tied(tied, self._scores[leaders[-1]]) if tied else None,
        }

    def _leaders(self, winners: Sequence[int]) -> list[int]:
        """About half of the players at most, so that nobody can tell who is last."""
        places = self._places
        last = max(places.values())
        ahead = [seat for seat in sorted(places, key=places.__getitem__) if places[seat] < last]
        shown = max(1, len(places) // 2 + (len(places) > 4))
        return max(ahead[:shown], list(winners), key=len)[:LEADERS]


def _nameless(state: AllTogether) -> AllTogether:
    """The room with a placeholder for each name, so that nothing made from it can hold one."""

    def hidden(seat: int, name: str) -> Any:
        return name and _("Player {number}", number=seat + 1)

    room, record = state.room, state.record
    members = tuple(m._replace(name=hidden(n, m.name)) for n, m in enumerate(room.members))
    if record:
        record = record._replace(names=tuple(hidden(*each) for each in enumerate(record.names)))
    return replace(state, room=room._replace(members=members), record=record)


def _event(step: Step) -> Json:
    event: Json = {"event": step.event.kind, "round": step.before.round}
    if step.outcome:
        return event | {"dice": step.event.dice, "outcome": step.outcome, "turn": step.after.turn}
    joined = [len(step.before.scores)]
    return event | {"seats": step.event.seats or joined, "turn": step.before.turn}
