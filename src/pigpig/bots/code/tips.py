"""How to mend what Python complains of, in a beginner's words. Each tip follows the complaint."""

import re
import sys
import unicodedata
from collections.abc import Sequence

from pigpig.bots.code.signature import SPELLINGS, Signature, meaning_of

FIELDS = "a view has score, turn, rolls, rivals and goal"
NUL = "this line has an invisible NUL character: delete the line, and type it again"
_ANSWER = "return True to roll or False to hold"

# Each is looked for in the line of code, and then the next table's in Python's own message.
_BY_CODE = {
    r"^\s*else\s+if\b": "write elif in place of else if",
    r"^\s*else\s+[^:\s]": "else takes no condition, so write else: or use elif",
    r"=<|=>": "the = comes second, so write <= or >=",
    r"&&|\|\|": "write and in place of &&, and or in place of ||",
    r"^\s*(If|Else|Elif|Def|Return|While|For)\b": "start the line with a small letter",
    r"^\s*(if|elif|return)\b.*[^<>=!]=[^=]": "compare with ==, since one = sets a variable",
    r"\b(and|or)\s*[<>]": "say again what is compared, as in view.turn > 5 and view.turn < 20",
}
_LOOK_ALIKES = dict(zip("。、【】《》「」×÷", '.,[]<>""*/', strict=True))
_LOOK_ALIKES |= {"≤": "<=", "≥": ">=", "≠": "!="}
_BY_MESSAGE = {
    "expected ':'": "put a colon at the end of the line",
    "expected an indented block": "start this line with four more spaces than the one above",
    "unexpected indent|unindent does not": "line it up with the other lines of its block",
    "inconsistent use of tabs": "indent with spaces only",
    "'return' outside function": "indent the line, so that it is inside the function",
    "was never closed|unmatched|does not match opening": "every bracket needs its partner",
    "unterminated string": "close the quotation marks",
    "invalid syntax": "Python cannot read this line, so look for a missing or extra sign",
    "'tuple'|not \"tuple\"": "view.rivals has a score for each rival, so use view.rivals[0]",
    "tuple index out of range": "the only rival is view.rivals[0]",
    "can't set": "a view cannot be changed, so copy the number into a variable",
    "^TypeError.*'View'": f"pick a number from the view, such as view.turn: {FIELDS}",
    "'(int|tuple)' object is not callable": "a number takes no (), so write view.turn, say",
    "'int' object is not subscriptable": "only view.rivals takes [0]",
    "^TypeError.*'(str' and 'int|int' and 'str)'": "write numbers without quotation marks",
    "^ZeroDivisionError": "scores start at 0, so subtract them, or add 1 before you divide",
    "^UnboundLocalError": "give it a value first; to keep one between moves, declare it global",
    "^ModuleNotFoundError": "check its spelling, or do without it",
    "^RecursionError": "the game calls the function for each move, so it need not call itself",
}


def for_syntax(error: SyntaxError) -> str:
    """The fix for a line that Python cannot read, if it is a common slip."""
    if sign := re.search(r"invalid .*character .*U\+([0-9A-F]+)", error.msg):
        return _for_sign(chr(int(sign[1], 16)))
    line = re.sub("#.*", "", error.text or "") if type(error) is SyntaxError else ""
    return _first(_BY_CODE, line) or _first(_BY_MESSAGE, error.msg)


def _for_sign(sign: str) -> str:
    plain = _LOOK_ALIKES.get(sign) or unicodedata.normalize("NFKC", sign)
    if not plain.isascii():
        return "Python does not know this sign, so take it out"
    meant = "an ordinary space" if plain == " " else plain
    if unicodedata.east_asian_width(sign) in "FW":
        return f"that is a full-width sign, so switch the keyboard to English and type {meant}"
    return f"type {meant} in its place"


def for_hang(source: str, line: int | None) -> str:
    """The fix for a bot that was at this line when its time ran out, if the line shows one."""
    import ast

    if re.search(r"\bsleep\(", "".join(source.split("\n")[(line or 1) - 1 : line or 0])):
        return "Take the sleep out"
    around = [
        type(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and node.lineno <= (line or 0) <= (node.end_lineno or 0)
    ]
    if ast.While in around and ast.FunctionDef in around:
        return "No dice are rolled until the function returns, so use if in place of while"
    if ast.While in around:
        return "The game calls the function for you, so take this loop out"
    return "If not, do less work there" if around else ""


def for_error(error: BaseException, said: str, signature: Signature) -> str:
    """The fix for an exception, if it is a common slip. `said` is Python's message."""
    rolls = signature.spelling("rolls")
    if rolls and isinstance(error, UnboundLocalError) and re.search("count|roll|times", said):
        return f"to count this turn's rolls, use {rolls}; otherwise {_first(_BY_MESSAGE, said)}"
    if type(error) is not NameError or not (name := error.name):
        return signature.reworded(_first(_BY_MESSAGE, said))
    if name.title() in ("True", "False"):
        return f"write {name.title()}"
    if name in sys.stdlib_module_names:
        return f"put import {name} at the top"
    if (field := meaning_of(name)) == "view":
        return "use the same name as in the brackets of the def line"
    if name.lower() in ("roll", "hold"):
        return signature.reworded(_ANSWER)
    meant = field and signature.spelling(field)
    return f"write {meant}" if meant else "check its spelling, or give it a value first"


def for_outside(name: str, source: str, line: int) -> str:
    """The fix for a line outside any function that uses `name`, if that is like an argument."""
    if not meaning_of(name):
        return ""
    functions = re.findall(r"(?m)^def\s+(\w+)", source)
    if not functions:
        return "start with the line def roll_again(view): and indent your code under it"
    text = "".join(source.split("\n")[line - 1 : line])
    if any(f"{function}(" in text for function in functions):
        return "the game calls the function for you, so take this line out"
    return "this line is outside the function, so indent it under the def line"


def for_answer(answer: object) -> str:
    """The fix for an answer that is neither True nor False."""
    if isinstance(answer, str) and answer.title() in ("True", "False"):
        return f"{_ANSWER}, without quotation marks"
    if isinstance(answer, int | float):
        return f"{_ANSWER}, by comparing view.turn with a number"
    return _ANSWER


def for_field(name: str) -> str:
    """The fix for `view.name`, which does not exist."""
    from difflib import get_close_matches

    near = get_close_matches(name.lower(), [*SPELLINGS][:-1], n=1, cutoff=0.7)
    field = meaning_of(name) or "".join(near)
    return f"write {SPELLINGS[field]}; {FIELDS}" if field not in ("", "view") else FIELDS


def for_none(source: str, line: int | None) -> str:
    """The fix for the function at this line, which gave no answer."""
    import ast

    usual = "every path must return True or False"
    functions = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef))
    if not (function := next((each for each in functions if each.lineno == line), None)):
        return usual
    last = function.body[-1]
    if any(isinstance(node, ast.Return) for node in ast.walk(function)):
        if isinstance(last, ast.Return):
            return usual
        return f"{usual}, so end the function with return False, or return True to roll"
    match last:
        case ast.Expr(ast.Call(ast.Name("print"))):
            return f"print only shows the answer, so on line {last.lineno} write return for print"
        case ast.Expr(ast.Compare() | ast.BoolOp()):
            return f"put return at the start of line {last.lineno}"
    return "it has no return, so add return True to roll and return False to hold"


def for_arguments(name: str, arguments: Sequence[str]) -> str:
    """The whole fix for a function that takes these arguments, and should take a view."""
    fix = "change its first line to def roll_again(view):"
    if not arguments:
        return fix
    fields = [meaning_of(argument) for argument in arguments]
    listed = ", ".join(arguments)
    if None in fields or len(set(fields)) < len(fields):
        fix += f" and get {listed} from view.score, view.rivals[0] and view.turn"
        listed = ", ".join(f"{argument}=X" for argument in arguments)
        more = ", with score, rival or turn for each X"
    else:
        values, more = ", ".join(SPELLINGS[field] for field in fields if field), ""
        fix += f" and add under it {listed} = {values}"
    return f'{fix}. Or give the tournament --function "{name}({listed})"{more}'


def _first(tips: dict[str, str], text: str) -> str:
    return next((tip for pattern, tip in tips.items() if re.search(pattern, text)), "")
