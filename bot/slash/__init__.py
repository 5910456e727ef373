"""Holds the Discord front end. No other package imports discord.py."""
