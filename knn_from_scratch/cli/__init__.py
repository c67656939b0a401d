"""The command line: argument parsing and printing, nothing else.

Each command is a module here with `add_arguments(parser)` and `run(arguments) -> exit status`.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

PROGRAM = "knn-from-scratch"
COMMANDS = {
    "lecture": "replay the lecture on Boston and California, beside the slides' figures",
    "cv": "choose k by cross-validation on a CSV file, and compare kNN with the line",
    "predict": "fit on one CSV file and add predictions to another",
    "start": "write the course: skeletons of the chapters, and tests that name your mistake",
    "check": "tell whether a port, in any language, gives right answers",
}
EXAMPLES = f"""examples:
  {PROGRAM} lecture --out page
  {PROGRAM} cv boston --target medv --features lstat,dis
  {PROGRAM} predict sold.csv for_sale.csv --target price
  {PROGRAM} start my_course
  {PROGRAM} check -- ./my_port

exit status: 0 done, 1 a check found a fault, 2 bad input or usage"""

# What a shell reports for a program that these signals end.
INTERRUPTED, PIPE_CLOSED = 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as problem:
        where = f"{problem.filename}: " if problem.filename else ""
        print(f"{PROGRAM}: {where}{problem.strerror or problem}", file=sys.stderr)
        return 2
    except ValueError as problem:
        print(f"{PROGRAM}: {problem}", file=sys.stderr)
        return 2
    return status


def _parse(argv: list[str]) -> argparse.Namespace:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog=PROGRAM,
        description="kNN, the line and cross-validation: one lecture, as code.",
        epilog=EXAMPLES,
        formatter_class=layout,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=layout
        )
        if argv[:1] == [name]:  # Importing every command would slow each of them down.
            module = import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
