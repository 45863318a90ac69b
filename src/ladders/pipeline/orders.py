"""The order of each job: a file with all that its result depends on, but for earlier results.

An order is an input of its job, and is rewritten only when it changes. So a job reruns just when a
setting that it uses, a board file or its source has changed, with or without `.snakemake/`.
"""

import hashlib
import json
import platform
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ladders.formats.encoding import read_bytes
from ladders.formats.plain import UnreadableError
from ladders.pipeline.files import BoardFiles, RunFiles
from ladders.pipeline.job import replacing
from ladders.pipeline.roster import Member
from ladders.pipeline.settings import Settings
from ladders.pipeline.sources import source_digest

Orders = Iterator[tuple[str, dict[str, Any]]]
_LIBRARIES = ("ladders", "snakemake", "numpy", "scipy", "numba", "pyarrow", "pandas", "matplotlib")


def write_orders(files: RunFiles, settings: Settings, members: Mapping[str, Member]) -> None:
    for folder, member in members.items():
        _write(files.board(folder), _board_orders(member, settings))
    _write(files, _run_orders(files, list(members), settings))


def _board_orders(member: Member, settings: Settings) -> Orders:
    keys = member.listing.keys
    board = {
        "lineage": [asdict(recipe) for recipe in member.lineage],
        # By content, since a file that is copied or unzipped into place can keep an old date.
        "contents": [_content_digest(recipe.file) for recipe in member.lineage],
    }
    if keys.design:
        target = keys.design.model_dump(exclude_none=True)
        if keys.design.minutes:
            target = settings.model_dump(include={"players", "seconds_per_turn"}) | target
        yield "design", board | {"target": target, "seed": settings.seed}
    yield "validate", board | {"observed": keys.observed, "trials": _content_digest(keys.observed)}
    yield "solve", settings.model_dump(include={"players"})
    games = {"seed": settings.seed, "games": settings.games, "max_rolls": settings.roll_budget}
    yield "simulate", games | {"shard_source": source_digest("shard")}
    yield "compare", settings.model_dump(include={"trials", "games_per_trial"})
    yield "page", settings.model_dump(include={"seconds_per_turn"})


def _run_orders(files: RunFiles, folders: list[str], settings: Settings) -> Orders:
    summary = {
        "boards": folders,
        "settings": settings.model_dump(exclude={"output"}) | {"max_rolls": settings.roll_budget},
        "versions": {"Python": platform.python_version()} | {n: version(n) for n in _LIBRARIES},
        "report": str(Path(settings.output) / files.report.name),
    }
    yield "summary", summary
    yield "conclude", {}


def _write(files: BoardFiles | RunFiles, orders: Orders) -> None:
    for stage, settings in orders:
        text = json.dumps(settings | {"source": source_digest(stage)}, indent=1).encode()
        order = files.order(stage)
        if not order.exists() or order.read_bytes() != text:
            with replacing(order, files.work) as unfinished:
                unfinished.write_bytes(text)


def _content_digest(file: str | None) -> str | None:
    try:
        return file and hashlib.sha256(read_bytes(Path(file))).hexdigest()
    except UnreadableError as error:  # the board's own job reports it
        return str(error)
