"""Whom a member may name in a line of text, at this table."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from bot.engine.context import Context
from bot.records import Character, Identity
from bot.table import roster, visibility
from bot.table.fights import turn_order
from bot.wording.language import _
from bot.wording.refusals import Refusal
from rules import Problem, RulesError
from rules.name_lists import parse_names
from rules.names import Names
from rules.reading.matching import is_slip_for, match, same_names
from rules.reading.tokens import name_key, name_stem
from rules.sheets.sheet import is_known

_SHEETS_ASKED = 25  # whether a word is a feature of theirs


class NameResolver(Names):
    def __init__(self, ctx: Context, character: str | None = None) -> None:
        self.ctx = ctx
        self.everyone = roster.everyone(ctx)
        self.identities = {each.name: each for each in self.everyone if visibility.may_name(ctx, each)}
        super().__init__(self.identities)
        self._is_chosen = bool(character)
        self._loaded: dict[str, Character] = {}
        played = (each for each in self.everyone if isinstance(each, Character))
        self.own = roster.controlled(ctx, character) if character else next(played, None)

    @cached_property
    def publicly_known(self) -> list[Identity]:
        return visibility.publicly_known(self.ctx, self.everyone)

    def public(self) -> Iterable[str]:
        return [each.name for each in self.publicly_known if each.name in self.identities]

    def party(self) -> Sequence[str]:
        return sorted((each.name for each in self.everyone if each.is_active), key=name_key)

    def is_feature(self, text: str, whose: Sequence[str] = ()) -> bool:
        asked = whose or (self.party() if self.takes_any_feature else ())
        return any(self.character(name).sheet.finds(text) for name in asked[:_SHEETS_ASKED])

    def are_opposed(self, first: str, second: str) -> bool:
        one, other = self.identities[first], self.identities[second]
        return (
            one.is_npc != other.is_npc
            or one.owner_id == self.ctx.member.id
            or bool(self.own and self.own.id == one.id)
        )

    def character(self, name: str) -> Character:
        if name not in self._loaded:
            self._loaded[name] = roster.whole(self.ctx, self.identities[name])
        return self._loaded[name]

    def named(self, name: str) -> Character | None:
        return self.character(name) if name else None

    def actors(self, names: Sequence[str]) -> list[Character | None]:
        """Who acts: those named in the text, or else the one chosen or played."""
        for name in names:
            if not self.ctx.controls(self.identities[name]):
                raise roster.not_yours(self.ctx, name)
            if self._is_chosen and self.own and name != self.own.name:
                raise Refusal(
                    _("The text names {name}, but the character option names someone else.", name=name)
                )
        return [*map(self.character, names)] or [self.own]

    def take_npc_in_turn(self) -> bool:
        """For a GM who has chosen nobody, act as the NPC whose turn it is, if it is one's."""
        may = self.ctx.is_gm and not self._is_chosen
        current = roster.whose_turn(self.ctx, turn_order(self.ctx)) if may else None
        if current and current.is_npc:
            self.own = current
        return bool(current and current.is_npc)

    def refuse_numbered(self, label: str, number: int | None) -> None:
        """`Gobiln 2`, or a `Goblin 2` that may not be named, is not a feature with a score of 2."""
        if not label or number is None or is_known(label) or same_names(label, roster.sheet_of(self.own)):
            return
        public = {name_stem(each.name) for each in self.publicly_known}
        for stem in {name_stem(each.name) for each in self.everyone if each.name[-1].isdecimal()}:
            # If a mere beginning counted, a player could spell out an NPC's name a letter at a time.
            if match(label, [stem]) if stem in public else is_slip_for(name_key(label), stem):
                raise RulesError(Problem.UNKNOWN_NAME, f"{label} {number}")


def controlled_list(ctx: Context, text: str) -> list[Character]:
    """Those that a text of nothing else lists, all of whom the member must control."""
    if character := roster.find_controlled(ctx, text) if text else roster.controlled(ctx, None):
        return [character]
    resolver = NameResolver(ctx)
    try:
        names = parse_names(text, resolver)
    except RulesError as error:
        if error.problem in (Problem.UNKNOWN_NAME, Problem.UNFINISHED):
            raise roster.not_yours(ctx, error.found) from None
        raise
    return [each for each in resolver.actors(names) if each]
