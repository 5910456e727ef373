"""An amended or voided roll."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records import AnyRoll
from bot.replies import history
from bot.wording.language import N_, _
from bot.wording.reply import Reply
from bot.wording.text import Text, icon, lines


def amended(shown: Reply, logged: AnyRoll, changed: Sequence[AnyRoll]) -> Reply:
    """`shown` is the roll's own message, and `changed` holds the parts that were amended."""
    remarks: list[Text] = []
    for part in changed:
        said = (
            N_("Roll {number} is void. It was {verdict}.")
            if part.target.void
            else N_("Roll {number} is amended. It was {verdict}.")
        )
        was = history.original(part, names_target=len(logged.targets) > 1)
        remarks.append((icon("✏️"), _(said, number=part.number, verdict=was)))
    if any(part.target.wound.applied for part in changed):
        remarks.append(
            _("Its damage was already applied, and HP has not changed. Press Undo to give it back.")
        )
    if all(target.void for target in logged.targets):
        return replace(shown, line=lines(*remarks), card=None)
    return replace(shown, line=lines(shown.line, *remarks))
