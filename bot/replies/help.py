"""One screen of lines to copy."""

from bot.wording.language import N_, _
from bot.wording.reply import Card, Reply, Section
from bot.wording.text import Example, bold, icon, italic, lines

_SECTIONS = {
    N_("Ventura"): [
        (Example("sheet set", "AGI 19, STR 14"), ""),
        (Example("trial", "agi 25"), N_("For “Trial on AGIlity against 25”")),
        (Example("trial", "agi difficulty 21"), N_("A difficulty adds the dice modifier")),
        (Example("clash", "str vs opponent 24"), ""),
    ],
    N_("The 2d10 game"): [(Example("attack", "12 ar 3 dmg 8"), ""), (Example("cast", "11 st 5"), "")],
    N_("For the GM"): [
        (Example("call", "agi 25"), N_("Everyone rolls with one tap")),
        (Example("npc set", "Ogre: STR 24, HP 9"), ""),
        (Example("turns start", "Ogre"), N_("Then play the fight by taps")),
        (Example("effect", "Ogre: prone, 2 rounds"), ""),
        (Example("hp", "Ogre -4"), ""),
        (Example("table die", "16"), ""),
    ],
    N_("Also"): [(Example("odds", "agi 25"), ""), (Example("roll", "3d6+2"), ""), (Example("history"), "")],
}


def page() -> Reply:
    sections = tuple(
        Section(_(heading), tuple(lines(example, remark and italic(_(remark))) for example, remark in rows))
        for heading, rows in _SECTIONS.items()
    )
    card = Card(sections=sections, footer=_("More: /sheet, /npc, /table, /amend, /luck, /forget"))
    return Reply((icon("🎲"), bold(_("Lines to copy"))), card, private=True)
