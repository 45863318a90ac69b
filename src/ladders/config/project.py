"""A project's folder: what in it is the project's own, and the files that start a new one."""

import os
from pathlib import Path

from ladders.output.files import RunFiles

PACKAGE = Path(__file__).parents[1]
STARTER_BOARDS = ("classic", "althoen", "worksheet", "three-by-three")
_OWN_FOLDERS = ("boards", "config", "profiles", "results", "workflow")
_OF_A_CHECKOUT = ("benchmarks", "docs", "requirements", "schemas", "src", "tests")


def home() -> Path:
    """Where the Snakefile is: in the checkout, or else in the copy that a wheel carries."""
    checkout = PACKAGE.parents[1]
    in_checkout = PACKAGE.parent.name == "src" and (checkout / "Snakefile").exists()
    return checkout if in_checkout else PACKAGE / "bundle"


def is_the_projects_own(folder: Path) -> bool:
    """Whether the folder belongs to the working directory's project, or holds a run's results."""
    names = _OWN_FOLDERS + _OF_A_CHECKOUT if home() == Path.cwd() else _OWN_FOLDERS
    is_at_the_top = folder.parent.resolve() == Path.cwd()
    return (is_at_the_top and folder.name in names) or os.path.lexists(RunFiles(folder).claim)


def starter_files() -> dict[str, Path]:
    """The source of each file of a new project, by its path there."""
    shared = [f"boards/{name}.yaml" for name in STARTER_BOARDS]
    shared += ["config/swathi-challa-2016.csv", "profiles/slurm/config.yaml"]
    if (home() / "results/README.md").exists():  # a checkout's results may have been cleared out
        shared.append("results/README.md")
    # Not the checkout's own config, which may name its owner's boards.
    config = {"config/config.yaml": Path(__file__).with_name("starter.yaml")}
    return config | {name: home() / name for name in shared}


def init(folder: Path) -> dict[Path, bool]:
    """Write the starter files, and say for each whether it was written. None is overwritten."""
    written = {}
    for name, source in starter_files().items():
        target = folder / name
        # A board of the same name in another form counts, as two would be an error.
        taken = target.parent.name == "boards" and any(target.parent.glob(f"{target.stem}.*"))
        written[target] = not (taken or target.exists() or target.is_symlink())
        if written[target]:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
    return written
