"""Checks that the bot could have written each entry of an export, which its types cannot show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from typing import Any

from bot.files.matrix import MOST_COLUMNS, MOST_ROWS
from bot.files.oracles.checks import check
from bot.files.upload import BadFile
from bot.records import (
    MOST_SAVED,
    MOST_SAVED_AT_A_TABLE,
    MOST_SHEETS,
    Awaiting,
    Character,
    Effect,
    PartyCall,
    SavedLine,
    TurnOrder,
    copy_with,
    to_json,
)
from bot.records.base import MOST_ORACLE_SIZE, MOST_ORACLES
from bot.records.changes import (
    ChangeRow,
    EffectStep,
    FightStep,
    OracleStep,
    Presence,
    Score,
    SettingStep,
    Step,
    TraitStep,
    set_fields,
)
from bot.records.profiles import fits, note_lines, portrait_link
from bot.replies.games import game_of, two_d10, ventura
from bot.replies.games.game import are_names, are_numbers
from bot.store.roll_rows import RollRow
from bot.wording.language import N_, _, figure
from bot.wording.refusals import why
from rules import RulesError, Sheet, limits
from rules.changes import MOST_EACH_ROUND, MOST_STAKES, Change, Op
from rules.oracles import LONGEST_ANSWER, Oracle
from rules.reader import amounts
from rules.reader.changes.triggers import check_triggers
from rules.two_d10 import Matrix
from rules.words.tokens import name_key, parse_name

MOST_ENTRIES = 200_000  # in any one list: each game's verdicts, party calls, and threads' dice
_LISTS = ("thread_dice", "characters", "calls", "log")
_TWICE = {
    "field": N_("a field is there twice"),
    "thread": N_("a thread is there twice"),
    "fight": N_("a place has two fights"),
    "number": N_("a roll's number is there twice"),
    "id": N_("a character's id is there twice"),
    "name": N_("a character's name is there twice"),
    "player": N_("a member plays two characters"),
    "change": N_("a change's number is there twice"),
    "saved": N_("a saved line is there twice"),
    "oracle": N_("an oracle is there twice"),
    "call": N_("a call's id is there twice"),
}


class Damaged(BadFile):
    def __init__(self, cause: str) -> None:
        super().__init__(_("That export is damaged: {cause}.", cause=cause))


class Checks:
    def __init__(self) -> None:
        self._seen: dict[str, set[object]] = defaultdict(set)
        self._counts: Counter[str] = Counter()
        self._saved_by: Counter[int] = Counter()
        self._call_games: dict[int, bool] = {}  # whether each call, like its rolls, is of the 2d10 game
        self._games: dict[int, type] = {}  # of each roll, whose rows must agree

    def passed(self, name: str, entry: Any) -> tuple[str, Any]:
        listing = type(entry.result).__module__ if name == "log" else name
        self._counts[listing] += 1
        most = MOST_SHEETS if name in ("characters", "deleted") else MOST_ENTRIES
        if self._counts[listing] > most:
            raise Damaged(_("“{name}” has more than {limit} entries", name=name, limit=figure(most)))
        match name:
            case "thread_dice":
                self.once("thread", entry[0])
            case "characters":
                self._check_character(entry)
            case "deleted":
                self.once("id", entry.character.id)
                _check_sheet(entry.character)
            case "changes":
                self.once("change", (entry.number, entry.position))
                _check_change(entry)
            case "saved":
                self._check_saved(entry)
            case "oracles":
                self.once("oracle", name_key(entry.name))
                self._counts["size"] += len(to_json(entry))
                if (
                    not _is_possible_oracle(entry)
                    or self._counts[name] > MOST_ORACLES
                    or self._counts["size"] > MOST_ORACLE_SIZE
                ):
                    raise Damaged(_("an oracle is not one that a GM could save"))
            case "calls":
                self._check_party_call(entry)
            case "log":
                self._check_roll(entry)
            case _:
                self._check_fights(entry.fights)
                _check_matrix(entry.matrix)
        return name, entry

    def once(self, kind: str, value: object) -> None:
        if value in self._seen[kind]:
            raise Damaged(_(_TWICE[kind]))
        self._seen[kind].add(value)

    def finish(self) -> None:
        if missing := next((name for name in _LISTS if name not in self._seen["field"]), None):
            raise Damaged(_("“{name}” is missing", name=missing))

    def _check_character(self, character: Character) -> None:
        self.once("id", character.id)
        self.once("name", name_key(character.name))
        if character.is_active:
            self.once("player", character.owner_id)
        _check_sheet(character)

    def _check_saved(self, line: SavedLine) -> None:
        self.once("saved", line.id)
        self.once("saved", (line.member_id, name_key(line.name)))
        self._saved_by[line.member_id] += 1
        is_past_limit = (
            self._saved_by[line.member_id] > MOST_SAVED or self._counts["saved"] > MOST_SAVED_AT_A_TABLE
        )
        if is_past_limit or not _are_stored_names(line.name):
            raise Damaged(_("a saved line has a bad name, or is past the limit"))

    def _check_party_call(self, party_call: PartyCall) -> None:
        self.once("call", party_call.id)
        seats, call, action, terms = party_call.seats, party_call.call, party_call.action, party_call.terms
        calls = [replace(call, target=each.target) for each in party_call.opponents] if call else []
        calls += terms.alternatives
        is_sound = len({(seat.member_id, seat.character_id) for seat in seats}) == len(seats)
        is_sound &= (
            two_d10.is_possible_call(action, party_call.opponents) and bool(party_call.others) and not calls
            if action
            else bool(call)
        )
        is_sound &= self._call_games.setdefault(party_call.id, bool(action)) == bool(action)
        is_sound &= all(map(_is_possible_change, terms.stakes)) and are_numbers(
            *(astuple(terms.task) if terms.task else ())
        )
        if not (
            is_sound
            and len(seats) * len(party_call.opponents) <= terms.most_verdicts
            and all(map(ventura.is_possible_call, calls))
        ):
            raise Damaged(_("call {id} is not one that a GM could make", id=party_call.id))

    def _check_fights(self, fights: Iterable[TurnOrder]) -> None:
        for order in fights:
            self.once("fight", order.place_id)
            if not _is_in_order(order):
                raise Damaged(_("the turn is not in the order"))

    def _check_roll(self, row: RollRow[Any]) -> None:
        self.once("number", row.number * limits.LISTED + row.position)
        is_possible = game_of(row.result).is_possible
        is_sound = is_possible(row.result) and (row.amended is None or is_possible(row.amended))
        is_sound &= self._games.setdefault(row.number, type(row.result)) is type(row.result)
        game, applied = game_of(row.result), [change for each in row.applied for change in each.changes]
        is_sound &= all(map(_is_possible_change, [*row.stakes, *applied]))
        is_sound &= game in (ventura.GAME, two_d10.GAME) or not row.call_id
        is_sound &= not (isinstance(row.result, Awaiting) and (row.stakes or applied))
        is_sound &= not (
            isinstance(row.result, Awaiting) and (row.position or row.amended or row.secret or row.hidden)
        )
        if row.call_id is not None:
            is_sound &= self._call_games.setdefault(row.call_id, game is two_d10.GAME) == (
                game is two_d10.GAME
            )
        if not is_sound:
            raise Damaged(_("roll {number} is not one that the bot could make", number=row.number))


def _check_sheet(character: Character) -> None:
    sheet, name = character.sheet, character.name
    if (character.is_npc and character.owner_id) or (character.is_active and not character.owner_id):
        raise Damaged(_("{name} has the wrong owner", name=name))
    supplies = (each.uses for each in sheet.weapons.values() if each.uses)
    defences = (
        value for entry, value in sheet.items() if isinstance(value, str) and entry not in sheet.marks
    )
    if not _are_stored_names(name, *sheet, *supplies, *defences) or len(set(map(name_key, sheet))) < len(
        sheet
    ):
        raise Damaged(_("{name}'s sheet has a bad name, or one twice", name=name))
    try:
        check_triggers(sheet)
    except RulesError as error:
        raise Damaged(why(error).rstrip(".")) from None
    notes, link = character.notes, character.portrait
    if (
        not fits(notes)
        or note_lines("\n".join(notes)) != list(notes)
        or (link and portrait_link(link) != link)
    ):
        raise Damaged(_("{name} has bad notes or a bad portrait", name=name))
    effects = character.effects
    if not all(map(_is_possible_effect, effects)) or len({name_key(each.name) for each in effects}) < len(
        effects
    ):
        raise Damaged(_("{name} has an effect with a bad name, or one twice", name=name))
    if not are_numbers(*(value for _name, value in sheet.items() if isinstance(value, int))):
        raise Damaged(_("{name} has a score past the limit", name=name))


def _check_change(row: ChangeRow) -> None:
    """Holds what an undo would write to the rules that a character, a fight or a setting is held to."""
    is_alone = len(row.steps) == 1
    for step in row.steps:
        is_of_character = not isinstance(step, FightStep | SettingStep | OracleStep)
        is_sound = is_of_character == (row.character_id is not None) and (
            is_alone or (is_of_character and not isinstance(step, Presence))
        )
        if not (is_sound and _is_possible_step(step)):
            raise Damaged(_("change {number} is not one that the bot could make", number=row.number))


def _is_possible_step(step: Step) -> bool:
    match step:
        case Score():
            return _are_stored_names(step.entry, step.was_called or step.entry)
        case EffectStep():
            names = [each.name for each in (step.before, step.after) if each]
            return (
                all(_is_possible_effect(each) for each in (step.before, step.after) if each)
                and len(set(map(name_key, names))) == 1
            )
        case TraitStep():
            fields: dict[str, Any] = set_fields(step.before) | {"owner_id": None, "is_active": False}
            _check_sheet(copy_with(Character(id=0, name="x", sheet=Sheet()), **fields))
            return set_fields(step.before).keys() == set_fields(step.after).keys() and next(
                iter(set_fields(step.after)), "is_npc"
            ) not in ("is_npc", "owner_name")
        case FightStep():
            orders = [each for each in (step.before, step.after) if each]
            return len({each.place_id for each in orders}) == 1 and all(map(_is_in_order, orders))
        case OracleStep():
            found = [each for each in (step.before, step.after) if each]
            return len({name_key(each.name) for each in found}) == 1 and all(map(_is_possible_oracle, found))
        case SettingStep():
            _check_matrix(step.before.matrix or None)
            return (
                len(set_fields(step.after)) == 1
                and set_fields(step.before).keys() == set_fields(step.after).keys()
            )
    return True


def _is_possible_oracle(oracle: Oracle) -> bool:
    try:
        check(oracle)
    except BadFile:
        return False
    return _are_stored_names(oracle.name) and are_names(*oracle.columns)


def _is_possible_effect(effect: Effect) -> bool:
    return _are_stored_names(effect.name) and _are_repeatable(effect.each_round)


def _are_repeatable(changes: Sequence[Change]) -> bool:
    return len(changes) <= MOST_EACH_ROUND and all(
        not (each.is_of_effect or each.each_round or each.op is Op.READ) and _is_possible_change(each)
        for each in changes
    )


def _is_possible_change(change: Change) -> bool:
    if not (_are_repeatable(change.each_round) and are_numbers(change.stacks)):
        return False
    if change.op is Op.READ:
        brought = all(each.op is not Op.READ and _is_possible_change(each) for each in change.then)
        return (
            brought
            and _are_stored_names(change.name)
            and len(change.then) <= MOST_STAKES
            and len(change.answer) <= LONGEST_ANSWER
        )
    try:
        for amount in filter(None, change.amounts):
            amounts.checked(amount)
    except RulesError:
        return False
    others = dict(change.other_bonuses)
    if len(change.other_bonuses) > limits.EFFECTS or not (
        are_numbers(*others.values()) and _are_stored_names(*others)
    ):
        return False
    names = [*change.features, change.name, change.reminder, change.until.whose if change.until else ""]
    has_value = change.amount or change.op in (Op.FILL, Op.GIVE, Op.END)
    is_whole = (has_value or (change.op is Op.SET and (change.weapon or change.features))) and (
        change.name or change.op is Op.END
    )
    return (
        bool(is_whole) and len(change.features) <= limits.EFFECTS and _are_stored_names(*filter(None, names))
    )


def _is_in_order(order: TurnOrder) -> bool:
    return order.position < len(set(order.character_ids)) == len(order.character_ids)


def _are_stored_names(*names: str) -> bool:
    try:
        return are_names(*names) and all(map(parse_name, names))
    except RulesError:
        return False


def _check_matrix(matrix: Matrix | None) -> None:
    if matrix and not (
        len(matrix.rows) <= MOST_ROWS
        and len(matrix.columns) <= MOST_COLUMNS
        and are_names(*matrix.columns)
        and all(are_numbers(row.first, row.last, *row.numbers) for row in matrix.rows)
    ):
        raise Damaged(_("the matrix is past the limits"))
