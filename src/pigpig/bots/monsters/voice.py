"""Gives the monsters their say on what has just happened."""

from collections import Counter
from typing import NamedTuple

from pigpig.bots.monsters import monster_of
from pigpig.bots.monsters.monster import Monster, Mood, Occasion, par
from pigpig.messages import Text
from pigpig.record import Record, Step

_MOODS: dict[Occasion, Mood] = {
    "hello": "calm",
    "i_bust": "sad",
    "i_bank": "happy",
    "you_bust": "worried",
    "you_bank": "worried",
    "i_lead": "happy",
    "you_lead": "worried",
    "you_are_close": "worried",
    "i_win": "happy",
    "you_win": "happy",
}


class Remark(NamedTuple):
    """What the monster in a seat feels and says. `text` is empty once it has run out of lines."""

    seat: int
    monster: Monster
    mood: Mood
    text: Text


class Voice:
    """Follows one game, and never says a line twice in it, even across a resume.

    `remark` is the latest one; None if no monster is playing, or a move was taken back since.
    """

    def __init__(self, record: Record) -> None:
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
        if not occasions:
            return None
        self.remark = self._say(speaker, occasions, step.lost or step.before.game.turn)
        return self.remark

    def _say(self, seat: int, occasions: list[Occasion], points: int) -> Remark:
        monster = self._monsters[seat]
        for occasion in occasions:
            lines, said = monster.lines[occasion], self._said[monster.level, occasion]
            if said < len(lines):
                self._said[monster.level, occasion] += 1
                line = lines[(said + self._shift) % len(lines)]
                return Remark(
                    seat, monster, _MOODS[occasion], line.given(points=points, count=points)
                )
        return Remark(seat, monster, _MOODS[occasions[-1]], "")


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
