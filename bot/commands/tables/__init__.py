"""Holds the commands for a table's settings, export and erasure."""

from bot.engine.declarations import GROUPS
from bot.wording.language import N_

GROUPS.update(table=N_("This channel's settings and data"))
