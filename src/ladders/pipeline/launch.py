"""How `ladders run` starts Snakemake on the project in the working directory."""

import sys
from collections.abc import Sequence

from ladders.config.project import home

# `ladders run` names its config files here, a line each. Snakemake would read them before we can,
# and answer a slip with a traceback.
CONFIG_FILES = "LADDERS_CONFIG_FILES"


def snakemake_command(options: Sequence[str], settings: Sequence[str] = ()) -> list[str]:
    # -P keeps the working directory off the import path: a pupil's file there must never run.
    python = [sys.executable, "-P", "-m", "ladders.pipeline.startup"]
    config = ["--config", *settings] if settings else []
    return [*python, *config, "-s", str(home() / "Snakefile"), *options]
