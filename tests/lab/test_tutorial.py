"""The tutorial, typed into a Python that has nothing installed."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_it_works_as_written():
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
