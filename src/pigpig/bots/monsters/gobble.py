"""Level 2: a greedy ogre."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules


def _feast(rules: Rules) -> int:
    return max(1, min(pars(rules, 3.75), rules.goal * 9 // 10))


MONSTER = Monster(
    level=2,
    name="Gobble",
    title="the greedy ogre",
    colour="green",
    portrait=r"""
  (\_____/)
  /  E E  \
 |  vMMMv  |
 (    o    )
  \_/---\_/
""",
    bot=Target("level-2", lambda mine, leader, rules: _feast(rules), "Gobble", fixed=True),
    secret=lambda rules: (
        f"I never hold with less than {_feast(rules)}. Bank little and often while I go bust!"
    ),
    lines={
        "hello": ("Points! I smell points!", "Is it dinner time? It's always dinner time."),
        "i_bust": (
            "Nooo! My {points} tasty points!",
            "I only wanted one more bite.",
            "{points} points, all over the floor.",
            "My eyes were bigger than my tummy.",
            "Rumble, rumble. Still hungry.",
            "Who took my plate? It had {points} on it!",
        ),
        "i_bank": (
            "{points}! Now THAT is a meal.",
            "Burp! Pardon me. That was {points}.",
            "{points}, with gravy!",
        ),
        "you_bust": (
            "You dropped {points}. May I lick the plate?",
            "Bad luck! That happens to me a lot.",
            "What a waste of {points} good points.",
        ),
        "you_bank": (
            "You stopped at {points}? But there was pudding!",
            "Mmm, {points}. Will you share?",
            "Your {points} look delicious.",
        ),
        "i_lead": ("First in the dinner queue!", "Mine is the biggest pile. Yum!"),
        "you_lead": ("Hey, your pile is bigger than mine!", "Leave some for me!"),
        "you_are_close": ("Don't finish yet. I haven't had seconds!",),
        "i_win": ("All gone! Another helping?", "Yum, a win. Come back for seconds!"),
        "you_win": (
            "You won! You've earned the last biscuit.",
            "Well played. Now, who's for cake?",
        ),
    },
)
