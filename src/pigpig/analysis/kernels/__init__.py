"""The inner loops: plain Python over flat vectors, which numba compiles if it is installed."""
