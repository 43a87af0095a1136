"""Level 5: a dragon who plays perfectly."""

from pigpig.bots.builtin import Perfect
from pigpig.bots.monsters.monster import Monster

MONSTER = Monster(
    level=5,
    name="Hexa",
    title="the dragon queen",
    colour="magenta",
    portrait=r"""
 /\ \^^^/ /\
/  ( E E )  \
\/\ \MMM/ /\/
    /===\  ,>
   (_| |_)-'
""",
    bot=Perfect("level-5", "Hexa"),
    secret=lambda rules: (
        "I have no magic. I dare more when behind and less when ahead, and I count very well."
    ),
    lines={
        "hello": (
            "Welcome to my tower. Show me what you know.",
            "I have counted every game. Come.",
        ),
        "i_bust": (
            "{points} gone. It was still the right roll.",
            "The dice bow to no queen.",
            "A good choice may end badly. Remember that.",
            "Smoke and ashes. No matter.",
        ),
        "i_bank": (
            "{points} for the hoard.",
            "{points}, and not one roll more.",
            "I weighed it, and {points} is enough.",
            "{points}. How they glitter.",
        ),
        "you_bust": (
            "The dice were unkind. Heads high.",
            "I too have lost {points}, many times.",
            "Courage. The game is not over.",
        ),
        "you_bank": (
            "{points}. A handsome treasure.",
            "You have a dragon's eye for gold.",
            "{points}! I must be careful with you.",
        ),
        "i_lead": ("I take to the sky.", "The lead is mine, for now."),
        "you_lead": ("You lead. How interesting.", "Ahead of a dragon? Splendid."),
        "you_are_close": ("So close to my crown. Steady now.",),
        "i_win": (
            "Mine, this time. You can beat me, you know.",
            "A fine game. Climb up again soon.",
        ),
        "you_win": ("I bow to you. The crown is yours.", "Magnificent. You have beaten a dragon."),
    },
)
