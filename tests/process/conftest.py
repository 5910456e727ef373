import sys

import pytest

from tests.support.loopback import Loopback


@pytest.fixture
async def discord():
    if sys.platform == "win32":
        pytest.skip("these tests send POSIX signals")
    async with Loopback() as loopback:
        yield loopback
