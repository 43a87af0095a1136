"""The game and its reports as plain lines."""
