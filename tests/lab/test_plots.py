import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from pigpig import BadInput, PigError, Rules, plot, review, solve


def test_the_boundary_shows_the_bot_and_perfect_play():
    panel = plot("boundary", "hold-20").axes[0]
    own = panel.lines[0].get_ydata()
    assert list(own[:80]) == [20] * 80
    assert np.isnan(own[80:]).all()
    assert np.argmax(panel.images[0].get_array()[:, 0]) == 21


def test_the_map_holds_the_chances():
    chances = plot("map", rules=Rules.preset("piglet", goal=2)).axes[0].images[0].get_array()
    assert chances.ravel().tolist() == approx([4 / 7, 4 / 5, 2 / 5, 2 / 3])


def test_the_turn_holds_the_distribution():
    assert plot("turn").axes[0].patches[0].get_height() == approx(0.6245408342)


def test_hold_n_peaks_at_20_for_points_and_25_for_wins():
    notes = [axes.texts[0].get_text() for axes in plot("hold").axes]
    assert notes == ["best: 8.14, at 20 and 21", "best: 47.9%, at 25"]


def test_a_game_is_reviewed_and_drawn_by_id_or_from_a_file(pigpig, tmp_path):
    pigpig("play", "$a$", "_b", "--goal", 10, "--rolls", "2,6,6", stdin="r\nh\nr\nr\n")
    record = tmp_path / "game.json"
    record.write_text(pigpig("export").stdout)
    latest = review()
    assert latest.players[0].start == approx(solve(Rules(goal=10)).chances[0])
    assert review(record).chart == review(latest.record.id).chart == latest.chart
    figure = plot("review", record, file=tmp_path / "game.svg")
    assert list(figure.axes[0].lines[1].get_ydata()) == [chances[1] for chances in latest.chart]
    assert [text.get_text()[:3] for text in figure.legends[0].texts][:2] == ["$a$", "_b:"]


@pytest.mark.parametrize("kind", ["boundary", "map", "turn", "hold"])
def test_the_smallest_game_can_be_drawn(kind, tmp_path):
    plot(kind, file=tmp_path / "out.SVG", rules=Rules.preset("big-pig", goal=1))
    assert ElementTree.parse(tmp_path / "out.SVG").getroot().tag.endswith("svg")


def test_a_notebook_gets_a_picture():
    assert plot("turn", lambda view: False)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("args", "file", "reason"),
    [
        (["boundry"], "a.png", "Did you mean boundary"),
        (["map", "hold-20"], "a.png", "takes no bot"),
        (["boundary", "random"], "a.png", "no fixed boundary"),
        (["map"], "a.doc", r"\.png, \.svg"),
        (["map"], "gone/a.png", "no folder"),
    ],
)
def test_what_cannot_be_drawn_is_refused(args, file, reason, tmp_path):
    with pytest.raises(BadInput, match=reason):
        plot(*args, file=tmp_path / file)


def test_a_missing_extra_gets_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(PigError, match=r"pip install .*matplotlib$"):
        plot("map")
