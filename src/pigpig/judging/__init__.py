"""All that play asks of the solver: hints, stars, results, puzzles, and a backup's checks."""
