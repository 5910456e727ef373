"""A character's notes and portrait, whether they are typed or come from a file."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from bot.records import LONGEST_LINK, MOST_NOTED
from rules.words import tidy

# Discord refuses a whole message for a picture's bad address, so only plain ones pass.
_LINK = re.compile(
    r"https://(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9](?::[1-9]\d{0,3})?"
    r"(?P<rest>[/?][^\s<>]*)?",
    re.IGNORECASE | re.ASCII,
)


def note_lines(text: str) -> list[str]:
    return list(filter(None, map(tidy, text.splitlines())))


def fits(notes: Iterable[str]) -> bool:
    return len("\n".join(notes)) <= MOST_NOTED


def merged(old: Sequence[str], new: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """The notes with a file's lines, and whether all fitted. `Class: Mage` replaces a lone `Class: Thief`."""
    notes, labels, is_whole = list(old), [line.partition(": ")[0] for line in new], True
    for line, label in zip(new, labels, strict=True):
        if line in notes:
            continue
        same = [index for index, each in enumerate(notes) if each.startswith(f"{label}: ")]
        at = same[0] if len(same) == labels.count(label) == 1 else len(notes)
        if fits(longer := [*notes[:at], line, *notes[at + 1 :]]):
            notes = longer
        else:
            is_whole = False
    return tuple(notes), is_whole


def portrait_link(typed: str) -> str | None:
    """The link as it is stored, or None if it will not do."""
    match = (
        _LINK.fullmatch(typed.strip().removeprefix("<").removesuffix(">"))
        if len(typed) <= LONGEST_LINK
        else None
    )
    if not match:
        return None
    rest = match["rest"] or ""
    escaped = quote(re.sub("%(?![0-9a-fA-F]{2})", "%25", rest), safe="%/?#&=+,;:@!$'()*", errors="ignore")
    link = match[0].removesuffix(rest).lower() + escaped
    return link if len(link) <= LONGEST_LINK else None
