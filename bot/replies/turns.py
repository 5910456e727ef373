"""The turn order."""

from bot.records import Identity, TurnOrder
from bot.wording.language import _
from bot.wording.reply import Button, Card, Look, Reply
from bot.wording.text import Mention, Text, bold, icon


def announce(order: TurnOrder, characters: list[Identity], ping: bool) -> Reply:
    current = characters[order.position]
    owner = () if current.owner_id is None else (current.owner_id,)
    mention: Text = (" ", Mention(owner[0])) if owner else ""
    line = icon("⏳"), bold(_("Round {round}: {name}'s turn", round=order.round, name=current.name)), mention
    listing: list[Text] = [
        ("▶ ", bold(each.name)) if each is current else f"▷ {each.name}" for each in characters
    ]
    button = Button(_("Next"), "next", (order.key,), Look.MAIN)
    return Reply(line, Card(lines=tuple(listing)), (button,), pings=owner if ping else ())


def past(order: TurnOrder, character: Identity | None) -> Reply:
    """A turn's message shrinks to one line when it is over, which keeps the channel readable."""
    return Reply(
        _("Round {round}: {name} had their turn.", round=order.round, name=character.name)
        if character
        else _("Round {round}: someone had their turn.", round=order.round),
        replaces=True,
    )
