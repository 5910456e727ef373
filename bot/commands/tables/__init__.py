"""A table's settings, its export and its erasure."""

from bot.engine.declarations import GROUPS

GROUPS.update(table="This channel's settings and data")
