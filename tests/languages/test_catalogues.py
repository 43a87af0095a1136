"""The five catalogues, and those that teachers write."""

import gzip
import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from support import made_up

from pigpig import languages
from pigpig.languages import catalogues, for_the_app, for_the_page, language
from pigpig.languages.reading import forms_of
from pigpig.messages import _, key_of, ngettext, number, render

TAGS = ["de", "es", "fr", "pt-BR", "zh-Hans"]
each_language = pytest.mark.parametrize("tag", TAGS)
source = cache(made_up.extract)


@cache
def shipped(tag):
    with Path(languages.__file__).with_name(f"{tag}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def placeholders(*texts):
    return {found for text in texts for found in re.findall(r"\{.*?\}", text)}


def test_the_languages_are_these():
    assert sorted(catalogues()) == TAGS


@each_language
def test_every_sentence_is_translated(tag):
    def used(catalogue):
        return {(e.context, e.id): {file for file, _ in e.locations} for e in catalogue if e.id}

    assert used(shipped(tag)) == used(source()), "Run: python scripts/sentences.py"
    lacking = [e.id for e in shipped(tag) if e.id and (e.fuzzy or not all(forms_of(e.string)))]
    assert lacking == []
    assert "odel-translated" in shipped(tag).header_comment


@each_language
def test_placeholders_are_those_of_the_english(tag):
    """Only the count may be left out, from a form that is not the last."""
    wrong = []
    for entry in filter(lambda entry: entry.id, shipped(tag)):
        english, forms = placeholders(*forms_of(entry.id)), forms_of(entry.string)
        but_count = {each for each in english if not each.startswith("{count")}
        right = placeholders(forms[-1]) == english
        if not (right and all(placeholders(form) in (english, but_count) for form in forms)):
            wrong.append(forms)
    assert wrong == []


@each_language
def test_a_device_fetches_under_40_kb(tag):
    assert sum(len(gzip.compress(file, 6)) for file in for_the_app(tag).values()) < 40_000


def test_no_two_sentences_share_a_key():
    english = [f"{e.context}\x04" * bool(e.context) + forms_of(e.id)[0] for e in source()]
    assert len(set(map(key_of, english))) == len(english)


@pytest.mark.parametrize(
    ("tag", "singular", "figure"),
    [
        ("de", [1], "1.234,5\u00a0%"),
        ("es", [1], "1\u00a0234,5\u00a0%"),
        ("fr", [0, 1], "1\u00a0234,5\u00a0%"),
        ("pt-BR", [1], "1.234,5%"),
        ("zh-Hans", [0, 1, 2, 101], "1,234.5%"),
    ],
)
def test_plurals_and_numbers_follow_the_language(tag, singular, figure):
    assert [n for n in (0, 1, 2, 101) if language(tag).plurals[n] == "0"] == singular
    assert render(number(12.345, ",.1%"), language(tag)) == figure


HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2);\\n"

"""
OWN = """msgid "Hold"
msgstr "Zostaję"

msgid "{count} room"
msgid_plural "{count} rooms"
msgstr[0] "pokój"
msgstr[1] "{count} pokoje"
msgstr[2] "{count} pokoi"
"""


def write(home, name, text, encoding="utf-8"):
    (home / "languages").mkdir(exist_ok=True)
    (home / "languages" / name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_teacher_adds_a_language(home, capsys, encoding, newline):
    write(home, "pl_PL.po", (HEADER + OWN).replace("\n", newline), encoding)
    rooms = [ngettext("{count} room", "{count} rooms", count) for count in (1, 22, 112, 1003)]
    said = [render(message, language("pl-PL")) for message in (_("Hold"), _("Roll"), *rooms)]
    assert said == ["Zostaję", "Roll", "pokój", "22 pokoje", "112 pokoi", "1003 pokoje"]
    assert for_the_page("pl-PL")["sentences"]["Hold"] == ["Zostaję"]
    assert capsys.readouterr() == ("", "")


def test_a_misnamed_catalogue_is_reported_once(home, capsys):
    write(home, "swedish.po", OWN)
    assert sorted(catalogues()) == sorted(catalogues()) == TAGS
    assert capsys.readouterr().err.count("such as sv.po") == 1


def test_a_teacher_mends_a_word_and_the_rest_stays(home):
    roll = render(_("Roll"), language("de"))
    for word in ("Halten", "Genug"):
        write(home, "de.po", f'msgid "Hold"\nmsgstr "{word}"\n')
        assert [render(m, language("de")) for m in (_("Hold"), _("Roll"))] == [word, roll]
    assert roll != "Roll"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('msgid "Hold"\nmsgstr "Halt {jetzt}"\n', "line 1: the English has no {jetzt}."),
        ('msgid "Hold"\nHalt\n', "line 2, is damaged."),
        ('msgid "Hold"\nmsgstr "Halt\n', "line 2, is damaged."),
        (HEADER.replace("n==1", "n=="), "a damaged line or header"),
        ("\0\1\2", "is not a text file"),
    ],
)
def test_a_damaged_catalogue_is_named_and_play_goes_on(home, capsys, text, fault):
    usual = render(_("Hold"), language("de"))
    write(home, "de.po", text)
    assert render(_("Hold"), language("de")) == usual
    (line,) = capsys.readouterr().err.splitlines()
    assert "de.po" in line and fault in line
