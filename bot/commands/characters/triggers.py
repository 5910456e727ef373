"""Runs what a sheet's entries carry: `/use` for a thing, and `/rest` for all that a rest refills."""

from dataclasses import replace

from bot.commands.characters import offers
from bot.commands.characters._typed import TypedChanges
from bot.engine.context import Context
from bot.engine.declarations import command
from bot.records import Character
from bot.replies import pending
from bot.table import oracles
from bot.table.corrections import Correcting, options
from bot.table.log import logbook
from bot.table.options import Own, ShortText
from bot.table.people import roster
from bot.table.people.names import NameResolver
from bot.wording.language import N_, _, listed, quoted, sentences
from bot.wording.refusals import Refusal
from bot.wording.reply import Reply
from bot.wording.text import Example, lines
from rules import limits
from rules.changes import Change, Op
from rules.reader.amounts import with_numbers
from rules.reader.changes.clause import Clause, Kind, Line
from rules.reader.changes.lines import read_changes
from rules.reader.changes.triggers import changes_of
from rules.reader.name_lists import read_names
from rules.reader.short_lines import split_at
from rules.sheets.stats import Mark, Stat
from rules.words.concepts import C
from rules.words.lexicon import means
from rules.words.matching import match_any_word
from rules.words.tokens import name_key, split_note


@command(
    "use",
    N_("Use a potion or another thing"),
    what=N_("Potion, or: Potion on Brand"),
    examples=[N_("Potion"), N_("Potion on Mira")],
)
def use(ctx: Context, what: ShortText, character: Own | None = None) -> Reply:
    resolver = NameResolver(ctx, character, names_fighters=True)
    if not resolver.own:
        resolver.take_npc_in_turn()
    with Correcting(ctx, Example("use", N_("Potion on Brand"), options(character)), what) as correcting:
        (user,), (body, note) = resolver.controlled(()), split_note(what)
        thing, *whom = (body,) if user.sheet.spelling(body) else split_at(body, C.ON, C.TO, C.FOR)
        entry = _usable(user, thing)
        names = read_names(whom[0], resolver.roster_for(whom[0]), user.name) if whom else (user.name,)
        cost = Change(Op.SUBTRACT, entry, str(len(names)), is_exact=True)
        offers.require_enough(user, cost)
        asking, carried = oracles.consulting(ctx), changes_of(user.sheet, entry, Mark.USE)
        read = [
            logbook.read_oracle(ctx, asking, each, None, is_secret=user.is_npc)
            for each in carried
            if each.op is Op.READ
        ]
        changes = [
            *(each for each in carried if each.op is not Op.READ),
            *(one for each in read for one in each.then),
        ]
        clauses = tuple(Clause(names, with_numbers(each)) for each in changes)
        if clauses and not resolver.controls(names):
            reply = offers.offer(resolver, Line(clauses, note or entry), cost=(user, cost))
        else:
            resolver = NameResolver(
                ctx, names_fighters=True
            )  # for whom the option `character` does not count
            line = Line((Clause((user.name,), cost), *clauses), note)
            reply = TypedChanges(resolver, correcting, is_on_sheet=False).run(line, list)
    return replace(reply, line=lines(*(pending.answer(user.name, each) for each in read), reply.line))


def _usable(user: Character, typed: str) -> str:
    names = user.sheet.usable
    if entry := match_any_word(typed, names):
        return entry
    why = _("{name} has no {entry} to use.", name=user.name, entry=quoted(typed))
    hint = _("There is {effects}.", effects=listed(names)) if names else ""
    raise Refusal(sentences(why, hint), Example("sheet set", N_("Potion 2 (use: +2d4 HP)")))


@command(
    "rest",
    N_("Rest: full hit points, and whatever a rest refills or ends"),
    what=N_("Mira, or: party: +1d4 HP"),
)
def rest(ctx: Context, what: ShortText | None = None) -> Reply:
    """Rests the party for a GM, and a player's own character. Typed changes stand in for full hit points."""
    resolver = NameResolver(ctx)
    with Correcting(ctx, Example("rest", N_("Mira: +1d4 HP")), what or "", names_own=True) as correcting:
        typed = read_changes(what, resolver.scene(what), Kind.HP) if what else Line((Clause((), None),))
        everyone = tuple(each.name for each in roster.party(ctx)) if ctx.is_gm else ()
        given = [each._replace(names=each.names or everyone) for each in typed.clauses]
        if ctx.is_gm and not all(each.names for each in given):
            raise Refusal(_("There is no party yet."))
        resting = resolver.controlled(
            [*dict.fromkeys(name for each in given for name in each.names or ())][: limits.LISTED + 1]
        )
        if resting[limits.LISTED :]:
            raise Refusal(_("At most {limit} rest at once. Name them.", limit=limits.LISTED))
        is_full = typed.clauses[0].change is None
        clauses = [Clause((each.name,), change) for each in resting for change in _at_rest(each, is_full)]
        if not (clauses := [each for each in (*given, *clauses) if each.change]):
            raise Refusal(_("A rest would change nothing."))
        line = Line(tuple(clauses), typed.note or _("A rest"))
        return TypedChanges(resolver, correcting, is_on_sheet=False).run(line, lambda: resting)


def _at_rest(character: Character, is_full: bool) -> list[Change]:
    sheet = character.sheet
    healing = [Change(Op.FILL, Stat.HP.value)] if is_full and sheet.hp_entry else []
    refills = [
        change
        for entry, mark in sheet.marks.values()
        if mark is Mark.REST
        for change in changes_of(sheet, entry, mark)
    ]
    ending = (
        each
        for each in character.live_effects
        if any(means(word, C.REST) for word in name_key(each.reminder).split())
    )
    return [*healing, *refills, *(Change(Op.END, each.name) for each in ending)]
