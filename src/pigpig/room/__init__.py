"""What may be done in a room, and by whom. Nothing here stores, waits or describes.

An action takes a room's state and the caller's key. It returns the next state, or raises.
The service has made sure that a caller who gives a key belongs to the room: see `State.caller`.
"""
