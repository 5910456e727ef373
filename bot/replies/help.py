"""One screen of lines to copy."""

from bot.wording.reply import Card, Reply, Section
from bot.wording.text import Example, bold, icon, italic, lines

_SECTIONS = {
    "Ventura": [
        (Example("sheet set", "AGI 19, STR 14"), ""),
        (Example("trial", "agi 25"), "For “Trial on AGIlity against 25”"),
        (Example("trial", "agi difficulty 21"), "A difficulty adds the dice modifier"),
        (Example("clash", "str vs opponent 24"), ""),
    ],
    "The 2d10 game": [(Example("attack", "12 ar 3 dmg 8"), ""), (Example("cast", "11 st 5"), "")],
    "For the GM": [
        (Example("call", "agi 25"), "Everyone rolls with one tap"),
        (Example("npc set", "Ogre: STR 24, HP 9"), ""),
        (Example("turns start", "Ogre"), ""),
        (Example("hp", "Ogre -4"), ""),
        (Example("table die", "16"), ""),
    ],
    "Also": [(Example("odds", "agi 25"), ""), (Example("roll", "3d6+2"), ""), (Example("history"), "")],
}

HELP = Reply(
    (icon("🎲"), bold("Lines to copy")),
    Card(
        sections=tuple(
            Section(heading, tuple(lines(example, remark and italic(remark)) for example, remark in rows))
            for heading, rows in _SECTIONS.items()
        ),
        footer="More: /sheet, /npc, /table, /amend, /luck, /forget",
    ),
    private=True,
)
