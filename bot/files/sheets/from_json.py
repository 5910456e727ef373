"""Reads JSON sheets: `{"AGI": 19}`, `{"name": "Mira", "features": {…}}`, `{"Mira": {…}}`, or a list."""

import json
import re
from collections import defaultdict
from typing import Any

from bot.files.sheets.cells import CellKind, kind_of
from bot.files.sheets.draft import Draft
from bot.files.sheets.drafts import GROUP_WORDS, NAME_WORDS, Cell, Drafts, heads_names
from bot.files.upload import BadFile
from bot.wording.language import _, quoted
from rules.reading.concepts import C
from rules.reading.lexicon import phrases
from rules.reading.tokens import name_key, tidy
from rules.sheets.sheet import is_known

_LISTS = phrases(C.LIST_HEADING)
_COMMENT = re.compile(r"^[ \t]*(?://|#).*|^[ \t]*/\*.*\*/[ \t]*$", re.MULTILINE)  # no string spans a line
Columns = dict[str, list[Cell]]


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*[\]\[{"])', _COMMENT.sub("", text[:10_000])))


def read_json(text: str, drafts: Drafts) -> None:
    columns: Columns = defaultdict(list)
    try:
        _read(_documents(_COMMENT.sub("", text)), drafts, columns)
    except json.JSONDecodeError as error:
        raise BadFile(_("This is not valid JSON ({msg}).", msg=error.msg), error.lineno) from None
    except RecursionError:
        raise BadFile(_("That JSON is nested too deeply.")) from None
    for feature, cells in columns.items():
        drafts.put_column(feature, cells)


def _documents(text: str) -> list[Any]:
    """Parses one document, or one on each line. Numbers stay text, to be read like any other cell."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str)
    documents, position = [], 0
    while start := re.compile(r"\S").search(text, position):
        document, position = decoder.raw_decode(text, start.start())
        documents.append(document)
    return documents


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        key = tidy(key)
        if key in values:
            raise BadFile(_("{key} is in the file twice.", key=quoted(key)))
        values[key] = value
    return values


def _read(document: Any, drafts: Drafts, columns: Columns) -> None:
    if isinstance(document, list):
        for each in document:
            _read(each, drafts, columns)
    elif not isinstance(document, dict):
        raise BadFile(
            _(
                "A character in JSON is an object, such as {example}.",
                example='{"name": "Mira", "AGIlity": 19}',
            )
        )
    elif entry := _entry(document):
        _fill(drafts.named("", None), entry, drafts, columns)
    elif "format" in document:
        raise BadFile(_("That is a whole table's export, which /table import reads."))
    elif len(document) == 1 and name_key(next(iter(document))) in _LISTS:
        _read(next(iter(document.values())), drafts, columns)
    elif document and all(
        isinstance(v, dict) and name_key(k) not in GROUP_WORDS for k, v in document.items()
    ):
        for name, entries in document.items():
            _fill(drafts.new(name, None), entries, drafts, columns)
    else:
        keys = [key for key in document if name_key(key) in NAME_WORDS]
        keys += [
            key
            for key, value in document.items()
            if heads_names(name_key(key)) and kind_of(str(value)) is CellKind.TEXT
        ]
        key = next(iter(keys), "")
        name = document.pop(key, None) or ""
        _fill(drafts.new(name if isinstance(name, str) else "?", None), document, drafts, columns)


def _entry(document: dict[str, Any]) -> dict[str, Any]:
    """Turns `{"name": "AGI", "value": 19}` into `{"AGI": 19}`, and anything else into an empty dict."""
    fields = {name_key(key): value for key, value in document.items()}
    feature, value = fields.get("feature", fields.get("name")), fields.get("value", fields.get("score"))
    return {feature: value} if len(fields) == 2 and isinstance(feature, str) and value is not None else {}


def _fill(draft: Draft, entries: dict[str, Any], drafts: Drafts, columns: Columns) -> None:
    for feature, value in entries.items():
        if isinstance(value, dict) and name_key(feature) in GROUP_WORDS:
            _fill(draft, value, drafts, columns)
        elif isinstance(value, str):
            columns[feature].append(Cell(draft, tidy(value), None))
        elif value is not None and is_known(feature):
            raise BadFile(_("{feature} must be a number.", feature=quoted(feature)))
        elif isinstance(value, list) and value and all(isinstance(each, str) for each in value):
            drafts.put_note(draft, feature, tidy(", ".join(value)))
        elif value is not None:
            drafts.skipped.column(feature)
