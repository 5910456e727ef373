"""Turns an error in typed text into a refusal, with corrected lines that give no secret away."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import TracebackType

from bot.engine.context import Context
from bot.engine.declarations import COMMANDS
from bot.table import roster, visibility
from bot.wording.language import _, sentences
from bot.wording.refusals import Refusal, why
from bot.wording.text import Example
from rules import Problem, RulesError, limits
from rules.asides import NUMBER_WORDS, SECRECY
from rules.reader import Reader, by_key
from rules.reading.matching import same_names, suggestions
from rules.reading.tokens import name_key, split_note, vocabulary, without_emphasis
from rules.sheets.sheet import is_known
from rules.ventura import parse_die

DEFAULT = vocabulary("default predefinito predefinita")
_MOST_OPTIONS = 5
_SLIP = 0.75  # the likeness at which several words are one name misspelt
# Something was left out, so there is nothing to correct, and an example shows what it is.
_LACKING = (
    Problem.UNFINISHED,
    Problem.NO_FEATURE,
    Problem.NO_TARGET,
    Problem.NO_CALL,
    Problem.NO_SCORE,
    Problem.NO_NAME,
    Problem.MISSING_STAT,
    Problem.BAD_DIE,
)


@dataclass(slots=True)
class Correcting:
    """A `with` block in which a `RulesError` becomes a `Refusal`. `usual` is a good line for the command."""

    ctx: Context
    usual: Example
    typed: str = ""
    prefix: str = ""  # what stood before `typed`
    suffix: str = ""
    owner: str = ""  # whose sheet is being read, once that is known

    def __enter__(self) -> "Correcting":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, RulesError):
            raise self.refusal(error) from None

    def refusal(self, error: RulesError) -> Refusal:
        hint, usual = "", self.usual
        if error.problem is Problem.UNKNOWN_NAME:
            known = roster.all_known(self.ctx)
            error.options = tuple(
                suggestions(
                    error.found,
                    (each.name for each in known if visibility.may_name(self.ctx, each)),
                )
            )
            hint = (
                _("Players can name an NPC only in a public roll.")
                if not (self.ctx.visibility.is_watched or self.ctx.is_gm)
                else ""
            )
        elif error.opposing and error.problem is not Problem.MISSING_STAT and not self.ctx.is_gm:
            # What else the opponent's sheet holds is not for a player to learn.
            error = RulesError(Problem.MISSING_FEATURE, error.found, opposing=True)
        texts = [*error.fixes] or [*self.substitutions(error).values()]
        flags = [each.name for each in COMMANDS[usual.command].options if each.name in ("secret", "hidden")]
        if flags and (unmarked := self._without_secrecy()):
            texts, usual = (
                [unmarked],
                replace(usual, options=(*(dict(usual.options) | {flags[0]: True}).items(),)),
            )
        if error.problem is Problem.OPPONENT_IN_TRIAL and usual.command == "trial":
            usual, texts = replace(usual, command="clash"), [text.removeprefix("clash ") for text in texts]
        fixes = [
            replace(usual, what=self.prefix + text + self.suffix)
            for text in texts
            if len(text) <= limits.TEXT_LENGTH
        ]
        near = error.options if error.problem is Problem.UNKNOWN_NAME else ()
        examples = [usual] if error.problem in _LACKING else []
        return Refusal(sentences(why(error, self.owner), hint), *examples, fixes=fixes, near=near)

    def _without_secrecy(self) -> str:
        """The text without a word such as `secret`, if it has one."""
        body, note = split_note(self.typed) if len(self.typed) <= limits.TEXT_LENGTH else ("", "")
        rest, count = SECRECY.subn("", body)
        return rest + f" # {note}" * bool(note) if count else ""

    def substitutions(self, error: RulesError) -> dict[str, str]:
        """For each name that may have been meant, the text with that name in place of the fault."""
        names = by_key(each.name for each in roster.everyone(self.ctx)) if error.options else {}
        return _substitutions(error, self.typed, names)


def _substitutions(error: RulesError, typed: str, names: Mapping[str, str]) -> dict[str, str]:
    if not (error.found and error.options) or len(typed) > limits.TEXT_LENGTH:
        return {}
    body, note = split_note(typed)
    text = without_emphasis(body)
    at_fault = list(re.finditer(rf"(?<![^\W\d]){re.escape(error.found)}(?!\w)", text, re.IGNORECASE))
    if not at_fault:
        return {}
    start, end = at_fault[-1 if error.opposing else 0].span()
    is_short_for = name_key(error.options[0]).startswith(name_key(error.found))
    if _holds_name(error.found, names) and not is_short_for:
        return {}
    lines, numbers = {}, set(re.findall(r"\d+", error.found))
    is_any = error.problem is Problem.NO_COLUMN  # its options are all that there are, however unlike
    for option in suggestions(error.found, error.options) if is_any else error.options[:_MOST_OPTIONS]:
        if (
            numbers <= set(re.findall(r"\d+", option))
            and (aside := _aside(error.found, option, error.problem)) is not None
        ):
            notes = "; ".join(filter(None, [note, aside]))
            lines[option] = text[:start] + option + text[end:] + (f" # {notes}" if notes else "")
    return lines


def _holds_name(text: str, names: Mapping[str, str]) -> bool:
    reader = Reader(text)
    return any(reader.longest(names, index)[1] for index in range(len(reader.tokens)))


def _aside(found: str, option: str, problem: Problem) -> str | None:
    """The words of `found` that the option does not stand for; None if they may not become a note."""
    words, size = found.split(), len(option.split())
    if len(words) <= size or difflib.SequenceMatcher(None, name_key(found), name_key(option)).ratio() > _SLIP:
        return ""
    rest = words[:-size] if same_names(" ".join(words[-size:]), [option]) else words[size:]
    has_role = problem is not Problem.MISSING_FEATURE or any(
        name_key(word) in NUMBER_WORDS or (is_known(word) and len(word) > 2) for word in rest
    )
    return None if has_role or SECRECY.search(" ".join(rest)) else " ".join(rest)


def options(character: str | None = None, **flags: bool) -> tuple[tuple[str, str | bool], ...]:
    """A corrected line keeps these, or it could make a secret roll public."""
    return tuple((name, value) for name, value in {"character": character, **flags}.items() if value)


def read_die(ctx: Context, what: str, usual: Example) -> int | None:
    """A die, or None for `default`."""
    with Correcting(ctx, usual):
        return None if name_key(what) in DEFAULT else parse_die(what)
