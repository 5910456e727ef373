"""Shows forms as Discord's modals."""

from collections.abc import Iterator

import discord

from bot.slash.messages import shortened
from bot.wording.language import _
from bot.wording.reply import MOST_CHOICES, Box, Form, Pick

_LABEL, _CHOICE = 45, 100
Part = tuple[str, discord.ui.Item[discord.ui.Modal]]


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=shortened(form.title, _LABEL), custom_id=form.id)
    for field in form.fields:
        for label, component in [_box(field)] if isinstance(field, Box) else _lists(field):
            shown.add_item(discord.ui.Label(text=shortened(label, _LABEL), component=component))
    shown.stop()
    return shown


def _box(box: Box) -> Part:
    return box.label, discord.ui.TextInput(
        custom_id=box.name,
        style=discord.TextStyle.paragraph if box.multiline else discord.TextStyle.short,
        default=box.text or None,
        placeholder=box.hint or None,
        required=box.is_required,
        max_length=box.longest,
    )


def _lists(pick: Pick) -> Iterator[Part]:
    for start in range(0, len(pick.choices) if pick.takes_several else 1, MOST_CHOICES):
        options = [
            discord.SelectOption(
                label=shortened(each.label, _CHOICE), value=each.value, default=each.is_chosen
            )
            for each in pick.choices[start : start + MOST_CHOICES]
        ]
        select: discord.ui.Select[discord.ui.Modal] = discord.ui.Select(
            custom_id=f"{pick.name}:{start}" if start else pick.name,
            options=options,
            required=not pick.takes_several,
            min_values=0 if pick.takes_several else 1,
            max_values=len(options) if pick.takes_several else 1,
        )
        yield _("{label} (continued)", label=pick.label) if start else pick.label, select
