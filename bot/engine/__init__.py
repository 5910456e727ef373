"""Runs any command. It knows no game, tracker or call."""
