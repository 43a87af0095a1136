"""An all-together room as JSON data, with no token, key, secret or other player's choice.

A script gets the documented fields. A screen also gets `page`. A player's phone gets only what
it shows, which does not grow with the room.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from pigpig.engine import PRESETS
from pigpig.presenter.checks import Key
from pigpig.presenter.room_json import Json, house_of
from pigpig.presenter.together import words
from pigpig.presenter.together.round import Round
from pigpig.presenter.together.state import State
from pigpig.presenter.words import verb
from pigpig.record.room import PIGS
from pigpig.record.together.format import sole_winner
from pigpig.record.together.position import Move
from pigpig.record.together.room import Choice

LATEST_EVENTS = 4
LEADERS = 5
PIGS_ON_A_PHONE = 6

Choices = Mapping[int, Choice]


class Views:
    """Describes one state. Its choices are given apart, since they change nothing else."""

    def __init__(self, state: State) -> None:
        room, record, options = state.room, state.record, state.room.options
        game = record.game if record else None
        self._state, self._round = state, Round(record) if record else None
        self._seats = {member.key: seat for seat, member in enumerate(room.members) if member.key}
        self._pigs = [n % PIGS if m.pig is None else m.pig for n, m in enumerate(room.members)]
        self._places = game.places if game else {}
        played = game.scores if game else ()
        self._scores = [*played, *[0] * (len(room.members) - len(played))]
        self._brief = {
            "code": room.code,
            "kind": "together",
            "status": "waiting" if game is None else "over" if game.over else "playing",
            "seq": room.changes,
            "roll": room.roll,
            "round": game.round if game else 0,
            "rounds": game.rounds if game else options.rounds,
            "turn": game.turn if game else 0,
            "seconds": options.seconds,
            "paused": room.paused,
        }
        moves = islice(record.position.moves_back(), LATEST_EVENTS) if record else ()
        self._public = self._brief | {
            "players": room.names,
            "scores": self._scores,
            "still_in": game.still_in if game else (),
            "seat": None,
            "winner": sole_winner(game.winners) if game else None,
            "winners": game.winners if game else (),
            "host": self._seats.get(state.host_key or ""),
            "rules": (game or options).rules.name,
            "goal": (game or options).rules.goal,
            "safe_start": (game or options).safe_start,
            "locked": room.locked,
            "fingerprint": record.setup.dice.fingerprint if record else None,
            "events": [_event(move) for move in moves][::-1],
        }
        self._page = {
            "title": words.title(options),
            "players": sum(not member.left for member in room.members),
            "game": self._game(self._round) if self._round else None,
        }

    def on_page(self, key: Key) -> bool:
        """Whether this key is that of a player or a host who has come by the page."""
        room, seat = self._state.room, self._seats.get(key or "")
        member = room.host if key == room.host.key else None if seat is None else room.members[seat]
        return bool(member and member.browser)

    def is_phone(self, key: Key) -> bool:
        """Whether this key's holder needs only the brief view."""
        return self.on_page(key) and key != self._state.host_key

    def is_script(self, key: Key) -> bool:
        """Whether this key holds a seat, and has not come by the page."""
        return key in self._seats and not self.on_page(key)

    def brief(self, key: Key, choices: Choices, left: float | None) -> Json:
        """What one phone shows. `left` is the seconds until the timer goes on."""
        return self._brief | {"page": self._page | {"left": left, "you": self._you(key, choices)}}

    def whole(self, key: Key, choices: Choices, left: float | None) -> Json:
        """The whole room, as this key's holder or a watcher sees it."""
        room, shown = self._state.room, self._round
        # On one screen, a tap that is taken back leaves nothing chosen.
        chosen = [seat for seat in sorted(choices) if room.shared or choices[seat] == "hold"]
        if self.is_script(key):
            return self._public | {"chosen": chosen}
        page = self._page | {
            "left": left,
            "shared": room.shared,
            "house": None if room.options.rules.name in PRESETS else house_of(room.options.rules),
            "ids": [member.id for member in room.members],
            "pigs": self._pigs,
            "stances": [
                "empty" if member.left else shown.stance(seat) if shown else "in"
                for seat, member in enumerate(room.members)
            ],
        }
        if key is not None:
            page["you"] = self._you(key, choices)
        return self._public | {"chosen": chosen, "page": page}

    def _you(self, key: Key, choices: Choices) -> Json | None:
        if not self.on_page(key):
            return None
        state, shown, seat = self._state, self._round, self._seats.get(key or "")
        founder = key == state.room.host.key
        you = {"host": key == state.host_key, "class": state.room.class_id if founder else None}
        if seat is None:
            return you | {"player": None}
        place, choice = self._places.get(seat), choices.get(seat)
        return you | {
            "player": {
                "seat": seat,
                "name": state.room.members[seat].name,
                "pig": self._pigs[seat],
                "score": self._scores[seat],
                "place": place and f"{words.ordinal(place)} of {len(self._places)}",
                "won": place == 1 and not state.going,
                "stance": shown.stance(seat) if shown else "in",
                "due": seat in state.choosers,
                "choice": choice,
                "text": words.own_news(shown, seat, choice) if shown else None,
            }
        }

    def _game(self, shown: Round) -> Json:
        record, game, roll = shown.record, shown.game, shown.roll
        rolled = bool(roll and roll is shown.moves[0])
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
            "staked": shown.moves[0].before.turn if shown.moves else 0,
            "sides": game.rules.sides,
            "coin": game.rules.coin,
            "verb": verb(game.rules).title(),
            "real": record.setup.dice.source == "real",
            "scored": record.setup.scored,
            "ended": shown.ended,
            "can_hold": game.can_hold,
            "can_undo": self._state.can_undo,
            "standing": len(standing),
            "pigs": [self._pigs[seat] for seat in standing[:PIGS_ON_A_PHONE]],
            "leaders": [
                {"name": record.names[seat], "pig": self._pigs[seat]}
                | {"score": self._scores[seat], "place": words.ordinal(self._places[seat])}
                for seat in leaders
            ],
            "tied": f"and {tied} more on {self._scores[leaders[-1]]}" if tied else None,
        }

    def _leaders(self, winners: Sequence[int]) -> list[int]:
        """About half of the players at most, so that nobody can tell who is last."""
        places = self._places
        last = max(places.values())
        ahead = [seat for seat in sorted(places, key=places.__getitem__) if places[seat] < last]
        shown = max(1, len(places) // 2 + (len(places) > 4))
        return max(ahead[:shown], list(winners), key=len)[:LEADERS]


def _event(move: Move) -> Json:
    event: Json = {"event": move.event.kind, "round": move.before.round}
    if move.outcome:
        return event | {"dice": move.event.dice, "outcome": move.outcome, "turn": move.after.turn}
    joined = [len(move.before.scores)]
    return event | {"seats": move.event.seats or joined, "turn": move.before.turn}
