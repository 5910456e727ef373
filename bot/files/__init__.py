"""Reads files as people save them, and writes the bot's own."""
