"""Walks a JSON document that is too large to hold, and hands out its small values as text."""

import json
import re
from collections.abc import Iterator

_LONGEST = 2**20  # characters in one value; a party call with every seat taken fits, however it is indented
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class BrokenJson(ValueError):
    """Signals that the text is not JSON, or not of the shape that was asked for."""


class LongValue(BrokenJson):
    pass


class JsonStream:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0

    def fields(self) -> Iterator[str]:
        """Yields each key of the next object. The caller takes its value before asking for another."""
        for _member in self._members("{", "}"):
            if self._peek() != '"':
                raise BrokenJson
            key = json.loads(self.value())
            self._expect(":")
            yield key

    def items(self) -> Iterator[str]:
        return (self.value() for _member in self._members("[", "]"))

    def value(self) -> str:
        self._peek()
        start = self._at
        try:
            self._at = _DECODER.raw_decode(self._text, start)[1]
        except (ValueError, RecursionError):
            raise LongValue if len(self._text) - start > _LONGEST else BrokenJson from None
        if self._at - start > _LONGEST:
            raise LongValue
        return self._text[start : self._at]

    def end(self) -> None:
        if self._peek():
            raise BrokenJson

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, char: str) -> None:
        if self._peek() != char:
            raise BrokenJson
        self._at += 1

    def _peek(self) -> str:
        """Gives the next character that is not a space, having read ahead past the longest value."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if len(self._text) - self._at > _LONGEST or (piece := next(self._pieces, None)) is None:
                return self._text[self._at : self._at + 1]
            self._text, self._at = self._text[self._at :] + piece, 0
