import pytest

from tests.support.netns import Lab


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab
