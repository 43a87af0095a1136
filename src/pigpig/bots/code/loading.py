"""Runs a bot's source and finds its function. It takes over the interpreter that it runs in."""

import builtins
import gc
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import getsource, signature
from pathlib import Path
from time import process_time
from types import CodeType, ModuleType
from typing import Any, NoReturn

from pigpig.bots.code import clock, tips
from pigpig.bots.code.asking import Asker, Foul, first_line
from pigpig.bots.code.signature import USUAL, Signature, meaning_of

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


def load(asker: Asker, source: str, wanted: Signature = USUAL) -> None:
    """Run the file, and give the asker its function. Raises whatever the file raises."""
    folder = Path(asker.filename).parent
    asker.source, code = compiled(source, asker.filename)
    sys.argv = [asker.filename]
    sys.path.append(str(folder))  # Last, so that random.py hides nothing.
    builtins.input = _no_input
    libraries, frozen = set(sys.modules), False

    def neighbours() -> Iterator[str]:
        for name in sys.modules.keys() - libraries - {"pigpig_bot"}:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(str(folder / name.partition(".")[0])):
                yield name
            else:
                libraries.add(name)

    def reload() -> None:
        nonlocal frozen
        asker.function = bool
        for name in ("pigpig_bot", *neighbours()):  # They may hold its memory too.
            sys.modules.pop(name, None)
        gc.collect()  # Or the old copies would count against its limit.
        if not frozen:  # What is left is the libraries', and would make each collection slow.
            gc.freeze()
            frozen = True
        run()

    def run() -> ModuleType:
        module = sys.modules["pigpig_bot"] = ModuleType("pigpig_bot")
        module.__file__, asker.view = asker.filename, None
        exec(code, vars(module))
        asker.signature = choose(asker, vars(module), wanted)
        function = vars(module)[asker.signature.name]
        asker.first_line = first_line(function, asker.filename)
        asker.function = asker.signature.taking_a_view(function)
        return module

    state, start = random.getstate(), process_time()
    module = run()
    asker.drew_on_loading, asker.load_seconds = random.getstate() != state, process_time() - start
    asker.reload = reload
    tops = [clock.on_loading(module, asker.source)]
    for neighbour in map(sys.modules.__getitem__, [*neighbours()]):
        with suppress(OSError, TypeError, SyntaxError):  # It has no source to be read.
            tops.append(clock.on_loading(neighbour, getsource(neighbour)))
    asker.reads_clock = clock.reads_clock(vars(module)[asker.signature.name], *tops)


def compiled(source: str, filename: str) -> tuple[str, CodeType]:
    """The source, tidied if Python would not take it as it is, and its code."""
    if "\0" in source:
        line = source.count("\n", 0, source.index("\0")) + 1
        raise SyntaxError(tips.NUL, (filename, line, 1, ""))
    try:
        return source, compile(source, filename, "exec", dont_inherit=True)
    except SyntaxError:
        from textwrap import dedent

        tidied = dedent(source.translate(_TYPOGRAPHY))
        return tidied, compile(tidied, filename, "exec", dont_inherit=True)


def _no_input(prompt: object = "") -> NoReturn:
    raise Foul("it calls input(), but nobody is there to type: take that line out")


def choose(asker: Asker, names: dict[str, Any], wanted: Signature) -> Signature:
    """The course's function if the file has it, and otherwise the usual one. Raises `Foul`."""
    present = [each for each in (wanted, USUAL) if callable(names.get(each.name))]
    for each in present:
        if _takes(names[each.name], len(each.fields)):
            return each.as_in(names[each.name])
    name = present[0].name if present else _nearest(names, wanted.name, asker.filename)
    if name is None:
        raise Foul(f"it has no function {wanted.name}: add def {wanted.written}:")
    asker.first_line = first_line(names[name], asker.filename)
    fault = f"it has no function {wanted.name}"
    if name == wanted.name:
        count = len(wanted.fields)
        fault = f"{name} must take {'one argument' if count == 1 else f'{count} arguments'}"
    if _takes(names[name], len(wanted.fields)):
        raise Foul(f"{fault}: rename {name:.40} to {wanted.name}")
    if wanted != USUAL:
        raise Foul(f"{fault}: change the first line of {name:.40} to def {wanted.written}:")
    fault += "" if name == wanted.name else f", but has {name:.40}"
    raise Foul(f"{fault}: {tips.for_arguments(name, [*signature(names[name]).parameters])}")


def _nearest(names: dict[str, Any], wanted: str, filename: str) -> str | None:
    """The function that was most likely meant: by its name, or else by its arguments."""
    from difflib import get_close_matches

    own = {name.lower(): name for name, value in names.items() if first_line(value, filename)}
    if near := get_close_matches(wanted, own, n=1, cutoff=0.6 if len(own) > 1 else 0):
        return own[near[0]]
    for name in reversed(own.values()):
        if {"turn", "view"} & set(map(meaning_of, signature(names[name]).parameters)):
            return name
    return None


def _takes(function: Callable[..., object], count: int) -> bool:
    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    return True
