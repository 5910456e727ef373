"""An amended or voided roll."""

from dataclasses import replace

from bot.records import AnyRoll
from bot.replies import history, wounds
from bot.wording.language import N_, _
from bot.wording.reply import Reply
from bot.wording.text import Text, icon, lines


def amended(logged: AnyRoll, target_has_hp: bool) -> Reply:
    said = (
        N_("Roll {number} is void. It was {verdict}.")
        if logged.void
        else N_("Roll {number} is amended. It was {verdict}.")
    )
    remarks: list[Text] = [(icon("✏️"), _(said, number=logged.number, verdict=history.original(logged)))]
    if logged.target.wound.applied:
        remarks.append(
            _("Its damage was already applied, and HP has not changed. Press Undo to give it back.")
        )
    if logged.void:
        return Reply(lines(*remarks), buttons=wounds.buttons(logged), private=logged.audience.is_private)
    reply = wounds.reply(logged, target_has_hp)
    return replace(reply, line=lines(reply.line, *remarks))
