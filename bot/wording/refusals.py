"""Saying no: privately, with the cause, and with a line to type instead."""

import re
from dataclasses import replace

from bot.wording.reply import Button, Reply
from bot.wording.text import Example, Text, icon, lines, listed, quoted
from rules import Problem, RulesError, limits
from rules.words import tidy, without_emphasis

_WHY = {
    Problem.TEXT_TOO_LONG: f"That is longer than {limits.TEXT_LENGTH} characters.",
    Problem.UNREAD: "I could not read {found}.",
    Problem.UNFINISHED: "That stops short: something is missing at the end.",
    Problem.REPEATED: "{found} gives something that was already given.",
    Problem.NOT_WHOLE: "{found} is not a whole number.",
    Problem.OUT_OF_RANGE: f"{{found}} is past the limit of ±{limits.NUMBER:,}.",
    Problem.UNCLEAR_SIGN: "The sign in {found} can be read in two ways.",
    Problem.AMBIGUOUS: "{found} could be {options}.",
    Problem.UNKNOWN_NAME: "There is nobody called {found} that you can name here.",
    Problem.SHEET_TOO_LONG: f"A typed sheet holds at most {limits.SHEET_LENGTH:,} characters.",
    Problem.BAD_NAME: f"{{found}} cannot be a name: it needs a letter, no # or colon, and at most "
    f"{limits.NAME_LENGTH} characters.",
    Problem.BAD_RANGE: "{found} is not a range of damage, which runs from low to high.",
    Problem.NO_NAME: "{found} has no feature's name before it.",
    Problem.NO_SCORE: "{found} has no score.",
    Problem.TOO_MANY_FEATURES: f"A sheet holds at most {limits.FEATURES} features.",
    Problem.MISSING_FEATURE: "{found} is not on {whose} sheet.",
    Problem.NOT_A_FEATURE: "{found} is not a feature that a trial or clash can use.",
    Problem.BAD_DIE: "{found} is not a Ventura die: it must be one even die, "
    f"from d{limits.SMALLEST_DIE} to d{limits.LARGEST_DIE}.",
    Problem.NO_FEATURE: "That names no feature and gives no score of your own.",
    Problem.NO_TARGET: "That gives no number to roll against.",
    Problem.TWO_NUMBERS: "There are two bare numbers, so I cannot tell what {found} is.",
    Problem.TWO_TARGETS: "{found} is a second target, and a roll has one.",
    Problem.OPPONENT_IN_TRIAL: "A roll against an opponent is a clash, not a trial.",
    Problem.NO_CALL: "That message holds no call, such as “Trial on AGIlity against 25”.",
    Problem.SEVERAL_CALLS: "That message holds more than one call.",
    Problem.BONUS: "{found} is a bonus or malus, and the 2d10 game never adds a modifier.",
    Problem.MISSING_STAT: "{found} was not typed and is not on {whose} sheet.",
    Problem.MISSING_WEAPON: "No damage was typed, and there is no weapon{named} on {whose} sheet.",
    Problem.NO_MATRIX: "This table has no Resolution Matrix. A GM can load one with /table matrix.",
    Problem.NO_ROW: "The matrix has no number for level {found} in that column.",
    Problem.NO_COLUMN: "The matrix has no column {found}. It has {options}.",
    Problem.TOO_MANY_DICE: f"That is more than {limits.DICE:,} dice.",
    Problem.TOO_MANY_REPEATS: f"A roll can be repeated from 1 to {limits.REPEATS} times.",
    Problem.TOO_DEEP: f"Brackets can go at most {limits.BRACKETS} deep.",
    Problem.TOO_LARGE: f"The total would be past ±{limits.TOTAL:,}.",
    Problem.IMPOSSIBLE_DICE: "{found} cannot be rolled: it has no dice, no faces or no end.",
    Problem.DIVISION_BY_ZERO: "That divides by zero.",
}


class Refusal(Exception):
    """Raised by a command that will not act. Whatever it had changed is rolled back."""

    def __init__(self, why: str, *examples: Example) -> None:
        super().__init__(why)
        self.why = why
        self.examples = examples

    def reply(self, *buttons: Button) -> Reply:
        tries: list[Text] = [("Or " if n else "Try ", example) for n, example in enumerate(self.examples)]
        return Reply(lines((icon("⚠️"), self.why), *tries), buttons=buttons, private=True, refused=True)


def why(error: RulesError, owner: str = "") -> str:
    """The cause in one sentence. `owner` is whose sheet was read."""
    whose = "the opponent's" if error.opposing else f"{owner}'s" if owner else "your"
    return _WHY[error.problem].format(
        found=quoted(error.found),
        named=f" called {quoted(error.found)}" if error.found else "",
        options=listed(error.options, "or"),
        whose=whose,
    )


def corrected(
    error: RulesError, usual: Example, typed: str = "", owner: str = "", prefix: str = ""
) -> Refusal:
    """Word an error of the rules. `usual` is shown when the typed text cannot be mended."""
    fixes = list(error.fixes)
    if error.problem is Problem.OPPONENT_IN_TRIAL and usual.command == "trial":
        usual, fixes = replace(usual, command="clash"), [fix.removeprefix("clash ") for fix in fixes]
    fixes = fixes or list(substitutions(error, typed).values())
    examples = [replace(usual, what=prefix + fix) for fix in fixes[:3] if len(fix) <= limits.TEXT_LENGTH]
    return Refusal(why(error, owner), *(examples or [usual]))


def substitutions(error: RulesError, typed: str) -> dict[str, str]:
    """For each name that may have been meant, the typed text with that name in place of the fault."""
    text = without_emphasis(tidy(typed))
    at_fault = re.search(rf"(?<![^\W\d]){re.escape(error.found)}(?![^\W\d])", text) if error.found else None
    if not at_fault:
        return {}
    return {option: text[: at_fault.start()] + option + text[at_fault.end() :] for option in error.options}


STALE = "That button no longer applies."
STORE_DOWN = Refusal("I cannot save anything just now, so nothing was rolled or changed. Try again shortly.")
BUG = Refusal("Sorry, something went wrong on my side. Nothing was rolled or changed.")
