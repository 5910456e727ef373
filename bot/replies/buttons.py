"""Builds the button that the reply to any change has."""

from bot.wording.language import pgettext
from bot.wording.reply import Button


def undo_button(number: int, at: int, is_long: bool = False) -> Button:
    return Button(pgettext("change", "Undo"), "undo-long" if is_long else "undo-change", (number, at))
