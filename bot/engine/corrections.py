"""Turns an error in typed text into a refusal that shows a corrected line and gives no secret away."""

from dataclasses import dataclass
from types import TracebackType

from bot.engine.context import Context
from bot.store import characters
from bot.wording.language import _, sentences
from bot.wording.refusals import Refusal, corrected
from bot.wording.text import Example
from rules import Problem, RulesError
from rules.matching import suggestions
from rules.ventura import parse_die
from rules.words import name_key


@dataclass(slots=True)
class Correcting:
    """A `with` block in which a `RulesError` becomes a `Refusal`. `usual` is a good line for the command."""

    ctx: Context
    usual: Example
    typed: str = ""
    prefix: str = ""  # what stood before `typed`
    unseen: bool = False  # as for a Roster
    owner: str = ""  # whose sheet is being read, once that is known

    def __enter__(self) -> "Correcting":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, RulesError):
            raise self.refusal(error) from None

    def refusal(self, error: RulesError) -> Refusal:
        if error.problem is Problem.UNKNOWN_NAME:
            error.options = tuple(suggestions(error.found, nameable(self.ctx)))
        elif error.opposing and error.problem is not Problem.MISSING_STAT and not self.ctx.is_gm:
            # What else the opponent's sheet holds is not for a player to learn.
            error = RulesError(Problem.MISSING_FEATURE, error.found, opposing=True)
        refusal = corrected(error, self.usual, self.typed, self.owner, self.prefix)
        if error.problem is Problem.UNKNOWN_NAME and self.unseen and not self.ctx.is_gm:
            return Refusal(
                sentences(refusal.why, _("Players can name an NPC only in a public roll.")), *refusal.examples
            )
        return refusal


def nameable(ctx: Context) -> list[str]:
    """The names that may be suggested to this member."""
    return [
        each.name
        for each in characters.identities(ctx.db, ctx.table_id, ctx.member.id)
        if ctx.is_gm or not each.is_npc
    ]


def options(character: str | None = None, **flags: bool) -> str:
    """A corrected line keeps these, or copying it could make a secret roll public."""
    written = [f"character:{character}"] if character else []
    return " ".join(written + [f"{name}:true" for name, is_set in flags.items() if is_set])


def read_die(ctx: Context, what: str, usual: Example) -> int | None:
    """A die, or None for `default`."""
    with Correcting(ctx, usual):
        return None if name_key(what) == "default" else parse_die(what)
