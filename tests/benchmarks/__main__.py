"""`make bench`. The method and the current figures are in docs/performance.md."""

import asyncio
import tempfile
from pathlib import Path

from tests.benchmarks import parts, process
from tests.benchmarks.stores import fill
from tests.support.offline import forbid_the_network


async def main():
    # Beside the code, since the usual temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=Path.cwd()) as folder:
        large = fill(f"sqlite:///{folder}/large.db", tables=10_000, rolls=1_000_000)
        parts.measure(folder, large)
        await process.measure(folder, large)


forbid_the_network()
asyncio.run(main())
