"""Plays at a table through the commands alone, with no front end."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from types import SimpleNamespace

from bot.commands import COMMANDS, resolve
from bot.engine.declarations import Handler
from bot.engine.fixes import EDIT
from bot.engine.requests import Request
from bot.engine.runner import Runner
from bot.files.upload import Upload
from bot.records import Address, Channel, Member, Place
from bot.store import messages as stored_reminders
from bot.store import tables
from bot.table.messages import live, reminders
from bot.table.people import roster
from bot.terminal.forms import filled_in, shown
from bot.terminal.lines import read_line
from bot.wording.reply import ONLY_FIELD, Box, Form
from bot.wording.text import lines, plain
from tests.support.databases import dump

SERVER = 800_000_000_000_000_001
MAIN, OTHER = (Place(600_000_000_000_000_001 + n, SERVER) for n in range(2))
THREAD = Place(MAIN.channel_id, SERVER, thread_id=71)
PRIVATE_THREAD = Place(MAIN.channel_id, SERVER, thread_id=72, private_thread_id=72)
MANAGER = Member(700_000_000_000_000_001, "manager", manages_channel=True, manages_server=True)
GM, ANA, BEN, CY = (Member(MANAGER.id + n, name) for n, name in enumerate(["gm", "ana", "ben", "cy"], 1))
DM = Place(73, dm_member_id=ANA.id)
_IDS = {member.name: member.id for member in (MANAGER, GM, ANA, BEN, CY)}
THIRD = Place(OTHER.channel_id + 1, SERVER)
_PLACES = {"#main": MAIN, "#other": OTHER, "#third": THIRD, "#thread": THREAD}


@dataclass
class Seen:
    """An answer, with the place where it was given."""

    answer: object
    place: Place

    def __getattr__(self, name):
        return getattr(self.answer, name)

    @property
    def line(self):
        return plain(self.answer.line)

    @property
    def text(self):
        if isinstance(self.answer, Form):
            return self.fields[0].text if isinstance(self.fields[0], Box) else plain(shown(self.answer))
        card = self.answer.card
        sections = (
            [line for section in card.sections for line in (section.heading, *section.lines)] if card else []
        )
        return plain(
            lines(self.answer.line, *((card.title, *card.lines, *sections, card.footer) if card else ()))
        )

    @property
    def labels(self):
        """Each label, without whom Apply is for, and without the Edit that every refused line has."""
        shown = (button.label for button in self.answer.buttons if button.press != EDIT)
        return [re.sub(r"^(Apply|Applica) .*", r"\1", label) for label in shown]

    @property
    def then(self):
        return self.answer.then and Seen(self.answer.then, self.place)

    def __repr__(self):
        return f"Seen({self.text!r})"


class Game:
    def __init__(self, database):
        self.database = database
        self.place = MAIN  # where lines are typed, unless they say
        self.faces = []
        self.thrown = self.posted = 0
        self.now = 1_800_000_000
        self.runner = Runner(database, self._throw, lambda: self.now)

    def _throw(self, sides):
        self.thrown += 1
        return self.faces.pop(0) if self.faces else sides // 2

    def run(self, member, handler, options=(), place=None, dice=()):
        self.faces, place = list(dice), place or self.place
        answer = self.runner.run(Request(member, place, handler, dict(options)))
        for button in getattr(answer, "buttons", ()):
            assert resolve(button.id)[0].name, f"nothing is declared for {button.id}"
        return Seen(answer, place)

    def give(self, member, command, value, place=None):
        """Run a command with its first option as it is, past what the terminal can type."""
        handler = COMMANDS[command]
        return self.run(member, handler, {handler.options[0].name: value}, place)

    def suggestions(self, member, command, typed):
        (offered,) = (option.offered for option in COMMANDS[command].options if option.offered)
        return self.run(
            member, Handler(roster.suggest, reads_only=True), {"offered": offered, "typed": typed}
        ).answer

    def type(self, member, line, place=None, dice=()):
        server = SimpleNamespace(
            member_id=_IDS.__getitem__, channel=lambda name: Channel(_PLACES[name], member.manages_channel)
        )
        seen = self.run(member, *read_line(line, server), place=place, dice=dice)
        is_typed_unseen = line.startswith("/turns") and seen.private and seen.then and seen.then.is_tracker
        return seen.then if is_typed_unseen else seen

    def preview(self, member, command, content, place=None, name="upload"):
        content = content.encode() if isinstance(content, str) else content
        return self.give(member, command, Upload(name, len(content), lambda: content), place)

    def upload(self, member, command, content, place=None, name="upload"):
        """Uploads a file, and presses Save if it is first shown."""
        seen = self.preview(member, command, content, place, name)
        is_shown = seen.buttons and seen.buttons[0].press == "import-save"
        return self.press(member, seen, seen.buttons[0].label) if is_shown else seen

    def press(self, member, seen, label, dice=()):
        (button,) = (
            button
            for button, short in zip_longest(seen.buttons, seen.labels)
            if label in (short, button.label)
        )
        return self.run(member, *resolve(button.id), place=seen.place, dice=dice)

    def submit(self, member, form, text, dice=()):
        """A form of several fields is filled in as at the terminal."""
        filled = filled_in(form.answer, text) if form.fields[1:] else {ONLY_FIELD: [text]}
        return self.run(member, *resolve(form.id, filled), place=form.place, dice=dice)

    def confirm(self, member, line, place=None):
        return self.press(member, self.type(member, line, place), "Confirm")

    def refusal(self, act, *arguments, **options):
        """The text of a refusal, which must be private and must roll and change nothing."""
        return self.refused(act, *arguments, **options).text

    def apply_at_once(self):
        assert not self.submit(GM, self.type(GM, "/table setup"), "| | | At once").refused

    def refused(self, act, *arguments, **options):
        before = self.thrown, self._contents()
        seen = act(*arguments, **options)
        assert (seen.refused, seen.private, seen.replaces) == (True, True, False), seen
        assert (self.thrown, self._contents()) == before
        return seen

    def _contents(self):
        """Every row but those of a table with no settings, which is made to keep a refused line for Edit."""
        rows = dump(self.database)
        rows["tables"] = [row for row in rows["tables"] if any(row[3:]) or row[-1] == 0]
        rows["channels"] = [row for row in rows["channels"] if any(row[2:])]
        return rows

    def post(self, seen):
        """Tells the bot where a live message landed, as a front end does."""
        self.posted += 1
        options = {"shown": seen.answer, "address": Address(seen.place.id, self.posted)}
        self.run(GM, live.POSTED, options, seen.place)
        return seen

    def later(self, hours):
        """Lets time pass, and gives the reminders that are then sent."""
        self.now += int(hours * 3600)
        with self.database.reading() as db:
            places = stored_reminders.places_due(db, self.now)
        sent = (Seen(self.runner.run(reminders.request(place)), place) for place in places)
        return [each for each in sent if each.pings]

    def table_id(self, place=None):
        with self.database.reading() as db:
            return tables.load(db, place or self.place).id

    def seat_the_party(self):
        for member, line in (
            (MANAGER, "/table gm @gm"),
            (ANA, "/sheet new Mira: AGIlity 19, STRength 14, STEalth 15"),
            (
                ANA,
                "/sheet set To Hit 12, Sword 1-8, AR 3, ST 5, HP 10",
            ),
            (BEN, "/sheet new Brand: AGIlity 12, STRength 28, To Hit 10, Axe d6, AR 4, ST 4, HP 14"),
            (GM, "/npc set Ogre: STRength 24, PERception 11, Treachery 777"),
            (
                GM,
                "/npc set Ogre: To Hit 9, Club d6, AR 3, ST 2, HP 888",
            ),
        ):
            assert not self.type(member, line).refused
        return self
