"""Playing runs of the adventure."""

from web.serving import bearer

from pigpig.bots import builtin_bot
from pigpig.record import Dice
from pigpig.record.adventure import Adventure, Traded
from pigpig.table import Table
from pigpig.table.adventure import dealing

STARTED = "2027-01-31T18:00:00Z"


def begun(seed=1, level=1, starter="plain", name="Ann", source="seeded", id="advent"):
    dice = Dice.seeded(seed)._replace(source=source)
    return Adventure(id, STARTED, dealing.outset(name, level, starter, dice))


def steps(run, player="hold-20", choice=0):
    """The run after each of its events, to the end."""
    while not run.over:
        if run.awaits_offer:
            run = dealing.dealt(run)
        elif run.offer:
            run = run.after(Traded("trade", choice))
        else:
            table = Table.of(run.going)
            bots = builtin_bot(player), dealing.bot_with(run.fights[-1].offer.habit)
            move = table.choice_of(bots[table.position.seat])
            run = run.with_game(table.play(move).table.record)
        yield run


def finished(run, player="hold-20", choice=0):
    *_, last = steps(run, player, choice)
    return last


def over_http(server, id, token, choose=lambda now: "roll" if now["turn"] < 20 else "hold"):
    """Each answer of the page's routes, to the run's end. It takes every first trade."""
    path = f"/page/adventures/{id}"
    run = server.http.get(path, headers=bearer(token)).json()
    while not run["over"]:
        if run["outcome"]:
            run = server.http.get(path, headers=bearer(token)).json()
        elif run["offers"]:
            run = server.post(f"{path}/trade", {"seq": run["seq"], "choice": 0}, token)
        else:
            now = run["game"]
            move = None if now["seat"] else choose(now) if now["page"]["can_hold"] else "roll"
            run = server.post(f"{path}/move", {"seq": run["seq"], "move": move}, token)
        yield run
