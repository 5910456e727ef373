"""Turn order and hit points."""

from bot.engine.declarations import GROUPS

GROUPS.update(turns="The turn order")
