"""A bot in a file, run in a child process with limits on time and memory."""
