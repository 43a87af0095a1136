"""A class's zip, from each learning system's layout to the pages that go back to the students."""

import json
import re
import tempfile
import zipfile
from io import BytesIO
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pigpig import BadInput, Rules, tournament
from pigpig.bots.code.signature import USUAL, Signature
from pigpig.files.harmless import file_name
from pigpig.lab.hand_ins import listing
from pigpig.lab.hand_ins.students import students_in

SMALL = Rules.preset("classic", goal=30)
COURSE = "strategy(my_score, their_score, turn_total)"


def bot(answer):
    return f"def roll_again(view):\n    return {answer}\n"


def zipped(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    """Each student's chosen code, or None; and what is nobody's."""

    def read(files):
        (tmp_path / "c.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
        (tmp_path / "scratch").mkdir(exist_ok=True)
        students, skipped = students_in(tmp_path / "c.zip", tmp_path / "scratch", USUAL)
        assert len({student.name for student in students}) == len(students)
        read.notes = {name: note for name, _, note in students}
        return {name: own and own.source() for name, own, _ in students}, skipped

    return read


A, B, WRONG = bot("view.turn < 9"), bot("view.turn < 12"), bot("False")
LAYOUTS = {
    "moodle": {
        "Ann_11_assignsubmission_file_/src/BOT.PY": A,
        "Ann_11_assignsubmission_onlinetext_/onlinetext.html": "",
        "李雷_12_assignsubmission_file/bot.py.txt": B,
        "Cy_13_assignsubmission_file_/essay.pdf": "",
        "__MACOSX/Ann_11_assignsubmission_file_/._BOT.PY": "\0",
    },
    "moodle, flat": {
        "Ann_11_assignsubmission_file_bot.py": A,
        "Ann_11_assignsubmission_file_test_bot.py": WRONG,
        "李雷_12_assignsubmission_file_work.zip": zipped({"work/pig.py": B}),
        "Cy_13_assignsubmission_file_work.zip": "PK broken",
    },
    "canvas": {
        "Ann_101_9001_bot.py": WRONG,
        "Ann_101_9001_bot-1.py": A,
        "李雷_LATE_102_9002_bot.py": B,
        "Cy_103_text.html": "",
    },
    "blackboard": {
        "Pig_Ann_attempt_2026-01-31-09-00-00_bot9.py": WRONG,
        "Pig_Ann_attempt_2026-02-01-09-00-00_bot.py": A,
        "Pig_李雷_attempt_2026-01-31-09-00-00_bot.py": B,
        "Pig_Cy_attempt_2026-01-31-09-00-00.txt": "",
    },
    "brightspace": {
        "11-7 - Ann - Feb 1, 2026 900 AM/bot.py": A,
        "11-7 - Ann - Jan 31, 2026 1130 PM/bot.py": WRONG,
        "12-7 - 李雷 - Jan 31, 2026 900 AM - bot.py": B,
        "13-7 - Cy - Jan 31, 2026 900 AM/a.pdf": "",
    },
    "wrapped folders": {
        "Year 9/Pig/Ann/a/b/pig_100_200_x.py": A,
        "Year 9/Pig/Ann/venv/lib/z.py": WRONG,
        "Year 9\\Pig\\李雷\\bot": B,
        "Year 9/Pig/Cy/": "",
    },
    "sets": {"9a/Ann/x.py": A, "9a/李雷/x.py": B, "9a/Cy/.DS_Store": ""},
    "drafts": {"Ann/v1/x.py": WRONG, "Ann/v2/x.py": A, "李雷.zip": zipped({"x.py": B}), "Cy/": ""},
    "flat": {"Ann.py": A, "Ann.pdf": "", "李雷.py": B, "Cy.docx": ""},
    "drive": {"bot - Ann.py": A, "bot - 李雷.py": B, "essay - Cy.pdf": ""},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_is_found_once(read, layout):
    assert read(LAYOUTS[layout]) == ({"Ann": A, "李雷": B, "Cy": None}, [])


TRIAL = "from bot import *\n"
WHEN = "2026-03-02-10-15-00"
SENT, UNSENT = "Student Work/Submitted files", "Student Work/Working files"
CLASSES = {
    "blackboard, with underscores in names": (
        {f"Pig bot_{name}_attempt_{WHEN}_bot.py": A for name in ("ann_lee", "bo_lee", "cy")},
        {"ann_lee": A, "bo_lee": A, "cy": A},
    ),
    "blackboard, in German": (
        {
            f"Pig_alee_Versuch_{WHEN}_bot.py": A,
            f"Pig_alee_Versuch_{WHEN}_test_bot.py": TRIAL,
            f"Pig_bray_Versuch_{WHEN}_bot.py": B,
        },
        {"alee": A, "bray": B},
    ),
    "canvas, groups": (
        {"group1_1011_9001_bot.py": A, "group1_1011_9002_test_bot.py": TRIAL}
        | {"group2_1012_9003_bot.py": B},
        {"group1": A, "group2": B},
    ),
    "canvas, anonymous": (
        {"anon_aB3xZ_9001_bot.py": A, "anon_aB3xZ_9002_test_bot.py": TRIAL}
        | {"LATE_anon_Qr7Lm_9003_bot.py": B},
        {"anon_aB3xZ": A, "anon_Qr7Lm": B},
    ),
    "teams": (
        {
            f"{SENT}/Ann Lee/Pig bot/Version 9/bot.py": WRONG,
            f"{SENT}/Ann Lee/Pig bot/Version 10/bot.py": A,
            f"{SENT}/Bo Ray/Pig bot/Version 1/bot.py": B,
            f"{UNSENT}/Ann Lee/Pig bot/bot.py": WRONG,
            f"{UNSENT}/Bo Ray/Pig bot/bot.py": WRONG,
            f"{UNSENT}/Cy/Pig bot/bot.py": A,
            f"{UNSENT}/": "",
        },
        {"Ann Lee": A, "Bo Ray": B, "Cy": A},
    ),
    "drive": ({"bot - Ann Lee.py": A, "pig - Bo Ray.py": B}, {"Ann Lee": A, "Bo Ray": B}),
    "drive, with more files than students": (
        {"bot - Ann.py": A, "test - Ann.py": TRIAL, "notes - Ann.pdf": "", "bot - Bo.py": B},
        {"Ann": A, "Bo": B},
    ),
    "names first": ({"Ann - bot.py": A, "Bo - pig.py": B}, {"Ann": A, "Bo": B}),
    "moodle, a name with a dot": (
        {f"{name}_assignsubmission_file_/bot.py": A for name in (". Ann_1", "Bo_2", "._Bo_2")},
        {". Ann": A, "Bo": A},
    ),
    "brightspace, in French": (
        {f"{who} - 2 mars 2026 10h15 - bot.py": A for who in ("11-7 - Ann", "12-7 - Bo")},
        {"Ann": A, "Bo": A},
    ),
    "a teacher's own numbers": (
        {"pig_2026_001_ann.py": A, "pig_2026_002_bo.py": B},
        {"pig_2026_001_ann": A, "pig_2026_002_bo": B},
    ),
    "two downloads of one name": ({"bot.py": A, "bot.py (1)": B}, {"bot": A, "bot (1)": B}),
    "a set of one": (
        {"9a/Ann/x.py": A, "9a/Bo/x.py": B, "9b/Cy/x.py": A},
        {"Ann": A, "Bo": B, "Cy": A},
    ),
    "one student's several bots": (
        {"Ann/ann.py": A, "Ann/old bot.py": B, "Ann/test_ann.py": B, "Bo/bot.py": B},
        {"Ann": A, "Bo": B},
    ),
}


@pytest.mark.parametrize("layout", CLASSES)
def test_each_student_is_named_and_plays_their_own_bot(read, layout):
    files, expected = CLASSES[layout]
    assert read(files) == (expected, [])
    assert not any("apart" in note for note in read.notes.values())


@pytest.mark.parametrize(
    ("files", "apart"),
    [
        ({"9a/ann.py": A, "9a/bo.py": B, "9b/cy.py": A}, {"9a/ann": A, "9a/bo": B}),
        (
            {"late/1001/x.py": A, "late/1002/x.py": B, "Cy/x.py": A},
            {"late/1001": A, "late/1002": B},
        ),
        (
            {"Red - ann.py": A, "Red - bo.py": B, "Blue - cy.py": A},
            {"Red - ann": A, "Red - bo": B},
        ),
    ],
)
def test_bots_that_may_be_two_students_stay_apart_with_a_note(read, files, apart):
    found = read(files)[0]
    assert len(found) == 3 and apart.items() <= found.items()
    assert {name for name, note in read.notes.items() if "apart" in note} == set(apart)


def test_a_shared_module_is_no_student_and_an_attempt_has_its_own_modules(tmp_path):
    own = "from limit import N\n" + bot("view.turn < N")
    files = {"limit.py": "N = 20", f"Pig_ann_attempt_{WHEN}_bot.py": own}
    for when, limit in (("2026-01-01-10-15-00", 2), (WHEN, 9)):
        files[f"Pig_bo_attempt_{when}_bot.py"] = own
        files[f"Pig_bo_attempt_{when}_limit.py"] = f"N = {limit}"
    (tmp_path / "c.zip").write_bytes(zipped(files))
    result = tournament(tmp_path / "c.zip", "hold-20", "hold-9", rules=SMALL)
    assert result.skipped == ("limit.py (a shared module)",) and len(result.ranking) == 4
    assert [result.pairs["ann"]["hold-20"], result.pairs["bo"]["hold-9"]] == pytest.approx(
        [0.5] * 2
    )


def test_namesakes_stay_apart_and_the_teachers_own_file_is_nobodys(read):
    moodle = {f"Ann_{n}_assignsubmission_file_/bot.py": bot(n) for n in (1, 2)}
    expected = {"Ann (1)": bot(1), "Ann (2)": bot(2), "Bo": B}
    assert read(moodle | {"Bo.py": B, "marks.csv": ""}) == (expected, ["marks.csv"])
    sets = {f"{each}/{name}/bot.py": A for each in ("9a", "9b") for name in ("Ann", each + "x")}
    assert set(read(sets)[0]) == {"Ann (9a)", "Ann (9b)", "9ax", "9bx"}


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Zoë Müller", "李雷"]),
        ("cp850", ["Zoë Müller", "José Núñez"]),
        ("cp866", ["Иван Петров", "Анна Смирнова"]),
        ("cp932", ["山田太郎", "さくら"]),
    ],
)
def test_names_that_the_zip_does_not_mark_as_unicode(read, encoding, names):
    raw = {str(n) * len(name.encode(encoding)): name for n, name in enumerate(names, 7)}
    content = zipped({f"{stand_in}/bot.py": A for stand_in in raw})
    for stand_in, name in raw.items():
        content = content.replace(stand_in.encode(), name.encode(encoding))
    assert set(read(content)[0]) == set(names)


def test_nothing_lands_outside_the_scratch_folder(read, tmp_path):
    link = zipfile.ZipInfo("Cy/bot.py")
    link.external_attr = 0o120777 << 16
    content = BytesIO(
        zipped({"../../Ann/../../bot.py": A, f"{tmp_path}/x.py": B, "Bo/b.py/c.py": B})
    )
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr(link, str(tmp_path / "c.zip"))
        archive.writestr("Bo/b.py", B)
    assert {"Ann", "Bo", "Cy"} < set(read(content.getvalue())[0])
    assert {path.name for path in tmp_path.iterdir()} == {"home", "c.zip", "scratch"}
    assert not any(path.is_symlink() for path in (tmp_path / "scratch").rglob("*"))


@given(st.text())
def test_any_text_makes_one_plain_file_name(text):
    name = file_name(text)
    assert name.strip(". ") and not re.search(r"[/\\:\0]", name) and len(name.encode()) < 200


def test_what_is_too_much_or_no_zip_is_refused_before_any_unpacking(read, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_BYTES", 2_000_000)
    monkeypatch.setattr(listing, "MAX_FILES", 50)
    large = {"Ann/bot.py": A, "Bo/data": bytes(2_000_000)}
    for files, reason in [
        (large, r"over 2 MB.*such as Bo/data \(2 MB\)"),
        ({"Ann/bot.py": A, "Bo/a.mp4": Random(0).randbytes(3_000_000)}, "such as Bo/a.mp4"),
        ({"Ann/bot.py": A, "Bo/in.zip": zipped(large)}, "over 2 MB"),
        ({f"{n}.py": "" for n in range(51)}, "over 50 files"),
        (b"<html>Log in</html>", "not a zip"),
        ({}, "0 hand-ins"),
    ]:
        with pytest.raises(BadInput, match=reason):
            read(files)
    assert not any((tmp_path / "scratch").iterdir())


def test_a_function_is_read_by_the_names_of_its_arguments():
    assert Signature.parse(COURSE).fields == ("score", "rival", "turn")
    assert Signature.parse("def go(turnTotal, opponents_score):").fields == ("turn", "rival")
    assert Signature.parse("not stop(a = turn)")[:3] == ("stop", ("turn",), True)
    for text, reason in [("f(a)", "a=turn"), ("f(score, my_points)", "once"), ("f(", "like")]:
        with pytest.raises(BadInput, match=reason):
            Signature.parse(text)


CLASS = {
    "Ann/pig bot.py": bot("view.turn < 20"),
    "Bo/bot.py": "from limit import N\n" + bot("view.turn < N"),
    "Bo/limit.py": "N = 8",
    "<b>Cy/bot.py": "import random\n" + bot("view.turn < random.randint(5, 9)"),
    "Di/bot.py": bot("view.turn > 20"),
    "Ed/strategy.py": f"def {COURSE}:\n    return turn_total < 20\n",
    "Flo/bot.py": "# <script>\n" + bot("view.score / view.rivals[0] < 1"),
    "index/essay.pdf": "",
}


def test_a_class_from_its_zip_to_its_feedback(pigpig, tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped(CLASS))
    args = "tournament", "class.zip", "--goal", 30, "--games", 200
    result = json.loads(pigpig(*args, "--json", "--feedback", "out").stdout)
    assert [each["name"] for each in result["ranking"]][::3] == ["Ann", "Di"]
    assert [(f["name"], f["line"]) for f in result["forfeits"]] == [("Ed", 1), ("Flo", 3)]
    assert result["missing"] == ["index"]
    assert result["notes"]["Bo"] == "took bot.py, not limit.py"
    assert f'--function "{COURSE}"' in result["forfeits"][0]["reason"]

    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert set(pages) == {"Ann", "Bo", "_b_Cy", "Di", "Ed", "Flo", "index", "index 2"}
    assert "never rolls twice" in pages["Di"] and "Ann" not in pages["Di"]
    assert "holds too soon" in pages["Bo"] and pages["Bo"].count("<svg") == 3
    assert "pink dots" in pages["_b_Cy"] and "<b>Cy" not in pages["_b_Cy"]
    assert "<mark>  3 " in pages["Flo"] and "<script" not in pages["Flo"]
    assert "essay.pdf" in pages["index 2"]
    assert "Ann" in pages["index"] and not re.search(r"\b(Di|Ed|Flo)\b", pages["index"])

    shown = pigpig(*args, "--function", COURSE).stdout
    assert re.search(r"1  Ann .*\n +1  Ed ", shown)
    assert "No bot found\n  index: handed in essay.pdf" in shown


def test_a_student_of_a_course_is_answered_in_its_terms(pigpig, tmp_path):
    files = {
        "Ann/a.py": "def stop(mine, pot): return pot >= 9",
        "Bo/a.py": "def stop(pot, mine): return pot >= 9",
        "Cy/a.py": "def stop(mine, heap): return False",
        "Di/a.py": "def stop(a, b): return turn >= 9",
        "Ed/a.py": "def stop(mine, pot): return pot >= goal",
        "Flo/a.py": bot("True"),
        "Gus/work.zip": "PK broken",
    }
    (tmp_path / "c.zip").write_bytes(zipped(files))
    options = "--goal", 60, "--function", "not stop(mine, pot)", "--feedback", "out", "--json"
    result = json.loads(pigpig("tournament", "c.zip", *options).stdout)
    assert result["pairs"]["Ann"]["Bo"] == pytest.approx(0.5)
    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert "Return True once heap is large" in pages["Cy"]
    assert "write b " in pages["Di"] and "view." not in pages["Ed"]
    assert "Return False once view.turn is large" in pages["Flo"]
    assert "cannot be opened" in pages["Gus"]


def test_the_fix_in_a_message_is_the_whole_fix(tmp_path):
    path = tmp_path / "ed.py"
    path.write_text(CLASS["Ed/strategy.py"])
    reason = tournament(path, "hold-20", rules=SMALL).forfeits[0].reason
    first, second = re.search(r"line to (.*:) and add under it (.*?)\. Or", reason).groups()
    path.write_text(CLASS["Ed/strategy.py"].replace(f"def {COURSE}:", f"{first}\n    {second}"))
    assert tournament(path, "hold-20", rules=SMALL).ranking[0].mean == pytest.approx(0.5)


def test_a_folder_is_a_class_only_if_asked_and_no_scratch_is_left(tmp_path, monkeypatch):
    for name, answer in {"Ann": "turn >= 20", "Bo": "turn >= 5"}.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "a.py").write_text(f"def stop(turn): return {answer}")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "class" / "Ann"))
    with pytest.raises(BadInput, match="--hand-ins"):
        tournament(tmp_path / "class")
    options = {"rules": SMALL, "hand_ins": True, "function": "not stop(turn)"}
    result = tournament(tmp_path / "class", "hold-20", **options)
    assert result.pairs["Ann"]["hold-20"] == pytest.approx(0.5)
    assert [path.name for path in (tmp_path / "class" / "Ann").iterdir()] == ["a.py"]
