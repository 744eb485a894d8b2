"""The game and its record. Knows nothing of HTTP or of the command line."""
