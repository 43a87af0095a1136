"""Mistakes in calling `_` that only a rare path would show."""

import ast
from pathlib import Path
from symtable import symtable

import pigpig


def scopes(table):
    yield table
    for child in table.get_children():
        yield from scopes(child)


def test_no_function_both_calls_underscore_and_throws_a_value_into_it():
    hidden = []
    for path in Path(pigpig.__file__).parent.rglob("*.py"):
        source = path.read_text("utf-8")
        if "_(" not in source:
            continue
        binding = {
            scope.get_lineno()
            for scope in scopes(symtable(source, str(path), "exec"))
            if "_" in scope.get_identifiers() and scope.lookup("_").is_assigned()
        }
        for function in ast.walk(ast.parse(source)):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
                calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
                if function.lineno in binding and "_" in (getattr(f, "id", 0) for f in calls):
                    hidden.append(f"{path.name}: {function.name}")
    assert not hidden
