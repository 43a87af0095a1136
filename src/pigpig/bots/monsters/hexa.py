"""Level 5: a dragon who plays perfectly."""

from pigpig.bots.builtin import Perfect
from pigpig.bots.monsters.monster import Monster
from pigpig.messages import _

MONSTER = Monster(
    level=5,
    name="Hexa",
    title=_("the dragon queen"),
    colour="magenta",
    portrait=r"""
 /\ \^^^/ /\
/  ( E E )  \
\/\ \MMM/ /\/
    /===\  ,>
   (_| |_)-'
""",
    bot=Perfect("level-5", "Hexa"),
    secret=lambda rules: _(
        "I have no magic. I dare more when behind and less when ahead, and I count very well."
    ),
    lines={
        "hello": (
            _("Welcome to my tower. Show me what you know."),
            _("I have counted every game. Come."),
        ),
        "i_bust": (
            _("{points} gone. It was still the right roll."),
            _("The dice bow to no queen."),
            _("A good choice may end badly. Remember that."),
            _("Smoke and ashes. No matter."),
        ),
        "i_bank": (
            _("{points} for the hoard."),
            _("{points}, and not one roll more."),
            _("I weighed it, and {points} is enough."),
            _("{points}. How they glitter."),
        ),
        "you_bust": (
            _("The dice were unkind. Heads high."),
            _("I too have lost {points}, many times."),
            _("Courage. The game is not over."),
        ),
        "you_bank": (
            _("{points}. A handsome treasure."),
            _("You have a dragon's eye for gold."),
            _("{points}! I must be careful with you."),
        ),
        "i_lead": (_("I take to the sky."), _("The lead is mine, for now.")),
        "you_lead": (_("You lead. How interesting."), _("Ahead of a dragon? Splendid.")),
        "you_are_close": (_("So close to my crown. Steady now."),),
        "i_gloat": (_("You may applaud your queen."),),
        "i_sulk": (_("A queen does not sulk. She smoulders."),),
        "i_sweat": (_("Is it warm in here, or is it me?"), _("Steady, claws. Steady.")),
        "you_dare": (_("You play with fire. I approve."), _("Even my scales are prickling.")),
        "i_win": (
            _("Mine, this time. You can beat me, you know."),
            _("A fine game. Climb up again soon."),
        ),
        "you_win": (
            _("I bow to you. The crown is yours."),
            _("Magnificent. You have beaten a dragon."),
        ),
    },
)
