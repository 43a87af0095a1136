"""Class lists, as teachers type and paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigpig.engine import BadInput
from pigpig.presenter.together.names import preview
from pigpig.record.names import check_new
from pigpig.service.encoding import encode

ACCOUNTS = "alee,tulip,101,a@example.org,Ann,Lee\nbray,daisy,102,b@example.org,Ben,Ray"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\ufeffAnn\r\n\r\n Ben  Ray \rann\n", ["Ann", "Ben Ray", "ann 2"]),
        ("ann\n\tben\nSam (B)\nJean - Luc", ["ann", "ben", "Sam (B)", "Jean - Luc"]),
        ("Ann, Ben, Cy", ["Ann", "Ben", "Cy"]),
        ("Amy, Raj, Tom,\nSue, Li, Al", ["Amy", "Raj", "Tom", "Sue", "Li", "Al"]),
        ("李明、王芳、张伟", ["李明", "王芳", "张伟"]),
        ("Ann\tBen\tCy\n", ["Ann", "Ben", "Cy"]),
        ("Ann\nLast", ["Ann", "Last"]),
        ("1. Ann\n2) Ben", ["Ann", "Ben"]),
        ("7B\n\nID\tSurname\tFirst name\n1\tLee\tAnn\n2\t\tBen", ["Ann Lee", "Ben"]),
        ("Legal Surname\tPreferred Forename\tReg\nLee\tAnn\t8B", ["Ann Lee"]),
        ("Name of pupil\tParent first name\nAnn\tSue", ["Ann"]),
        ("Vorname Nachname\nJörg Weiß", ["Jörg Weiß"]),
        ("Prénom Nom\nZoé Roux", ["Zoé Roux"]),
        ("Name;Vorname;Note\nWeiß;Jörg;1,5", ["Jörg Weiß"]),
        ("Nom\tPrénom\nRoux\tZoé\nMoyenne\t", ["Zoé Roux"]),
        ("Apellidos,Nombre\nRuiz Gil,Ana", ["Ana Ruiz Gil"]),
        ("Nº\tNome do aluno\n1\tJoão", ["João"]),
        ("学号\t姓名\n1\t李明", ["李明"]),
        (
            'Student,Quiz\n    Points Possible,10\n"Lee, Ann",7\nZoë,8\nTotal,15\nGroup average,7',
            ["Lee, Ann", "Zoë"],
        ),
        ("Name\nSmith, John\nde la Cruz, Ana\nCy", ["Smith, John", "de la Cruz, Ana", "Cy"]),
        ("Name,Mark\nSmith, John,7\nCy,8", ["Smith, John", "Cy"]),
        ("1\tAnn\tLee\ta@x.org\n2\tBen\tRay\tb@x.org", ["Ann", "Ben"]),
        ("Ann\tStudent\nBen\tStudent", ["Ann", "Ben"]),
        ("Ann\t7\n\tBen\t8", ["Ann", "Ben"]),
        ('"Ann\nLee"\t3\n李明\t4', ["Ann Lee", "李明"]),
        ('"Big Al\nBen', ['"Big Al', "Ben"]),
        ("P1\nP2\n\u200b\n" + "x" * 40, ["P1", "P2", "x" * 30]),
        ("Name,Note\nAnn,in\tfront\nBen,", ["Ann", "Ben"]),
        ("ID,Surname,First name", []),
        (" \n", []),
    ],
)
def test_a_class_list_as_it_comes(text, names):
    read = preview(text)
    assert (read["names"], read["problem"]) == (names, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Raj\tnut allergy", ["Raj"]),
        ("Raj\tAllergy", ["Raj"]),
        ("Raj, nut allergy", ["Raj"]),
        ("Ann\nRaj, nut allergy\nBen", ["Ann", "Raj", "Ben"]),
        ("Name\nLee, Ann\nRaj, nut allergy", ["Lee, Ann", "Raj"]),
        ("Ann - nut allergy\nRaj (Allergy)\nBen: allergy", ["Ann", "Raj", "Ben"]),
        ("Ann\t\n\tnut allergy", ["Ann"]),
        ("Nut allergy\tRaj", []),
        ("Raj, Allergy\nAnn, Allergy", []),
        (ACCOUNTS, []),
        (ACCOUNTS.splitlines()[0], []),
        (ACCOUNTS.replace("101", "Student"), []),
    ],
)
def test_nothing_private_is_taken_or_shown_unasked(text, names):
    read = preview(text)
    assert (read["names"], bool(read["problem"])) == (names, not names)
    assert not any(word in encode(read).lower() for word in ("allergy", "alee", "tulip", "@"))


def test_the_teacher_picks_columns_and_rows_and_is_told_of_what_is_left_out():
    assert preview(ACCOUNTS, [5, 4])["names"] == ["Lee Ann", "Ray Ben"]
    assert preview(ACCOUNTS, [4, 5, 99, -1], flipped=[0])["names"] == ["Ben Ray"]
    assert preview("Amy, Raj\nTom, Sue", across=True)["names"] == ["Amy", "Raj", "Tom", "Sue"]
    assert preview("Ann\nTotal")["rows"][1] == {"id": 1, "name": "Total", "ticked": False}
    assert preview("Ann\nTotal", flipped=[1])["names"] == ["Ann", "Total"]
    assert "No name is ticked" in str(preview("Ann", flipped=[0])["problem"])
    note = preview(f"Name\tMark\n\t1\n{'X' * 31}\t2")["note"]
    assert str(note) == "1 row has no name there. 1 name is cut to 30 characters."
    assert "101 names, and a game seats 100" in str(preview("Sam\n" * 101)["problem"])
    assert len(preview("Sam\n" * 101, flipped=[0])["names"]) == 100


@given(st.lists(st.sampled_from([*'\t\n,;"( \0\u200b', ", ", " - ", "Name", "Ann", "7", "Nom"])))
def test_any_text_gives_names_that_a_game_takes_or_a_reason(pieces):
    try:
        read = preview("".join(pieces))
    except BadInput as error:
        assert "cannot be read" in str(error)
    else:
        check_new(read["names"])
