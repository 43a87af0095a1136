"""Finds out whether a bot reads the clock. Asking it twice cannot: the hour stays the same."""

import re
from types import FunctionType, ModuleType

from pigpig.bots.code.reach import instructions, is_own, reachable

_LIBRARIES = {"time", "datetime", "pandas", "arrow", "pendulum"}
_READINGS = re.compile(
    r"(time|monotonic|perf_counter|process_time|clock_gettime)(_ns)?|(local|gm|c|asc|strf)time"
    r"|now|utcnow|today|timezone|tzname"
)


def reads_clock(*functions: object) -> bool:
    """Whether these, or any of the user's code that they name, can look at the time or date."""
    has_library = has_reading = False
    for thing in reachable(*functions, longest=1_000):
        if isinstance(thing, FunctionType) and is_own(thing):
            # What a file imports at its top counts only where it is used.
            imports = thing.__name__ != "<module>"
            for step in instructions(thing.__code__):
                if step.opname == "IMPORT_NAME" and imports:
                    has_library |= step.argval in _LIBRARIES
                elif step.opname == "LOAD_NAME" or step.opname == "LOAD_GLOBAL":
                    has_library |= step.argval == "__import__"
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM" * imports):
                    has_reading |= bool(_READINGS.fullmatch(step.argval))
        elif _library_of(thing) in _LIBRARIES:
            has_library = True
            if callable(thing) and not isinstance(thing, type):
                has_reading |= bool(_READINGS.fullmatch(getattr(thing, "__name__", "")))
    return has_library and has_reading


def on_loading(module: ModuleType, source: str) -> FunctionType | None:
    """What the module runs as it is imported, as a function for `reads_clock` to look at."""
    if not re.search(r"\bimport\b", source):
        return None
    import ast

    tree = ast.parse(source)
    tree.body = [
        each
        for each in tree.body
        if not isinstance(each, ast.FunctionDef)
        and not (
            isinstance(each, ast.If)
            and module.__name__ != "__main__"
            and ast.unparse(each.test) == "__name__ == '__main__'"
        )
    ]
    return FunctionType(compile(tree, "", "exec", dont_inherit=True), vars(module))


def _library_of(thing: object) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    if not callable(thing):
        return type(thing).__module__
    owner = getattr(thing, "__self__", None)  # As for `datetime.now`.
    name = getattr(owner if isinstance(owner, type) else thing, "__module__", "")
    return str(name).partition(".")[0]
