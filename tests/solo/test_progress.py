import json

import pytest
from support.games import play_out, table_for

from pigpig import solve
from pigpig.analysis.review import review
from pigpig.bots import builtin_bot
from pigpig.presenter.progress import summary
from pigpig.store import LOCAL, Store
from pigpig.store.progress import ProgressStore
from pigpig.terminal.progress import reviewed_games
from pigpig.terminal.tty.progress import progress_bar


def best(game):
    return solve(game.rules).odds(game).best


def timid_when_behind(game):
    return "hold" if game.turn >= 8 and game.scores[game.seat] < max(game.rivals) else best(game)


def test_progress_lists_a_persons_finished_games_as_their_reviews_do(pigpig):
    wibble = builtin_bot("wibble")
    assert json.loads(pigpig("progress", "--json").stdout)["games"] == []
    tables = [("Ann", wibble), ("Ben", "ANN"), ("Ben", "Cy"), ("Ann", "Ben", "Cy"), ("Ann", wibble)]
    records = [play_out(table_for(*players, seed=n)) for n, players in enumerate(tables)]
    table_for("Ann", "Ben")  # Unfinished.
    for _ in ("worked out", "remembered"):
        games = json.loads(pigpig("progress", "--json").stdout)["games"]
        for game, (n, seat) in zip(games, [(0, 0), (1, 1), (3, 0), (4, 0)], strict=True):
            player = review(records[n]).players[seat]
            assert (game["id"], game["won"]) == (records[n].id, records[n].game.winner == seat)
            assert (game["lost"], game["luck"]) == pytest.approx((player.lost, player.luck))
    assert ProgressStore(Store().database, LOCAL).games("Wibble") == []  # A bot is nobody.

    Store().delete(records[4].id)
    huge = play_out(table_for("Ann", "Ben", goal=1001, head_starts=(990, 990)))
    last = json.loads(pigpig("progress", "--name", "ann", "--last", 2, "--json").stdout)["games"]
    assert [(g["id"], g["lost"] is None) for g in last] == [(records[3].id, False), (huge.id, True)]
    text = pigpig("progress", "--name", "Ann").stdout
    assert "Finish 7 more games" in text
    assert "too large to solve" in text


def test_a_habit_is_named_once_there_are_games_enough_and_fades_with_better_play():
    def after(count, choose):
        for seed in range(count):
            play_out(table_for("Ann", builtin_bot("cobble"), seed=seed + 10 * count), choose)
        return " ".join(map(str, summary(reviewed_games(Store(), "Ann", 40, progress_bar))))

    assert "habit is" not in after(9, timid_when_behind)
    assert "habit is holding too soon when behind" in after(1, timid_when_behind)
    assert "0.0% a game, down from" in after(10, best)
    assert "No habit" in after(10, best)
