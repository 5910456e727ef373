"""Gives the line to type in place of a form that Discord would not open."""

from bot.wording.language import N_, _
from bot.wording.refusals import Refusal
from bot.wording.reply import Form, Reply
from bot.wording.text import Example

_TRIAL, _WOUND = Example("trial", N_("agi 25")), Example("hp", "Mira -4")
INSTEAD = {
    "setup": Example("table die", "20"),
    "columns": Example("sheet set", N_("To Hit 12, Cast 11")),
    "saved-delete": Example("saved"),
    "saved-run": Example("saved", N_("Leap")),
    "edit": Example("sheet set", N_("HP 10, XP += 50")),
    "notes": Example("sheet notes", N_("Class: Thief")),
    "panel-choose": Example("sheet use", "Mira"),
    "panel-new": Example("sheet new", N_("Mira: AGI 19, STR 14")),
    "call-roll": Example("trial", N_("agi 19 vs 25")),
    "call-choose": _TRIAL,
    "act": _TRIAL,
    "add": Example("sheet set", N_("AGI 19")),
    "change": _WOUND,
    "call-change": _WOUND,
    "judge": Example("amend", N_("last void")),
}


def instead_of(form: Form) -> Reply:
    why = _("Discord would not open the form, so nothing was changed. Type a line instead.")
    return Refusal(why, INSTEAD[form.press]).reply()
