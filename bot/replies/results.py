"""The message of one command's rolls, in either game, with its buttons."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bot.games import game, game_of
from bot.records import AnyRoll, parts_of
from bot.wording.language import _
from bot.wording.reply import Button, Card, Look, Reply
from bot.wording.text import Text, bold, icon, joined, lines, paragraphs, plain, struck, styled


def reply(rolls: Sequence[AnyRoll], with_hp: Container[int | None]) -> Reply:
    """`with_hp` holds the ids of the targets that can be wounded."""
    parts = parts_of(rolls)
    buttons = _tie_buttons(rolls) + _wound_buttons(rolls, with_hp)
    if len(parts) == 1:
        return replace(game_of(parts[0].target.result).reply(parts[0]), buttons=buttons)
    names_targets = len({part.target.name for part in parts}) > 1 or len(parts) > len(rolls)
    first, last = rolls[0], rolls[-1]
    footer = [
        _("Roll {number}", number=first.number)
        if first is last
        else _("Rolls {first} to {last}", first=first.number, last=last.number),
        _("rolled by {name}", name=first.roller_name)
        if first.roller_name and first.roller_id != first.owner_id
        else "",
        _("secret") if first.audience.secret else "",
    ]
    card = Card(
        lines=(paragraphs(*game.note(first), *map(_working, rolls)),), footer=" · ".join(filter(None, footer))
    )
    return Reply(
        lines(*(verdict(part, names_targets) for part in parts)),
        card,
        buttons,
        private=first.audience.is_private,
    )


def verdict(part: AnyRoll, names_target: bool = False) -> Text:
    """The verdict as it now stands."""
    standing = game_of(part.target.result).verdict(part.name, part.target.current)
    if names_target and part.target.name:
        standing = styled("{verdict} against {name}", verdict=standing, name=part.target.name)
    return (icon("🚫"), bold(_("Void:")), " ", struck(plain(standing))) if part.target.void else standing


def damage(part: AnyRoll) -> int:
    result = part.target.current
    return 0 if part.target.void else game_of(result).damage(result)


def is_open_tie(part: AnyRoll) -> bool:
    target = part.target
    return game_of(target.result).is_tie(target.current) and not target.void and not target.settled


def tie_buttons(repeat: str, accept: str, numbers: tuple[int, ...]) -> tuple[Button, ...]:
    return Button(_("Repeat"), repeat, numbers, Look.MAIN), Button(_("Accept tie"), accept, numbers)


def _working(logged: AnyRoll) -> Text:
    result = logged.targets[0].result
    played = game_of(result)
    heading: list[Text] = [
        (icon("🎲"), bold(logged.name)),
        played.faces(result),
        _("roll {number}", number=logged.number),
    ]
    heading.append(_("repeats {number}", number=logged.repeats) if logged.repeats else "")
    return lines(
        joined(" · ", heading),
        *(joined(" · ", [played.working(part.target), *_states(part)]) for part in logged.parts),
    )


def _states(part: AnyRoll) -> list[str]:
    target = part.target
    return [
        _("amended") if target.amended else "",
        game.settlement(part),
        _("damage applied") if target.wound.applied else "",
    ]


def _reference(rolls: Sequence[AnyRoll]) -> tuple[str, tuple[int, ...]]:
    """How a button names its rolls. After an erase, the time tells them from later ones."""
    first, last = rolls[0], rolls[-1]
    return (
        ("", (first.number, first.at)) if first is last else ("-each", (first.number, last.number, first.at))
    )


def _tie_buttons(rolls: Sequence[AnyRoll]) -> tuple[Button, ...]:
    each, numbers = _reference(rolls)
    return (
        tie_buttons(f"repeat{each}", f"accept{each}", numbers)
        if any(map(is_open_tie, parts_of(rolls)))
        else ()
    )


def _wound_buttons(rolls: Sequence[AnyRoll], with_hp: Container[int | None]) -> tuple[Button, ...]:
    parts = [part for part in parts_of(rolls) if part.target.id in with_hp]
    each, numbers = _reference(rolls)
    numbers += (max((part.target.wound.presses for part in parts), default=0),)
    buttons = []
    if any(damage(part) and not part.target.wound.applied for part in parts):
        buttons.append(Button(_("Apply"), f"apply{each}", numbers, Look.MAIN))
    if any(part.target.wound.applied for part in parts):
        buttons.append(Button(_("Undo"), f"undo{each}", numbers))
    return tuple(buttons)
