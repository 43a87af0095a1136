"""Gives the monsters their say on what has just happened."""

from collections import Counter
from typing import NamedTuple

from pigpig.bots.monsters import monster_of
from pigpig.bots.monsters.monster import Act, Monster, Mood, Occasion, par
from pigpig.messages import Text
from pigpig.record import Record, Step, stakes

_MOODS: dict[Occasion, Mood] = {
    "hello": "calm",
    "i_bust": "sad",
    "i_bank": "happy",
    "you_bust": "worried",
    "you_bank": "worried",
    "i_lead": "happy",
    "you_lead": "worried",
    "you_are_close": "worried",
    "i_gloat": "happy",
    "i_sulk": "sad",
    "i_sweat": "worried",
    "you_dare": "worried",
    "i_win": "happy",
    "you_win": "happy",
}
_ACTS: dict[Occasion, Act] = {
    "i_gloat": "gloat",
    "i_lead": "gloat",
    "i_sulk": "sulk",
    "you_lead": "sulk",
    "i_sweat": "sweat",
    "you_dare": "sweat",
    "you_are_close": "sweat",
}
_ACTED: dict[Act | None, Mood] = {"gloat": "happy", "sweat": "worried", "sulk": "sad"}


class Remark(NamedTuple):
    """What the monster in a seat feels and says. `text` is empty once it has run out of lines."""

    seat: int
    monster: Monster
    mood: Mood
    text: Text
    act: Act | None = None


class Voice:
    """Follows one game, and never says a line twice in it, even across a resume.

    `remark` is the latest one; None if no monster is playing, or a move was taken back since.
    Only `on_stage` does a monster gloat, sweat and sulk: a dialogue in lines is spared that.
    """

    def __init__(self, record: Record, *, on_stage: bool = False) -> None:
        self._on_stage = on_stage
        self._seats = record.setup.seats
        self._monsters = {
            seat: monster
            for seat, player in enumerate(self._seats)
            if (monster := monster_of(player.bot))
        }
        self._shift = sum(record.id.encode())  # So that games don't all open with the same line.
        self._said: Counter[tuple[int, Occasion]] = Counter()
        self.remark: Remark | None = None
        if self._monsters:
            self.remark = self._say(min(self._monsters), ["hello"], 0)
            for step in record.steps():
                self.hear(step)

    def hear(self, step: Step) -> Remark | None:
        """Take in the next step, and return the remark that it prompts, if any."""
        seat = step.event.seat
        if step.event.kind in ("undo", "correct"):
            self.remark = None
        if not self._monsters or (self._seats[seat].bot and seat not in self._monsters):
            return None
        speaker = seat if seat in self._monsters else min(self._monsters)
        occasions = _occasions(step, speaker)
        if self._on_stage and not step.wins:
            occasions[:0] = _dramas(step, speaker)
        if not occasions:
            return None
        self.remark = self._say(speaker, occasions, step.lost or step.before.game.turn)
        return self.remark

    def _say(self, seat: int, occasions: list[Occasion], points: int) -> Remark:
        monster = self._monsters[seat]
        act = next((_ACTS[each] for each in occasions if each in _ACTS and self._on_stage), None)
        for occasion in occasions:
            lines, said = monster.lines[occasion], self._said[monster.level, occasion]
            if said < len(lines):
                self._said[monster.level, occasion] += 1
                line = lines[(said + self._shift) % len(lines)]
                text = line.given(points=points, count=points)
                return Remark(seat, monster, _ACTED.get(act, _MOODS[occasion]), text, act)
        return Remark(seat, monster, _ACTED.get(act, _MOODS[occasions[-1]]), "", act)


def _dramas(step: Step, speaker: int) -> list[Occasion]:
    """What the size of the stakes gives a monster to act out."""
    mine, before, after = step.event.seat == speaker, step.before.game, step.after.game
    if mine and stakes.swing(step) >= stakes.BIG:
        return ["i_sulk" if step.lost else "i_gloat"]
    gained = step.outcome and step.outcome.kind == "gain"
    if gained and stakes.tension(before) < stakes.BIG <= stakes.tension(after):
        return ["i_sweat" if mine else "you_dare"]
    return []


def _occasions(step: Step, speaker: int) -> list[Occasion]:
    """What there is to remark on, the most notable first."""
    seat, before, after = step.event.seat, step.before.game, step.after.game
    mine = seat == speaker
    if step.wins:
        return ["i_win" if mine else "you_win"]
    if step.lost > 1 and (mine or step.lost >= par(before.rules) / 2):
        return ["i_bust" if mine else "you_bust"]
    if step.event.kind != "hold" or not before.turn:
        return []
    occasions: list[Occasion] = []
    if not mine and before.scores[seat] < 0.8 * before.rules.goal <= after.scores[seat]:
        occasions.append("you_are_close")
    if before.scores[seat] < max(before.rivals) < after.scores[seat]:
        occasions.append("i_lead" if mine else "you_lead")
    if before.turn > 1 and (mine or before.turn >= 0.75 * par(before.rules)):
        occasions.append("i_bank" if mine else "you_bank")
    return occasions
