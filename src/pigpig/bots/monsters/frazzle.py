"""Level 3: a fuzzball who panics when behind."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster, pars
from pigpig.engine import Rules
from pigpig.messages import _


def _target(mine: int, leader: int, rules: Rules) -> int:
    return pars(rules, 3 if leader - mine >= pars(rules, 0.5) else 0.5)


MONSTER = Monster(
    level=3,
    name="Frazzle",
    title=_("the panicky fuzzball"),
    colour="yellow",
    portrait=r"""
  \\\|||///
 -=  E E  =-
 -=  MMM  =-
  ///|||\\\
    _| |_
""",
    bot=Target("level-3", _target, "Frazzle"),
    secret=lambda rules: _(
        "Get {points} ahead of me and I panic. Then I roll and roll and can't stop!",
        points=pars(rules, 0.5),
    ),
    lines={
        "hello": (
            _("I'm calm. I'm totally calm. Are we late?"),
            _("Ready? I'm ready. Am I ready?"),
        ),
        "i_bust": (
            _("Aaargh! There go {points}!"),
            _("This is fine. This is FINE."),
            _("My fur is standing on end!"),
            _("Deep breaths, Frazzle. Deep breaths."),
            _("{points} gone! Where? WHERE?"),
        ),
        "i_bank": (
            _("{points} banked. See? Perfectly calm."),
            _("{points}! Quick, lock the door!"),
            _("Got {points}. Did I? Yes. Got them."),
            _("{points} more. My knees have stopped knocking."),
        ),
        "you_bust": (
            _("Yikes! That made ME jump!"),
            _("{points} gone! Don't panic! I'll do it for you."),
            _("Oh no! Are you all right?"),
        ),
        "you_bank": (
            _("{points}? Slow down, slow down!"),
            _("How do you stay so cool?"),
            _("{points} more! My whiskers are twitching."),
        ),
        "i_lead": (_("Ahh. In front. I can breathe."), _("I'm ahead! Nobody move!")),
        "you_lead": (_("You're ahead? Wait for meee!"), _("I'm behind! I don't LIKE behind!")),
        "you_are_close": (_("You're nearly there! Sound the alarm!"),),
        "i_gloat": (_("Ha! Who's panicking NOW?"),),
        "i_sulk": (_("I'm not talking to those dice."),),
        "i_sweat": (_("I can't stop! Why can't I stop?"), _("Sweaty paws! Sweaty paws!")),
        "you_dare": (_("How are you not SCREAMING?"), _("I'm chewing my own fur here!")),
        "i_win": (
            _("I won! I need a lie-down. Again later?"),
            _("Phew! You had me in a proper flap."),
        ),
        "you_win": (
            _("You won! Oh, what a relief it's over."),
            _("Brilliant! You never even flapped."),
        ),
    },
)
