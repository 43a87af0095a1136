"""The message for an optional part that is not installed."""

import sys
from importlib.util import find_spec

from pigpig.engine import PigError


def require(package: str, extra: str) -> None:
    """Raise `PigError` unless the package is there, with a command that adds it to this Python."""
    if find_spec(package) is None:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        # uv and pipx make environments that have no pip.
        pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
        raise PigError(f"This needs {package}, the {extra} extra. Install it with: {pip} {package}")
