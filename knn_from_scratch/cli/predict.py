"""`predict`: fit on one CSV file, and add predictions to another."""

import argparse
import io
import sys

from . import PROGRAM
from . import _study_options as options
from ._progress import progress_line
from ._workers import workers

EXAMPLES = f"""examples:
  {PROGRAM} predict sold.csv for_sale.csv --target price > priced.csv
  {PROGRAM} predict sold.csv for_sale.csv --target price --features area,kind --k 5
  {PROGRAM} predict sold.csv for_sale.csv --target price --model ols --log-target

NEW goes to standard output with a last column, prediction. Notes go to standard error."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("train", metavar="TRAIN", help="a CSV file, boston or california")
    parser.add_argument("new", metavar="NEW", help="a CSV file with the same features")
    parser.add_argument("--model", choices=["knn", "ols"], default="knn", help="default: knn")
    options.add_shared_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from .. import study, tables  # Here, so that --help does not wait for them.

    with progress_line() as show:
        show("Reading")
        data = tables.read_dataset(arguments.train, **options.for_training(arguments))
        new = tables.read_new_rows(arguments.new, data, **options.for_reading(arguments))
        plan = study.Plan(**options.for_plan(arguments))
        n_rows = len(data.target.values) * plan.repeats + len(new.complete)
        with workers(n_rows > options.LARGE_JOB) as executor:
            found = study.predict(
                data, new, plan, model=arguments.model, executor=executor, show=show
            )
    for note in found.notes:
        print(note, file=sys.stderr)
    width = max((len(name) for name, _ in found.coefficients), default=0)
    for name, value in found.coefficients:
        print(f"{name:{width}}  {float(value): .10g}", file=sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # Otherwise Windows would change NEW's line ends.
    tables.write_table(new.table, found.names, found.rows, sys.stdout)
    return 0
