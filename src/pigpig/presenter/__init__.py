"""What a screen shows and may do, as data, and every sentence for players. It does no I/O."""
