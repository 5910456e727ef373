"""Shows where to start, and a page of lines to copy for each part of play. A test types every line."""

from typing import NamedTuple

from bot.wording.language import N_, _
from bot.wording.reply import Button, Card, Reply
from bot.wording.text import Example, Text, bold, icon, lines


class Page(NamedTuple):
    title: str
    rows: list[tuple[str, list[Example]]]  # what to do, and the lines that do it
    footer: str


PAGES = [
    Page(
        N_("Start"),
        [
            (N_("1. Write your sheet"), [Example("sheet new", N_("Mira: AGI 19, STR 14"))]),
            (N_("2. When the GM says “Trial on AGIlity against 25”"), [Example("trial", N_("agi 25"))]),
            (N_("3. When the GM posts a call, press Roll"), []),
        ],
        N_("If the GM has pinned the panel, its buttons do the same."),
    ),
    Page(
        N_("Players"),
        [
            (
                N_("A bonus, or a difficulty"),
                [Example("trial", N_("agi 25 +2")), Example("trial", N_("agi difficulty 21"))],
            ),
            (N_("A clash"), [Example("clash", N_("str vs opponent 24"))]),
            (N_("The 2d10 game"), [Example("attack", N_("12 ar 3 dmg 8")), Example("cast", N_("11 st 5"))]),
            (
                N_("Your sheet"),
                [Example("sheet set", N_("HP 10, XP += 50")), Example("sheet notes", N_("Class: Thief"))],
            ),
            (
                N_("Odds, dice and the log"),
                [Example("odds", N_("agi 25")), Example("roll", "3d6+2"), Example("history")],
            ),
        ],
        N_("More: /undo, /sheet, /luck, /forget"),
    ),
    Page(
        N_("GMs"),
        [
            (N_("Set up the table"), [Example("table die", "16"), Example("table panel")]),
            (N_("Everyone rolls with one tap"), [Example("call", N_("party agi 25"))]),
            (N_("A trap"), [Example("call", N_("party agi 25, fail: POF damage"))]),
            (N_("Make an NPC"), [Example("npc set", N_("Ogre: STR 24, HP 9"))]),
            (N_("Award experience"), [Example("sheet set", N_("party: XP += 50"))]),
            (N_("Correct a roll"), [Example("amend", N_("last void"))]),
        ],
        N_("More: /table gm, /table link, /table language, /table export, /sheet give"),
    ),
    Page(
        N_("Fights"),
        [
            (N_("The GM posts the tracker"), [Example("turns start", N_("party, Ogre"))]),
            (N_("On your turn press Act, and then Next. When you are wounded, press Apply"), []),
            (N_("Hit points"), [Example("hp", "Mira -4"), Example("hp", N_("party full"))]),
            (
                N_("Effects"),
                [Example("effect", N_("Ogre: prone, 2 rounds")), Example("effect", N_("Ogre: end prone"))],
            ),
        ],
        N_("More: /turns add, /turns remove, /turns show, /npc copy"),
    ),
]


def page(number: int, remark: Text = "") -> Reply:
    title, rows, footer = PAGES[number]
    shown = (lines(bold(_(heading)), *(each.translated() for each in examples)) for heading, examples in rows)
    buttons = tuple(Button(_(each.title), "help", (n,)) for n, each in enumerate(PAGES) if n != number)
    card = Card(lines=(lines(*shown, remark),), footer=_(footer))
    return Reply((icon("🎲"), bold(_(title))), card, buttons, private=True)
