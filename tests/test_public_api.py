"""Programs rely on these names. Add to the lists, but never take from them."""

from importlib import import_module

import pytest

RELEASED = {
    "engine": """CHANCE PASS AmbiguousMove Board City FuelCard IllegalMove Link MalformedMove Move
        MoveError Payout Plant Position Setup SetupError read_moves""",
    "protocol": "BadRecord Game Report Rules Step verify",
    "pgnet": "Failure __version__ open_record",
    "pgnet.bots": "LEVELS Results decide simulate",
    "pgnet.components": "check describe export load_setup",
}


@pytest.mark.parametrize("package", RELEASED)
def test_a_package_exports_what_was_released(package):
    module = import_module(package)
    assert sorted(module.__all__) == sorted(RELEASED[package].split())
    assert all(hasattr(module, name) for name in module.__all__)
