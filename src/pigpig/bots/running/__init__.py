"""A bot in a file, run behind a wall in a child process, with limits on time and memory."""
