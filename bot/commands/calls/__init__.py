"""Handles the GM's call to the party."""
