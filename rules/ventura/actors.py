"""Tells the names of those who roll from the feature that they roll on."""

from collections.abc import Sequence
from itertools import islice

from rules.errors import Problem
from rules.names import AND, PARTY, Form, Names, Naming
from rules.reader import Reader, by_key
from rules.reading.tokens import Sort
from rules.sheets.sheet import Sheet, is_known
from rules.ventura.keywords import FILLERS, FOR, KINDS, OR, STOPS, TARGETS

_MOST_DOUBTED = 4  # words of one line


class ActorReader:
    def __init__(self, reader: Reader, names: Names, sheet: Sheet) -> None:
        self.reader = reader
        self.names = names
        self.sheet = sheet  # the roller's own
        self.known = by_key(sheet)
        self.is_party = False

    def take(self, is_leading: bool) -> tuple[str, ...]:
        """The names at the cursor, if any: before the feature, or else after `for`."""
        reader, word = self.reader, self.reader.peek().text
        if is_known(word) and not reader.longest(self.names.by_key)[1]:
            return ()
        naming = self.names.at(reader)
        if not naming or (naming.form is Form.BEGINNING and word in FILLERS | STOPS | {"in"}):
            return ()
        if is_leading and not self._names_actors(naming):
            return ()
        if word in PARTY and naming.form is Form.GROUP and not self._lists_more():
            self.is_party = True  # which has no limit, and may be empty
            reader.take()
            return naming.names
        return self.names.take_list(reader, naming, self._is_own_feature, takes_number=lambda naming: True)

    def refuse_misspelt(self) -> None:
        """`Mira, Brnad agi` and `for Brnad` must not leave Brand out, as part of a feature or of a note."""
        reader, own = self.reader, {word for key in self.known for word in key.split()}
        leads = self.names.takes_any_feature and self.is_feature(reader.token(1).text)  # Mria agi
        placed = (
            index
            for index, token in enumerate(reader.tokens)
            if token.sort is Sort.WORD and len(token.text) > 3 and token.text not in own
            if (reader.token(index - 1).text in FOR or self._is_listed(index) if index else leads)
        )
        for index in islice(placed, _MOST_DOUBTED):
            word, reader.at = reader.token(index).text, index
            is_meant = word in FILLERS | STOPS or self.names.at(reader) or self.is_feature(word)
            reader.at = 0
            if not is_meant and self.names.is_misspelt(word):
                raise reader.error(Problem.UNKNOWN_NAME, index, stop=index + 1)

    def _is_listed(self, index: int) -> bool:
        before, after = self.reader.token(index - 1), self.reader.token(index + 1)
        is_marked = before.text in AND or "," in self.reader.text[before.end : self.reader.token(index).start]
        return is_marked and after.sort is Sort.WORD and after.text not in STOPS

    def _lists_more(self) -> bool:
        return self.reader.peek(1).text in AND or bool(
            self.reader.longest(self.names.by_key, self.reader.at + 1)[1]
        )

    def _names_actors(self, naming: Naming) -> bool:
        """A character may be called Luck, and `move sil` is a feature even at Movek's table."""
        reader = self.reader
        if naming.length <= reader.longest(self.known)[1]:
            return False
        after = reader.peek(naming.length)
        gives_score = after.sort is Sort.NUMBER and reader.peek(naming.length + 1).text in TARGETS
        has_feature = after.sort is Sort.WORD and after.text not in TARGETS and after.text not in OR
        if naming.form is Form.WHOLE:
            is_numbered = reader.peek(naming.length - 1).sort is not Sort.WORD
            return (
                is_numbered
                or gives_score
                or has_feature
                or after.text == "&"
                or not self.is_feature(naming.names[0])
            )
        phrase, end = self._phrase_at(reader.at)
        if not (has_feature or gives_score or after.text == "&") or self.is_feature(phrase):
            return False
        if naming.form is not Form.BEGINNING or after.text in AND or "," in reader.gap(naming.length):
            return True
        rest = self._phrase_at(reader.at + naming.length)[0]
        is_label = self.names.takes_any_feature or reader.token(end + 1).text in TARGETS  # old lore 14 vs 25
        return bool(rest) and (not is_label or self.is_feature(rest, naming.names))

    def _phrase_at(self, index: int) -> tuple[str, int]:
        reader, cursor = self.reader, self.reader.at
        reader.at = index
        while reader.peek().text in FILLERS | KINDS.keys() and not reader.longest(self.known)[1]:
            reader.take()
        phrase, end, reader.at = reader.phrase(STOPS, FILLERS, self.known), reader.at, cursor
        return phrase, end

    def is_feature(self, text: str, whose: Sequence[str] = ()) -> bool:
        return bool(text) and (is_known(text) or self.sheet.finds(text) or self.names.is_feature(text, whose))

    def _is_own_feature(self, naming: Naming, actors: Sequence[str]) -> bool:
        word = self.reader.peek().text
        if naming.form is Form.BEGINNING and word in FILLERS | STOPS:
            return True
        if word.isdecimal():  # Goblin 1, 2 vs 25
            return self.reader.peek(1).text in TARGETS
        return self.is_feature(self._phrase_at(self.reader.at)[0], actors)
