"""Level 1: a timid jelly."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster
from pigpig.messages import _, ngettext

ENOUGH = 5

MONSTER = Monster(
    level=1,
    name="Wibble",
    title=_("the timid jelly"),
    colour="cyan",
    portrait=r"""
    .---.
   / E E \
  (  MMM  )
  )       (
 (_/\_/\_/_)
""",
    bot=Target("level-1", lambda mine, leader, rules: ENOUGH, "Wibble", fixed=True),
    secret=lambda rules: _(
        "I only dare count to {points}. As soon as I have that much, I hold!", points=ENOUGH
    ),
    lines={
        "hello": (_("H-hello. Please roll gently."), _("Oh! A visitor. I'm all of a wobble.")),
        "i_bust": (
            _("Eek! I knew this was dangerous."),
            _("Oh dear. Oh dear, oh dear."),
            _("I'd like to hide in my bowl now."),
            _("That made me wobble all over."),
        ),
        "i_bank": (
            _("{points}! That's plenty for me."),
            _("I'll just tuck these {points} away."),
            _("{points}, safe and sound. Phew!"),
            _("No more, no more! {points} will do."),
            ngettext(
                "{count} whole point. How daring of me!",
                "{count} whole points. How daring of me!",
                0,
            ),
        ),
        "you_bust": (
            _("Oh no, your {points}! Do you need a hug?"),
            _("I couldn't look. Is it over?"),
            _("Never mind. You were very brave."),
        ),
        "you_bank": (
            _("{points} at once? Weren't you scared?"),
            _("I wish I were as brave as you."),
            _("{points}! I feel dizzy just watching."),
        ),
        "i_lead": (
            _("I'm in front? There must be some mistake."),
            _("Ooh, it's high up here in front."),
        ),
        "you_lead": (
            _("After you. No, really, after you."),
            _("You're ahead! It's cosier back here."),
        ),
        "you_are_close": (_("You're nearly there. I can't watch!"),),
        "i_gloat": (_("I did that? I'm a WILD jelly!"),),
        "i_sulk": (_("I'm going to sit in the fridge."),),
        "i_sweat": (_("Too many points! I'm melting!"), _("How did I get so many? Help!")),
        "you_dare": (_("Still rolling? I'm turning to juice!"), _("Hold! Oh, please hold!")),
        "i_win": (
            _("I won? Me? Sorry! Shall we try again?"),
            _("Goodness, I won. You'll get me next!"),
        ),
        "you_win": (_("You won! Hooray! Can I stop shaking now?"), _("Well done, brave one!")),
    },
)
