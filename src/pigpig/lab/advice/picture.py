"""Where a bot holds, beside where perfect play does, as SVG."""

from typing import NamedTuple

from pigpig.analysis.strategy import Planner, Policy, Strategy
from pigpig.engine import Rules
from pigpig.lab.advice.choices import Choices, first_hold, perfect_plans
from pigpig.lab.plans import planner

RIVALS = (0.0, 0.4, 0.8)  # The rival's score in each panel, as a share of the goal.
NEARBY = 0.1  # How far from that the rival may be, for a hold to be drawn as a dot.
PINK, BLUE = "#e0447f", "#3b8fd9"
LEFT, TOP, WIDTH, HEIGHT = 44, 26, 184, 140


class Shape(NamedTuple):
    """An SVG element as data, since the page may not parse markup."""

    tag: str
    attributes: dict[str, str | float]
    children: "tuple[Shape | str, ...]" = ()


class Picture(NamedTuple):
    """A panel for each of three scores of the rival's, and how to read them."""

    panels: tuple[Shape, ...]
    key: str


def picture(strategy: Strategy | None, choices: Choices) -> Picture:
    """A line for a bot that always holds at the same points, and otherwise its holds as dots."""
    rules, plans = choices.rules, None
    varies = isinstance(strategy, Policy) and getattr(strategy.rolls, "format", "d") == "d"
    if strategy and not varies:
        plans = planner(strategy, rules)
    panels = tuple(_panel(int(share * rules.goal), plans, choices) for share in RIVALS)
    own = "The thin pink line is where the bot holds"
    if plans is None:
        own = "The bot varies, so the pink dots are where it held, against about that score"
    key = f"{own}; the wide blue line is perfect play. On the dashed line, the game is won."
    return Picture(panels, key)


def _panel(rival: int, plans: Planner | None, choices: Choices) -> Shape:
    rules, goal = choices.rules, choices.rules.goal
    title = f"The rival has {rival}"
    perfect = _line(perfect_plans(rules), rules, rival)
    shapes = [*_axes(goal), _text(title, LEFT + WIDTH / 2, 15), _path(perfect, BLUE, 7, 0.55)]
    label = f"{title}. From 0 banked, perfect play stops at "
    label += str(first_hold(perfect_plans(rules), rules, 0, rival))
    if plans:
        shapes.append(_path(_line(plans, rules, rival), PINK, 2.5))
        label += f", and the bot at {first_hold(plans, rules, 0, rival)}"
    else:
        near = (place for place in choices.held if abs(place[1] - rival) <= NEARBY * goal)
        dots = sorted({f"M{_point(score, turn, goal)}h.1" for score, _, turn in near})
        shapes.append(_path("".join(dots), PINK, 2.5))
    box = f"0 0 {LEFT + WIDTH + 14} {TOP + HEIGHT + 36}"
    frame: dict[str, str | float] = {"viewBox": box, "role": "img", "aria-label": f"{label}."}
    return Shape("svg", frame | {"fill": "currentColor", "font-size": 13}, tuple(shapes))


def _line(plans: Planner, rules: Rules, rival: int) -> str:
    scores = range(0, rules.goal, -(-rules.goal // 100))
    points = (_point(n, first_hold(plans, rules, n, rival), rules.goal) for n in scores)
    return "M" + "L".join(points)


def _axes(goal: int) -> list[Shape]:
    bottom, ticks = TOP + HEIGHT, sorted({goal * fifth // 5 for fifth in range(6)})
    grid = "".join(f"M{_point(0, n, goal)}h{WIDTH}" for n in ticks)
    won = _path(f"M{LEFT} {TOP}l{WIDTH} {HEIGHT}", "currentColor", 1, 0.6)
    won.attributes["stroke-dasharray"] = "3 4"
    upright = _text("this turn", -TOP - HEIGHT / 2, 11)
    upright.attributes["transform"] = "rotate(-90)"
    return [
        _path(grid, "currentColor", 1, 0.15),
        won,
        upright,
        _text("banked", LEFT + WIDTH / 2, bottom + 32),
        *(_text(str(n), LEFT + WIDTH * n / goal, bottom + 16) for n in ticks),
        *(_text(str(n), LEFT - 6, bottom + 4 - HEIGHT * n / goal, "end") for n in ticks),
    ]


def _point(score: int, turn: int, goal: int) -> str:
    return f"{LEFT + WIDTH * score / goal:.1f} {TOP + HEIGHT * (1 - turn / goal):.1f}"


def _path(course: str, colour: str, width: float, opacity: float = 1) -> Shape:
    ends = {"stroke-linecap": "round", "stroke-linejoin": "round", "fill": "none"}
    look: dict[str, str | float] = {"stroke": colour, "stroke-width": width, "opacity": opacity}
    return Shape("path", {"d": course, **ends, **look})


def _text(words: str, x: float, y: float, anchor: str = "middle") -> Shape:
    return Shape("text", {"x": round(x, 1), "y": round(y, 1), "text-anchor": anchor}, (words,))
