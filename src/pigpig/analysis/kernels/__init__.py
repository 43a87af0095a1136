"""The inner loops, which numba compiles."""
