"""Builds the tracker: the one message that shows a fight as it stands."""

from collections.abc import Mapping, Sequence

from bot.records import Character, TurnOrder
from bot.replies import hit_points
from bot.replies.changes import undo_button
from bot.replies.effects import described
from bot.wording.language import _, listed, ngettext
from bot.wording.reply import Button, Card, Look, Reply
from bot.wording.text import Mention, Text, bold, icon, joined, lines


def tracker(order: TurnOrder, combatants: Sequence[Character]) -> Reply:
    current, key = next((each for each in combatants if each.id == order.turn_id), None), (order.key,)
    heading = (
        _("Round {round}: {name}'s turn", round=order.round, name=current.name)
        if current
        else _("Round {round}: the GM presses Next", round=order.round)
    )
    mention: Text = (" ", Mention(current.owner_id)) if current and current.owner_id else ""
    buttons = [Button(_("Act"), "act", key, Look.MAIN)] if current else []
    buttons.append(Button(_("Next"), "next", key, Look.MAIN))
    buttons += [Button(_("Back"), "back", key)] if order.has_begun else []
    buttons.append(Button(_("End"), "end", key))
    buttons += [undo_button(order.change, order.at)] if order.change else []
    names = {each.id: each.name for each in combatants}
    card = Card(lines=tuple(_row(each, order, names) for each in combatants))
    line = lines((icon("⏳"), bold(heading), mention), _just_ended(order, combatants))
    return Reply(line, card, tuple(buttons), subject=order.place_id)


def ended(order: TurnOrder) -> Reply:
    said = ngettext(
        "The turn order has ended, after {count} round.",
        "The turn order has ended, after {count} rounds.",
        order.round,
    )
    return Reply((icon("⏳"), said))


def _just_ended(order: TurnOrder, combatants: Sequence[Character]) -> Text:
    said = [
        _("{effect} on {name}", effect=effect.name, name=each.name)
        for each in combatants
        for effect in each.effects
        if effect.ended_at == order.serial and effect.ends and effect.ends.place_id == order.place_id
    ]
    return (icon("🌀"), _("Just ended: {effects}", effects=listed(said))) if said else ""


def _row(character: Character, order: TurnOrder, names: Mapping[int, str]) -> Text:
    name = ("▶ ", bold(character.name)) if character.id == order.turn_id else f"▷ {character.name}"
    effects = [
        described(each, order, names, shows_bonus=not character.is_npc) for each in character.live_effects
    ]
    return joined(" · ", [name, hit_points.in_public(character), *effects])
