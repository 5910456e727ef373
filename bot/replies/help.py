"""One screen of lines to copy."""

from bot.replies.reply import Card, Reply, Section
from bot.replies.text import Example, bold, icon

_SECTIONS = {
    "Ventura": [
        (Example("sheet set", "AGIlity 19, STRength 14"), "your scores"),
        (Example("trial", "agi 25"), "the GM's “against 25”"),
        (Example("trial", "agi difficulty 21"), "adds the dice modifier"),
        (Example("clash", "str vs opponent 24"), ""),
    ],
    "The 2d10 game": [(Example("attack", "12 ar 3 dmg 8"), ""), (Example("cast", "11 st 5"), "")],
    "For the GM": [
        (Example("call", "Trial on AGIlity against 25"), "everyone rolls with a tap"),
        (Example("npc set", "Ogre: STRength 24, AR 3, HP 20"), ""),
        (Example("turns start", "Ogre"), ""),
        (Example("hp", "Ogre -4"), ""),
        (Example("table die", "16"), ""),
    ],
    "Also": [(Example("odds", "agi 25"), ""), (Example("roll", "3d6+2"), ""), (Example("history"), "")],
}

HELP = Reply(
    (icon("🎲"), bold("Type what the GM calls, and I roll it")),
    Card(
        sections=tuple(
            Section(heading, tuple((example, f" {remark}" if remark else "") for example, remark in rows))
            for heading, rows in _SECTIONS.items()
        ),
        footer="More: /sheet, /npc, /table, /amend, /luck, /forget",
    ),
    private=True,
)
