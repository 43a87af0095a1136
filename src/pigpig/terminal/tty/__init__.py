"""The terminal itself: keys, text, the window and plain output. It knows nothing of Pig."""
