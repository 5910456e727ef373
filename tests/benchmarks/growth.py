"""How each reader's time grows with ten times the input. Linear work gives 10×, and quadratic 100×."""

import time
from contextlib import suppress

from bot.wording.refusals import Refusal
from rules import RulesError, limits
from tests.support.large_inputs import FILES, PIECES, TYPED

LONGEST = {"sheet": limits.SHEET_LENGTH, "message": limits.SHEET_LENGTH} | dict.fromkeys(FILES, 100_000)


def milliseconds(read, piece, size):
    times = []
    for start in "xyz":  # no two alike, so that no cache answers
        text, begun = f"{start}क" + piece * ((size - 2) // len(piece)), time.perf_counter()
        with suppress(RulesError, Refusal):
            read(text)
        times.append(time.perf_counter() - begun)
    return min(times) * 1000


def measure():
    print(f"{'Reader':16}{'characters':>12}{'slowest, ms':>14}{'a tenth, ms':>14}{'growth':>9}  of")
    for name, read in (TYPED | FILES).items():
        size = LONGEST.get(name, limits.TEXT_LENGTH)
        long, piece = max((milliseconds(read, piece, size), piece) for piece in PIECES)
        short = max(milliseconds(read, each, size // 10) for each in PIECES)
        print(f"{name:16}{size:12,}{long:14.2f}{short:14.2f}{long / short:8.1f}×  {piece!a}")
    print()
