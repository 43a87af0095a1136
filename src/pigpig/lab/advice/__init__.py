"""What a beginner is shown about a bot, in the feedback pages and in the workshop alike.

All of this runs in a browser too: it needs the standard library only.
"""
