"""The lesson: three charts about a class's own games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from pigpig.analysis import together as maths
from pigpig.engine import Faces, Rules, Together
from pigpig.messages import Text, _, alternatives, ngettext, number, paragraph, pgettext
from pigpig.presenter import words
from pigpig.presenter.room_json import Json
from pigpig.presenter.together.words import games
from pigpig.record.together import TogetherRecord
from pigpig.record.together.position import Step

BARS = 8
_WIDTHS = (1, 2, 5, 10, 20, 50, 100)  # Points from one bar to the next.


def lesson(records: Sequence[TogetherRecord], pool: int | None = None, older: int = 0) -> Json:
    """It pools the games that have the same dice, and leaves out this many `older` ones.

    `pool` is which dice, counted from the first game. It is usually the latest finished game's.
    """
    played = [r for r in records if any(step.outcome for step in r.position.steps_back())]
    by_dice: dict[object, list[TogetherRecord]] = {}
    for record in played or records[-1:]:
        by_dice.setdefault(_dice_rules(record), []).append(record)
    pools = list(by_dice.values())
    if pool is None or pool not in range(len(pools)):
        latest = max(reversed(played or records), key=lambda record: record.over)
        pool = list(by_dice).index(_dice_rules(latest))
    pooled = pools[pool]
    rules = pooled[-1].setup.rules
    steps = [step for record in pooled for step in record.position.steps()]
    rolls = sum(step.event.kind == "roll" for step in steps)
    counted = _(
        "{rules}: {games}, {rolls}.",
        rules=words.label(rules.name),
        games=games(len(pooled) if played else 0),
        rolls=ngettext("{count:,} roll", "{count:,} rolls", rolls),
    )
    others = sum(map(len, pools)) - len(pooled)
    unlike = ngettext(
        "Not counted: {count:,} game with other rules.",
        "Not counted: {count:,} games with other rules.",
        others,
    )
    earlier = ngettext(
        "Not counted: {count:,} older game, which the CSV has.",
        "Not counted: {count:,} older games, which the CSV has.",
        older,
    )
    about = paragraph(counted, unlike if others else None, earlier if older else None)
    width = next((w for w in _WIDTHS if BARS * w >= 2 * maths.break_even(rules)), _WIDTHS[-1])
    scored = [step for record in pooled if record.setup.scored for step in record.position.steps()]
    charts = [_faces(rules, steps), _holds(rules, scored, width), _targets(rules, pooled, width)]
    return {"about": about, "charts": charts, "pools": list(map(_label, pools)), "pool": pool}


def _label(pooled: Sequence[TogetherRecord]) -> Text:
    setup = pooled[-1].setup
    said = _("{rules}: {games}") if setup.safe_start else _("{rules}, no safe start: {games}")
    return said.given(rules=words.label(setup.rules.name), games=games(len(pooled)))


def _dice_rules(record: TogetherRecord) -> tuple[Rules, bool]:
    setup = record.setup
    return replace(setup.rules, goal=1, must_roll=False, roll_off=False), setup.safe_start


def _faces(rules: Rules, steps: Sequence[Step]) -> Json:
    seen = Counter(face for step in steps for face in step.event.dice)
    fair = seen.total() / rules.sides
    faces = range(1, rules.sides + 1)
    share = _("Fair dice give each face 1 time in {sides}: {fair} of these {all:,}, on average.")
    lines: list[Text] = [
        share.given(sides=rules.sides, fair=_number(fair), all=seen.total()),
        _("A few rolls are lumpy. With more rolls, each face's share comes closer to that."),
    ]
    if again := sum(step.outcome == "again" for step in steps):
        lines.append(
            ngettext(
                "This counts {count:,} roll that a safe start made again. "
                "Without it, our dice would look luckier than they were.",
                "This counts {count:,} rolls that safe starts made again. "
                "Without them, our dice would look luckier than they were.",
                again,
            )
        )
    bars = [_bar(words.faces(rules, (face,)), seen[face], fair) for face in faces]
    axis, legend = pgettext("of a die", "Face"), (_("Our dice"), _("Fair dice"))
    return _chart(_("Dice"), _("What did we roll?"), axis, legend, bars, lines)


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
    if wipes := _with_wipes(rules):
        lines.append(wipes)
    if held:
        under = sum(turn < even for turn in held)
        lost = sum(len(step.before.still_in) for step in steps if step.outcome in ("bust", "wipe"))
        early = ngettext(
            "Of our {count:,} hold, {under:,} came under {even}.",
            "Of our {count:,} holds, {under:,} came under {even}.",
            len(held),
        ).given(under=under, even=_number(even))
        busts = ngettext(
            "Another {count:,} turn ended in a bust, so bold plans may not show.",
            "Another {count:,} turns ended in a bust, so bold plans may not show.",
            lost,
        )
        lines.append(paragraph(early, busts if lost else None))
    else:
        lines.append(_("No holds were recorded. Ask the class where they sat down."))
    holds = pgettext("the times that people held", "Holds")
    chart = _chart(holds, _("Where did we hold?"), _("Points this turn"), (holds,), bars, lines)
    # A bar stands for whole numbers, so the line goes before the first that does not pay.
    at = min(ceil(even) / width, BARS + 0.5) / (BARS + 1)
    label = _("A roll stops paying at {even}", even=_number(even))
    return chart | {"line": {"at": at, "label": label}}


def _why(rules: Rules, even: float) -> Text:
    if rules.doubles_force_roll:
        return _(
            "Counting the rolls that doubles force, one more roll gains points on average while "
            "this turn is under {even}.",
            even=_number(even),
        )
    ways = rules.sides**rules.dice
    losing = round(ways * (1 - maths.scoring_chance(rules)))
    odds = ngettext(
        "Of {ways:,} equally likely rolls, {count:,} loses this turn's points, "
        "and the rest add {gains:,} in all.",
        "Of {ways:,} equally likely rolls, {count:,} lose this turn's points, "
        "and the rest add {gains:,} in all.",
        losing,
    )
    pays = _("So one more roll pays, on average, under {gains:,} ÷ {losing:,} = {even}.")
    gains = round(even * losing)
    return paragraph(
        odds.given(ways=ways, gains=gains),
        pays.given(gains=gains, losing=losing, even=_number(even)),
    )


def _with_wipes(rules: Rules) -> Text | None:
    lower = maths.break_even(rules, 50)
    if lower == maths.break_even(rules):
        return None
    later = _("A wipe takes more later: with 50 banked it pays under {even}.", even=_number(lower))
    never = _("A wipe takes more later: with 50 banked it pays never.")
    return paragraph(_("That is with nothing banked."), later if lower > 0 else never)


def _targets(rules: Rules, pooled: Sequence[TogetherRecord], width: int) -> Json:
    played = [record for record in pooled if record.game.round]
    legend = _("On our dice"), _("On average, exactly")
    tab, question, axis = _("Plans"), _("What would each plan have scored?"), _("Hold at")
    if not played:
        return _chart(tab, question, axis, legend, [], [_("Finish a round to find out.")])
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
    lines = [_on_our_dice(ours, len(ours) == len(targets), len(played))] if ours else []
    if len(ours) < len(targets):
        lines.append(_("A ? is unknown: the real dice stopped before that plan would have held."))
    if reach:
        bar = max(bars, key=lambda bar: round(bar["mark"], 9))
        best = _("On average, {target} does best of these: {mean:.2f}.")
        lines += best.given(target=bar["label"], mean=bar["mark"]), _best(rules, rounds, safe)
    else:
        lines.append(_("These rules are too large for means."))
    return _chart(tab, question, axis, legend, bars, lines)


def _on_our_dice(scores: dict[int, float], all_known: bool, played: int) -> Text:
    said = {
        (True, False): _("On our dice, holding at {best} did best of these: {score}."),
        (True, True): _("On our dice, holding at {best} did best of these: {score} a game."),
        (False, False): _("On our dice, holding at {best} did best of those we know: {score}."),
        (False, True): _(
            "On our dice, holding at {best} did best of those we know: {score} a game."
        ),
    }[all_known, played > 1]
    top = max(scores.values())
    best = alternatives(target for target, score in scores.items() if score == top)
    return said.given(best=best, score=_number(top))


def _scores(record: TogetherRecord, targets: range) -> dict[int, int | None]:
    """What each target scores over the rounds that have ended, so that no die to come is told."""
    setup = record.setup
    rolls = (step for step in record.position.steps() if step.event.kind == "roll")
    seen = {(step.before.round, step.rolls - 1): step.event.dice for step in rolls}

    def dice(round: int, roll: int) -> Faces | None:
        return seen.get((round, roll)) or setup.dice_at(round, roll)

    alone = Together.new(setup.rules, 1, record.game.round, setup.safe_start)
    return {target: maths.score_holding_at(alone, target, dice) for target in targets}


def _best(rules: Rules, rounds: Sequence[int], safe: bool) -> Text:
    caution = _("The best average is not the likeliest way to win.")
    means = []
    for played in rounds:
        if (mean := maths.best_mean(rules, played, safe)) is None:
            return caution
        means.append(mean)
    limit = _("No plan of any kind averages more than {mean:.2f}.", mean=_mean(means))
    return paragraph(limit, caution)


def _bar(label: Text, value: float | None, mark: float | None = None) -> Json:
    shown = "?" if value is None else _number(value)
    marked = None if mark is None else _number(mark)
    return {"label": label, "value": value, "shown": shown, "mark": mark, "marked": marked}


def _chart(
    tab: Text,
    question: Text,
    axis: Text,
    legend: Sequence[Text],
    bars: list[Json],
    lines: list[Text],
) -> Json:
    chart = {"tab": tab, "question": question, "axis": axis, "legend": legend}
    return chart | {"bars": bars, "lines": lines, "line": None}


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _number(value: float) -> Text:
    return number(value, ",.0f" if f"{value:.1f}".endswith(".0") else ",.1f")
