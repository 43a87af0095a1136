import random
from functools import cache
from html.parser import HTMLParser
from itertools import permutations

import pytest
from pytest import approx

from pigpig import BadInput, Game, Rules, match, solve, tournament

SMALL = Rules.preset("classic", goal=30)


def write(folder, **answers):
    folder.mkdir(exist_ok=True)
    for name, answer in answers.items():
        source = f"import random\ndef roll_again(view):\n    return {answer}\n"
        (folder / f"{name}.py").write_text(source)
    return folder


def test_every_pair_is_its_match_and_twins_share_a_rank(tmp_path):
    folder = write(tmp_path / "c", a="view.turn < 9", b="view.turn % 2", z="view.turn <= 8")
    bots = {name: folder / f"{name}.py" for name in "abz"} | {"optimal": "optimal"}
    result = tournament(folder, "optimal", "OPTIMAL", folder / "a.py", rules=SMALL)
    plays = {"a": "hold-9", "z": "hold-9", "b": lambda view: view.turn % 2, "optimal": "optimal"}
    for one, other in permutations(bots, 2):
        expected = match(plays[one], plays[other], rules=SMALL).mean[0]
        assert result.pairs[one][other] == approx(expected, abs=1e-12)
    assert [(s.rank, s.name) for s in result.ranking] == [
        (1, "optimal"),
        (2, "a"),
        (2, "z"),
        (4, "b"),
    ]
    for standing in result.ranking:
        assert standing.exact
        assert standing.mean == approx(sum(result.pairs[standing.name].values()) / 3)


def test_the_seed_alone_settles_the_result(tmp_path):
    folder = write(
        tmp_path / "c",
        fixed="view.turn < 15",
        moody="random.random() < 0.8",
        wild="random.random() < 0.6",
        brittle="random.random() < 0.8 or 1 / (view.score < 10 or view.rivals[0] != 0) < 0",
    )
    files = sorted(folder.iterdir())
    one = tournament(*files, rules=SMALL, games=300, seed=5, jobs=1)
    assert tournament(*reversed(files), rules=SMALL, games=300, seed=5, jobs=3) == one
    assert tournament(*files[1:], rules=SMALL, games=300, seed=6).pairs != one.pairs
    assert [(forfeit.name, forfeit.line) for forfeit in one.forfeits] == [("brittle", 3)]
    assert set(one.pairs) == {"fixed", "moody", "wild"}
    assert len(one.estimated) == 3
    assert all(s.interval[0] < s.mean < s.interval[1] and not s.exact for s in one.ranking)


def test_the_bot_that_breaks_during_a_game_is_the_one_that_forfeits():
    def sound(view):
        return random.random() < 0.8

    def worn(view):
        asked.append(random.random())
        return len(asked) < 5_000 or None

    asked = []
    result = tournament(sound, worn, "hold-10", rules=SMALL, games=2_000)
    assert [forfeit.name for forfeit in result.forfeits] == ["worn"]
    assert {standing.name for standing in result.ranking} == {"sound", "hold-10"}


def test_files_with_one_name_are_told_apart(tmp_path):
    folders = [write(tmp_path / name, bot="True") for name in ("north", "south")]
    assert set(tournament(*folders, rules=SMALL).pairs) == {"north/bot", "south/bot"}


def test_a_lone_survivor_has_no_mean(tmp_path):
    result = tournament(write(tmp_path / "c", good="True", bad="None"), rules=SMALL)
    assert [(standing.name, standing.mean) for standing in result.ranking] == [("good", None)]
    assert "nothing to rank" in result.html()


def test_what_makes_no_tournament_is_refused(tmp_path):
    for bots, reason in [
        (["hold-20"], "2 to 1,000 different bots"),
        ([tmp_path], "no .py files"),
        (["hold-20", tmp_path / "gone.py"], "no file"),
        ([f"hold-{n}" for n in range(1, 1_002)], "not 1,001"),
    ]:
        with pytest.raises(BadInput, match=reason):
            tournament(*bots)


def test_the_report_stands_alone_and_names_stay_text():
    def sly(view):
        return True

    def broken(view):
        raise ValueError("<img src=x>")

    class Page(HTMLParser):
        def handle_starttag(self, tag, attrs):
            seen.update([tag, *dict(attrs)])

    sly.__name__, seen = 'a"<script>&b', set()
    page = tournament(sly, broken, "hold-10", rules=SMALL).html()
    Page().feed(page)
    assert "table" in seen
    assert not seen & {"script", "img", "link", "src", "href"}
    assert "url(" not in page
    assert "a&#34;&lt;script&gt;&amp;b" in page
    assert "ValueError: &lt;img src=x&gt;" in page


def test_twins_share_a_rank_beside_a_simulated_bot_whose_interval_allows_for_that(tmp_path):
    folder = write(tmp_path / "c", a="view.turn < 9", m="random.random() < 0.8")
    pair = {s.name: s for s in tournament(folder, rules=SMALL, games=200).ranking}
    write(folder, z="view.turn <= 8")
    three = {s.name: s for s in tournament(folder, rules=SMALL, games=200).ranking}
    assert (three["a"].rank, three["a"].mean) == (three["z"].rank, approx(three["z"].mean))
    assert three["m"].interval == approx(pair["m"].interval)


def test_a_folder_each_names_the_bots_and_what_is_skipped_is_in_the_report(tmp_path):
    ann, bo = write(tmp_path / "ann", bot="False"), write(tmp_path / "bo", pig="True")
    (bo / "sam.py.txt").touch()
    result = tournament(ann, bo, rules=SMALL)
    assert set(result.pairs) == {"ann/bot", "bo/pig"}
    assert "sam.py.txt" in result.html()


def test_equal_play_ties_however_it_is_written(tmp_path):
    folder = write(
        tmp_path / "c",
        plain="view.turn < 12",
        nosy="view.turn <= 11 + 0 * view.rivals[0] + 0 * view.rolls",
        moody="random.random() < 0.8",
    )

    solution = solve(rules := Rules(goal=25))

    @cache
    def best(score, turn, rivals):
        return solution.odds(Game(rules, (score, *rivals), turn)).best

    def copy(view):
        return best(view.score, view.turn, view.rivals) == "roll"

    result = tournament(folder, "hold-12", "optimal", copy, rules=rules, games=100)
    places = {s.name: (s.rank, round(s.mean, 12)) for s in result.ranking}
    assert places["plain"] == places["nosy"] == places["hold-12"] != places["optimal"]
    assert places["copy"] == places["optimal"]


def test_equal_play_ties_where_nothing_is_exact():
    bots = "hold-20", lambda view: view.turn < 20, "hold-30"
    result = tournament(*bots, rules=Rules(goal=1_001), games=50)
    assert result.pairs["hold-20"] == {"lambda": 0.5, "hold-30": result.pairs["lambda"]["hold-30"]}
