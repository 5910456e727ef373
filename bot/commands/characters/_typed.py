"""Carries out a typed line of changes, in the same way for every command that takes one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.records import Character, LoggedRoll
from bot.replies import hit_points, pending, sheets
from bot.replies.effects import described
from bot.replies.games import dice
from bot.table import gifts
from bot.table.corrections import Correcting
from bot.table.fights import fighters, refuse_originals, turn_order
from bot.table.log import changing
from bot.table.people import roster
from bot.table.people.names import NameResolver
from bot.table.surprises.entries import check_entries
from bot.table.surprises.sentences import check_effects, check_subjects
from bot.wording.language import _, listed, quoted, sentences
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply, public_then_private
from bot.wording.text import Text, bold, icon, italic, lines
from rules import Problem, RulesError, Stat, notation
from rules.changes import Change, Op
from rules.reader.amounts import dice_of, left_over, with_numbers
from rules.reader.changes.clause import Clause, Line
from rules.sheets.scores import entry_meant
from rules.sheets.stats import stat_served_by
from rules.words.matching import match
from rules.words.tokens import name_key

_MOST_ROLLS = 100


class TypedChanges:
    """Applies a line inside `Correcting`. On a sheet its reply is private, and otherwise only an NPC's is."""

    def __init__(self, resolver: NameResolver, correcting: Correcting, is_on_sheet: bool) -> None:
        self.resolver = resolver
        self.ctx = resolver.ctx
        self.correcting = correcting
        self.is_on_sheet = is_on_sheet
        self._wanted: dict[int, list[Change]] = {}  # by character
        self._rolls: list[LoggedRoll[notation.Result]] = []
        self._remarks: list[str] = []
        self._gifts: list[tuple[Text, bool]] = []

    def run(self, line: Line, unnamed: Callable[[], Sequence[Character]]) -> Reply:
        """Applies the changes. `unnamed` gives the characters for a clause that names nobody."""
        check_subjects(self.correcting, line)
        for (names, giver), group in groupby(line.clauses, key=lambda each: (each.names, each.giver)):
            clauses = [*group]
            if clauses[0].is_for_party and not names:
                raise Refusal(_("There is no party yet."))
            if giver is not None:
                self._give(giver, names or (), clauses)
                continue
            chosen = self.resolver.controlled(names) if names else unnamed()
            self.correcting.owner = chosen[0].name
            check_entries(self.correcting, chosen, clauses)
            check_effects(self.correcting, chosen, clauses)
            for change in (each.change for each in clauses if each.change):
                self._plan(chosen, change)
        if not (self._wanted or self._gifts):
            raise Refusal(_("There is no effect to end."))
        before = [roster.by_id(self.ctx, id) for id in self._wanted]
        done = [
            (
                each,
                changing.apply(self.ctx, each, self._wanted[each.id], not (self.is_on_sheet or each.is_npc)),
            )
            for each in before
        ]
        reply = self._as_sheets(done) if self.is_on_sheet and done else self._as_lines(done)
        return self._with_dice(reply, " · ".join(filter(None, [*self._remarks, line.note])))

    def _plan(self, chosen: Sequence[Character], change: Change) -> None:
        """Passes over those who lack what a change needs, unless that is all of them."""
        if change.op is Op.END:
            chosen = _having(chosen, change.name)
        elif change.op is not Op.SET and not self.is_on_sheet:
            refuse_originals(self.ctx, chosen)
        if change.op is Op.GIVE:
            spelt = (changing.feature_meant(chosen, each) for each in change.features)
            others = ((changing.feature_meant(chosen, on), bonus) for on, bonus in change.other_bonuses)
            change = replace(change, features=tuple(spelt), other_bonuses=tuple(others))
        chosen = [each for each in chosen if changing.can_take(each, change)] or chosen
        npcs = [each.is_npc for each in chosen]
        is_secret = self.is_on_sheet or (any(npcs) if change.op is Op.SET else all(npcs))
        are_hit_dice = change.op is Op.SET_FULL and all(npcs)
        totals = () if are_hit_dice else self._rolled(change, is_secret)
        for each in chosen:
            made = with_numbers(change, self.resolver.margin_for(change, each), totals)
            self._wanted.setdefault(each.id, []).append(made)
        if change.op is Op.ADD and not change.is_of_hp and (left := left_over(change.amount, totals)):
            self._remarks.append(_("Left over: {amount} {entry}", amount=left, entry=change.name))

    def _rolled(self, change: Change, is_secret: bool) -> tuple[int, ...]:
        if not dice_of(change):
            return ()
        if len(self._rolls) == _MOST_ROLLS:
            raise Refusal(
                _("One command rolls for at most {limit} changes. Name fewer characters.", limit=_MOST_ROLLS)
            )
        self._rolls.append(
            changing.roll_dice(self.ctx, change, "❤️" if change.is_of_hp else change.name, is_secret)
        )
        return changing.totals_of(self._rolls[-1])

    def _give(self, giver_name: str, names: Sequence[str], clauses: Sequence[Clause]) -> None:
        """Moves amounts from one sheet to others. The reply shows no total."""
        ctx, (giver,) = self.ctx, self.resolver.controlled([giver_name] if giver_name else [])
        if not (takers := [each for each in self.resolver.characters(names) if each.id != giver.id]):
            raise (
                Refusal(_("{name} has them already.", name=giver.name))
                if names
                else RulesError(Problem.UNFINISHED)
            )
        for change in (each.change for each in clauses if each.change):
            is_secret = giver.is_npc and all(each.is_npc for each in takers)
            amount = int(
                with_numbers(
                    change, self.resolver.margin_for(change, giver), self._rolled(change, is_secret)
                ).amount
            )
            entry = gifts.hand_over(ctx, giver, takers, change.name, amount)
            self._gifts += (
                ((icon("🎒"), gifts.said(giver, each, entry, amount)), giver.is_npc and each.is_npc)
                for each in takers
            )

    def _as_sheets(self, done: Sequence[tuple[Character, Character]]) -> Reply:
        found = [(before, after, self._effect_lines(before, after)) for before, after in done]
        reply = sheets.saved_each(found) if found[1:] else sheets.saved(*found[0])
        return replace(reply, then=public_then_private(self._gifts)) if self._gifts else reply

    def _as_lines(self, done: Sequence[tuple[Character, Character]]) -> Reply:
        said, moved = [*self._gifts], []
        for before, after in done:
            own = [each for each in self._wanted[after.id] if not each.is_of_effect]
            others = [
                replace(each, name=entry_meant(after.sheet, each))
                for each in own
                if stat_served_by(each.name) not in (Stat.HP, Stat.MAX_HP)
            ]
            found = [pending.applied(after.name, others)] if others else []
            if len(others) < len(own):
                moved.append((before, after.sheet.hit_points or 0))
                found = hit_points.changed(before, after, pending.worded(others))
            said += ((line, after.is_npc) for line in [*found, *self._effect_lines(before, after)])
        said = said or [(_("Done."), True)]  # only a secret effect has ended
        is_only_hp = all(each.is_of_hp for changes in self._wanted.values() for each in changes)
        return replace(public_then_private(said), intent=hit_points.intent(moved) if is_only_hp else "")

    def _effect_lines(self, before: Character, after: Character) -> list[Text]:
        keys = {name_key(each.name) for each in self._wanted[after.id] if each.op is Op.GIVE}
        live = {name_key(each.name): each for each in after.live_effects}
        given = [each for key, each in live.items() if key in keys]
        is_private = self.is_on_sheet or after.is_npc
        seen = (
            each for each in before.live_effects if is_private or each.shows_in(self.ctx.private_place_id)
        )
        gone = [each.name for each in seen if name_key(each.name) not in live]
        order, names = (turn_order(self.ctx), fighters(self.ctx)) if given else (None, {})
        said = [", ".join(described(each, order, names) for each in given)]
        said.append(
            _("counted from the next fight")
            * any((each.rounds or each.edge) and not each.ends for each in given)
        )
        said.append(_("no longer {effects}", effects=listed(gone, most=len(gone))) if gone else "")
        return [effect_line(after, " · ".join(filter(None, said)))] if any(said) else []

    def _with_dice(self, reply: Reply, note: str = "") -> Reply:
        """Puts each roll in the message of its own audience."""
        own = [dice.reply(each) for each in self._rolls if each.audience.secret == reply.private]
        said = lines(reply.line, *(each.line for each in own), note and italic(note))
        card = reply.card or (own[0].card if len(own) == 1 else None)
        return replace(reply, line=said, card=card, then=reply.then and self._with_dice(reply.then))


def effect_line(character: Character, words: str) -> Text:
    return icon("🌀"), bold(f"{character.name}:"), f" {words}"


def _having(chosen: Sequence[Character], typed: str) -> list[Character]:
    """Picks those who have an effect, or with no name any effect."""
    names = {name_key(effect.name): effect.name for each in chosen for effect in each.live_effects}
    meant = [match(typed, names.values())] if typed else names.values()
    keys = {name_key(each) for each in meant if each}
    if found := [
        each for each in chosen if any(name_key(effect.name) in keys for effect in each.live_effects)
    ]:
        return found
    if not typed:
        return []
    there = _("There is {effects}.", effects=listed(names.values())) if names else ""
    raise Refusal(sentences(_("There is no effect called {name} to end.", name=quoted(typed)), there))
