"""Holds the commands for turns, hit points and effects."""

from bot.engine.declarations import GROUPS
from bot.wording.language import N_

GROUPS.update(turns=N_("The turn order"))
