"""Holds the commands that read and amend the log."""
