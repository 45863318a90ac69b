import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ON_REQUEST = {
    "install": "installs from the package index",
    "slurm": "starts a one-node Slurm, as root",
}


def pytest_addoption(parser):
    parser.addoption("--with", dest="requested", action="append", default=[], choices=ON_REQUEST)


def pytest_configure(config):
    for name, what in ON_REQUEST.items():
        config.addinivalue_line("markers", f"{name}: {what}")


def pytest_runtest_setup(item):
    for name, what in ON_REQUEST.items():
        if item.get_closest_marker(name) and name not in item.config.getoption("requested"):
            pytest.skip(f"{what}: ask for it with --with {name}")
