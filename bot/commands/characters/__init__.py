"""Sheets, NPCs and their files."""

from bot.engine.declarations import GROUPS

GROUPS.update(sheet="Your characters", npc="The GM's characters")
