"""The lesson: three charts about a class's own games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from pigpig.analysis import together as maths
from pigpig.engine import Faces, Rules, Together
from pigpig.presenter import words
from pigpig.presenter.room_json import Json
from pigpig.presenter.together.words import count
from pigpig.record.together import TogetherRecord
from pigpig.record.together.position import Step

BARS = 8
_WIDTHS = (1, 2, 5, 10, 20, 50, 100)  # Points from one bar to the next.


def lesson(records: Sequence[TogetherRecord]) -> Json:
    """It pools the games that were played with the same dice as the latest."""
    games = [record for record in records if _dice_rules(record) == _dice_rules(records[-1])]
    rules = games[-1].setup.rules
    steps = [step for record in games for step in record.position.steps()]
    rolls = sum(step.event.kind == "roll" for step in steps)
    about = f"{words.label(rules.name)}: {count(len(games), 'game')}, {count(rolls, 'roll')}."
    if others := len(records) - len(games):
        about += f" Not counted: {count(others, 'game')} with other rules."
    width = next(
        (width for width in _WIDTHS if BARS * width >= 2 * maths.break_even(rules)), _WIDTHS[-1]
    )
    scored = [step for record in games if record.setup.scored for step in record.position.steps()]
    charts = [_faces(rules, steps), _holds(rules, scored, width), _targets(rules, games, width)]
    return {"about": about, "charts": charts}


def _dice_rules(record: TogetherRecord) -> tuple[Rules, bool]:
    setup = record.setup
    return replace(setup.rules, goal=1, must_roll=False, roll_off=False), setup.safe_start


def _faces(rules: Rules, steps: Sequence[Step]) -> Json:
    seen = Counter(face for step in steps for face in step.event.dice)
    fair = seen.total() / rules.sides
    faces = range(1, rules.sides + 1)
    lines = [
        f"Fair dice give each face 1 time in {rules.sides}: "
        f"{_number(fair)} of these {seen.total():,}, on average.",
        "A few rolls are lumpy. With more rolls, each face's share comes closer to that.",
    ]
    bars = [_bar(words.faces(rules, (face,)), seen[face], fair) for face in faces]
    return _chart("Dice", "What did we roll?", "Face", ("Our dice", "Fair dice"), bars, lines)


def _holds(rules: Rules, steps: Sequence[Step], width: int) -> Json:
    even = maths.break_even(rules)
    held = [
        step.before.turn
        for step in steps
        if step.event.kind == "hold"
        for seat in step.event.seats
        if seat not in step.event.silent
    ]
    bins = Counter(min(turn // width, BARS) for turn in held)
    labels = [f"{n * width}–{(n + 1) * width - 1}" if width > 1 else f"{n}" for n in range(BARS)]
    bars = [_bar(label, bins[n]) for n, label in enumerate([*labels, f"{BARS * width}+"])]
    lines = [_why(rules, even)]
    if early := _with_wipes(rules):
        lines.append(early)
    if held:
        under = sum(turn < even for turn in held)
        lost = sum(len(step.before.still_in) for step in steps if step.outcome in ("bust", "wipe"))
        line = f"Of our {count(len(held), 'hold')}, {under:,} came under {_number(even)}."
        busts = f" Another {count(lost, 'turn')} ended in a bust, so bold plans may not show."
        lines.append(line + busts if lost else line)
    else:
        lines.append("No holds were recorded. Ask the class where they sat down.")
    chart = _chart("Holds", "Where did we hold?", "Points this turn", ("Holds",), bars, lines)
    # A bar stands for whole numbers, so the line goes before the first that does not pay.
    at = min(ceil(even) / width, BARS + 0.5) / (BARS + 1)
    return chart | {"line": {"at": at, "label": f"A roll stops paying at {_number(even)}"}}


def _why(rules: Rules, even: float) -> str:
    if rules.doubles_force_roll:
        return (
            f"Counting the rolls that doubles force, one more roll gains points on average while "
            f"this turn is under {_number(even)}."
        )
    ways = rules.sides**rules.dice
    losing = round(ways * (1 - maths.scoring_chance(rules)))
    gains = round(even * losing)
    return (
        f"Of {ways:,} equally likely rolls, {losing:,} {'loses' if losing == 1 else 'lose'} this "
        f"turn's points, and the rest add {gains:,} in all. So one more roll pays, on average, "
        f"under {gains:,} ÷ {losing:,} = {_number(even)}."
    )


def _with_wipes(rules: Rules) -> str | None:
    lower = maths.break_even(rules, 50)
    if lower == maths.break_even(rules):
        return None
    then = f"under {_number(lower)}" if lower > 0 else "never"
    return f"That is with nothing banked. A wipe takes more later: with 50 banked it pays {then}."


def _targets(rules: Rules, games: Sequence[TogetherRecord], width: int) -> Json:
    played = [record for record in games if record.game.round]
    legend = "On our dice", "On average, exactly"
    question, axis = "What would each plan have scored?", "Hold at"
    if not played:
        return _chart("Plans", question, axis, legend, [], ["Finish a round to find out."])
    safe, reach = played[0].setup.safe_start, maths.in_reach(rules)
    rounds = [record.game.round for record in played]
    targets = range(width, (BARS + 1) * width, width)
    replays = [_scores(record, targets) for record in played]
    bars, ours = [], {}
    for target in targets:
        scores = [score for replay in replays if (score := replay[target]) is not None]
        if len(scores) == len(played):
            ours[target] = _mean(scores)
        means = {n: maths.mean_holding_at(rules, n, safe, target) for n in set(rounds) if reach}
        mean = _mean([means[n] for n in rounds]) if reach else None
        bars.append(_bar(f"{target}", ours.get(target), mean))
    lines = []
    if ours:
        top = max(ours.values())
        best = words.listing([target for target, score in ours.items() if score == top], "or")
        each = " a game" if len(played) > 1 else ""
        among = "these" if len(ours) == len(targets) else "those we know"
        lines.append(f"On our dice, holding at {best} did best of {among}: {_number(top)}{each}.")
    if len(ours) < len(targets):
        lines.append("A ? is unknown: the real dice stopped before that plan would have held.")
    if reach:
        bar = max(bars, key=lambda bar: round(bar["mark"], 9))
        lines.append(f"On average, {bar['label']} does best of these: {bar['mark']:.2f}.")
    lines.append(_best(rules, rounds, safe) if reach else "These rules are too large for means.")
    return _chart("Plans", question, axis, legend, bars, lines)


def _scores(record: TogetherRecord, targets: range) -> dict[int, int | None]:
    """What each target scores over the rounds that have ended, so that no die to come is told."""
    setup = record.setup
    rolls = (step for step in record.position.steps() if step.event.kind == "roll")
    seen = {(step.before.round, step.rolls - 1): step.event.dice for step in rolls}

    def dice(round: int, number: int) -> Faces | None:
        return seen.get((round, number)) or setup.dice_at(round, number)

    alone = Together.new(setup.rules, 1, record.game.round, setup.safe_start)
    return {target: maths.score_holding_at(alone, target, dice) for target in targets}


def _best(rules: Rules, rounds: Sequence[int], safe: bool) -> str:
    caution = "The best average is not the likeliest way to win."
    means = []
    for played in rounds:
        if (mean := maths.best_mean(rules, played, safe)) is None:
            return caution
        means.append(mean)
    return f"No plan of any kind averages more than {_mean(means):.2f}. {caution}"


def _bar(label: str, value: float | None, mark: float | None = None) -> Json:
    shown = "?" if value is None else _number(value)
    marked = None if mark is None else _number(mark)
    return {"label": label, "value": value, "shown": shown, "mark": mark, "marked": marked}


def _chart(
    tab: str, question: str, axis: str, legend: Sequence[str], bars: list[Json], lines: list[str]
) -> Json:
    chart = {"tab": tab, "question": question, "axis": axis, "legend": legend}
    return chart | {"bars": bars, "lines": lines, "line": None}


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")
