"""Run the benchmarks: every `bench_*.py` here, or those named. Each prints a Markdown table."""

import importlib
import os
import platform
import sys
from pathlib import Path

if __name__ == "__main__":
    names = sys.argv[1:] or sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    for name in names:
        print(f"\n## {name}\n", flush=True)
        importlib.import_module(f"tests.benchmarks.bench_{name}").main()
