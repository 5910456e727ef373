"""`make bench`, or `python -m tests.benchmarks PART [CASE...]`. See docs/performance.md."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import growth, large_tables, migration, neighbours, parts, process, reminders
from tests.benchmarks.stores import fill
from tests.support.offline import forbid_the_network


async def main(part=None, *cases):
    # Beside the code, since the usual temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=Path.cwd()) as folder:
        if part in (None, "speed"):
            large = fill(f"sqlite:///{folder}/large.db", tables=10_000, rolls=1_000_000)
            parts.measure(folder, large)
            await process.measure(folder, large)
        if part in (None, "tables"):
            large_tables.measure(folder)
        if part in (None, "migration"):
            migration.measure(folder)
        if part in (None, "reminders"):
            reminders.measure(folder)
        if part in (None, "growth"):
            growth.measure()
        if part in (None, "neighbours"):
            await neighbours.measure(folder, cases)


forbid_the_network()
asyncio.run(main(*sys.argv[1:]))
