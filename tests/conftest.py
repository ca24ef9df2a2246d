import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home_and_loopback_only(monkeypatch, tmp_path):
    monkeypatch.setenv("PGNET_BIND", "127.0.0.1:0")
    monkeypatch.setenv("PGNET_HOME", str(tmp_path / "home"))
