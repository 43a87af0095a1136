"""Fills in this folder's templates. Whatever they are given stays text."""

from functools import cache
from typing import TYPE_CHECKING

from pigpig.presenter.coach import percent

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **values: object) -> str:
    """The whole page."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("pigpig.lab", "pages")
    found = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    found.globals["percent"] = percent
    return found
