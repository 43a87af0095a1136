"""After a tournament: a page for each student, and one for the whole class."""

from functools import partial
from pathlib import Path

from pigpig.analysis.progress import Progress, part
from pigpig.bots import builtin_bot
from pigpig.bots.bot import Prepared
from pigpig.bots.code.asking import BotFailed
from pigpig.bots.code.bots import CodeBot, seed_for
from pigpig.bots.running.file_bot import FileBot
from pigpig.engine import Rules
from pigpig.files.harmless import file_name
from pigpig.files.output import write
from pigpig.lab.advice.choices import Choices, perfect_plans
from pigpig.lab.advice.habits import costliest_habit
from pigpig.lab.advice.picture import picture
from pigpig.lab.entrants import Entrants, unused
from pigpig.lab.live import Live, answer_all
from pigpig.lab.pages import feedback as pages
from pigpig.lab.plans import planner
from pigpig.lab.simulation import run
from pigpig.lab.standings import Results

GAMES = 1_000
CLASS_PAGE = "index.html"


def write_feedback(
    folder: Path, result: Results, field: Entrants, ready: dict[str, Prepared], progress: Progress
) -> None:
    """Write the pages. Built-in bots get none. Raises `BadInput` if one cannot be written."""
    students = [name for name, bot in field.bots.items() if isinstance(bot, CodeBot)]
    failures = {forfeit.name: (forfeit.line, forfeit.reason) for forfeit in result.forfeits}
    works = dict.fromkeys(result.missing, pages.Work())
    for done, name in enumerate(students):
        report = part(progress, done / len(students), 1 / len(students))
        works[name] = work = pages.Work(_source(field.bots[name]))
        if name not in failures:
            try:
                choices = _choices(ready[name], result.rules, seed_for(result.seed, name), report)
                habit = costliest_habit(choices)
                habit = habit._replace(change=ready[name].reworded(habit.change))
                works[name] = pages.Work(work.source, habit, picture(ready[name].strategy, choices))
            except BotFailed as failure:  # A bot that varies may break only now.
                failures[name] = failure.line, str(failure)
        if name in failures:
            works[name] = work._replace(line=failures[name][0], error=failures[name][1])
    habits = [work.habit for work in works.values() if work.habit]
    write(folder / CLASS_PAGE, pages.whole_class(result, students, habits).encode())
    taken = {Path(CLASS_PAGE).stem}
    for name in sorted(works):
        stem = unused(file_name(name), lambda stem: stem.casefold() in taken)
        taken.add(stem.casefold())
        write(folder / f"{stem}.html", pages.student(result, name, works[name]).encode())


def _choices(bot: Prepared, rules: Rules, seed: int, progress: Progress) -> Choices:
    choices, live = Choices(rules), Live([None, perfect_plans(rules)], rules, seed)
    choices.games = max(20, GAMES * 100**2 // max(100, rules.goal) ** 2)
    if bot.strategy:
        batches = live.batches(live.game, choices.games, (False, False), progress)
        answer_all(batches, partial(choices.look_up, planner(bot.strategy, rules)))
    else:
        seats = bot, Prepared(builtin_bot("optimal"), None)
        run(live, seats, live.game, choices.games, progress, choices.note)
    return choices


def _source(bot: object) -> str:
    try:
        return bot.source() if isinstance(bot, FileBot) else ""
    except BotFailed:
        return ""
