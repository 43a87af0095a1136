"""The Python in a Jupyter notebook."""

import ast
import json
import re


def code_in(text: str, functions: str) -> str | None:
    """Its code cells as one file, or None if it is no notebook.

    `functions` is a pattern for the names that a bot may have. Cells that only try the bot out,
    or that never ran, are left out, and so are the lines that only Jupyter understands.
    """
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]).rstrip() for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    sources = [re.sub(r"(?m)^(%%?[a-z]|![^=])", r"# \1", source) for source in sources]
    defining = [source for source in sources if defines(source, functions)]
    kept = [
        source
        for source in sources
        if source in defining[-1:]
        or (
            _parses(source) and (source in defining or not re.search(rf"\b({functions})\b", source))
        )
    ]
    return "\n\n".join(filter(None, kept if defining else sources)) + "\n"


def defines(source: str, functions: str) -> bool:
    """Whether the source seems to define one of these functions, even if it has errors."""
    return bool(re.search(rf"(?m)^[^\S\n]*(def\s+({functions})\b|({functions}) *=)", source))


def _parses(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
