"""Runs a bot's source and finds its function. It takes over the interpreter that it runs in."""

import builtins
import random
import sys
from pathlib import Path
from time import process_time
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from pigpig.bots.code.asking import Asker, Foul, RollAgain

# What a word processor or a web page does to code.
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0–−", '"""\'\' --', "\u200b\ufeff")


def seed_random(seed: int) -> None:
    """Make the bot's random numbers follow from the seed.

    That takes in generators of its own, `secrets` and numpy's, which all start from `random`.
    """
    reseed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(self, random.getrandbits(128) if a is None else a, version)

    random.seed(seed)
    generator = random.seed.__self__  # type: ignore[attr-defined]
    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random).update(seed=generator.seed, _urandom=random.randbytes)


def load(asker: Asker, source: str) -> None:
    """Run the file, and give the asker its `roll_again`. Raises whatever the file raises."""
    folder, code = Path(asker.filename).parent, _compile(source, asker.filename)
    sys.argv = [asker.filename]
    sys.path.append(str(folder))  # Last, so that random.py hides nothing.
    builtins.input = _no_input
    libraries = set(sys.modules)

    def run() -> None:
        for name in sys.modules.keys() - libraries:  # Its neighbours may hold its memory.
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(str(folder / name.partition(".")[0])):
                del sys.modules[name]
            else:
                libraries.add(name)
        module = sys.modules["pigpig_bot"] = ModuleType("pigpig_bot")
        module.__file__, asker.view = asker.filename, None
        exec(code, vars(module))
        function = vars(module).get("roll_again")
        if not callable(function):
            _missing(asker, vars(module))
        asker.function = function

    state, start = random.getstate(), process_time()
    run()
    asker.drew_on_loading, asker.load_seconds = random.getstate() != state, process_time() - start
    asker.reload = run
    _check_arguments(asker.function)


def _compile(source: str, filename: str) -> CodeType:
    try:
        return compile(source, filename, "exec", dont_inherit=True)
    except SyntaxError:
        from textwrap import dedent

        tidied = dedent(source.translate(_TYPOGRAPHY))
        return compile(tidied, filename, "exec", dont_inherit=True)


def _no_input(prompt: object = "") -> NoReturn:
    raise Foul("it calls input(), but nobody is there to type")


def _missing(asker: Asker, names: dict[str, Any]) -> NoReturn:
    from difflib import get_close_matches

    own = {
        name.lower(): name
        for name, value in names.items()
        if isinstance(value, FunctionType) and value.__code__.co_filename == asker.filename
    }
    near = get_close_matches("roll_again", own, n=1, cutoff=0.5 if len(own) > 1 else 0)
    if not near:
        raise Foul("it has no function roll_again: add def roll_again(view):")
    asker.function = names[own[near[0]]]
    raise Foul(f"it has no function roll_again: rename {own[near[0]]:.40}")


def _check_arguments(function: RollAgain) -> None:
    from inspect import signature

    try:
        signature(function).bind(None)
    except TypeError:
        raise Foul("roll_again must take one argument: write def roll_again(view):") from None
