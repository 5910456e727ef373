"""Holds the commands for sheets, NPCs and their files."""

from bot.engine.declarations import GROUPS
from bot.wording.language import N_

GROUPS.update(sheet=N_("Your characters"), npc=N_("The GM's characters"))
