"""The product beside its peers, in one run: python benchmarks/run.py [PART …]."""

import importlib
import os
import platform
import sys

from tabulate import tabulate

# The pipeline goes first, while this process is small: its jobs' peak memory starts from ours.
PARTS = ("pipeline", "runs", "simulate", "meeting", "solve", "study")

if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or PARTS:
        header, *rows = importlib.import_module(name).rows()
        print(f"\n{tabulate(rows, header, 'github', disable_numparse=True)}", flush=True)
