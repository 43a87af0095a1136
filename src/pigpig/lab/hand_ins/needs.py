"""Which of a notebook's statements make its bot. In doubt, a statement is needed.

The rest try the bot out, draw charts or ask for input: running them could only do harm.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef
_DEFINITIONS = *_FUNCTIONS, ast.ClassDef
_SCOPES = *_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_SHOWING = {"print", "display", "plt"}
_ANY_NAME = {"globals", "exec", "eval", "vars"}


class Step:
    """Statements of a cell that share lines, and the names that they use.

    It `binds` names, and surely `replaces` some of them. It `changes` others, as by `a[0] = 1`.
    It `reads` some as it runs, and `mentions` also those that its functions will read.
    """

    def __init__(self, cell: int, lines: range, statements: Sequence[ast.stmt]) -> None:
        self.cell, self.lines, self.statements = cell, lines, statements
        nodes = [node for statement in statements for node in ast.walk(statement)]
        self.binds = {name for node in _outermost(statements) for name in _bound(node)}
        self.changes = {name for node in nodes for name in _changed(node)}
        self.mentions = self.reads = set().union(*map(_global_names, statements))
        self.replaces: set[str] = set()
        self.shows, self.constant = False, False
        self.defines = all(isinstance(each, _DEFINITIONS) for each in statements)
        match statements:
            case [ast.FunctionDef(decorator_list=[]) as function]:
                self.replaces, self.constant = self.binds, True
                self.reads = _names(function.args, *filter(None, [function.returns]))
            case [ast.FunctionDef() | ast.Import() | ast.ImportFrom()]:
                self.replaces, self.constant = self.binds - {"*"}, True
            case [ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)]:
                self.replaces, self.constant = self.binds, isinstance(value, ast.Constant)
            case [ast.For(iter=ast.Call(func=ast.Name(id="range")))]:
                self.constant = len(self.binds) == 1
            case [ast.Expr(value=ast.Call(func=called))]:
                self.shows = _root(called) in _SHOWING
            case [ast.Expr() | ast.Assert()]:
                self.shows = True

    def surely_reads(self) -> set[str]:
        """The names without which it fails."""
        simple = ast.Expr, ast.Assign, ast.AugAssign, ast.Assert
        return self.reads if all(isinstance(each, simple) for each in self.statements) else set()


def needed(steps: Sequence[Step], bots: set[str], in_doubt: bool = True) -> set[Step]:
    """The steps on which the functions named `bots` depend once all have run.

    `in_doubt` adds those that merely handle a value of the bot's which could be changed.
    """
    mentions, changes = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    mutable = {"open"}  # One step may write a file for another to read.
    for step in steps:
        mutable |= set() if step.constant else step.binds
        for name in step.binds:
            if step.defines or step.replaces:
                mentions[name] |= step.mentions
            changes[name] |= step.changes if step.defines else set()

    def reached(names: set[str], but: set[str]) -> set[str]:
        found, fresh = set[str](), names - but
        while fresh:
            found |= fresh
            fresh = set().union(*(mentions[name] for name in fresh)) - found - but
        return found

    # Trying the bot out is no part of making it.
    uses = {step: reached(step.reads, but=bots) for step in steps}
    # After `row = TABLE[0]`, a change to `row` is a change to `TABLE`.
    shares = {name: {name} for name in mutable}
    for step in steps:
        if not (step.constant or step.shows or step.defines):
            names = (step.binds | uses[step]) & mutable
            together = set[str]().union(*{id(shares[n]): shares[n] for n in names}.values())
            shares |= dict.fromkeys(together, together)

    live, kept = reached(bots, set()) | {"sys"}, set()
    for step in reversed(steps):
        used = uses[step]
        changed = set[str]().union(*(changes[name] for name in used))
        changed |= set() if step.defines else step.changes
        hidden = "*" in step.binds or _ANY_NAME & (used | live)
        handled = used & mutable if changed - _SHOWING or not step.shows else ()
        handles = any(shares[name] & live for name in handled)
        if (step.binds | changed) & live or (in_doubt and (hidden or handles)):
            kept.add(step)
            live -= step.replaces
            live |= reached(step.reads, set())
    return kept


def _outermost(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes that are in the same scope as these."""
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)


def _bound(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(ctx=ast.Store() | ast.Del()):
            return [node.id]
        case ast.alias():
            return [node.asname or node.name.partition(".")[0]]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
    return []


def _changed(node: ast.AST) -> list[str]:
    match node:
        case ast.Global():
            return node.names
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return [_root(node)]
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
            return [_root(method)]
    return []


def _root(node: ast.AST) -> str:
    """The `a` of `a.b[0]().c`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def _global_names(node: ast.AST) -> set[str]:
    """The notebook's names that it reads, without those that are a function's own."""
    found = set[str]()
    for each in _outermost([node]):
        match each:
            case ast.Name(ctx=ast.Load() | ast.Del()):
                found.add(each.id)
            case ast.AugAssign(target=ast.Name() as target):
                found.add(target.id)
            case ast.FunctionDef() | ast.Lambda():
                body = each.body if isinstance(each.body, list) else [each.body]
                own = {arg.arg for arg in ast.walk(each.args) if isinstance(arg, ast.arg)}
                own.update(*map(_bound, _outermost(body)))
                own.difference_update(*(g.names for g in ast.walk(each) if type(g) is ast.Global))
                heading = [part for part in ast.iter_child_nodes(each) if part not in body]
                found |= set().union(*map(_global_names, body)) - own | _names(*heading)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                own = _names(*(loop.target for loop in each.generators))
                inside = set().union(*map(_global_names, ast.iter_child_nodes(each)))
                found |= inside - own | _global_names(each.generators[0].iter)
            case ast.ClassDef() | ast.AsyncFunctionDef():
                found.update(*map(_global_names, ast.iter_child_nodes(each)))
    return found
