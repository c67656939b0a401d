"""`lecture`: the seven sections as a report, as JSON, and as an illustrated page."""

import argparse
import json

from ._progress import progress_line

EXAMPLES = """examples:
  %(prog)s               our figures beside the slides', with a verdict on each
  %(prog)s --out page    the same, and page/index.html to open in a browser
  %(prog)s --json        the figures at full precision, for a program"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("--json", action="store_true", help="print JSON in place of the report")


def run(arguments: argparse.Namespace) -> int:
    # Imported here, so that --help need not wait for them.
    from ..lecture import report
    from ..lecture.replay import replay
    from ..lecture.sections import sections
    from ._workers import workers

    with progress_line() as show, workers() as pool:
        results = replay(pool, lambda done, total: show(f"Replaying the lecture: {done}/{total}"))
        lecture = sections(results)
    print(
        json.dumps(report.as_json(lecture), indent=2) if arguments.json else report.as_text(lecture)
    )
    return 0
