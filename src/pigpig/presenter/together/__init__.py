"""The all-together game's rooms and lesson: what a screen shows and may do."""
