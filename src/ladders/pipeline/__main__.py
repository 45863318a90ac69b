"""What the rules call: python -m ladders.pipeline STAGE ORDER [SHARD].

The order is a file with the stage's settings, so users' text never passes through a shell.
"""

import gc
import importlib
import os
import sys
import time
from pathlib import Path


def main(stage: str, order_file: str, *arguments: str) -> int:
    from ladders.pipeline.files import WORK, BoardFiles, RunFiles
    from ladders.pipeline.job import Job, SupersededError

    began, order = time.monotonic(), Path(order_file)
    run = importlib.import_module(f"ladders.pipeline.stages.{stage}").run
    gc.freeze()
    gc.enable()
    try:
        if order.parent.name == WORK:
            run(Job(RunFiles(order.parents[1]), order.stem))
        else:
            run(Job(BoardFiles(order.parents[3], order.parent.name), order.stem), *arguments)
    except OSError as error:
        print(f"error: {error}. Check the disk's space and rights, and run again.", file=sys.stderr)
        return 1
    except SupersededError:
        print("error: the settings changed while this job ran. Run again.", file=sys.stderr)
        return 1
    print(f"{stage}: done in {time.monotonic() - began:.1f} s", file=sys.stderr)
    return 0


if __name__ == "__main__":
    # Most jobs are short, and a quarter of their time would go on collecting garbage during the
    # imports and on taking the libraries apart at exit.
    gc.disable()
    status = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)
