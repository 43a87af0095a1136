"""HTML pages about a tournament. They have no scripts and fetch nothing."""
