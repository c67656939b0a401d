"""What the benchmarks share: timing a call or a command, and printing a table."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
OURS = [sys.executable, "-m", "knn_from_scratch"]
# Where these are set, they can pin NumPy to slower kernels than it would choose.
UNSET = ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}
ENVIRONMENT["PYTHONPATH"] = str(ROOT)
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)
PATIENCE = 5  # Seconds after which a measurement is not repeated.


def best_of(times, run):
    """The least wall time of several runs, and the last result."""
    seconds = []
    while len(seconds) < times and sum(seconds) < PATIENCE:
        start = time.perf_counter()
        result = run()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def output_of(command, folder=ROOT, statuses=(0,)):
    run = subprocess.run(
        list(map(str, command)), cwd=folder, env=ENVIRONMENT, capture_output=True, text=True
    )
    if run.returncode not in statuses:
        sys.exit(f"{command} ended with status {run.returncode}:\n{run.stdout}{run.stderr}")
    return run.stdout


def seconds_and_megabytes(command, folder=ROOT):
    """One run's wall time, and the most memory that it and its workers hold together.

    Memory is sampled from Linux's /proc. A page that several processes share counts once.
    """
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak, pause = time.perf_counter(), 0, 0.002
    with subprocess.Popen(list(map(str, command)), cwd=folder, env=ENVIRONMENT, **quiet) as process:
        while process.returncode is None:
            peak = max(peak, _kilobytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(pause)
            pause = min(0.25, pause * 1.1)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} ended with status {process.returncode}")
    return time.perf_counter() - start, f"{peak / 1024:.0f}" if peak else "n/a"


def _kilobytes(pid):
    try:
        usage = Path(f"/proc/{pid}/smaps_rollup").read_text().split()
        threads = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for thread in threads for child in thread.read_text().split()]
        return int(usage[usage.index("Pss:") + 1]) + sum(map(_kilobytes, children))
    except (OSError, ValueError):  # It has just ended.
        return 0


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    texts = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("|", " | ".join(texts), "|", flush=True)
