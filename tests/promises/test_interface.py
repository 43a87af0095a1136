"""What a program may rely on: released.txt lists what the manual of a release showed."""

import inspect
import json
import re
from dataclasses import is_dataclass
from pathlib import Path

import click
from click.testing import CliRunner
from support.games import events
from web.serving import Server

import pigpig as package
from pigpig import rl
from pigpig.commands._main import cli
from pigpig.service.routes import ROUTES

RELEASED = (Path(__file__).parent / "released.txt").read_text().splitlines()

JSON_COMMANDS = [
    "history",
    "export",
    "verify",
    "review",
    "odds 1 2 --goal 9",
    "solve --goal 9",
    "solve --goal 9 --players 3",
    "match hold-3 hold-4 --goal 9",
    "match hold-3 hold-4 --goal 9 --games 9",
    "exploit hold-3 --goal 9",
    "turn hold-3 --goal 9",
    "tournament hold-3 hold-4 broken.py --goal 9",
    "figures",
    "progress --name A",
]
KEYED_BY_DATA = ("distribution", "pairs", "special")


def check(kind, present):
    """What is promised is there."""
    promised = {line.split(" ", 1)[1] for line in RELEASED if line.startswith(f"{kind} ")}
    assert promised and not promised - set(present)


def test_the_manual_names_all_that_is_promised():
    pages = "".join(page.read_text("utf-8") for page in Path(__file__).parents[2].glob("docs/*.md"))
    shown = set(re.findall(r"[\w-]+", " ".join(re.findall(r"(?s)```.*?```|`.+?`", pages))))
    named = (re.sub(r" (keyword|\d+)( required)?$", "", line) for line in RELEASED)
    assert not [line for line in named if re.findall(r"[\w-]+", line)[-1] not in shown]


def arguments(name, function):
    yield name
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if not argument.name.startswith("_") and argument.name != "self":
            position = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
            needed = " required" * (argument.default is argument.empty)
            yield f"{name}({argument.name}) {position}{needed}"


def fields(path, data):
    if isinstance(data, list):
        for item in data:
            yield from fields(f"{path}[]", item)
    elif isinstance(data, dict) and not path.endswith(KEYED_BY_DATA):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from fields(f"{path}.{key}", value)


def test_python_names():
    present = [*arguments("rl.env", rl.env), "rl.ROLL" * (rl.ROLL == 1), "rl.HOLD" * (rl.HOLD == 0)]
    for name in package.__all__:
        thing = getattr(package, name)
        error = isinstance(thing, type) and issubclass(thing, Exception)
        present += [name] if error else arguments(name, thing)
        for member in [*vars(thing), *thing.__annotations__] if is_dataclass(thing) else ():
            value, path = getattr(thing, member, None), f"{name}.{member}"
            present += arguments(path, value) if callable(value) and member[0] != "_" else [path]
    check("python", present)


def test_commands_and_flags():
    present = []
    for name in cli.list_commands(None):
        options = [p for p in cli.get_command(None, name).params if isinstance(p, click.Option)]
        present += [name, *(f"{name} {flag}" for option in options for flag in option.opts)]
    check("command", present)


def test_json_fields(pigpig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("def")
    game = ("play", "A", "B", "--rules", "pig-pig", "--goal", 9, "--real-dice", "--json")
    played = events(pigpig(*game, stdin="6\n5\n2 3\nu\n2 2\ni\nh\nu\nh\n6 6\n"))
    present = [field for event in played for field in fields(f"event:{event['event']}", event)]
    for command in JSON_COMMANDS:
        result = CliRunner().invoke(cli, f"{command} --json", catch_exceptions=False)
        assert result.exit_code == 0, result.output
        present += fields(command.split()[0], json.loads(result.stdout))
    (tmp_path / "backup.json").write_text(backup := pigpig("export", "--all").stdout)
    present += [f"backup.{key}" for key in json.loads(backup)]
    present += fields("import", json.loads(pigpig("import", "backup.json", "--json").stdout))
    check("json", present)


def test_routes_and_their_fields():
    present = [f"{route.method} {route.path}" for route in ROUTES]
    server = Server()
    try:
        host = server.http.post("/api/rooms", json={"name": "A", "rules": "classic", "goal": 9})
        path = f"/api/rooms/{host.json()['code']}"
        answers = {
            "rooms": host,
            "seats": server.http.post(f"{path}/seats", json={"name": "B"}),
            "room": server.http.get(path),
            "error": server.http.post(f"{path}/start"),
        }
    finally:
        server.http.close()
        server.stop()
    for name, answer in answers.items():
        present += [f"{name}.{key}" for key in answer.json()]
    check("http", present)
