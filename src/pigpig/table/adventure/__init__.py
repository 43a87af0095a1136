"""The adventure: five monsters, and a die that the player builds from trades."""
