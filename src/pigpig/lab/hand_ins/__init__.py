"""A class's work as a learning system hands it over: whose each file is, and which is the bot."""
