"""Finds the oracles in a file of any format. Each format first becomes titled grids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import PurePath
from typing import Any, NamedTuple

from bot.files.grid import Row, read_grid
from bot.files.markdown import FRONT_MATTER, blocks, plain_text
from bot.files.oracles.tables import is_a_title, oracle_from, tables_in
from bot.files.sheets.from_json import is_json, load_json
from bot.files.upload import LARGEST_FILE, BadFile, decode, unpacked
from bot.files.workbook import is_workbook, read_workbook
from bot.records.base import MOST_ORACLES
from bot.wording.language import _, quoted
from rules import limits, oracles
from rules.reader.oracles import read_range, split_row, split_title
from rules.reader.sheets.entries import without_bullet
from rules.words.tokens import name_key, tidy

_ONE_DIE = r"^1?d(?!66$)\d+$"


class Grid(NamedTuple):
    title: str
    rows: list[Row]
    may_be_bare: bool = True  # so that its lines are equally likely, if they have no numbers


def read_file(name: str, content: bytes) -> tuple[list[oracles.Oracle], list[BadFile]]:
    """Gives a file's oracles, and the fault of each that it cannot give."""
    path = PurePath(name)
    title = re.sub(r"[-_]", " ", path.stem)
    if is_workbook(content):
        tabs = read_workbook(content, bool, place=1).every
        return _oracles([Grid(each if len(tabs) > 1 else title, rows or []) for each, rows in tabs.items()])
    return read_text(decode(next(unpacked(content, LARGEST_FILE))), title, path.suffix.lower())


def read_text(text: str, title: str, suffix: str = "") -> tuple[list[oracles.Oracle], list[BadFile]]:
    if suffix == ".json" or is_json(text):
        documents = (each for one in load_json(text) for each in (one if isinstance(one, list) else [one]))
        return _oracles([_from_foundry(each, title) for each in documents if isinstance(each, dict)])
    if suffix in (".csv", ".tsv") or re.match(r"[^\n,;]*([,;\t])[^\n]*\n\d[-\d]*\1", text):
        return _oracles([Grid(title, read_grid(text))])
    return _oracles([*_from_notes(text, title, is_a_file=bool(suffix))])


def _from_foundry(table: dict[str, Any], title: str) -> Grid:
    rows, results = [], table.get("results")
    for line, each in enumerate(results if isinstance(results, list) else (), 1):
        fields = each if isinstance(each, dict) else {}
        text = str(fields.get("text") or fields.get("description") or fields.get("name") or "—")[
            : limits.SHEET_LENGTH
        ]
        text = re.sub(
            r"\[\[(?:/\w+ )?([^][]*)]]|@\w+\[[^][]*]\{([^{}]*)}", r"\1\2", text
        )  # its rolls and links
        text = tidy(plain_text(re.sub("</(?:p|li)>", " ", text)))
        is_a_table = "RollTable" in str(
            [fields.get(key) for key in ("collection", "documentCollection", "documentUuid")]
        )
        ends = fields.get("range") or []
        numbers = "-".join(str(each).removesuffix(".0") for each in ends) if isinstance(ends, list) else "?"
        if numbers and not read_range(numbers):
            raise BadFile(_("{text} has no number.", text=quoted(text)))
        rows.append(Row(line, (*filter(None, [numbers]), f"[{text}]" if is_a_table else text)))
    name = split_title(str(table.get("name") or title))[0]
    # Foundry rolls again where no row has the number, so one flat die is only as large as the rows.
    return Grid(f"{name} {re.sub(_ONE_DIE, '', str(table.get('formula') or ''))}", rows)


def _from_notes(text: str, title: str, is_a_file: bool) -> Iterator[Grid]:
    """Gives the lines under each heading. In a page that has tables, its prose and bullets are no rows."""
    found = [each for each in blocks(text) if each.language != FRONT_MATTER]
    is_a_page, rows = found[2:] and any(each.text.startswith("|") for each in found), list[Row]()
    # A plain file of several paragraphs has a title on the first line of each.
    are_titled = (
        is_a_file and found[1:] and all(each.text.count("\n") > 1 and not each.is_item for each in found)
    )
    for block in found:
        lines = [tidy(plain_text(re.sub(r"\{([^{}]*)}", r"[\1]", each))) for each in block.text.split("\n")]
        is_weighted = lines[2:] and all(re.fullmatch(r".*\D,\d{1,3}", each) for each in lines[1:])
        is_titled = is_weighted or (are_titled and not (is_a_page or split_row(lines[0])[1:]))
        is_labelled = (
            lines[0].endswith(":") or (block.text.startswith("**") and not lines[1:])
        ) and not block.is_item
        if block.depth or is_titled or (is_labelled and is_a_title(lines[0]) and not split_row(lines[0])[1:]):
            yield Grid(title, rows, not is_a_page)
            title, rows, lines[0] = lines[0], [], ""
        if is_weighted:
            cells = (each.rsplit(",", 1) for each in lines[1:])
            rows += (Row(line, tuple(each)) for line, each in enumerate(cells, block.line + 1))
        elif lines[-1].startswith("|") or lines[-1].count("|") > 1:
            rows += read_grid("\n".join(lines), "|", block.line)
        else:
            lines[0] = f"{block.number}. {lines[0]}" if block.number else lines[0]
            split = (cells if cells[1:] else (without_bullet(cells[0]),) for cells in map(split_row, lines))
            rows += (Row(line, cells) for line, cells in enumerate(split, block.line) if cells[0])
    yield Grid(title, rows, not is_a_page)


def _oracles(grids: list[Grid]) -> tuple[list[oracles.Oracle], list[BadFile]]:
    found, faults = dict[str, oracles.Oracle](), list[BadFile]()
    tables = (each for grid in grids for each in tables_in(*grid))
    for table in islice(tables, MOST_ORACLES + 1):
        try:
            oracle = oracle_from(table)
        except BadFile as fault:
            faults.append(fault)
            continue
        names = (oracle.name if number == 1 else f"{oracle.name[:45]} {number}" for number in count(1))
        name = next(each for each in names if name_key(each) not in found)
        found[name_key(name)] = replace(oracle, name=name)
    return [*found.values()], faults
