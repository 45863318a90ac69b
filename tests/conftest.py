import os
import signal

import pytest
from hypothesis import HealthCheck, settings
from projects import SMALL, Project

os.environ["MPLBACKEND"] = "agg"
# A script's background job ignores Ctrl-C, and so would the runs that the tests try it on.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # likewise under nohup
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
    "extremes": "searches for a minute",
    "slurm": "starts a one-node Slurm, as root",
}


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A project that has been run. Copy it to change it."""
    return Project(tmp_path_factory.mktemp("first") / "a b", games=3000, boards=[SMALL]).run()


def pytest_addoption(parser):
    parser.addoption("--with", dest="requested", action="append", default=[], choices=ON_REQUEST)
    parser.addoption("--quick", action="store_true", help="skip the tests that start a pipeline")


def pytest_configure(config):
    Project.may_run = not config.getoption("quick")
    for name, what in ON_REQUEST.items():
        config.addinivalue_line("markers", f"{name}: {what}")


def pytest_runtest_setup(item):
    for name, what in ON_REQUEST.items():
        if item.get_closest_marker(name) and name not in item.config.getoption("requested"):
            pytest.skip(f"{what}: ask for it with --with {name}")
