"""From the id of a button or form to the command that it runs."""

import re
from collections.abc import Callable
from typing import Any

from bot.commands.calls import answering as call_rolls
from bot.commands.calls import posting as calls
from bot.commands.characters import edits as sheet_edits
from bot.commands.characters import sheets
from bot.commands.fights import hit_points, turns
from bot.commands.log import history
from bot.commands.rolls import ties
from bot.commands.rolls import trials as ventura
from bot.commands.tables import data as table_data
from bot.engine import prompts
from bot.engine.context import Context, read_only
from bot.wording.refusals import STALE, Refusal
from bot.wording.reply import ID_VERSION, Press, Reply

Command = Callable[..., Any]

BUTTONS: dict[str, Command] = {
    Press.ADD: ventura.open_add_form,
    Press.USE: ventura.use_near_name,
    Press.REPEAT: ties.repeat,
    Press.ACCEPT: ties.accept,
    Press.CALL_ROLL: call_rolls.roll,
    Press.CALL_REST: call_rolls.roll_the_rest,
    Press.CALL_CLOSE: calls.close,
    Press.CALL_PEEK: calls.peek,
    Press.CALL_REVEAL: calls.reveal,
    Press.CALL_REPEAT: call_rolls.repeat_ties,
    Press.CALL_ACCEPT: call_rolls.accept_ties,
    Press.APPLY: hit_points.apply,
    Press.UNDO: hit_points.undo,
    Press.NEXT: turns.next_turn,
    Press.OLDER: history.older,
    Press.NEWER: history.newer,
    Press.EXPORT: history.export,
    Press.EDIT: sheet_edits.open_form,
    Press.CHANGE_SHEET: sheet_edits.confirm,
    Press.DELETE_CHARACTER: sheets.confirm_delete,
    Press.IMPORT_TABLE: table_data.confirm_import,
    Press.ERASE_TABLE: table_data.confirm_erase,
    Press.FORGET: table_data.confirm_forget,
    Press.CANCEL: prompts.cancel,
}
FORMS: dict[str, Command] = {
    Press.ADD: ventura.add_and_roll,
    Press.CALL_ROLL: call_rolls.roll,
    Press.EDIT: sheet_edits.submit_form,
}
_ID = re.compile(rf"{ID_VERSION}:([a-z-]+)((?::\d{{1,19}})*)")


def resolve(id: str, text: str | None = None) -> tuple[Command, tuple[object, ...]]:
    """The command and its arguments. `text` is what was typed, when the id is a form's."""
    match = _ID.fullmatch(id)
    command = (BUTTONS if text is None else FORMS).get(match[1]) if match else None
    if not match or not command:
        return _unknown, ()
    numbers = tuple(map(int, match[2].split(":")[1:]))
    return command, numbers if text is None else (*numbers, text)


@read_only
def _unknown(ctx: Context) -> Reply:
    raise Refusal(STALE)
