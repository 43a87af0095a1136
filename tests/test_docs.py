"""The manual's commands run, its examples print what it says, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pigpig.commands._main import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MATHEMATICS = ("odds", "solve", "match", "exploit", "turn", "tournament", "plot", "figures")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("sh")
def test_commands_run(page):
    if page.name != "README.md":  # One tournament of all the examples is enough.
        for bot in Path("examples/bots").glob("*.py"):
            if bot.stem not in ("chaser", "twenty"):
                bot.unlink()
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] not in (["pigpig"], ["python"]):
            continue
        if line.endswith("# slow") or words[1:2] == ["serve"]:  # These only have to parse.
            if words[0] == "pigpig":
                cli.get_command(None, words[1]).make_context(words[1], words[2:])
            else:
                assert (ROOT / words[1]).is_file()
            continue
        if words[1] in MATHEMATICS and not {"|", ">"} & set(words):  # Here numba loads only once.
            assert CliRunner().invoke(cli, words[1:], catch_exceptions=False).exit_code == 0, line
            continue
        result = subprocess.run(line, shell=True, input="", capture_output=True, text=True)
        assert result.returncode == 0, f"{line}\n{result.stderr}"


@pages_with("pycon")
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
