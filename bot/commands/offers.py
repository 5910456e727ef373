"""What a member is offered when a feature is missing: near names, and a form for the score."""

from bot.engine import prompts
from bot.engine.context import Context
from bot.engine.corrections import options
from bot.records import Character, Record
from bot.replies import sheets
from bot.store import characters
from bot.wording.refusals import Refusal, substitutions
from bot.wording.reply import Button, Form, Look, Press, Reply
from bot.wording.text import Example, quoted
from rules import RulesError, parse_value
from rules.matching import published_name
from rules.ventura import Kind
from rules.words import parse_name


class Unrolled(Record, frozen=True):
    """A call that waits for a missing feature."""

    kind: Kind | None
    what: str
    character: str | None
    secret: bool
    character_id: int | None = None
    feature: str = ""
    near_lines: tuple[str, ...] = ()


def offer(ctx: Context, asked: Unrolled, error: RulesError, refusal: Refusal) -> Reply:
    """Near names first, then a form for the score."""
    near = substitutions(error, asked.what)
    feature = published_name(error.found) or parse_name(error.found)
    key = prompts.keep(ctx, asked.but(feature=feature, near_lines=tuple(near.values())))
    buttons = [Button(f"Use {name}", Press.USE, (key, index)) for index, name in enumerate(near)]
    why = f"{refusal.why} Press Add to enter its score and roll."
    examples = refusal.examples if near else [Example("sheet set", f"{feature} 19", options(asked.character))]
    return Refusal(why, *examples).reply(*buttons, Button("Add", Press.ADD, (key,), Look.MAIN))


def open_add_form(ctx: Context, key: int) -> Form:
    return sheets.score_form(prompts.look(ctx, key, Unrolled).feature, Press.ADD, key)


def add_score(ctx: Context, character: Character, feature: str, typed: str) -> Character:
    """Save what was typed in a score's form."""
    try:
        score = parse_value(typed)
    except RulesError:
        score = None
    if not isinstance(score, int):
        raise Refusal(
            f"{quoted(typed)} is not a score. Press the button again and type a whole number, such as 19."
        )
    character = character.but(sheet=character.sheet.updated({feature: score}))
    characters.save(ctx.db, ctx.table_id, character)
    return character
