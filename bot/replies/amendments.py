"""An amended or voided roll."""

from dataclasses import replace

from bot.records import AnyRoll
from bot.replies import history, two_d10, ventura
from bot.wording.reply import Reply
from bot.wording.text import Text, icon, lines
from rules.two_d10 import Result as TwoD10Result


def amended(logged: AnyRoll, target_has_hp: bool) -> Reply:
    is_attack = isinstance(logged.target.current, TwoD10Result)
    state = "void" if logged.void else "amended"
    remarks: list[Text] = [
        (icon("✏️"), f"Roll {logged.number} is {state}. It was {history.original(logged)}.")
    ]
    if logged.target.wound.applied:
        remarks.append("Its damage was already applied, and HP has not changed. Press Undo to give it back.")
    if logged.void:
        buttons = two_d10.wound_buttons(logged) if is_attack else ()
        return Reply(lines(*remarks), buttons=buttons, private=logged.audience.is_private)
    reply = two_d10.reply(logged, target_has_hp) if is_attack else ventura.reply(logged)
    return replace(reply, line=lines(reply.line, *remarks))
