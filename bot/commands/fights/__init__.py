"""Turn order and hit points."""

from bot.engine.declarations import GROUPS
from bot.wording.language import N_

GROUPS.update(turns=N_("The turn order"))
