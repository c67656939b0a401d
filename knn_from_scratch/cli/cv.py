"""`cv`: choose k on a CSV file, and compare kNN with the line."""

import argparse
import os

from . import PROGRAM
from . import _study_options as options
from ._progress import progress_line
from ._workers import workers

EXAMPLES = f"""examples:
  {PROGRAM} cv boston --target medv --features lstat,dis --repeats 20
  {PROGRAM} cv california --target median_value --features longitude,latitude --log-target
  {PROGRAM} cv sold.csv --target price --select --test-size 0.25 --plot curve.svg"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("data", metavar="DATA", help="a CSV file, boston or california")
    add("--select", action="store_true", help="choose among the features by forward selection")
    add("--test-size", type=float, metavar="SIZE", help="rows to set aside first: 0.25, or 100")
    add("--plot", metavar="FILE.svg", help="also draw the CV curve in this file")
    add("--json", action="store_true", help="print the report as JSON")
    options.add_shared_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from .. import study, tables  # Here, so that --help does not wait for them.
    from ._cv_report import report_lines, save_plot

    plot = arguments.plot
    if plot and not (plot.lower().endswith(".svg") and os.path.isdir(os.path.dirname(plot) or ".")):
        raise ValueError(f"--plot needs a name that ends in .svg, in a folder that exists: {plot}")
    with progress_line() as show:
        show("Reading")
        data = tables.read_dataset(arguments.data, **options.for_training(arguments))
        plan, select = study.Plan(**options.for_plan(arguments)), arguments.select
        rounds = plan.repeats * (len(data.features) ** 2 if select else 1)
        with workers(len(data.target.values) * rounds > options.LARGE_JOB) as executor:
            report = study.cross_validate(
                data,
                plan,
                select=select,
                test_size=arguments.test_size,
                executor=executor,
                show=show,
            )
    if plot:
        save_plot(report, plot)
    if arguments.json:
        import json

        print(json.dumps(report.as_json()))
    else:
        print(*report_lines(report, plan), sep="\n")
    return 0
