"""Describes an effect, a change or an entry's value in a few words."""

from collections.abc import Mapping, Sequence

from bot.records import Effect, TurnOrder
from bot.wording.language import _, listed, ngettext
from rules.changes import LOWEST, Change, Edge, Op
from rules.reader.amounts import bracketed, is_number
from rules.sheets.sheet import Value
from rules.sheets.weapon import Weapon


def described(
    effect: Effect, order: TurnOrder | None, names: Mapping[int, str] = {}, shows_bonus: bool = True
) -> str:
    """Words an effect as `blessed (VOlontà +8, 3 rolls)`. `order` and `names` are of the fight here."""
    is_until = effect.edge and (not effect.ends or effect.ends.edge)
    lasts = _until(effect, effect.edge, names) if effect.edge and is_until else _rounds(effect, order)
    bonus = f"{effect.bonus:+}" if effect.bonus and shows_bonus else ""
    name, repeated = (
        f"{effect.name} {effect.level or ''}".strip(),
        _each_round(effect.name, effect.each_round * shows_bonus),
    )
    others = _signed(effect.other_bonuses * shows_bonus)
    return _worded(
        name,
        effect.features,
        bonus,
        others,
        repeated,
        _rolls(str(effect.rolls or "")),
        lasts,
        effect.reminder,
    )


def to_be_given(change: Change) -> str:
    """Words an effect whose amounts may be yet to work out."""
    bonus = change.amount and (change.amount if change.amount.startswith("-") else f"+{change.amount}")
    rounds = change.rounds and _("{amount} rounds", amount=change.rounds)
    rounds = (
        ngettext("{count} round", "{count} rounds", int(change.rounds))
        if is_number(change.rounds)
        else rounds
    )
    until = _until_turn(change.until.edge, change.until.whose) if change.until else ""
    name = f"{change.name} {change.stacks:+}" if change.stacks else change.name
    return _worded(
        name,
        change.features,
        bonus,
        _signed(change.other_bonuses),
        _each_round(name, change.each_round),
        _rolls(change.rolls),
        rounds,
        until,
        change.reminder,
    )


def _worded(name: str, features: tuple[str, ...], bonus: str, *lasts: str) -> str:
    on = "" if features == (name,) else listed(features, most=len(features))
    details = ", ".join(filter(None, [bonus and f"{on} {bonus}".strip(), *lasts]))
    return f"{name} ({details})" if details else name


def _signed(bonuses: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{feature} {bonus:+}" for feature, bonus in bonuses)


def _rolls(amount: str) -> str:
    if is_number(amount):
        return ngettext("{count} roll", "{count} rolls", int(amount))
    return amount and _("{amount} rolls", amount=amount)


def _until(effect: Effect, edge: Edge, names: Mapping[int, str]) -> str:
    if effect.ends and effect.ends.turn_id not in names:
        return _("until round {round}", round=effect.ends.round)
    return _until_turn(edge, names[effect.ends.turn_id] if effect.ends else "")


def _until_turn(edge: Edge, name: str) -> str:
    if not name:
        return _("until their turn ends") if edge is Edge.END else _("until their turn starts")
    return (
        _("until {name}'s turn ends", name=name)
        if edge is Edge.END
        else _("until {name}'s turn starts", name=name)
    )


def _rounds(effect: Effect, order: TurnOrder | None) -> str:
    ends, left = effect.ends, effect.rounds
    if ends:
        if not (order and order.place_id == ends.place_id and ends.turn_id in order.character_ids):
            return _("until round {round}", round=ends.round)
        left = ends.round - order.round + order.is_waiting(ends.turn_id)
    return ngettext("{count} round", "{count} rounds", left) if left else ""


def change_in_words(change: Change) -> str:
    name, amount = change.name, change.amount
    match change.op:
        case Op.GIVE:
            return to_be_given(change)
        case Op.READ:  # whose name may be a secret
            by = _("the lowest die") if change.by == LOWEST else change.by
            return _("an oracle's row, by {number}", number=by) if by else _("an oracle's row")
        case Op.END:
            return _("no longer {effects}", effects=name) if name else _("no effects")
        case Op.FILL:
            return _("full HP") if change.is_of_hp else _("{entry} full", entry=name)
        case Op.SUBTRACT if change.is_of_hp and is_number(amount):
            return ngettext("{count} damage", "{count} damage", int(amount))
        case Op.SUBTRACT:
            return _("{amount} damage", amount=amount) if change.is_of_hp else f"{name} -{bracketed(amount)}"
        case Op.ADD:
            return _("+{amount} HP", amount=amount) if change.is_of_hp else f"{name} +{amount}"
    value = value_in_words(change.weapon) if change.weapon else amount or "".join(change.features)
    return _("HP = {amount}", amount=value) if change.is_of_hp else f"{name} = {value}"


def _each_round(name: str, changes: Sequence[Change]) -> str:
    """Words what an effect does each round, unless that is its name."""
    is_its_name = changes and changes[0].amount and changes[0].amount in name.partition(" ")[0]
    return (
        _("{change} a round", change=listed(map(change_in_words, changes)))
        if changes and not is_its_name
        else ""
    )


def value_in_words(value: Value) -> str:
    if not isinstance(value, Weapon):
        return str(value)
    said = f"{value.low}-{value.high}" + f" x{value.attacks}" * (value.attacks > 1)
    said = _("{range} missile", range=said) if value.is_missile else said
    said = _("{range} heals", range=said) if value.heals else said
    said = _("{range} spell", range=said if value.high else "").strip() if value.is_spell else said
    return _("{weapon} uses {entry}", weapon=said, entry=value.supply) if value.uses else said
