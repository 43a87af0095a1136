"""Level 1: a timid jelly."""

from pigpig.bots.builtin import Target
from pigpig.bots.monsters.monster import Monster

ENOUGH = 5

MONSTER = Monster(
    level=1,
    name="Wibble",
    title="the timid jelly",
    colour="cyan",
    portrait=r"""
    .---.
   / E E \
  (  MMM  )
  )       (
 (_/\_/\_/_)
""",
    bot=Target("level-1", lambda mine, leader, rules: ENOUGH, "Wibble", fixed=True),
    secret=lambda rules: f"I only dare count to {ENOUGH}. As soon as I have that much, I hold!",
    lines={
        "hello": ("H-hello. Please roll gently.", "Oh! A visitor. I'm all of a wobble."),
        "i_bust": (
            "Eek! I knew this was dangerous.",
            "Oh dear. Oh dear, oh dear.",
            "I'd like to hide in my bowl now.",
            "That made me wobble all over.",
        ),
        "i_bank": (
            "{points}! That's plenty for me.",
            "I'll just tuck these {points} away.",
            "{points}, safe and sound. Phew!",
            "No more, no more! {points} will do.",
            "{points} whole points. How daring of me!",
        ),
        "you_bust": (
            "Oh no, your {points}! Do you need a hug?",
            "I couldn't look. Is it over?",
            "Never mind. You were very brave.",
        ),
        "you_bank": (
            "{points} at once? Weren't you scared?",
            "I wish I were as brave as you.",
            "{points}! I feel dizzy just watching.",
        ),
        "i_lead": ("I'm in front? There must be some mistake.", "Ooh, it's high up here in front."),
        "you_lead": ("After you. No, really, after you.", "You're ahead! It's cosier back here."),
        "you_are_close": ("You're nearly there. I can't watch!",),
        "i_win": ("I won? Me? Sorry! Shall we try again?", "Goodness, I won. You'll get me next!"),
        "you_win": ("You won! Hooray! Can I stop shaking now?", "Well done, brave one!"),
    },
)
