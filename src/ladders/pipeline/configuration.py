"""The config of a workflow, from wherever Snakemake was given it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ladders.config.read import Config, ConfigError, module_config, read_config
from ladders.config.roster import Roster, roster
from ladders.pipeline.internals import Snakemake
from ladders.pipeline.launch import CONFIG_FILES
from ladders.pipeline.session import refuse


def configuration(snakemake: Snakemake, hosts_config: Mapping[str, Any]) -> tuple[Config, Roster]:
    """Read the config and list its boards, or stop the run with the faults."""
    if snakemake.has_prefix:
        refuse("the module ladders takes no prefix. Set output in its config instead.")
    if snakemake.has_remote_storage:
        refuse(
            "--default-storage-provider is not supported, as the results must be on a disk. "
            "Leave it out, and set output to a folder."
        )
    files, arguments = snakemake.config_sources
    files += map(Path, filter(None, os.environ.get(CONFIG_FILES, "").split("\n")))
    try:
        is_module = snakemake.is_module
        config = module_config(hosts_config) if is_module else read_config(files, arguments)
        return config, roster(config)
    except ConfigError as error:
        refuse(*error.args)
