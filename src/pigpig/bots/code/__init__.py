"""Bots that are somebody's Python code. All of this runs in a browser too: it starts no process."""
