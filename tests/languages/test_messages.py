import pickle

from support import made_up

from pigpig.languages import language
from pigpig.messages import _, alternatives, listing, ngettext, paragraph, render, series

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "{name} has {count} point"
msgid_plural "{name} has {count} points"
msgstr[0] "{count} Punkt für {name}"
msgstr[1] "{count} Punkte für {name}"

msgid "{most} and {last}"
msgstr "{most} und {last}"

msgctxt "decimal mark"
msgid "."
msgstr ","

msgctxt "between thousands"
msgid ","
msgstr "."
"""


def points(count, name):
    return ngettext("{name} has {count} point", "{name} has {count} points", count, name=name)


def test_a_message_is_english_until_it_is_given_a_language(home):
    (home / "languages").mkdir()
    (home / "languages/xx.po").write_text(GERMAN, "utf-8")
    figures = _("{games:,} games, {share:.1%}", games=12000, share=0.125)
    message = paragraph(points(1, "Ann"), None, points(2, listing("ABC")), figures)
    assert str(message) == "Ann has 1 point A, B and C has 2 points 12,000 games, 12.5%"
    assert render(pickle.loads(pickle.dumps(message)), language("xx")) == (
        "1 Punkt für Ann 2 Punkte für A, B und C 12.000 games, 12,5%"
    )
    assert language("../xx") is None


def test_lists():
    lists = listing([1]), alternatives([1, 2, 3]), series([1, 2])
    assert list(map(str, lists)) == ["1", "1, 2 or 3", "1, 2"]


def test_an_argument_is_never_read_as_a_placeholder():
    assert str(points(2, "{count}")) == "{count} has 2 points"


def test_the_made_up_language_leaves_only_names(home):
    made_up.install(home)
    text = render(listing(["Ann", "Ben"]), language(made_up.TAG))
    assert made_up.english_in(text, "Ann") == ["Ben"]
