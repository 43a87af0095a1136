"""Level 3: a fuzzball who panics when behind."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules


def _target(mine: int, leader: int, rules: Rules) -> int:
    return pars(rules, 3 if leader - mine >= pars(rules, 0.5) else 0.5)


MONSTER = Monster(
    level=3,
    name="Frazzle",
    title="the panicky fuzzball",
    colour="yellow",
    portrait=r"""
  \\\|||///
 -=  E E  =-
 -=  MMM  =-
  ///|||\\\
    _| |_
""",
    bot=Target("level-3", _target, "Frazzle"),
    secret=lambda rules: (
        f"Get {pars(rules, 0.5)} ahead of me and I panic. Then I roll and roll and can't stop!"
    ),
    lines={
        "hello": ("I'm calm. I'm totally calm. Are we late?", "Ready? I'm ready. Am I ready?"),
        "i_bust": (
            "Aaargh! There go {points}!",
            "This is fine. This is FINE.",
            "My fur is standing on end!",
            "Deep breaths, Frazzle. Deep breaths.",
            "{points} gone! Where? WHERE?",
        ),
        "i_bank": (
            "{points} banked. See? Perfectly calm.",
            "{points}! Quick, lock the door!",
            "Got {points}. Did I? Yes. Got them.",
            "{points} more. My knees have stopped knocking.",
        ),
        "you_bust": (
            "Yikes! That made ME jump!",
            "{points} gone! Don't panic! I'll do it for you.",
            "Oh no! Are you all right?",
        ),
        "you_bank": (
            "{points}? Slow down, slow down!",
            "How do you stay so cool?",
            "{points} more! My whiskers are twitching.",
        ),
        "i_lead": ("Ahh. In front. I can breathe.", "I'm ahead! Nobody move!"),
        "you_lead": ("You're ahead? Wait for meee!", "I'm behind! I don't LIKE behind!"),
        "you_are_close": ("You're nearly there! Sound the alarm!",),
        "i_win": ("I won! I need a lie-down. Again later?", "Phew! You had me in a proper flap."),
        "you_win": ("You won! Oh, what a relief it's over.", "Brilliant! You never even flapped."),
    },
)
