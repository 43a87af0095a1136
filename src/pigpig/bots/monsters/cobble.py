"""Level 4: a stone giant who never looks at the score."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules


def _habit(rules: Rules) -> int:
    return pars(rules, 1.65)


MONSTER = Monster(
    level=4,
    name="Cobble",
    title="the sleepy stone giant",
    colour="blue",
    portrait=r"""
   _,,,,,_
  [ =E E= ]
 _[  MMM  ]_
[_|_|___|_|_]
  [__] [__]
""",
    bot=Target("level-4", lambda mine, leader, rules: _habit(rules), "Cobble", fixed=True),
    secret=lambda rules: (
        f"I never look at the score. I hold at {_habit(rules)}, even if you're about to win."
    ),
    lines={
        "hello": ("Hmm. A game. I was having a nice century.", "Slow and steady, little one."),
        "i_bust": (
            "Hmm. Crumbled.",
            "{points} pebbles, rolling down the hill.",
            "No matter. Mountains can wait.",
            "That chipped me a little.",
        ),
        "i_bank": (
            "{points}. One stone on another.",
            "{points}. As my grandmother, the hill, taught me.",
            "That makes {points}. Time for a nap.",
            "{points}. Solid.",
        ),
        "you_bust": (
            "Was that a landslide? Chin up.",
            "{points} lost. Moss grows back. So do points.",
            "Even boulders tumble, little one.",
        ),
        "you_bank": (
            "{points}, you say? Good building.",
            "I heard {points} go clunk. A fine sound.",
            "Hmm. You stack well.",
        ),
        "i_lead": ("Am I ahead? I hadn't noticed.", "In front, they tell me. Hmm."),
        "you_lead": ("Did somebody go past?", "Something small just overtook me."),
        "you_are_close": ("Why is everyone so excited?",),
        "i_win": ("Oh. Have I won? Wake me for the next one.", "A win. You made me work for it."),
        "you_win": ("Is it over? Well done. You rock.", "You have moved a mountain. Bravo."),
    },
)
