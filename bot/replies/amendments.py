"""An amended or voided roll."""

from dataclasses import replace

from bot.records import AnyRoll
from bot.replies import history, wounds
from bot.wording.reply import Reply
from bot.wording.text import Text, icon, lines


def amended(logged: AnyRoll, target_has_hp: bool) -> Reply:
    state = "void" if logged.void else "amended"
    remarks: list[Text] = [
        (icon("✏️"), f"Roll {logged.number} is {state}. It was {history.original(logged)}.")
    ]
    if logged.target.wound.applied:
        remarks.append("Its damage was already applied, and HP has not changed. Press Undo to give it back.")
    if logged.void:
        return Reply(lines(*remarks), buttons=wounds.buttons(logged), private=logged.audience.is_private)
    reply = wounds.reply(logged, target_has_hp)
    return replace(reply, line=lines(reply.line, *remarks))
