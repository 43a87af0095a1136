"""The vectors that one thread works in, since a kernel cannot allocate its own."""

from typing import NamedTuple

from pigpig.analysis.kernels.estimate import PARTS
from pigpig.analysis.kernels.jit import Floats, Ints, floats, kernel, vector
from pigpig.analysis.kernels.turn import Turn, new_turn
from pigpig.analysis.roll import Roll


class Workspace(NamedTuple):
    """A turn, one set of banked `scores`, and what `rounds` and `seats` work out for them."""

    turn: Turn
    second: Turn  # Seat 1's, which is `turn` unless two players have different dice.
    seat_size: int  # The size of one seat's part of the table, or 0 when all play alike.
    scores: Ints
    blocks: Ints  # By seat: where the table has its chances against these rivals.
    lines: Floats  # By seat: the line of its turn, as `weigh` gives it. One more is spare.
    plans: Floats  # By seat: the worth of a bust that it planned for, and what `plan` returned.
    seen: Floats  # For two players, by turn: its last play's checksum, and `moves_on`.
    ends: Floats  # By total: the estimate of ending there. The last two serve that estimate.
    rivals: Ints
    parts: Floats


def new_workspace(
    roll: Roll, players: int, seat_size: int = 0, second: Roll | None = None
) -> Workspace:
    """Room to work on games of this many players."""
    turn, by_seat = new_turn(roll, vector), [0] * players
    rounds = vector(by_seat), vector(by_seat), floats((players + 1) ** 2), floats(3 * players)
    estimates = floats(len(turn.play)), vector(by_seat[1:]), floats(PARTS)
    other = turn if second in (None, roll) else new_turn(second or roll, vector)
    return Workspace(turn, other, seat_size, *rounds, floats(0), *estimates)


@kernel
def turn_of(space: Workspace, seat: int) -> Turn:
    """The turn with this seat's roll."""
    return space.second if seat == 1 else space.turn
