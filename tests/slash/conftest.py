import pytest

from tests.support.simulated import simulated


@pytest.fixture
async def discord(database, caplog):
    async with simulated(database) as server:
        yield await server.seat_the_party()
    refused = [
        record.getMessage() for record in caplog.get_records("call") if "Discord refused" in record.message
    ]
    assert refused == []
