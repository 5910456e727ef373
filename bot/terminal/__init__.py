"""Holds the terminal front end: the same commands, with no Discord."""
