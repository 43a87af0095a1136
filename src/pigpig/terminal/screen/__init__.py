"""The game drawn on the whole window, with its menus."""
