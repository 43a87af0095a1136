"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from pigpig.engine import PRESETS
from pigpig.files.house_rules import load_rules

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
trust_option = click.option(
    "--trust", is_flag=True, help="Run bots' files unconfined, with all your permissions."
)


def rules_options(default: str = "classic") -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add `--rules` and `--goal`, and hand the command one argument, `rules: Rules`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @click.option(
            "--rules",
            default=default,
            metavar="PRESET|FILE",
            help=f"{', '.join(PRESETS)}, or a house-rules file. Default: {default}.",
        )
        @click.option("--goal", type=int, metavar="N", help="The points needed to win.")
        @wraps(command)
        def with_rules(*args: Any, rules: str, goal: int | None, **kwargs: Any) -> Any:
            return command(*args, rules=load_rules(rules, goal=goal), **kwargs)

        return with_rules

    return decorate
