"""Answers the page's calls: move, save, show. It knows nothing of HTTP, threads or processes."""
