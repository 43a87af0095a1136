"""The server and its page. The server runs the service; the page holds no rule of the game."""
