"""Level 2: a greedy ogre."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules
from pigpig.messages import _, ngettext


def _feast(rules: Rules) -> int:
    return max(1, min(pars(rules, 3.75), rules.goal * 9 // 10))


MONSTER = Monster(
    level=2,
    name="Gobble",
    title=_("the greedy ogre"),
    colour="green",
    portrait=r"""
  (\_____/)
  /  E E  \
 |  vMMMv  |
 (    o    )
  \_/---\_/
""",
    bot=Target("level-2", lambda mine, leader, rules: _feast(rules), "Gobble", fixed=True),
    secret=lambda rules: _(
        "I never hold with less than {points}. Bank little and often while I go bust!",
        points=_feast(rules),
    ),
    lines={
        "hello": (_("Points! I smell points!"), _("Is it dinner time? It's always dinner time.")),
        "i_bust": (
            ngettext("Nooo! My {count} tasty point!", "Nooo! My {count} tasty points!", 0),
            _("I only wanted one more bite."),
            ngettext(
                "{count} point, all over the floor.", "{count} points, all over the floor.", 0
            ),
            _("My eyes were bigger than my tummy."),
            _("Rumble, rumble. Still hungry."),
            _("Who took my plate? It had {points} on it!"),
        ),
        "i_bank": (
            _("{points}! Now THAT is a meal."),
            _("Burp! Pardon me. That was {points}."),
            _("{points}, with gravy!"),
        ),
        "you_bust": (
            _("You dropped {points}. May I lick the plate?"),
            _("Bad luck! That happens to me a lot."),
            ngettext(
                "What a waste of {count} good point.", "What a waste of {count} good points.", 0
            ),
        ),
        "you_bank": (
            _("You stopped at {points}? But there was pudding!"),
            _("Mmm, {points}. Will you share?"),
            _("Your {points} look delicious."),
        ),
        "i_lead": (_("First in the dinner queue!"), _("Mine is the biggest pile. Yum!")),
        "you_lead": (_("Hey, your pile is bigger than mine!"), _("Leave some for me!")),
        "you_are_close": (_("Don't finish yet. I haven't had seconds!"),),
        "i_gloat": (_("Mine, all mine! Not a crumb for you!"),),
        "i_sulk": (_("Hmph. I wasn't hungry anyway."),),
        "i_sweat": (_("My plate is wobbling. One more bite…"), _("Is that gravy on my brow?")),
        "you_dare": (_("Ooh, what a plateful. Don't drop it!"), _("You're making my mouth water!")),
        "i_win": (_("All gone! Another helping?"), _("Yum, a win. Come back for seconds!")),
        "you_win": (
            _("You won! You've earned the last biscuit."),
            _("Well played. Now, who's for cake?"),
        ),
    },
)
