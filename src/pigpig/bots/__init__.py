"""Computer players. A bot is shown the position and the rules, and never the dice."""

from pigpig.bots.bot import Bot, View
from pigpig.bots.builtin import Perfect
from pigpig.bots.catalogue import builtin_bot, find_bot

__all__ = ["Bot", "Perfect", "View", "builtin_bot", "find_bot"]
