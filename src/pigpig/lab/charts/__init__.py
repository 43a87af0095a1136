"""What matplotlib draws for `plot`."""
