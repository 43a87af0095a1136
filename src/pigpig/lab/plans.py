"""Reading a strategy one turn at a time."""

from pigpig.analysis.strategy import HoldAt, Plan, Planner, Policy, Strategy
from pigpig.engine import OwnDice, Rules


def planner(strategy: Strategy, rules: Rules, dice: OwnDice = ()) -> Planner:
    """Looks up a turn's plan from the banked score and the rivals'. The first die is its own."""
    match strategy:
        case HoldAt(memoryview(shape=(_, int(leaders))) as targets):
            return lambda score, rivals: targets[score, max(rivals) % leaders].__gt__
        case Policy(memoryview(shape=(_, int(scores), *_)) as rolls):
            cells = rolls.cast("B").cast(rolls.format)  # type: ignore[call-overload]

            def plan(score: int, rivals: tuple[int, ...]) -> Plan:
                for rival in rivals:
                    score = score * scores + rival % scores  # An axis of length 1 is shared.
                return cells[score * rules.goal :].__getitem__  # type: ignore[no-any-return]

            return plan
        case Policy(float(chance)):
            return lambda score, rivals: lambda turn: chance
    from pigpig.analysis.evaluate import optimal_plans

    return optimal_plans(rules, dice)
