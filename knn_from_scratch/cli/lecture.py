"""`lecture`: the seven sections as a report, as JSON, and as an illustrated page."""

import argparse
import json
import sys
from pathlib import Path

from ._progress import progress_line

EXAMPLES = """examples:
  %(prog)s               our figures beside the slides', each judged
  %(prog)s --out page    the same, and page/index.html for a browser
  %(prog)s --json        the figures at full precision, for a program"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="also write the illustrated page, DIR/index.html"
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the report")


def run(arguments: argparse.Namespace) -> int:
    # Imported here, so that --help need not wait for them.
    from ..lecture import page, report
    from ..lecture.replay import replay
    from ..lecture.sections import sections
    from ._workers import workers

    target = arguments.out / "index.html" if arguments.out else None
    if target:  # Refuse now, and not after the work.
        if arguments.out.is_file():
            raise ValueError(f"--out must name a folder, but {arguments.out} is a file")
        if target.exists() and page.SIGNATURE.encode() not in target.read_bytes():
            raise ValueError(f"{target} is not a page of ours: move it, or choose another --out")
        arguments.out.mkdir(parents=True, exist_ok=True)

    with progress_line() as show, workers() as pool:
        results = replay(pool, lambda done, total: show(f"Replaying the lecture: {done}/{total}"))
        lecture = sections(results)
        if target:
            show("Drawing the page")
            target.write_text(page.page(results, lecture), encoding="utf-8")

    print(
        json.dumps(report.as_json(lecture), indent=2) if arguments.json else report.as_text(lecture)
    )
    if target:
        print(f"Wrote {target}", file=sys.stderr)
    return 0
