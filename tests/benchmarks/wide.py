"""Every command, on small and large made-up files: python tests/benchmarks/wide.py [WORD].

WORD keeps the rows whose name has it. This needs only the `test` extra.
"""

import csv
import math
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import OURS, ROOT, best_of, heading, output_of, row, seconds_and_megabytes

SIZES = 200, 20_000, 200_000
ROW_MAKERS = {
    "2 smooth": lambda r: [r.random(), r.gauss(0, 1)],
    "3 skewed": lambda r: [r.lognormvariate(0, 1), r.expovariate(1), r.gauss(0, 1)],
    "2 heavily tied": lambda r: [r.randrange(40), r.randrange(5)],
    "8 of 0-1": lambda r: [r.randrange(2) for _ in range(8)],
    "1 smooth, 2 of 0-1": lambda r: [r.random(), r.randrange(2), int(r.random() < 0.1)],
}
JOBS = [
    *((columns, f"cv --folds {folds}") for columns in ROW_MAKERS for folds in ("10", "loo")),
    ("2 smooth", "cv --repeats 3"),
    ("2 smooth", "cv --classify"),
    ("2 heavily tied", "cv --classify"),
    ("2 heavily tied", "cv --classify --folds loo"),
    ("3 skewed", "cv --select"),
    ("3 skewed", "predict --k 10"),
    ("3 skewed", "predict --model ols"),
]


def write_file(path, columns, n, classify):
    random = Random(n)
    X = [ROW_MAKERS[columns](random) for _ in range(n)]
    y = [math.sin(3 * x[0]) + x[1] + random.gauss(0, 0.5) for x in X]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"x{j}" for j in range(len(X[0]))), "y"])
        for x, y_i in zip(X, y, strict=True):
            writer.writerow([*x, round(y_i) % 3 if classify else round(y_i, 4)])


def main(folder, word=""):
    sizes = [f"{n:,} rows, s" for n in SIZES]
    heading("On a user's file", "Columns", "Command", *sizes, "Growth", "MB")
    for columns, options in JOBS:
        if word in f"{columns} {options}":
            name, *rest = options.split()
            data = folder / "data.csv"
            command = [*OURS, name, *[data] * (2 if name == "predict" else 1), "--target=y", *rest]
            times = []
            for n in SIZES[:-1]:
                write_file(data, columns, n, "--classify" in rest)
                times.append(best_of(2, partial(output_of, command))[0])
            write_file(data, columns, SIZES[-1], "--classify" in rest)
            seconds, megabytes = seconds_and_megabytes(command)
            row(columns, f"`{options}`", *times, seconds, f"{seconds / times[-1]:.0f}x", megabytes)

    output_of([*OURS, "start", folder / "course"])
    california = "cv california --target median_value --features longitude,latitude --folds loo"
    commands = {
        options: ([*OURS, *options.split()], folder)
        for options in ["--help", "cv --help", "lecture", "lecture --out page", california]
    }
    port = ROOT / "docs" / "ports" / "kd_tree.js"
    commands["check -- node kd_tree.js"] = [*OURS, "check", "--", "node", port], folder
    commands["pytest, in a new course"] = [sys.executable, "-m", "pytest"], folder / "course"
    heading("The rest", "Command", "Seconds", "MB")
    for name, command in commands.items():
        if word in name:
            seconds, _ = best_of(3, partial(output_of, *command, statuses=(0, 1)))
            row(f"`{name}`", seconds, seconds_and_megabytes(*command)[1])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
