"""`check`: tell whether a port, in any language, gives right answers."""

import argparse
import json
import math
import signal
from pathlib import Path
from typing import Any

from ._progress import progress_line

EXAMPLES = """examples:
  %(prog)s -- ./my_port
  %(prog)s --strict --seed 7 --only 'knn/*' --skip '*/rows-*' -- node port.js
  %(prog)s --export cases.json

The port reads one JSON request per line, and flushes one reply per line. See docs/protocol.md."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("command", nargs="*", metavar="COMMAND", help="the port and its arguments, after --")
    add("--strict", action="store_true", help="fail on inexact and lenient answers too")
    add("--json", action="store_true", help="print the report as JSON")
    add("--seed", type=int, default=0, help="another seed gives fresh cases (default: 0)")
    add("--only", action="append", default=[], metavar="GLOB", help="run cases with such an id")
    add("--skip", action="append", default=[], metavar="GLOB", help="leave out such cases")
    add("--timeout", type=float, default=20, metavar="SECONDS", help="per reply (default: 20)")
    add("--request", action="append", metavar="JSON", help="judge this in place of the cases")
    add("--export", type=Path, metavar="FILE", help="write the cases and their accepted answers")


def run(arguments: argparse.Namespace) -> int:
    from .. import oracle  # Not at the top, where it would slow --help down.

    if bool(arguments.command) == bool(arguments.export):
        raise ValueError("give either the port's command, as in `check -- ./my_port`, or --export")
    if not 0 < arguments.timeout < math.inf:
        raise ValueError(f"--timeout must be a positive number of seconds, not {arguments.timeout}")
    selection = (arguments.seed, arguments.only, arguments.skip)
    if arguments.export:
        exported = oracle.export(*selection)
        arguments.export.write_text(json.dumps(exported) + "\n", encoding="utf-8")
        print(f"wrote {len(exported['cases'])} cases to {arguments.export}")
        return 0

    given = [oracle.Case.of(_parsed(request)) for request in arguments.request or []]
    cases, seed = (given, None) if given else (oracle.draw_cases(*selection), arguments.seed)
    with oracle.Program(arguments.command, arguments.timeout) as port, progress_line() as progress:
        for ending in (signal.SIGTERM, signal.SIGHUP):  # As with Ctrl-C, take the port with us.
            if signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, signal.default_int_handler)
        report = oracle.check(port, cases, seed=seed, strict=arguments.strict, progress=progress)
    print(json.dumps(report.as_json(), indent=2) if arguments.json else report)
    return 0 if report.passed else 1


def _parsed(request: str) -> Any:
    try:
        return json.loads(request)
    except ValueError as problem:
        raise ValueError(f"--request is not JSON: {problem}") from None
