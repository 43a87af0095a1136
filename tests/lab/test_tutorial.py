"""The tutorial, typed into a Python that has nothing installed."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_beginner_ends_with_the_assignment_in_their_own_file(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    kept, answers = "", "1\n11\ntwo\n\n-3\n2.5\n 3\n" + "what\nR\n r\nh\n" * 2000
    for step in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S):
        (tmp_path / "pig.py").write_text(whole := kept + step)
        command = [sys.executable, "-E", "-S", tmp_path / "pig.py"]
        out = subprocess.check_output(command, input=answers, text=True)
        kept += step[: step.rindex("\n", 0, -1) + 1]
    assert (ROOT / "examples/pig.py").read_text().split("\n\n", 1)[1] == whole
    assert out.count("Please type a whole number") == 6
    assert "".join(re.findall(r"Player (\d) has", out)).startswith("1231231")
    assert 100 <= int(re.search(r"wins with (\d+) points!\n$", out)[1]) <= 105


def test_the_rest_works_as_written():
    page = (ROOT / "docs/tutorial.md").read_text("utf-8")
    folder = re.search(r"```sh\ncd (\S+)\npython3\n```", page)[1]
    typed = re.findall(r"^(?:>>>|\.\.\.) ?(.*)", page, re.M)
    done = subprocess.run(
        [sys.executable, "-i", "-q", "-B", "-E", "-S"],
        input="\n".join(typed) + "\n",
        cwd=ROOT / folder,
        capture_output=True,
        text=True,
    )
    assert re.sub(r">>> |\.\.\. ", "", done.stderr).strip() == ""
    assert done.stdout == "".join(each.want for each in doctest.DocTestParser().get_examples(page))
    assert "def hold(position):" in typed
