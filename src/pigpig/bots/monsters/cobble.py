"""Level 4: a stone giant who never looks at the score."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules
from pigpig.messages import _, ngettext


def _habit(rules: Rules) -> int:
    return pars(rules, 1.65)


MONSTER = Monster(
    level=4,
    name="Cobble",
    title=_("the sleepy stone giant"),
    colour="blue",
    portrait=r"""
   _,,,,,_
  [ =E E= ]
 _[  MMM  ]_
[_|_|___|_|_]
  [__] [__]
""",
    bot=Target("level-4", lambda mine, leader, rules: _habit(rules), "Cobble", fixed=True),
    secret=lambda rules: _(
        "I never look at the score. I hold at {points}, even if you're about to win.",
        points=_habit(rules),
    ),
    lines={
        "hello": (
            _("Hmm. A game. I was having a nice century."),
            _("Slow and steady, little one."),
        ),
        "i_bust": (
            _("Hmm. Crumbled."),
            ngettext(
                "{count} pebble, rolling down the hill.",
                "{count} pebbles, rolling down the hill.",
                0,
            ),
            _("No matter. Mountains can wait."),
            _("That chipped me a little."),
        ),
        "i_bank": (
            _("{points}. One stone on another."),
            _("{points}. As my grandmother, the hill, taught me."),
            _("That makes {points}. Time for a nap."),
            _("{points}. Solid."),
        ),
        "you_bust": (
            _("Was that a landslide? Chin up."),
            _("{points} lost. Moss grows back. So do points."),
            _("Even boulders tumble, little one."),
        ),
        "you_bank": (
            _("{points}, you say? Good building."),
            _("I heard {points} go clunk. A fine sound."),
            _("Hmm. You stack well."),
        ),
        "i_lead": (_("Am I ahead? I hadn't noticed."), _("In front, they tell me. Hmm.")),
        "you_lead": (_("Did somebody go past?"), _("Something small just overtook me.")),
        "you_are_close": (_("Why is everyone so excited?"),),
        "i_gloat": (_("Behold. A mountain. I made it."),),
        "i_sulk": (_("I shall face the wall for a century."),),
        "i_sweat": (_("Odd. Can a stone sweat?"), _("This pile is starting to creak.")),
        "you_dare": (_("That tower is tall. I am nearly awake."), _("Careful. I hear a rumble.")),
        "i_win": (
            _("Oh. Have I won? Wake me for the next one."),
            _("A win. You made me work for it."),
        ),
        "you_win": (_("Is it over? Well done. You rock."), _("You have moved a mountain. Bravo.")),
    },
)
