import pytest

from tests.support.peers import Peers


@pytest.fixture
def peers(tmp_path):
    with Peers(tmp_path) as started:
        yield started
