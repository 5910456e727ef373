"""Chooses what a character attacks with when nobody says, in either game."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot.engine.context import Context
from bot.play.two_d10 import attacks, supplies
from bot.play.ventura import challenges
from bot.play.ventura.answers import Answers
from bot.records import Act, AnyRoll, Character, Game
from bot.store import tables
from bot.wording.refusals import Refusal
from rules import RulesError, two_d10, ventura
from rules.reader.calls import attack_parts, trial_parts, trials
from rules.reader.calls import attacks as attack_reader
from rules.reader.scene import Scene
from rules.sheets.stats import stat_served_by
from rules.words.concepts import C
from rules.words.lexicon import means

_MOST_TRIED = 6  # of a sheet's weapons, and of its features


class Ready(NamedTuple):
    """Holds an attack on one target, whose numbers are all known."""

    act: Act  # without its targets
    pair: attacks.ReadyAction | challenges.ReadyChallenge
    line: two_d10.Line | ventura.Line


class Attacks:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self._lines: dict[tuple[int, Act], two_d10.Line | ventura.Line] = {}

    @cached_property
    def _matrix(self) -> two_d10.Matrix | None:
        return tables.matrix(self.ctx.db, self.ctx.table_id)

    def usual(self, actor: Character, target: Character, last: Act | None) -> Ready | None:
        """Prepares the last attack, or else the first that works against this target."""
        for act in self._choices(actor, target, last):
            with suppress(Refusal, RulesError):
                return self.prepared(actor, target, act)
        return None

    def _choices(self, actor: Character, target: Character, last: Act | None) -> Iterator[Act]:
        sheet, plays = actor.sheet, self.ctx.table.plays
        if last and is_attack(actor, last):
            yield from (Act(last.use, rest=last.rest), Act(last.use))
        spells = (name for name, each in sheet.weapons.items() if each.is_spell and each.high)
        yield from map(Act, [*sheet.arms, *spells][:_MOST_TRIED] if plays(Game.TWO_D10) else ())
        scores = sheet.features if plays(Game.VENTURA) else {}
        best_first = sorted(
            (name for name in scores if not stat_served_by(name)),
            key=lambda name: (not means(name, C.ATTACK, C.MELEE), name == sheet.defence, -scores[name]),
        )
        met = (name for name in best_first if target.sheet.defence or target.sheet.spelling(name))
        yield from map(Act, islice(met, _MOST_TRIED))

    def prepared(self, actor: Character, target: Character, act: Act) -> Ready:
        """Prepares an attack as Act would, or raises the reason why it cannot be made."""
        if (key := (actor.id, act)) not in self._lines:
            self._lines[key] = _read(actor, act)
        line = self._lines[key]
        if isinstance(line, two_d10.Line):
            supplies.require(actor, act.use, rolls=actor.sheet.attacks_with(act.use))
            return Ready(act, attacks.sides(self.ctx, line, actor, target, self._matrix), line)
        call = line.call.defended_by(target.sheet, actor.sheet) if target.sheet.defence else line.call
        return Ready(act, challenges.sides(self.ctx, call, actor, target), line)

    def roll(self, ready: list[Ready]) -> list[AnyRoll]:
        """Rolls and logs one character's attack, on each of its targets."""
        line, pairs = ready[0].line, [each.pair for each in ready]
        if isinstance(line, two_d10.Line):
            return attacks.logged_rolls(
                self.ctx, [each for each in pairs if isinstance(each, attacks.ReadyAction)]
            )
        clashes = [each for each in pairs if isinstance(each, challenges.ReadyChallenge)]
        return challenges.logged_rolls(Answers(self.ctx), clashes, line)


def _read(actor: Character, act: Act) -> two_d10.Line | ventura.Line:
    """Reads an act for any target, since the sheets are given later."""
    scene, anyone = Scene(sheet=actor.sheet, own=actor.name), ("?",)
    if weapon := actor.sheet.weapons.get(act.use):
        kind = two_d10.Kind.SPELL if weapon.is_cast else two_d10.Kind.ATTACK
        return attack_reader.read_line(act.rest, scene, attack_parts.Given(kind, act.use, anyone))
    return trials.read_line(act.rest, scene, trial_parts.Given(feature=act.use, opponents=anyone))


def is_attack(actor: Character, act: Act) -> bool:
    """Tells a weapon or a feature from a healing or a spell that deals no damage."""
    weapon = actor.sheet.weapons.get(act.use)
    return bool(weapon.high and not weapon.heals) if weapon else act.use in actor.sheet.features


def last_targets(actor: Character) -> tuple[int, ...]:
    return actor.last_act.target_ids if actor.last_act and is_attack(actor, actor.last_act) else ()
