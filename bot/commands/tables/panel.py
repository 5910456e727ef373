"""Posts a message to pin. Its buttons hold no state, and serve whoever presses them."""

from bot.engine.context import Context
from bot.engine.declarations import command
from bot.wording.language import N_, _
from bot.wording.reply import Button, Card, Look, Reply
from bot.wording.text import bold, icon


@command("table panel", N_("GM: post buttons to pin, for playing without typing"), reads_only=True)
def panel(ctx: Context) -> Reply:
    ctx.require_own_settings(_("Only a GM can post the panel."))
    buttons = (
        Button(_("Roll"), "panel-roll", look=Look.MAIN),
        Button(_("Sheet"), "panel-sheet"),
        Button(_("Log"), "panel-log"),
    )
    card = Card(lines=(_("New here? Press Sheet to make a character, and then Roll."),))
    return Reply((icon("🎲"), bold(_("Play here"))), card, buttons)
