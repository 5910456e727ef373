"""Every sentence passes through here as a whole template, in the language of the request in hand.

A template is ours, and what people typed only ever fills its `{fields}`. `N_` marks a template that is kept
in a constant, to be worded by `_` when it is shown.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal, NamedTuple

from babel.lists import format_list
from babel.numbers import format_decimal

LOCALES = Path(__file__).parents[1] / "locales"


class Language(NamedTuple):
    locale: str
    catalogue: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())
_spoken = ContextVar("language", default=ENGLISH)


@cache
def language_for(locale: str) -> Language:
    """The language of `locales/it.po` for `it` or `it-IT`, and English when there is no such file."""
    code = locale.partition("-")[0]
    source = next((path for path in LOCALES.glob("*.po") if path.stem == code), None)
    if source is None:
        return ENGLISH
    from babel.messages import mofile, pofile  # which an English table never needs

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source.read_bytes())))
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled))


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def translated(template: str) -> str:
    return _spoken.get().catalogue.gettext(template)


def _(template: str, /, **fields: object) -> str:
    return translated(template).format_map(fields)


def N_(template: str) -> str:  # noqa: N802 - gettext's own name
    return template


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    return _spoken.get().catalogue.ngettext(one, many, count).format(count=figure(count), **fields)


def figure(number: float, decimals: int = 0) -> str:
    """With the language's own marks for thousands and decimals."""
    return format_decimal(
        f"{number:.{decimals}f}", f"#,##0.{'0' * decimals}".rstrip("."), _spoken.get().locale
    )


def listed(words: Iterable[str], style: Literal["standard", "or"] = "standard", most: int = 8) -> str:
    """`a, b and c`, cut short with a count when there are many."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [ngettext("{count} more", "{count} more", len(items) - most + 1)]
    return format_list(items, style, _spoken.get().locale) if len(items) > 1 else "".join(items)


def quoted(text: str) -> str:
    return _("“{text}”", text=text if len(text) <= 60 else text[:59] + "…")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
